#include "core/os/save.h"

#include <errno.h>
#include <string.h>

#include "core/os/path.h"
#include "core/os/system.h"

enum {
    PART_ATTEMPTS = 100,
    PART_STEM_LIMIT = 230, // bytes, which leaves room for the ending within the 255 that disks allow a name
    COPY_SIZE = 16 * 1024,
};

static bool fail_as_system_says(Save *save) {
    return trouble_set(&save->trouble, TROUBLE_SYSTEM, errno);
}

static bool is_well(const Save *save) {
    return save->trouble.kind == TROUBLE_NONE;
}

static bool is_open_as(FILE *stream, const char *path) {
    FileStatus open = file_status_of_stream(stream), named = file_status(path);
    return open.kind == FILE_ORDINARY && named.kind == FILE_ORDINARY &&
           file_identity_equals(open.identity, named.identity);
}

static bool name_part(char part[PATH_CAPACITY], const char *path, int attempt) {
    const char *name = path_file_name(path);
    size_t stem = strlen(name);
    while (stem > PART_STEM_LIMIT || (stem > 0 && (name[stem] & 0xC0) == 0x80))
        stem--;
    errno = ENAMETOOLONG;
    return snprintf(part, PATH_CAPACITY, "%.*s%.0d" SAVE_PART_ENDING, (int)(name + stem - path), path, attempt) <
           PATH_CAPACITY;
}

// A part file is renamed or deleted only by whoever holds its claim.
static void remove_if_abandoned(const char *part) {
    FILE *stream = file_status(part).kind == FILE_ORDINARY ? system_open(part, OPEN_UPDATE) : NULL;
    if (!stream)
        return;
    if (system_claim(stream, CLAIM_PART) && is_open_as(stream, part))
        file_delete(part);
    fclose(stream);
}

// Several threads or processes may save to one path at once, so a name that is taken is passed over.
static FILE *create_part(Save *save) {
    for (int attempt = 0; attempt < PART_ATTEMPTS && name_part(save->part, save->path, attempt); attempt++) {
        remove_if_abandoned(save->part);
        FILE *stream = system_create(save->part, save->path);
        if (!stream && errno != EEXIST)
            break;
        if (stream && (system_claim(stream, CLAIM_PART) || errno != EAGAIN) && is_open_as(stream, save->part))
            return stream;
        if (stream)
            fclose(stream);
    }
    *save->part = '\0';
    return NULL;
}

bool save_is_log_being_recorded(const char *path) {
    char resolved[PATH_CAPACITY], part[PATH_CAPACITY];
    if (!file_resolve(path, resolved))
        return false;
    for (int attempt = 0; name_part(part, resolved, attempt) && file_status(part).kind == FILE_ORDINARY; attempt++)
        if (system_is_claimed(part, CLAIM_LOG))
            return true;
    return file_status(resolved).kind == FILE_ORDINARY && system_is_claimed(resolved, CLAIM_LOG);
}

static bool open_ordinary(Save *save, const char *path, FileStatus old) {
    if (old.is_read_only)
        return trouble_set(&save->trouble, TROUBLE_READ_ONLY, 0);
    if (!file_resolve(path, save->path))
        return fail_as_system_says(save);
    if (save_is_log_being_recorded(save->path))
        return trouble_set(&save->trouble, TROUBLE_IN_USE, 0);
    // Renaming would get round the file's own permissions, so they are tried first.
    if (old.kind != FILE_ABSENT || save->kind == SAVE_UPDATE) {
        save->stream = system_open(save->path, OPEN_UPDATE);
        if (!save->stream || save->kind == SAVE_UPDATE || (old.size == 0 && save->kind != SAVE_WHOLE))
            return save->stream || fail_as_system_says(save);
        fclose(save->stream);
    }
    save->replaces_something = old.size > 0;
    save->stream = create_part(save);
    if (!save->stream && errno == EACCES && old.kind != FILE_ABSENT && save->kind != SAVE_WHOLE)
        save->stream = system_open(save->path, OPEN_EMPTIED);
    return save->stream || fail_as_system_says(save);
}

