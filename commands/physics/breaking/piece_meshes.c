#include "commands/physics/breaking/piece_meshes.h"

#include "core/collision/planar/region.h"
#include "core/collision/shapes/hull.h"
#include "core/dynamics/breaking/fragments.h"
#include "core/scene/mesh_edit.h"
#include "core/scene/transform.h"

// As shares of the mesh's size: ends of cut edges are one point within the first, and cuts keep the second from corners.
#define JOINING_SHARE 1e-5f
#define NUDGE_SHARE 1e-5f

enum { MOST_CORNERS = 3 + SHATTER_MOST_PIECES };

typedef struct {
    const World *world;
    const Breakage *breakage;
    Mesh **meshes;
    Mesh *whole;    // in the body's space
    bool has_parts; // some of it comes from the entity's descendants
    Vec3 middle;
    float size;
    CellWalls walls;
    int32_t first_piece, piece_count; // of the cell
    bool is_open;                     // a cut found an edge with nothing on its other side
} Cutting;

// The whole's surfaces from `first` up to `end` take on the brush that their entity is drawn with.
static void wear_brush(Mesh *whole, int32_t first, int32_t end, const Entity *entity) {
    for (int32_t i = first; i < end; i++) {
        Brush worn = brush_combine(&whole->surfaces.items[i]->brush, &entity->brush);
        brush_assign(&whole->surfaces.items[i]->brush, &worn);
    }
}

static bool append_entity(Mesh *whole, Entity *entity, Pose frame) {
    int32_t first = whole->surfaces.count;
    if (entity->kind != ENTITY_MESH)
        return true;
    if (!mesh_append(whole, entity->mesh, false))
        return false;
    Affine map = affine_mul(affine_inverse(affine_from_pose(frame, vec3(1, 1, 1))), *entity_world_matrix(entity));
    for (int32_t i = first; i < whole->surfaces.count; i++)
        surface_transform(whole->surfaces.items[i], map);
    return true;
}

// With its descendants, but for those that are hidden or move by themselves. A piece is one entity, whose brush would
// tint them all, so where there are any, every brush goes into the surfaces.
static bool flatten(Cutting *cutting, Entity *top) {
    Mesh *whole = cutting->whole;
    Pose frame = entity_drawn_pose(top);
    bool has_room = append_entity(whole, top, frame);
    int32_t own_count = whole->surfaces.count;
    for (Entity *part = entity_next(top, top); has_room && part;) {
        bool is_apart = part->body || part->is_hidden;
        int32_t first = whole->surfaces.count;
        has_room = is_apart || append_entity(whole, part, frame);
        wear_brush(whole, first, whole->surfaces.count, part);
        part = is_apart ? entity_skip(part, top) : entity_next(part, top);
    }
    cutting->has_parts = whole->surfaces.count > own_count;
    if (cutting->has_parts)
        wear_brush(whole, 0, own_count, top);
    return has_room;
}

static int32_t piece_nearest(const Cutting *cutting, Vec3 point) {
    int32_t nearest = cutting->first_piece;
    float least = FLT_MAX;
    for (int32_t i = cutting->first_piece; cutting->piece_count > 1 && i < cutting->first_piece + cutting->piece_count;
         i++) {
        const World *world = cutting->world;
        for (int32_t id = world_body(world, cutting->breakage->pieces[i])->first_shape; id != NO_ID;
             id = world_shape(world, id)->next) {
            Bounds bounds = shape_bounds(&world_shape(world, id)->geometry, POSE_IDENTITY);
            float distance = vec3_distance(point, vec3_min(vec3_max(point, bounds.min), bounds.max));
            nearest = distance < least ? i : nearest;
            least = min_float(distance, least);
        }
    }
    return nearest;
}

