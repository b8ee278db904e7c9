// A world: bodies, shapes, contacts and joints in arrays, named by ids. The lowest free id is dealt first, and a free
// slot has `alive` false. There are no inner pointers, so a copy is a copy of each array.
//
// State is of three kinds. Logical state is what the world is. A cache affects results, but the world makes sense
// without it. Derived state is rebuilt from the other two, and nothing about its order or layout reaches a result.
// Islands and colours are found afresh in each step, and are no state at all.
#pragma once

#include "core/base/key_map.h"
#include "core/base/simd.h"
#include "core/collision/trees/tree.h"
#include "core/dynamics/age_list.h"
#include "core/dynamics/body_shape.h"
#include "core/dynamics/contact.h"
#include "core/dynamics/event.h"
#include "core/dynamics/mass_sum.h"
#include "core/dynamics/names.h"
#include "core/dynamics/pair_key.h"

enum { LAYER_COUNT = 32, BODY_TYPE_COUNT = 3 };

typedef struct {
    int32_t low, high;            // logical: the two bodies
    int32_t previous[2], next[2]; // derived: each one's list
} IgnoredPair;

typedef enum {
    STAGE_PAIRS,
    STAGE_COLLIDE,
    STAGE_ISLANDS,
    STAGE_SOLVE,
    STAGE_FINISH,
    STAGE_EVENTS,
    STAGE_COUNT,
} StepStage;

struct Breakage;

// What belongs to one World object, and is not copied with its contents.
typedef struct {
    void (*handle_freed)(void *context, int32_t handle); // told each non-zero handle that goes, by world_destroy too
    void (*shape_copied)(void *context, int32_t shape, int32_t source); // told each shape that breaking makes
    void (*broke)(void *context, const struct Breakage *breakage);
    void *context;
    int32_t thread_count; // 0 picks by cores and load; free to set
    SimdPath simd;        // free to set to any supported path
    bool profile;         // free to set: adds each stage's time to stage_seconds
    double stage_seconds[STAGE_COUNT];
    struct Workspace *workspace; // threads, and memory that a step reuses
} WorldHost;

struct World {
    // Logical
    bool planar;
    bool allow_sleep;
    Vec3 gravity;
    Vec3 wind;                         // which only softs feel
    uint32_t layer_masks[LAYER_COUNT]; // the layers that each one meets
    int32_t layer_names[LAYER_COUNT];
    float update_step; // seconds; see world_set_step_rate
    int32_t update_substeps;
    double carried_time;    // that world_update has not yet stepped
    double fresh_time;      // the part of it given by the update under way
    bool interpolating;     // the last advance was an update
    float pixels_per_metre; // 0 in 3D; only carried, and free to set
    int64_t step_count;
    ARRAY(Body) bodies;
    AgeList body_order;
    ARRAY(BodyShape) shapes;
    ARRAY(Contact) contacts; // those that are neither touching nor passing are cache
    ARRAY(struct Joint) joints;
    AgeList joint_order;
    ARRAY(struct JointDetail) joint_details;
    ARRAY(struct PathKnot) path_knots;
    ARRAY(struct Vehicle) vehicles;
    ARRAY(struct Wheel) wheels;
    ARRAY(struct Character) characters;
    ARRAY(struct Soft) softs;
    ARRAY(struct Particle) particles;
    ARRAY(struct SoftLink) soft_links;
    ARRAY(struct SoftFace) soft_faces;
    ARRAY(IgnoredPair) ignored_pairs; // in no lasting order
    ARRAY(NameSlot) names;
    EventArray events, pending_events;
    EventArray previous_events; // the list before `events`

    // Cache
    ARRAY(Patch) patches;

