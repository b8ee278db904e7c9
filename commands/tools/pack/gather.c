#include "commands/tools/pack/gather.h"

#include <errno.h>
#include <string.h>

#include "core/os/folder.h"
#include "core/os/path.h"

enum { DEPTH_LIMIT = 32 };

static void lack_memory(Gathering *gathering) {
    if (!gathering->has_failed)
        packer_say(gathering->packer, "there is not enough memory");
    gathering->has_failed = true;
}

// Links are not followed: the program sees the names that it wrote. The result has room for one more character.
static char *normalise(const char *path) {
    char *absolute = path_make_absolute(path);
    char *plain = absolute ? memory_allocate(strlen(absolute) + 2) : NULL;
    size_t length = 0;
    for (const char *part = absolute; plain && *part;) {
        size_t size = strcspn(part, "/\\");
        if (size == 2 && strncmp(part, "..", size) == 0) {
            while (length > 0 && plain[--length] != '/')
                continue;
        } else if (size > 1 || (size == 1 && *part != '.')) {
            length += (size_t)sprintf(plain + length, "%s%.*s", part > absolute ? "/" : "", (int)size, part);
        }
        plain[length] = '\0';
        part += size + (part[size] != '\0');
    }
    memory_free(absolute);
    return plain;
}

Needed *gather_at(Gathering *gathering, const char *place, const char *source) {
    Needed needed = {normalise(place), source ? memory_duplicate_string(source) : NULL, {0}};
    bool is_made = needed.place && (needed.source || !source);
    if (is_made && !source && path_kind(place) == PATH_FOLDER)
        needed.place[strlen(needed.place)] = '/';
    uint64_t key = is_made ? bytes_hash(needed.place, strlen(needed.place)) : 0;
    bool is_new = !is_made || !key_map_has(&gathering->places, key);
    if (is_made && is_new && key_map_set(&gathering->places, key, 1) && ARRAY_PUSH(&gathering->needed, needed))
        return &gathering->needed.items[gathering->needed.count - 1];
    if (is_new)
        lack_memory(gathering);
    memory_free(needed.place);
    memory_free(needed.source);
    return NULL;
}

// Whether the name, from the folder that `beside` is in, is a file's.
static bool gather_file_named(Gathering *gathering, const char *beside, StringView name) {
    char *path = path_find_beside(beside, name.bytes, (size_t)name.length);
    bool is_file = path && file_status(path).kind == FILE_ORDINARY && !file_is_same(path, gathering->packer->output);
    if (!path)
        lack_memory(gathering);
    else if (is_file)
        gather_at(gathering, path, path);
    memory_free(path);
    return is_file;
}

// "saves/slot" and "saves" both name the folder, which must then be there to write in.
static void gather_folder_named(Gathering *gathering, const char *program, const char *name, NameArray *folders) {
    char *path = path_find_beside(program, name, strlen(name));
    if (path && path_kind(path) != PATH_FOLDER && path_file_name(name) != name)
        path[path_file_name(path) - path] = '\0';
    const Needed *folder = path && path_kind(path) == PATH_FOLDER ? gather_at(gathering, path, NULL) : NULL;
    if (!path || (folder && !ARRAY_PUSH(folders, folder->place)))
        lack_memory(gathering);
    memory_free(path);
}

static bool looks_like_media(const char *name) {
    static const char *const endings[] = {".png", ".jpg", ".jpeg", ".bmp", ".tga",  ".gif", ".pcx",
                                          ".dds", ".wav", ".ogg",  ".mp3", ".flac", ".b3d", ".3ds",
                                          ".x",   ".md2", ".obj",  ".glb", ".gltf", ".tmx", ".tmj"};
    for (int32_t i = 0; i < COUNT_OF(endings); i++)
        if (path_has_extension(name, endings[i]))
            return true;
    return false;
}

// False if it can be no relative path.
static bool spell(StringView text, char name[PATH_CAPACITY]) {
    snprintf(name, PATH_CAPACITY, "%.*s", text.length, text.length > 0 ? text.bytes : "");
    return text.length > 0 && strlen(name) == (size_t)text.length && !path_is_absolute(name);
}

