// What lands on a floor of separate blocks also meets their edges and sides, whose slanted normals would turn it aside.
// No pair can tell that by itself. But a normal is hidden if the surface that the body can see there goes on, level or
// rising, across the edge and into another shape. The body then meets that surface, as if it were in one piece.
// floor.h says what a floor is, and A and B.
#include "core/dynamics/step/ahead.h"
#include "core/dynamics/step/floor.h"

static bool is_solid_from(const World *world, const BodyShape *shape, Vec3 normal) {
    return !shape->one_way || vec3_dot(body_shape_upper_side(world, shape), normal) > ONE_WAY_COSINE;
}

// A little beyond a point, and a little askew, since a ray right through an edge could hit either of its faces.
static Vec3 aim_past(const World *world, Vec3 eye, Vec3 point) {
    Vec3 way = vec3_normalize(vec3_sub(point, eye));
    Vec3 aside = vec3_normalize(vec3_cross(way, world->planar ? vec3(0, 0, 1) : vec3(0.37f, 0.61f, 0.7f)));
    return vec3_add_scaled(vec3_add_scaled(point, way, SEAM_PROBE_REACH), aside, 0.5f * SEAM_LEVEL_GAP);
}

// What B's shape sees of the floor when it looks from its middle at a point on A. False if there is no other shape of it
// there. Ties go to the lower id.
static bool look_at(const Landing *landing, const BodyShape *own, Vec3 eye, Vec3 point, CastHit *seen) {
    const BodyShape *nearest = NULL;
    Vec3 aim = aim_past(landing->world, eye, point);
    Neighbours search;
    neighbours_begin(&search, landing, point);
    const BodyShape *first = neighbours_next(&search);
    if (!first)
        return false;
    for (const BodyShape *shape = own; shape; shape = shape == own ? first : neighbours_next(&search)) {
        Pose pose = landing_pose_of(landing, shape);
        CastHit hit;
        if (shape_ray_cast(&shape->geometry, &pose, eye, vec3_sub(aim, eye), 1, &hit) &&
            is_solid_from(landing->world, shape, hit.normal) &&
            (!nearest || hit.fraction < seen->fraction || (hit.fraction == seen->fraction && shape < nearest))) {
            *seen = hit;
            nearest = shape;
        }
    }
    return nearest != NULL;
}

// The way along a surface in which a normal leans.
static Vec3 leaning_of(Vec3 normal, Vec3 up) {
    return vec3_normalize(vec3_add_scaled(normal, up, -vec3_dot(normal, up)));
}

// Whether a neighbour meets A's surface at its edge, and rises there against the normal. The normal of a true ridge,
// or of a crack's lip, stands. `beyond` is above the neighbour.
static bool goes_on(const Landing *landing, const BodyShape *own, Vec3 beyond, Vec3 up, Vec3 normal) {
    ShapeDistance edge, joint, further;
    if (!landing_measure(landing, own, beyond, 2 * SEAM_PROBE_REACH, &edge))
        return false;
    beyond = vec3_add_scaled(edge.point_a, vec3_add(up, leaning_of(normal, up)), SEAM_PROBE_REACH);
    float least_rise = 0.25f * SEAM_PROBE_REACH * vec3_length(vec3_cross(normal, up));
    Neighbours search;
    neighbours_begin(&search, landing, edge.point_a);
    for (const BodyShape *shape; (shape = neighbours_next(&search));)
        if (is_solid_from(landing->world, shape, up) &&
            landing_measure(landing, shape, edge.point_a, 2 * SEAM_LEVEL_GAP, &joint) &&
            landing_measure(landing, shape, beyond, SEAM_PROBE_REACH + SEAM_LEVEL_GAP, &further) &&
            (further.distance == 0 || vec3_dot(vec3_sub(further.point_a, edge.point_a), normal) > least_rise))
            return true;
    return false;
}

