// Making meshes, and changing them as a whole.
#include "generated/scene/meshes.h"

#include "commands/scene/arguments.h"
#include "commands/scene/handles.h"
#include "core/scene/mesh_edit.h"
#include "core/scene/primitive.h"

/*: topic Meshes */

/*: kind mesh of entity
    @noun a mesh
    @from CreateCube, CreateMesh or LoadMesh
 */
bool is_mesh(Entity *entity) {
    return entity->kind == ENTITY_MESH;
}

/*: CreateMesh(parent:entity=0) -> mesh
    Makes an empty mesh, to build with CreateSurface, AddVertex and AddTriangle.
    parent: What it moves with.
 */
int32_t do_CreateMesh(Entity *parent) {
    return mesh_publish(mesh_create(), parent);
}

/*: CreateCube(parent:entity=0) -> mesh
    Makes a cube 2 units wide, from -1 to 1 on each axis.
    parent: What it moves with.
 */
int32_t do_CreateCube(Entity *parent) {
    return mesh_publish(primitive_cube(), parent);
}

/*: CreateSphere(segments=8, parent:entity=0) -> mesh
    Makes a ball 2 units wide.
    segments: [0..500] How many bands it has from pole to pole, 2 at the least. It has twice as many slices.
    parent: What it moves with.
 */
int32_t do_CreateSphere(int32_t segments, Entity *parent) {
    return mesh_publish(primitive_sphere(max_int(segments, 2)), parent);
}

/*: CreateCapsule(segments=8, parent:entity=0) -> mesh
    Makes an upright cylinder with round ends, 1 unit wide and 2 high.
    segments: [0..500] How many bands its two ends have together, as for CreateSphere. An odd number is rounded up.
    parent: What it moves with.
    @see PhysicsBodyFit, CreatePhysicsCharacter
 */
int32_t do_CreateCapsule(int32_t segments, Entity *parent) {
    return mesh_publish(primitive_capsule(max_int((segments + 1) / 2, 1)), parent);
}

/*: CreateCylinder(segments=8, solid=True, parent:entity=0) -> mesh
    Makes an upright cylinder 2 units wide and 2 high.
    segments: [0..10000] How many sides it has, 3 at the least.
    solid: False leaves its ends open.
    parent: What it moves with.
 */
int32_t do_CreateCylinder(int32_t segments, int32_t solid, Entity *parent) {
    return mesh_publish(primitive_cylinder(max_int(segments, 3), solid != 0), parent);
}

/*: CreateCone(segments=8, solid=True, parent:entity=0) -> mesh
    Makes a cone 2 units wide and 2 high, with its tip up.
    segments: [0..10000] How many sides it has, 3 at the least.
    solid: False leaves its base open.
    parent: What it moves with.
 */
int32_t do_CreateCone(int32_t segments, int32_t solid, Entity *parent) {
    return mesh_publish(primitive_cone(max_int(segments, 3), solid != 0), parent);
}

/*: CopyMesh(mesh:mesh, parent:entity=0) -> mesh
    Makes a new mesh with its own copy of another's surfaces, and nothing else of it. Those that look alike are joined.
    mesh: What to copy.
    parent: What the copy moves with.
    @see CopyEntity
 */
int32_t do_CopyMesh(Entity *mesh, Entity *parent) {
    Mesh *copy = mesh_create();
    if (copy && mesh_append(copy, mesh->mesh, true))
        return mesh_publish(copy, parent);
    mesh_release(copy);
    return command_fail_memory();
}

/*: AddMesh(source_mesh:mesh, dest_mesh:mesh)
    Adds one mesh's triangles to another, joining surfaces that have the same look. Where the entities are does not count.
    source_mesh: What to add.
    dest_mesh: The mesh that grows.
 */
void do_AddMesh(Entity *source_mesh, Entity *dest_mesh) {
    MeshSize added = mesh_size(source_mesh->mesh), held = mesh_size(dest_mesh->mesh);
    if (added.vertices > MESH_SIZE_LIMIT - held.vertices || added.triangles > MESH_SIZE_LIMIT - held.triangles)
        command_fail("dest_mesh would have more than %d vertices or triangles; use several meshes", MESH_SIZE_LIMIT);
    else if (!mesh_append(dest_mesh->mesh, source_mesh->mesh, true))
        command_fail_memory();
}

