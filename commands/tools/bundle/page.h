// The HTML that follows the web player and makes it one program's page.
#pragma once

#include "commands/tools/bundle/bundle.h"
#include "core/os/save.h"

// `packed` is the bundle as bundle_write gives it. `icon` is a PNG file, or empty.
void page_write_ending(Save *save, const Bundle *bundle, const ByteArray *packed, const ByteArray *icon);
