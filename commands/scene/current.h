// The one scene that the commands work on. The graphics library reaches the same one.
#pragma once

#include "core/scene/scene.h"

Scene *scene_current(void);
