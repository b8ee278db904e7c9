// A scene as the lines of its file, with their history. Lines never change: an edit puts a new one in an old one's
// place, so a line that was not edited is saved as it was read, and undoing only swaps pointers.
//
// Edits are pending until document_commit or document_revert. One that runs out of memory sets `has_failed` and does
// nothing.
#pragma once

#include "commands/tools/editor/model/line.h"
#include "commands/tools/editor/model/vocabulary.h"
#include "core/base/key_map.h"

typedef ARRAY(const SceneLine *) SceneLines;

// Doing or undoing it swaps `other` with the `count` lines at `start`.
typedef struct {
    int32_t start, count;
    SceneLines other;
} Revision;

// Zeroed at first.
typedef struct {
    SceneLines lines, committed;
    SceneLines makers; // by object; NULL for one that is not in the scene
    KeyMap variables;  // from a name's hash to the object that last had it
    KeyMap numbers;    // from the hash of a name without its digits to a number below which all are taken
    ARRAY(SceneLine *) pool;
    int32_t committed_pool, last_object, committed_object;
    ARRAY(Revision) revisions;
    int32_t done; // how many of them are in force
    bool has_failed;
} Document;

void document_free(Document *document);

// Inserts a copy, and returns the object that it makes, or 0. Its variable is made valid and unique, and each object
// that it mentions is given one.
int32_t document_insert(Document *document, int32_t index, SceneLine line);
int32_t document_append(Document *document, SceneLine line);
// Ends the last paragraph with an empty line.
void document_end_paragraph(Document *document);
void document_replace(Document *document, const SceneLine *old, SceneLine line);
// Takes with it all that needs what it makes.
void document_remove(Document *document, const SceneLine *line);
// The same for each line that `goes` picks. It is asked about the lines in order, once those before have gone.
void document_remove_each(Document *document, bool (*goes)(void *context, const SceneLine *line), void *context);
// If the line names something that is made after it, it goes to the end, with all that needs what it makes.
void document_put_after_makers(Document *document, const SceneLine *line);
void document_clear(Document *document);
// After `lines` has been changed directly.
void document_reindex(Document *document);
// Gives the object the free variable that is nearest to `wish`, which may be any text.
void document_rename(Document *document, int32_t object, const char *wish);
// After reading: a variable that was set several times stays with its last object, and the others get their own.
void document_separate_variables(Document *document);

// NULL, KIND_NONE or 0 for what is not there.
const SceneLine *document_maker(const Document *document, int32_t object);
HandleKind document_kind(const Document *document, int32_t object);
int32_t document_variable(const Document *document, const char *name);
int32_t document_world(const Document *document);
// The body of a shape, a vehicle or a wheel, or a body itself.
int32_t document_body_of(const Document *document, int32_t object);
// The last call of this command on the object.
const SceneLine *document_find(const Document *document, int32_t object, const char *command);
int32_t document_index(const Document *document, const SceneLine *line);
// The next object of a kind in the file's order, with `subject` as its first argument unless that is 0. `at` starts as 0.
int32_t document_next(const Document *document, HandleKind kind, int32_t subject, int32_t *at);

// Makes the pending edits one step of the history. False without memory, and then they are reverted.
bool document_commit(Document *document);
void document_revert(Document *document);
void document_forget_history(Document *document);
// False if there is nothing to do, or no memory.
bool document_undo(Document *document);
bool document_redo(Document *document);
