#include "core/dynamics/character/character.h"

#include "core/dynamics/character/character_probe.h"
#include "core/dynamics/internal.h"

#define CHARACTER_MASS 70.0f
// Ground this near counts as underfoot, in metres.
#define GROUND_REACH (2 * COLLISION_SLOP)
// How fast the ground wears off a blow, in m/s².
#define DRIFT_BRAKING 15.0f
// A blow that lifts it faster than this takes it off the ground, in m/s.
#define LIFT_OFF_SPEED 0.1f
// It pushes with at most its mass times this, in m/s²: about twice its weight.
#define PUSH_STRENGTH 20.0f
// Bodies that it may be pushing at once.
enum { PUSH_ROUNDS = 3 };

int32_t character_create(World *world, int32_t body, float diameter, float height) {
    if (!ARRAY_RESERVE(&world->characters, world->characters.count + 1))
        return NO_ID;
    Shape capsule = {.kind = world->planar ? SHAPE_CAPSULE_2D : SHAPE_CAPSULE,
                     .radius = diameter / 2,
                     .half_height = (height - diameter) / 2};
    int32_t shape = body_shape_create(world, body, &capsule, POSE_IDENTITY, 0);
    if (shape == NO_ID)
        return NO_ID;
    body_shape_set_surface(world, shape, (ShapeSurface){.friction = 0});
    body_set_mass(world, body, CHARACTER_MASS);
    body_set_locks(world, body, 0, AXIS_ALL);
    ARRAY_PUSH_RESERVED(&world->characters,
                        (Character){.body = body, .ground = NO_ID, .max_slope = 0.8f, .step_height = 0.3f});
    world_body(world, body)->character = world->characters.count;
    return shape;
}

Character *character_find(const World *world, int32_t body) {
    int32_t number = world_body(world, body)->character;
    return number ? &world->characters.items[number - 1] : NULL;
}

const BodyShape *character_capsule(const World *world, const Character *character) {
    int32_t id = world_body(world, character->body)->first_shape;
    const BodyShape *shape = id == NO_ID ? NULL : world_shape(world, id);
    return shape && (shape->geometry.kind == SHAPE_CAPSULE || shape->geometry.kind == SHAPE_CAPSULE_2D) ? shape : NULL;
}

void characters_forget_body(World *world, int32_t body) {
    for (int32_t i = 0; world_body(world, body)->may_bear && i < world->characters.count; i++)
        if (world->characters.items[i].ground == body)
            world->characters.items[i].ground = NO_ID;
    Character *character = character_find(world, body);
    if (character) {
        *character = world->characters.items[--world->characters.count];
        world_body(world, character->body)->character = world_body(world, body)->character;
    }
}

bool characters_rebuild(World *world) {
    for (int32_t i = 0; i < world->characters.count; i++) {
        const Character *character = &world->characters.items[i];
        if (character_find(world, character->body))
            return false;
        world_body(world, character->body)->character = i + 1;
        if (character->ground != NO_ID)
            world_body(world, character->ground)->may_bear = true;
    }
    return true;
}

void character_move(World *world, Character *character, Vec3 level_velocity) {
    // Programs say "stand still" every frame, and that need not keep it awake.
    if (!vec3_equal(level_velocity, VEC3_ZERO))
        body_wake(world, character->body);
    character->move = level_velocity;
}

// The mean velocity, over the coming seconds, of the spot that it stands on.
static Vec3 ground_velocity(const Walker *walker, const Footing *footing, float seconds) {
    const World *world = walker->world;
    const BodyShape *shape = world_shape(world, footing->shape);
    const Body *ground = world_body(world, shape->body);
    Vec3 belt = quat_rotate(body_shape_pose(world, shape).rotation, shape->surface.velocity);
    Vec3 swirl = vec3_cross(ground->angular_velocity, vec3_sub(footing->point, ground->center));
    // The chord, not the tangent, or it would spiral off a turntable.
    swirl = vec3_add_scaled(swirl, vec3_cross(ground->angular_velocity, swirl), seconds / 2);
    Vec3 velocity = vec3_add(vec3_add(ground->linear_velocity, swirl), belt);
    // A loose thing that squirts out from underfoot carries nobody: following it would only push it faster.
    bool is_squirting = vec3_dot(footing->normal, walker->up) < 0.99f || vec3_length(ground->angular_velocity) > 1;
    return is_squirting && walker_finds_loose(walker, footing->shape) ? vec3(0, velocity.y, 0) : velocity;
}

// In the air it keeps the level speed of what it stood on.
static void leave_ground(Character *character) {
    if (character->ground != NO_ID)
        character->drift = vec3_add(character->drift, character->carried);
    character->ground = NO_ID;
}

void character_jump(World *world, Character *character, float speed) {
    if (character->ground == NO_ID || speed == 0)
        return;
    Vec3 velocity = world_body(world, character->body)->linear_velocity;
    velocity.y += world->planar ? -speed : speed;
    body_set_linear_velocity(world, character->body, velocity);
    leave_ground(character);
}

