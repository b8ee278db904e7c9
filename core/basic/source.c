// Reads source files in whatever form an editor saved them, and shows lines from them.
#include "core/basic/source.h"

#include <errno.h>
#include <string.h>

#include "core/base/encoding.h"
#include "core/basic/limits.h"

enum { READ_SIZE = 16 * 1024, EXCERPT_REACH = 100, NO_BREAK_SPACE = 0xA0, BLOCK_SIZE = 256 };

// Counts the bytes of a program toward its two limits.
typedef struct {
    int64_t code, data;
    int32_t matched; // of DATA_OPENING on this line, or -1 once that cannot be
} Tally;

static const char DATA_OPENING[] = "Data \"";

static Tally tally_of(const SourceFiles *files) {
    Tally tally = {0};
    for (int32_t i = 0; i < files->count; i++) {
        tally.code += files->items[i].length - files->items[i].data_length;
        tally.data += files->items[i].data_length;
    }
    return tally;
}

// False past a limit.
static bool tally_bytes(Tally *tally, const uint8_t *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bool is_in_string = tally->matched == (int32_t)strlen(DATA_OPENING);
        if (bytes[i] == '\n' || bytes[i] == '\r')
            tally->matched = 0;
        else if (is_in_string ? bytes[i] == '"' : tally->matched < 0 || (char)bytes[i] != DATA_OPENING[tally->matched])
            tally->matched = -1;
        else if (!is_in_string)
            tally->matched++;
        ++*(is_in_string && tally->matched > 0 ? &tally->data : &tally->code);
    }
    return tally->code <= SOURCE_SIZE_LIMIT && tally->data <= DATA_STRINGS_SIZE_LIMIT;
}

static SourceStatus read_bytes(FILE *stream, Tally *tally, ByteArray *bytes) {
    while (!feof(stream)) {
        if (!ARRAY_RESERVE(bytes, bytes->count + READ_SIZE))
            return SOURCE_NO_MEMORY;
        uint8_t *piece = bytes->items + bytes->count;
        size_t count = fread(piece, 1, READ_SIZE, stream);
        bytes->count += (int32_t)count;
        if (ferror(stream))
            return SOURCE_UNREADABLE;
        if (!tally_bytes(tally, piece, count))
            return SOURCE_TOO_LARGE;
    }
    return SOURCE_ADDED;
}

// CR LF and a lone CR become LF. So does CR CR LF, which is what converting a file twice leaves.
static size_t unify_line_endings(char *text, size_t length) {
    size_t kept = 0;
    for (size_t i = 0; i < length; i++) {
        bool leads_to_lf = text[i] == '\r' && (text[i + 1] == '\n' || (text[i + 1] == '\r' && text[i + 2] == '\n'));
        if (!leads_to_lf)
            text[kept++] = text[i] == '\r' ? '\n' : text[i];
    }
    text[kept] = '\0';
    return kept;
}

static bool has_no_break_space_in_code(const char *text, size_t length) {
    bool is_in_string = false, is_in_comment = false;
    for (size_t position = 0; position < length;) {
        uint32_t character = encoding_next(text, length, &position);
        if (character == NO_BREAK_SPACE && !is_in_string && !is_in_comment)
            return true;
        is_in_comment = character != '\n' && (is_in_comment || (character == ';' && !is_in_string));
        is_in_string = character != '\n' && is_in_string != (character == '"' && !is_in_comment);
    }
    return false;
}

// No-break spaces between words show that a web page put them in, and then those in strings were plain spaces too.
// If only strings have them, they were meant.
static size_t restore_plain_spaces(char *text, size_t length) {
    if (!memchr(text, NO_BREAK_SPACE, length) || !has_no_break_space_in_code(text, length))
        return length;
    size_t kept = 0;
    for (size_t position = 0, start = 0; position < length; start = position) {
        if (encoding_next(text, length, &position) == NO_BREAK_SPACE) {
            text[kept++] = ' ';
        } else {
            memmove(text + kept, text + start, position - start);
            kept += position - start;
        }
    }
    text[kept] = '\0';
    return kept;
}

size_t source_tidy_text(char *text, size_t length) {
    return restore_plain_spaces(text, unify_line_endings(text, length));
}

static int32_t count_line_ends(const char *text, int32_t length) {
    int32_t count = 0;
    for (int32_t i = 0; i < length; i++)
        count += text[i] == '\n';
    return count;
}

// A running program may warn on every line, so finding a line's number must not mean counting from the top.
static bool number_blocks(SourceFile *file) {
    int32_t last = file->length / BLOCK_SIZE;
    int32_t *lines = file->block_lines = memory_allocate_items((size_t)last + 1, sizeof *lines);
    if (!lines)
        return false;
    lines[0] = 1;
    for (ptrdiff_t i = 0; i < last; i++)
        lines[i + 1] = lines[i] + count_line_ends(file->text + i * BLOCK_SIZE, BLOCK_SIZE);
    return true;
}

