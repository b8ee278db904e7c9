#include "core/dynamics/step/ahead.h"

#include "core/dynamics/step/path.h"

enum { BODIES_PER_TASK = 64 };

float body_swing(const World *world, const Body *body, Vec3 center, Vec3 turn) {
    float most = vec3_length(turn) * body->turn_radius, swing = 0;
    if (body->shape_count < 2 || most < DRIFT_SHARE * body->inner_extent)
        return most;
    for (int32_t id = body->first_shape; id != NO_ID && swing < most; id = world_shape(world, id)->next)
        swing = max_float(shape_swing(world_shape(world, id), center, turn), swing);
    return min_float(swing, most);
}

static inline Heading heading_of_side(const World *world, const Contact *contact, int32_t side) {
    return *heading_of(world->host.workspace, contact->ends[side].body);
}

Bounds ahead_bounds(const Body *body, const BodyShape *shape, Heading heading) {
    Bounds turned = bounds_inflate(shape->bounds, heading.swing);
    turned = bounds_shared(turned, bounds_inflate((Bounds){body->center, body->center}, body->outer_extent));
    turned = bounds_union(turned, shape->bounds);
    return bounds_union(turned, (Bounds){vec3_add(turned.min, heading.travel), vec3_add(turned.max, heading.travel)});
}

static float closing_of(const Heading headings[2]) {
    return vec3_distance(headings[0].travel, headings[1].travel) + headings[0].swing + headings[1].swing;
}

float ahead_closing(const World *world, const Contact *contact) {
    Heading headings[2] = {heading_of_side(world, contact, 0), heading_of_side(world, contact, 1)};
    return closing_of(headings);
}

// Such a pair may touch in one place and be about to hit in another.
static bool has_concave_solid(const World *world, const Contact *contact) {
    return shape_is_concave(&world_shape(world, contact->ends[0].shape)->geometry) ||
           shape_is_concave(&world_shape(world, contact->ends[1].shape)->geometry);
}

bool ahead_closes_fast(const World *world, const Contact *contact) {
    Heading headings[2] = {heading_of_side(world, contact, 0), heading_of_side(world, contact, 1)};
    // Touching shapes that slide or roll have their points already. Those that have just hit may be about to hit again.
    if (contact->touching && !has_concave_solid(world, contact))
        return contact->patch_count > 0 &&
               vec3_dot(vec3_sub(headings[0].travel, headings[1].travel),
                        world_patch(world, contact->first_patch)->normal) > AHEAD_DRIFTS * contact->drift_limit;
    return closing_of(headings) > AHEAD_DRIFTS * contact->drift_limit;
}

// From `origin`, which keeps it precise far from the world's own.
static Sweep sweep_of(const Body *body, const BodyShape *shape, Heading heading, Vec3 origin) {
    Pose from = {vec3_sub(body->center, origin), body->pose.rotation};
    return (Sweep){from,
                   {vec3_add(from.position, heading.travel),
                    vec3_equal(heading.turn, VEC3_ZERO) ? from.rotation : heading.rotation},
                   shape_pose_from_center(body, shape)};
}

// Exact, and far quicker than a cast. A pool shot depends on it.
static bool balls_meet(const Sweep sweeps[2], float reach, float *fraction) {
    Vec3 offset = vec3_sub(sweep_pose(&sweeps[1], 0).position, sweep_pose(&sweeps[0], 0).position);
    Vec3 motion = vec3_sub(vec3_sub(sweep_pose(&sweeps[1], 1).position, sweep_pose(&sweeps[0], 1).position), offset);
    float travel = vec3_length(motion);
    Vec3 way = vec3_normalize(motion);
    float to_closest = -vec3_dot(offset, way);
    float room = reach * reach - vec3_length_squared(vec3_add_scaled(offset, way, to_closest));
    float distance = to_closest - sqrtf(max_float(room, 0));
    if (!(room > 0 && distance > 0 && distance < travel))
        return false;
    *fraction = distance / travel;
    return true;
}

static bool may_meet(const World *world, const Contact *contact, const Heading headings[2]) {
    Heading a = headings[0], b = headings[1];
    b.travel = vec3_sub(b.travel, a.travel);
    a.travel = VEC3_ZERO;
    const ContactEnd *ends = contact->ends;
    return closing_of(headings) > contact->drift_limit &&
           bounds_overlap(
               bounds_inflate(ahead_bounds(world_body(world, ends[0].body), world_shape(world, ends[0].shape), a),
                              COLLISION_SLOP),
               ahead_bounds(world_body(world, ends[1].body), world_shape(world, ends[1].shape), b));
}

// The other corners of a face may land in the rest of the step. A mesh would offer every triangle in that reach.
static float margin_for(const World *world, const Contact *contact, float closing) {
    ShapeKind a = world_shape(world, contact->ends[0].shape)->geometry.kind;
    if ((shape_is_static_only(a) && a != SHAPE_PLANE) ||
        shape_is_static_only(world_shape(world, contact->ends[1].shape)->geometry.kind))
        return COLLISION_MARGIN;
    return COLLISION_MARGIN + min_float(closing, world_body(world, contact->ends[1].body)->outer_extent);
}

