#include "core/dynamics/character/walker.h"

#include "core/base/elementary.h"
#include "core/dynamics/internal.h"
#include "core/dynamics/joints/joint.h"
#include "core/dynamics/query.h"

// How far past an edge its top is looked for, in metres: less than any step is deep.
#define EDGE_INSET 0.02f
// Walls that a slide may meet in one step: two make a corner.
enum { SLIDE_ROUNDS = 3 };

bool walker_begin(Walker *walker, const World *world, const Character *character) {
    const Body *body = world_body(world, character->body);
    const BodyShape *capsule = character_capsule(world, character);
    if (!capsule || body->type != BODY_DYNAMIC || !body->enabled)
        return false;
    *walker = (Walker){world,
                       character,
                       capsule,
                       {0, world->planar ? -1 : 1, 0},
                       body_shape_pose(world, capsule).position,
                       cos_float(character->max_slope)};
    return true;
}

static bool collides_with(const Walker *walker, const BodyShape *shape) {
    const World *world = walker->world;
    int32_t body = walker->character->body;
    return filters_allow(world, walker->capsule->filter, shape->filter) && !body_is_ignored(world, body, shape->body) &&
           !joints_forbid_collision(world, body, shape->body);
}

static bool is_passing_through(const Walker *walker, const BodyShape *shape) {
    const World *world = walker->world;
    int32_t body = walker->character->body;
    for (int32_t id = world_body(world, body)->first_contact; id != NO_ID;) {
        const Contact *contact = &world->contacts.items[id];
        int32_t side = contact_side(contact, body);
        if (contact->passing && world_shape(world, contact->ends[!side].shape) == shape)
            return true;
        id = contact->ends[side].next;
    }
    return false;
}

static bool can_bear(const void *context, const BodyShape *shape) {
    const Walker *walker = context;
    return collides_with(walker, shape) &&
           !(shape->one_way && (walker->character->drop_left > 0 || is_passing_through(walker, shape)));
}

static bool is_overhead(const void *walker, const BodyShape *shape) {
    return !shape->one_way && collides_with(walker, shape);
}

// Dynamic bodies are pushed, not walked round.
static bool is_scenery(const void *context, const BodyShape *shape) {
    const Walker *walker = context;
    return world_body(walker->world, shape->body)->type != BODY_DYNAMIC && is_overhead(walker, shape);
}

static bool cast(const Walker *walker, const Shape *shape, Vec3 from, Vec3 displacement,
                 bool (*accepts)(const void *walker, const BodyShape *shape), QueryHit *hit) {
    QueryFilter filter = {
        .ignore_body = walker->character->body, .accepts = accepts, .context = walker, .finds_any_category = true};
    return query_cast_nearest(walker->world, &(Cast){shape, {from, QUAT_IDENTITY}, displacement, CAST_SLIDING}, &filter,
                              hit);
}

static Shape end_ball(const Walker *walker) {
    return (Shape){.kind = walker->world->planar ? SHAPE_CIRCLE : SHAPE_SPHERE,
                   .radius = walker->capsule->geometry.radius};
}

static bool is_gentle(const Walker *walker, Vec3 normal) {
    return vec3_dot(normal, walker->up) >= walker->least_upness;
}

// A long stride can put the round foot on top of a high edge, at a gentle angle. A real slope rises less suddenly.
static bool is_gentle_slope(const Walker *walker, const Footing *footing, Vec3 offset) {
    float gradient = vec3_length(level_part(footing->normal)) / max_float(vec3_dot(footing->normal, walker->up), 0.01f);
    return is_gentle(walker, footing->normal) && -footing->drop <= vec3_length(offset) * gradient + 2 * COLLISION_SLOP;
}

// The round foot meets a step's edge at a steep angle, though the step's top is flat.
static bool is_edge_of_step(const Walker *walker, const QueryHit *hit, float height_above_feet) {
    if (height_above_feet > walker->character->step_height + COLLISION_SLOP)
        return false;
    if (is_gentle(walker, hit->normal))
        return true;
    Vec3 inward = vec3_scale(vec3_normalize(level_part(hit->normal)), -EDGE_INSET);
    Vec3 above = vec3_add_scaled(hit->point, walker->up, 2 * EDGE_INSET);
    QueryHit top;
    // In a wall of tiles each has a top too, but the next one stands on it.
    return !cast(walker, NULL, vec3_sub(above, inward), vec3_scale(inward, 2), is_overhead, &top) &&
           cast(walker, NULL, vec3_add(above, inward), vec3_scale(walker->up, -4 * EDGE_INSET), can_bear, &top) &&
           is_gentle(walker, top.normal);
}

