// The worlds, bodies, shapes, joints and softs of a log, remembered by serial, so that they can be named after they are gone.
#pragma once

#include "commands/replay/contents.h"
#include "core/replay/bytes.h"

typedef struct {
    HandleKind kind;
    int32_t world; // its number
    uint32_t serial;
    int32_t number;    // among its world's of this kind, from 1 in the order that they were made
    int32_t name;      // for subjects_text: the last that it was given
    int32_t type;      // a ShapeKind, a JointType or a SoftKind
    int32_t bodies[2]; // as subjects: a shape's or a joint's, or a body itself
    float pixels_per_metre;
    float force_limit, torque_limit; // a joint's, as they were last set
    int32_t cut_count;               // a soft's, when it was last met
    int32_t last_frame;              // of a body that was freed, or of a world's latest step
    int32_t step_count;              // a world's, so far
    uint32_t known_serial;           // a world's: its bodies and joints up to this one have been met
    uint32_t stepped_serial;         // and those up to this one have been through a step
    bool is_wanted;                  // see History.keeps
    IntArray entries;                // a body's or a world's places in History.entries
} Subject;

// Zeroed at first. A subject is named by its place in the list plus 1, and 0 is none.
typedef struct {
    ARRAY(Subject) list;
    KeyMap places, counts, name_uses;
    ByteWriter texts;
    int32_t settled_count; // so many have their final names
    bool has_failed;       // for want of memory
} Subjects;

static inline Subject *subject_at(const Subjects *subjects, int32_t subject) {
    return &subjects->list.items[subject - 1];
}

// 0 if it has not been met. A world's serial is 0.
int32_t subjects_find(const Subjects *subjects, int32_t world, HandleKind kind, uint32_t serial);
// Adds the object if it is new, and notes what it is like now. 0 if the id names nothing, or without memory.
int32_t subjects_meet(Subjects *subjects, int32_t world, const World *core, HandleKind kind, int32_t id);
// Meets the bodies, with their shapes, the joints and the softs that are new since the last call, or all of them.
void subjects_meet_new(Subjects *subjects, int32_t world, const World *core, bool meets_all);
// The last at which the body is likely to be there: a restore may have taken it away before.
int32_t subjects_last_frame(const Subjects *subjects, int32_t body);
// Whether another of its kind in its world has its name, in any letter case.
bool subjects_share_name(const Subjects *subjects, int32_t subject);

// Keeps a copy that is safe to print, cut to a length that suits a line. 0 stands for "".
int32_t subjects_keep_text(Subjects *subjects, StringView text);
const char *subjects_text(const Subjects *subjects, int32_t text);
void subjects_free(Subjects *subjects);
