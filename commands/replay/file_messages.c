#include "commands/replay/file_messages.h"

#include <stdarg.h>
#include <stdio.h>

#include "commands/command.h"
#include "core/os/path.h"
#include "core/os/save.h"
#include "core/replay/version.h"

__attribute__((format(printf, 2, 3))) static FileMessage about(const char *path, const char *format, ...) {
    FileMessage message;
    size_t length = (size_t)snprintf(message.text, sizeof message.text, "\"%.400s\" ", path);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message.text + length, sizeof message.text - length, format, arguments);
    va_end(arguments);
    return message;
}

FileMessage file_message(const char *path, ContainerKind kind, FileUse use, Trouble trouble) {
    const char *done = use == FILE_READING ? "read" : "written";
    const char *noun = kind == CONTAINER_LOG ? "log" : "saved world";
    double number = (double)trouble.number;
    switch (trouble.kind) {
    case TROUBLE_IN_USE: return about(path, "already holds a log that is being recorded; choose another name");
    case TROUBLE_FOREIGN: return about(path, "is not a Tumble %s", noun);
    case TROUBLE_OTHER_KIND:
        return kind == CONTAINER_LOG ? about(path, "is a saved world, not a log; open it with LoadPhysicsWorld")
                                     : about(path, "is a log, not a saved world; open it with OpenPhysicsReplay");
    case TROUBLE_TOO_NEW:
        return about(path, "is too new: it has format %.0f, and this Tumble reads up to format %d; update Tumble",
                     number, FORMAT_VERSION);
    case TROUBLE_NEW_COMMAND:
        return about(path, "is too new: it uses command number %.0f in a form that this Tumble lacks; update Tumble",
                     number);
    case TROUBLE_TOO_BIG:
        return about(path, "cannot be %s: a part of it is beyond the format's limits, such as %d MiB for one state",
                     done, CHUNK_SIZE_LIMIT >> 20);
    case TROUBLE_CUT: return about(path, "is cut off: only its first %.0f bytes are whole", number);
    case TROUBLE_CHECKSUM: return about(path, "is damaged: the part from byte %.0f on fails its checksum", number);
    case TROUBLE_INVALID:
        return about(path, "is damaged: it has an impossible %s%s%s%s", trouble.field ? trouble.field : trouble.part,
                     trouble.field ? " (in " : "", trouble.field ? trouble.part : "", trouble.field ? ")" : "");
    default: return about(path, "cannot be %s: %s", done, save_trouble_text(trouble));
    }
}

int32_t file_fail(const char *path, ContainerKind kind, FileUse use, Trouble trouble) {
    return command_fail("%s", file_message(path, kind, use, trouble).text);
}

char *file_argument(StringView file) {
    if (file.length == 0) {
        command_fail("file is empty; pass a file's name");
        return NULL;
    }
    char *path = path_find(file.bytes, (size_t)file.length);
    if (!path)
        command_fail_memory();
    return path;
}