// A name may also be meant for one of the folders that the program names, as after ChangeDir or in `folder$+"a.png"`.
static void gather_string(Gathering *gathering, const char *program, StringView text, const NameArray *folders) {
    char name[PATH_CAPACITY];
    if (!spell(text, name)) {
        if (path_is_absolute(name) &&
            (file_status(name).kind == FILE_ORDINARY || (name[1] == ':' && looks_like_media(name)))) {
            packer_say(gathering->packer,
                       "\"%s\" is left out, since other machines lack its folder; name it from the program's own",
                       name);
            return;
        }
        // As in `folder$+"\a.png"`.
        if (*name != '/' && *name != '\\')
            return;
        text = (StringView){text.bytes + 1, text.length - 1};
        if (!spell(text, name))
            return;
    }
    bool is_found = gather_file_named(gathering, program, text);
    for (int32_t i = 0; i < folders->count; i++)
        is_found |= gather_file_named(gathering, folders->items[i], text);
    if (!is_found && looks_like_media(name))
        packer_say(gathering->packer,
                   "no file is called \"%s\"; if the program builds a name from it, pack those files with --add", name);
}

bool gather_program(Gathering *gathering, const BasicProgram *program) {
    const char *main_path = basic_source_path(program, 0), *source;
    for (int32_t i = 0; (source = basic_source_path(program, i)); i++)
        gather_at(gathering, source, source);
    NameArray folders = {0}; // the gathering owns their names
    char name[PATH_CAPACITY];
    for (int32_t i = 0; i < basic_string_count(program); i++)
        if (spell(basic_string(program, i), name) && name[strspn(name, ". ")])
            gather_folder_named(gathering, main_path, name, &folders);
    for (int32_t i = 0; i < basic_string_count(program); i++)
        gather_string(gathering, main_path, basic_string(program, i), &folders);
    ARRAY_FREE(&folders);
    return !gathering->has_failed;
}

// `above` has the folders that lead here, so that a link back to one of them is not followed for ever.
static bool gather_tree(Gathering *gathering, const char *path, FileIdentity above[DEPTH_LIMIT], int32_t depth) {
    FileStatus status = file_status(path);
    if (gathering->needed.count > BUNDLE_FILE_LIMIT)
        return packer_say(gathering->packer, "with %s there are more than the %d files that can be packed", path,
                          BUNDLE_FILE_LIMIT);
    if (status.kind == FILE_ORDINARY && (depth == 0 || !packer_made(path)))
        gather_at(gathering, path, path);
    if (status.kind != FILE_FOLDER)
        return true;
    for (int32_t i = 0; i < depth; i++)
        if (file_identity_equals(above[i], status.identity))
            return true;
    if (depth == DEPTH_LIMIT)
        return packer_say(gathering->packer, "%s is more than %d folders deep", path, DEPTH_LIMIT);
    above[depth] = status.identity;
    gather_at(gathering, path, NULL);
    NameArray names = {0};
    bool is_gathered =
        folder_list(path, &names) || packer_say(gathering->packer, "%s cannot be read: %s", path, strerror(errno));
    for (int32_t i = 0; is_gathered && i < names.count; i++) {
        char inner[2 * PATH_CAPACITY];
        snprintf(inner, sizeof inner, "%s/%s", path, names.items[i]);
        is_gathered = names.items[i][0] == '.' || gather_tree(gathering, inner, above, depth + 1);
    }
    folder_free_names(&names);
    return is_gathered;
}

bool gather_path(Gathering *gathering, const char *path) {
    FileKind kind = file_status(path).kind;
    if (kind != FILE_ORDINARY && kind != FILE_FOLDER)
        return packer_say(gathering->packer, "--add names %s, which is no file or folder", path);
    FileIdentity above[DEPTH_LIMIT];
    return gather_tree(gathering, path, above, 0) && !gathering->has_failed;
}

void gathering_free(Gathering *gathering) {
    for (int32_t i = 0; i < gathering->needed.count; i++) {
        memory_free(gathering->needed.items[i].place);
        memory_free(gathering->needed.items[i].source);
        ARRAY_FREE(&gathering->needed.items[i].made);
    }
    ARRAY_FREE(&gathering->needed);
    key_map_free(&gathering->places);
}
