#include "core/dynamics/character/character.h"

#include "core/dynamics/character/walker.h"
#include "core/dynamics/internal.h"

#define CHARACTER_MASS 70.0f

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

static void unlist_rider(const World *world, Character *character) {
    RiderLink link = character->rider;
    if (link.previous)
        character_find(world, link.previous - 1)->rider.next = link.next;
    else if (link.bearer)
        world_body(world, link.bearer - 1)->first_rider = link.next;
    if (link.next)
        character_find(world, link.next - 1)->rider.previous = link.previous;
    character->rider = (RiderLink){0};
}

void character_stand_on(const World *world, Character *character, int32_t body) {
    character->ground = body;
    if (character->rider.bearer == body + 1)
        return;
    unlist_rider(world, character);
    int32_t *first = &world_body(world, body)->first_rider;
    character->rider = (RiderLink){.bearer = body + 1, .next = *first};
    if (*first)
        character_find(world, *first - 1)->rider.previous = character->body + 1;
    *first = character->body + 1;
}

void characters_forget_body(World *world, int32_t body) {
    while (world_body(world, body)->first_rider) {
        Character *rider = character_find(world, world_body(world, body)->first_rider - 1);
        rider->ground = NO_ID;
        unlist_rider(world, rider);
    }
    Character *character = character_find(world, body);
    if (character) {
        unlist_rider(world, character);
        *character = world->characters.items[--world->characters.count];
        world_body(world, character->body)->character = world_body(world, body)->character;
    }
}

bool characters_rebuild(World *world) {
    for (int32_t i = 0; i < world->characters.count; i++) {
        Character *character = &world->characters.items[i];
        if (character_find(world, character->body))
            return false;
        world_body(world, character->body)->character = i + 1;
        if (character->ground != NO_ID)
            character_stand_on(world, character, character->ground);
    }
    return true;
}

void character_move(World *world, Character *character, Vec3 level_velocity) {
    // Programs say "stand still" every frame, and that need not keep it awake.
    if (!vec3_equal(level_velocity, VEC3_ZERO))
        body_wake(world, character->body);
    character->move = level_velocity;
}

float character_strength(const World *world, const Character *character) {
    return character->strength > 0 ? character->strength
                                   : CHARACTER_STRENGTH * world_body(world, character->body)->mass;
}

// Momentum is kept where the ground outweighs the character. Anything lighter is sent off no faster than it jumps, since
// it may well be lying on something that would take the rest.
static void push_off(World *world, const Walker *walker, float speed) {
    Footing footing = walker_footing(walker, VEC3_ZERO, 4 * GROUND_REACH, GROUND_REACH);
    if (footing.kind != FOOTING_FIRM)
        return;
    int32_t id = world_shape(world, footing.shape)->body;
    const Body *ground = world_body(world, id);
    Vec3 lever = vec3_cross(vec3_sub(footing.point, ground->center), walker->up);
    float yielding = ground->inverse_mass + vec3_dot(lever, mat3_apply(body_inverse_inertia(world, ground), lever));
    float impulse = -speed / max_float(yielding, world_body(world, walker->character->body)->inverse_mass);
    body_apply_impulse(world, id, vec3_scale(walker->up, impulse), vec3_scale(lever, impulse));
}

void character_jump(World *world, Character *character, float speed) {
    Walker walker;
    if (speed == 0 || character->is_top_down || !walker_begin(&walker, world, character))
        return;
    Vec3 velocity = world_body(world, character->body)->linear_velocity;
    if (character->ground != NO_ID) {
        push_off(world, &walker, speed);
    } else if (character->late_jump_time > 0) {
        velocity.y = character->carried.y;
    } else if (character->air_jumps_used < character->air_jumps) {
        character->air_jumps_used++;
        // A second jump never slows the first.
        velocity.y = walker.up.y * max_float(velocity.y * walker.up.y - speed, 0);
    } else {
        character->early_jump_time = character->grace;
        character->early_jump_speed = character->grace > 0 ? speed : 0;
        return;
    }
    body_set_linear_velocity(world, character->body, vec3_add_scaled(velocity, walker.up, speed));
    character->ground = NO_ID;
    character->late_jump_time = character->early_jump_time = character->early_jump_speed = 0;
}

void character_drop(World *world, Character *character) {
    Walker walker;
    if (character->ground == NO_ID || !walker_begin(&walker, world, character))
        return;
    Footing footing = walker_footing(&walker, VEC3_ZERO, 4 * GROUND_REACH, GROUND_REACH);
    if (footing.kind != FOOTING_FIRM || !world_shape(world, footing.shape)->one_way)
        return;
    character->drop_left = walker.capsule->geometry.radius + 2 * TOUCH_END_GAP;
    character->ground = NO_ID;
    character->late_jump_time = 0;
    body_disturb(world, character->body, NO_ID);
    body_wake(world, character->body);
}

bool characters_pass_through(const World *world, const Contact *contact, float gap) {
    for (int32_t side = 0; side < 2; side++) {
        const BodyShape *shape = world_shape(world, contact->ends[side].shape);
        const Character *character = character_find(world, shape->body);
        // One that is found with its feet this deep did not land there, and is not hauled up.
        if (character && !shape->one_way &&
            (character->drop_left > 0 || (contact->patch_count == 0 && gap < -shape->inner_extent / 2)))
            return true;
    }
    return false;
}

void character_set_top_down(World *world, Character *character, bool is_top_down) {
    if (character->is_top_down == is_top_down)
        return;
    character->is_top_down = is_top_down;
    character->ground = NO_ID;
    character->move.y = character->pace.y = 0;
    character->carried = VEC3_ZERO;
    character->late_jump_time = character->early_jump_time = character->early_jump_speed = character->drop_left = 0;
    body_wake(world, character->body);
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
