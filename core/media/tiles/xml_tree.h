// Tiled's XML, as the tree that its JSON would give, so that one reader serves for both. Attributes stay strings.
#pragma once

#include <cjson/cJSON.h>

#include "core/media/load.h"

// `text` is UTF-8. The tree is to be deleted either way. Its "type" is the name of the outermost element.
LoadResult xml_tree_read(const char *text, int32_t length, cJSON **tree);
