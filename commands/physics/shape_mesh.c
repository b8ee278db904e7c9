#include "commands/physics/shape_mesh.h"

#include "core/base/elementary.h"
#include "core/collision/query/query.h"
#include "tumble/scene.h"

enum { SEGMENTS = 20, QUARTER = SEGMENTS / 4, ARC_STEPS = 5, PROFILE_LIMIT = 2 * (ARC_STEPS + 1), PLANE_TILES = 16 };

static const float PLANE_TILE_SIZE = 250, DARK_SHADE = 175;

// A point of an outline that is turned about Y, from the top down, with its normal. Both have z = 0.
typedef struct {
    Vec3 point, normal;
} ProfilePoint;

typedef struct {
    ProfilePoint points[PROFILE_LIMIT];
    int32_t count;
} Profile;

static int32_t add_vertex(int32_t surface, Vec3 point, Vec3 normal) {
    Vec3 along = vec3_abs(normal);
    float u = along.x > along.y && along.x > along.z ? point.z : point.x;
    float v = along.y >= along.x && along.y >= along.z ? point.z : point.y;
    int32_t vertex = AddVertex(surface, point.x, point.y, point.z, u, v, 1);
    VertexNormal(surface, vertex, normal.x, normal.y, normal.z);
    return vertex;
}

static void add_face(int32_t surface, Vec3 a, Vec3 b, Vec3 c) {
    Vec3 normal = vec3_normalize(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)));
    int32_t first = add_vertex(surface, a, normal);
    add_vertex(surface, b, normal);
    add_vertex(surface, c, normal);
    AddTriangle(surface, first, first + 1, first + 2);
}

static bool add_front(void *surface, const Vec3 corners[3], int32_t index) {
    (void)index;
    add_face(*(int32_t *)surface, corners[0], corners[1], corners[2]);
    return true;
}

static bool add_both_sides(void *surface, const Vec3 corners[3], int32_t index) {
    add_face(*(int32_t *)surface, corners[0], corners[2], corners[1]);
    return add_front(surface, corners, index);
}

static void add_plane(int32_t surface) {
    for (int32_t tile = 0; tile < PLANE_TILES * PLANE_TILES; tile++) {
        int32_t column = tile % PLANE_TILES - PLANE_TILES / 2, row = tile / PLANE_TILES - PLANE_TILES / 2;
        float x = (float)column * PLANE_TILE_SIZE, z = (float)row * PLANE_TILE_SIZE;
        Vec3 near = {x, 0, z}, far = {x + PLANE_TILE_SIZE, 0, z + PLANE_TILE_SIZE};
        add_face(surface, near, vec3(near.x, 0, far.z), far);
        add_face(surface, near, far, vec3(far.x, 0, near.z));
    }
}

// A ball, with its halves `half_height` from the middle.
static Profile round_profile(float radius, float half_height) {
    Profile profile = {.count = PROFILE_LIMIT};
    for (int32_t i = 0; i < PROFILE_LIMIT; i++) {
        bool is_lower = i > ARC_STEPS;
        float angle = (float)(i - is_lower) * PI_FLOAT / (2 * ARC_STEPS);
        Vec3 normal = {sin_float(angle), cos_float(angle), 0};
        Vec3 center = {0, is_lower ? -half_height : half_height, 0};
        profile.points[i] = (ProfilePoint){vec3_add_scaled(center, normal, radius), normal};
    }
    return profile;
}

// A cylinder, or a cone if the top has no width. A corner is two points, one with each normal.
static Profile straight_profile(float top_radius, float radius, float half_height) {
    Vec3 up = {0, 1, 0}, down = {0, -1, 0}, side = vec3_normalize(vec3(2 * half_height, radius - top_radius, 0));
    Vec3 top = {top_radius, half_height, 0}, bottom = {radius, -half_height, 0};
    return (Profile){
        {{{0, top.y, 0}, up}, {top, up}, {top, side}, {bottom, side}, {bottom, down}, {{0, bottom.y, 0}, down}}, 6};
}

