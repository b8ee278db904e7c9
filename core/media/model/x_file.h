// Rewrites a DirectX .x file, text or binary, into a form that assimp reads rightly. assimp 5.2 gives a mesh the
// file's first material wherever it names one that is declared elsewhere, so each such name is replaced by the
// declaration. It also takes "1,0" for one number, so commas get a space after them.
#pragma once

#include "core/base/array.h"

// Into an empty array. A compressed or damaged file is passed on as it is. False if there is no memory.
bool x_file_rewrite(const ByteArray *file, ByteArray *rewritten);
