#include "commands/tools/editor/model/copying.h"

#include <stdio.h>

#include "commands/tools/editor/model/text.h"
#include "core/media/load.h"
#include "core/os/path.h"
#include "core/os/save.h"

// `copies` is by object: 0 for one that stays single, -1 for one that is yet to be copied, and then its copy.
static bool follows_from_copies(const Document *document, const SceneLine *line, const int32_t *copies) {
    if (document_kind(document, line->made) != KIND_JOINT)
        return copies[line_subject(line)] != 0;
    int32_t ends[2];
    edit_joint_ends(line, ends);
    return copies[ends[1]] && (!ends[0] || copies[ends[0]]);
}

// A rope is copied if all the bodies that it is tied to are.
static void mark_ropes(const Document *document, int32_t *copies) {
    for (int32_t at = 0, soft; (soft = document_next(document, KIND_SOFT, 0, &at));) {
        int32_t tied = 0, copied = 0;
        for (int32_t i = at; i < document->lines.count; i++) {
            const SceneLine *line = document->lines.items[i];
            int32_t body =
                line_subject(line) == soft && command_is(line->command, "PinPhysicsSoft") ? line->arguments[2].i : 0;
            tied += body != 0;
            copied += copies[body] != 0;
        }
        copies[soft] = tied > 0 && copied == tied ? -1 : copies[soft];
    }
}

static void mark_for_copying(const Document *document, int32_t *copies) {
    mark_ropes(document, copies);
    for (int32_t i = 0; i < document->lines.count; i++) {
        const SceneLine *line = document->lines.items[i];
        if (line->made && follows_from_copies(document, line, copies))
            copies[line->made] = -1;
        if (line->made && copies[line->made] && line_resource(document, line))
            copies[line_resource(document, line)] = -1;
    }
}

// Of a line of `source`, which may be the same document. It goes before the last `after` lines. Names are copied as they
// are, since a game tells its pigs from its planks by them; variables stay unique.
static void insert_copy(Document *document, const Document *source, SceneLine line, int32_t after, int32_t *copies) {
    for (int32_t i = 0; i < line.command->parameter_count; i++) {
        int32_t object = line.command->parameters[i].kinds[0] ? line.arguments[i].i : 0;
        if (object && copies[object] > 0)
            line.arguments[i].i = copies[object];
        else if (object && source != document)
            return;
    }
    HandleKind kind = document_kind(source, line.made);
    if ((object_is_carried(source, line.made) || kind == KIND_JOINT || kind == KIND_IMAGE) && after == 0 &&
        !command_is(document->lines.items[document->lines.count - 1]->command, "LoadImage"))
        document_end_paragraph(document);
    line.text = line.comment = NULL;
    int32_t copy = document_insert(document, document->lines.count - after, line);
    if (line.made)
        copies[line.made] = copy;
}

// Copies go last, but shapes of one body stay with it.
static int32_t place_for_copies(const Document *document, const IntArray *objects) {
    int32_t body = objects->count ? line_subject(document_maker(document, objects->items[0])) : 0;
    for (int32_t i = 0; i < objects->count; i++)
        if (document_kind(document, objects->items[i]) != KIND_SHAPE ||
            line_subject(document_maker(document, objects->items[i])) != body)
            body = 0;
    return body ? document_end_of_body(document, body) : document->lines.count;
}

void edit_duplicate(Model *model, IntArray *objects) {
    Document *document = &model->document;
    int32_t *copies = memory_allocate_items((size_t)document->last_object + 1, sizeof *copies);
    if (!copies) {
        document->has_failed = true;
        return;
    }
    for (int32_t i = 0; i < objects->count; i++)
        copies[objects->items[i]] = document_kind(document, objects->items[i]) == KIND_WORLD ? 0 : -1;
    mark_for_copying(document, copies);
    int32_t count = place_for_copies(document, objects), after = document->lines.count - count;
    for (int32_t i = 0; i < count; i++) {
        const SceneLine *line = document->lines.items[i];
        if (copies[line->made ? line->made : line_subject(line)])
            insert_copy(document, document, *line, after, copies);
    }
    for (int32_t i = 0; i < objects->count; i++)
        if (copies[objects->items[i]] > 0)
            objects->items[i] = copies[objects->items[i]];
    memory_free(copies);
}

// The way to a file from a scene's folder, or its whole path if there is none.
static void name_from_scene(const char *scene, const char *file, char name[PATH_CAPACITY]) {
    char from[PATH_CAPACITY] = "";
    size_t shared = 0, length = 0;
    file_resolve(scene, from);
    for (size_t i = 0; from[i] && from[i] == file[i]; i++)
        shared = from[i] == '/' ? i + 1 : shared;
    for (const char *rest = from + shared; shared && *rest && length + 4 < PATH_CAPACITY; rest++)
        length += *rest == '/' ? (size_t)sprintf(name + length, "../") : 0;
    snprintf(name + length, PATH_CAPACITY - length, "%s", file + shared);
}

