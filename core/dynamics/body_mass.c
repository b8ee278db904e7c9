// A body's mass, centre, inertia and extents, from its shapes.
#include "core/dynamics/internal.h"
#include "core/dynamics/limits.h"

enum { JACOBI_ITERATIONS = 12 };

static void rotate_columns(double matrix[3][3], int32_t p, int32_t q, double cosine, double sine) {
    for (int32_t row = 0; row < 3; row++) {
        double first = matrix[row][p], second = matrix[row][q];
        matrix[row][p] = cosine * first - sine * second;
        matrix[row][q] = sine * first + cosine * second;
    }
}

static void transpose(double matrix[3][3]) {
    for (int32_t p = 0; p < 3; p++) {
        int32_t q = (p + 1) % 3;
        double kept = matrix[p][q];
        matrix[p][q] = matrix[q][p];
        matrix[q][p] = kept;
    }
}

// Jacobi's method. Leaves the principal moments on the diagonal, and returns the rotation from their axes.
static Quat diagonalise(double inertia[3][3]) {
    double axes[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int32_t i = 0; i < 3 * JACOBI_ITERATIONS; i++) {
        int32_t p = i % 3, q = (i + 1) % 3;
        if (!(fabs(inertia[p][q]) > 1e-7 * (fabs(inertia[p][p]) + fabs(inertia[q][q]))))
            continue;
        double ratio = (inertia[q][q] - inertia[p][p]) / (2 * inertia[p][q]);
        double tangent = (ratio < 0 ? -1 : 1) / (fabs(ratio) + sqrt(ratio * ratio + 1));
        double cosine = 1 / sqrt(tangent * tangent + 1), sine = tangent * cosine;
        rotate_columns(inertia, p, q, cosine, sine);
        transpose(inertia);
        rotate_columns(inertia, p, q, cosine, sine);
        rotate_columns(axes, p, q, cosine, sine);
    }
    Vec3 columns[3];
    for (int32_t i = 0; i < 3; i++)
        columns[i] = vec3((float)axes[0][i], (float)axes[1][i], (float)axes[2][i]);
    return quat_from_matrix((Mat3){columns[0], columns[1], columns[2]});
}

static Vec3 invertible_moments(Vec3 moments, float mass) {
    float least = max_float(vec3_greatest(moments) * LEAST_MOMENT_SHARE, LEAST_INERTIA_PER_KG * mass);
    return vec3_max(moments, vec3(least, least, least));
}

Vec3 body_moments(const Body *body) {
    Mat3 axes = mat3_transpose(quat_to_matrix(body->principal_axes));
    return vec3(vec3_dot(vec3_mul(axes.x, axes.x), body->inertia), vec3_dot(vec3_mul(axes.y, axes.y), body->inertia),
                vec3_dot(vec3_mul(axes.z, axes.z), body->inertia));
}

// The body's own axes become its principal ones.
static void apply_custom_inertia(Body *body) {
    Vec3 custom = body->custom_inertia, own = body_moments(body);
    if (vec3_equal(custom, VEC3_ZERO))
        return;
    own = vec3(custom.x > 0 ? custom.x : own.x, custom.y > 0 ? custom.y : own.y, custom.z > 0 ? custom.z : own.z);
    body->inertia = invertible_moments(own, body->mass);
    body->principal_axes = QUAT_IDENTITY;
}