// In 2D a point on a face that is about to be skimmed may lie beyond that face's end, which is where the join is.
static Vec3 end_of_face(const Landing *landing, const BodyShape *own, Vec3 point, Vec3 normal) {
    ShapeDistance gap;
    float reach = 2 * landing->body->outer_extent;
    bool is_beyond = !landing_measure(landing, own, point, SEAM_LEVEL_GAP, &gap) &&
                     landing_measure(landing, own, vec3_add_scaled(point, normal, reach), 2 * reach, &gap);
    return is_beyond ? gap.point_a : point;
}

// Whether a patch's normal is hidden, and then by which surface of A.
static bool find_hiding_surface(const Landing *landing, const Patch *patch, Vec3 eye, HalfSpace *surface) {
    const BodyShape *own = world_shape(landing->world, landing->shapes[0]);
    for (int32_t i = 0; i < patch->count; i++) {
        Vec3 point = vec3_add_scaled(patch->points[i].anchor, patch->normal, -0.5f * patch->points[i].separation);
        ShapeDistance gap;
        CastHit seen = {0};
        if (landing->world->planar)
            point = end_of_face(landing, own, point, patch->normal);
        if (!look_at(landing, own, eye, point, &seen))
            continue;
        Vec3 up = seen.normal, across = leaning_of(patch->normal, up);
        if (vec3_distance(up, patch->normal) < SEAM_SAME_NORMAL)
            return false;
        Vec3 above = vec3_add_scaled(point, up, SEAM_PROBE_REACH + vec3_dot(vec3_sub(seen.point, point), up));
        if (!is_solid_from(landing->world, own, up) ||
            !landing_measure(landing, own, vec3_add_scaled(above, across, -SEAM_PROBE_REACH),
                             SEAM_PROBE_REACH + SEAM_LEVEL_GAP, &gap) ||
            !(gap.distance > (1 - SEAM_HOLLOW_SINE) * SEAM_PROBE_REACH))
            continue;
        // In a hollow, what was seen is the neighbour, and A rises from it.
        if (!(gap.distance > SEAM_PROBE_REACH - SEAM_LEVEL_GAP)) {
            if (vec3_distance(gap.normal, patch->normal) < SEAM_SAME_NORMAL)
                return false;
            up = gap.normal;
        }
        if (goes_on(landing, own, vec3_add_scaled(above, across, SEAM_PROBE_REACH), up, patch->normal)) {
            *surface = (HalfSpace){up, vec3_dot(up, gap.point_a)};
            return true;
        }
    }
    return false;
}

static bool is_at_floor(const Landing *landing, Vec3 point) {
    ShapeDistance gap;
    if (landing_measure(landing, world_shape(landing->world, landing->shapes[0]), point, COLLISION_SLOP, &gap))
        return true;
    Neighbours search;
    neighbours_begin(&search, landing, point);
    for (const BodyShape *shape; (shape = neighbours_next(&search));)
        if (landing_measure(landing, shape, point, COLLISION_SLOP, &gap))
            return true;
    return false;
}

// Whether the floor is there to stop the lowest point of B's shape. A dynamic one may be no more than a stool. If that
// point hangs over its end, or is hooked under it, the edges that B rests on are real.
static bool meets_floor(const Landing *landing, const Manifold *manifold, HalfSpace surface) {
    Vec3 up = surface.normal;
    float lowest = FLT_MAX, fall = vec3_dot(vec3_sub(landing->body->center, landing->center), up); // until they meet
    for (int32_t i = 0; i < manifold->count; i++)
        lowest = min_float(lowest, manifold->points[i].separation);
    for (const ManifoldPoint *at = manifold->points; at < manifold->points + manifold->count; at++) {
        Vec3 foot = vec3_add_scaled(at->point, up, surface.offset - vec3_dot(at->point, up));
        if (at->separation < lowest + SEAM_LEVEL_GAP && is_at_floor(landing, foot) &&
            (at->separation + fall > -COLLISION_SLOP ||
             is_at_floor(landing, vec3_add_scaled(foot, up, at->separation))))
            return true;
    }
    return false;
}

