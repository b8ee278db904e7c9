// The lexer. A NUL follows the text, so looking at the next byte is always safe.
#include "core/basic/compiler/lexer.h"

#include "core/base/encoding.h"
#include "core/basic/compiler/names.h"

#define TOKEN_SPELLING(name, spelling) spelling,
static const char *const spellings[TOKEN_KIND_COUNT] = {"a name",
                                                        "a number",
                                                        "a number",
                                                        "a string",
                                                        "the end of the line",
                                                        "the end of the file",
                                                        SIGNS(TOKEN_SPELLING) KEYWORDS(TOKEN_SPELLING)};

const char *token_spelling(TokenKind kind) {
    return spellings[kind];
}

static uint32_t next_character(const Lexer *lexer, int32_t *offset) {
    size_t position = (size_t)*offset;
    uint32_t character = encoding_next(lexer->text, (size_t)lexer->length, &position);
    *offset = (int32_t)position;
    return character;
}

// Besides the plain ones: the end-of-file mark of DOS, and the spaces that come with text from a web page.
static bool is_space(uint32_t character) {
    return character == ' ' || character == '\t' || character == '\f' || character == '\v' || character == 0x1A ||
           (character >= 0x2000 && character <= 0x200D) || character == 0x202F || character == 0x2060 ||
           character == 0x3000 || character == 0xFEFF;
}

static bool is_typographic_quote(uint32_t character) {
    return (character >= 0x2018 && character <= 0x201F) || character == 0xAB || character == 0xBB ||
           character == 0x2033;
}

// Moves past any spaces, and returns how many there were.
static int32_t skip_spaces(const Lexer *lexer, int32_t *offset) {
    int32_t count = 0;
    for (int32_t after = *offset; after < lexer->length && is_space(next_character(lexer, &after)); count++)
        *offset = after;
    return count;
}

static int32_t end_of_line(const Lexer *lexer, int32_t offset) {
    const char *end = memchr(lexer->text + offset, '\n', (size_t)(lexer->length - offset));
    return end ? (int32_t)(end - lexer->text) : lexer->length;
}

static Name *read_word(Lexer *lexer, int32_t *offset) {
    int32_t start = *offset;
    while (is_name_character(lexer->text[*offset]))
        ++*offset;
    if (*offset - start > NAME_LENGTH_LIMIT)
        compiler_fail(lexer->compiler, lexer->token.place, "this name is too long: the limit is %d characters",
                      NAME_LENGTH_LIMIT);
    return names_find(lexer->compiler, lexer->text + start, (size_t)(*offset - start));
}

static TokenKind keyword_of_two_words(const Name *first, TokenKind second) {
    if (first->token == TOKEN_ELSE)
        return second == TOKEN_IF ? TOKEN_ELSE_IF : TOKEN_NAME;
    switch (second) {
    case TOKEN_IF: return TOKEN_END_IF;
    case TOKEN_FUNCTION: return TOKEN_END_FUNCTION;
    case TOKEN_TYPE: return TOKEN_END_TYPE;
    case TOKEN_SELECT: return TOKEN_END_SELECT;
    default: return TOKEN_NAME;
    }
}

// Joins End or Else with the word after it, if together they are a keyword.
static void join_second_word(Lexer *lexer) {
    int32_t offset = lexer->next.offset;
    int32_t space_count = skip_spaces(lexer, &offset);
    if (!is_letter(lexer->text[offset]))
        return;
    const Name *second = read_word(lexer, &offset);
    if (lexer->token.kind == TOKEN_NAME && (second->token == TOKEN_WHILE || second->token == TOKEN_FOR))
        compiler_fail(lexer->compiler, lexer->token.place, "a %s loop ends with %s, not End %s", second->text,
                      second->token == TOKEN_FOR ? "Next" : "Wend", second->text);
    TokenKind joined = keyword_of_two_words(lexer->token.name, second->token);
    if (joined == TOKEN_NAME || (joined == TOKEN_ELSE_IF && space_count > 1))
        return;
    if (space_count > 1)
        compiler_fail(lexer->compiler, lexer->token.place, "write End %s with exactly one space", second->text);
    lexer->token.kind = joined;
    lexer->next.offset = offset;
}

static void read_name(Lexer *lexer) {
    Name *name = read_word(lexer, &lexer->next.offset);
    lexer->token.kind = name->token;
    lexer->token.name = name;
    if (name->token == TOKEN_ELSE || (name->length == 3 && ascii_compare_ignoring_case(name->text, "End") == 0))
        join_second_word(lexer);
}

static void read_decimal(Lexer *lexer) {
    const char *start = lexer->text + lexer->next.offset;
    size_t length = strspn(start, "0123456789");
    if (start[length] == '.') {
        length += 1 + strspn(start + length + 1, "0123456789");
        lexer->token.kind = TOKEN_FLOAT_LITERAL;
        lexer->token.number.f = number_read_float(start, length);
    } else {
        lexer->token.kind = TOKEN_INT_LITERAL;
        lexer->token.number.i = number_read_int(start, length);
    }
    const char *rest = start + length;
    if (ascii_lower(rest[0]) == 'e' && is_digit(rest[rest[1] == '-' || rest[1] == '+' ? 2 : 1]))
        compiler_fail(lexer->compiler, lexer->token.place,
                      "a number cannot have an exponent; write its digits out, or multiply by a power such as 10^6");
    lexer->next.offset += (int32_t)length;
}

