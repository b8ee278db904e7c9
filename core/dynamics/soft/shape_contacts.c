// Finds where a soft may touch shapes in the coming step. Each contact is a plane that lies between the two. A particle
// keeps its few nearest. A link or face has one of its own only where a shape curves between its corners, as a post, a
// corner or a small ball does.
#include "core/collision/planar/piece.h"
#include "core/collision/shapes/pieces.h"
#include "core/dynamics/soft/nearest.h"
#include "core/dynamics/soft/tuning.h"
#include "core/dynamics/soft/work.h"
#include "core/dynamics/step/stages.h"

// In metres: a point this near to a plane lies on it.
#define FLUSH_GAP 1e-3f
// A link or face whose contact is this near to a corner, as a weight, leaves it to the particle.
#define CORNER_WEIGHT 0.95f

// A soft against one shape. Places are measured from the soft's origin.
typedef struct {
    const World *world;
    SoftWork *work;
    const ActiveSoft *active;
    const Soft *soft;
    SoftArrays arrays;
    float seconds;
    float margin;        // beyond a point's own travel
    float curved_cosine; // between the normals at an element's corners, where a round shape would begin to press it

    int32_t shape_id;
    const BodyShape *shape;
    const Body *body;
    MatrixPose place;
    bool has_room;
} Meeting;

// A particle, link or face in the shape's space.
typedef struct {
    Meeting *meeting;
    int32_t points[3], count;
    Vec3 corners[3];
    Vec3 travel; // in the step, as the shape sees it
    float limit; // the gap beyond which nothing matters
} Probe;

typedef struct {
    const Convex *solid;
    const Piece *flat;
} Obstacle;

static Vec3 travel_against(const Meeting *meeting, Vec3 at, Vec3 velocity) {
    Vec3 own = body_point_velocity(meeting->body, vec3_add(at, meeting->active->origin));
    return vec3_scale(vec3_sub(velocity, own), meeting->seconds);
}

static bool measure_flat(const Piece *piece, const Probe *probe, const Vec3 corners[3], Gap *gap) {
    Piece own;
    piece_of_disc(&own, vec2_from_vec3(corners[0]), probe->meeting->soft->radius);
    if (probe->count == 2) {
        own.count = 2;
        own.points[1] = vec2_from_vec3(corners[1]);
        own.normals[0] = vec2_outward(vec2_normalize(vec2_sub(own.points[1], own.points[0])));
        own.normals[1] = vec2_negate(own.normals[0]);
    }
    PieceGap flat = pieces_gap(piece, &own);
    *gap = (Gap){vec2_to_vec3(flat.normal), flat.gap, vec2_to_vec3(flat.point_a)};
    return !piece_ignores(piece, &own) && (!piece->hidden || piece_shows_normal(piece, flat.normal));
}

// From the obstacle to the probe, once that has moved by `shift`. False if that is no side of the whole shape.
static bool measure(Obstacle obstacle, const Probe *probe, Vec3 shift, Gap *gap) {
    float radius = probe->meeting->soft->radius;
    const Vec3 corners[] = {vec3_add(probe->corners[0], shift), vec3_add(probe->corners[1], shift),
                            vec3_add(probe->corners[2], shift)};
    if (obstacle.flat)
        return measure_flat(obstacle.flat, probe, corners, gap);
    Convex own = {CONVEX_POINT, radius, radius, PLACEMENT_IDENTITY, .half_height = 0};
    own.place.origin = vec3_lerp(corners[0], corners[1], 0.5f);
    if (probe->count == 2) {
        Vec3 along = vec3_normalize(vec3_sub(corners[1], corners[0])), across = vec3_perpendicular(along);
        own.kind = CONVEX_SEGMENT;
        own.half_height = vec3_distance(corners[0], corners[1]) / 2;
        own.place.axes = (Mat3){across, along, vec3_cross(across, along)};
    } else if (probe->count == 3) {
        own = convex_of_triangle(corners);
    }
    *gap = gap_between(obstacle.solid, &own, VEC3_ZERO, probe->limit + radius);
    gap->separation -= probe->count == 3 ? radius : 0;
    return true;
}

static bool is_flush(const ShapeContact *plane, Vec3 point) {
    return vec3_dot(plane->normal, vec3_sub(point, plane->point)) <= FLUSH_GAP;
}

