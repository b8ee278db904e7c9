#include "core/dynamics/step/workspace.h"

#include "core/dynamics/internal.h"
#include "core/dynamics/soft/work.h"

// It takes about this many awake bodies, contacts and joints to repay waking other threads.
enum { LEAST_SHARED_WORK = 800, WORK_PER_CAST_WHEEL = 2, WORK_PER_RENEWED_SCENERY = 8 };

static bool add_workers(Workspace *workspace, int32_t count) {
    Worker *workers = memory_allocate_aligned((size_t)count * sizeof *workers);
    if (!workers)
        return false;
    for (int32_t i = 0; i < workspace->worker_count; i++)
        workers[i] = workspace->workers[i];
    memory_free_aligned(workspace->workers);
    workspace->workers = workers;
    workspace->worker_count = count;
    return true;
}

Workspace *workspace_create(void) {
    return memory_allocate(sizeof(Workspace));
}

static void free_worker(Worker *worker) {
    manifold_scratch_free(&worker->manifolds);
    ARRAY_FREE(&worker->patches);
    ARRAY_FREE(&worker->changes);
    ARRAY_FREE(&worker->scenery_contacts);
    ARRAY_FREE(&worker->pairs);
    ARRAY_FREE(&worker->escaped_shapes);
    ARRAY_FREE(&worker->swept_bodies);
    ARRAY_FREE(&worker->darting_bodies);
    plan_free(&worker->plan);
    direct_solver_free(&worker->direct);
}

void workspace_destroy(Workspace *workspace) {
    if (!workspace)
        return;
    pool_destroy(workspace->pool);
    for (int32_t i = 0; i < workspace->worker_count; i++)
        free_worker(&workspace->workers[i]);
    memory_free_aligned(workspace->workers);
    ARRAY_FREE(&workspace->ids);
    ARRAY_FREE(&workspace->keys);
    id_set_free(&workspace->marked);
    id_set_free(&workspace->headed_bodies);
    ARRAY_FREE(&workspace->headings);
    id_set_free(&workspace->darting_bodies);
    id_set_free(&workspace->fast_bodies);
    id_set_free(&workspace->parted_contacts);
    id_set_free(&workspace->scenery_contacts);
    id_set_free(&workspace->crossed_sensors);
    soft_work_free(workspace->softs);
    islands_free(&workspace->islands);
    ARRAY_FREE(&workspace->bullet_hits);
    cargoes_free(&workspace->cargoes);
    contact_lists_free(&workspace->contact_lists);
    for (int32_t i = 0; i < COUNT_OF(workspace->event_indexes); i++)
        ARRAY_FREE(&workspace->event_indexes[i].keys);
    key_map_free(&workspace->pending_ends.counts);
    memory_free(workspace);
}

static int32_t threads_worth_using(const World *world) {
    Workspace *workspace = world->host.workspace;
    // Sleeping joints and wheels are not counted apart, so a body is taken to have no more than a few.
    int32_t bodies = world->awake_bodies.count;
    int64_t parts = (int64_t)min_int(world->joint_ids.count, 2 * bodies) +
                    (int64_t)WORK_PER_CAST_WHEEL * min_int(world->wheel_ids.count, 4 * bodies);
    // What moved against scenery in the last step will again, and against a mesh that is most of a small world's work.
    parts += (int64_t)WORK_PER_RENEWED_SCENERY * workspace->scenery_contacts.count;
    if (bodies + world->active_contacts.count + parts < LEAST_SHARED_WORK)
        return 1;
    if (world->host.thread_count > 0)
        return min_int(world->host.thread_count, POOL_MAX_THREADS);
    if (workspace->default_thread_count == 0)
        workspace->default_thread_count = pool_default_thread_count();
    return workspace->default_thread_count;
}

bool workspace_begin_step(World *world, float seconds, int32_t substeps) {
    Workspace *workspace = world->host.workspace;
    workspace->seconds = seconds;
    workspace->substeps = substeps;
    int32_t count = threads_worth_using(world);
    if (count > workspace->worker_count && !add_workers(workspace, count))
        return world_has_room(world, false);
    if (count > 1 && count != workspace->pool_thread_count) {
        pool_destroy(workspace->pool);
        workspace->pool = pool_create(count);
        workspace->pool_thread_count = workspace->pool ? count : 0;
    }
    workspace->thread_count = workspace->pool ? count : 1;
    return true;
}

// The world may yet be copied over, and stepped again.
static void forget_failed_step(Workspace *workspace) {
    for (int32_t i = 0; i < workspace->worker_count; i++) {
        Worker *worker = &workspace->workers[i];
        worker->patches.count = worker->changes.count = worker->scenery_contacts.count = worker->pairs.count = 0;
        worker->escaped_shapes.count = worker->swept_bodies.count = worker->darting_bodies.count = 0;
        worker->out_of_memory = false;
    }
    id_set_clear(&workspace->crossed_sensors);
}

void workspace_end_step(World *world) {
    Workspace *workspace = world->host.workspace;
    if (workspace->thread_count > 1)
        pool_rest(workspace->pool);
    if (world->out_of_memory)
        forget_failed_step(workspace);
}

typedef struct {
    World *world;
    RangeTask *task;
    void *context;
    int32_t count, grain;
} RangeRun;

static void run_range(void *context, int32_t task, int32_t worker) {
    const RangeRun *run = context;
    int32_t first = task * run->grain;
    run->task(run->world, &run->world->host.workspace->workers[worker], run->context, first,
              first + min_int(run->grain, run->count - first));
}

void workspace_share(World *world, int32_t count, int32_t grain, RangeTask *task, void *context) {
    Workspace *workspace = world->host.workspace;
    if (workspace->thread_count > 1 && count > grain)
        pool_run(workspace->pool, (count - 1) / grain + 1, run_range, &(RangeRun){world, task, context, count, grain});
    else if (count > 0)
        task(world, workspace->workers, context, 0, count);
}

bool workspace_run(World *world, int32_t count, int32_t grain, RangeTask *task, void *context) {
    Workspace *workspace = world->host.workspace;
    workspace_share(world, count, grain, task, context);
    for (int32_t i = 0; i < workspace->thread_count; i++)
        world_has_room(world, !workspace->workers[i].out_of_memory);
    return !world->out_of_memory;
}

bool workspace_collect_pairs(World *world) {
    Workspace *workspace = world->host.workspace;
    KeyArray *keys = &workspace->keys;
    keys->count = 0;
    for (int32_t i = 0; i < workspace->thread_count; i++) {
        KeyArray *pairs = &workspace->workers[i].pairs;
        if (!world_has_room(world, ARRAY_RESERVE(keys, (int64_t)keys->count + pairs->count)))
            return false;
        for (int32_t k = 0; k < pairs->count; k++)
            ARRAY_PUSH_RESERVED(keys, pairs->items[k]);
        pairs->count = 0;
    }
    keys_sort(keys);
    return true;
}
