#include "core/dynamics/joints/path.h"

#include "core/base/elementary.h"
#include "core/dynamics/tuning.h"

// Each round at least halves the slopes' error.
enum { SLOPE_ROUNDS = 24 };
enum { MOST_NEWTON_STEPS = 8, MOST_KNOTS_PASSED = 1024 };

// The curve and its first two derivatives by the fraction.
typedef struct {
    Vec3 point, velocity, acceleration;
} Cubic;

static Cubic cubic_at(const World *world, PathPlace place) {
    const PathKnot *from = world_knot(world, place.knot), *to = world_knot(world, from->next);
    Vec3 span = vec3_sub(to->position, from->position);
    Vec3 first = vec3_scale(from->slope, from->chord), last = vec3_scale(to->slope, from->chord);
    Vec3 third = vec3_add_scaled(vec3_add(first, last), span, -2), second = vec3_sub(vec3_sub(span, first), third);
    float f = place.fraction;
    Vec3 point = vec3_add_scaled(first, vec3_add_scaled(second, third, f), f);
    return (Cubic){vec3_add_scaled(from->position, point, f),
                   vec3_add_scaled(first, vec3_add_scaled(vec3_scale(second, 2), third, 3 * f), f),
                   vec3_add_scaled(vec3_scale(second, 2), third, 6 * f)};
}

// Where a path doubles back on itself the curve stands still, and has no direction of its own.
static Vec3 velocity_of(const World *world, PathPlace place, const Cubic *cubic) {
    const PathKnot *from = world_knot(world, place.knot);
    bool is_still = vec3_length(cubic->velocity) < 0.01f * from->chord;
    return is_still ? vec3_sub(world_knot(world, from->next)->position, from->position) : cubic->velocity;
}

// From the place's knot, by Gauss's rule of five points.
static float length_to(const World *world, PathPlace place) {
    static const float nodes[] = {0.04691008f, 0.23076534f, 0.5f, 0.76923466f, 0.95308992f};
    static const float weights[] = {0.11846344f, 0.23931434f, 0.28444444f, 0.23931434f, 0.11846344f};
    float sum = 0;
    for (int32_t i = 0; i < COUNT_OF(nodes); i++)
        sum += weights[i] * vec3_length(cubic_at(world, (PathPlace){place.knot, nodes[i] * place.fraction}).velocity);
    return sum * place.fraction;
}

// The knot after `id`, or NO_ID once the walk has come round.
static int32_t next_in_walk(const World *world, const JointDetail *detail, int32_t id) {
    int32_t next = world_knot(world, id)->next;
    return next == detail->first_knot ? NO_ID : next;
}

// The slope that gives a knot the same curvature on both sides, and none at an end, were its neighbours' right.
static Vec3 smooth_slope(const World *world, const PathKnot *knot) {
    const PathKnot *before = knot->previous == NO_ID ? NULL : world_knot(world, knot->previous);
    const PathKnot *after = knot->next == NO_ID ? NULL : world_knot(world, knot->next);
    Vec3 from_before = VEC3_ZERO, from_after = VEC3_ZERO;
    if (before)
        from_before =
            vec3_sub(vec3_scale(vec3_sub(knot->position, before->position), 3 / before->chord), before->slope);
    if (after)
        from_after = vec3_sub(vec3_scale(vec3_sub(after->position, knot->position), 3 / knot->chord), after->slope);
    float share = !before ? 1 : !after ? 0 : before->chord / (before->chord + knot->chord);
    return vec3_scale(vec3_lerp(from_before, from_after, share), 0.5f);
}

// The least turn that brings a frame's X to a tangent.
static Quat turn_to(const World *world, Quat rotation, Vec3 tangent) {
    if (world->planar)
        return quat_from_axis_angle(vec3(0, 0, 1), atan2_float(tangent.y, tangent.x));
    return quat_normalize(quat_mul(quat_between(quat_rotate(rotation, vec3(1, 0, 0)), tangent), rotation));
}

static Quat knot_rotation(const World *world, const PathKnot *knot, Quat before, bool is_first) {
    Vec3 tangent = vec3_normalize(knot->slope);
    if (vec3_equal(tangent, VEC3_ZERO))
        return before;
    Quat carried = turn_to(world, before, tangent);
    if (world->planar || fabsf(tangent.y) > STEEP_SINE)
        return carried;
    Vec3 side = vec3_normalize(vec3_cross(tangent, vec3(0, 1, 0)));
    if (!is_first && vec3_dot(side, quat_rotate(carried, vec3(0, 0, 1))) < 0)
        side = vec3_negate(side);
    return quat_normalize(quat_from_matrix((Mat3){tangent, vec3_cross(side, tangent), side}));
}