static bool move_together(const World *world, int32_t shape_a, int32_t shape_b) {
    int32_t a = world_shape(world, shape_a)->body, b = world_shape(world, shape_b)->body;
    return a == b || (world_body(world, a)->type == BODY_STATIC && world_body(world, b)->type == BODY_STATIC);
}

// The edge of the next tile or triangle would trip a particle that slides, unless the surface that it is on hid it.
static bool hides(const World *world, const ShapeContact *near, const ShapeContact *far) {
    return is_flush(near, far->point) && vec3_dot(near->normal, far->normal) > 0 &&
           move_together(world, near->shape, far->shape) &&
           (vec3_dot(near->normal, far->normal) > SAME_SURFACE_COSINE ||
            vec3_distance(near->point, far->point) > FLUSH_GAP);
}

// A fast particle's plane may be nearer than the piece that gave it, so pieces are ranked by their own `distance`.
static void keep_for_point(const Meeting *meeting, const ShapeContact *contact, float distance) {
    PointContacts *kept = &meeting->work->point_contacts.items[contact->points[0]];
    int32_t place = 0;
    for (; place < kept->count && kept->distances[place] <= distance; place++)
        if (hides(meeting->world, &kept->nearest[place], contact))
            return;
    if (place == CONTACTS_PER_POINT)
        return;
    int32_t count = place;
    for (int32_t i = place; i < kept->count; i++) {
        if (hides(meeting->world, contact, &kept->nearest[i]))
            continue;
        kept->distances[count] = kept->distances[i];
        kept->nearest[count++] = kept->nearest[i];
    }
    kept->count = min_int(count + 1, CONTACTS_PER_POINT);
    for (int32_t i = kept->count - 1; i > place; i--) {
        kept->distances[i] = kept->distances[i - 1];
        kept->nearest[i] = kept->nearest[i - 1];
    }
    kept->distances[place] = distance;
    kept->nearest[place] = *contact;
}

static bool lets_through(const Meeting *meeting, Vec3 normal, float gap) {
    return meeting->shape->one_way &&
           (vec3_dot(normal, body_shape_upper_side(meeting->world, meeting->shape)) < ONE_WAY_COSINE ||
            gap < -meeting->soft->radius);
}

static void note_gap(const Meeting *meeting, int32_t point, Vec3 normal, float gap) {
    GapGroup *group = &meeting->work->gaps.items[point / SOFT_GROUP];
    if (gap < group->gap[point % SOFT_GROUP]) {
        group->gap[point % SOFT_GROUP] = gap;
        group_set_vector(&group->normal, point % SOFT_GROUP, normal);
    }
}

static Vec3 weights_at(const Probe *probe, Vec3 point) {
    if (probe->count == 3)
        return nearest_weights(point, probe->corners);
    float along = nearest_along(point, probe->corners[0], probe->corners[1]);
    return vec3(1 - along, along, 0);
}

static void meet_obstacle(const Probe *probe, Obstacle obstacle) {
    Meeting *meeting = probe->meeting;
    Gap gap, later;
    if (!measure(obstacle, probe, VEC3_ZERO, &gap) || !(gap.separation <= probe->limit))
        return;
    if (probe->count == 1)
        note_gap(meeting, probe->points[0], mat3_apply(meeting->place.axes, gap.normal), gap.separation);
    float approach = -vec3_dot(gap.normal, probe->travel), distance = gap.separation;
    if (gap.separation > meeting->margin + max_float(approach, 0))
        return;
    // The plane that is nearest now would stop a fast particle that only passes by. The one where it arrives does not.
    Vec3 shift = VEC3_ZERO;
    if (gap.separation > meeting->soft->radius && approach > gap.separation) {
        Vec3 arrival = vec3_scale(probe->travel, gap.separation / approach);
        if (measure(obstacle, probe, arrival, &later) && later.separation >= vec3_dot(later.normal, arrival)) {
            gap = later;
            shift = arrival;
        }
    }
    Vec3 weights = weights_at(probe, vec3_sub(gap.point, shift));
    ShapeContact contact = {{probe->points[0], probe->points[1], probe->points[2]},
                            weights,
                            mat3_apply(meeting->place.axes, gap.normal),
                            matrix_pose_apply(&meeting->place, gap.point),
                            vec3_dot(gap.normal, vec3_sub(weighted_point(probe->corners, weights), gap.point)) -
                                contact_radius(meeting->soft, probe->count > 1),
                            meeting->shape_id,
                            0};
    if (lets_through(meeting, contact.normal, contact.gap) || !(fabsf(vec3_length_squared(gap.normal) - 1) < 0.01f))
        return;
    if (probe->count == 1)
        keep_for_point(meeting, &contact, distance);
    else if (vec3_greatest(weights) < CORNER_WEIGHT)
        meeting->has_room &= ARRAY_PUSH(&meeting->work->contacts, contact);
}

