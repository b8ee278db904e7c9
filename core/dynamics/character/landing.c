// What a character finds after a step: the ground that it has kept to or landed on, and the speed that it should not keep.
#include "core/dynamics/character/touches.h"
#include "core/dynamics/internal.h"

// In m/s: a bouncy character that comes down faster than this has not landed yet.
#define BOUNCING_SPEED 0.5f
// In seconds: how long a free body of its own mass must keep a speed for it to count as the ground's. A heavier one takes less.
#define SETTLING_TIME 0.5f

// Takes back the speed that it was lent, or as much of it as is left.
static void repay_rise(const Walker *walker, const Character *character, Body *body, float ground_speed) {
    float rise = character->stance.rise, left = vec3_dot(body->linear_velocity, walker->up) - ground_speed;
    body->linear_velocity.y -= walker->up.y * clamp_float(left, min_float(rise, 0), max_float(rise, 0));
}

// False if it is only passing by the ground, or bouncing off it.
static bool land(const Walker *walker, const Character *character, Body *body, const Footing *footing, Vec3 relative) {
    float parting = vec3_dot(relative, footing->normal), upness = vec3_dot(footing->normal, walker->up);
    bool is_bouncy =
        walker->capsule->surface.restitution > 0 || world_shape(walker->world, footing->shape)->surface.restitution > 0;
    if ((vec3_dot(relative, walker->up) > LIFT_OFF_SPEED && parting > LIFT_OFF_SPEED) ||
        (is_bouncy && parting < -BOUNCING_SPEED))
        return false;
    // The capsule has no friction, so a slope has turned its fall aside. Feet would not have let it.
    float stopped = max_float(character->stance.fall + vec3_dot(body->linear_velocity, walker->up), 0);
    if (footing_body(walker, footing)->type != BODY_DYNAMIC && upness >= max_float(walker->least_upness, 0.2f))
        body->linear_velocity = vec3_add_scaled(body->linear_velocity, level_part(footing->normal),
                                                -footing_sureness(walker, footing) * stopped / upness);
    return true;
}

static void find_ground(const Walker *walker, Character *character, Body *body, float seconds) {
    const World *world = walker->world;
    bool was_walking = character->ground != NO_ID;
    float reach = was_walking ? max_float(character->step_height, GROUND_REACH) : GROUND_REACH;
    Footing footing = walker_footing(walker, VEC3_ZERO, 4 * GROUND_REACH, reach);
    Vec3 carried = footing.kind == FOOTING_FIRM ? footing_velocity(walker, &footing, 0) : character->carried;
    repay_rise(walker, character, body, vec3_dot(carried, walker->up));
    // Its round foot glances off the edges of stairs, which real feet do not.
    if (character->stance.is_weightless && !touches_press(walker, VEC3_ZERO)) {
        Vec3 lost = level_part(vec3_sub(character->stance.expected, body->linear_velocity));
        body->linear_velocity =
            vec3_add(body->linear_velocity,
                     without_axes(limit_length(lost, vec3_length(character->pace)), body->position_locks));
    }
    // A corner that its head only clips moves it aside, but does not throw it.
    if (character->stance.is_rising && touches_glance(walker) && !touches_press(walker, VEC3_ZERO)) {
        Vec3 expected = level_part(character->stance.expected), way = vec3_normalize(expected);
        Vec3 kept = vec3_scale(way, clamp_float(vec3_dot(body->linear_velocity, way), 0, vec3_length(expected)));
        body->linear_velocity = without_axes(vec3(kept.x, body->linear_velocity.y, kept.z), body->position_locks);
    }
    character->ground = NO_ID;
    if (footing.kind != FOOTING_FIRM)
        return;
    const Body *ground = footing_body(walker, &footing);
    Vec3 relative = vec3_sub(body->linear_velocity, carried);
    // Its own stride over an edge can toss it a little, which does not count.
    float toss = LIFT_OFF_SPEED + fabsf(character->stance.rise) + vec3_length(character->pace);
    bool is_thrown = footing.drop > GROUND_REACH && vec3_dot(relative, walker->up) > toss;
    if (character->stance.is_lifted || (was_walking ? is_thrown : !land(walker, character, body, &footing, relative)))
        return;
    character_stand_on(world, character, world_shape(world, footing.shape)->body);
    character->turn += (world->planar ? ground->angular_velocity.z : ground->angular_velocity.y) * seconds;
    if (ground->type != BODY_DYNAMIC) {
        body->linear_velocity.y = carried.y;
        return;
    }
    float trust = ground->first_joint != NO_ID ? 1 : ground->mass * body->inverse_mass * seconds / SETTLING_TIME;
    character->carried = vec3_lerp(character->carried, carried, min_float(trust, 1));
    character->carried.y = carried.y;
}

static void count_time(const Walker *walker, Character *character, const Body *body, float seconds) {
    if (character->ground != NO_ID) {
        character->late_jump_time = character->grace;
        character->air_jumps_used = 0;
        character->drop_left = 0;
        return;
    }
    character->late_jump_time = max_float(character->late_jump_time - seconds, 0);
    character->early_jump_time = max_float(character->early_jump_time - seconds, 0);
    if (character->early_jump_time == 0)
        character->early_jump_speed = 0;
    float travel = fabsf(vec3_dot(vec3_sub(body->linear_velocity, character->carried), walker->up)) * seconds;
    character->drop_left = max_float(character->drop_left - travel, 0);
}

void characters_after_step(World *world, float seconds) {
    for (int32_t i = 0; i < world->characters.count; i++) {
        Character *character = &world->characters.items[i];
        Body *body = world_body(world, character->body);
        Walker walker;
        if (character->stance.is_weightless)
            body->gravity_scale = character->stance.gravity_scale;
        if (body->awake && !character->is_top_down && walker_begin(&walker, world, character)) {
            find_ground(&walker, character, body, seconds);
            count_time(&walker, character, body, seconds);
        }
        character->last_velocity = body->linear_velocity;
        character->stance = (Stance){0};
    }
}

void characters_start_frame(World *world) {
    for (int32_t i = 0; i < world->characters.count; i++)
        world->characters.items[i].turn = 0;
}
