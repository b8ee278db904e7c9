// A draw list's numbers in the forms that the shaders take.
#pragma once

#include "core/render/surface_program.h"

// By columns, as OpenGL has them.
typedef struct {
    float columns[4][4];
} ClipMatrix;

// From the world to the pass's clip space.
ClipMatrix uniforms_clip_matrix(const DrawPass *pass);

// These set those of the program that is in use.
void uniforms_set_pass(const SurfaceProgram *program, const DrawList *list, const DrawShot *shot, const DrawPass *pass);
// The shot's depth maps are the layers of one texture, light after light, each `map_side` texels wide.
void uniforms_set_shadows(const SurfaceProgram *program, const DrawList *list, const DrawShot *shot, int32_t map_side);
void uniforms_set_style(const SurfaceProgram *program, const DrawStyle *style);

// OpenGL takes an offset into a buffer as a pointer.
static inline const void *buffer_offset(size_t offset) {
    return (const void *)offset; // NOLINT(performance-no-int-to-ptr)
}