static void add_polygon(const Cutting *cutting, int32_t surface_index, const MeshVertex *corners, int32_t count) {
    Mesh *mesh =
        count < 3
            ? NULL
            : cutting
                  ->meshes[piece_nearest(cutting, vec3_lerp(corners[0].position, corners[count / 2].position, 0.5f))];
    Surface *surface = mesh ? mesh->surfaces.items[surface_index] : NULL;
    if (!surface || surface->vertices.count + count > MESH_SIZE_LIMIT ||
        !ARRAY_RESERVE(&surface->vertices, surface->vertices.count + count) ||
        !ARRAY_RESERVE(&surface->triangles, surface->triangles.count + count))
        return;
    for (int32_t i = 0, first = surface->vertices.count; i < count; i++) {
        ARRAY_PUSH_RESERVED(&surface->vertices, corners[i]);
        if (i >= 2)
            ARRAY_PUSH_RESERVED(&surface->triangles, (MeshTriangle){{first, first + i - 1, first + i}});
    }
}

static MeshVertex between(const MeshVertex *from, const MeshVertex *to, float share) {
    MeshVertex vertex = *from;
    vertex.position = vec3_lerp(from->position, to->position, share);
    vertex.normal = vec3_normalize(vec3_lerp(from->normal, to->normal, share));
    for (int32_t i = 0; i < 4; i++) {
        vertex.uv[i / 2][i % 2] += share * (to->uv[i / 2][i % 2] - from->uv[i / 2][i % 2]);
        vertex.color[i] = vertex_color_byte((float)from->color[i] + share * (float)(to->color[i] - from->color[i]));
    }
    return vertex;
}

// Returns how many corners are left, in `corners`.
static int32_t clip_polygon(MeshVertex corners[MOST_CORNERS], int32_t count, const CellWalls *walls,
                            int32_t skipped_wall) {
    for (int32_t wall = 0; wall < walls->count && count > 0; wall++) {
        float heights[MOST_CORNERS], highest = 0;
        for (int32_t i = 0; i < count; i++)
            highest = max_float(heights[i] = half_space_height(walls->planes[wall], corners[i].position), highest);
        if (wall == skipped_wall || !(highest > 0))
            continue;
        MeshVertex kept[MOST_CORNERS];
        int32_t kept_count = 0;
        for (int32_t i = 0, before = count - 1; i < count && kept_count + 2 <= MOST_CORNERS; before = i++) {
            if ((heights[i] > 0) != (heights[before] > 0))
                kept[kept_count++] =
                    between(&corners[before], &corners[i], heights[before] / (heights[before] - heights[i]));
            if (!(heights[i] > 0))
                kept[kept_count++] = corners[i];
        }
        for (count = 0; count < kept_count; count++)
            corners[count] = kept[count];
    }
    return count;
}

static void cut_skin(const Cutting *cutting) {
    for (int32_t i = 0; i < cutting->whole->surfaces.count; i++) {
        const Surface *surface = cutting->whole->surfaces.items[i];
        for (int32_t k = 0; k < surface->triangles.count; k++) {
            MeshVertex corners[MOST_CORNERS];
            if (!surface_triangle_is_whole(surface, surface->triangles.items[k]))
                continue;
            for (int32_t n = 0; n < 3; n++)
                corners[n] = surface->vertices.items[surface->triangles.items[k].corners[n]];
            add_polygon(cutting, i, corners, clip_polygon(corners, 3, &cutting->walls, NO_ID));
        }
    }
}

// Where a plane cuts the whole mesh, in the plane's own axes.
typedef struct {
    HalfSpace plane;
    Vec3 origin, u, v;
    ARRAY(Vec2) points; // each cut edge's start and end
    KeyMap starts;      // from a place to the edge that starts there, plus 1
} Section;

static uint64_t key_of(const Cutting *cutting, Vec2 point) {
    float steps = 1 / (JOINING_SHARE * cutting->size), most = 2 / JOINING_SHARE;
    return (uint64_t)clamp_float(point.x * steps + most / 2 + 0.37f, 1, most) << 32 |
           (uint64_t)clamp_float(point.y * steps + most / 2 + 0.37f, 1, most);
}

