// What holds for any world: the same bits everywhere, sound events and numbers, and no harm from a lack of memory.
#include <string.h>

#include "core/dynamics/internal.h"
#include "core/dynamics/joints/joint.h"
#include "core/dynamics/step/workspace.h"
#include "tests/unit/dynamics/jumble.h"

#define STEP (1.0f / 60)

static World *copy_of(const World *world) {
    World *copy = world_create(VEC3_ZERO, false);
    ASSERT(copy && world_copy(copy, world));
    return copy;
}

// Makes the same changes to both, and steps them.
static void step_both(World *a, World *b, TestRandom *random, int32_t changes) {
    TestRandom again = *random;
    for (int32_t i = 0; i < changes; i++) {
        jumble_change(a, random, false);
        jumble_change(b, &again, false);
    }
    world_step(a, STEP, 4);
    world_step(b, STEP, 4);
}

static bool shares_an_island(const World *world) {
    const Workspace *workspace = world->host.workspace;
    bool is_shared = false;
    for (int32_t i = 0; i < workspace->islands.groups.count; i++)
        is_shared |= workspace->islands.groups.items[i].is_shared;
    return is_shared && workspace->thread_count > 1;
}

TEST_EACH(threads_change_no_bit, 2) {
    TestRandom random = {(uint64_t)_i + 1};
    World *one = jumble_create(&random, 900), *many = copy_of(one);
    one->host.thread_count = 1;
    many->host.thread_count = 2 + 3 * _i;
    bool has_shared = false;
    for (int32_t step = 0; step < 20; step++) {
        step_both(one, many, &random, 3);
        ASSERT_THAT(jumbles_match(one, many), "they differ after step %d", step);
        has_shared |= shares_an_island(many);
    }
    ASSERT(has_shared);
    world_destroy(one);
    world_destroy(many);
}

TEST(simd_paths_change_no_bit) {
    for (SimdPath path = SIMD_SSE2; path < SIMD_PATH_COUNT; path++) {
        if (!simd_is_supported(path))
            continue;
        TestRandom random = {7};
        World *scalar = jumble_create(&random, 80), *wide = copy_of(scalar);
        scalar->host.simd = SIMD_SCALAR;
        wide->host.simd = path;
        for (int32_t step = 0; step < 80; step++) {
            step_both(scalar, wide, &random, 1);
            ASSERT_THAT(jumbles_match(scalar, wide), "%s differs after step %d", simd_path_name(path), step);
        }
        world_destroy(scalar);
        world_destroy(wide);
    }
}

#define TAKE(array)                                                                                                    \
    (rebuilt->array = world->array, rebuilt->array.capacity = world->array.count,                                      \
     rebuilt->array.items =                                                                                            \
         memory_duplicate(world->array.items, (size_t)world->array.count * sizeof *world->array.items))

// As if saved and loaded: the trees, lists and sets are all made again, in another order.
static World *rebuilt_from(const World *world) {
    World *rebuilt = world_create(world->gravity, false);
    TAKE(bodies), TAKE(shapes), TAKE(contacts), TAKE(patches), TAKE(joints), TAKE(ignored_pairs), TAKE(pending_events);
    age_list_ids(&world->body_order), age_list_ids(&world->joint_order);
    TAKE(body_order.slots), TAKE(joint_order.slots);
    memcpy(rebuilt->layer_masks, world->layer_masks, sizeof world->layer_masks);
    rebuilt->last_serial = world->last_serial;
    for (int32_t id = 0; id < rebuilt->bodies.count; id++)
        world_body(rebuilt, id)->shape_count = 0;
    for (int32_t id = 0; id < rebuilt->contacts.count; id++)
        world_contact(rebuilt, id)->patch_count = 0;
    ASSERT(world_rebuild(rebuilt, true));
    return rebuilt;
}

TEST_EACH(derived_state_reaches_no_result, 4) {
    TestRandom random = {(uint64_t)_i + 20};
    World *world = jumble_create(&random, 40);
    for (int32_t round = 0; round < 30; round++) {
        jumble_change(world, &random, false);
        World *rebuilt = rebuilt_from(world);
        for (int32_t step = 0; step < 6; step++) {
            step_both(world, rebuilt, &random, step % 2);
            ASSERT_THAT(jumbles_match(world, rebuilt), "they differ in round %d, step %d", round, step);
        }
        world_destroy(rebuilt);
    }
    world_destroy(world);
}

static void assert_pairs_are_complete(const World *world) {
    for (int32_t a = 0; a < world->shapes.count; a++) {
        for (int32_t b = 0; b < a; b++) {
            const BodyShape *x = world_shape(world, a), *y = world_shape(world, b);
            if (x->alive && y->alive && world_body(world, x->body)->enabled && world_body(world, y->body)->enabled &&
                bounds_overlap(x->bounds, y->bounds))
                ASSERT(key_map_has(&world->pairs, pair_key(a, b)) == contact_is_allowed(world, a, b));
        }
    }
}

static void assert_shapes_reach_all_their_contacts(const World *world) {
    int32_t ends = 0;
    for (int32_t shape = NO_ID; (shape = id_set_next(&world->shape_ids, shape)) != NO_ID;) {
        int32_t body = world_shape(world, shape)->body;
        for (int32_t id = contact_first_of(world, body, shape); id != NO_ID;
             id = contact_next_of(world, id, body, shape))
            ends += world_contact(world, id)->ends[contact_side(world_contact(world, id), body)].shape == shape;
    }
    ASSERT(ends == 2 * world->contact_ids.count);
}

