#include "commands/tools/run/places.h"

#include "commands/replay/recorder.h"
#include "core/os/file.h"
#include "core/os/path.h"

static size_t folder_length(const char *path) {
    return (size_t)(path_file_name(path) - path);
}

// A log is sent to other people, so it tells nothing of where the program's folder is, nor of any folder outside it.
static void put_name(ByteWriter *names, const char *main_path, const char *path) {
    char folder[PATH_CAPACITY], resolved[PATH_CAPACITY];
    const char *name = path_file_name(path);
    if (file_resolve(main_path, folder) && file_resolve(path, resolved) && path != main_path &&
        strncmp(folder, resolved, folder_length(folder)) == 0)
        name = resolved + folder_length(folder);
    put_string(names, string_view(name));
}

static CommandPlace locate(const void *program) {
    BasicLine line = basic_running_line(program);
    return (CommandPlace){line.file, line.number};
}

bool places_begin(ProgramPlaces *places, const BasicProgram *program) {
    *places = (ProgramPlaces){0};
    for (int32_t i = 0; basic_source_path(program, i); i++)
        put_name(&places->names, basic_source_path(program, 0), basic_source_path(program, i));
    recorder_set_program((RecordedProgram){written_bytes(&places->names), locate, program});
    return !places->names.has_failed;
}

void places_end(ProgramPlaces *places) {
    recorder_set_program((RecordedProgram){0});
    byte_writer_free(&places->names);
}