static bool add_cut_edge(const Cutting *cutting, Section *section, const Surface *surface, MeshTriangle triangle) {
    Vec2 ends[2] = {{0, 0}, {0, 0}};
    int32_t found = 0;
    for (int32_t i = 0; i < 3; i++) {
        Vec3 from = surface->vertices.items[triangle.corners[i]].position,
             to = surface->vertices.items[triangle.corners[(i + 1) % 3]].position;
        float first = half_space_height(section->plane, from), second = half_space_height(section->plane, to);
        if ((first > 0) == (second > 0))
            continue;
        // Always from the inner end, so that the triangle on the other side gets the same bits.
        Vec3 point =
            first > 0 ? vec3_lerp(to, from, second / (second - first)) : vec3_lerp(from, to, first / (first - second));
        point = vec3_sub(point, section->origin);
        ends[second > 0] = vec2(vec3_dot(point, section->u), vec3_dot(point, section->v));
        found++;
    }
    if (found < 2 || key_of(cutting, ends[0]) == key_of(cutting, ends[1]))
        return true;
    return ARRAY_PUSH(&section->points, ends[0]) && ARRAY_PUSH(&section->points, ends[1]) &&
           key_map_set(&section->starts, key_of(cutting, ends[0]), section->points.count / 2);
}

static bool join_edges(Cutting *cutting, Section *section, Region *region) {
    for (int32_t first = 0; first < section->points.count; first += 2) {
        uint64_t start = key_of(cutting, section->points.items[first]), key = start;
        int32_t before = region->points.count;
        for (int32_t edge; (edge = key_map_get(&section->starts, key)) != 0;) {
            key_map_remove(&section->starts, key);
            if (!ARRAY_PUSH(&region->points, section->points.items[2 * edge - 2]))
                return false;
            key = key_of(cutting, section->points.items[2 * edge - 1]);
        }
        cutting->is_open |= key != start;
        if (key != start || region->points.count < before + 3)
            region->points.count = before;
        else if (!ARRAY_PUSH(&region->ends, region->points.count))
            return false;
    }
    return true;
}

static MeshVertex vertex_on(const Cutting *cutting, const Section *section, Vec2 point) {
    return mesh_vertex(vec3_add_scaled(vec3_add_scaled(section->origin, section->u, point.x), section->v, point.y),
                       section->plane.normal, 0.5f + point.x / cutting->size, 0.5f - point.y / cutting->size);
}

static void fill_ring(Cutting *cutting, const Section *section, int32_t wall, const Vec2 *points, int32_t count) {
    Shape polygon;
    OutlineError error = outline_make_polygon(&polygon, points, count).error;
    cutting->is_open |= error == OUTLINE_CROSSES || error == OUTLINE_TOO_MANY_POINTS;
    if (error)
        return;
    const Outline *outline = polygon.outline;
    for (int32_t piece = 0; piece < outline->piece_count; piece++) {
        MeshVertex corners[MOST_CORNERS];
        int32_t first = outline->starts.items[piece], corner_count = outline->starts.items[piece + 1] - first;
        for (int32_t i = 0; i < corner_count; i++)
            corners[i] = vertex_on(cutting, section, outline->points[outline->corners.items[first + i]]);
        add_polygon(cutting, 0, corners, clip_polygon(corners, corner_count, &cutting->walls, wall));
    }
    shape_release(&polygon);
}

// Most planes between sites are nowhere a wall of the cell.
static bool bounds_cell(const Cutting *cutting, const Section *section, int32_t wall) {
    MeshVertex corners[MOST_CORNERS];
    for (int32_t i = 0; i < 4; i++)
        corners[i] = vertex_on(cutting, section, vec2_scale(vec2(i % 3 ? 1 : -1, i / 2 ? 1 : -1), cutting->size / 2));
    return clip_polygon(corners, 4, &cutting->walls, wall) > 0;
}

