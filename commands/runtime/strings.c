// String commands. A string is bytes, and positions count from 1.
#include "generated/runtime/strings.h"

#include "core/base/encoding.h"
#include "core/base/scalar.h"
#include "core/basic/limits.h"
#include "core/os/search.h"

/*: topic Strings */

// Room for a result, or NULL after refusing the command.
static char *result_buffer(int64_t length) {
    if (length <= STRING_LENGTH_LIMIT)
        return command_string_buffer((size_t)length);
    command_fail("the result would be too long: the limit is %d MiB", STRING_LENGTH_LIMIT / MEBIBYTE);
    return NULL;
}

static StringView part_of(StringView text, int32_t offset, int32_t count) {
    offset = min_int(offset, text.length);
    return (StringView){text.bytes + offset, min_int(count, text.length - offset)};
}

// The offset of the first match at or after `offset`, or -1.
static int32_t search(StringView text, StringView wanted, int32_t offset) {
    if (offset > text.length)
        return -1;
    const char *match =
        search_bytes(text.bytes + offset, (size_t)(text.length - offset), wanted.bytes, (size_t)wanted.length);
    return match ? (int32_t)(match - text.bytes) : -1;
}

/*: Len(text$) -> int
    A string's length in bytes.
    text: The string.
 */
int32_t do_Len(StringView text) {
    return text.length;
}

/*: Left(text$, count) -> string
    The start of a string.
    text: The string.
    count: [0..] How many characters, at most.
    @see Right, Mid
 */
StringView do_Left(StringView text, int32_t count) {
    return part_of(text, 0, count);
}

/*: Right(text$, count) -> string
    The end of a string.
    text: The string.
    count: [0..] How many characters, at most.
    @see Left, Mid
 */
StringView do_Right(StringView text, int32_t count) {
    return part_of(text, max_int(text.length - count, 0), count);
}

/*: Mid(text$, start, count=-1) -> string
    A part of a string.
    text: The string.
    start: [1..] The first character's position. Past the end it gives "".
    count: How many characters, at most; negative for all the rest.
    @see Left, Right
 */
StringView do_Mid(StringView text, int32_t start, int32_t count) {
    return part_of(text, start - 1, count < 0 ? INT32_MAX : count);
}

/*: Instr(text$, find$, from=1) -> int
    The position of one string in another, or 0 if it is not there. Letter case counts.
    text: The string to search.
    find: What to look for.
    from: [1..] Where to start looking.
 */
int32_t do_Instr(StringView text, StringView find, int32_t from) {
    return search(text, find, from - 1) + 1;
}

// Returns the result's length, and writes it unless `result` is NULL.
static int64_t replace_all(StringView text, StringView from, StringView to, char *result) {
    int64_t length = 0;
    for (int32_t offset = 0;;) {
        int32_t match = from.length > 0 ? search(text, from, offset) : -1;
        int32_t kept = (match < 0 ? text.length : match) - offset;
        if (result)
            memcpy(result + length, text.bytes + offset, (size_t)kept);
        length += kept;
        if (match < 0)
            return length;
        if (result)
            memcpy(result + length, to.bytes, (size_t)to.length);
        length += to.length;
        offset = match + from.length;
    }
}

/*: Replace(text$, from$, to$) -> string
    A string with every match replaced. What is put in is not searched again.
    text: The string.
    from: What to look for.
    to: What to put in its place.
 */
StringView do_Replace(StringView text, StringView from, StringView to) {
    char *result = result_buffer(replace_all(text, from, to, NULL));
    return (StringView){result, result ? (int32_t)replace_all(text, from, to, result) : 0};
}

static StringView change_letters(StringView text, char (*change)(char letter)) {
    char *result = result_buffer(text.length);
    for (int32_t i = 0; result && i < text.length; i++)
        result[i] = change(text.bytes[i]);
    return (StringView){result, text.length};
}

/*: Upper(text$) -> string
    A string with the letters a to z made capitals.
    text: The string.
    @see Lower
 */
StringView do_Upper(StringView text) {
    return change_letters(text, ascii_upper);
}

/*: Lower(text$) -> string
    A string with the capitals A to Z made small.
    text: The string.
    @see Upper
 */
StringView do_Lower(StringView text) {
    return change_letters(text, ascii_lower);
}

static bool is_blank(char character) {
    return (uint8_t)character <= ' ' || character == 0x7F;
}

/*: Trim(text$) -> string
    A string without the spaces and control characters at its ends.
    text: The string.
 */
StringView do_Trim(StringView text) {
    int32_t start = 0, end = text.length;
    while (start < end && is_blank(text.bytes[start]))
        start++;
    while (end > start && is_blank(text.bytes[end - 1]))
        end--;
    return part_of(text, start, end - start);
}

static StringView pad(StringView text, int32_t size, int32_t offset) {
    char *result = result_buffer(size);
    if (result) {
        memset(result, ' ', (size_t)size);
        memcpy(result + offset, text.bytes, (size_t)text.length);
    }
    return (StringView){result, size};
}

/*: LSet(text$, size) -> string
    A string cut to a length, or filled out with spaces on the right.
    text: The string.
    size: [0..] The length.
    @see RSet
 */
StringView do_LSet(StringView text, int32_t size) {
    return pad(do_Left(text, size), size, 0);
}

/*: RSet(text$, size) -> string
    A string filled out with spaces on the left, or cut down to its right end.
    text: The string.
    size: [0..] The length.
    @see LSet
 */
StringView do_RSet(StringView text, int32_t size) {
    return pad(do_Right(text, size), size, max_int(size - text.length, 0));
}

/*: String(text$, repeat) -> string
    A string several times over.
    text: The string.
    repeat: How many times.
 */
StringView do_String(StringView text, int32_t repeat) {
    int64_t length = (int64_t)text.length * max_int(repeat, 0);
    char *result = result_buffer(length);
    for (int64_t offset = 0; result && offset < length; offset += text.length)
        memcpy(result + offset, text.bytes, (size_t)text.length);
    return (StringView){result, result ? (int32_t)length : 0};
}

/*: Chr(code) -> string
    The string of one character.
    code: Its code, of which only the low byte counts.
    @see Asc
 */
StringView do_Chr(int32_t code) {
    char *result = result_buffer(1);
    if (result)
        result[0] = (char)code;
    return (StringView){result, 1};
}

/*: Asc(text$) -> int
    The code of a string's first character, from 0 to 255, or -1 if it is empty.
    text: The string.
    @see Chr
 */
int32_t do_Asc(StringView text) {
    return text.length > 0 ? (uint8_t)text.bytes[0] : -1;
}

static StringView digits_of(uint32_t value, int32_t bits_per_digit) {
    int32_t length = 32 / bits_per_digit;
    char *result = result_buffer(length);
    for (int32_t i = length - 1; result && i >= 0; i--, value >>= bits_per_digit)
        result[i] = "0123456789ABCDEF"[value & ((1U << bits_per_digit) - 1)];
    return (StringView){result, length};
}

/*: Hex(value) -> string
    A number as 8 hexadecimal digits.
    value: The number.
    @see Bin
 */
StringView do_Hex(int32_t value) {
    return digits_of((uint32_t)value, 4);
}

/*: Bin(value) -> string
    A number as 32 binary digits.
    value: The number.
    @see Hex
 */
StringView do_Bin(int32_t value) {
    return digits_of((uint32_t)value, 1);
}
