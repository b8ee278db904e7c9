// Picture files by the names that programs give them. Both return false if the file cannot be used, which is no error:
// the command then returns 0. They refuse the running command only when there is no memory.
#pragma once

#include "core/base/value.h"
#include "core/render/pixels.h"

bool picture_file_load(PixelBuffer *buffer, StringView name);
bool picture_file_save(const PixelBuffer *buffer, StringView name);
