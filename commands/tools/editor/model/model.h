// A scene being edited: its document, and the world that running it gives. Every edit is checked by running the whole
// document again, so the scene is always one that a program can include, and a refusal is the command's own.
#pragma once

#include "commands/physics/world.h"
#include "commands/tools/editor/model/document.h"
#include "core/dynamics/joints/joint.h"

// What a document's lines made. Zeroed at first.
typedef struct {
    PhysicsWorld *world;
    IntArray handles; // by object
    KeyMap objects;   // by handle
} Build;

typedef struct {
    char *name;
    int32_t handle;
} LoadedImage;

// Zeroed at first.
typedef struct {
    Document document;
    Build build;
    const char *path; // of the scene, beside which its images are; or NULL
    ARRAY(LoadedImage) images;
    char image_fault[512]; // why the last picture that could not be read could not, or ""
    char message[1024];    // why the last thing that failed did
} Model;

void model_close(Model *model);
// Sets the message, and returns false.
__attribute__((format(printf, 2, 3))) bool model_fail(Model *model, const char *format, ...);
bool model_fail_memory(Model *model);

// Runs one line, or all of them into a build that is replaced only if they succeed.
bool model_run_line(Model *model, Build *build, const SceneLine *line);
bool model_build(Model *model, Build *build);
void build_free(Build *build);
// Each is 0 for none.
int32_t build_handle(const Build *build, int32_t object);
int32_t build_object(const Build *build, int32_t handle);
// The object of the body with this id.
int32_t build_body_object(const Build *build, int32_t id);
// For an object that is a joint.
const Joint *build_joint(const Build *build, int32_t object);

// Makes the pending edits a step of the history if the commands accept them, and else reverts them.
bool model_commit(Model *model);
bool model_undo(Model *model);
bool model_redo(Model *model);

bool model_is_planar(const Model *model);
// The scene's own units, which all of the editor works in, for each metre: pixels in 2D.
float model_scale(const Model *model);