static void follow_events(const World *world, KeyMap *open) {
    for (int32_t i = 0; i < world->events.count; i++) {
        const Event *event = &world->events.items[i];
        uint64_t key = pair_key((int32_t)event->shapes[0].serial, (int32_t)event->shapes[1].serial);
        bool begins = event->type == EVENT_CONTACT_BEGIN || event->type == EVENT_SENSOR_BEGIN;
        ASSERT(key_map_has(open, key) != begins);
        if (begins)
            key_map_set(open, key, 1);
        else
            key_map_remove(open, key);
    }
}

TEST_EACH(whatever_is_changed_no_pair_is_missed_and_every_begin_has_one_end, 4) {
    TestRandom random = {(uint64_t)_i + 40};
    World *world = jumble_create(&random, 40);
    KeyMap open = {0};
    for (int32_t step = 0; step < 300; step++) {
        jumble_change(world, &random, false);
        world_step(world, STEP, 4);
        follow_events(world, &open);
        assert_pairs_are_complete(world);
        assert_shapes_reach_all_their_contacts(world);
    }
    ASSERT(open.count > 0);
    while (world->body_ids.count > 0)
        body_destroy(world, age_list_ids(&world->body_order)->items[0]);
    world_step(world, STEP, 4);
    follow_events(world, &open);
    ASSERT(open.count == 0 && world->contact_ids.count == 0 && world->patch_ids.count == 0);
    key_map_free(&open);
    world_destroy(world);
}

// The second run has serials too large for a hole to hold.
TEST_EACH(bodies_stay_oldest_first_however_they_are_freed, 2) {
    TestRandom random = {7};
    World *world = world_create(VEC3_ZERO, false);
    world->last_serial = _i == 0 ? 0 : INT32_MAX - 500U;
    int32_t expected[2000], count = 0;
    for (int32_t turn = 0; turn < COUNT_OF(expected); turn++) {
        if (count == 0 || test_random_int(&random, 0, 9) < (turn < 1000 ? 8 : 2)) {
            expected[count++] = body_create(world, BODY_STATIC, POSE_IDENTITY);
        } else {
            int32_t place = test_random_int(&random, 0, --count);
            body_destroy(world, expected[place]);
            memmove(expected + place, expected + place + 1, (size_t)(count - place) * sizeof *expected);
        }
        ASSERT(world->body_order.slots.count <= 2 * count);
        if (turn % 100 < 3 && turn < 1200) {
            const IntArray *ids = age_list_ids(&world->body_order);
            ASSERT(ids->count == count && memcmp(ids->items, expected, (size_t)count * sizeof *expected) == 0);
        }
    }
    world_destroy(world);
}

static void assert_finite(const World *world) {
    const IntArray *bodies = age_list_ids(&world->body_order);
    for (int32_t i = 0; i < bodies->count; i++) {
        const Body *body = world_body(world, bodies->items[i]);
        ASSERT(vec3_is_finite(body->pose.position) &&
               fabsf(quat_dot(body->pose.rotation, body->pose.rotation) - 1) < 1e-3f);
        ASSERT(vec3_is_finite(body->linear_velocity) && vec3_is_finite(body->angular_velocity));
    }
    for (int32_t i = 0; i < world->events.count; i++) {
        const Event *event = &world->events.items[i];
        ASSERT(vec3_is_finite(event->point) && vec3_is_finite(event->normal) &&
               isfinite(event->speed + event->impulse));
    }
    const IntArray *joints = age_list_ids(&world->joint_order);
    for (int32_t i = 0; i < joints->count; i++)
        ASSERT(vec3_is_finite(world_joint(world, joints->items[i])->force));
}

TEST_EACH(no_finite_number_makes_a_nan, 12) {
    TestRandom random = {(uint64_t)_i + 60};
    World *world = jumble_create(&random, 20);
    for (int32_t step = 0; step < 100; step++) {
        for (int32_t i = 0; i < 3; i++)
            jumble_change(world, &random, true);
        float seconds = step % 4 ? STEP : powf(10, test_random_float(&random, -6, 0));
        world_step(world, seconds, test_random_int(&random, 1, 4));
        assert_finite(world);
    }
    world_destroy(world);
}

TEST(a_steady_step_allocates_nothing_and_a_small_world_starts_no_thread) {
    TestRandom random = {3};
    World *world = jumble_create(&random, 60);
    world->host.thread_count = 4;
    world_set_allow_sleep(world, false);
    for (int32_t step = 0; step < 300; step++)
        world_step(world, STEP, 4);
    int64_t requests = memory_request_count();
    for (int32_t step = 0; step < 100; step++)
        world_step(world, STEP, 4);
    ASSERT(memory_request_count() == requests);
    ASSERT(!world->host.workspace->pool);
    world_destroy(world);
}

// The sanitizers see to it that nothing leaks. A marked world is as good as new once it has been copied over.
TEST(any_allocation_may_fail) {
    TestRandom seed = {11};
    World *reference = jumble_create(&seed, 12), *expected = copy_of(reference);
    world_step(expected, STEP, 4);
    int32_t marked = 0;
    for (int64_t nth = 1;; nth++) {
        TestRandom random = {11};
        int64_t before = memory_request_count();
        memory_fail_request(nth);
        World *world = jumble_create(&random, 12);
        for (int32_t step = 0; world && !world->out_of_memory && step < 5; step++) {
            jumble_change(world, &random, false);
            world_step(world, STEP, 4);
        }
        bool has_failed = memory_request_count() - before >= nth;
        memory_fail_request(0);
        if (world && world->out_of_memory) {
            marked++;
            ASSERT(world_copy(world, reference));
            world_step(world, STEP, 4);
            ASSERT(jumbles_match(world, expected));
        }
        world_destroy(world);
        if (!has_failed)
            break;
    }
    ASSERT(marked > 10);
    world_destroy(reference);
    world_destroy(expected);
}