bool save_begin(Save *save, const char *path, SaveKind kind) {
    *save = (Save){.kind = kind, .size_limit = INT64_MAX};
    FileStatus old = file_status(path);
    if (old.kind == FILE_FOLDER)
        return trouble_set(&save->trouble, TROUBLE_SYSTEM, EISDIR);
    if (old.kind != FILE_DEVICE)
        save->size_limit = system_file_size_limit();
    // A file that the shell sends our output to is a stream like any other: the shell would lose sight of a new one.
    if (old.kind != FILE_DEVICE && !is_open_as(stdout, path) && !is_open_as(stderr, path))
        open_ordinary(save, path, old);
    else if (!(save->stream = system_open(path, kind == SAVE_UPDATE ? OPEN_UPDATE : OPEN_WRITE)))
        fail_as_system_says(save);
    if (save->stream && kind == SAVE_LOG)
        system_claim(save->stream, CLAIM_LOG);
    return save->stream;
}

bool save_write(Save *save, const void *bytes, size_t size) {
    // Passing the limit raises a signal that kills the process, and a library may not change its host's signals.
    if (save->size_limit < INT64_MAX && ftell(save->stream) + (int64_t)size > save->size_limit)
        trouble_set(&save->trouble, TROUBLE_SYSTEM, EFBIG);
    return is_well(save) && (size == 0 || fwrite(bytes, 1, size, save->stream) == size || fail_as_system_says(save));
}

bool save_flush(Save *save) {
    return is_well(save) && (fflush(save->stream) == 0 || fail_as_system_says(save));
}

bool save_publish(Save *save) {
    if (!save_flush(save) || !*save->part)
        return is_well(save);
    if ((save->replaces_something && !system_reach_disk(save->stream)) || !system_rename(save->part, save->path))
        return fail_as_system_says(save);
    *save->part = '\0';
    return true;
}

bool save_end(Save *save) {
    if (!save_publish(save) && *save->part)
        file_delete(save->part);
    // A child process may share the stream, and would keep the claim alive.
    if (save->kind == SAVE_LOG)
        system_drop_claim(save->stream, CLAIM_LOG);
    if (fclose(save->stream) != 0)
        fail_as_system_says(save);
    save->stream = NULL;
    return is_well(save);
}

static bool pass_on_trouble(const Save *save, Trouble *trouble) {
    return is_well(save) || trouble_set(trouble, save->trouble.kind, save->trouble.number);
}

bool save_bytes(const char *path, const void *bytes, size_t size, Trouble *trouble) {
    FileKind old = file_status(path).kind;
    if (old == FILE_FOLDER || old == FILE_DEVICE)
        return trouble_set(trouble, TROUBLE_NOT_A_FILE, 0);
    Save save;
    if (save_begin(&save, path, SAVE_WHOLE)) {
        save_write(&save, bytes, size);
        save_end(&save);
    }
    return pass_on_trouble(&save, trouble);
}

bool save_copy(const char *from, const char *to, Trouble *trouble) {
    FILE *source = file_open(from);
    if (!source)
        return trouble_set(trouble, TROUBLE_SYSTEM, errno);
    Save save;
    if (save_begin(&save, to, SAVE_WHOLE)) {
        char bytes[COPY_SIZE];
        for (size_t count; is_well(&save) && (count = fread(bytes, 1, sizeof bytes, source)) > 0;)
            save_write(&save, bytes, count);
        if (ferror(source))
            fail_as_system_says(&save);
        save_end(&save);
    }
    fclose(source);
    return pass_on_trouble(&save, trouble);
}

const char *save_trouble_text(Trouble trouble) {
    switch (trouble.kind) {
    case TROUBLE_SYSTEM: return strerror((int)trouble.number);
    case TROUBLE_NOT_A_FILE: return "it is a folder or a device, not a file";
    case TROUBLE_READ_ONLY: return "it is read-only";
    case TROUBLE_IN_USE: return "it holds a log that is being recorded";
    default: return "there is not enough memory";
    }
}
