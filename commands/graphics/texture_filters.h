// The flags that TextureFilter adds to textures as they load.
#pragma once

#include <stdint.h>

int32_t texture_filter_flags(const char *path);
