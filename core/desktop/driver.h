// The OpenGL driver itself. All but the first of these need a current context.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Keeps it in memory once SDL has loaded it. SDL and EGL unload it with the last context, but Mesa does not free all
// that it holds, so every unloading would leak, out of sight of a leak checker's list of known libraries.
void driver_pin(void);
// Whether the processor is standing in for a graphics card.
bool driver_is_software(void);
// The longest side of a texture.
int32_t driver_texture_limit(void);
// Whether it has done so since this was last asked. OpenGL tells of it in no other way.
bool driver_has_run_out_of_memory(void);
