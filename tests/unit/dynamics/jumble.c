#include "tests/unit/dynamics/jumble.h"

#include <string.h>

#include "core/dynamics/joints/joint.h"

static bool one_in(TestRandom *random, int32_t count) {
    return test_random_int(random, 1, count) == 1;
}

static float any_size(TestRandom *random, float least_power, float greatest_power) {
    return powf(10, test_random_float(random, least_power, greatest_power));
}

static Pose random_pose(TestRandom *random, Vec3 position) {
    Vec3 axis = test_random_vec3(random, 1);
    return (Pose){position, quat_normalize((Quat){axis.x, axis.y, axis.z, 0.5f})};
}

static Shape random_shape(TestRandom *random, bool extreme) {
    ShapeKind kind = (ShapeKind)test_random_int(random, SHAPE_BOX, SHAPE_CONE);
    float sizes[3];
    for (int32_t i = 0; i < 3; i++)
        sizes[i] = extreme ? any_size(random, -3.3f, 4.7f) : test_random_float(random, 0.2f, 0.5f);
    if (kind == SHAPE_BOX)
        return (Shape){kind, .half_size = {sizes[0], sizes[1], sizes[2]}};
    return (Shape){kind, .radius = sizes[0], .half_height = kind == SHAPE_SPHERE ? 0 : sizes[1]};
}

static void add_shape(World *world, TestRandom *random, int32_t body, Vec3 offset, bool extreme) {
    Shape geometry = random_shape(random, extreme);
    int32_t shape = body_shape_create(world, body, &geometry, (Pose){offset, QUAT_IDENTITY}, 1000);
    if (shape != NO_ID && one_in(random, 5))
        body_shape_set_surface(world, shape, (ShapeSurface){0.3f, 0.6f, 0.02f, {0, 0, 0}});
}

static void join(World *world, int32_t a, int32_t b) {
    Pose anchor = {world_body(world, b)->pose.position, QUAT_IDENTITY};
    Joint joint = {.type = JOINT_BALL,
                   .body = {a, b, NO_ID, NO_ID},
                   .frames = {pose_relative(world_body(world, a)->pose, anchor),
                              pose_relative(world_body(world, b)->pose, anchor)}};
    joint_create(world, &(JointDefinition){.joint = joint});
}

static int32_t add_block(World *world, BodyType type, Vec3 position, Vec3 half_size) {
    int32_t body = body_create(world, type, (Pose){position, QUAT_IDENTITY});
    return body == NO_ID
               ? NO_ID
               : body_shape_create(world, body, &(Shape){SHAPE_BOX, .half_size = half_size}, POSE_IDENTITY, 1);
}

static void add_scenery(World *world) {
    add_block(world, BODY_STATIC, vec3(0, -1, 0), vec3(50, 1, 50));
    int32_t pond = add_block(world, BODY_STATIC, vec3(0, 0.5f, 0), vec3(2, 0.5f, 2));
    int32_t paddle = add_block(world, BODY_KINEMATIC, vec3(4, 0.3f, 4), vec3(2, 0.2f, 0.2f));
    if (pond != NO_ID)
        body_shape_set_water(world, pond, 1000, 1);
    if (paddle != NO_ID)
        body_set_angular_velocity(world, world_shape(world, paddle)->body, vec3(0, 2, 0));
}

// Most of the bodies are packed into one heap, and a fifth lie apart as islands of their own.
World *jumble_create(TestRandom *random, int32_t body_count) {
    World *world = world_create(vec3(0, -10, 0), false);
    if (!world)
        return NULL;
    add_scenery(world);
    int32_t side = (int32_t)sqrtf((float)body_count / 5) + 1;
    for (int32_t i = 0, last = NO_ID; i < body_count; i++) {
        int32_t row = i / side % side, layer = i / (side * side);
        bool is_apart = i >= body_count * 4 / 5;
        Vec3 place = vec3_scale(vec3((float)(i % side), (float)layer + 0.8f, (float)row), 0.7f);
        if (is_apart)
            place = vec3(-4 - 3 * place.x, 0.6f, 3 * place.z);
        int32_t body = body_create(world, BODY_DYNAMIC, random_pose(random, place));
        if (body == NO_ID)
            continue;
        add_shape(world, random, body, VEC3_ZERO, false);
        body_set_bullet(world, body, one_in(random, 20));
        if (last != NO_ID && one_in(random, 15))
            join(world, last, body);
        last = body;
    }
    return world;
}