// Sets the inertia for one kilogram, and returns the shapes' centre of mass. A program that moves the centre keeps
// this inertia, as it would by moving ballast.
static Vec3 derive_unit_inertia(const World *world, Body *body, const MassSum *sum) {
    double c[3] = {sum->moment[0] / sum->mass, sum->moment[1] / sum->mass, sum->moment[2] / sum->mass};
    double reach = c[0] * c[0] + c[1] * c[1] + c[2] * c[2], inertia[3][3];
    for (int32_t i = 0; i < 3; i++)
        for (int32_t k = 0; k < 3; k++)
            inertia[i][k] = sum->inertia[i][k] / sum->mass - ((i == k ? reach : 0) - c[i] * c[k]);
    if (world->planar)
        inertia[0][0] = inertia[1][1] = inertia[2][2];
    else
        body->principal_axes = diagonalise(inertia);
    Vec3 moments = {(float)inertia[0][0], (float)inertia[1][1], (float)inertia[2][2]};
    body->inertia = invertible_moments(moments, 1);
    return limit_coordinates(vec3((float)c[0], (float)c[1], (float)c[2]), GREATEST_LOCAL_CENTER);
}

// The part of a shape's reach that is the same whichever way it is turned.
static float rounding_of(const Shape *shape) {
    ShapeKind kind = shape->kind;
    bool is_rounded = kind == SHAPE_SPHERE || kind == SHAPE_CAPSULE || kind == SHAPE_CIRCLE || kind == SHAPE_CAPSULE_2D;
    return is_rounded ? shape->radius : 0;
}

static void derive_extents(World *world, Body *body, Vec3 local_center) {
    body->inner_extent = SHAPE_MAX_COORDINATE;
    body->outer_extent = body->turn_radius = 0;
    body->can_hang = body->type == BODY_DYNAMIC && body->first_shape != NO_ID &&
                     (body->shape_count > 1 || shape_is_concave(&world_shape(world, body->first_shape)->geometry));
    if (body->type == BODY_STATIC)
        return;
    float nearest = FLT_MAX; // within this of the centre lies the whole of some shape
    for (int32_t id = body->first_shape; id != NO_ID; id = world_shape(world, id)->next) {
        const BodyShape *shape = world_shape(world, id);
        ShapeExtents extents = shape_extents(&shape->geometry, pose_unapply(shape->offset, local_center));
        if (!shape_is_static_only(shape->geometry.kind))
            body->inner_extent = min_float(body->inner_extent, extents.inner);
        body->outer_extent = max_float(body->outer_extent, extents.outer);
        nearest = min_float(nearest, extents.outer);
        body->turn_radius = max_float(body->turn_radius, extents.outer - rounding_of(&shape->geometry));
    }
    bool holds_center = body->shape_count == 1 && !body->has_custom_center &&
                        world_shape(world, body->first_shape)->density > 0 &&
                        !shape_is_static_only(world_shape(world, body->first_shape)->geometry.kind);
    if (body->type == BODY_DYNAMIC && body->shape_count > 0 && !holds_center)
        world->farthest_center = max_float(world->farthest_center, nearest);
}

void bodies_refresh_extents(World *world) {
    for (int32_t i = 0; world->has_stale_extents && i < world->mass_ledgers.count; i++) {
        MassLedger *ledger = &world->mass_ledgers.items[i];
        Body *body = world_body(world, ledger->body);
        if (ledger->has_stale_extents)
            derive_extents(world, body, body->local_center);
        ledger->has_stale_extents = false;
    }
    world->has_stale_extents = false;
}

Vec3 body_derive_mass(World *world, int32_t id) {
    Body *body = world_body(world, id);
    bool had_ledger = body->ledger != 0;
    MassSum sum = body->type != BODY_STATIC ? mass_sum_of(world, id) : (MassSum){0};
    body->principal_axes = QUAT_IDENTITY;
    body->inertia = vec3(BARE_INERTIA_PER_KG, BARE_INERTIA_PER_KG, BARE_INERTIA_PER_KG);
    Vec3 center = sum.mass > 0 ? derive_unit_inertia(world, body, &sum) : VEC3_ZERO;
    if (body->has_custom_center)
        center = body->local_center;
    float shapes_mass = sum.mass > (double)GREATEST_MASS ? GREATEST_MASS : sum.mass > 0 ? (float)sum.mass : 1;
    body->mass = clamp_float(body->custom_mass > 0 ? body->custom_mass : shapes_mass, LEAST_MASS, GREATEST_MASS);
    body->inertia = vec3_scale(body->inertia, body->mass);
    apply_custom_inertia(body);
    body->inverse_mass = body->type == BODY_DYNAMIC ? 1 / body->mass : 0;
    if (had_ledger)
        world->has_stale_extents = world->mass_ledgers.items[body->ledger - 1].has_stale_extents = true;
    else
        derive_extents(world, body, center);
    return center;
}

