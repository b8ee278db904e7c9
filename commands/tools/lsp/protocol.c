#include "commands/tools/lsp/protocol.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/encoding.h"
#include "core/base/memory.h"

enum { HEADER_SIZE = 256, MESSAGE_LIMIT = 256 * 1024 * 1024, FIRST_PAIRED_CHARACTER = 0x10000 };

static const char FILE_SCHEME[] = "file://";

bool protocol_read(cJSON **message) {
    char header[HEADER_SIZE];
    long length = -1;
    while (fgets(header, sizeof header, stdin) && strspn(header, "\r\n") == 0) {
        char *colon = strchr(header, ':');
        if (!colon)
            return false;
        *colon = '\0';
        if (ascii_compare_ignoring_case(header, "Content-Length") == 0)
            length = strtol(colon + 1, NULL, 10);
    }
    char *body = length >= 0 && length <= MESSAGE_LIMIT ? memory_allocate((size_t)length + 1) : NULL;
    bool is_read = body && fread(body, 1, (size_t)length, stdin) == (size_t)length;
    *message = is_read ? cJSON_ParseWithLength(body, (size_t)length) : NULL;
    memory_free(body);
    return is_read;
}

void protocol_write(cJSON *message) {
    char *printed = cJSON_PrintUnformatted(message);
    size_t length = 0;
    // It may quote an included file that is in Windows-1252.
    char *body = printed ? encoding_to_utf8(printed, strlen(printed), &length) : NULL;
    if (body)
        printf("Content-Length: %zu\r\n\r\n%s", length, body);
    fflush(stdout);
    memory_free(body);
    cJSON_free(printed);
    cJSON_Delete(message);
}

cJSON *protocol_new_message(void) {
    cJSON *message = cJSON_CreateObject();
    cJSON_AddStringToObject(message, "jsonrpc", "2.0");
    return message;
}

const cJSON *protocol_member(const cJSON *object, const char *name, const char *inner) {
    const cJSON *member = cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, name) : NULL;
    return inner ? protocol_member(member, inner, NULL) : member;
}

static int32_t next_units(const char *text, size_t length, size_t *at) {
    return encoding_next(text, length, at) >= FIRST_PAIRED_CHARACTER ? 2 : 1;
}

int32_t protocol_offset(const char *text, const cJSON *position) {
    const cJSON *line = protocol_member(position, "line", NULL), *column = protocol_member(position, "character", NULL);
    size_t at = 0;
    for (int32_t i = 0; line && i < line->valueint && text[at]; i++) {
        at += strcspn(text + at, "\n");
        at += text[at] == '\n';
    }
    size_t end = at + strcspn(text + at, "\n");
    for (int32_t units = 0; column && units < column->valueint && at < end;)
        units += next_units(text, end, &at);
    return (int32_t)at;
}

int32_t protocol_count_units(const char *text, int32_t length) {
    int32_t units = 0;
    for (size_t at = 0; at < (size_t)length;)
        units += next_units(text, (size_t)length, &at);
    return units;
}

static void add_position(cJSON *range, const char *name, const char *text, int32_t offset) {
    int32_t line = 0, start = 0;
    for (int32_t i = 0; i < offset; i++) {
        line += text[i] == '\n';
        start = text[i] == '\n' ? i + 1 : start;
    }
    cJSON *position = cJSON_AddObjectToObject(range, name);
    cJSON_AddNumberToObject(position, "line", line);
    cJSON_AddNumberToObject(position, "character", protocol_count_units(text + start, offset - start));
}

cJSON *protocol_range(const char *text, int32_t start, int32_t end) {
    cJSON *range = cJSON_CreateObject();
    add_position(range, "start", text, start);
    add_position(range, "end", text, end);
    return range;
}

char *protocol_path_of(const char *uri) {
    if (strncmp(uri, FILE_SCHEME, strlen(FILE_SCHEME)) != 0)
        return memory_duplicate_string(uri);
    char *path = memory_duplicate_string(uri + strlen(FILE_SCHEME)), *to = path;
    if (!path)
        return NULL;
    for (const char *from = path; *from; to++) {
        bool is_escape = from[0] == '%' && isxdigit((uint8_t)from[1]) && isxdigit((uint8_t)from[2]);
        *to = is_escape ? (char)strtol((char[]){from[1], from[2], '\0'}, NULL, 16) : *from;
        from += is_escape ? 3 : 1;
    }
    *to = '\0';
    // A drive comes after a slash of the URI's own, as in file:///c:/games.
    if (path[0] == '/' && isalpha((uint8_t)path[1]) && path[2] == ':')
        memmove(path, path + 1, (size_t)(to - path));
    return path;
}

char *protocol_uri_of(const char *path) {
    size_t size = sizeof FILE_SCHEME + strlen("/") + 3 * strlen(path);
    char *uri = memory_allocate(size);
    if (!uri)
        return NULL;
    size_t length = (size_t)snprintf(uri, size, "%s%s", FILE_SCHEME, *path == '/' ? "" : "/");
    for (; *path; path++) {
        bool is_plain = isalnum((uint8_t)*path) || strchr("/-._~", *path);
        length += (size_t)snprintf(uri + length, size - length, is_plain ? "%c" : "%%%02X", (uint8_t)*path);
    }
    return uri;
}