// B's shape against a slab under that surface, at the points that lie over A. It may have none. False if a slab cannot
// stand for the floor.
static bool patch_on(World *world, const Landing *landing, const BodyShape *shape, Pose pose, HalfSpace surface,
                     float margin, Patch *patch) {
    ManifoldScratch *scratch = &world->host.workspace->workers->manifolds;
    float half = 2 * landing->body->outer_extent + fabsf(surface.offset) + margin;
    Shape slab = {world->planar ? SHAPE_RECT : SHAPE_BOX, .half_size = {half, half, world->planar ? 0 : half}};
    Pose below = {vec3_scale(surface.normal, surface.offset - half),
                  quat_between(vec3(0, surface.normal.y < 0 ? -1 : 1, 0), surface.normal)};
    *patch = (Patch){.normal = surface.normal};
    if (!world_has_room(world, shapes_collide(&(ShapePair){&slab, &shape->geometry, below, pose, margin, VEC3_ZERO},
                                              &(PairCache){0}, scratch)) ||
        scratch->manifolds.count == 0)
        return true;
    if (world_body(world, landing->floor)->type == BODY_DYNAMIC &&
        !meets_floor(landing, scratch->manifolds.items, surface))
        return false;
    const BodyShape *own = world_shape(world, landing->shapes[0]);
    for (int32_t i = 0; i < scratch->manifolds.items->count; i++) {
        ManifoldPoint point = scratch->manifolds.items->points[i];
        ShapeDistance gap;
        Vec3 foot = vec3_add_scaled(point.point, surface.normal, SEAM_LEVEL_GAP - 0.5f * point.separation);
        if (!landing_measure(landing, own, foot, COLLISION_SLOP, &gap))
            continue;
        patch->features[patch->count] = point.id;
        patch->points[patch->count++] = (PatchPoint){point.point, point.separation};
    }
    return true;
}

// Of B's shape, with B at a pose.
static Vec3 middle_of(const Landing *landing, Pose pose) {
    const BodyShape *shape = world_shape(landing->world, landing->shapes[1]);
    pose = pose_mul((Pose){vec3_sub(pose.position, landing->center), pose.rotation}, shape->offset);
    return pose_apply(pose, shape_middle(&shape->geometry));
}

bool seams_hide_hit(const World *world, int32_t scenery, int32_t shape, const CastHit *hit) {
    Landing landing = landing_of(world, scenery, shape, hit->point);
    HalfSpace surface;
    return find_hiding_surface(&landing, &(Patch){.normal = hit->normal, .count = 1},
                               middle_of(&landing, landing.body->previous_pose), &surface);
}

// The same patch in other axes and from another origin, with its normal multiplied by `sign`.
static Patch patch_moved(Patch patch, Pose move, float sign) {
    patch.normal = vec3_scale(quat_rotate(move.rotation, patch.normal), sign);
    for (int32_t i = 0; i < patch.count; i++)
        patch.points[i].anchor = pose_apply(move, patch.points[i].anchor);
    return patch;
}

// What rests on a join would otherwise start from no force, and sink, each time that its patches were renewed.
static void pass_on_load(const Patch *old, Patch *patch) {
    float force = 0, depth = 0, heirs = 0;
    for (int32_t i = 0; i < old->count; i++) {
        force += old->forces[i];
        depth = max_float(depth, old->depths[i]);
    }
    for (int32_t i = 0; i < patch->count; i++)
        heirs += patch->points[i].separation < COLLISION_SLOP ? 1 : 0;
    for (int32_t i = 0; i < patch->count; i++) {
        if (!(patch->points[i].separation < COLLISION_SLOP))
            continue;
        patch->forces[i] = force / heirs;
        patch->depths[i] = depth;
        patch->friction_force = old->friction_force;
        patch->friction_torque = old->friction_torque;
    }
}