// Finds the line along which a shape slides when it is pushed by `distance` along `push`. The result is `push` less what
// the surfaces in the way take, so it is zero in a corner. The search ends once no more than `least_share` is left.
static Vec3 find_way(const Walker *walker, const Shape *shape, Vec3 from, Vec3 push, float distance, float least_share,
                     bool (*accepts)(const void *walker, const BodyShape *shape)) {
    Vec3 way = push, last_normal = VEC3_ZERO;
    for (int32_t round = 0; round < SLIDE_ROUNDS; round++) {
        QueryHit hit;
        float squared = vec3_length_squared(way);
        if (squared <= least_share * least_share ||
            !cast(walker, shape, from, vec3_scale(way, distance / squared), accepts, &hit))
            return way;
        from = vec3_add_scaled(from, way, hit.fraction * distance / squared);
        distance *= 1 - hit.fraction;
        way = vec3_add_scaled(push, hit.normal, -vec3_dot(push, hit.normal));
        if (vec3_dot(way, last_normal) < 0) {
            Vec3 crease = vec3_normalize(vec3_cross(hit.normal, last_normal));
            way = vec3_scale(crease, vec3_dot(push, crease));
        }
        last_normal = hit.normal;
    }
    return VEC3_ZERO;
}

// Between banks that are each too steep, the line where they meet may be gentle. That then serves as the slope.
static bool is_wedged(const Walker *walker, Vec3 foot, Footing *footing) {
    Shape ball = end_ball(walker);
    float steepest = sqrtf(max_float(1 - walker->least_upness * walker->least_upness, 0));
    Vec3 way = find_way(walker, &ball, vec3_add_scaled(foot, walker->up, -footing->drop), vec3_negate(walker->up),
                        2 * GROUND_REACH, steepest, can_bear);
    if (vec3_length(way) > steepest)
        return false;
    footing->normal = vec3_normalize(vec3_add(walker->up, way));
    return true;
}

typedef struct {
    Walker walker; // first, since the filters are handed this
    int32_t pusher;
    Vec3 push;
} Squeeze;

static bool stands_firm(const void *context, const BodyShape *shape) {
    const Squeeze *squeeze = context;
    const Walker *walker = &squeeze->walker;
    const Body *body = world_body(walker->world, shape->body);
    // The floor of a lift does not give way to another kinematic body.
    return is_scenery(walker, shape) && shape->body != squeeze->pusher &&
           (body->type == BODY_STATIC || (squeeze->pusher != walker->character->ground &&
                                          vec3_dot(body_point_velocity(body, walker->center), squeeze->push) <= 0));
}

bool walker_is_pinned(const Walker *walker, int32_t pusher, Vec3 push, float distance) {
    Squeeze squeeze = {*walker, pusher, push};
    return vec3_length(find_way(&squeeze.walker, &walker->capsule->geometry, walker->center, push, distance,
                                PINNED_SHARE, stands_firm)) <= PINNED_SHARE;
}

// Whether the shape belongs to a free body that is lighter than the character, and too small to be a floor.
static bool is_loose(const Walker *walker, int32_t shape) {
    const Body *body = world_body(walker->world, world_shape(walker->world, shape)->body);
    return body->type == BODY_DYNAMIC && body->first_joint == NO_ID &&
           body->mass < world_body(walker->world, walker->character->body)->mass &&
           body->outer_extent < 3 * walker->capsule->geometry.radius;
}

static bool is_firm(const Walker *walker, const QueryHit *hit, const Footing *footing, Vec3 offset,
                    float height_above_feet) {
    // A loose thing is kicked along, not climbed; it bears only a character that comes down on it.
    if (is_loose(walker, hit->shape))
        return is_gentle(walker, hit->normal) && footing->drop > -4 * COLLISION_SLOP;
    return is_gentle_slope(walker, footing, offset) || is_edge_of_step(walker, hit, height_above_feet);
}

