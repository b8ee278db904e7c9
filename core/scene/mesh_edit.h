// Changes to a whole mesh. Those that return false had no memory, and left the mesh as it was.
#pragma once

#include "core/scene/mesh.h"

// Carries normals along. A map that mirrors turns the mesh inside out, as it does in Blitz3D.
void mesh_transform(Mesh *mesh, Affine map);
void surface_transform(Surface *surface, Affine map);
// Scales and moves it to fill the box, or with `keeps_shape` to be as large as fits, in the middle.
void mesh_fit(Mesh *mesh, Bounds box, bool keeps_shape);
// Turns every face and normal round.
void mesh_flip(Mesh *mesh);
void surface_flip(Surface *surface);

// Gives each vertex the mean direction of the faces that meet at its position.
bool mesh_update_normals(Mesh *mesh);
bool surface_update_normals(Surface *surface);

// Adds the source's geometry, which may be the mesh's own. With `merges`, a surface joins one with an equal brush.
bool mesh_append(Mesh *mesh, const Mesh *source, bool merges);

// Adds a colour (1 being full) to the vertices. With a range it comes from a lamp, and falls as range over distance.
void mesh_add_light(Mesh *mesh, Vec3 color, float range, Vec3 lamp);
// From 0..255, clamped and rounded. NaN gives 0.
uint8_t vertex_color_byte(float value);
