// The depth maps that shadows are tested against: the layers of one texture.
#pragma once

#include <glad/gl.h>
#include <stdbool.h>
#include <stdint.h>

// Zeroed at first.
typedef struct {
    GLuint texture, framebuffer;
    int32_t side, count;
} ShadowMaps;

// Makes sure of at least this many, and binds them to the active texture unit.
// False if the GPU has no room for them.
bool shadow_maps_bind(ShadowMaps *maps, int32_t count);
// Clears one, and makes it what is drawn on.
void shadow_maps_begin(const ShadowMaps *maps, int32_t index);
void shadow_maps_free(ShadowMaps *maps);
