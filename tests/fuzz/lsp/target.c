// Gives the language server each line of the input as a message, or all of it as it is if it begins with a header.
#include <stdlib.h>
#include <string.h>

#include "commands/tools/lsp/lsp.h"
#include "core/base/encoding.h"
#include "core/replay/bytes.h"
#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

// Any other Include might name a device, or a file of the machine's.
static bool includes_only_its_own(const uint8_t *bytes, size_t size) {
    static const char word[] = "include", allowed[] = "Include \\\"part.bb\\\"";
    for (size_t at = 0; at + strlen(word) <= size; at++) {
        size_t matched = 0;
        while (word[matched] && ascii_lower((char)bytes[at + matched]) == word[matched])
            matched++;
        if (!word[matched] && (size - at < strlen(allowed) || memcmp(bytes + at, allowed, strlen(allowed)) != 0))
            return false;
    }
    return true;
}

static void put_lines_as_messages(ByteWriter *out, const uint8_t *bytes, size_t size) {
    for (size_t at = 0; at < size;) {
        const uint8_t *end = memchr(bytes + at, '\n', size - at);
        size_t length = end ? (size_t)(end - bytes) - at : size - at;
        char header[64];
        put_bytes(out, header, (size_t)snprintf(header, sizeof header, "Content-Length: %zu\r\n\r\n", length));
        put_bytes(out, bytes + at, length);
        at += length + 1;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size == 0 || !includes_only_its_own(bytes, size))
        return -1;
    ByteWriter input = {0};
    if (bytes[0] == 'C')
        put_bytes(&input, bytes, size);
    else
        put_lines_as_messages(&input, bytes, size);
    FILE *own_input = stdin;
    stdin = fmemopen(input.bytes.items, (size_t)input.bytes.count, "r");
    if (!stdin)
        abort();
    cli_lsp(1, (char *[]){(char[]){"lsp"}, NULL});
    fclose(stdin);
    stdin = own_input;
    byte_writer_free(&input);
    return 0;
}