static bool meet_solid(void *context, const Convex *piece, int32_t index) {
    (void)index;
    meet_obstacle(context, (Obstacle){.solid = piece});
    return true;
}

// Unused points are NO_ID. `beyond` is how far past the margin gaps are still wanted.
static void meet(Meeting *meeting, const int32_t points[3], float beyond) {
    Probe probe = {
        meeting, {points[0], points[1], points[2]}, .count = 1 + (points[1] != NO_ID) + (points[2] != NO_ID)};
    for (int32_t i = 0; i < 3; i++) {
        int32_t point = points[min_int(i, probe.count - 1)];
        Vec3 at = meeting->arrays.points[point].at;
        probe.corners[i] = matrix_pose_unapply(&meeting->place, at);
        probe.travel = vec3_add(probe.travel, travel_against(meeting, at, meeting->arrays.velocities[point].at));
    }
    probe.travel = mat3_apply_transposed(meeting->place.axes, vec3_scale(probe.travel, 1.0f / 3));
    probe.limit = meeting->margin + beyond + vec3_length(probe.travel);
    Bounds box = points_bounds(probe.corners, 3);
    box = bounds_union(box, (Bounds){vec3_add(box.min, probe.travel), vec3_add(box.max, probe.travel)});
    box = bounds_inflate(box, meeting->margin + beyond + meeting->soft->radius);
    const Shape *geometry = &meeting->shape->geometry;
    if (!meeting->world->planar) {
        pieces_visit_box(geometry, box, meet_solid, &probe);
        return;
    }
    PieceWalk walk;
    piece_walk_begin(&walk, geometry, box);
    for (int32_t index; (index = piece_walk_next(&walk)) != TREE_NONE;) {
        Piece piece;
        piece_of_shape(&piece, geometry, index, POSE2_IDENTITY);
        meet_obstacle(&probe, (Obstacle){.flat = &piece});
    }
}

static bool as_rounded_box(const Meeting *meeting, RoundedBox *box) {
    const Shape *shape = &meeting->shape->geometry;
    *box = (RoundedBox){meeting->place, VEC3_ZERO, meeting->soft->radius, shape->kind == SHAPE_PLANE};
    bool is_capsule = shape->kind == SHAPE_CAPSULE || shape->kind == SHAPE_CAPSULE_2D;
    if (shape->kind == SHAPE_BOX || shape->kind == SHAPE_RECT) {
        box->half_size = shape->half_size;
    } else if (is_capsule || is_ball(shape)) {
        box->half_size.y = is_capsule ? shape->half_height : 0;
        box->rounding += shape->radius;
    } else if (!box->is_plane) {
        return false;
    }
    if (meeting->world->planar)
        box->half_size.z = SHAPE_PLANE_REACH;
    return true;
}

static bool is_exempt(const Meeting *meeting, int32_t point) {
    return soft_particles(meeting->world, meeting->soft)[point].ignored_body == meeting->shape->body;
}

// The kernel has measured its gap already.
static void meet_rounded_box(Meeting *meeting, int32_t point) {
    const GapGroup *group = &meeting->work->gaps.items[point / SOFT_GROUP];
    Vec3 normal = group_vector(&group->normal, point % SOFT_GROUP), at = meeting->arrays.points[point].at;
    float gap = group->gap[point % SOFT_GROUP], radius = meeting->soft->radius;
    float approach = -vec3_dot(normal, travel_against(meeting, at, meeting->arrays.velocities[point].at));
    if (gap > radius && approach > gap)
        meet(meeting, (int32_t[]){point, NO_ID, NO_ID}, 0);
    else if (gap <= meeting->margin + max_float(approach, 0) && !lets_through(meeting, normal, gap))
        keep_for_point(meeting,
                       &(ShapeContact){{point, NO_ID, NO_ID},
                                       {1, 0, 0},
                                       normal,
                                       vec3_add_scaled(at, normal, -gap - radius),
                                       gap,
                                       meeting->shape_id,
                                       0},
                       gap);
}

