#include "core/scene/primitive.h"

#include "core/base/elementary.h"

// A new surface with room for exactly what is about to be added, or NULL.
static Surface *add_sized_surface(Mesh *mesh, int32_t vertex_count, int32_t triangle_count) {
    Surface *surface = mesh ? mesh_add_surface(mesh, NULL) : NULL;
    bool has_room = surface && ARRAY_RESERVE(&surface->vertices, vertex_count) &&
                    ARRAY_RESERVE(&surface->triangles, triangle_count);
    return has_room ? surface : NULL;
}

static Mesh *abandon(Mesh *mesh) {
    mesh_release(mesh);
    return NULL;
}

static void add_vertex(Surface *surface, Vec3 position, Vec3 normal, float u, float v) {
    ARRAY_PUSH_RESERVED(&surface->vertices, mesh_vertex(position, normal, u, v));
}

// The corners run clockwise.
static void add_quad(Surface *surface, int32_t a, int32_t b, int32_t c, int32_t d) {
    surface_push_triangle(surface, a, b, c);
    surface_push_triangle(surface, a, c, d);
}

// A point of the level unit circle. It starts at +Z and runs to the right as seen from outside.
static Vec3 around(float turns) {
    SineCosine angle = exact_sincos_degrees(360 * (double)turns);
    return vec3(0 - (float)angle.sine, 0, (float)angle.cosine);
}

static float share(int32_t part, int32_t whole) {
    return (float)part / (float)whole;
}

Mesh *primitive_cube(void) {
    static const struct {
        Vec3 normal, up;
    } faces[] = {{{0, 0, -1}, {0, 1, 0}}, {{1, 0, 0}, {0, 1, 0}}, {{0, 0, 1}, {0, 1, 0}},
                 {{-1, 0, 0}, {0, 1, 0}}, {{0, 1, 0}, {0, 0, 1}}, {{0, -1, 0}, {0, 0, -1}}};
    Mesh *mesh = mesh_create();
    Surface *surface = add_sized_surface(mesh, 24, 12);
    if (!surface)
        return abandon(mesh);
    for (int32_t face = 0; face < COUNT_OF(faces); face++) {
        Vec3 normal = faces[face].normal, up = faces[face].up, right = vec3_cross(normal, up);
        for (int32_t corner = 0; corner < 4; corner++) {
            float u = corner == 1 || corner == 2, v = corner >= 2;
            add_vertex(surface, vec3_add_scaled(vec3_add_scaled(normal, right, 2 * u - 1), up, 1 - 2 * v), normal, u,
                       v);
        }
        add_quad(surface, 4 * face, 4 * face + 1, 4 * face + 2, 4 * face + 3);
    }
    return mesh;
}

// A pole has a vertex for each slice, so that each can have its own texture coordinate.
static void add_pole(Surface *surface, int32_t slices, float y) {
    for (int32_t i = 0; i < slices; i++)
        add_vertex(surface, vec3(0, y, 0), vec3(0, y, 0), share(2 * i + 1, 2 * slices), y > 0 ? 0 : 1);
}

// Joins two poles and the rings between them, which are the surface's vertices from top to bottom.
static void join_rings(Surface *surface, int32_t slices, int32_t ring_count) {
    int32_t ring = slices + 1, last_ring = slices + (ring_count - 1) * ring;
    for (int32_t i = 0; i < slices; i++)
        surface_push_triangle(surface, i, slices + i + 1, slices + i);
    for (int32_t first = slices; first < last_ring; first += ring)
        for (int32_t i = first; i < first + slices; i++)
            add_quad(surface, i, i + 1, i + ring + 1, i + ring);
    for (int32_t i = last_ring; i < last_ring + slices; i++)
        surface_push_triangle(surface, i, i + 1, i + ring);
}

// A ring of a ball whose middle is at the height `middle`.
static void add_ring(Surface *surface, int32_t slices, double degrees_from_top, float radius, float middle, float v) {
    SineCosine from_top = exact_sincos_degrees(degrees_from_top);
    for (int32_t i = 0; i <= slices; i++) {
        Vec3 normal = vec3_scale(around(share(i, slices)), (float)from_top.sine);
        normal.y = (float)from_top.cosine;
        Vec3 point = vec3_scale(normal, radius);
        point.y += middle;
        add_vertex(surface, point, normal, share(i, slices), v);
    }
}

