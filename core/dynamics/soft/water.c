// Finds the water that each of a soft's particles may be in during the coming step. water_lanes.c does the rest.
#include <string.h>

#include "core/dynamics/soft/work.h"
#include "core/dynamics/step/stages.h"

// Where waters overlap, the densest that a particle is in counts. One that it is only near counts if it is in none.
static bool takes_over(const WaterGroup *group, int32_t place, float height, float surface, float density) {
    bool was_under = height < group->surface[place], is_under = height < surface;
    return group->density[place] == 0 || (is_under == was_under ? density > group->density[place] : is_under);
}

static void dip_into(const World *world, ActiveSoft *active, const BodyShape *water, float reach) {
    const Soft *soft = world_soft(world, active->id);
    const Body *body = world_body(world, water->body);
    Pose pose = body_shape_pose(world, water);
    HalfSpace surface = water_surface(world, water);
    Vec3 flow = quat_rotate(pose.rotation, water->surface.velocity);
    Shape ball = {.kind = world->planar ? SHAPE_CIRCLE : SHAPE_SPHERE, .radius = reach};
    Bounds box = bounds_inflate(water->bounds, reach);
    // Without gravity nothing is up, and a particle is either in or out.
    bool has_top = !vec3_equal(world->gravity, VEC3_ZERO);
    float top = has_top ? surface.offset - vec3_dot(surface.normal, active->origin) : SOFT_GREATEST_COORDINATE;
    for (int32_t i = 0; i < soft->particles.count; i++) {
        Vec3 at = soft_particles(world, soft)[i].position;
        WaterGroup *group = &soft_work(world)->waters.items[active->waters.first + i / SOFT_GROUP];
        int32_t place = i % SOFT_GROUP;
        if (!bounds_overlap(box, (Bounds){at, at}) ||
            !takes_over(group, place, vec3_dot(surface.normal, vec3_sub(at, active->origin)), top,
                        water->water_density) ||
            !shapes_overlap(&water->geometry, pose, &ball, (Pose){at, QUAT_IDENTITY}))
            continue;
        group->surface[place] = top;
        group->density[place] = water->water_density;
        group->drag[place] = water->water_drag;
        group_set_vector(&group->current, place, vec3_add(body_point_velocity(body, at), flow));
        active->is_carried |= !vec3_equal(group_vector(&group->current, place), VEC3_ZERO);
    }
}

// Where this water lies on a particle's own, the particle's depth counts from this one's surface.
static void lay_over(const World *world, const ActiveSoft *active, const BodyShape *water) {
    const Soft *soft = world_soft(world, active->id);
    Pose pose = body_shape_pose(world, water);
    HalfSpace surface = water_surface(world, water);
    Shape ball = {.kind = world->planar ? SHAPE_CIRCLE : SHAPE_SPHERE, .radius = soft->radius};
    Bounds box = bounds_inflate(water->bounds, soft->radius);
    float top = surface.offset - vec3_dot(surface.normal, active->origin);
    for (int32_t i = 0; i < soft->particles.count; i++) {
        WaterGroup *group = &soft_work(world)->waters.items[active->waters.first + i / SOFT_GROUP];
        int32_t place = i % SOFT_GROUP;
        if (group->density[place] == 0 || !(top > group->surface[place]))
            continue;
        Vec3 at = soft_particles(world, soft)[i].position;
        float depth = group->surface[place] - vec3_dot(surface.normal, vec3_sub(at, active->origin));
        Vec3 above = vec3_add_scaled(at, surface.normal, depth);
        if (bounds_overlap(box, (Bounds){above, above}) &&
            shapes_overlap(&water->geometry, pose, &ball, (Pose){above, QUAT_IDENTITY}))
            group->surface[place] = top;
    }
}

// Waters that lie on each other have one surface, or a soft would float at the top of the lowest as if air were over it.
// They are taken from the lowest up, so each particle's surface climbs through them all.
static void join_layers(const World *world, const ActiveSoft *active, KeyArray *waters) {
    for (int32_t i = 0; i < waters->count; i++) {
        int32_t id = (int32_t)waters->items[i];
        waters->items[i] = key_by_value(water_surface(world, world_shape(world, id)).offset, id);
    }
    keys_sort(waters);
    for (int32_t i = 1; i < waters->count; i++)
        lay_over(world, active, world_shape(world, key_second(waters->items[i])));
}

bool soft_find_water(const World *world, ActiveSoft *active) {
    if (world->sensor_count == 0)
        return true;
    SoftWork *work = soft_work(world);
    const Soft *soft = world_soft(world, active->id);
    float seconds = world->host.workspace->seconds;
    float reach = soft->radius + (soft->top_speed + vec3_length(world->gravity) * seconds) * seconds;
    if (!soft_list_near(world, soft, reach, NEAR_WATERS))
        return false;
    if (work->keys.count == 0)
        return true;
    active->waters = (IndexSpan){work->waters.count, work->layouts.items[active->id].group_count};
    if (!ARRAY_RESIZE(&work->waters, active->waters.first + active->waters.count))
        return false;
    memset(work->waters.items + active->waters.first, 0, (size_t)active->waters.count * sizeof(WaterGroup));
    for (int32_t i = 0; i < work->keys.count; i++)
        dip_into(world, active, world_shape(world, (int32_t)work->keys.items[i]), reach);
    if (!vec3_equal(world->gravity, VEC3_ZERO))
        join_layers(world, active, &work->keys);
    return true;
}

static float skin_volume(const World *world, const Soft *soft, const SoftLayout *layout) {
    if (soft->faces.count > 0)
        return 2 * soft->radius * layout->size * layout->size;
    float length = layout->spacing * (float)soft->links.count;
    return length * soft->radius * (world->planar ? 2 : PI_FLOAT * soft->radius);
}

void soft_soak(const SoftSubstep *substep, const ActiveSoft *active) {
    const World *world = substep->world;
    const Soft *soft = world_soft(world, active->id);
    SoftArrays arrays = soft_arrays(world, active);
    float volume = soft->pressure * arrays.layout->volume;
    SoftBath bath = {substep->work->waters.items + active->waters.first,
                     vec3_normalize(vec3_negate(world->gravity)),
                     vec3_length(world->gravity),
                     soft->radius,
                     substep->seconds,
                     volume != 0 ? 0 : skin_volume(world, soft, arrays.layout) / arrays.layout->mass,
                     volume};
    // Without a surface to measure from, each particle stands for its share of the inside.
    if (bath.gravity == 0 && volume != 0)
        bath = (SoftBath){bath.groups, .radius = bath.radius, .seconds = bath.seconds,
                          .skin_volume = fabsf(volume) / arrays.layout->mass};
    SIMD_CHOOSE(world->host.simd, soft_water_kernels)->soak(&arrays, &bath);
}