void body_mass_changed(World *world, int32_t id) {
    Body *body = world_body(world, id);
    Vec3 local_center = body_derive_mass(world, id), center = pose_apply(body->pose, local_center);
    bool has_moved = !vec3_equal(center, body->center);
    if (has_moved)
        body->linear_velocity = limit_length(
            without_axes(body_point_velocity(body, center), body_position_locks(world, body)), GREATEST_SPEED);
    body->local_center = local_center;
    body->center = center;
    if (has_moved || body->type != BODY_STATIC)
        body_disturb(world, id, NO_ID);
}

void body_set_mass(World *world, int32_t id, float mass) {
    world_body(world, id)->custom_mass = mass;
    body_mass_changed(world, id);
}

void body_set_inertia(World *world, int32_t id, Vec3 moments) {
    world_body(world, id)->custom_inertia = moments;
    body_mass_changed(world, id);
}

void body_set_center_of_mass(World *world, int32_t id, Vec3 local_center) {
    world_body(world, id)->has_custom_center = true;
    world_body(world, id)->local_center = local_center;
    body_mass_changed(world, id);
}

static Mat3 along_principal_axes(const Body *body, Vec3 diagonal) {
    if (diagonal.x == diagonal.y && diagonal.y == diagonal.z)
        return mat3_diagonal(diagonal);
    Mat3 axes = quat_to_matrix(quat_mul(body->pose.rotation, body->principal_axes));
    Mat3 scaled = {vec3_scale(axes.x, diagonal.x), vec3_scale(axes.y, diagonal.y), vec3_scale(axes.z, diagonal.z)};
    return mat3_mul(scaled, mat3_transpose(axes));
}

Mat3 body_inertia(const Body *body) {
    return along_principal_axes(body, body->inertia);
}

Vec3 body_inverse_mass(const World *world, const Body *body) {
    float inverse = body->inverse_mass;
    return without_axes(vec3(inverse, inverse, inverse), body_position_locks(world, body));
}

// The inverse inertia once an axis is held by whatever torque that takes: a Schur complement.
static Mat3 lock_axis(Mat3 inverse, int32_t axis) {
    Vec3 columns[3] = {inverse.x, inverse.y, inverse.z}, held = columns[axis];
    float pivot = vec3_component(held, axis);
    for (int32_t i = 0; i < 3; i++) {
        float share = pivot > 0 ? vec3_component(held, i) / pivot : 0;
        Vec3 column = vec3_add_scaled(columns[i], held, -share);
        columns[i] = i == axis ? VEC3_ZERO : without_axes(column, (uint8_t)(1 << axis));
    }
    return (Mat3){columns[0], columns[1], columns[2]};
}

Mat3 body_inverse_inertia(const World *world, const Body *body) {
    uint8_t locks = body_rotation_locks(world, body);
    if (body->type != BODY_DYNAMIC || locks == AXIS_ALL)
        return mat3_diagonal(VEC3_ZERO);
    Vec3 moments = {1 / body->inertia.x, 1 / body->inertia.y, 1 / body->inertia.z};
    if (world->planar)
        return mat3_diagonal(without_axes(moments, locks));
    Mat3 inverse = along_principal_axes(body, moments);
    for (int32_t axis = 0; locks && axis < 3; axis++)
        if (locks >> axis & 1)
            inverse = lock_axis(inverse, axis);
    return inverse;
}
