#include "core/media/model/x_file.h"

#include <string.h>

#include "core/base/key_map.h"
#include "core/media/fingerprint.h"
#include "core/media/load.h"

enum {
    HEADER_SIZE = 16,           // "xof 0302txt 0032": a version, an encoding, and the bits in a float
    MATERIAL_SIZE_LIMIT = 4096, // no real one is near this, and copying a huge one many times would fill the memory
};

typedef enum { TOKEN_END, TOKEN_NAME, TOKEN_OPEN, TOKEN_CLOSE, TOKEN_COMMA, TOKEN_OTHER } XTokenKind;

typedef struct {
    XTokenKind kind;
    const uint8_t *start, *end;
    const uint8_t *name; // a name runs from here to the end
} XToken;

typedef struct {
    const uint8_t *at, *end;
    bool is_binary;
    uint64_t float_size;
} Scanner;

static XToken scan_binary(const Scanner *scanner) {
    enum { NAME = 1, STRING = 2, INTEGER = 3, GUID = 5, INTEGERS = 6, FLOATS = 7, OPEN = 10, CLOSE = 11 };
    const uint8_t *at = scanner->at;
    uint64_t left = (uint64_t)(scanner->end - at), code = left >= 2 ? load_little_endian(at, 2) : 0;
    uint64_t count = left >= 6 ? load_little_endian(at + 2, 4) : 0, size = 2;
    switch (code) {
    case NAME: size = 6 + count; break;
    case STRING: size = 8 + count; break;
    case INTEGER: size = 6; break;
    case GUID: size = 18; break;
    case INTEGERS: size = 6 + 4 * count; break;
    case FLOATS: size = 6 + scanner->float_size * count; break;
    default: break;
    }
    if (size > left)
        return (XToken){TOKEN_END, at, at, at};
    XTokenKind kind = code == NAME ? TOKEN_NAME : code == OPEN ? TOKEN_OPEN : code == CLOSE ? TOKEN_CLOSE : TOKEN_OTHER;
    return (XToken){kind, at, at + size, code == NAME ? at + 6 : at};
}

// Just past the next such byte, or the end.
static const uint8_t *past(const uint8_t *at, const uint8_t *end, int byte) {
    const uint8_t *found = memchr(at, byte, (size_t)(end - at));
    return found ? found + 1 : end;
}

static XToken scan_text(const Scanner *scanner) {
    const uint8_t *at = scanner->at, *end = scanner->end;
    while (at < end && (*at <= ' ' || *at == '#' || (*at == '/' && at + 1 < end && at[1] == '/')))
        at = *at <= ' ' ? at + 1 : past(at, end, '\n');
    if (at == end)
        return (XToken){TOKEN_END, at, at, at};
    switch (*at) {
    case '{': return (XToken){TOKEN_OPEN, at, at + 1, at};
    case '}': return (XToken){TOKEN_CLOSE, at, at + 1, at};
    case ',': return (XToken){TOKEN_COMMA, at, at + 1, at};
    case ';': return (XToken){TOKEN_OTHER, at, at + 1, at};
    case '"': return (XToken){TOKEN_OTHER, at, past(at + 1, end, '"'), at};
    default: break;
    }
    const uint8_t *after = at;
    while (after != end && *after > ' ' && !strchr("{},;\"", *after))
        after++;
    return (XToken){TOKEN_NAME, at, after, at};
}

static XToken scan(Scanner *scanner) {
    XToken token = scanner->is_binary ? scan_binary(scanner) : scan_text(scanner);
    scanner->at = token.end;
    return token;
}

static bool is_word(XToken token, const char *word) {
    size_t length = (size_t)(token.end - token.name);
    return token.kind == TOKEN_NAME && length == strlen(word) && memcmp(token.name, word, length) == 0;
}

static uint64_t name_fingerprint(XToken name) {
    return fingerprint_of(name.name, (size_t)(name.end - name.name), 0);
}

typedef struct {
    const uint8_t *start, *end;
} Span;

typedef struct {
    ARRAY(Span) declarations;
    KeyMap names; // from fingerprints to places in the list, from 1
} Materials;

