// Text in an open file: lines, as an editor may have saved them, and strings that come after their length.
#include "generated/runtime/text_files.h"

#include "commands/runtime/stream.h"
#include "core/base/encoding.h"
#include "core/basic/limits.h"

/*: topic Files */

static bool add_to_line(Stream *stream, int byte) {
    if (stream->line.count == STRING_LENGTH_LIMIT)
        return command_fail("the string is too long: the limit is %d MiB", STRING_LENGTH_LIMIT / MEBIBYTE);
    return ARRAY_PUSH(&stream->line, (uint8_t)byte) || command_fail_memory();
}

static void read_bytes_of_line(Stream *stream) {
    for (int byte = file_read_byte(stream->file); byte != EOF && byte != '\n'; byte = file_read_byte(stream->file))
        if (byte != '\r' && !add_to_line(stream, byte))
            break;
}

// Only a byte that may begin a mark is taken. If it begins none, it is the line's first.
static void read_byte_order_mark(Stream *stream) {
    static const char *const marks[] = {"\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"};
    stream->utf16_mark[0] = 0;
    for (int32_t i = 0; i < COUNT_OF(marks) && stream->line.count == 0; i++) {
        const uint8_t *rest = (const uint8_t *)marks[i];
        while (*rest && ungetc(getc(stream->file), stream->file) == *rest && add_to_line(stream, getc(stream->file)))
            rest++;
        if (*rest)
            continue;
        if (stream->line.count == sizeof stream->utf16_mark)
            memcpy(stream->utf16_mark, marks[i], sizeof stream->utf16_mark);
        stream->line.count = 0;
        return;
    }
}

// The line is decoded as a file of its own, so it gets the mark too.
static void read_utf16_line(Stream *stream) {
    int32_t low = stream->utf16_mark[0] == 0xFE;
    uint8_t unit[2] = {stream->utf16_mark[0], stream->utf16_mark[1]};
    do {
        if ((unit[low] != '\r' || unit[!low]) && !(add_to_line(stream, unit[0]) && add_to_line(stream, unit[1])))
            return;
    } while (fread(unit, sizeof unit, 1, stream->file) == 1 && (unit[low] != '\n' || unit[!low]));
    size_t length = 0;
    char *text = encoding_read_text_file((const char *)stream->line.items, (size_t)stream->line.count, &length);
    if (!text)
        command_fail_memory();
    stream->line.count = 0;
    for (size_t i = 0; text && i < length && add_to_line(stream, text[i]);)
        i++;
    memory_free(text);
}

/*: ReadLine(file:file) -> string
    Reads up to the next line feed, and leaves out that and every carriage return. Gives "" at the end. A byte order
    mark at the file's start is left out too, and if it is UTF-16's, the lines are turned into UTF-8.
    file: The file.
    @see WriteLine, Eof
 */
StringView do_ReadLine(Stream *file) {
    stream_for_reading(file);
    file->line.count = 0;
    if (!file->has_left_start)
        read_byte_order_mark(file);
    file->has_left_start = true;
    if (file->utf16_mark[0])
        read_utf16_line(file);
    else
        read_bytes_of_line(file);
    return (StringView){(const char *)file->line.items, file->line.count};
}

/*: WriteLine(file:file, text$)
    Writes a string, then a carriage return and a line feed.
    file: The file.
    text: The line.
    @see ReadLine
 */
void do_WriteLine(Stream *file, StringView text) {
    if (stream_write(file, text.bytes, (size_t)text.length))
        stream_write(file, "\r\n", 2);
}

/*: ReadString(file:file) -> string
    Reads a string that WriteString wrote. Gives "" if the file ends before the string does.
    file: The file.
 */
StringView do_ReadString(Stream *file) {
    int32_t length = stream_read_number(file, 4).i;
    for (file->line.count = 0; file->line.count < length;) {
        int byte = file_read_byte(file->file);
        if (byte == EOF || !add_to_line(file, byte))
            return string_view("");
    }
    return (StringView){(const char *)file->line.items, file->line.count};
}

/*: WriteString(file:file, text$)
    Writes a string's length as an int, and then its bytes.
    file: The file.
    text: The string.
    @see ReadString
 */
void do_WriteString(Stream *file, StringView text) {
    if (stream_write_number(file, 4, (Number){.i = text.length}))
        stream_write(file, text.bytes, (size_t)text.length);
}