bool character_set_height(World *world, Character *character, float height) {
    const Body *body = world_body(world, character->body);
    Shape capsule = character_capsule(world, character)->geometry;
    float growth = height - 2 * (capsule.radius + capsule.half_height);
    Walker walker;
    if (fabsf(growth) < 1e-6f * height)
        return true;
    if (growth > 0 && walker_begin(&walker, world, character) && !walker_has_headroom(&walker, growth))
        return false;
    Pose pose = body->pose;
    pose.position.y += (world->planar ? -growth : growth) / 2;
    capsule.half_height = max_float(height / 2 - capsule.radius, 0);
    body_shape_set_geometry(world, body->first_shape, &capsule);
    body_set_pose(world, character->body, pose);
    return true;
}

// What explosions, impulses and the program did to its velocity since the last step.
static void take_blows(const Walker *walker, Character *character, const Body *body) {
    Vec3 blow = vec3_sub(body->linear_velocity, character->last_velocity);
    // Being stopped, as by a reset, is not a blow backwards.
    if (vec3_equal(level_part(body->linear_velocity), VEC3_ZERO) && !vec3_equal(level_part(blow), VEC3_ZERO))
        character->drift = VEC3_ZERO;
    else
        character->drift = vec3_add(character->drift, level_part(blow));
    if (vec3_dot(blow, walker->up) > LIFT_OFF_SPEED && vec3_dot(body->linear_velocity, walker->up) > 0)
        leave_ground(character);
}

// Shortens the stride until it ends on firm ground or in the air, and returns what is there.
static Footing plan_stride(const Walker *walker, Vec3 *stride) {
    // On a slope a long stride climbs or drops more than a step.
    float upness = max_float(walker->least_upness, 0.2f);
    float slope_rise = vec3_length(*stride) * sqrtf(1 - upness * upness) / upness;
    float climb = max_float(walker->character->step_height, slope_rise) + GROUND_REACH;
    *stride = walker_slide(walker, *stride, walker->character->step_height);
    for (int32_t round = 0;; round++) {
        Footing footing = walker_footing(walker, *stride, climb, climb);
        if (footing.kind != FOOTING_STEEP || footing.drop >= -COLLISION_SLOP || round == 2)
            return footing;
        Vec3 outward = vec3_normalize(level_part(footing.normal));
        *stride = round ? VEC3_ZERO : vec3_add_scaled(*stride, outward, -min_float(vec3_dot(*stride, outward), 0));
    }
}

// How much faster it closes with the other body than its strength allows, as a level velocity.
static Vec3 excess_push(const Walker *walker, const Contact *contact, const Body *body, float seconds) {
    const World *world = walker->world;
    int32_t side = contact_side(contact, walker->character->body);
    const Body *other = world_body(world, contact->ends[!side].body);
    if (!contact->touching || contact->first_patch == NO_ID || other->type != BODY_DYNAMIC)
        return VEC3_ZERO;
    ContactSummary touch = contact_summarise(world, contact);
    Vec3 inward = side ? vec3_negate(touch.normal) : touch.normal, level = vec3_normalize(level_part(inward));
    float closing = vec3_dot(vec3_sub(body->linear_velocity, body_point_velocity(other, touch.point)), inward);
    // The same force gives a lighter body more speed.
    float excess = closing - PUSH_STRENGTH * seconds * max_float(body->mass * other->inverse_mass, 1);
    // It gives up no more than its own stride: a body that runs into it is the solver's business.
    float slowing =
        min_float(excess / max_float(vec3_dot(level, inward), 0.01f), vec3_dot(body->linear_velocity, level));
    return vec3_dot(inward, walker->up) > -walker->least_upness && slowing > 0 ? vec3_scale(level, slowing) : VEC3_ZERO;
}

// A velocity that is set afresh in each step would push with any force. The worst excess goes first, because the list of
// contacts has no lasting order.
static void limit_pushing(const Walker *walker, Body *body, float seconds) {
    const World *world = walker->world;
    int32_t own = walker->character->body;
    for (int32_t round = 0; round < PUSH_ROUNDS; round++) {
        Vec3 worst = VEC3_ZERO;
        int32_t worst_id = NO_ID;
        for (int32_t id = body->first_contact; id != NO_ID; id = contact_next_of_body(world, id, own)) {
            Vec3 excess = excess_push(walker, world_contact(world, id), body, seconds);
            float lead = vec3_length_squared(excess) - vec3_length_squared(worst);
            if (lead > 0 || (lead == 0 && id < worst_id)) {
                worst = excess;
                worst_id = id;
            }
        }
        if (worst_id == NO_ID)
            return;
        body->linear_velocity = vec3_sub(body->linear_velocity, worst);
    }
}

