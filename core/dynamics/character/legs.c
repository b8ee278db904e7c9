// A character's legs. They bring its velocity over the ground to its pace, and have two allowances for that in a step:
//
//   its gait, as much as the pace and the scenery underfoot have themselves changed. So it starts, stops and rides a
//   lift as sharply as its acceleration says, which at first is at once;
//   its strength, a force. Only this answers blows, pushes, wind and water.
//
// Slippery ground caps both. Where the ground can give way, or a dynamic body presses on it, the character is planted:
// the legs' force is the friction of its feet, which move as a conveyor does, and the solver finds it and its reaction.
// One that stands still is then just a weight, and can add no energy. Otherwise there is nothing to solve, and the legs
// give the impulse directly.
//
// To follow a stair or a crest it is lent a vertical speed, which landing.c takes back after the step.
#include "core/dynamics/character/touches.h"
#include "core/dynamics/internal.h"
#include "core/dynamics/step/workspace.h"

// In m/s²: with less weight than this, friction is no use to its feet.
#define LEAST_WEIGHT 0.1f

static Vec3 approach(Vec3 from, Vec3 to, float most) {
    Vec3 way = vec3_sub(to, from);
    return vec3_length(way) <= most ? to : vec3_add(from, limit_length(way, most));
}

// In m/s², downward.
static float weight_of(const Walker *walker, const Body *body) {
    return -vec3_dot(walker->world->gravity, walker->up) * body->gravity_scale;
}

static float strength_of(const Walker *walker, const Body *body) {
    return character_strength(walker->world, walker->character) * body->inverse_mass;
}

