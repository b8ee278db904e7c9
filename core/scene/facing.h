// The geometry that depends on who is looking: sprites, which turn, and planes, which have no edge.
// `eye` takes the viewer's space to the world.
#pragma once

#include "core/scene/camera.h"

// The square that every sprite is, facing -Z, or NULL if there is no memory.
Mesh *facing_sprite_mesh(void);
// Where that square goes, for a sprite whose world matrix is `matrix`.
Affine facing_sprite_matrix(const Sprite *sprite, const Affine *matrix, const Affine *eye);

// Fills the surface with as much of a plane as may be in view, in the plane's own space: nothing, from below.
// False if there is no memory.
bool facing_fill_plane(Surface *surface, int32_t segments, const Affine *matrix, const Affine *eye,
                       const ViewVolume *volume);