// Replaces the patches that the floor on this side hides, where they are. Those left with no points are removed afterwards.
static bool mend_patches(World *world, const Contact *contact, int32_t side) {
    const Body *floor = world_body(world, contact->ends[side].body);
    const BodyShape *shape = world_shape(world, contact->ends[!side].shape);
    // The patches may be those of a meeting later in the step, by when a dynamic floor has turned. They are turned back with it.
    Quat turn = floor->type == BODY_DYNAMIC ? quat_mul(floor->pose.rotation, quat_conjugate(contact->rotations[side]))
                                            : QUAT_IDENTITY;
    float sign = side ? -1 : 1;
    Vec3 offset = quat_rotate(turn, contact->center_offset);
    Pose move = {side ? offset : VEC3_ZERO, turn};
    Landing landing = landing_of(world, contact->ends[side].shape, contact->ends[!side].shape,
                                 vec3_add_scaled(floor->center, offset, sign));
    const Body *body = landing.body;
    // It looks from where it is now. By the time of a meeting, its middle may be under the floor that will stop it first.
    Vec3 eye = middle_of(&landing, body->pose);
    bool has_changed = false;
    for (int32_t id = contact->first_patch; id != NO_ID; id = world_patch(world, id)->next) {
        Patch *patch = world_patch(world, id), seen = patch_moved(*patch, move, sign);
        HalfSpace surface;
        if (!find_hiding_surface(&landing, &seen, eye, &surface))
            continue;
        Pose pose =
            pose_mul((Pose){VEC3_ZERO, quat_mul(turn, contact->rotations[!side])}, shape_pose_from_center(body, shape));
        // Its other corners may swing down within the step.
        float swing = vec3_length(body->angular_velocity) * world->host.workspace->seconds * body->turn_radius;
        Patch mended;
        if (!patch_on(world, &landing, shape, pose, surface, COLLISION_MARGIN + min_float(swing, body->outer_extent),
                      &mended))
            continue;
        if (vec3_dot(mended.normal, seen.normal) > SAME_PATCH_COSINE)
            pass_on_load(patch, &mended);
        mended.next = patch->next;
        *patch = patch_moved(mended, pose_relative(move, POSE_IDENTITY), sign);
        has_changed = true;
    }
    return has_changed;
}

static bool mend_contact(World *world, const Contact *contact) {
    if (contact->type_a != BODY_DYNAMIC)
        return world->trees[BODY_STATIC].item_count + world->trees[BODY_KINEMATIC].item_count > 1 &&
               mend_patches(world, contact, 0);
    bool has_changed = false;
    for (int32_t side = 0; side < 2 && !has_changed; side++)
        has_changed = floor_may_have_joins(world, contact->ends[side].body) && mend_patches(world, contact, side);
    return has_changed;
}

static void remove_empty_patches(World *world, int32_t id) {
    Worker *worker = world->host.workspace->workers;
    Contact *contact = world_contact(world, id);
    contact_watch_join(contact);
    if (!world_has_room(world, ARRAY_RESERVE(&worker->patches, contact->patch_count)))
        return;
    int32_t count = 0;
    for (int32_t patch = contact->first_patch; patch != NO_ID; patch = world_patch(world, patch)->next)
        if (world_patch(world, patch)->count > 0)
            worker->patches.items[count++] = *world_patch(world, patch);
    contact_set_patches(world, id, worker->patches.items, count);
    if (count > 0)
        return;
    contact_set_touching(world, id, false);
    contact_update_activity(world, id);
}

bool seams_drop_hidden_edges(World *world) {
    for (int32_t id = NO_ID; (id = id_set_next(&world->host.workspace->scenery_contacts, id)) != NO_ID;) {
        const Contact *contact = world_contact(world, id);
        if (contact->alive && contact->patch_count > 0 && mend_contact(world, contact))
            remove_empty_patches(world, id);
    }
    return !world->out_of_memory;
}