static void change_shape(World *world, TestRandom *random, int32_t id, bool extreme) {
    bool flag = one_in(random, 2);
    float amount = extreme ? any_size(random, -6, 6) : test_random_float(random, 0, 1);
    Shape geometry = random_shape(random, extreme);
    switch (test_random_int(random, 0, 7)) {
    case 0: body_shape_destroy(world, id); break;
    case 1: body_shape_set_geometry(world, id, &geometry); break;
    case 2: body_shape_set_offset(world, id, random_pose(random, vec3(amount, 0, 0))); break;
    case 3: body_shape_set_surface(world, id, (ShapeSurface){amount, flag, amount / 10, {amount, 0, 0}}); break;
    case 4: body_shape_set_filter(world, id, (Filter){flag ? 1 : 2, UINT32_MAX, flag ? 0 : -1}); break;
    case 5: body_shape_set_sensor(world, id, flag); break;
    case 6: body_shape_set_one_way(world, id, flag); break;
    default: body_shape_set_water(world, id, 1000 * amount, amount); break;
    }
}

static void change_motion(World *world, TestRandom *random, int32_t id, bool extreme) {
    float size = extreme ? any_size(random, -38, 38) : any_size(random, -1, 2);
    Vec3 v = vec3_scale(test_random_vec3(random, 1), size);
    Vec3 place = vec3_scale(test_random_vec3(random, 1), extreme ? any_size(random, 0, 6) : 3);
    place.y = fabsf(place.y);
    switch (test_random_int(random, 0, 9)) {
    case 0: body_set_pose(world, id, random_pose(random, place)); break;
    case 1: body_move_to(world, id, place); break;
    case 2: body_turn_to(world, id, random_pose(random, place).rotation); break;
    case 3: body_set_linear_velocity(world, id, v); break;
    case 4: body_set_angular_velocity(world, id, v); break;
    case 5: body_apply_force(world, id, v, v); break;
    case 6: body_apply_impulse(world, id, v, v); break;
    case 7: body_set_mass(world, id, size); break;
    case 8: body_set_max_speed(world, id, size, size); break;
    default: body_set_gravity_scale(world, id, extreme ? v.x : 0.5f); break;
    }
}

static int32_t random_body(const World *world, TestRandom *random) {
    return age_list_ids(&world->body_order)->items[test_random_int(random, 1, world->body_ids.count - 1)];
}

static void change_body(World *world, TestRandom *random, int32_t id, bool extreme) {
    int32_t other = random_body(world, random), number = test_random_int(random, 0, 63);
    switch (test_random_int(random, 0, 9)) {
    case 0: body_destroy(world, id); break;
    case 1: add_block(world, BODY_DYNAMIC, vec3((float)number / 16, 3, 1), vec3(0.3f, 0.3f, 0.3f)); break;
    case 2: add_shape(world, random, id, vec3(0.4f, 0, 0), extreme); break;
    case 3: body_set_type(world, id, (BodyType)min_int(number % 5, BODY_DYNAMIC)); break;
    case 4: body_set_enabled(world, id, number % 3 > 0); break;
    case 5: body_set_locks(world, id, (uint8_t)(number & AXIS_ALL), (uint8_t)(number >> 3)); break;
    case 6: body_sleep(world, id); break;
    case 7: world_set_layer_collision(world, 0, 1, number % 2); break;
    default:
        if (other != id && number % 2)
            body_set_ignored(world, id, other, number % 4 == 1);
        else if (other != id)
            join(world, other, id);
    }
}

void jumble_change(World *world, TestRandom *random, bool extreme) {
    if (world->body_ids.count < 2)
        return;
    int32_t id = random_body(world, random), what = test_random_int(random, 0, 2);
    if (what == 0 && world_body(world, id)->first_shape != NO_ID)
        change_shape(world, random, world_body(world, id)->first_shape, extreme);
    else if (what == 1)
        change_motion(world, random, id, extreme);
    else
        change_body(world, random, id, extreme);
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

bool jumbles_match(const World *a, const World *b) {
    bool same = a->bodies.count == b->bodies.count && a->events.count == b->events.count;
    for (int32_t id = 0; same && id < a->bodies.count; id++) {
        const Body *x = world_body(a, id), *y = world_body(b, id);
        same = x->awake == y->awake && same_bytes(&x->pose, &y->pose, sizeof(Pose)) &&
               same_bytes(&x->linear_velocity, &y->linear_velocity, sizeof(Vec3)) &&
               same_bytes(&x->angular_velocity, &y->angular_velocity, sizeof(Vec3));
    }
    for (int32_t i = 0; same && i < a->events.count; i++)
        same = same_bytes(&a->events.items[i], &b->events.items[i], sizeof(Event));
    return same;
}
