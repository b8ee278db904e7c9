// What happened in a log, and to whom: its events, the commands that changed each body, and the keys that were held.
// It is gathered by following the pose track, so it takes no simulating and suits a log of any simulation version.
#pragma once

#include "commands/replay/player.h"
#include "commands/tools/history/subjects.h"

enum { HISTORY_ENTRY_LIMIT = 1 << 21 };

typedef enum { ENTRY_EVENT, ENTRY_COMMAND, ENTRY_RESTORE } EntryKind;

// Objects are subjects, or 0.
typedef struct {
    EventType type;
    int32_t bodies[2], shapes[2], joint;
    int32_t soft; // one that tore, which has no event in its world: the type is then EVENT_SHATTER
    bool is_a_static;
    union {
        struct {
            float speed, impulse;
        };
        struct {
            float force, torque, force_limit, torque_limit;
        };
    };
} PastEvent;

typedef struct {
    const CommandInfo *info;
    CommandPlace place;
    int32_t first_argument; // in History.arguments
    int32_t target;         // the first object among its arguments, which may be its world
    int32_t made;           // or 0
} PastCommand;

// A command belongs to the frame that it leads to. One that is repeated unchanged in step after step is one entry.
typedef struct {
    EntryKind kind;
    int32_t world; // its number
    int32_t frame, last_frame;
    int32_t count, last_step; // of the repeats
    union {
        PastEvent event;
        PastCommand command;
    };
} Entry;

// A key or button, and the frames for which it was held.
typedef struct {
    int32_t kind, code; // as in an InputEvent
    int32_t first_frame, last_frame;
} Press;

typedef enum { KEEP_NOTHING, KEEP_WANTED, KEEP_ALL } Keeping;

// Zeroed at first, but for the first four.
typedef struct {
    Keeping keeps; // whose entries; worlds' own are kept with anybody's
    int32_t first_kept_frame;
    void (*watch_event)(void *context, const Entry *entry); // or NULL
    void *context;

    Subjects subjects;
    IntArray files; // their names, for subjects_text
    ARRAY(Press) presses;
    ARRAY(Entry) entries;
    IntArray arguments; // a number's bits, a subject, or a text; -1 for a geometry
    int32_t full_frame; // at which the entries reached their limit, or 0
    bool is_complete;   // the reading has come to the end, or to trouble

    Replay *replay;
    KeyMap held; // from a key to its place in `presses`, plus 1
} History;

// Starts at the replay's beginning, which is then the history's to play until it is complete. A second reading keeps
// the subjects, with their final names, and forgets the entries.
void history_begin(History *history, Replay *replay);
// Reads one record. False once it is complete; the replay's trouble is set if that is why.
bool history_read_on(History *history);
// Reads it all from the beginning, showing progress on a terminal. False with the replay's trouble set.
bool history_read(History *history, Replay *replay);
void history_free(History *history);

static inline bool press_covers(const Press *press, int32_t frame) {
    return press->first_frame <= frame && frame <= press->last_frame;
}

static inline bool event_is_of_a_joint(const PastEvent *event) {
    return event->type == EVENT_JOINT_OVERLOAD || event->type == EVENT_JOINT_BREAK;
}
