// Opening and saving. A file is replaced only if it held nothing but a scene and still holds what was read or saved.
// Unsaved work is kept beside it: see unsaved.h.
#pragma once

#include "commands/tools/editor/model/model.h"
#include "commands/tools/editor/model/unsaved.h"

// Zeroed at first.
typedef struct {
    char *path;
    UnsavedFile kept;    // with this editor's work
    UnsavedFile offered; // with another's, which the user is being asked about
    bool exists, lacks_world, ends_with_crlf;
    uint64_t disk_hash;  // of its bytes
    uint64_t base_hash;  // of the bytes that the document was edited from, which for recovered work may be older
    uint64_t saved_hash; // of the document's text when it was read or saved
    uint64_t kept_hash;  // of the text in `kept`
    char objection[768]; // why it must not be saved under this name, or ""
} SceneFile;

// A scene, a saved world, or a frame of a log (-1 for its first). A file that is not there, or makes no world, leaves
// the model without one. All of these set the model's message when they are false.
bool scene_file_open(SceneFile *file, Model *model, const char *path, int32_t frame);
// After such a model has been given a world, which is not yet a change.
void scene_file_start(SceneFile *file, const Model *model);
bool scene_file_save(SceneFile *file, Model *model);
// Under a name that is not taken, which is the scene's from then on. A relative one starts from the scene's folder.
bool scene_file_save_as(SceneFile *file, Model *model, const char *name);
// A name for that.
void scene_file_suggest_name(const SceneFile *file, char *name, size_t size);
bool scene_file_is_changed(const SceneFile *file, const Model *model);

// Brings `kept` up to date, which removes it if nothing is unsaved.
bool scene_file_keep_work(SceneFile *file, Model *model);
// Looks for work to offer.
bool scene_file_find_work(SceneFile *file);
// Takes over the offered work, as an edit that can be undone. If the scene's file has changed since the work began,
// the file has an objection from then on.
bool scene_file_recover_work(SceneFile *file, Model *model);
// Deletes `kept`.
void scene_file_drop_work(SceneFile *file);
void scene_file_free(SceneFile *file);
