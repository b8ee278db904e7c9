#include "commands/tools/editor/model/unsaved.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#include "core/os/save.h"

#define HEADING "; Unsaved changes to the scene whose hash is "

enum { NUMBER_LIMIT = 100, HASH_DIGITS = 16, HEADING_SIZE = sizeof HEADING - 1 + HASH_DIGITS + 1 };

static bool find_of_kind(UnsavedFile *file, const char *scene, FileKind kind) {
    for (int32_t number = 1; number <= NUMBER_LIMIT; number++) {
        snprintf(file->path, sizeof file->path, "%s.unsaved%.0d", scene, number > 1 ? number : 0);
        file->status = file_status(file->path);
        if (file->status.kind == kind)
            return true;
    }
    *file = (UnsavedFile){0};
    return false;
}

bool unsaved_find(UnsavedFile *file, const char *scene) {
    return find_of_kind(file, scene, FILE_ORDINARY);
}

static bool is_intact(const UnsavedFile *file) {
    FileStatus now = file_status(file->path);
    return now.kind == FILE_ORDINARY && file_identity_equals(now.identity, file->status.identity) &&
           now.modified == file->status.modified && now.size == file->status.size;
}

bool unsaved_is_lost(const UnsavedFile *file) {
    return *file->path && !is_intact(file);
}

bool unsaved_write(UnsavedFile *file, const char *scene, uint64_t base_hash, ByteReader text, Trouble *trouble) {
    bool is_new = !is_intact(file);
    if (is_new && !find_of_kind(file, scene, FILE_ABSENT))
        return trouble_set(trouble, TROUBLE_SYSTEM, EEXIST);
    char heading[HEADING_SIZE + 1];
    snprintf(heading, sizeof heading, HEADING "%016" PRIx64 "\n", base_hash);
    Save save;
    if (save_begin(&save, file->path, SAVE_WHOLE)) {
        save_write(&save, heading, HEADING_SIZE);
        save_write(&save, text.next, (size_t)(text.end - text.next));
        save_end(&save);
    }
    *trouble = save.trouble;
    if (trouble->kind == TROUBLE_NONE)
        file->status = file_status(file->path);
    else if (is_new)
        *file = (UnsavedFile){0};
    return trouble->kind == TROUBLE_NONE;
}

uint64_t unsaved_take_base_hash(ByteReader *contents) {
    const char *text = (const char *)contents->next;
    if (contents->end - contents->next < HEADING_SIZE || memcmp(text, HEADING, strlen(HEADING)) != 0 ||
        text[HEADING_SIZE - 1] != '\n')
        return 0;
    char digits[HASH_DIGITS + 1] = "";
    memcpy(digits, text + strlen(HEADING), HASH_DIGITS);
    contents->next += HEADING_SIZE;
    return strtoull(digits, NULL, 16);
}

void unsaved_drop(UnsavedFile *file) {
    if (is_intact(file))
        file_delete(file->path);
    *file = (UnsavedFile){0};
}