// To just past the brace that closes one that has been read.
static void skip_block(Scanner *scanner) {
    for (int32_t depth = 1; depth > 0;) {
        XTokenKind kind = scan(scanner).kind;
        depth = kind == TOKEN_END ? 0 : depth + (kind == TOKEN_OPEN) - (kind == TOKEN_CLOSE);
    }
}

static bool find_materials(Scanner scanner, Materials *materials) {
    for (XToken token = scan(&scanner); token.kind != TOKEN_END; token = scan(&scanner)) {
        if (!is_word(token, "Material"))
            continue;
        XToken name = scan(&scanner);
        if (name.kind != TOKEN_NAME || scan(&scanner).kind != TOKEN_OPEN)
            continue;
        skip_block(&scanner);
        if (scanner.at - token.start > MATERIAL_SIZE_LIMIT || key_map_has(&materials->names, name_fingerprint(name)))
            continue;
        if (!ARRAY_PUSH(&materials->declarations, (Span){token.start, scanner.at}) ||
            !key_map_set(&materials->names, name_fingerprint(name), materials->declarations.count))
            return false;
    }
    return true;
}

// After an opening brace: if a material's name and a closing one follow, passes them and gives the declaration.
static const Span *take_reference(Scanner *scanner, const Materials *materials) {
    Scanner ahead = *scanner;
    XToken name = scan(&ahead);
    int32_t index = name.kind == TOKEN_NAME ? key_map_get(&materials->names, name_fingerprint(name)) - 1 : -1;
    if (index < 0 || index >= materials->declarations.count || scan(&ahead).kind != TOKEN_CLOSE)
        return NULL;
    *scanner = ahead;
    return &materials->declarations.items[index];
}

static bool append(ByteArray *bytes, const void *start, ptrdiff_t size) {
    if (size == 0)
        return true;
    if (!ARRAY_RESERVE(bytes, (int64_t)bytes->count + size))
        return false;
    memcpy(bytes->items + bytes->count, start, (size_t)size);
    bytes->count += (int32_t)size;
    return true;
}

static bool copy_with_materials(Scanner scanner, const Materials *materials, const uint8_t *copied, ByteArray *out) {
    bool worked = true, is_in_list = false; // frames and animations name things in braces too
    int32_t depth = 0;
    for (XToken token = scan(&scanner); worked && token.kind != TOKEN_END; token = scan(&scanner)) {
        const Span *material = token.kind == TOKEN_OPEN && is_in_list ? take_reference(&scanner, materials) : NULL;
        if (material || token.kind == TOKEN_COMMA) {
            worked = append(out, copied, (material ? token.start : token.end) - copied) &&
                     (scanner.is_binary || append(out, " ", 1)) &&
                     (!material || append(out, material->start, material->end - material->start));
            copied = scanner.at;
        } else if (is_word(token, "MeshMaterialList")) {
            is_in_list = true;
            depth = 0;
        } else if (is_in_list && (token.kind == TOKEN_OPEN || token.kind == TOKEN_CLOSE)) {
            depth += token.kind == TOKEN_OPEN ? 1 : -1;
            is_in_list = depth > 0;
        }
    }
    return worked && append(out, copied, scanner.end - copied);
}

bool x_file_rewrite(const ByteArray *file, ByteArray *rewritten) {
    const uint8_t *bytes = file->items;
    bool is_binary = file->count >= HEADER_SIZE && memcmp(bytes + 8, "bin ", 4) == 0;
    if (!is_binary && (file->count < HEADER_SIZE || memcmp(bytes + 8, "txt ", 4) != 0))
        return append(rewritten, bytes, file->count);
    Scanner scanner = {bytes + HEADER_SIZE, bytes + file->count, is_binary, memcmp(bytes + 12, "0064", 4) == 0 ? 8 : 4};
    Materials materials = {0};
    bool worked = find_materials(scanner, &materials) && copy_with_materials(scanner, &materials, bytes, rewritten);
    ARRAY_FREE(&materials.declarations);
    key_map_free(&materials.names);
    return worked;
}
