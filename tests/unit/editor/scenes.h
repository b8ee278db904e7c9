// Scenes to and from text, for the editor's tests.
#pragma once

#include "commands/tools/editor/model/grips.h"
#include "commands/tools/editor/model/scene_file.h"
#include "tests/unit/support/program.h"
#include "tests/unit/support/test.h"
#include "tumble/physics.h"

#define WORLD_2D "world = CreatePhysicsWorld2D()\n"
#define WORLD_3D "world = CreatePhysicsWorld()\n"

// One of each for a test, which is a process of its own.
extern Model model;
extern SceneFile scene_file;

// Writes scene.bb in the scratch folder, and opens it.
void open_scene(const char *text);
// Closes what was open. False with the model's message set.
bool open_path(const char *path, int32_t frame);
const char *scene_text(void);
void commit(void);
int32_t object_named(const char *variable);
int32_t handle_named(const char *variable);
// It lasts until the next call.
IntArray *selection_of(const char *variable);
// Drags the selected object's grip that is at `from`, and commits.
void drag_grip(const char *variable, GripKind kind, Vec3 from, Vec3 to, float grid);
