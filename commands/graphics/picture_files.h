// Picture files by the names that programs give them. Loading and saving return false after a warning, or after
// refusing the running command if there is no memory.
#pragma once

#include "commands/graphics/loading.h"
#include "core/media/texture_pixels.h"

bool picture_file_load(PixelBuffer *buffer, StringView name, bool *has_alpha);
// Whether a picture has all these cells.
LoadResult picture_check_cells(const PixelBuffer *picture, TextureCells cells);
bool picture_file_save(const PixelBuffer *buffer, StringView name);
