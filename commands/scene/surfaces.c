// Building meshes from surfaces, vertices and triangles.
#include "generated/scene/surfaces.h"

#include "commands/scene/arguments.h"
#include "commands/scene/handles.h"
#include "core/scene/mesh_edit.h"

/*: topic Surfaces and vertices */

/*: kind surface struct Surface *
    @noun a surface
    @from CreateSurface or GetSurface
 */

// One past the end is no error, though it names nothing: Blitz3D lets `For i=0 To CountVertices(s)` by, and programs
// rely on that.
static bool has_item(int32_t index, int32_t count, const char *items) {
    if (index < 0 || index > count)
        command_fail("index is %d, but the surface has %d %s, numbered from 0", index, count, items);
    return index >= 0 && index < count;
}

static bool has_room(int32_t count, const char *items) {
    return count < MESH_SIZE_LIMIT ||
           command_fail("surface has %d %s, which is the most that one holds; use another", count, items);
}

static MeshVertex *find_vertex(Surface *surface, int32_t index) {
    return has_item(index, surface->vertices.count, "vertices") ? &surface->vertices.items[index] : NULL;
}

/*: CreateSurface(mesh:mesh, brush:brush=0) -> surface
    Adds a surface to a mesh: a set of vertices and triangles that share one look.
    mesh: The mesh, which frees the surface when it goes.
    brush: What to paint it with.
 */
int32_t do_CreateSurface(Entity *mesh, SceneBrush *brush) {
    Surface *surface = mesh_add_surface(mesh->mesh, brush ? &brush->brush : NULL);
    if (!surface)
        return command_fail_memory();
    int32_t handle = surface_handle(surface);
    if (!handle)
        mesh_truncate(mesh->mesh, mesh->mesh->surfaces.count - 1);
    return handle;
}

/*: CountSurfaces(mesh:mesh) -> int
    How many surfaces a mesh has.
    mesh: Which one.
 */
int32_t do_CountSurfaces(Entity *mesh) {
    return mesh->mesh->surfaces.count;
}

/*: GetSurface(mesh:mesh, surface_index) -> surface
    One of a mesh's surfaces.
    mesh: Which mesh.
    surface_index: From 1 to CountSurfaces.
 */
int32_t do_GetSurface(Entity *mesh, int32_t surface_index) {
    int32_t count = mesh->mesh->surfaces.count;
    if (surface_index < 1 || surface_index > count)
        return command_fail("surface_index is %d, but the mesh has %d surface%s, numbered from 1", surface_index, count,
                            count == 1 ? "" : "s");
    return surface_handle(mesh->mesh->surfaces.items[surface_index - 1]);
}

/*: FindSurface(mesh:mesh, brush:brush) -> surface
    The first of a mesh's surfaces that has a brush's look, or 0.
    mesh: Where to look.
    brush: The look.
 */
int32_t do_FindSurface(Entity *mesh, SceneBrush *brush) {
    return surface_handle(mesh_find_surface(mesh->mesh, &brush->brush));
}

/*: PaintSurface(surface:surface, brush:brush)
    Sets a surface's look from a brush.
    surface: What to paint.
    brush: The look.
 */
void do_PaintSurface(Surface *surface, SceneBrush *brush) {
    brush_assign(&surface->brush, &brush->brush);
}

/*: GetSurfaceBrush(surface:surface) -> brush
    A new brush with a surface's look. Free it with FreeBrush.
    surface: Whose look.
 */
int32_t do_GetSurfaceBrush(Surface *surface) {
    return brush_publish(&surface->brush);
}

/*: ClearSurface(surface:surface, clear_vertices=True, clear_triangles=True)
    Empties a surface, to build it again.
    surface: Which one.
    clear_vertices, clear_triangles: Whether to remove these.
 */
void do_ClearSurface(Surface *surface, int32_t clear_vertices, int32_t clear_triangles) {
    if (clear_vertices)
        surface->vertices.count = 0;
    if (clear_triangles)
        surface->triangles.count = 0;
    surface_moved(surface);
}

/*: AddVertex(surface:surface, x#, y#, z#, u#=0, v#=0, w#=1) -> int
    Adds a white vertex to a surface, and returns its index. The first is 0.
    surface: Which one.
    x, y, z: Where it is, in the mesh's coordinates.
    u, v: [any] Its place on a texture: 0,0 is the top left and 1,1 the bottom right.
    w: [any] Kept for VertexW, and not drawn with.
 */
int32_t do_AddVertex(Surface *surface, float x, float y, float z, float u, float v, float w) {
    if (!has_room(surface->vertices.count, "vertices"))
        return 0;
    MeshVertex vertex = mesh_vertex(vec3(x, y, z), VEC3_ZERO, finite_or_zero(u), finite_or_zero(v));
    vertex.uv[0][2] = vertex.uv[1][2] = finite_or_zero(w);
    if (!ARRAY_PUSH(&surface->vertices, vertex))
        return command_fail_memory();
    surface_moved(surface);
    return surface->vertices.count - 1;
}

/*: AddTriangle(surface:surface, v0, v1, v2) -> int
    Adds a triangle to a surface, and returns its index. It counts once all its vertices exist.
    surface: Which one.
    v0, v1, v2: [0..] Its vertices, clockwise as seen from the front.
 */
