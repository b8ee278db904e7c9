#include "commands/tools/editor/model/scene_file.h"

#include <errno.h>
#include <stdio.h>

#include "commands/replay/file_messages.h"
#include "commands/replay/player.h"
#include "commands/tools/editor/model/copying.h"
#include "commands/tools/editor/model/import.h"
#include "commands/tools/editor/model/text.h"
#include "core/base/encoding.h"
#include "core/os/path.h"
#include "core/os/save.h"
#include "tumble/physics.h"

enum { READ_SIZE = 1 << 16, NAME_ATTEMPTS = 1000 };

static bool read_bytes(Model *model, const char *path, ByteWriter *bytes) {
    if (path_kind(path) != PATH_FILE)
        return model_fail(model, "\"%s\" is not a file", path);
    FILE *stream = file_open(path);
    char piece[READ_SIZE];
    while (stream && !feof(stream) && !ferror(stream) && !bytes->has_failed)
        put_bytes(bytes, piece, fread(piece, 1, sizeof piece, stream));
    bool is_read = (stream && !ferror(stream)) || model_fail(model, "\"%s\" cannot be read: %s", path, strerror(errno));
    if (stream)
        fclose(stream);
    return is_read && (!bytes->has_failed || model_fail_memory(model));
}

static uint64_t hash_of(const ByteWriter *bytes) {
    return bytes_hash(bytes->bytes.items, (size_t)bytes->bytes.count);
}

// 0 without memory.
static uint64_t document_hash(const SceneFile *file, const Model *model) {
    ByteWriter text = {0};
    scene_text_write(&model->document, file->ends_with_crlf, &text);
    uint64_t hash = text.has_failed ? 0 : hash_of(&text);
    byte_writer_free(&text);
    return hash;
}

static bool write_document(const SceneFile *file, Model *model, const char *path, uint64_t *hash) {
    ByteWriter text = {0};
    Trouble trouble = {0};
    scene_text_write(&model->document, file->ends_with_crlf, &text);
    bool is_written = text.has_failed ? trouble_memory(&trouble)
                                      : save_bytes(path, text.bytes.items, (size_t)text.bytes.count, &trouble);
    if (is_written)
        *hash = hash_of(&text);
    byte_writer_free(&text);
    return is_written || model_fail(model, "%s", file_message(path, CONTAINER_WORLD, FILE_WRITING, trouble).text);
}

// Takes over `path`, which may be NULL for want of memory.
static bool adopt_path(SceneFile *file, Model *model, char *path) {
    if (!path)
        return model_fail_memory(model);
    scene_file_free(file);
    model->path = file->path = path;
    return true;
}

typedef struct {
    Model *model;
    TextReading *reading;
    Build build;
} Trial;

// A command that refuses changes nothing, so the lines that follow can run in the same build.
static bool is_refused(void *context, const SceneLine *line) {
    Trial *trial = context;
    if (model_run_line(trial->model, &trial->build, line))
        return false;
    char reason[sizeof trial->model->message + 16];
    snprintf(reason, sizeof reason, "is refused (%s)", trial->model->message);
    reading_leave_out(trial->reading, line->number, reason);
    return true;
}

// Lines that a command refuses are left out, like other code.
static bool read_scene(Model *model, ByteReader bytes, TextReading *reading) {
    size_t length;
    char *text = encoding_read_text_file((const char *)bytes.next, (size_t)(bytes.end - bytes.next), &length);
    if (!text)
        return model_fail_memory(model);
    *reading = scene_text_read(&model->document, text, length);
    memory_free(text);
    Trial trial = {.model = model, .reading = reading};
    document_remove_each(&model->document, is_refused, &trial);
    build_free(&trial.build);
    return true;
}

static bool open_text(SceneFile *file, Model *model, const ByteWriter *bytes) {
    TextReading reading = {0};
    if (!read_scene(model, written_bytes(bytes), &reading) || !model_commit(model))
        return false;
    file->ends_with_crlf = reading.ends_with_crlf;
    file->saved_hash = document_hash(file, model);
    if (reading.count > 0)
        snprintf(file->objection, sizeof file->objection,
                 "Line %d of %s %s. The editor leaves out %d line%s, so it will not overwrite the file.", reading.first,
                 path_file_name(file->path), reading.reason, reading.count, reading.count > 1 ? "s" : "");
    return true;
}

