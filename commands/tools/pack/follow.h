// Files that name other files, as a model names its textures.
#pragma once

#include "commands/tools/pack/gather.h"
#include "commands/tools/run/host.h"

// Loads each such file that has been gathered, and gathers all that the loader opened. False after printing why not.
bool follow_references(Gathering *gathering, const HostedProgram *hosted);
