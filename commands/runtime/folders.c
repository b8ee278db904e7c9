// Commands on files and folders by name. As in Blitz3D none of them stops the program; but one that was refused for a
// reason that the program could not foresee warns.
#include "generated/runtime/folders.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "commands/runtime/resource.h"
#include "core/base/array.h"
#include "core/base/encoding.h"
#include "core/os/path.h"

enum { PATH_SIZE = 4096, COPY_SIZE = 16 * 1024 };

/*: topic Files */

/*: kind folder struct Folder *
    @noun an open folder
    @from ReadDir, which gives 0 if it cannot open the folder
 */
typedef struct Folder {
    Resource resource;
    ARRAY(char *) names;
    int32_t next;
} Folder;

typedef struct {
    char text[PATH_SIZE];
} Path;

// "" after refusing the command, if there is no memory; nothing has that name.
static Path find(StringView name) {
    Path path = {""};
    char *found = path_find(name.bytes, (size_t)name.length);
    if (found)
        snprintf(path.text, sizeof path.text, "%s", found);
    else
        command_fail_memory();
    memory_free(found);
    return path;
}

/*: FileType(name$) -> int
    1 for a file, 2 for a folder, or 0 if there is neither.
    name: Its name.
 */
int32_t do_FileType(StringView name) {
    Path path = find(name);
    return (int32_t)path_kind(path.text);
}

/*: FileSize(name$) -> int
    A file's size in bytes, or 0 if there is no such file.
    name: The file.
 */
int32_t do_FileSize(StringView name) {
    Path path = find(name);
    struct stat status;
    if (stat(path.text, &status) != 0 || S_ISDIR(status.st_mode))
        return 0;
    return status.st_size > INT32_MAX ? INT32_MAX : (int32_t)status.st_size;
}

static void act_on(StringView name, int (*action)(const char *path), int expected_cause) {
    Path path = find(name);
    if (action(path.text) != 0 && errno != expected_cause && !command_has_failed())
        command_warn("\"%s\": %s", name.bytes, strerror(errno));
}

/*: DeleteFile(name$)
    Deletes a file, if it exists.
    name: The file.
 */
void do_DeleteFile(StringView name) {
    act_on(name, unlink, ENOENT);
}

static int make_folder(const char *path) {
    return mkdir(path, 0777);
}

/*: CreateDir(name$)
    Makes a folder, unless it exists.
    name: The folder.
 */
void do_CreateDir(StringView name) {
    act_on(name, make_folder, EEXIST);
}

/*: DeleteDir(name$)
    Deletes a folder, if it exists and is empty.
    name: The folder.
 */
void do_DeleteDir(StringView name) {
    act_on(name, rmdir, ENOENT);
}

/*: ChangeDir(name$)
    Makes file names start from another folder. At first they start from the program's own.
    name: The folder.
    @see CurrentDir
 */
void do_ChangeDir(StringView name) {
    if (name.length > 0)
        act_on(name, chdir, 0);
}

/*: CurrentDir() -> string
    The folder that file names start from, with a slash at its end.
    @see ChangeDir
 */
StringView do_CurrentDir(void) {
    static Path path;
    if (!getcwd(path.text, sizeof path.text - 1))
        return string_view("");
    size_t length = strlen(path.text);
    if (path.text[length - 1] != '/')
        memcpy(path.text + length, "/", 2);
    return string_view(path.text);
}

static bool copy_bytes(FILE *source, FILE *copy) {
    char bytes[COPY_SIZE];
    for (size_t count; (count = fread(bytes, 1, sizeof bytes, source)) > 0;)
        if (fwrite(bytes, 1, count, copy) != count)
            return false;
    return !ferror(source);
}

// Through a temporary file, so that neither a failure nor copying a file onto itself can lose the destination.
static bool copy_to(FILE *source, const char *destination) {
    char temporary[2 * PATH_SIZE];
    snprintf(temporary, sizeof temporary, "%s.%ld.tmp", destination, (long)getpid());
    FILE *copy = fopen(temporary, "wbx");
    if (!copy)
        return false;
    bool is_copied = copy_bytes(source, copy);
    if (fclose(copy) == 0 && is_copied && rename(temporary, destination) == 0)
        return true;
    int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

/*: CopyFile(from$, to$)
    Copies a file, replacing any that has the new name.
    from: The file.
    to: The copy's name.
 */
void do_CopyFile(StringView from, StringView to) {
    Path source_path = find(from), destination = find(to);
    if (command_has_failed())
        return;
    FILE *source = fopen(source_path.text, "rb");
    if (!source || !copy_to(source, destination.text))
        command_warn("cannot copy \"%s\" to \"%s\": %s", from.bytes, to.bytes, strerror(errno));
    if (source)
        fclose(source);
}

static const char *destroy_folder(Resource *resource) {
    Folder *folder = (Folder *)resource;
    for (int32_t i = 0; i < folder->names.count; i++)
        memory_free(folder->names.items[i]);
    ARRAY_FREE(&folder->names);
    memory_free(folder);
    return NULL;
}

static int32_t rank_of(const char *name) {
    return strcmp(name, ".") == 0 ? 0 : strcmp(name, "..") == 0 ? 1 : 2;
}

// The order that Windows gives.
static int compare_names(const void *first, const void *second) {
    const char *a = *(char *const *)first, *b = *(char *const *)second;
    int32_t order = rank_of(a) != rank_of(b) ? rank_of(a) - rank_of(b) : ascii_compare_ignoring_case(a, b);
    return order != 0 ? order : strcmp(a, b);
}

static bool list_names(DIR *entries, Folder *folder) {
    for (const struct dirent *entry = readdir(entries); entry; entry = readdir(entries)) {
        char *name = memory_duplicate_string(entry->d_name);
        if (!name || !ARRAY_PUSH(&folder->names, name)) {
            memory_free(name);
            return false;
        }
    }
    if (folder->names.count > 0)
        qsort(folder->names.items, (size_t)folder->names.count, sizeof *folder->names.items, compare_names);
    return true;
}

/*: ReadDir(name$) -> folder
    Opens a folder to list what is in it, or gives 0 if it cannot.
    name: The folder.
    @see NextFile, CloseDir
 */
int32_t do_ReadDir(StringView name) {
    Path path = find(name.length > 0 ? name : string_view("."));
    DIR *entries = opendir(path.text);
    if (!entries)
        return 0;
    Folder *folder = memory_allocate(sizeof *folder);
    bool is_listed = folder && list_names(entries, folder);
    closedir(entries);
    if (is_listed)
        return resource_add(&folder->resource, KIND_FOLDER, destroy_folder);
    if (folder)
        destroy_folder(&folder->resource);
    return command_fail_memory();
}

/*: NextFile(folder:folder) -> string
    The next name in a folder: "." and "..", then the rest in alphabetical order, and "" after the last.
    folder: The folder.
 */
StringView do_NextFile(Folder *folder) {
    return string_view(folder->next < folder->names.count ? folder->names.items[folder->next++] : "");
}

/*: CloseDir(folder:folder)
    Closes a folder that ReadDir opened.
    folder: The folder.
    @frees
 */
void do_CloseDir(Folder *folder) {
    resource_free(&folder->resource);
}
