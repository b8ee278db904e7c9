// UpdateWorld's work: casting each source of a collision rule from where it was to where the program has put it, and
// stopping or sliding it at what it meets. Entities take their turns in the order of the tree.
#pragma once

#include "core/scene/scene.h"

// It may refuse the running command, if there is no memory.
void slide_entities(Scene *scene);