/*: ScaleMesh(mesh:mesh, x_scale#, y_scale#, z_scale#)
    Multiplies the coordinates of all a mesh's vertices.
    mesh: What to stretch. Its copies from CopyEntity change too.
    x_scale, y_scale, z_scale: The factors.
 */
void do_ScaleMesh(Entity *mesh, float x_scale, float y_scale, float z_scale) {
    mesh_transform(mesh->mesh, affine_from_pose(POSE_IDENTITY, vec3(x_scale, y_scale, z_scale)));
}

/*: RotateMesh(mesh:mesh, pitch#, yaw#, roll#)
    Turns all a mesh's vertices about its origin.
    mesh: What to turn.
    pitch, yaw, roll: {degrees} As for RotateEntity.
 */
void do_RotateMesh(Entity *mesh, float pitch, float yaw, float roll) {
    mesh_transform(mesh->mesh, (Affine){quat_to_matrix(quat_from_euler(pitch, yaw, roll)), VEC3_ZERO});
}

/*: PositionMesh(mesh:mesh, x#, y#, z#)
    Moves all a mesh's vertices, leaving its origin where it is.
    mesh: What to move.
    x, y, z: How far.
 */
void do_PositionMesh(Entity *mesh, float x, float y, float z) {
    mesh_transform(mesh->mesh, (Affine){MAT3_IDENTITY, {x, y, z}});
}

/*: FitMesh(mesh:mesh, x#, y#, z#, width#, height#, depth#, uniform=False)
    Stretches and moves a mesh's vertices to fill a box.
    mesh: What to fit.
    x, y, z: The box's lowest corner.
    width, height, depth: Its size.
    uniform: True keeps the mesh's proportions, and centres it in the box.
 */
void do_FitMesh(Entity *mesh, float x, float y, float z, float width, float height, float depth, int32_t uniform) {
    mesh_fit(mesh->mesh, box_from_corner(x, y, z, width, height, depth), uniform != 0);
}

/*: FlipMesh(mesh:mesh)
    Turns a mesh inside out, so that it is seen, picked and collided with from the other side.
    mesh: Which one.
 */
void do_FlipMesh(Entity *mesh) {
    mesh_flip(mesh->mesh);
}

/*: UpdateNormals(mesh:mesh)
    Works out which way each vertex faces, for lighting. Vertices of a surface that share a position are smoothed together.
    mesh: Which one.
 */
void do_UpdateNormals(Entity *mesh) {
    if (!mesh_update_normals(mesh->mesh))
        command_fail_memory();
}

/*: PaintMesh(mesh:mesh, brush:brush)
    Paints every surface of a mesh.
    mesh: What to paint.
    brush: The look.
 */
void do_PaintMesh(Entity *mesh, SceneBrush *brush) {
    for (int32_t i = 0; i < mesh->mesh->surfaces.count; i++)
        brush_assign(&mesh->mesh->surfaces.items[i]->brush, &brush->brush);
}

/*: LightMesh(mesh:mesh, red#, green#, blue#, range#=0, x#=0, y#=0, z#=0)
    Adds light to a mesh's vertex colours, which start white and show with EntityFX 2.
    mesh: What to light.
    red, green, blue: [any] The light's colour. -255,-255,-255 makes the vertices black.
    range: The distance at which the light has that colour. With 0 every vertex gets all of it.
    x, y, z: Where the light is, in the mesh's coordinates.
 */
void do_LightMesh(Entity *mesh, float red, float green, float blue, float range, float x, float y, float z) {
    mesh_add_light(mesh->mesh, color_from_bytes(red, green, blue), range, vec3(x, y, z));
}

/*: Mesh{Width,Height,Depth}(mesh:mesh) -> float
    The size of the box around a mesh's vertices. ScaleEntity does not count.
    mesh: Which one.
 */
float do_MeshWidthHeightDepth(Entity *mesh, int32_t which) {
    return vec3_component(bounds_size(mesh_bounds(mesh->mesh)), which);
}

/*: MeshCullBox(mesh:mesh, x#, y#, z#, width#, height#, depth#)
    Sets the box that must be in view for a mesh to be drawn, in place of the one around its vertices.
    mesh: Which one.
    x, y, z: The box's lowest corner.
    width, height, depth: Its size.
 */
void do_MeshCullBox(Entity *mesh, float x, float y, float z, float width, float height, float depth) {
    mesh->mesh->has_cull_box = true;
    mesh->mesh->cull_box = box_from_corner(x, y, z, width, height, depth);
}
