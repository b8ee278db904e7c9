#include "tests/unit/collision/specimens.h"

#include "core/collision/shapes/hull.h"
#include "core/collision/shapes/sphere_hull.h"

const ShapeKind CONVEX_KINDS[CONVEX_KIND_COUNT] = {SHAPE_BOX,  SHAPE_SPHERE, SHAPE_CAPSULE,    SHAPE_CYLINDER,
                                                   SHAPE_CONE, SHAPE_HULL,   SHAPE_SPHERE_HULL};

Shape specimen_convex(TestRandom *random, ShapeKind kind) {
    Vec3 size = vec3_add(vec3_abs(test_random_vec3(random, 0.9f)), vec3(0.08f, 0.08f, 0.08f));
    if (kind == SHAPE_BOX)
        return (Shape){kind, .half_size = size};
    if (kind != SHAPE_HULL && kind != SHAPE_SPHERE_HULL)
        return (Shape){kind, .radius = size.x, .half_height = kind == SHAPE_SPHERE ? 0 : size.y};
    Vec3 points[20];
    float radii[20];
    int32_t count = kind == SHAPE_HULL ? test_random_int(random, 6, 20) : test_random_int(random, 2, 5);
    for (int32_t i = 0; i < count; i++) {
        points[i] = vec3_mul(specimen_direction(random), size);
        radii[i] = kind == SHAPE_HULL ? 0 : test_random_float(random, 0.05f, 0.4f);
    }
    Shape shape;
    ASSERT(shape_make_sphere_hull(&shape, points, radii, count) == SHAPE_OK);
    return shape;
}

Vec3 specimen_direction(TestRandom *random) {
    for (;;) {
        Vec3 v = test_random_vec3(random, 1);
        if (vec3_length(v) > 0.1f && vec3_length(v) < 1)
            return vec3_normalize(v);
    }
}

Pose specimen_pose(TestRandom *random, float reach) {
    Vec3 position = test_random_vec3(random, reach), angles = test_random_vec3(random, 180);
    if (test_random_int(random, 0, 3) == 0)
        angles = vec3(90 * floorf(angles.x / 90), 90 * floorf(angles.y / 90), 90 * floorf(angles.z / 90));
    return (Pose){position, quat_from_euler(angles.x, angles.y, angles.z)};
}

static float local_reach(const Shape *shape, Vec3 d) {
    float across = sqrtf(d.x * d.x + d.z * d.z), reach = -FLT_MAX;
    switch (shape->kind) {
    case SHAPE_BOX: return vec3_dot(vec3_abs(d), shape->half_size);
    case SHAPE_SPHERE: return shape->radius;
    case SHAPE_CAPSULE: return shape->radius + fabsf(d.y) * shape->half_height;
    case SHAPE_CYLINDER: return shape->radius * across + fabsf(d.y) * shape->half_height;
    case SHAPE_CONE: return max_float(shape->radius * across - d.y * shape->half_height, d.y * shape->half_height);
    case SHAPE_HULL:
        for (int32_t i = 0; i < shape->hull->vertex_count; i++)
            reach = max_float(reach, vec3_dot(shape->hull->vertices[i], d));
        return reach;
    default:
        for (int32_t i = 0; i < shape->sphere_hull->count; i++)
            reach = max_float(reach, vec3_dot(shape->sphere_hull->spheres[i].center, d) +
                                         shape->sphere_hull->spheres[i].radius);
        return reach;
    }
}

float slow_reach(const Shape *shape, Pose pose, Vec3 direction) {
    return local_reach(shape, quat_unrotate(pose.rotation, direction)) + vec3_dot(pose.position, direction);
}

float slow_separation(const Shape *a, Pose pose_a, const Shape *b, Pose pose_b, Vec3 hint) {
    TestRandom random = {7};
    Vec3 best = {0, 1, 0};
    float widest = -FLT_MAX, spread = 8;
    for (int32_t i = 0; i < 500; i++) {
        spread *= i < 100 ? 1 : 0.975f;
        Vec3 trial = vec3_normalize(
            i == 300 && vec3_length(hint) > 0 ? hint : vec3_add(best, test_random_vec3(&random, spread)));
        float gap = -slow_reach(b, pose_b, vec3_negate(trial)) - slow_reach(a, pose_a, trial);
        best = gap > widest ? trial : best;
        widest = max_float(gap, widest);
    }
    return widest;
}

float slow_point_distance(const Shape *shape, Pose pose, Vec3 point, Vec3 hint) {
    return slow_separation(shape, pose, &(Shape){SHAPE_SPHERE, .radius = 0}, (Pose){point, QUAT_IDENTITY}, hint);
}

void model_add_triangle(Model *model, Vec3 a, Vec3 b, Vec3 c) {
    const Vec3 corners[] = {a, b, c};
    for (int32_t i = 0; i < 3; i++)
        ASSERT(ARRAY_PUSH(&model->indices, model->vertices.count) && ARRAY_PUSH(&model->vertices, corners[i]));
}

static void add_quad(Model *model, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    model_add_triangle(model, a, b, c);
    model_add_triangle(model, a, c, d);
}

void model_add_box(Model *model, Vec3 center, Vec3 half_size) {
    SmallHull room;
    const Hull *box = hull_of_box(&room, half_size);
    for (const uint8_t *at = box->corners; at < box->corners + 24; at += 4)
        add_quad(model, vec3_add(center, box->vertices[at[0]]), vec3_add(center, box->vertices[at[1]]),
                 vec3_add(center, box->vertices[at[2]]), vec3_add(center, box->vertices[at[3]]));
}

static Vec3 turned(Vec3 point, int32_t step, int32_t segments) {
    return quat_rotate(quat_from_axis_angle(vec3(0, 1, 0), 2 * PI_FLOAT * (float)(step % segments) / (float)segments),
                       point);
}

void model_add_turned(Model *model, const Vec3 *outline, int32_t count, int32_t segments) {
    for (int32_t i = 1; i < count; i++)
        for (int32_t k = 0; k < segments; k++)
            add_quad(model, turned(outline[i - 1], k, segments), turned(outline[i - 1], k + 1, segments),
                     turned(outline[i], k + 1, segments), turned(outline[i], k, segments));
}

static Vec3 grid_point(int32_t column, int32_t row, int32_t cells, float amplitude) {
    float x = (float)column - (float)cells / 2, z = (float)row - (float)cells / 2;
    return vec3(x, amplitude * sinf(x) * cosf(z), z);
}

void model_add_grid(Model *model, int32_t cells, float amplitude) {
    for (int32_t row = 0; row < cells; row++)
        for (int32_t column = 0; column < cells; column++)
            add_quad(model, grid_point(column, row, cells, amplitude), grid_point(column, row + 1, cells, amplitude),
                     grid_point(column + 1, row + 1, cells, amplitude), grid_point(column + 1, row, cells, amplitude));
}

TriangleList model_triangles(const Model *model) {
    return (TriangleList){model->vertices.items, model->indices.items, model->vertices.count, model->indices.count / 3};
}

Shape model_into_mesh(Model *model) {
    Shape shape;
    ASSERT(shape_make_mesh(&shape, model_triangles(model)) == SHAPE_OK);
    model_free(model);
    return shape;
}

Shape model_into_parts(Model *model) {
    Shape shape;
    ASSERT(shape_make_parts(&shape, model_triangles(model)) == SHAPE_OK);
    model_free(model);
    return shape;
}

void model_free(Model *model) {
    ARRAY_FREE(&model->vertices);
    ARRAY_FREE(&model->indices);
}
