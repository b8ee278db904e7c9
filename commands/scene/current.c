#include "commands/scene/current.h"

Scene *scene_current(void) {
    static Scene scene = SCENE_INITIALIZER;
    return &scene;
}