// Imports the world that a command makes, and frees it.
static bool import_result(SceneFile *file, Model *model, const char *command, Value argument) {
    Value world;
    if (!command_try(command_named(command), &argument, &world))
        return model_fail(model, "%s", command_last_error());
    bool is_imported = import_world(model, handle_find(world.i).object);
    int32_t lost = is_imported ? CountPhysicsSofts(world.i) - CountPhysicsSofts(model->build.world->handle) : 0;
    if (lost > 0)
        snprintf(file->objection + strlen(file->objection), sizeof file->objection - strlen(file->objection),
                 " %d of its ropes, cloths and soft bodies %s left out.", lost, lost == 1 ? "is" : "are");
    physics_world_free(handle_find(world.i).object);
    return is_imported;
}

// The first world that is live.
static bool import_frame(SceneFile *file, Model *model, Replay *replay, int32_t frame) {
    if (frame > replay->log.length)
        return model_fail(model, "--frame must be between 0 and %d for this log, not %d", replay->log.length, frame);
    frame = frame < 0 ? min_int(1, replay->log.length) : frame;
    if (!player_seek(replay, frame))
        return model_fail(model, "%s", file_message(replay->path, CONTAINER_LOG, FILE_READING, replay->trouble).text);
    for (int32_t i = 0; i < replay->worlds.count; i++)
        if (replay->worlds.items[i]->is_live)
            return import_result(file, model, "CopyPhysicsWorld", (Value){.i = replay->worlds.items[i]->world->handle});
    return model_fail(model, "\"%s\" has no world at frame %d; choose another with --frame", replay->path, frame);
}

static bool open_contents(SceneFile *file, Model *model, const ByteWriter *bytes, int32_t frame) {
    Trouble trouble = {0};
    ByteReader reader = written_bytes(bytes);
    Replay *replay = bytes->bytes.count ? player_open(file->path, &reader, &trouble) : NULL;
    bool is_world = trouble.kind == TROUBLE_OTHER_KIND;
    bool is_text = !replay && (trouble.kind == TROUBLE_FOREIGN || trouble.kind == TROUBLE_NONE);
    if (!replay && !is_world && !is_text)
        return model_fail(model, "%s", file_message(file->path, CONTAINER_LOG, FILE_READING, trouble).text);
    if (!replay && frame >= 0)
        return model_fail(model, "--frame is for a log, and \"%s\" is not one", file->path);
    if (is_text)
        return open_text(file, model, bytes);
    snprintf(file->objection, sizeof file->objection, "%s is a %s, and stays as it is. A scene is a BASIC file.",
             path_file_name(file->path), is_world ? "saved world" : "log");
    bool is_imported = is_world ? import_result(file, model, "LoadPhysicsWorld", (Value){.s = string_view(file->path)})
                                : import_frame(file, model, replay, frame);
    if (replay)
        player_free(replay);
    file->saved_hash = document_hash(file, model);
    return is_imported;
}

bool scene_file_open(SceneFile *file, Model *model, const char *path, int32_t frame) {
    if (!adopt_path(file, model, memory_duplicate_string(path)))
        return false;
    file->exists = path_kind(path) != PATH_ABSENT;
    if (!file->exists)
        return (frame < 0 && path_has_extension(path, ".bb")) ||
               model_fail(model, "there is no \"%s\"; to start a new scene, give a name that ends in .bb", path);
    ByteWriter bytes = {0};
    bool is_open = read_bytes(model, path, &bytes) && open_contents(file, model, &bytes, frame);
    file->base_hash = file->disk_hash = hash_of(&bytes);
    byte_writer_free(&bytes);
    document_forget_history(&model->document);
    return is_open;
}

void scene_file_start(SceneFile *file, const Model *model) {
    file->saved_hash = document_hash(file, model);
    file->lacks_world = true;
}

bool scene_file_is_changed(const SceneFile *file, const Model *model) {
    return document_hash(file, model) != file->saved_hash;
}

static bool is_as_we_left_it(const SceneFile *file, Model *model) {
    ByteWriter bytes = {0};
    bool is_same = read_bytes(model, file->path, &bytes) &&
                   ((file->exists && hash_of(&bytes) == file->disk_hash) ||
                    model_fail(model, "Another program has changed %s, so the editor will not overwrite it.",
                               path_file_name(file->path)));
    byte_writer_free(&bytes);
    return is_same;
}

static void note_saved(SceneFile *file, uint64_t hash) {
    file->exists = true;
    file->lacks_world = false;
    file->saved_hash = file->base_hash = file->disk_hash = hash;
    *file->objection = '\0';
}

bool scene_file_save(SceneFile *file, Model *model) {
    if (*file->objection)
        return model_fail(model, "%s", file->objection);
    bool is_there = path_kind(file->path) != PATH_ABSENT;
    if (is_there && !is_as_we_left_it(file, model))
        return false;
    if (is_there && !file->lacks_world && !scene_file_is_changed(file, model))
        return true;
    uint64_t hash = 0;
    if (!write_document(file, model, file->path, &hash))
        return false;
    note_saved(file, hash);
    scene_file_drop_work(file);
    return true;
}