static void meet_elements(Meeting *meeting, float reach) {
    const SoftLayout *layout = meeting->arrays.layout;
    const GapGroup *gaps = meeting->work->gaps.items;
    for (int32_t i = 0; i < layout->element_count; i++) {
        int32_t points[3];
        float nearest = FLT_MAX, farthest = 0, cosine = 1;
        for (int32_t k = 0; k < 3; k++) {
            points[k] = layout->elements.items[i / SOFT_GROUP].corners[k][i % SOFT_GROUP];
            float gap = gaps[points[k] / SOFT_GROUP].gap[points[k] % SOFT_GROUP];
            nearest = min_float(nearest, gap);
            farthest = max_float(farthest, gap);
        }
        if (nearest > reach)
            continue;
        Vec3 corners[3];
        bool is_free = true;
        for (int32_t k = 0; k < 3; k++) {
            int32_t a = points[k], b = points[(k + 1) % 3];
            cosine = min_float(cosine, vec3_dot(group_vector(&gaps[a / SOFT_GROUP].normal, a % SOFT_GROUP),
                                                group_vector(&gaps[b / SOFT_GROUP].normal, b % SOFT_GROUP)));
            corners[k] = meeting->arrays.points[a].at;
            is_free &= !is_exempt(meeting, a);
        }
        points[2] = meeting->arrays.is_line ? NO_ID : points[2];
        if (cosine < meeting->curved_cosine && farthest < FLT_MAX && is_free &&
            (meeting->arrays.is_line ? vec3_distance(corners[0], corners[1]) > SOFT_LEAST_LINK
                                     : soft_keeps_triangle(corners[0], corners[1], corners[2])))
            meet(meeting, points, 0);
    }
}

static void meet_shape(Meeting *meeting, int32_t id) {
    const World *world = meeting->world;
    const SoftSearchKernels *kernels = SIMD_CHOOSE(world->host.simd, soft_search_kernels);
    const SoftLayout *layout = meeting->arrays.layout;
    GapGroup *gaps = meeting->work->gaps.items;
    meeting->shape_id = id;
    meeting->shape = world_shape(world, id);
    const Body *body = meeting->body = world_body(world, meeting->shape->body);
    meeting->place = matrix_pose_of(body_shape_pose(world, meeting->shape));
    meeting->place.origin = vec3_sub(meeting->place.origin, meeting->active->origin);

    ShapeKind kind = meeting->shape->geometry.kind;
    bool meets_elements = kind != SHAPE_PLANE && (meeting->arrays.is_line || !shape_has_mesh(kind));
    float beyond = meets_elements ? layout->longest : 0;
    float swing = vec3_length(body->angular_velocity) * body->turn_radius * meeting->seconds;
    Bounds box = {vec3_sub(meeting->shape->bounds.min, meeting->active->origin),
                  vec3_sub(meeting->shape->bounds.max, meeting->active->origin)};
    box = bounds_inflate(box, meeting->margin + meeting->soft->radius + beyond + swing);
    int32_t *found = meeting->work->found.items;
    int32_t count = kernels->list_points(&meeting->arrays, body->linear_velocity, meeting->seconds, box, found);
    while (count > 0 && found[count - 1] >= meeting->soft->particles.count)
        count--;
    if (count == 0)
        return;
    RoundedBox rounded;
    bool is_rounded_box = as_rounded_box(meeting, &rounded);
    if (is_rounded_box)
        kernels->measure_gaps(&meeting->arrays, &rounded, gaps);
    for (int32_t i = 0; !is_rounded_box && i <= layout_spare_point(layout); i++) {
        gaps[i / SOFT_GROUP].gap[i % SOFT_GROUP] = FLT_MAX;
        group_set_vector(&gaps[i / SOFT_GROUP].normal, i % SOFT_GROUP, VEC3_ZERO);
    }
    float travel = (meeting->soft->top_speed + vec3_length(body->linear_velocity)) * meeting->seconds + swing;
    float reach = meeting->margin + travel, spread = 0;
    Vec3 first_normal = VEC3_ZERO;
    for (int32_t i = 0; i < count; i++) {
        int32_t point = found[i];
        const float *gap = &gaps[point / SOFT_GROUP].gap[point % SOFT_GROUP];
        if (!is_rounded_box && !is_exempt(meeting, point))
            meet(meeting, (int32_t[]){point, NO_ID, NO_ID}, beyond);
        else if (*gap <= reach && !is_exempt(meeting, point))
            meet_rounded_box(meeting, point);
        if (*gap > reach + beyond)
            continue;
        Vec3 normal = group_vector(&gaps[point / SOFT_GROUP].normal, point % SOFT_GROUP);
        first_normal = vec3_equal(first_normal, VEC3_ZERO) ? normal : first_normal;
        spread = max_float(spread, 1 - vec3_dot(normal, first_normal));
    }
    if (meets_elements && spread > (1 - meeting->curved_cosine) / 4)
        meet_elements(meeting, reach + beyond / 2);
}

