// Terrains: landscapes from a grid of heights.
#include "generated/scene/terrains.h"

#include "commands/scene/handles.h"

/*: topic Terrain */

/*: kind terrain of entity
    @noun a terrain
    @from CreateTerrain or LoadTerrain
 */
bool is_terrain(Entity *entity) {
    return entity->kind == ENTITY_TERRAIN;
}

/*: CreateTerrain(grid_size, parent:entity=0) -> terrain
    Makes a flat terrain of unit squares, from 0 to its size along X and Z. Heights run from 0 to 1: scale it to suit.
    grid_size: [1..4096] How many squares a side has: a power of two.
    parent: What it moves with.
 */
int32_t do_CreateTerrain(int32_t grid_size, Entity *parent) {
    if (grid_size & (grid_size - 1))
        return command_fail("grid_size must be a power of two, such as 64 or 128, not %d", grid_size);
    return terrain_publish(terrain_create(grid_size), parent);
}

/*: TerrainSize(terrain:terrain) -> int
    How many squares a side of a terrain has.
    terrain: Which one.
 */
int32_t do_TerrainSize(Entity *terrain) {
    return terrain->terrain->size;
}

/*: TerrainDetail(terrain:terrain, detail_level, morph=False)
    Asks for more triangles in the distance. Near ground always has them all, and picking and Collisions use them all.
    terrain: Which one.
    detail_level: Up to about 9000 makes no difference. Four times as much keeps the detail twice as far away.
    morph: Not used.
 */
void do_TerrainDetail(Entity *terrain, int32_t detail_level, int32_t morph) {
    terrain->terrain->detail = max_int(detail_level, 0);
    (void)morph;
}

/*: TerrainShading(terrain:terrain, enable)
    Lights a terrain's slopes by the way that they face. At first it is lit as if it were flat.
    terrain: Which one.
    enable: True for shading.
 */
void do_TerrainShading(Entity *terrain, int32_t enable) {
    terrain_set_shaded(terrain->terrain, enable != 0);
}

static bool is_on_grid(const Terrain *terrain, int32_t x, int32_t z) {
    return x >= 0 && z >= 0 && x <= terrain->size && z <= terrain->size;
}

/*: ModifyTerrain(terrain:terrain, terrain_x, terrain_z, height#, realtime=False)
    Sets the height of a grid point. The far edges repeat the near ones, and a point off the grid does nothing.
    terrain: Which one.
    terrain_x, terrain_z: The point, from 0 to TerrainSize.
    height: [any] From 0 to 1.
    realtime: Not used: a change always shows in the next RenderWorld.
 */
void do_ModifyTerrain(Entity *terrain, int32_t terrain_x, int32_t terrain_z, float height, int32_t realtime) {
    (void)realtime;
    if (is_on_grid(terrain->terrain, terrain_x, terrain_z))
        terrain_set_height(terrain->terrain, terrain_x, terrain_z, clamp_float(height, 0, 1));
}

/*: TerrainHeight(terrain:terrain, terrain_x, terrain_z) -> float
    The height of a grid point, from 0 to 1. It is 0 off the grid.
    terrain: Which one.
    terrain_x, terrain_z: The point, from 0 to TerrainSize.
 */
float do_TerrainHeight(Entity *terrain, int32_t terrain_x, int32_t terrain_z) {
    return is_on_grid(terrain->terrain, terrain_x, terrain_z) ? terrain_height(terrain->terrain, terrain_x, terrain_z)
                                                              : 0;
}

/*: Terrain{X,Y,Z}(terrain:terrain, world_x#, world_y#, world_z#) -> float
    The point of a terrain's surface that lies above or below another, in the world.
    terrain: Which one.
    world_x, world_y, world_z: [any] The other point.
 */
float do_TerrainXYZ(Entity *terrain, float world_x, float world_y, float world_z, int32_t which) {
    Affine matrix = *entity_world_matrix(terrain);
    // A terrain scaled to no height still has a place for every point.
    Affine invertible = matrix;
    if (vec3_equal(matrix.linear.y, VEC3_ZERO))
        invertible.linear.y = vec3_cross(matrix.linear.z, matrix.linear.x);
    Vec3 point = affine_apply(affine_inverse(invertible), vec3(world_x, world_y, world_z));
    point.y = terrain_height_between(terrain->terrain, point.x, point.z);
    return vec3_component(affine_apply(matrix, point), which);
}
