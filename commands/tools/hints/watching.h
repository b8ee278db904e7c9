// What the kinds of hint share. A false hint is worse than none, so each asks for more than the symptom: mostly that
// nothing in the rest of the program could explain it.
#pragma once

#include "commands/physics/world.h"
#include "core/basic/basic.h"

typedef struct Hints Hints;

// Each is said at most once in a run.
typedef enum {
    HINT_NEVER_STEPPED,
    HINT_NOTHING_SHOWN,
    HINT_NEVER_CLEARED,
    HINT_WORLD_EACH_FRAME,
    HINT_DEGREES_FOR_RADIANS,
    HINT_RADIANS_FOR_DEGREES,
    HINT_PIXELS_FOR_METRES,
    HINT_METRES_FOR_PIXELS,
    HINT_MILLISECONDS,
    HINT_NO_SHAPE,
    HINT_NO_GROUND,
    HINT_STILL_MOTOR,
    HINT_KIND_COUNT,
} HintKind;

// A call that has just returned. Under PhysicsErrorMode 1 or 2 it may have been refused.
typedef struct {
    const CommandInfo *command;
    const Value *arguments;
    Value result;
    BasicSite site;
} WatchedCall;

typedef void Watcher(Hints *hints, const WatchedCall *call);

enum { WATCHER_FAMILY_COUNT = 3, WATCHED_WORLD_LIMIT = 4 };

typedef struct {
    int32_t handle;
    BasicSite site;
    double time; // its world's
} Birth;

typedef struct {
    int32_t handle; // the slot is free unless this is live
    BasicSite site;
    double time, inspection_time; // simulated seconds: so far, and at the last look
    ARRAY(Birth) births;          // by body id
} WatchedWorld;

typedef struct {
    int32_t flip_count, render_count, drawing_count;
    BasicSite drawing_site; // of the last RenderWorld or DrawPhysics..., or 0
    bool is_freshly_drawn;  // and the picture has not been copied since
    BasicSite wiping_site;  // a Cls that came straight after it, or 0
    int32_t wiped_count;    // frames in a row that ended so
    bool has_drawn_images;
    bool has_new_world; // in this frame
    BasicSite new_world_site;
    int32_t new_world_count; // frames in a row that made one
} FrameWatch;

typedef struct {
    float degrees, radians; // the last result of a command that gives each
    int32_t long_update_count;
} UnitWatch;

struct Hints {
    BasicProgram *program;
    bool *is_watched;                           // by command
    Watcher *(*watchers)[WATCHER_FAMILY_COUNT]; // by command; NULL where a family has none
    bool *has_had_angle;                        // by site
    bool was_said[HINT_KIND_COUNT];
    WatchedWorld worlds[WATCHED_WORLD_LIMIT];
    int32_t plane; // the last entity from CreatePlane
    BasicSite plane_site;
    FrameWatch frames;
    UnitWatch units;
};

// The families: frames.c, units.c and bodies.c. Each gives its watcher for a command, or NULL.
Watcher *frames_watcher(const CommandInfo *command);
Watcher *units_watcher(const CommandInfo *command);
Watcher *bodies_watcher(const CommandInfo *command);

__attribute__((format(printf, 4, 5))) void hint_say(Hints *hints, HintKind kind, BasicSite site, const char *format,
                                                    ...);
// Whether a command is one of these, which have spaces between them.
bool is_among(const CommandInfo *command, const char *names);
// Whether the program's text calls one of these anywhere, and whether it does so where the call can be repeated.
bool program_calls(const Hints *hints, const char *names);
bool program_repeats(const Hints *hints, const char *names);
// Zeroed unless the handle is live and of this kind.
Ref find_of_kind(int32_t handle, HandleKind kind);
