// Finds where a soft may touch shapes in the coming step. Each contact is a plane that lies between the two. A particle
// keeps its few nearest. A link or face has one of its own only where a shape curves between its corners, as a post, a
// corner or a small ball does. This file picks what is worth measuring against each shape, and probes.c measures it.
#include "core/dynamics/soft/meeting.h"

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
        meet_element(meeting, (int32_t[]){point, NO_ID, NO_ID});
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
            meet_element(meeting, points);
    }
}

// Lists in the work's `found` the particles that may come within `reach` of the shape's bounds. Returns how many.
static int32_t list_near_points(const Meeting *meeting, float reach) {
    Vec3 origin = meeting->active->origin;
    Bounds box = {vec3_sub(meeting->shape->bounds.min, origin), vec3_sub(meeting->shape->bounds.max, origin)};
    int32_t *found = meeting->work->found.items, kept = 0;
    int32_t count = SIMD_CHOOSE(meeting->world->host.simd, soft_search_kernels)
                        ->list_points(&meeting->arrays, meeting->body->linear_velocity, meeting->seconds,
                                      bounds_inflate(box, reach), (HalfSpace){0}, found);
    for (int32_t i = 0; i < count && found[i] < meeting->soft->particles.count; i++)
        if (!meeting->body->first_soft_tie || !is_exempt(meeting, found[i]))
            found[kept++] = found[i];
    return kept;
}

// Leaves their gaps in the work's `gaps`.
static void meet_near_points(Meeting *meeting, int32_t count, float reach, float beyond) {
    const int32_t *found = meeting->work->found.items;
    GapGroup *gaps = meeting->work->gaps.items;
    RoundedBox rounded;
    if (as_rounded_box(meeting, &rounded)) {
        SIMD_CHOOSE(meeting->world->host.simd, soft_search_kernels)->measure_gaps(&meeting->arrays, &rounded, gaps);
        for (int32_t i = 0; i < count; i++)
            if (gaps[found[i] / SOFT_GROUP].gap[found[i] % SOFT_GROUP] <= reach)
                meet_rounded_box(meeting, found[i]);
        return;
    }
    GapGroup unmeasured = {0};
    for (int32_t place = 0; place < SOFT_GROUP; place++)
        unmeasured.gap[place] = FLT_MAX;
    for (int32_t i = 0; i < meeting->arrays.layout->group_count; i++)
        gaps[i] = unmeasured;
    meet_points(meeting, found, count, beyond);
}

// Whether the shape faces more than one way where it is within reach of those particles.
static bool curves_near(const Meeting *meeting, int32_t count, float reach) {
    Vec3 first = VEC3_ZERO;
    for (int32_t i = 0; i < count; i++) {
        int32_t point = meeting->work->found.items[i];
        const GapGroup *group = &meeting->work->gaps.items[point / SOFT_GROUP];
        if (group->gap[point % SOFT_GROUP] > reach)
            continue;
        Vec3 normal = group_vector(&group->normal, point % SOFT_GROUP);
        first = vec3_equal(first, VEC3_ZERO) ? normal : first;
        if (1 - vec3_dot(normal, first) > (1 - meeting->curved_cosine) / 4)
            return true;
    }
    return false;
}

static void meet_shape(Meeting *meeting, int32_t id) {
    const World *world = meeting->world;
    meeting->shape_id = id;
    meeting->shape = world_shape(world, id);
    const Body *body = meeting->body = world_body(world, meeting->shape->body);
    meeting->place = matrix_pose_of(body_shape_pose(world, meeting->shape));
    meeting->place.origin = vec3_sub(meeting->place.origin, meeting->active->origin);

    ShapeKind kind = meeting->shape->geometry.kind;
    bool meets_elements = kind != SHAPE_PLANE && (meeting->arrays.is_line || !shape_has_mesh(kind));
    float beyond = meets_elements ? meeting->arrays.layout->longest : 0;
    float swing = vec3_length(body->angular_velocity) * body->turn_radius * meeting->seconds;
    int32_t count = list_near_points(meeting, meeting->margin + meeting->soft->radius + beyond + swing);
    if (count == 0)
        return;
    float travel = (meeting->soft->top_speed + vec3_length(body->linear_velocity)) * meeting->seconds + swing;
    float reach = meeting->margin + travel;
    meet_near_points(meeting, count, reach, beyond);
    if (meets_elements && curves_near(meeting, count, reach + beyond))
        meet_elements(meeting, reach + beyond / 2);
}

bool soft_list_near(const World *world, const Soft *soft, float reach, NearShapes wanted) {
    KeyArray *shapes = &soft_work(world)->keys;
    shapes->count = 0;
    for (int32_t type = 0; type < BODY_TYPE_COUNT; type++) {
        TreeQuery query;
        tree_query_begin(&query, &world->trees[type], bounds_inflate(soft->bounds, reach));
        for (int32_t id; (id = tree_query_next(&query)) != TREE_NONE;) {
            const BodyShape *shape = world_shape(world, id);
            bool is_wanted = wanted == NEAR_WATERS ? shape->sensor && shape->water_density > 0 : !shape->sensor;
            if (is_wanted && filters_allow(world, soft->filter, shape->filter) && !ARRAY_PUSH(shapes, (uint64_t)id))
                return false;
        }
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
    if (!soft_list_near(world, soft, soft->radius + meeting.margin + soft->top_speed * seconds, NEAR_SOLIDS) ||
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