static bool list_shapes(const World *world, const Soft *soft, float reach, KeyArray *shapes) {
    shapes->count = 0;
    for (int32_t type = 0; type < BODY_TYPE_COUNT; type++) {
        TreeQuery query;
        tree_query_begin(&query, &world->trees[type], bounds_inflate(soft->bounds, reach));
        for (int32_t id; (id = tree_query_next(&query)) != TREE_NONE;)
            if (!world_shape(world, id)->sensor && filters_allow(world, soft->filter, world_shape(world, id)->filter) &&
                !ARRAY_PUSH(shapes, (uint64_t)id))
                return false;
    }
    keys_sort(shapes);
    return true;
}

static void wake_if_asleep(World *world, int32_t body) {
    if (body != NO_ID && world_body(world, body)->type == BODY_DYNAMIC && !world_body(world, body)->awake)
        body_wake(world, body);
}

// A pull may give any particle the speed of the fastest, or of a body that the soft is pinned to.
static float surge_of(const Meeting *meeting) {
    const Particle *particles = soft_particles(meeting->world, meeting->soft);
    float squared = 0;
    for (int32_t i = 0; i < meeting->soft->particles.count; i++) {
        Vec3 velocity =
            particles[i].pin_body == NO_ID
                ? particles[i].velocity
                : body_point_velocity(world_body(meeting->world, particles[i].pin_body), particles[i].position);
        squared = max_float(squared, vec3_length_squared(vec3_sub(velocity, meeting->active->drift)));
    }
    return min_float(sqrtf(squared) * meeting->seconds, SURGE_LINKS * meeting->arrays.layout->spacing);
}

bool soft_find_shape_contacts(World *world, ActiveSoft *active) {
    SoftWork *work = soft_work(world);
    const Soft *soft = world_soft(world, active->id);
    float seconds = world->host.workspace->seconds;
    Meeting meeting = {world, work, active, soft, soft_arrays(world, active), seconds, .has_room = true};
    const SoftLayout *layout = meeting.arrays.layout;
    meeting.margin =
        SHAPE_MARGIN_SHARE * layout->spacing + vec3_length(world->gravity) * seconds * seconds + surge_of(&meeting);
    // An arc through the angle a rises above its chord by an eighth of that times the chord.
    float angle = 6 * ELEMENT_GIVE_SHARE * soft->radius / layout->longest;
    meeting.curved_cosine = clamp_float(1 - angle * angle / 2, 0.9f, 0.9999f);
    if (!list_shapes(world, soft, soft->radius + meeting.margin + soft->top_speed * seconds, &work->keys) ||
        !ARRAY_RESIZE(&work->point_contacts, soft->particles.count) ||
        !ARRAY_RESIZE(&work->gaps, layout->group_count) ||
        !ARRAY_RESIZE(&work->found, layout->group_count * SOFT_GROUP))
        return false;
    active->contacts.first = work->contacts.count;
    for (int32_t i = 0; work->keys.count > 0 && i < soft->particles.count; i++)
        work->point_contacts.items[i].count = 0;
    for (int32_t i = 0; i < work->keys.count; i++)
        meet_shape(&meeting, (int32_t)work->keys.items[i]);
    for (int32_t i = 0; work->keys.count > 0 && i < soft->particles.count; i++) {
        const PointContacts *kept = &work->point_contacts.items[i];
        // The nearest is solved last.
        for (int32_t k = kept->count - 1; k >= 0; k--)
            meeting.has_room &= ARRAY_PUSH(&work->contacts, kept->nearest[k]);
    }
    active->contacts.count = work->contacts.count - active->contacts.first;
    for (int32_t i = active->contacts.first; i < work->contacts.count; i++)
        wake_if_asleep(world, world_shape(world, work->contacts.items[i].shape)->body);
    for (int32_t i = 0; i < layout->pins.count; i++)
        wake_if_asleep(world, soft_particles(world, soft)[layout->pins.items[i]].pin_body);
    return meeting.has_room;
}
