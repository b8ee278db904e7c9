#include "core/media/model/assimp_files.h"

#include <string.h>

#include "core/base/encoding.h"
#include "core/media/load.h"
#include "core/media/model/gltf_document.h"
#include "core/os/path.h"

typedef struct {
    struct aiFile file; // first, so that assimp's pointer to it is one to this
    char *path;         // until it is read. assimp opens a file several times just to see that it is there
    ByteArray bytes;
    size_t at;
} OpenFile;

static bool is_blank(char character) {
    return character == ' ' || character == '\t';
}

static bool takes_a_name(const char *line) {
    static const char *const starts[] = {"o ", "o\t", "g ", "g\t", "usemtl", "newmtl", "mtllib", "map_"};
    for (int32_t i = 0; i < COUNT_OF(starts); i++)
        if (strncmp(line, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

// 3ds Max names things "Material #25", so in a name a comment needs a space on each side of its sign.
static size_t length_without_comment(const char *line, size_t length) {
    bool has_name = takes_a_name(line);
    size_t end = 0;
    while (end < length && !(line[end] == '#' && (!has_name || (is_blank(line[end - 1]) &&
                                                                (end + 1 == length || is_blank(line[end + 1]))))))
        end++;
    while (end > 0 && is_blank(line[end - 1]))
        end--;
    return end;
}

static bool tidy_text(ByteArray *bytes) {
    size_t length;
    char *text = encoding_read_text_file((const char *)bytes->items, (size_t)bytes->count, &length);
    bool has_room = text && ARRAY_RESERVE(bytes, length + 1);
    bytes->count = 0;
    for (size_t at = 0, size; has_room && at < length;
         at += size + 1 + (text[at + size] == '\r' && text[at + size + 1] == '\n')) {
        at += strspn(text + at, " \t");
        size = strcspn(text + at, "\r\n");
        size_t kept = length_without_comment(text + at, size);
        memcpy(bytes->items + bytes->count, text + at, kept);
        bytes->count += (int32_t)kept;
        ARRAY_PUSH_RESERVED(bytes, '\n');
    }
    memory_free(text);
    return has_room;
}

// Reads it, the first time. One that cannot be read is empty.
static size_t file_size(struct aiFile *file) {
    OpenFile *open = (OpenFile *)file;
    if (open->path) {
        bool is_text = path_has_extension(open->path, ".obj") || path_has_extension(open->path, ".mtl");
        if (load_bytes(&open->bytes, open->path).status != LOAD_DONE || (is_text && !tidy_text(&open->bytes)))
            open->bytes.count = 0;
        memory_free(open->path);
        open->path = NULL;
    }
    return (size_t)open->bytes.count;
}

static size_t file_place(struct aiFile *file) {
    return ((OpenFile *)file)->at;
}

static size_t read_items(struct aiFile *file, char *to, size_t size, size_t count) {
    OpenFile *open = (OpenFile *)file;
    size_t left = size > 0 ? (file_size(file) - open->at) / size : 0;
    count = count < left ? count : left;
    if (count > 0)
        memcpy(to, open->bytes.items + open->at, size * count);
    open->at += size * count;
    return count;
}

// A step back comes as a number that wraps round.
static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    size_t place = offset + (origin == aiOrigin_CUR ? file_place(file) : origin == aiOrigin_END ? file_size(file) : 0);
    if (place > file_size(file))
        return aiReturn_FAILURE;
    ((OpenFile *)file)->at = place;
    return aiReturn_SUCCESS;
}

// assimp passes on a glTF buffer's name with its escapes.
static char *find_file(const char *name) {
    char *path = path_find(name, strlen(name));
    if (!path || path_kind(path) == PATH_FILE)
        return path;
    memory_free(path);
    char *plain = memory_duplicate_string(name);
    path = plain ? path_find(plain, gltf_unescape(name, plain)) : NULL;
    memory_free(plain);
    return path;
}

static void close_file(struct aiFileIO *files, struct aiFile *file) {
    (void)files;
    ARRAY_FREE(&((OpenFile *)file)->bytes);
    memory_free(((OpenFile *)file)->path);
    memory_free(file);
}

static struct aiFile *open_file(struct aiFileIO *files, const char *name, const char *mode) {
    OpenFile *open = mode[0] == 'r' ? memory_allocate(sizeof *open) : NULL;
    if (!open)
        return NULL;
    open->file =
        (struct aiFile){.ReadProc = read_items, .TellProc = file_place, .FileSizeProc = file_size, .SeekProc = seek};
    open->path = find_file(name);
    if (open->path && load_check_file(open->path, NULL).status == LOAD_DONE)
        return &open->file;
    close_file(files, &open->file);
    return NULL;
}

struct aiFileIO assimp_files(void) {
    return (struct aiFileIO){.OpenProc = open_file, .CloseProc = close_file};
}
