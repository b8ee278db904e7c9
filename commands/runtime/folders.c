// Commands on files and folders by name. As in Blitz3D none of them stops the program; but one that was refused for a
// reason that the program could not foresee warns.
#include "generated/runtime/folders.h"

#include <errno.h>
#include <stdio.h>

#include "commands/runtime/resource.h"
#include "commands/runtime/runtime.h"
#include "commands/runtime/state.h"
#include "commands/runtime/stream.h"
#include "core/base/encoding.h"
#include "core/os/folder.h"
#include "core/os/path.h"
#include "core/os/save.h"

/*: topic Files */

/*: kind folder struct Folder *
    @noun an open folder
    @from ReadDir, which gives 0 if it cannot open the folder
 */
typedef struct Folder {
    Resource resource;
    NameArray names;
    int32_t next;
} Folder;

typedef struct {
    char text[PATH_CAPACITY];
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
    streams_publish(path.text);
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
    FileStatus status = file_status(path.text);
    return status.kind != FILE_ORDINARY ? 0 : status.size > INT32_MAX ? INT32_MAX : (int32_t)status.size;
}

static void act_on(StringView name, bool (*action)(const char *path), int expected_cause) {
    Path path = find(name);
    if (!action(path.text) && errno != expected_cause && !command_has_failed())
        command_warn("\"%s\": %s", name.bytes, strerror(errno));
}

/*: DeleteFile(name$)
    Deletes a file, if it exists.
    name: The file.
 */
void do_DeleteFile(StringView name) {
    Path path = find(name);
    if (save_is_log_being_recorded(path.text))
        command_warn("\"%s\" stays: %s", name.bytes, save_trouble_text((Trouble){.kind = TROUBLE_IN_USE}));
    else
        act_on(name, file_delete, ENOENT);
}

/*: CreateDir(name$)
    Makes a folder, unless it exists.
    name: The folder.
 */
void do_CreateDir(StringView name) {
    act_on(name, folder_create, EEXIST);
}

/*: DeleteDir(name$)
    Deletes a folder, if it exists and is empty.
    name: The folder.
 */
void do_DeleteDir(StringView name) {
    act_on(name, folder_delete, ENOENT);
}

/*: ChangeDir(name$)
    Makes file names start from another folder. At first they start from the program's own.
    name: The folder.
    @see CurrentDir
 */
void do_ChangeDir(StringView name) {
    if (name.length > 0)
        act_on(name, folder_enter, 0);
}

/*: CurrentDir() -> string
    The folder that file names start from, with a slash at its end.
    @see ChangeDir
 */
StringView do_CurrentDir(void) {
    Path path;
    return command_copy_string(folder_current(path.text) ? path.text : "");
}

void runtime_note_folder(void) {
    if (!folder_current(runtime.program_folder))
        runtime.program_folder[0] = '\0';
}

/*: SystemProperty(name$) -> string
    For "AppDir", the program's own folder with a slash at its end. Blitz3D's other names are Windows's own, and give "".
    name: In any letter case.
 */
StringView do_SystemProperty(StringView name) {
    return string_view(ascii_compare_ignoring_case(name.bytes, "AppDir") == 0 ? runtime.program_folder : "");
}

/*: CopyFile(from$, to$)
    Copies a file, replacing any that has the new name unless that is read-only.
    from: The file.
    to: The copy's name.
 */
void do_CopyFile(StringView from, StringView to) {
    Path source_path = find(from), destination = find(to);
    Trouble trouble = {0};
    if (!command_has_failed() && !save_copy(source_path.text, destination.text, &trouble))
        command_warn("cannot copy \"%s\" to \"%s\": %s", from.bytes, to.bytes, save_trouble_text(trouble));
}

static const char *destroy_folder(Resource *resource) {
    Folder *folder = (Folder *)resource;
    folder_free_names(&folder->names);
    memory_free(folder);
    return NULL;
}

/*: ReadDir(name$) -> folder
    Opens a folder to list what is in it, or gives 0 if it cannot.
    name: The folder.
    @see NextFile, CloseDir
 */
int32_t do_ReadDir(StringView name) {
    Path path = find(name.length > 0 ? name : string_view("."));
    Folder *folder = memory_allocate(sizeof *folder);
    if (folder && folder_list(path.text, &folder->names))
        return resource_add(&folder->resource, KIND_FOLDER, destroy_folder);
    bool lacks_memory = !folder || errno == ENOMEM;
    memory_free(folder);
    return lacks_memory ? command_fail_memory() : 0;
}

/*: NextFile(folder:folder) -> string
    The next name in a folder: "." and "..", then the rest in alphabetical order, and "" after the last.
    folder: The folder.
 */
StringView do_NextFile(Folder *folder) {
    while (folder->next < folder->names.count &&
           path_has_extension(folder->names.items[folder->next], SAVE_PART_ENDING))
        folder->next++;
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
