// Changing bytes mostly makes programs that do not compile, which leaves the machine untried. So most changes here
// move whole lines, words and expressions.
#include <stdint.h>
#include <string.h>

#include "core/basic/source.h"

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second, size_t second_size,
                                 uint8_t *bytes, size_t capacity, unsigned seed);

enum { PIECE_SIZE = 512, LINE_RUN_LIMIT = 4, ALLOCATION_REACH = 120 };

typedef struct {
    const char *bytes;
    size_t size;
} Text;

typedef struct {
    size_t start, end;
} Span;

static uint64_t state;

static size_t random_below(size_t count) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(state >> 33) % count;
}
#define RANDOM_ITEM(array) (array)[random_below(COUNT_OF(array))]

static Span random_lines(Text text, size_t count) {
    Span span = {random_below(text.size), 0};
    while (span.start > 0 && text.bytes[span.start - 1] != '\n')
        span.start--;
    for (span.end = span.start; span.end < text.size && count > 0; span.end++)
        count -= text.bytes[span.end] == '\n';
    return span;
}

static size_t end_of_brackets(Text text, size_t position) {
    for (int depth = 0; position < text.size; position++) {
        depth += (text.bytes[position] == '(') - (text.bytes[position] == ')');
        if (depth == 0)
            return position + 1;
    }
    return position;
}

// A number, a string, or a name with its fields and brackets. Capitals are taken for keywords, and passed over.
static Span random_operand(Text text) {
    const char *bytes = text.bytes;
    size_t start = random_below(text.size);
    while (start < text.size && !(start > 0 && strchr(" (,=+[", bytes[start - 1]) &&
                                  (is_digit(bytes[start]) || bytes[start] == '"' || bytes[start] >= 'a')))
        start++;
    size_t end = start;
    if (start < text.size && bytes[start] == '"') {
        const char *quote = memchr(bytes + start + 1, '"', text.size - start - 1);
        return (Span){start, quote ? (size_t)(quote - bytes) + 1 : start};
    }
    while (end < text.size && (is_name_character(bytes[end]) || strchr("\\.#$", bytes[end])))
        end++;
    return (Span){start, end < text.size && bytes[end] == '(' ? end_of_brackets(text, end) : end};
}

static size_t replace(uint8_t *bytes, size_t size, size_t capacity, Span span, Text with) {
    char piece[PIECE_SIZE];
    size_t new_size = size - (span.end - span.start) + with.size;
    if (with.size > sizeof piece || new_size > capacity)
        return size;
    memcpy(piece, with.bytes, with.size);
    memmove(bytes + span.start + with.size, bytes + span.end, size - span.end);
    memcpy(bytes + span.start, piece, with.size);
    return new_size;
}

static Text part_of(Text text, Span span) {
    return (Text){text.bytes + span.start, span.end - span.start};
}

// In a form, @ is the operand that it replaces, and ? is any other from the program.
static Text fill_form(Text text, Span operand, char piece[PIECE_SIZE]) {
    static const char *const forms[] = {
        "?",          "?",          "?",        "0",          "-1",          "1.5",        "$80000000",
        "2147483647", "10^39",      "Sqr(-1)",  "\"\"",       "Null",        "@+?",        "?+@+@",
        "@-?",        "@*?",        "@/?",      "@ Mod ?",    "@^?",         "@ Shl ?",    "(@<?)",
        "(@ And ?)",  "(@=? Or ?)", "(Not @)",  "-@",         "Str @",       "Int @",      "Float @",
        "After @",    "Before @",   "Handle @", "Mid(@,?,?)", "String(@,?)", "Instr(@,?)", "Replace(@,?,?)",
        "RSet(@,?)",  "Len(@)",     "Chr(@)",   "Rand(@,?)",  "Tan(@)",      "Exp(@)",     "ATan2(@,?)"};
    size_t size = 0;
    for (const char *form = RANDOM_ITEM(forms); *form; form++) {
        Text part = *form == '@'   ? part_of(text, operand)
                    : *form == '?' ? part_of(text, random_operand(text))
                                   : (Text){form, 1};
        if (size + part.size > PIECE_SIZE)
            break;
        memcpy(piece + size, part.bytes, part.size);
        size += part.size;
    }
    return (Text){piece, size};
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    state = seed;
    size_t choice = random_below(8);
    if (size == 0 || choice < 2)
        return LLVMFuzzerMutate(bytes, size, capacity);
    Text text = {(const char *)bytes, size};
    char piece[PIECE_SIZE];
    if (random_below(32) == 0) {
        int length = snprintf(piece, sizeof piece, ";fail %zu\n", random_below(ALLOCATION_REACH));
        return replace(bytes, size, capacity, (Span){0, 0}, (Text){piece, (size_t)length});
    }
    if (choice < 4) {
        Span place = random_lines(text, random_below(2));
        Text lines = part_of(text, random_lines(text, random_below(LINE_RUN_LIMIT)));
        return replace(bytes, size, capacity, place, lines);
    }
    Span operand = random_operand(text);
    return replace(bytes, size, capacity, operand, fill_form(text, operand, piece));
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second, size_t second_size,
                                 uint8_t *bytes, size_t capacity, unsigned seed) {
    state = seed;
    if (first_size == 0 || second_size == 0 || first_size > capacity)
        return 0;
    memcpy(bytes, first, first_size);
    Text other = {(const char *)second, second_size};
    Span place = random_lines((Text){(const char *)first, first_size}, 0);
    return replace(bytes, first_size, capacity, place,
                   part_of(other, random_lines(other, 1 + random_below(LINE_RUN_LIMIT))));
}