static bool walk(const Walker *walker, Character *character, Body *body, float seconds) {
    const World *world = walker->world;
    float drift_speed = vec3_length(character->drift), braking = DRIFT_BRAKING * seconds;
    character->drift = drift_speed > braking ? vec3_scale(character->drift, 1 - braking / drift_speed) : VEC3_ZERO;
    Vec3 stride = vec3_scale(vec3_add(character->move, character->drift), seconds);
    Footing footing = plan_stride(walker, &stride);
    if (footing.kind != FOOTING_FIRM)
        return false;
    // It stays a hair inside the ground, so that the two keep touching, and does not fidget over less.
    bool is_settled = vec3_equal(stride, VEC3_ZERO) && fabsf(footing.drop) < COLLISION_SLOP;
    stride = vec3_add_scaled(stride, walker->up, is_settled ? 0 : -footing.drop);
    body->linear_velocity = vec3_add_scaled(ground_velocity(walker, &footing, seconds), stride, 1 / seconds);
    if (world_body(world, world_shape(world, footing.shape)->body)->type != BODY_DYNAMIC) {
        body->gravity_scale = 0;
        return true;
    }
    // Ground that can give way must feel its weight. Starting against the slide that gravity adds keeps it still.
    Vec3 gravity = vec3_scale(world->gravity, body->gravity_scale);
    Vec3 sliding = vec3_add_scaled(gravity, footing.normal, -vec3_dot(gravity, footing.normal));
    body->linear_velocity = vec3_add_scaled(body->linear_velocity, sliding, -0.6f * seconds);
    return true;
}

static void fly(const Walker *walker, Character *character, Body *body, float seconds) {
    Vec3 stride = walker_slide(walker, vec3_scale(vec3_add(character->move, character->drift), seconds), 0);
    Vec3 level = vec3_scale(stride, 1 / seconds);
    Footing footing = walker_footing(walker, VEC3_ZERO, GROUND_REACH, GROUND_REACH);
    // It slides down a slope that is too steep, whatever it wants.
    if (footing.kind == FOOTING_STEEP && vec3_dot(footing.normal, walker->up) > 0.1f) {
        Vec3 downhill = vec3_normalize(level_part(footing.normal));
        float sliding = max_float(vec3_dot(body->linear_velocity, downhill), 0);
        level = vec3_add_scaled(level, downhill, max_float(sliding - vec3_dot(level, downhill), 0));
    }
    body->linear_velocity = vec3(level.x, body->linear_velocity.y, level.z);
}

void characters_before_step(World *world, float seconds) {
    for (int32_t i = 0; i < world->characters.count; i++) {
        Character *character = &world->characters.items[i];
        Body *body = world_body(world, character->body);
        Walker walker;
        character->is_walking = false;
        character->gravity_scale = body->gravity_scale;
        if (!walker_begin(&walker, world, character)) {
            character->ground = NO_ID;
            continue;
        }
        if (!vec3_equal(character->move, VEC3_ZERO))
            body_wake(world, character->body);
        if (!body->awake)
            continue;
        take_blows(&walker, character, body);
        character->is_walking = character->ground != NO_ID && walk(&walker, character, body, seconds);
        if (!character->is_walking) {
            leave_ground(character);
            fly(&walker, character, body, seconds);
        }
        limit_pushing(&walker, body, seconds);
    }
}

static void find_ground(const Walker *walker, Character *character, Body *body, float seconds) {
    const World *world = walker->world;
    float reach = character->ground != NO_ID ? max_float(character->step_height, GROUND_REACH) : GROUND_REACH;
    Footing footing = walker_footing(walker, VEC3_ZERO, 4 * GROUND_REACH, reach);
    if (footing.kind != FOOTING_FIRM) {
        // The speed at which it followed a step or a slope would throw it.
        if (character->is_walking)
            body->linear_velocity.y = 0;
        leave_ground(character);
        return;
    }
    Vec3 carried = ground_velocity(walker, &footing, seconds);
    Vec3 relative = vec3_sub(body->linear_velocity, carried);
    if (character->ground == NO_ID) {
        if (vec3_dot(relative, walker->up) > LIFT_OFF_SPEED && vec3_dot(relative, footing.normal) > LIFT_OFF_SPEED)
            return;
        // Landing on a platform that moves as it drifts is no skid.
        if (vec3_dot(character->drift, carried) > 0)
            character->drift = vec3_sub(character->drift, level_part(carried));
    }
    character->ground = world_shape(world, footing.shape)->body;
    world_body(world, character->ground)->may_bear = true;
    character->carried = level_part(carried);
    if (character->is_walking)
        body->linear_velocity.y = carried.y;
}

void characters_after_step(World *world, float seconds) {
    for (int32_t i = 0; i < world->characters.count; i++) {
        Character *character = &world->characters.items[i];
        Body *body = world_body(world, character->body);
        Walker walker;
        body->gravity_scale = character->gravity_scale;
        if (body->awake && walker_begin(&walker, world, character))
            find_ground(&walker, character, body, seconds);
        character->last_velocity = body->linear_velocity;
    }
}
