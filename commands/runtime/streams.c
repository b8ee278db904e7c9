// Reading and writing files. A write that fails, even one that shows only on closing, stops the program.
#include "generated/runtime/streams.h"

#include "commands/runtime/bytes.h"
#include "commands/runtime/state.h"
#include "commands/runtime/stream.h"
#include "core/os/path.h"
#include "core/os/save.h"

/*: topic Files */

/*: kind file struct Stream *
    @noun an open file
    @from ReadFile, WriteFile or OpenFile, each of which gives 0 if it cannot open the file
 */

static const char *describe_failed_write(Stream *stream) {
    snprintf(runtime.write_problem, sizeof runtime.write_problem, "cannot write to \"%s\": %s%s", stream->path,
             save_trouble_text(stream->save->trouble), *stream->save->part ? "; it keeps its old contents" : "");
    stream->has_failed = true;
    return runtime.write_problem;
}

static bool fail_writing(Stream *stream) {
    return command_fail("%s", describe_failed_write(stream));
}

void streams_publish(const char *path) {
    char resolved[PATH_CAPACITY];
    if (!runtime.writers || !file_resolve(path, resolved))
        return;
    for (Stream *stream = runtime.writers; stream; stream = stream->next_writer)
        if (strcmp(stream->save->path, resolved) == 0 && !stream->has_failed && !save_publish(stream->save))
            fail_writing(stream);
}

// A library may call exit, as Xlib does when the desktop goes.
__attribute__((destructor)) static void publish_at_exit(void) {
    for (Stream *stream = runtime.writers; stream; stream = stream->next_writer)
        save_end(stream->save);
}

static const char *close_stream(Stream *stream) {
    if (!stream->save) {
        fclose(stream->file);
        return NULL;
    }
    Stream **link = &runtime.writers;
    while (*link != stream)
        link = &(*link)->next_writer;
    *link = stream->next_writer;
    return save_end(stream->save) || stream->has_failed ? NULL : describe_failed_write(stream);
}

static const char *destroy_stream(Resource *resource) {
    Stream *stream = (Stream *)resource;
    const char *problem = stream->file ? close_stream(stream) : NULL;
    ARRAY_FREE(&stream->line);
    memory_free(stream->save);
    memory_free(stream->path);
    memory_free(stream);
    return problem;
}

// NULL after refusing the command.
static Stream *new_stream(StringView name, bool can_write) {
    Stream *stream = memory_allocate(sizeof *stream);
    if (stream && (stream->path = path_find(name.bytes, (size_t)name.length)) &&
        (!can_write || (stream->save = memory_allocate(sizeof *stream->save)))) {
        streams_publish(stream->path);
        return stream;
    }
    if (stream)
        destroy_stream(&stream->resource);
    command_fail_memory();
    return NULL;
}

static int32_t keep_if_open(Stream *stream) {
    if (stream->file)
        return resource_add(&stream->resource, KIND_FILE, destroy_stream);
    destroy_stream(&stream->resource);
    return 0;
}

static int32_t open_to_write(StringView name, SaveKind kind) {
    Stream *stream = new_stream(name, true);
    if (!stream)
        return 0;
    Save *save = stream->save;
    if (save_begin(save, stream->path, kind)) {
        // With nothing to lose, other programs may as well see the file grow.
        if (!save->replaces_something)
            save_publish(save);
        stream->file = save->stream;
        stream->next_writer = runtime.writers;
        runtime.writers = stream;
    } else if (save->trouble.kind == TROUBLE_IN_USE) {
        command_warn("%s", describe_failed_write(stream));
    }
    return keep_if_open(stream);
}

// C wants a flush between writing and reading, and a seek between reading and writing.
FILE *stream_for_reading(Stream *stream) {
    if (stream->was_writing && !save_flush(stream->save))
        fail_writing(stream);
    stream->was_writing = false;
    // C remembers having met the end, although the file may have grown since.
    if (feof(stream->file))
        clearerr(stream->file);
    return stream->file;
}

size_t stream_read(Stream *stream, void *bytes, size_t size) {
    stream->has_left_start = true;
    return fread(bytes, 1, size, stream_for_reading(stream));
}

bool stream_write(Stream *stream, const void *bytes, size_t size) {
    if (!stream->save)
        return command_fail("\"%s\" was opened with ReadFile; to write, use WriteFile or OpenFile", stream->path);
    if (!stream->was_writing)
        fseek(stream->file, 0, SEEK_CUR);
    stream->was_writing = stream->has_left_start = true;
    return save_write(stream->save, bytes, size) || fail_writing(stream);
}

Number stream_read_number(Stream *stream, int32_t size) {
    uint8_t bytes[sizeof(Number)];
    return stream_read(stream, bytes, (size_t)size) == (size_t)size ? bytes_read_number(bytes, size) : (Number){0};
}