static Surface *add_rounded_surface(Mesh *mesh, int32_t slices, int32_t ring_count) {
    return add_sized_surface(mesh, 2 * slices + ring_count * (slices + 1), 2 * slices * ring_count);
}

Mesh *primitive_sphere(int32_t bands) {
    int32_t slices = 2 * bands;
    Mesh *mesh = mesh_create();
    Surface *surface = add_rounded_surface(mesh, slices, bands - 1);
    if (!surface)
        return abandon(mesh);
    add_pole(surface, slices, 1);
    for (int32_t band = 1; band < bands; band++)
        add_ring(surface, slices, 180.0 * band / bands, 1, 0, share(band, bands));
    add_pole(surface, slices, -1);
    join_rings(surface, slices, bands - 1);
    return mesh;
}

// Each end takes a third of the texture's height.
Mesh *primitive_capsule(int32_t end_bands) {
    int32_t slices = 4 * end_bands;
    Mesh *mesh = mesh_create();
    Surface *surface = add_rounded_surface(mesh, slices, 2 * end_bands);
    if (!surface)
        return abandon(mesh);
    add_pole(surface, slices, 1);
    for (int32_t band = 1; band <= end_bands; band++)
        add_ring(surface, slices, 90.0 * band / end_bands, 0.5f, 0.5f, share(band, 3 * end_bands));
    for (int32_t band = end_bands; band < 2 * end_bands; band++)
        add_ring(surface, slices, 90.0 * band / end_bands, 0.5f, -0.5f, share(band + end_bands, 3 * end_bands));
    add_pole(surface, slices, -1);
    join_rings(surface, slices, 2 * end_bands);
    return mesh;
}

static void add_disc(Surface *surface, int32_t sides, float y) {
    int32_t first = surface->vertices.count;
    for (int32_t i = 0; i < sides; i++) {
        Vec3 point = around(share(i, sides));
        add_vertex(surface, vec3(point.x, y, point.z), vec3(0, y, 0), 0.5f + point.x / 2, 0.5f - y * point.z / 2);
    }
    for (int32_t i = first + 2; i < first + sides; i++)
        surface_push_triangle(surface, first, y > 0 ? i : i - 1, y > 0 ? i - 1 : i);
}

Mesh *primitive_cylinder(int32_t sides, bool has_ends) {
    Mesh *mesh = mesh_create();
    Surface *wall = add_sized_surface(mesh, 2 * (sides + 1), 2 * sides);
    Surface *ends = has_ends ? add_sized_surface(mesh, 2 * sides, 2 * (sides - 2)) : NULL;
    if (!wall || (has_ends && !ends))
        return abandon(mesh);
    for (int32_t i = 0; i <= sides; i++) {
        Vec3 outward = around(share(i, sides));
        add_vertex(wall, vec3(outward.x, 1, outward.z), outward, share(i, sides), 0);
        add_vertex(wall, vec3(outward.x, -1, outward.z), outward, share(i, sides), 1);
    }
    for (int32_t i = 0; i < 2 * sides; i += 2)
        add_quad(wall, i, i + 2, i + 3, i + 1);
    if (ends) {
        add_disc(ends, sides, 1);
        add_disc(ends, sides, -1);
    }
    return mesh;
}

static Vec3 cone_normal(Vec3 outward) {
    return vec3_normalize(vec3(2 * outward.x, 1, 2 * outward.z));
}

Mesh *primitive_cone(int32_t sides, bool has_base) {
    Mesh *mesh = mesh_create();
    Surface *wall = add_sized_surface(mesh, 2 * sides + 1, sides);
    Surface *base = has_base ? add_sized_surface(mesh, sides, sides - 2) : NULL;
    if (!wall || (has_base && !base))
        return abandon(mesh);
    for (int32_t i = 0; i < sides; i++) {
        float middle = share(2 * i + 1, 2 * sides);
        add_vertex(wall, vec3(0, 1, 0), cone_normal(around(middle)), middle, 0);
        surface_push_triangle(wall, i, sides + i + 1, sides + i);
    }
    for (int32_t i = 0; i <= sides; i++) {
        Vec3 outward = around(share(i, sides));
        add_vertex(wall, vec3(outward.x, -1, outward.z), cone_normal(outward), share(i, sides), 1);
    }
    if (base)
        add_disc(base, sides, -1);
    return mesh;
}
