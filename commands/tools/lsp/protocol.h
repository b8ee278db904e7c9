// The Language Server Protocol's framing, positions and file addresses.
#pragma once

#include <cjson/cJSON.h>
#include <stdbool.h>
#include <stdint.h>

// False at the end of the input, or if it is not framed as messages. `*message` is NULL if it is not JSON.
bool protocol_read(cJSON **message);
// Frees the message.
void protocol_write(cJSON *message);
cJSON *protocol_new_message(void);
// A member, or a member's member if `inner` is not NULL. NULL if there is none.
const cJSON *protocol_member(const cJSON *object, const char *name, const char *inner);

// The protocol counts columns in UTF-16 units. A position past a line's end is that end.
int32_t protocol_offset(const char *text, const cJSON *position);
int32_t protocol_count_units(const char *text, int32_t length);
cJSON *protocol_range(const char *text, int32_t start, int32_t end);

// Each gives a string for memory_free, or NULL. An address that is not a file's stands as its own path.
char *protocol_path_of(const char *uri);
char *protocol_uri_of(const char *path);
