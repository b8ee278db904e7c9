// A world's threads, and the memory that its steps reuse. Nothing here is state: it holds no meaning between steps.
// Workers write only to their own Worker, and what they gather is sorted or put in sets before it reaches a result.
#pragma once

#include "core/dynamics/contact_lists.h"
#include "core/dynamics/solver/direct/direct.h"
#include "core/dynamics/solver/islands.h"
#include "core/dynamics/solver/plan.h"
#include "core/dynamics/step/cargo.h"
#include "core/os/pool.h"

// A contact that needs more than its patches rewritten in place.
typedef struct {
    int32_t contact;
    int32_t first_patch, patch_count; // in the worker's list; a count of NO_ID leaves the contact's patches alone
    bool parted;                      // its fat bounds no longer overlap
} ContactChange;

typedef struct Worker {
    _Alignas(CACHE_LINE_SIZE) ManifoldScratch manifolds;
    ARRAY(Patch) patches;
    ARRAY(ContactChange) changes;
    IntArray scenery_contacts;
    KeyArray pairs;
    IntArray escaped_shapes; // that left their fat bounds
    IntArray swept_bodies;   // that are fast or are bullets
    IntArray darting_bodies; // of those: bullets, and bodies that a hit has sent where they did not look
    SolverPlan plan;
    DirectSolver direct;
    bool out_of_memory;
} Worker;

// Where a body would go in this step if it met nothing.
typedef struct {
    Vec3 travel;   // of its centre of mass
    float swing;   // the most that turning moves its surface by
    Vec3 turn;     // a rotation vector
    float horizon; // the fraction of the step at which a static shape first stops it, or 1
    Quat rotation; // after that turn
} Heading;

// Where a darting body meets a moving body.
typedef struct {
    float fraction; // 1 for no hit
    int32_t body;
    Vec3 point;
    Vec3 carry; // how far that point moves after the hit
} BulletHit;

// For each side of each event in a list, its body's serial and its shape's, each above the event's place, sorted.
typedef struct {
    KeyArray keys; // empty until they are wanted
    int64_t step_count;
    uint32_t event_list;
} EventIndex;

// How many of the first `counted` pending events end a touch between two serials, of which 0 stands for anything.
typedef struct {
    KeyMap counts;
    int32_t counted;
    uint32_t pending_list;
} PendingEnds;

typedef struct Workspace {
    float seconds; // of the step under way
    int32_t substeps;

    Pool *pool;
    int32_t pool_thread_count;
    int32_t default_thread_count; // 0 until it is needed
    int32_t thread_count;         // for this step
    int32_t worker_count;         // at least as many
    Worker *workers;

    int64_t pair_count; // old and new, at the last search for pairs

    IntArray ids;
    KeyArray keys;
    IdSet marked, parted_contacts;
    IdSet headed_bodies;     // that were awake as the step began
    ARRAY(Heading) headings; // of those, by id
    IdSet darting_bodies;
    IdSet fast_bodies;      // that look ahead in this step
    IdSet scenery_contacts; // renewed in this step, and with a body that is not dynamic or may have joins
    IdSet crossed_sensors;  // contacts whose shapes went through each other within the step
    Islands islands;
    struct SoftWork *softs; // NULL until the world has had one
    ARRAY(BulletHit) bullet_hits;
    Cargoes cargoes;

    ContactLists contact_lists;
    EventIndex event_indexes[2]; // of the events, and of the previous ones
    PendingEnds pending_ends;
} Workspace;

Workspace *workspace_create(void);
void workspace_destroy(Workspace *workspace);

// Chooses how many threads the step is worth. False without memory.
bool workspace_begin_step(World *world, float seconds, int32_t substeps);
void workspace_end_step(World *world);

typedef void RangeTask(World *world, Worker *worker, void *context, int32_t first, int32_t end);

// Covers 0 to count - 1 in ranges, none longer than `grain` if there are threads to share them.
void workspace_share(World *world, int32_t count, int32_t grain, RangeTask *task, void *context);
// The same. False if the world, or any worker, has run out of memory.
bool workspace_run(World *world, int32_t count, int32_t grain, RangeTask *task, void *context);

// Empties the workers' lists of pairs into `keys`, sorted. False without memory.
bool workspace_collect_pairs(World *world);

static inline bool worker_has_room(Worker *worker, bool worked) {
    if (!worked)
        worker->out_of_memory = true;
    return worked;
}