bool stream_write_number(Stream *stream, int32_t size, Number number) {
    uint8_t bytes[sizeof(Number)];
    bytes_write_number(bytes, size, number);
    return stream_write(stream, bytes, (size_t)size);
}

/*: ReadFile(name$) -> file
    Opens a file for reading, or gives 0 if it cannot.
    name: The file, from the program's folder, in any letter case and with either slash.
    @see WriteFile, OpenFile, CloseFile
 */
int32_t do_ReadFile(StringView name) {
    Stream *stream = new_stream(name, false);
    if (!stream)
        return 0;
    stream->file = path_kind(stream->path) == PATH_FOLDER ? NULL : file_open(stream->path);
    return keep_if_open(stream);
}

/*: WriteFile(name$) -> file
    Opens a new, empty file for writing, or gives 0 if it cannot. An older file of that name is replaced when this one
    is closed, and stays if a write fails.
    name: The file.
    @see ReadFile, OpenFile, CloseFile
 */
int32_t do_WriteFile(StringView name) {
    return open_to_write(name, SAVE_STREAM);
}

/*: OpenFile(name$) -> file
    Opens a file that exists for both reading and writing, or gives 0 if it cannot.
    name: The file.
    @see SeekFile, CloseFile
 */
int32_t do_OpenFile(StringView name) {
    return open_to_write(name, SAVE_UPDATE);
}

/*: CloseFile(file:file)
    Closes a file. Any that are still open are closed when the program ends.
    file: The file.
    @frees
 */
void do_CloseFile(Stream *file) {
    const char *problem = resource_free(&file->resource);
    if (problem)
        command_fail("%s", problem);
}

static int32_t clamp_to_int(int64_t value) {
    return value < 0 ? 0 : value > INT32_MAX ? INT32_MAX : (int32_t)value;
}

/*: FilePos(file:file) -> int
    Where the next read or write happens, in bytes from 0.
    file: The file.
    @see SeekFile
 */
int32_t do_FilePos(Stream *file) {
    return clamp_to_int(ftell(file->file));
}

/*: SeekFile(file:file, position) -> int
    Moves to a position, and gives it; or gives -1 and stays, if it cannot.
    file: The file.
    position: In bytes from 0.
    @see FilePos
 */
int32_t do_SeekFile(Stream *file, int32_t position) {
    if (fseek(stream_for_reading(file), position, SEEK_SET) != 0)
        return -1;
    file->has_left_start = position > 0;
    return position;
}

/*: Eof(file:file) -> int
    True once no byte is left to read.
    file: The file.
 */
int32_t do_Eof(Stream *file) {
    FILE *source = stream_for_reading(file);
    return ungetc(getc(source), source) == EOF;
}

/*: ReadAvail(file:file) -> int
    How many bytes are left to read.
    file: The file.
 */
int32_t do_ReadAvail(Stream *file) {
    FILE *source = stream_for_reading(file);
    return clamp_to_int(file_status_of_stream(source).size - ftell(source));
}

/*: ReadByte(file:file) -> int
    Reads a byte, from 0 to 255. Gives 0 at the end.
    file: The file.
 */
int32_t do_ReadByte(Stream *file) {
    return stream_read_number(file, 1).i;
}

/*: WriteByte(file:file, value)
    Writes a byte, from 0 to 255.
    file: The file.
    value: The number, of which only the low bits count.
 */
void do_WriteByte(Stream *file, int32_t value) {
    stream_write_number(file, 1, (Number){.i = value});
}

/*: ReadShort(file:file) -> int
    Reads a 2-byte number, from 0 to 65535. Gives 0 at the end.
    file: The file.
 */
int32_t do_ReadShort(Stream *file) {
    return stream_read_number(file, 2).i;
}

/*: WriteShort(file:file, value)
    Writes a 2-byte number, from 0 to 65535.
    file: The file.
    value: The number, of which only the low bits count.
 */
void do_WriteShort(Stream *file, int32_t value) {
    stream_write_number(file, 2, (Number){.i = value});
}

/*: ReadInt(file:file) -> int
    Reads a 4-byte int. Gives 0 at the end.
    file: The file.
 */
int32_t do_ReadInt(Stream *file) {
    return stream_read_number(file, 4).i;
}

/*: WriteInt(file:file, value)
    Writes a 4-byte int.
    file: The file.
    value: The number.
 */
void do_WriteInt(Stream *file, int32_t value) {
    stream_write_number(file, 4, (Number){.i = value});
}

/*: ReadFloat(file:file) -> float
    Reads a 4-byte float. Gives 0 at the end.
    file: The file.
 */
float do_ReadFloat(Stream *file) {
    return stream_read_number(file, 4).f;
}

/*: WriteFloat(file:file, value#)
    Writes a 4-byte float.
    file: The file.
    value: The number.
 */
void do_WriteFloat(Stream *file, float value) {
    stream_write_number(file, 4, (Number){.f = value});
}
