// The 3D world's part in a change of screen.
#pragma once

#include "commands/graphics/display.h"

// For a new screen, once the old one is gone: frees every entity, brush and texture, and puts back the defaults.
void world_begin_screen(int32_t width, int32_t height);
