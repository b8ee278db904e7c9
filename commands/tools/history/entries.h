// What a history holds, how an entry is added while a log is read, and how a body's are gone through afterwards.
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

static inline bool press_covers(const Press *press, int32_t frame) {
    return press->first_frame <= frame && frame <= press->last_frame;
}

static inline bool event_is_of_a_joint(const PastEvent *event) {
    return event->type == EVENT_JOINT_OVERLOAD || event->type == EVENT_JOINT_BREAK;
}

// The world and the frame that the reading has come to.
typedef struct {
    History *history;
    int32_t number;
    PhysicsWorld *world;
    int32_t frame; // that its commands lead to
} HistoryScope;

static inline int32_t scope_meet(HistoryScope scope, HandleKind kind, int32_t id) {
    return subjects_meet(&scope.history->subjects, scope.number, scope.world->core, kind, id);
}

// Lists the entry with each of its owners that the history keeps, or counts it as a repeat. `arguments` are a command's,
// or NULL.
void entries_keep(HistoryScope scope, const int32_t *owners, int32_t owner_count, Entry entry,
                  const int32_t *arguments);

// Goes through a body's entries and its world's together, oldest first. Zeroed but for the first two at first.
typedef struct {
    const History *history;
    int32_t body;
    int32_t own_count, world_count;
} Past;

// NULL after the last.
const Entry *past_next(Past *past);