// A hull of spheres has no faces, so a ball is shrunk onto it.
static ProfilePoint shrink_onto(const Shape *shape, Vec3 direction) {
    Vec3 center = shape_mass(shape, 1).center;
    Vec3 inward = vec3_scale(direction, -2 * shape_extents(shape, center).outer);
    CastHit hit = {.point = center, .normal = direction};
    shape_ray_cast(shape, &POSE_IDENTITY, vec3_sub(center, inward), inward, 1, &hit);
    return (ProfilePoint){hit.point, hit.normal};
}

static void add_quarter(int32_t surface, const Shape *shape, const Profile *profile, int32_t quarter) {
    for (int32_t segment = 0; segment <= QUARTER; segment++) {
        Quat turn = quat_from_axis_angle(vec3(0, 1, 0), (float)(quarter * QUARTER + segment) * 2 * PI_FLOAT / SEGMENTS);
        for (int32_t i = 0; i < profile->count; i++) {
            ProfilePoint at = {quat_rotate(turn, profile->points[i].point),
                               quat_rotate(turn, profile->points[i].normal)};
            if (shape->kind == SHAPE_SPHERE_HULL)
                at = shrink_onto(shape, at.normal);
            int32_t vertex = add_vertex(surface, at.point, at.normal);
            if (segment == 0 || i == 0)
                continue;
            int32_t beside = vertex - profile->count;
            AddTriangle(surface, beside - 1, beside, vertex);
            AddTriangle(surface, beside - 1, vertex, vertex - 1);
        }
    }
}

static void add_turned(int32_t mesh, int32_t surface, const Shape *shape, Profile profile) {
    int32_t brush = CreateBrush(DARK_SHADE, DARK_SHADE, DARK_SHADE);
    int32_t dark = shape->kind == SHAPE_SPHERE_HULL ? surface : CreateSurface(mesh, brush);
    FreeBrush(brush);
    for (int32_t quarter = 0; quarter < 4; quarter++)
        add_quarter(quarter % 2 ? dark : surface, shape, &profile, quarter);
}

int32_t shape_mesh_create(const Shape *shape) {
    int32_t mesh = CreateMesh(0), surface = mesh ? CreateSurface(mesh, 0) : 0;
    if (!surface)
        return mesh;
    switch (shape->kind) {
    case SHAPE_SPHERE: add_turned(mesh, surface, shape, round_profile(shape->radius, 0)); break;
    case SHAPE_CAPSULE: add_turned(mesh, surface, shape, round_profile(shape->radius, shape->half_height)); break;
    case SHAPE_SPHERE_HULL: add_turned(mesh, surface, shape, round_profile(1, 0)); break;
    case SHAPE_CYLINDER:
        add_turned(mesh, surface, shape, straight_profile(shape->radius, shape->radius, shape->half_height));
        break;
    case SHAPE_CONE: add_turned(mesh, surface, shape, straight_profile(0, shape->radius, shape->half_height)); break;
    case SHAPE_PLANE: add_plane(surface); break;
    default:
        shape_visit_triangles(shape, bounds_inflate(shape_bounds(shape, POSE_IDENTITY), 1),
                              shape_is_static_only(shape->kind) ? add_both_sides : add_front, &surface);
    }
    return mesh;
}

bool shape_meshes_match(const Shape *a, const Shape *b) {
    if (a->kind != b->kind || shape_data(a))
        return a->kind == b->kind && shape_data(a) == shape_data(b);
    if (a->kind == SHAPE_BOX)
        return vec3_equal(a->half_size, b->half_size);
    return a->kind == SHAPE_PLANE ||
           (a->radius == b->radius && (a->kind == SHAPE_SPHERE || a->half_height == b->half_height));
}

void shape_mesh_paint(int32_t entity, uint32_t color) {
    EntityColor(entity, (float)(color >> 16 & 255), (float)(color >> 8 & 255), (float)(color & 255));
}