Footing walker_footing(const Walker *walker, Vec3 offset, float climb, float reach) {
    const Shape *capsule = &walker->capsule->geometry;
    Shape ball = end_ball(walker);
    Vec3 foot = vec3_add_scaled(vec3_add(walker->center, offset), walker->up, -capsule->half_height);
    Vec3 from = vec3_add_scaled(foot, walker->up, climb);
    QueryHit hit, below;
    if (!cast(walker, &ball, from, vec3_scale(walker->up, -(climb + reach)), can_bear, &hit))
        return (Footing){.kind = FOOTING_NONE};
    Footing footing = {FOOTING_FIRM, hit.shape, hit.point, hit.normal, hit.fraction * (climb + reach) - climb};
    float height_above_feet = vec3_dot(vec3_sub(hit.point, foot), walker->up) + capsule->radius;
    if (hit.fraction > 0 && is_firm(walker, &hit, &footing, offset, height_above_feet))
        return footing;
    // Scenery that is in the way is reported, so that the caller can stop short of it.
    footing.kind = FOOTING_STEEP;
    if (footing.drop < -COLLISION_SLOP && !vec3_equal(offset, VEC3_ZERO) &&
        is_scenery(walker, world_shape(walker->world, hit.shape)) && vec3_dot(hit.normal, walker->up) > 0.05f &&
        vec3_dot(hit.normal, offset) < -1e-6f)
        return footing;
    // Leaning on something steep, it may still have the floor straight below it.
    float length = 2 * capsule->radius + reach;
    if (cast(walker, NULL, foot, vec3_scale(walker->up, -length), can_bear, &below) &&
        is_gentle(walker, below.normal)) {
        float drop = below.fraction * length - capsule->radius / vec3_dot(below.normal, walker->up);
        if (is_loose(walker, below.shape))
            drop = max_float(drop, 0);
        if (drop <= reach)
            return (Footing){FOOTING_FIRM, below.shape, below.point, below.normal, drop};
    }
    if (hit.fraction > 0 && footing.drop > -2 * GROUND_REACH && is_wedged(walker, foot, &footing))
        footing.kind = FOOTING_FIRM;
    return footing;
}

const Body *footing_body(const Walker *walker, const Footing *footing) {
    return world_body(walker->world, world_shape(walker->world, footing->shape)->body);
}

Vec3 footing_velocity(const Walker *walker, const Footing *footing, float seconds) {
    const BodyShape *shape = world_shape(walker->world, footing->shape);
    const Body *ground = footing_body(walker, footing);
    Vec3 belt = quat_rotate(body_shape_pose(walker->world, shape).rotation, shape->surface.velocity);
    Vec3 swirl = vec3_cross(ground->angular_velocity, vec3_sub(footing->point, ground->center));
    // The chord, not the tangent, or it would spiral off a turntable.
    swirl = vec3_add_scaled(swirl, vec3_cross(ground->angular_velocity, swirl), seconds / 2);
    return vec3_add(vec3_add(ground->linear_velocity, swirl), belt);
}

float footing_sureness(const Walker *walker, const Footing *footing) {
    float friction = world_shape(walker->world, footing->shape)->surface.friction;
    return footing_body(walker, footing)->character ? 1 : min_float(friction / SURE_FRICTION, 1);
}

Vec3 walker_slide(const Walker *walker, Vec3 displacement, float climb) {
    bool is_top_down = walker->character->is_top_down;
    Shape upper_part = walker->capsule->geometry;
    float lift = min_float(climb / 2, upper_part.half_height);
    upper_part.half_height -= lift;
    Vec3 from = vec3_add_scaled(walker->center, walker->up, lift);
    for (int32_t round = 0; round < SLIDE_ROUNDS && !vec3_equal(displacement, VEC3_ZERO); round++) {
        QueryHit hit;
        if (!cast(walker, &upper_part, from, displacement, is_scenery, &hit) ||
            (is_gentle(walker, hit.normal) && !is_top_down))
            break;
        Vec3 outward = is_top_down ? hit.normal : vec3_normalize(level_part(hit.normal));
        float into = min_float(vec3_dot(displacement, outward), 0);
        displacement = vec3_add_scaled(displacement, outward, -into * (1 - hit.fraction));
    }
    return displacement;
}

bool walker_has_headroom(const Walker *walker, float growth) {
    // A little slimmer, so that a wall which it leans on is not in the way.
    Shape head = end_ball(walker);
    float slimming = min_float(2 * COLLISION_SLOP, head.radius / 2);
    head.radius -= slimming;
    QueryHit hit;
    return !cast(walker, &head, vec3_add_scaled(walker->center, walker->up, walker->capsule->geometry.half_height),
                 vec3_scale(walker->up, growth + slimming - COLLISION_SLOP), is_overhead, &hit);
}
