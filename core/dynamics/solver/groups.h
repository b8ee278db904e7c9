// Islands that are solved alike are packed into groups. An island's result does not depend on its group, so the packing
// is free to follow the number of threads.
#pragma once

#include "core/dynamics/step/workspace.h"

// Packs the islands, and lists their bodies and constraints group by group. False without memory.
bool groups_pack(Islands *islands, const Workspace *workspace);
