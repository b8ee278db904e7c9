// A body's list of contacts has no lasting order, so every choice here is by a measure and then by id.
#include "core/dynamics/character/touches.h"

#include "core/dynamics/internal.h"

// In metres. The solver is told that a yielding contact's points are this much farther off, which keeps its touch and
// its events as they were.
#define YIELDED_GAP 64.0f
// As cosines with up: a surface that faces down by more than the first is a ceiling, and within the second it is upright.
#define CEILING_COSINE (-0.5f)
#define UPRIGHT_COSINE 0.05f

// One patch of a character's, as it sees it.
typedef struct {
    int32_t contact, patch;
    int32_t shape, body; // the other's
    Vec3 normal;         // at the character
} Touch;

#define BEFORE_TOUCHES ((Touch){.contact = NO_ID, .patch = NO_ID})

static bool next_touch(const World *world, int32_t body, Touch *touch) {
    if (touch->patch != NO_ID)
        touch->patch = world_patch(world, touch->patch)->next;
    while (touch->patch == NO_ID) {
        touch->contact = touch->contact == NO_ID ? world_body(world, body)->first_contact
                                                 : contact_next_of_body(world, touch->contact, body);
        if (touch->contact == NO_ID)
            return false;
        touch->patch = world_contact(world, touch->contact)->first_patch;
    }
    const Contact *contact = world_contact(world, touch->contact);
    int32_t side = contact_side(contact, body);
    touch->shape = contact->ends[!side].shape;
    touch->body = contact->ends[!side].body;
    touch->normal = vec3_scale(world_patch(world, touch->patch)->normal, side ? 1 : -1);
    return true;
}

static float gap_of(const World *world, const Touch *touch) {
    return contact_patch_gap(world, world_contact(world, touch->contact), world_patch(world, touch->patch));
}

// How fast the other body comes on along the normal.
static float advance_of(const Walker *walker, const Touch *touch) {
    const World *world = walker->world;
    Vec3 point = vec3_add(world_body(world, world_contact(world, touch->contact)->ends[1].body)->center,
                          world_patch(world, touch->patch)->points[0].anchor);
    return vec3_dot(body_point_velocity(world_body(world, touch->body), point), touch->normal);
}

static bool is_underfoot(const Walker *walker, const Touch *touch) {
    return !walker->character->is_top_down && vec3_dot(touch->normal, walker->up) >= walker->least_upness;
}

bool touches_press(const Walker *walker, Vec3 direction) {
    const World *world = walker->world;
    for (Touch touch = BEFORE_TOUCHES; next_touch(world, walker->character->body, &touch);)
        if (world_body(world, touch.body)->type == BODY_DYNAMIC && !is_underfoot(walker, &touch) &&
            (vec3_equal(direction, VEC3_ZERO) || vec3_dot(direction, touch.normal) < 0) &&
            (gap_of(world, &touch) < TOUCH_END_GAP || world_patch(world, touch.patch)->impulse > 0))
            return true;
    return false;
}

// Friction has to give the legs' force, and hold the weight on the slope as well:
// friction * weight * cos = grip + weight * sin.
void touches_grip(World *world, const Walker *walker, float weight) {
    const Stance *stance = &walker->character->stance;
    for (Touch touch = BEFORE_TOUCHES; next_touch(world, walker->character->body, &touch);) {
        float upness = vec3_dot(touch.normal, walker->up);
        if (!is_underfoot(walker, &touch) && !(touch.shape == stance->shape && upness > UPRIGHT_COSINE))
            continue;
        float needed = stance->grip + weight * vec3_length(level_part(touch.normal));
        Contact *contact = world_contact(world, touch.contact);
        contact->friction = max_float(contact->friction, min_float(needed, stance->traction) /
                                                             (weight * max_float(upness, UPRIGHT_COSINE)));
        contact->has_conveyor = true;
    }
}

Vec3 characters_tread(const World *world, const Contact *contact) {
    if (contact->first_patch == NO_ID)
        return VEC3_ZERO;
    // Of two characters, only the one on top walks on the other.
    bool is_b_on_top = (world_patch(world, contact->first_patch)->normal.y > 0) != world->planar;
    const Character *a = character_find(world, contact->ends[0].body),
                    *b = character_find(world, contact->ends[1].body);
    if (b && (!a || is_b_on_top))
        return vec3_negate(b->stance.tread);
    return a ? a->stance.tread : VEC3_ZERO;
}

// Whether a kinematic body would be well inside it after so many seconds, because it cannot get out of the way.
static bool is_pinned_by(const Walker *walker, const Touch *touch, float seconds) {
    if (world_body(walker->world, touch->body)->type != BODY_KINEMATIC)
        return false;
    float depth = advance_of(walker, touch) * seconds - gap_of(walker->world, touch);
    return depth > COLLISION_SLOP && walker_is_pinned(walker, touch->body, touch->normal, depth);
}

static void shift_patch(Patch *patch, float gap) {
    for (int32_t i = 0; i < patch->count; i++) {
        patch->points[i].separation += gap;
        patch->forces[i] = patch->depths[i] = 0;
    }
}

