// The OpenGL driver itself. These need a current context.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Whether the processor is standing in for a graphics card.
bool driver_is_software(void);
// The longest side of a texture.
int32_t driver_texture_limit(void);
// Turns on anisotropic filtering for the bound texture, if the card has it. Not in software, where it makes a frame of
// textured ground thirteen times as slow: the shader does it there.
void driver_sharpen_slants(void);
// Whether it has done so since this was last asked. OpenGL tells of it in no other way.
bool driver_has_run_out_of_memory(void);