    // Derived
    IdSet body_ids, shape_ids, contact_ids, patch_ids, name_ids; // the live ones
    IdSet joint_ids;                                             // joints/ keeps this, and joint_order
    IdSet knot_ids, vehicle_ids, wheel_ids;
    IdSet awake_bodies, kinematic_bodies;
    IntArray soft_order; // the live softs, oldest first
    IdSet soft_ids, soft_tie_ids;
    int32_t awake_soft_count;
    int32_t freed_particles, freed_soft_links, freed_soft_faces; // rows in the gaps that softs_pack closes
    Tree soft_tree;                                              // by id, round their skins
    ARRAY(struct SoftTie) soft_ties;
    KeyMap soft_tie_places;               // from a soft and a body to their tie plus 1
    ARRAY(struct SoftTear) tears;         // of the last step
    ARRAY(struct Shattering) shatterings; // likewise
    IdSet driven_bodies;                  // with a force or a target
    IdSet moved_bodies;                   // whose pose or draw pose the last step or update changed
    IdSet active_contacts;                // with an awake body, or stale
    IdSet sensor_contacts, patched_contacts;
    IdSet moved_shapes;          // may have pairs that are not yet contacts
    KeyMap pairs;                // from shapes that have a contact, to its id plus 1
    Tree trees[BODY_TYPE_COUNT]; // by BodyType; the shapes of enabled bodies, by id. Right at once after any change.
    int32_t sensor_count;
    KeyMap ignored_places; // from a pair of bodies to its place in ignored_pairs plus 1
    KeyMap oldest_names;   // from a name's hash and kind to the first of its ring
    KeyMap milestones;     // see list_cursor.h
    ARRAY(MassLedger) mass_ledgers;
    bool has_stale_extents;  // one of those may have
    float farthest_center;   // no centre of mass lies farther than this from the bounds of its body's nearest shape
    uint64_t lull;           // counts the stretches in which no step runs and nothing falls asleep
    uint32_t pending_list;   // counts the lists of pending events
    uint32_t event_list;     // counts the lists of events
    uint64_t touch_revision; // rises when a step starts or ends a touch
    bool stepping;

    uint32_t last_serial;
    bool out_of_memory; // a change was left half done: the world may only be destroyed or copied over
    WorldHost host;
};

// NULL without memory.
World *world_create(Vec3 gravity, bool planar);
void world_destroy(World *world);
// Makes `to` the same as `from`, handles included, but for its host. No callback is made. False without memory, and
// then `to` is unchanged.
bool world_copy(World *to, const World *from);
// Builds the derived state of a new world whose logical fields, and caches if `has_caches`, were filled in from outside
// with every id in range. False if they contradict each other, or without memory (which sets out_of_memory).
bool world_rebuild(World *world, bool has_caches);

// One step, with a new list of events.
void world_step(World *world, float seconds, int32_t substeps);

// Fixed steps for `elapsed` seconds: call begin, then world_update_step as many times as it returns, then end.
// Forces and targets are spread over the time, and the events of all the steps are gathered in one list.
int32_t world_update_begin(World *world, float elapsed);
void world_update_step(World *world);
void world_update_end(World *world);
void world_set_step_rate(World *world, float hertz, int32_t substeps);

void world_set_gravity(World *world, Vec3 gravity);
void world_set_allow_sleep(World *world, bool allow);
void world_set_layer_collision(World *world, int32_t layer_a, int32_t layer_b, bool collide);

static inline const char *world_name(const World *world, int32_t name) {
    return name ? world->names.items[name - 1].text : "";
}

static inline Body *world_body(const World *world, int32_t id) {
    return &world->bodies.items[id];
}

// For an id from a file, which may be any number.
static inline bool world_has_body(const World *world, int32_t id) {
    return id >= 0 && id < world->bodies.count && world_body(world, id)->alive;
}

static inline BodyShape *world_shape(const World *world, int32_t id) {
    return &world->shapes.items[id];
}

static inline void world_free_handle(const World *world, int32_t handle) {
    if (handle && world->host.handle_freed)
        world->host.handle_freed(world->host.context, handle);
}