bool edit_name_pictures_from(Model *model, const char *scene) {
    Document *document = &model->document;
    char old_folder[PATH_CAPACITY], new_folder[PATH_CAPACITY];
    if (!file_resolve(model->path, old_folder) || !file_resolve(scene, new_folder))
        return false;
    old_folder[path_file_name(old_folder) - old_folder] = new_folder[path_file_name(new_folder) - new_folder] = '\0';
    bool is_changed = false;
    for (int32_t i = 0; i < document->lines.count && strcmp(old_folder, new_folder) != 0; i++) {
        SceneLine line = *document->lines.items[i];
        if (!command_is(line.command, "LoadImage") || path_is_absolute(line.arguments[0].s.bytes))
            continue;
        char *path = path_find_beside(model->path, line.arguments[0].s.bytes, (size_t)line.arguments[0].s.length);
        char file[PATH_CAPACITY], name[PATH_CAPACITY];
        document->has_failed |= !path;
        if (path && file_resolve(path, file)) {
            name_from_scene(scene, file, name);
            line.arguments[0].s = string_view(name);
            document_replace(document, document->lines.items[i], line);
            is_changed = true;
        }
        memory_free(path);
    }
    return is_changed;
}

// In the clipboard a picture has its whole path.
static void transfer(Model *model, Document *to, const Document *from, int32_t *copies) {
    copies[document_world(from)] = document_world(to);
    for (int32_t i = 0; i < from->lines.count && !to->has_failed; i++) {
        SceneLine line = *from->lines.items[i];
        int32_t object = line.made ? line.made : line_subject(&line);
        char name[PATH_CAPACITY];
        if (!copies[object] || document_kind(from, object) == KIND_WORLD)
            continue;
        if (command_is(line.command, "LoadImage")) {
            char *path = path_find_beside(model->path, line.arguments[0].s.bytes, (size_t)line.arguments[0].s.length);
            to->has_failed |= !path;
            if (to == &model->document)
                name_from_scene(model->path, line.arguments[0].s.bytes, name);
            if (to == &model->document || (path && file_resolve(path, name)))
                line.arguments[0].s = string_view(name);
            memory_free(path);
        }
        insert_copy(to, from, line, 0, copies);
    }
}

bool clipboard_copy(Model *model, const IntArray *objects, const char *clipboard) {
    const Document *document = &model->document;
    int32_t *copies = memory_allocate_items((size_t)document->last_object + 1, sizeof *copies), count = 0;
    if (!copies)
        return model_fail_memory(model);
    for (int32_t i = 0; i < objects->count; i++) {
        int32_t body = document_body_of(document, objects->items[i]);
        if (document_kind(document, objects->items[i]) != KIND_JOINT) {
            copies[body ? body : objects->items[i]] = -1;
            count++;
        }
    }
    mark_for_copying(document, copies);
    for (int32_t i = 0; i < document->lines.count; i++)
        if (copies[line_subject(document->lines.items[i])] && line_resource(document, document->lines.items[i]))
            copies[line_resource(document, document->lines.items[i])] = -1;
    Document excerpt = {0};
    ByteWriter text = {0};
    Trouble trouble = {0};
    document_append(&excerpt, *document_maker(document, document_world(document)));
    transfer(model, &excerpt, document, copies);
    scene_text_write(&excerpt, false, &text);
    bool is_saved =
        count == 0 ? model_fail(model, "Select the bodies to copy first.")
        : excerpt.has_failed || text.has_failed
            ? model_fail_memory(model)
            : save_bytes(clipboard, text.bytes.items, (size_t)text.bytes.count, &trouble) ||
                  model_fail(model, "The copy cannot be kept in \"%s\": %s", clipboard, save_trouble_text(trouble));
    byte_writer_free(&text);
    document_free(&excerpt);
    memory_free(copies);
    return is_saved;
}

static bool paste_from(Model *model, const Document *excerpt, IntArray *objects) {
    const SceneLine *world = document_maker(excerpt, document_world(excerpt));
    if (!world)
        return model_fail(model, "Nothing has been copied yet.");
    if (command_is(world->command, "CreatePhysicsWorld2D") != model_is_planar(model))
        return model_fail(model, "What was copied is %s, and this scene is not.", model_is_planar(model) ? "3D" : "2D");
    int32_t *copies = memory_allocate_items((size_t)excerpt->last_object + 1, sizeof *copies);
    if (!copies)
        return model_fail_memory(model);
    for (int32_t object = 1; object <= excerpt->last_object; object++)
        copies[object] = -1;
    transfer(model, &model->document, excerpt, copies);
    objects->count = 0;
    for (int32_t object = 1; object <= excerpt->last_object; object++)
        if (copies[object] > 0 && object_is_carried(excerpt, object))
            model->document.has_failed |= !ARRAY_PUSH(objects, copies[object]);
    memory_free(copies);
    return true;
}

bool clipboard_paste(Model *model, IntArray *objects, const char *clipboard) {
    ByteArray text = {0};
    Document excerpt = {0};
    if (load_bytes(&text, clipboard).status == LOAD_DONE && ARRAY_PUSH(&text, 0))
        scene_text_read(&excerpt, (char *)text.items, (size_t)text.count - 1);
    bool is_pasted = excerpt.has_failed ? model_fail_memory(model) : paste_from(model, &excerpt, objects);
    document_free(&excerpt);
    ARRAY_FREE(&text);
    return is_pasted;
}