static void cover_cut(Cutting *cutting, int32_t wall) {
    HalfSpace plane = cutting->walls.planes[wall];
    Section section = {plane,
                       vec3_add_scaled(cutting->middle, plane.normal, -half_space_height(plane, cutting->middle)),
                       .u = vec3_perpendicular(plane.normal)};
    section.v = vec3_cross(plane.normal, section.u);
    bool goes_on = bounds_cell(cutting, &section, wall);
    for (int32_t i = 0; goes_on && i < cutting->whole->surfaces.count; i++) {
        const Surface *surface = cutting->whole->surfaces.items[i];
        for (int32_t k = 0; goes_on && k < surface->triangles.count; k++)
            if (surface_triangle_is_whole(surface, surface->triangles.items[k]))
                goes_on = add_cut_edge(cutting, &section, surface, surface->triangles.items[k]);
    }
    Region region = {0};
    goes_on = goes_on && join_edges(cutting, &section, &region) &&
              region_open_holes(&region, max_float(NUDGE_SHARE * cutting->size, 2 * OUTLINE_WELD_DISTANCE));
    for (int32_t ring = 0, count; goes_on && ring < region.ends.count; ring++) {
        const Vec2 *points = region_ring(&region, ring, &count);
        fill_ring(cutting, &section, wall, points, count);
    }
    region_free(&region);
    ARRAY_FREE(&section.points);
    key_map_free(&section.starts);
}

static Mesh *empty_like(const Mesh *whole) {
    Mesh *mesh = mesh_create();
    for (int32_t i = 0; mesh && i < whole->surfaces.count; i++) {
        if (!mesh_add_surface(mesh, &whole->surfaces.items[i]->brush)) {
            mesh_release(mesh);
            return NULL;
        }
    }
    return mesh;
}

static void cut_cell(Cutting *cutting) {
    const Breakage *breakage = cutting->breakage;
    int32_t end = cutting->first_piece + cutting->piece_count;
    for (int32_t i = cutting->first_piece; i < end; i++)
        cutting->meshes[i] = empty_like(cutting->whole);
    cell_find_walls(&cutting->walls, breakage->sites, breakage->site_count,
                    breakage->piece_sites[cutting->first_piece]);
    cutting->is_open = false;
    cut_skin(cutting);
    for (int32_t wall = 0; wall < cutting->walls.count; wall++)
        cover_cut(cutting, wall);
    Pose frame = world_body(cutting->world, breakage->body)->pose;
    for (int32_t i = cutting->first_piece; i < end; i++) {
        Mesh *mesh = cutting->meshes[i];
        if (!mesh)
            continue;
        Vec3 origin = pose_unapply(frame, world_body(cutting->world, breakage->pieces[i])->pose.position);
        mesh_transform(mesh, (Affine){MAT3_IDENTITY, vec3_negate(origin)});
        // The inside of a shell now shows.
        for (int32_t k = 0; cutting->is_open && k < mesh->surfaces.count; k++)
            mesh->surfaces.items[k]->brush.effects |= FX_TWO_SIDED;
    }
}

const Brush *piece_meshes_cut(Entity *entity, const World *world, const Breakage *breakage, Mesh **meshes) {
    Cutting cutting = {world, breakage, meshes, .whole = mesh_create()};
    if (cutting.whole && flatten(&cutting, entity)) {
        cutting.middle = bounds_center(mesh_bounds(cutting.whole));
        cutting.size = vec3_length(bounds_size(mesh_bounds(cutting.whole)));
    }
    bool is_sound = cutting.size > 0 && cutting.size < SHAPE_MAX_COORDINATE;
    for (; is_sound && cutting.first_piece < breakage->piece_count; cutting.first_piece += cutting.piece_count) {
        const int32_t *sites = breakage->piece_sites + cutting.first_piece;
        for (cutting.piece_count = 1; cutting.first_piece + cutting.piece_count < breakage->piece_count &&
                                      sites[cutting.piece_count] == sites[0];)
            cutting.piece_count++;
        cut_cell(&cutting);
    }
    mesh_release(cutting.whole);
    return cutting.has_parts || entity->kind != ENTITY_MESH ? NULL : &entity->brush;
}
