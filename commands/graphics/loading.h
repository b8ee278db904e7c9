// Telling of a picture, sound, font or model that cannot be used. As in Blitz3D that is no error, and the command returns
// 0, but a warning names the file.
#pragma once

#include "core/base/value.h"
#include "core/media/load.h"

// Warns of the file's fault, if it has one, or refuses the running command if there was no memory. True if it loaded.
bool loading_report(StringView file, LoadResult result);