static void free_file(const SourceFile *file) {
    memory_free(file->path);
    memory_free(file->text);
    memory_free(file->block_lines);
}

static SourceStatus add_bytes(SourceFiles *files, SourceFile file, const char *path, const char *bytes, size_t size) {
    size_t length = 0;
    file.text = encoding_read_text_file(bytes, size, &length);
    file.path = memory_duplicate_string(path);
    if (file.text)
        file.length = (int32_t)source_tidy_text(file.text, length);
    if (file.text && file.path && number_blocks(&file) && ARRAY_PUSH(files, file))
        return SOURCE_ADDED;
    free_file(&file);
    return SOURCE_NO_MEMORY;
}

static SourceStatus add_stream(SourceFiles *files, const char *path, FILE *stream) {
    FileIdentity identity = file_status_of_stream(stream).identity;
    for (int32_t i = 0; i < files->count; i++)
        if (file_identity_equals(files->items[i].identity, identity))
            return SOURCE_KNOWN;
    ByteArray bytes = {0};
    Tally before = tally_of(files), after = before;
    SourceStatus result = read_bytes(stream, &after, &bytes);
    SourceFile file = {.identity = identity, .data_length = (int32_t)(after.data - before.data)};
    if (result == SOURCE_ADDED)
        result = add_bytes(files, file, path, (const char *)bytes.items, (size_t)bytes.count);
    ARRAY_FREE(&bytes);
    return result;
}

SourceStatus source_add(SourceFiles *files, const char *path) {
    FILE *stream = file_open(path);
    if (!stream)
        return SOURCE_UNREADABLE;
    SourceStatus result = add_stream(files, path, stream);
    int cause = errno;
    fclose(stream);
    errno = cause;
    return result;
}

bool source_is_same_path(const char *a, const char *b) {
    return strcmp(a, b) == 0 || file_is_same(a, b);
}

SourceStatus source_add_draft(SourceFiles *files, const char *path, const char *text) {
    for (int32_t i = 0; i < files->count; i++)
        if (source_is_same_path(files->items[i].path, path))
            return SOURCE_KNOWN;
    Tally before = tally_of(files), after = before;
    if (!tally_bytes(&after, (const uint8_t *)text, strlen(text)))
        return SOURCE_TOO_LARGE;
    SourceFile file = {.identity = file_status(path).identity, .data_length = (int32_t)(after.data - before.data)};
    return add_bytes(files, file, path, text, strlen(text));
}

void source_free(SourceFiles *files) {
    for (int32_t i = 0; i < files->count; i++)
        free_file(&files->items[i]);
    ARRAY_FREE(files);
}

int32_t source_line_number(const SourceFiles *files, SourcePlace place) {
    const SourceFile *file = &files->items[place.file - 1];
    int32_t rest = place.offset % BLOCK_SIZE;
    return file->block_lines[place.offset / BLOCK_SIZE] + count_line_ends(file->text + place.offset - rest, rest);
}

static int32_t count_characters(const char *text, size_t start, size_t end) {
    int32_t count = 0;
    for (; start < end; count++)
        encoding_next(text, end, &start);
    return count;
}

// Control characters would act on the terminal, and a tab would move the text away from its caret.
static void print_character(uint32_t character, FILE *stream) {
    char bytes[UTF8_LENGTH_LIMIT];
    bool is_control = character < ' ' || (character >= 0x7F && character <= 0x9F);
    fwrite(bytes, 1, encoding_write_utf8(is_control ? ' ' : character, bytes), stream);
}

void source_print_excerpt(const SourceFiles *files, SourcePlace place, FILE *stream) {
    const SourceFile *file = &files->items[place.file - 1];
    size_t position = (size_t)place.offset;
    while (position > 0 && file->text[position - 1] != '\n')
        position--;
    int32_t column = count_characters(file->text, position, (size_t)place.offset);
    int32_t first_shown = column > EXCERPT_REACH ? column - EXCERPT_REACH / 2 : 0;
    int margin = fprintf(stream, "%5d", source_line_number(files, place));
    fputs(" | ", stream);
    for (int32_t i = 0; i < column + EXCERPT_REACH && position < (size_t)file->length; i++) {
        uint32_t character = encoding_next(file->text, (size_t)file->length, &position);
        if (character == '\n')
            break;
        if (i >= first_shown)
            print_character(character, stream);
    }
    fprintf(stream, "\n%*s | %*s^ column %d\n", margin, "", column - first_shown, "", column + 1);
}

SourceName source_name_at(const SourceFiles *files, SourcePlace place) {
    SourceName name = {0, files->items[place.file - 1].text + place.offset};
    while (is_name_character(name.bytes[name.length]))
        name.length++;
    return name;
}