// It grows smoothly from what friction gives on ice to no limit on ordinary ground.
static float traction_of(const Walker *walker, const Footing *footing, float weight) {
    float sureness = footing_sureness(walker, footing);
    if (sureness > 0.999f)
        return CHARACTER_INSTANT;
    return LEAST_TRACTION + 2 * max_float(weight, 0) * sureness / (1 - sureness);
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

// Works on the body's velocity, which is `error` short, against ground that cannot give way.
static void drive(const Walker *walker, Stance *stance, Body *body, Vec3 error, float gait, float seconds) {
    bool is_pressed = touches_press(walker, VEC3_ZERO);
    // Its gait would let it hit out with any force.
    if (is_pressed && touches_press(walker, error))
        gait = 0;
    float most = stance->traction * seconds, strength = stance->grip * seconds;
    Vec3 change = limit_length(error, min_float(gait + (is_pressed ? 0 : strength), most));
    float spent = vec3_length(change);
    body->linear_velocity = vec3_add(body->linear_velocity, without_axes(change, body->position_locks));
    stance->shortfall = vec3_sub(error, change);
    stance->grip = max_float(min_float(strength - max_float(spent - gait, 0), most - spent), 0) / seconds;
    stance->is_planted = is_pressed && !walker->character->is_top_down;
}

static float acceleration_on(const Walker *walker, const Body *body, const Footing *footing, float traction) {
    const Character *character = walker->character;
    float most = min_float(character->has_accelerations ? character->ground_acceleration : CHARACTER_INSTANT, traction);
    const Body *ground = footing_body(walker, footing);
    if (ground->type != BODY_DYNAMIC)
        return most;
    // No harder than leaves a plank where it lies on an ordinary floor.
    float weight = max_float(weight_of(walker, body), LEAST_WEIGHT);
    return min_float(most, SURE_FRICTION * weight * (1 + ground->mass * body->inverse_mass / 2));
}

// False if it has no ground to walk on.
static bool walk(const Walker *walker, Character *character, Body *body, float seconds) {
    Stance *stance = &character->stance;
    Vec3 stride = VEC3_ZERO;
    Footing here = plan_stride(walker, &stride), ahead = here;
    if (here.kind != FOOTING_FIRM)
        return false;
    float weight = weight_of(walker, body);
    stance->traction = traction_of(walker, &here, weight);
    stance->grip = strength_of(walker, body);
    stance->ground_gives_way = stance->is_planted = footing_body(walker, &here)->type == BODY_DYNAMIC;
    Vec3 pace =
        approach(character->pace, character->move, acceleration_on(walker, body, &here, stance->traction) * seconds);
    Vec3 planned = stride = vec3_scale(pace, seconds);
    if (!vec3_equal(stride, VEC3_ZERO))
        ahead = plan_stride(walker, &stride);
    if (!vec3_equal(stride, planned))
        pace = vec3_scale(stride, 1 / seconds);
    float gait = vec3_distance(pace, character->pace);
    Vec3 carried = footing_velocity(walker, &here, seconds);
    if (stance->ground_gives_way) {
        stance->grip += gait / seconds;
    } else {
        // The pull down a slope counts as gait, so it tells only where the ground is slippery.
        float upness = vec3_dot(here.normal, walker->up);
        Vec3 pull = vec3_scale(level_part(here.normal), upness >= walker->least_upness ? weight * upness * seconds : 0);
        gait += vec3_length(level_part(vec3_sub(carried, character->carried))) + vec3_length(pull);
        if (stance->traction < CHARACTER_INSTANT && !touches_press(walker, VEC3_ZERO))
            body->linear_velocity = vec3_add(body->linear_velocity, without_axes(pull, body->position_locks));
        drive(walker, stance, body, level_part(vec3_sub(vec3_add(pace, carried), body->linear_velocity)), gait,
              seconds);
        character->carried = carried;
    }
    character->pace = pace;
    // Where it is really going, if it is held back or thrown.
    Vec3 real = vec3_scale(level_part(vec3_sub(body->linear_velocity, carried)), seconds);
    bool is_idle = stance->ground_gives_way && vec3_equal(pace, VEC3_ZERO);
    if (!is_idle && vec3_distance(real, stride) > COLLISION_SLOP / 10) {
        stride = real;
        ahead = plan_stride(walker, &stride);
    }
    stance->is_supported = true;
    stance->shape = here.shape;
    if (ahead.kind == FOOTING_FIRM) {
        // It stays a hair inside the ground, so that the two keep touching, and does not fidget over less.
        bool is_settled = vec3_length(stride) < SLEEP_SPEED * seconds && fabsf(ahead.drop) < COLLISION_SLOP;
        stance->rise = (stance->ground_gives_way ? here.drop - ahead.drop : is_settled ? 0 : -ahead.drop) / seconds;
        stance->shape = ahead.shape;
        stance->is_planted |= footing_body(walker, &ahead)->type == BODY_DYNAMIC;
    } else {
        stance->is_supported = stance->is_planted;
    }
    if (!stance->ground_gives_way)
        body->linear_velocity.y = carried.y;
    body->linear_velocity.y += walker->up.y * stance->rise;
    // It does not run on top of the speed that it has just kicked into something loose.
    float speed = vec3_length(pace), gain = vec3_dot(vec3_sub(carried, character->carried), vec3_normalize(pace));
    pace = vec3_scale(pace, speed > 0 ? 1 - clamp_float(gain / speed, 0, 1) : 0);
    stance->tread = vec3_add_scaled(pace, walker->up, stance->rise);
    if (!stance->is_supported)
        character->ground = NO_ID;
    return true;
}

// Seen from above, the floor is everywhere and never moves.
static void walk_top_down(const Walker *walker, Character *character, Body *body, float seconds) {
    Stance *stance = &character->stance;
    float acceleration = character->has_accelerations ? character->ground_acceleration : CHARACTER_INSTANT;
    Vec3 pace = approach(character->pace, character->move, acceleration * seconds);
    pace = vec3_scale(walker_slide(walker, vec3_scale(pace, seconds), 0), 1 / seconds);
    stance->is_supported = true;
    stance->traction = CHARACTER_INSTANT;
    stance->grip = strength_of(walker, body);
    drive(walker, stance, body, vec3_sub(pace, body->linear_velocity), vec3_distance(pace, character->pace), seconds);
    character->pace = pace;
}

// In the air it can change only its own share of its velocity, so it does not resist what else has moved it.
static void fly(const Walker *walker, Character *character, Body *body, float seconds) {
    float acceleration = character->has_accelerations ? character->air_acceleration : CHARACTER_INSTANT;
    Vec3 pace = approach(character->pace, character->move, acceleration * seconds);
    pace = vec3_scale(walker_slide(walker, vec3_scale(pace, seconds), 0), 1 / seconds);
    Vec3 velocity = level_part(vec3_sub(body->linear_velocity, character->carried));
    Vec3 old_way = vec3_normalize(character->pace), way = vec3_normalize(pace);
    float own = clamp_float(vec3_dot(velocity, old_way), 0, vec3_length(character->pace));
    Vec3 change = vec3_add_scaled(pace, old_way, -own);
    float fastest = max_float(vec3_length(pace), vec3_dot(velocity, way));
    change = vec3_add_scaled(change, way, -max_float(vec3_dot(vec3_add(velocity, change), way) - fastest, 0));
    // It slides down a slope that is too steep, whatever it wants.
    Footing footing = walker_footing(walker, VEC3_ZERO, GROUND_REACH, GROUND_REACH);
    if (footing.kind == FOOTING_STEEP && vec3_dot(footing.normal, walker->up) > 0.1f) {
        Vec3 downhill = vec3_normalize(level_part(footing.normal));
        change = vec3_add_scaled(change, downhill, -min_float(vec3_dot(change, downhill), 0));
    }
    float gait = touches_press(walker, change) ? 0 : vec3_distance(pace, character->pace);
    change = limit_length(change, gait + min_float(strength_of(walker, body), acceleration) * seconds);
    body->linear_velocity = vec3_add(body->linear_velocity, without_axes(change, body->position_locks));
    character->pace = pace;
}

static void begin_step(World *world, const Walker *walker, Character *character, Body *body, float seconds) {
    if (character->is_top_down) {
        walk_top_down(walker, character, body, seconds);
        return;
    }
    if (character->ground != NO_ID && character->early_jump_speed > 0)
        character_jump(world, character, character->early_jump_speed);
    // An explosion, an impulse or the program may have thrown it up since the last step.
    if (vec3_dot(vec3_sub(body->linear_velocity, character->last_velocity), walker->up) > LIFT_OFF_SPEED &&
        vec3_dot(body->linear_velocity, walker->up) > 0) {
        character->ground = NO_ID;
        character->late_jump_time = 0;
    }
    if (character->ground == NO_ID || !walk(walker, character, body, seconds)) {
        character->ground = NO_ID;
        fly(walker, character, body, seconds);
    }
    character->stance.fall = -vec3_dot(body->linear_velocity, walker->up);
}

void characters_before_step(World *world, float seconds) {
    for (int32_t i = 0; i < world->characters.count; i++) {
        Character *character = &world->characters.items[i];
        Body *body = world_body(world, character->body);
        Walker walker;
        if (!walker_begin(&walker, world, character)) {
            character->ground = NO_ID;
            continue;
        }
        const Body *ground = character->ground == NO_ID ? NULL : world_body(world, character->ground);
        if (!vec3_equal(character->move, VEC3_ZERO) ||
            (ground && ground->type == BODY_KINEMATIC && body_is_moving(ground)))
            body_wake(world, character->body);
        if (body->awake)
            begin_step(world, &walker, character, body, seconds);
    }
}

// The legs bear its weight and whatever presses it down, and resist the rest of the step's forces as far as they can.
static void brace(World *world, Character *character, Body *body, Vec3 pushed, float seconds) {
    Stance *stance = &character->stance;
    pushed = character->is_top_down ? vec3_scale(body->carried_impulse, body->inverse_mass) : level_part(pushed);
    Vec3 resistance = limit_length(vec3_sub(stance->shortfall, pushed), stance->grip * seconds);
    stance->expected = vec3_add(body->linear_velocity, vec3_add(pushed, resistance));
    stance->is_weightless = true;
    stance->gravity_scale = body->gravity_scale;
    body->gravity_scale = 0;
    body->carried_impulse = vec3_scale(vec3_add(pushed, resistance), body->mass);
    id_set_add(&world->driven_bodies, character->body);
}

// By now the step's forces are all known, water's too.
static void take_hold(World *world, const Walker *walker, Character *character, float seconds) {
    Stance *stance = &character->stance;
    Body *body = world_body(world, character->body);
    // One that this step has woken has had no turn yet.
    if (!stance->is_supported && character->ground != NO_ID) {
        stance->is_supported = stance->is_planted = true;
        stance->ground_gives_way = world_body(world, character->ground)->type == BODY_DYNAMIC;
        stance->grip = stance->traction = strength_of(walker, body);
        stance->shape = NO_ID;
    }
    stance->yields = touches_yield(world, walker, seconds);
    Vec3 pushed = vec3_add_scaled(vec3_scale(body->carried_impulse, body->inverse_mass), world->gravity,
                                  body->gravity_scale * seconds);
    float weight = -vec3_dot(pushed, walker->up) / seconds;
    stance->is_lifted = weight < 0 && !character->is_top_down;
    if (!stance->is_supported) {
        stance->expected = vec3_add(body->linear_velocity, pushed);
        stance->is_rising = vec3_dot(body->linear_velocity, walker->up) > LIFT_OFF_SPEED;
        touches_bump_head(world, walker);
    }
    if (stance->is_lifted || !stance->is_supported)
        return;
    if (stance->is_planted && (weight > LEAST_WEIGHT || stance->ground_gives_way))
        touches_grip(world, walker, max_float(weight, LEAST_WEIGHT));
    else
        brace(world, character, body, pushed, seconds);
}

bool characters_take_hold(World *world) {
    for (int32_t i = 0; i < world->characters.count; i++) {
        Character *character = &world->characters.items[i];
        Walker walker;
        if (world_body(world, character->body)->awake && walker_begin(&walker, world, character))
            take_hold(world, &walker, character, world->host.workspace->seconds);
    }
    return true;
}

bool characters_let_go(World *world) {
    for (int32_t i = 0; i < world->characters.count; i++) {
        const Character *character = &world->characters.items[i];
        if (character->stance.is_planted || character->stance.yields)
            touches_restore(world, character);
    }
    return true;
}
