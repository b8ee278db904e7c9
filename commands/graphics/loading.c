#include "commands/graphics/loading.h"

#include <stdio.h>
#include <string.h>

#include "commands/command.h"
#include "commands/graphics/session.h"
#include "commands/graphics/state.h"

// A program may try again in every frame, as when it restarts its music whenever none is playing.
static void warn(StringView file, const char *fault) {
    char text[sizeof graphics.mode.load_warning];
    snprintf(text, sizeof text, "\"%.300s\" %s", file.bytes, fault);
    bool is_retry =
        session_frame() != graphics.mode.load_warning_frame && strcmp(text, graphics.mode.load_warning) == 0;
    memcpy(graphics.mode.load_warning, text, sizeof text);
    graphics.mode.load_warning_frame = session_frame();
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