static void derive(const World *world, JointDetail *detail) {
    for (int32_t id = detail->first_knot; id != NO_ID; id = next_in_walk(world, detail, id)) {
        PathKnot *knot = world_knot(world, id);
        knot->chord = knot->next == NO_ID ? 0 : vec3_distance(knot->position, world_knot(world, knot->next)->position);
        knot->slope = VEC3_ZERO;
    }
    for (int32_t round = 0; round < SLOPE_ROUNDS; round++)
        for (int32_t id = detail->first_knot; id != NO_ID; id = next_in_walk(world, detail, id))
            world_knot(world, id)->slope = smooth_slope(world, world_knot(world, id));
    Quat rotation = QUAT_IDENTITY;
    detail->path_length = 0;
    for (int32_t id = detail->first_knot; id != NO_ID; id = next_in_walk(world, detail, id)) {
        PathKnot *knot = world_knot(world, id);
        knot->rotation = rotation = knot_rotation(world, knot, rotation, id == detail->first_knot);
        knot->distance = detail->path_length;
        knot->length = knot->next == NO_ID ? 0 : length_to(world, (PathPlace){id, 1});
        detail->path_length += (double)knot->length;
    }
}

bool path_reserve(World *world, int32_t count) {
    return ARRAY_RESERVE(&world->path_knots, world->knot_ids.count + count) &&
           id_set_reserve(&world->knot_ids, world->knot_ids.count + count);
}

void path_attach(World *world, int32_t joint, const Vec3 *points, int32_t count, bool is_loop) {
    Joint *made = world_joint(world, joint);
    JointDetail *detail = joint_detail(world, made);
    int32_t last = NO_ID;
    for (int32_t i = 0; i < count; i++) {
        int32_t id = id_set_lowest_absent(&world->knot_ids);
        id_set_add(&world->knot_ids, id);
        world->path_knots.count = max_int(world->path_knots.count, id + 1);
        *world_knot(world, id) = (PathKnot){.alive = true, .next = NO_ID, .position = points[i], .previous = last};
        *(last == NO_ID ? &detail->first_knot : &world_knot(world, last)->next) = id;
        last = id;
    }
    if (is_loop) {
        world_knot(world, last)->next = detail->first_knot;
        world_knot(world, detail->first_knot)->previous = last;
    }
    derive(world, detail);
    path_find_place(world, made);
    // B keeps the way that it now stands to the path.
    made->frames[1].rotation =
        quat_normalize(quat_mul(made->frames[1].rotation, path_sample(world, detail->place).frame.rotation));
}

void path_release(World *world, const JointDetail *detail) {
    for (int32_t id = detail->first_knot, next; id != NO_ID; id = next) {
        next = next_in_walk(world, detail, id);
        id_set_remove(&world->knot_ids, id);
        *world_knot(world, id) = (PathKnot){0};
    }
}

static bool is_unclaimed(const World *world, int32_t id) {
    return id >= 0 && id < world->path_knots.count && world_knot(world, id)->alive && !id_set_has(&world->knot_ids, id);
}

bool path_rebuild(World *world, JointDetail *detail) {
    int32_t last = NO_ID, count = 0;
    bool has_place = false;
    for (int32_t id = detail->first_knot; id != NO_ID; last = id, id = next_in_walk(world, detail, id), count++) {
        if (!is_unclaimed(world, id) || (world->planar && world_knot(world, id)->position.z != 0))
            return false;
        id_set_add(&world->knot_ids, id);
        world_knot(world, id)->previous = last;
        has_place |= id == detail->place.knot && world_knot(world, id)->next != NO_ID;
    }
    if (!has_place || count < (world_knot(world, last)->next == NO_ID ? 2 : 3))
        return false;
    if (world_knot(world, last)->next != NO_ID)
        world_knot(world, detail->first_knot)->previous = last;
    for (int32_t id = detail->first_knot; id != NO_ID; id = next_in_walk(world, detail, id)) {
        const PathKnot *knot = world_knot(world, id);
        if (knot->next != NO_ID &&
            vec3_distance(knot->position, world_knot(world, knot->next)->position) < PATH_LEAST_GAP)
            return false;
    }
    derive(world, detail);
    return true;
}

Vec3 path_point(const World *world, PathPlace place) {
    return cubic_at(world, place).point;
}

static Quat rotation_at(const World *world, PathPlace place, Vec3 tangent) {
    const PathKnot *from = world_knot(world, place.knot);
    return turn_to(world, quat_nlerp(from->rotation, world_knot(world, from->next)->rotation, place.fraction), tangent);
}