// Sliding brings no corner of a convex pair nearer, so only turning counts.
float ahead_touching_margin(const World *world, const Contact *contact) {
    Heading headings[2] = {heading_of_side(world, contact, 0), heading_of_side(world, contact, 1)};
    if (!has_concave_solid(world, contact))
        headings[0].travel = headings[1].travel;
    return margin_for(world, contact, closing_of(headings));
}

static bool is_of_balls(const World *world, const Contact *contact) {
    return is_ball(&world_shape(world, contact->ends[0].shape)->geometry) &&
           is_ball(&world_shape(world, contact->ends[1].shape)->geometry);
}

// The fraction is 1 if they do not meet. Balls get no point or normal.
static CastHit cast_pair(const World *world, const Contact *contact, const Heading headings[2], Sweep sweeps[2],
                         bool *is_clear) {
    const BodyShape *shapes[2];
    for (int32_t side = 0; side < 2; side++) {
        shapes[side] = world_shape(world, contact->ends[side].shape);
        sweeps[side] = sweep_of(world_body(world, contact->ends[side].body), shapes[side], headings[side],
                                world_body(world, contact->ends[1].body)->center);
    }
    bool swaps = contact->type_a == BODY_DYNAMIC && is_better_mover(world, shapes[0], shapes[1]);
    const Shape *a = &shapes[swaps]->geometry, *b = &shapes[!swaps]->geometry;
    float step = contact->type_a == BODY_DYNAMIC ? GRAZED_STEP : GRAZED_SCENERY_STEP;
    CastHit hit = {0};
    bool meets = is_of_balls(world, contact)
                     ? balls_meet(sweeps, a->radius + b->radius, &hit.fraction)
                     : shapes_look_ahead(a, &sweeps[swaps], b, &sweeps[!swaps], step, &hit, is_clear);
    hit.normal = swaps ? vec3_negate(hit.normal) : hit.normal;
    return meets ? hit : (CastHit){.fraction = 1};
}

static bool may_stop(const World *world, const Contact *contact, const Heading headings[2]) {
    return contact->type_a == BODY_STATIC && !contact->sensor && !contact->touching &&
           !world_shape(world, contact->ends[0].shape)->one_way &&
           !world_shape(world, contact->ends[1].shape)->one_way && may_meet(world, contact, headings);
}

// Asking the tree is quicker than walking a body's contacts, most of which are with other movers.
static bool is_near_several_statics(const World *world, const Body *body, Heading heading) {
    Bounds reach = bounds_inflate((Bounds){body->center, body->center}, body->outer_extent + COLLISION_SLOP);
    TreeQuery query;
    tree_query_begin(
        &query, &world->trees[BODY_STATIC],
        bounds_union(reach, (Bounds){vec3_add(reach.min, heading.travel), vec3_add(reach.max, heading.travel)}));
    int32_t count = 0;
    while (count < 2 && tree_query_next(&query) != TREE_NONE)
        count++;
    return count == 2;
}

static void find_horizons(World *world, Worker *worker, void *context, int32_t first, int32_t end) {
    (void)worker;
    const IntArray *bodies = context;
    for (const int32_t *body = bodies->items + first; body < bodies->items + end; body++) {
        Heading *heading = &world->host.workspace->headings.items[*body], headings[2] = {{.horizon = 1}, *heading};
        if (world_body(world, *body)->type != BODY_DYNAMIC ||
            !is_near_several_statics(world, world_body(world, *body), *heading))
            continue;
        int32_t first_contact = world_body(world, *body)->first_contact, count = 0;
        for (int32_t id = first_contact; id != NO_ID; id = contact_next_of_body(world, id, *body))
            count += may_stop(world, world_contact(world, id), headings);
        for (int32_t id = first_contact; id != NO_ID && count > 1; id = contact_next_of_body(world, id, *body)) {
            Sweep sweeps[2];
            if (may_stop(world, world_contact(world, id), headings))
                heading->horizon =
                    min_float(cast_pair(world, world_contact(world, id), headings, sweeps, &(bool){false}).fraction,
                              heading->horizon);
        }
    }
}

bool ahead_find_horizons(World *world) {
    Workspace *workspace = world->host.workspace;
    if (world->trees[BODY_STATIC].item_count < 2)
        return true;
    return world_has_room(world, id_set_list(&workspace->fast_bodies, &workspace->ids)) &&
           workspace_run(world, workspace->ids.count, BODIES_PER_TASK, find_horizons, &workspace->ids);
}