static uint32_t digit_value(char character) {
    char letter = ascii_lower(character);
    return is_digit(letter) ? (uint32_t)(letter - '0') : is_letter(letter) ? (uint32_t)(letter - 'a' + 10) : UINT32_MAX;
}

static void read_in_base(Lexer *lexer, uint32_t base) {
    lexer->token.kind = TOKEN_INT_LITERAL;
    lexer->token.number.u = 0;
    while (digit_value(lexer->text[++lexer->next.offset]) < base)
        lexer->token.number.u = lexer->token.number.u * base + digit_value(lexer->text[lexer->next.offset]);
}

static _Noreturn void fail_at_character(const Lexer *lexer, int32_t offset) {
    SourcePlace place = {lexer->next.file, offset};
    uint32_t character = next_character(lexer, &offset);
    char shown[UTF8_LENGTH_LIMIT + 1] = "";
    encoding_write_utf8(character, shown);
    if (is_typographic_quote(character))
        compiler_fail(lexer->compiler, place,
                      "%s is a typographic quote, as web pages and word processors make them; type a plain \" instead",
                      shown);
    if ((character >= 0x2010 && character <= 0x2015) || character == 0x2212)
        compiler_fail(lexer->compiler, place, "%s is a typographic dash; type a plain - instead", shown);
    if (character < ' ' || (character >= 0x7F && character < 0xA0))
        compiler_fail(lexer->compiler, place, "control character %u cannot be in a program; is this a text file?",
                      character);
    const char *hint = character == '\''  ? "; comments start with ; and strings are in \"double quotes\""
                       : character == '!' ? "; write <> for \"is not\", and Not to negate"
                       : character == '&' ? "; write And, or + to join strings"
                       : character == '|' ? "; write Or"
                       : character >= 0xC0 || character == '_'
                           ? "; a name is a letter from A to Z, then such letters, digits and _"
                           : "";
    compiler_fail(lexer->compiler, place, "%s has no meaning outside a string or a comment%s", shown, hint);
}

static void read_string(Lexer *lexer) {
    int32_t start = lexer->next.offset + 1, end = start;
    while (end < lexer->length && lexer->text[end] != '"' && lexer->text[end] != '\n')
        end++;
    // Blitz3D lets the end of the line close a string, and programs rely on it.
    bool is_closed = lexer->text[end] == '"';
    for (int32_t offset = start, after = start; !is_closed && offset < end; offset = after)
        if (is_typographic_quote(next_character(lexer, &after)))
            fail_at_character(lexer, offset);
    lexer->token.kind = TOKEN_STRING_LITERAL;
    lexer->token.string = (StringView){lexer->text + start, end - start};
    lexer->next.offset = end + is_closed;
}

static void read_sign(Lexer *lexer) {
    const char *text = lexer->text + lexer->next.offset;
    for (TokenKind kind = TOKEN_FIRST_SIGN; kind < TOKEN_FIRST_KEYWORD; kind++) {
        const char *sign = spellings[kind];
        // The signs of two characters may be written either way round.
        if (sign[1] ? (text[0] == sign[0] && text[1] == sign[1]) || (text[0] == sign[1] && text[1] == sign[0])
                    : text[0] == sign[0]) {
            lexer->token.kind = kind;
            lexer->next.offset += sign[1] ? 2 : 1;
            return;
        }
    }
    fail_at_character(lexer, lexer->next.offset);
}

void lexer_advance(Lexer *lexer) {
    skip_spaces(lexer, &lexer->next.offset);
    lexer->token.place = lexer->next;
    if (lexer->text[lexer->next.offset] == ';')
        lexer->next.offset = end_of_line(lexer, lexer->next.offset);
    const char *text = lexer->text + lexer->next.offset;
    if (lexer->next.offset == lexer->length) {
        lexer->token.kind = TOKEN_END_OF_FILE;
    } else if (text[0] == '\n') {
        lexer->token.kind = TOKEN_END_OF_LINE;
        lexer->next.offset++;
    } else if (is_letter(text[0])) {
        read_name(lexer);
    } else if (is_digit(text[0]) || (text[0] == '.' && is_digit(text[1]))) {
        read_decimal(lexer);
    } else if (text[0] == '$' && digit_value(text[1]) < 16) {
        read_in_base(lexer, 16);
    } else if (text[0] == '%' && digit_value(text[1]) < 2) {
        read_in_base(lexer, 2);
    } else if (text[0] == '"') {
        read_string(lexer);
    } else {
        read_sign(lexer);
    }
}

Lexer lexer_start(Compiler *compiler) {
    const SourceFiles *files = &compiler->program->files;
    const SourceFile *file = &files->items[files->count - 1];
    Lexer lexer = {.compiler = compiler, .text = file->text, .length = file->length, .next = {files->count, 0}};
    lexer_advance(&lexer);
    return lexer;
}