PathSample path_sample(const World *world, PathPlace place) {
    Cubic cubic = cubic_at(world, place);
    Vec3 velocity = velocity_of(world, place, &cubic), tangent = vec3_normalize(velocity);
    Vec3 across = vec3_add_scaled(cubic.acceleration, tangent, -vec3_dot(cubic.acceleration, tangent));
    PathSample sample = {{cubic.point, rotation_at(world, place, tangent)},
                         vec3_scale(across, 1 / vec3_length_squared(velocity)),
                         VEC3_ZERO};
    sample.turn = vec3_cross(tangent, sample.curvature);
    if (world->planar)
        return sample;
    // The roll about the tangent comes from how the frame is a little farther on.
    const float ahead = 1.0f / 64;
    Vec3 next_tangent = vec3_normalize(vec3_add_scaled(velocity, across, ahead));
    Quat next = rotation_at(world, (PathPlace){place.knot, place.fraction + ahead}, next_tangent);
    Quat change = quat_mul(quat_conjugate(sample.frame.rotation), next);
    float roll = 2 * (change.w < 0 ? -change.x : change.x);
    sample.turn = vec3_add_scaled(sample.turn, tangent, roll / (ahead * vec3_length(velocity)));
    return sample;
}

double path_distance(const World *world, PathPlace place) {
    return world_knot(world, place.knot)->distance + (double)length_to(world, place);
}

// How far the fraction must move for the curve to come nearest to the point, by Newton's method.
static float newton_step(const World *world, PathPlace place, Vec3 point) {
    Cubic cubic = cubic_at(world, place);
    Vec3 offset = vec3_sub(point, cubic.point), velocity = velocity_of(world, place, &cubic);
    float squared = vec3_length_squared(velocity);
    float step = vec3_dot(offset, velocity) / max_float(squared - vec3_dot(offset, cubic.acceleration), squared / 2);
    return fabsf(step) < FLT_MAX ? step : 0;
}

// Takes a fraction that has left its segment into the right one, or to the end of the path.
static PathPlace walk(const World *world, PathPlace place) {
    for (int32_t passed = 0; passed < MOST_KNOTS_PASSED; passed++) {
        const PathKnot *knot = world_knot(world, place.knot);
        if (place.fraction < 0 && knot->previous != NO_ID)
            place = (PathPlace){knot->previous,
                                1 + place.fraction * knot->chord / world_knot(world, knot->previous)->chord};
        else if (place.fraction > 1 && world_knot(world, knot->next)->next != NO_ID)
            place = (PathPlace){knot->next, (place.fraction - 1) * knot->chord / world_knot(world, knot->next)->chord};
        else
            break;
    }
    return (PathPlace){place.knot, clamp_float(place.fraction, 0, 1)};
}

PathPlace path_follow(const World *world, PathPlace from, Vec3 point) {
    for (int32_t count = 0; count < MOST_NEWTON_STEPS; count++) {
        float step = newton_step(world, from, point);
        PathPlace to = walk(world, (PathPlace){from.knot, from.fraction + step});
        // Each step squares the error.
        if (to.knot == from.knot && fabsf(to.fraction - from.fraction) < 1e-3f)
            return to;
        from = to;
    }
    return from;
}

// In the path's space.
static Vec3 anchor_of(const World *world, const Joint *joint) {
    Vec3 anchor = pose_apply(world_body(world, joint->body[1])->pose, joint->frames[1].position);
    if (joint->body[0] != NO_ID)
        anchor = pose_unapply(world_body(world, joint->body[0])->pose, anchor);
    return pose_unapply(joint->frames[0], anchor);
}

PathPlace path_place_of(const World *world, const Joint *joint) {
    return path_follow(world, joint_detail(world, joint)->place, anchor_of(world, joint));
}

void path_find_place(const World *world, const Joint *joint) {
    JointDetail *detail = joint_detail(world, joint);
    Vec3 anchor = anchor_of(world, joint);
    float least = FLT_MAX;
    detail->place = (PathPlace){detail->first_knot, 0};
    for (int32_t id = detail->first_knot; id != NO_ID && world_knot(world, id)->next != NO_ID;
         id = next_in_walk(world, detail, id)) {
        const PathKnot *knot = world_knot(world, id);
        if (vec3_distance(knot->position, anchor) - knot->length > least)
            continue;
        PathPlace place = {id, 0.5f};
        for (int32_t count = 0; count < MOST_NEWTON_STEPS; count++)
            place.fraction = clamp_float(place.fraction + newton_step(world, place, anchor), 0, 1);
        // Where a loop closes, its start wins.
        float distance = vec3_distance(path_point(world, place), anchor);
        if (distance < least - PATH_LEAST_GAP / 10) {
            least = distance;
            detail->place = place;
        }
    }
    detail->place = path_follow(world, detail->place, anchor);
}