bool ahead_find_meeting(const World *world, const Contact *contact, Meeting *meeting) {
    Heading headings[2] = {heading_of_side(world, contact, 0), heading_of_side(world, contact, 1)};
    if (!may_meet(world, contact, headings))
        return false;
    // Balls that are known to miss get no point that could turn them.
    if (is_of_balls(world, contact))
        meeting->margin = TOUCH_BEGIN_GAP;
    Sweep sweeps[2];
    CastHit hit = cast_pair(world, contact, headings, sweeps, &meeting->is_clear);
    float fraction = hit.fraction;
    // A body that lands on one tile never gets as far as the side of the next.
    if (contact->type_a == BODY_STATIC)
        fraction = min_float(headings[1].horizon, fraction);
    if (fraction == 1)
        return false;
    Vec3 center = vec3_scale(headings[1].travel, fraction);
    for (int32_t side = 0; side < 2; side++) {
        Pose body = pose_lerp(sweeps[side].from, sweeps[side].to, fraction);
        body.position = side ? VEC3_ZERO : vec3_sub(body.position, center);
        meeting->rotations[side] =
            vec3_equal(headings[side].turn, VEC3_ZERO) ? sweeps[side].from.rotation : body.rotation;
        meeting->poses[side] = pose_mul(body, sweeps[side].shape);
        if (side == 0)
            meeting->center_offset = vec3_negate(body.position);
    }
    meeting->margin = margin_for(world, contact, (1 - fraction) * closing_of(headings));
    bool is_sure = fraction == hit.fraction && !contact->touching && meeting->margin > COLLISION_MARGIN &&
                   !is_of_balls(world, contact);
    meeting->tips = (Manifold){hit.normal, is_sure, {{vec3_sub(hit.point, center), 0, 0}}};
    return true;
}

bool ahead_has_cleared(const World *world, int32_t shape, int32_t other) {
    const Workspace *workspace = world->host.workspace;
    int32_t id = world_shape(world, shape)->body;
    if (!shape_has_mesh(world_shape(world, other)->geometry.kind) || !id_set_has(&workspace->fast_bodies, id))
        return false;
    int32_t contact = contact_between(world, shape, other);
    if (contact == NO_ID || world_contact(world, contact)->cleared_step != (uint32_t)world->step_count + 1)
        return false;
    const Body *body = world_body(world, id);
    const Heading *heading = &workspace->headings.items[id];
    Vec3 start = vec3_add(world_body(world, world_shape(world, other)->body)->center,
                          world_contact(world, contact)->center_offset);
    Quat turn = quat_mul(body->pose.rotation, quat_conjugate(heading->rotation));
    return vec3_distance(path_start(body).position, start) +
               vec3_distance(vec3_sub(body->center, start), heading->travel) +
               2 * vec3_length(quat_vector(turn)) * body->turn_radius <
           COLLISION_MARGIN - 2 * COLLISION_SLOP;
}

// Whether two level points lie to either side of the middle, and so hold it up by themselves.
static bool straddles(const Manifold *manifold, Vec3 middle, float tolerance) {
    if (manifold->count != 2 || fabsf(manifold->points[0].separation - manifold->points[1].separation) > tolerance)
        return false;
    Vec3 edge = vec3_sub(manifold->points[1].point, manifold->points[0].point),
         offset = vec3_sub(middle, manifold->points[0].point);
    float along = vec3_dot(offset, edge);
    return along > 0 && along < vec3_length_squared(edge) &&
           fabsf(vec3_dot(offset, vec3_cross(vec3_normalize(edge), manifold->normal))) < tolerance;
}

void ahead_guard_middle(const World *world, const Contact *contact, Manifold *manifold) {
    const Body *a = world_body(world, contact->ends[0].body), *b = world_body(world, contact->ends[1].body);
    int32_t side = contact->type_a != BODY_DYNAMIC || b->outer_extent <= a->outer_extent;
    const Body *body = side ? b : a;
    // The centre of a concave body may be in the open, and free to pass the surface.
    if (manifold->count == MANIFOLD_MAX_POINTS || body->shape_count > 1 || body->has_custom_center ||
        body->turn_radius == 0 || shape_is_concave(&world_shape(world, body->first_shape)->geometry))
        return;
    // All from B's centre, with `up` pointing from the other's surface to the body.
    Vec3 middle = side ? VEC3_ZERO : vec3_negate(contact->center_offset),
         up = side ? manifold->normal : vec3_negate(manifold->normal);
    Vec3 surface = vec3_add_scaled(manifold->points[0].point, up, -0.5f * manifold->points[0].separation);
    float gap = vec3_dot(vec3_sub(middle, surface), up) - body->inner_extent;
    float closing =
        vec3_dot(vec3_sub(heading_of_side(world, contact, 0).travel, heading_of_side(world, contact, 1).travel),
                 manifold->normal);
    if (closing > max_float(gap, 0) + FAST_SHARE * body->inner_extent &&
        !straddles(manifold, middle, GUARD_SLACK_SHARE * body->inner_extent))
        manifold->points[manifold->count++] =
            (ManifoldPoint){vec3_add_scaled(middle, up, -(body->inner_extent + 0.5f * gap)),
                            gap + GUARD_SLACK_SHARE * body->inner_extent, UINT32_MAX};
}