int32_t do_AddTriangle(Surface *surface, int32_t v0, int32_t v1, int32_t v2) {
    if (!has_room(surface->triangles.count, "triangles"))
        return 0;
    if (!ARRAY_PUSH(&surface->triangles, (MeshTriangle){{v0, v1, v2}}))
        return command_fail_memory();
    surface_moved(surface);
    return surface->triangles.count - 1;
}

/*: Count{Vertices,Triangles}(surface:surface) -> int
    How many a surface has.
    surface: Which one.
 */
int32_t do_CountVerticesTriangles(Surface *surface, int32_t which) {
    return which == 0 ? surface->vertices.count : surface->triangles.count;
}

/*: TriangleVertex(surface:surface, index, vertex) -> int
    The index of the vertex at one corner of a triangle.
    surface: Which surface.
    index: Which triangle, from 0.
    vertex: [0..2] Which corner.
 */
int32_t do_TriangleVertex(Surface *surface, int32_t index, int32_t vertex) {
    return has_item(index, surface->triangles.count, "triangles") ? surface->triangles.items[index].corners[vertex] : 0;
}

/*: VertexCoords(surface:surface, index, x#, y#, z#)
    Moves a vertex.
    surface: Which surface.
    index: Which vertex, from 0.
    x, y, z: Where to, in the mesh's coordinates.
 */
void do_VertexCoords(Surface *surface, int32_t index, float x, float y, float z) {
    MeshVertex *vertex = find_vertex(surface, index);
    if (vertex) {
        vertex->position = vec3(x, y, z);
        surface_moved(surface);
    }
}

/*: VertexNormal(surface:surface, index, nx#, ny#, nz#)
    Sets which way a vertex faces, for lighting.
    surface: Which surface.
    index: Which vertex, from 0.
    nx, ny, nz: [any] The direction.
    @see UpdateNormals
 */
void do_VertexNormal(Surface *surface, int32_t index, float nx, float ny, float nz) {
    MeshVertex *vertex = find_vertex(surface, index);
    if (vertex) {
        vertex->normal = vec3(finite_or_zero(nx), finite_or_zero(ny), finite_or_zero(nz));
        surface_restyled(surface);
    }
}

/*: VertexColor(surface:surface, index, red#, green#, blue#, alpha#=1)
    Colours a vertex. This shows with EntityFX 2, and its alpha with 2+32.
    surface: Which surface.
    index: Which vertex, from 0.
    red, green, blue: [any] From 0 to 255.
    alpha: [any] From 0 to 1.
 */
void do_VertexColor(Surface *surface, int32_t index, float red, float green, float blue, float alpha) {
    MeshVertex *vertex = find_vertex(surface, index);
    if (!vertex)
        return;
    const float channels[] = {red, green, blue, 255 * alpha};
    for (int32_t i = 0; i < COUNT_OF(channels); i++)
        vertex->color[i] = vertex_color_byte(channels[i]);
    surface_restyled(surface);
}

/*: VertexTexCoords(surface:surface, index, u#, v#, w#=1, coord_set=0)
    Sets a vertex's place on a texture.
    surface: Which surface.
    index: Which vertex, from 0.
    u, v: [any] 0,0 is the top left and 1,1 the bottom right.
    w: [any] Kept for VertexW, and not drawn with.
    coord_set: [0..1] Which of its two sets of coordinates.
    @see TextureCoords
 */
void do_VertexTexCoords(Surface *surface, int32_t index, float u, float v, float w, int32_t coord_set) {
    MeshVertex *vertex = find_vertex(surface, index);
    if (!vertex)
        return;
    vertex->uv[coord_set][0] = finite_or_zero(u);
    vertex->uv[coord_set][1] = finite_or_zero(v);
    vertex->uv[coord_set][2] = finite_or_zero(w);
    surface_restyled(surface);
}

/*: Vertex{X,Y,Z}(surface:surface, index) -> float
    Where a vertex is, in the mesh's coordinates.
    surface: Which surface.
    index: Which vertex, from 0.
 */
float do_VertexXYZ(Surface *surface, int32_t index, int32_t which) {
    const MeshVertex *vertex = find_vertex(surface, index);
    return vertex ? vec3_component(vertex->position, which) : 0;
}

/*: VertexN{X,Y,Z}(surface:surface, index) -> float
    Which way a vertex faces.
    surface: Which surface.
    index: Which vertex, from 0.
 */
float do_VertexNXYZ(Surface *surface, int32_t index, int32_t which) {
    const MeshVertex *vertex = find_vertex(surface, index);
    return vertex ? vec3_component(vertex->normal, which) : 0;
}

/*: Vertex{Red,Green,Blue,Alpha}(surface:surface, index) -> float
    A vertex's colour, from 0 to 255, or its alpha, from 0 to 1.
    surface: Which surface.
    index: Which vertex, from 0.
 */
float do_VertexRedGreenBlueAlpha(Surface *surface, int32_t index, int32_t which) {
    const MeshVertex *vertex = find_vertex(surface, index);
    return vertex ? (float)vertex->color[which] / (which == 3 ? 255.0f : 1.0f) : 0;
}

/*: Vertex{U,V,W}(surface:surface, index, coord_set=0) -> float
    A vertex's place on a texture.
    surface: Which surface.
    index: Which vertex, from 0.
    coord_set: [0..1] Which of its two sets of coordinates.
 */
float do_VertexUVW(Surface *surface, int32_t index, int32_t coord_set, int32_t which) {
    const MeshVertex *vertex = find_vertex(surface, index);
    return vertex ? vertex->uv[coord_set][which] : 0;
}
