#include "commands/graphics/loading.h"

#include <stdio.h>
#include <string.h>

#include "commands/command.h"
#include "commands/graphics/display.h"
#include "commands/graphics/session.h"

// A program may try again in every frame, as when it restarts its music whenever none is playing.
static struct {
    char text[600];
    int32_t frame;
} last_warning;

static void reset(DisplayReset why) {
    (void)why;
    last_warning.text[0] = '\0';
}

static void warn(StringView file, const char *fault) {
    char text[sizeof last_warning.text];
    snprintf(text, sizeof text, "\"%.300s\" %s", file.bytes, fault);
    bool is_retry = session_frame() != last_warning.frame && strcmp(text, last_warning.text) == 0;
    display_on_reset(reset);
    memcpy(last_warning.text, text, sizeof text);
    last_warning.frame = session_frame();
    if (!is_retry)
        command_warn("%s", text);
}

bool loading_report(StringView file, LoadResult result) {
    if (result.status == LOAD_NO_MEMORY)
        command_fail("there is not enough memory for \"%s\"", file.bytes);
    else if (*result.fault)
        warn(file, result.fault);
    return result.status == LOAD_DONE;
}