bool touches_yield(World *world, const Walker *walker, float seconds) {
    bool yields = false;
    for (Touch touch = BEFORE_TOUCHES; next_touch(world, walker->character->body, &touch);) {
        if (is_pinned_by(walker, &touch, seconds)) {
            shift_patch(world_patch(world, touch.patch), YIELDED_GAP);
            yields = true;
        }
    }
    return yields;
}

static bool is_scenery_overhead(const Walker *walker, const Touch *touch) {
    return world_body(walker->world, touch->body)->type != BODY_DYNAMIC &&
           vec3_dot(touch->normal, walker->up) <= -max_float(walker->least_upness, -CEILING_COSINE);
}

void touches_bump_head(World *world, const Walker *walker) {
    const Body *body = world_body(world, walker->character->body);
    for (Touch touch = BEFORE_TOUCHES; next_touch(world, walker->character->body, &touch);) {
        Vec3 velocity = vec3_sub(body->linear_velocity, world_body(world, touch.body)->linear_velocity);
        if (!is_scenery_overhead(walker, &touch) || vec3_dot(velocity, walker->up) < LIFT_OFF_SPEED)
            continue;
        Patch *patch = world_patch(world, touch.patch);
        for (int32_t i = 0; i < patch->count; i++)
            patch->points[i].separation /= fabsf(patch->normal.y);
        patch->normal = vec3(0, copysignf(1, patch->normal.y), 0);
        contact_make_stale(world, touch.contact); // so that the next step finds the true normal again
    }
}

bool touches_glance(const Walker *walker) {
    const World *world = walker->world;
    for (Touch touch = BEFORE_TOUCHES; next_touch(world, walker->character->body, &touch);) {
        const Body *other = world_body(world, touch.body);
        if (other->type != BODY_DYNAMIC && !body_is_moving(other) && world_patch(world, touch.patch)->impulse > 0 &&
            vec3_dot(touch.normal, walker->up) < -UPRIGHT_COSINE &&
            world_contact(world, touch.contact)->restitution == 0)
            return true;
    }
    return false;
}

void touches_restore(World *world, const Character *character) {
    for (Touch touch = BEFORE_TOUCHES; next_touch(world, character->body, &touch);) {
        Patch *patch = world_patch(world, touch.patch);
        if (character->stance.is_planted)
            contact_derive(world, world_contact(world, touch.contact));
        if (world_body(world, touch.body)->type == BODY_KINEMATIC && patch->points[0].separation > YIELDED_GAP / 2 &&
            character->stance.yields)
            shift_patch(patch, -YIELDED_GAP);
    }
}

typedef struct {
    float score;
    int32_t body;
} Choice;

static void offer(Choice *best, int32_t body, float score) {
    if (best->body == NO_ID || score > best->score || (score == best->score && body < best->body))
        *best = (Choice){score, body};
}

int32_t character_wall(const World *world, const Character *character) {
    Choice best = {0, NO_ID};
    Walker walker;
    if (!walker_begin(&walker, world, character))
        return NO_ID;
    for (Touch touch = BEFORE_TOUCHES; next_touch(world, character->body, &touch);) {
        float upness = character->is_top_down ? 0 : vec3_dot(touch.normal, walker.up);
        bool is_stair = touch.body == character->ground && upness > UPRIGHT_COSINE;
        if (!is_underfoot(&walker, &touch) && upness > CEILING_COSINE && !is_stair &&
            gap_of(world, &touch) < TOUCH_END_GAP)
            offer(&best, touch.body, -vec3_dot(touch.normal, character->move) - fabsf(upness));
    }
    return best.body;
}

static float force_of(const World *world, const Touch *touch) {
    const float *forces = world_patch(world, touch->patch)->forces;
    return (forces[0] + forces[1]) + (forces[2] + forces[3]);
}

// Whether it bears this touch and one from the other side, both harder than it could have made them itself.
static bool is_squeezed_by(const Walker *walker, const Touch *touch) {
    const World *world = walker->world;
    const Body *body = world_body(world, walker->character->body);
    float bearable = character_strength(world, walker->character) + body->mass * vec3_length(world->gravity);
    if (world_body(world, touch->body)->type == BODY_STATIC || force_of(world, touch) <= bearable)
        return false;
    for (Touch other = BEFORE_TOUCHES; next_touch(world, walker->character->body, &other);)
        if (other.body != touch->body && vec3_dot(other.normal, touch->normal) < CEILING_COSINE &&
            force_of(world, &other) > bearable)
            return true;
    return false;
}

int32_t character_crusher(const World *world, const Character *character) {
    Choice best = {0, NO_ID};
    Walker walker;
    if (!walker_begin(&walker, world, character))
        return NO_ID;
    for (Touch touch = BEFORE_TOUCHES; next_touch(world, character->body, &touch);)
        if (is_pinned_by(&walker, &touch, 0) || is_squeezed_by(&walker, &touch))
            offer(&best, touch.body, advance_of(&walker, &touch) - vec3_dot(touch.normal, walker.up) * SLEEP_SPEED);
    return best.body;
}