// NULL without memory.
static char *path_for_name(const SceneFile *file, const char *name) {
    int folder_length = path_is_absolute(name) ? 0 : (int)(path_file_name(file->path) - file->path);
    char *path = memory_allocate((size_t)folder_length + strlen(name) + sizeof ".bb");
    if (path)
        sprintf(path, "%.*s%s%s", folder_length, file->path, name, path_has_extension(name, ".bb") ? "" : ".bb");
    return path;
}

bool scene_file_save_as(SceneFile *file, Model *model, const char *name) {
    if (!*path_file_name(name))
        return model_fail(model, "Type a name for the file.");
    char *path = path_for_name(file, name);
    if (!path)
        return model_fail_memory(model);
    bool is_same = strcmp(path, file->path) == 0;
    if (is_same || path_kind(path) != PATH_ABSENT) {
        bool is_saved =
            is_same ? scene_file_save(file, model) : model_fail(model, "There is already a %s.", path_file_name(path));
        memory_free(path);
        return is_saved;
    }
    uint64_t hash = 0;
    bool renames_pictures = edit_name_pictures_from(model, path);
    if (model->document.has_failed ? !model_fail_memory(model) : !write_document(file, model, path, &hash)) {
        document_revert(&model->document);
        memory_free(path);
        return false;
    }
    scene_file_drop_work(file);
    adopt_path(file, model, path);
    note_saved(file, hash);
    if (!renames_pictures)
        return true;
    // Undoing would bring back names that lead nowhere from here.
    bool is_built = model_commit(model);
    document_forget_history(&model->document);
    return is_built;
}

void scene_file_suggest_name(const SceneFile *file, char *name, size_t size) {
    const char *old = path_file_name(file->path), *dot = strrchr(old, '.');
    int length = (int)(dot ? (size_t)(dot - old) : strlen(old));
    bool is_taken = true;
    for (int32_t number = 1; is_taken && number < NAME_ATTEMPTS; number++) {
        snprintf(name, size, "%.*s-scene%.0d.bb", length, old, number > 1 ? number : 0);
        char *path = path_for_name(file, name);
        is_taken = path && path_kind(path) != PATH_ABSENT;
        memory_free(path);
    }
}

bool scene_file_keep_work(SceneFile *file, Model *model) {
    uint64_t hash = document_hash(file, model);
    if (hash == file->saved_hash)
        scene_file_drop_work(file);
    if (hash == file->saved_hash || (hash == file->kept_hash && !unsaved_is_lost(&file->kept)))
        return true;
    ByteWriter text = {0};
    Trouble trouble = {0};
    scene_text_write(&model->document, file->ends_with_crlf, &text);
    bool is_kept = text.has_failed
                       ? trouble_memory(&trouble)
                       : unsaved_write(&file->kept, file->path, file->base_hash, written_bytes(&text), &trouble);
    byte_writer_free(&text);
    file->kept_hash = is_kept ? hash : 0;
    return is_kept || model_fail(model, "Unsaved changes cannot be kept beside %s: %s", path_file_name(file->path),
                                 save_trouble_text(trouble));
}

bool scene_file_find_work(SceneFile *file) {
    return unsaved_find(&file->offered, file->path);
}

bool scene_file_recover_work(SceneFile *file, Model *model) {
    ByteWriter bytes = {0};
    TextReading reading = {0};
    file->offered.status = file_status(file->offered.path);
    bool is_read = read_bytes(model, file->offered.path, &bytes);
    ByteReader contents = written_bytes(&bytes);
    uint64_t base_hash = unsaved_take_base_hash(&contents);
    is_read = is_read && read_scene(model, contents, &reading);
    byte_writer_free(&bytes);
    if (is_read && (reading.count > 0 || !document_world(&model->document)))
        is_read = model_fail(model, "%s is not a whole scene.", path_file_name(file->offered.path));
    if (!is_read) {
        document_revert(&model->document);
        return false;
    }
    bool had_world = model->build.world != NULL;
    if (!model_commit(model))
        return false;
    if (!had_world)
        document_forget_history(&model->document);
    file->kept = file->offered;
    file->kept_hash = document_hash(file, model);
    file->base_hash = base_hash;
    if (file->exists && base_hash != file->disk_hash && !*file->objection)
        snprintf(file->objection, sizeof file->objection,
                 "%s may have changes that the recovered work lacks, so the editor will not overwrite it.",
                 path_file_name(file->path));
    return true;
}

void scene_file_drop_work(SceneFile *file) {
    unsaved_drop(&file->kept);
    file->kept_hash = 0;
}

void scene_file_free(SceneFile *file) {
    memory_free(file->path);
    file->path = NULL;
}
