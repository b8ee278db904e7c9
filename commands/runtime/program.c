// Commands about the running program and its surroundings.
#include <stdio.h>
#include <stdlib.h>

#include "commands/graphics/session.h"
#include "commands/runtime/state.h"
#include "core/base/array.h"
#include "core/base/encoding.h"
#include "core/os/clock.h"
#include "core/os/process.h"
#include "generated/runtime/program.h"

enum { DATE_TEXT_SIZE = 32 };

/*: topic Program */

/*: End()
    Ends the program.
 */
void do_End(void) {
    command_end_program();
}

/*: Stop()
    In Blitz3D this enters the debugger. Tumble has none, so it says so and goes on.
 */
void do_Stop(void) {
    command_warn("there is no debugger, so the program goes on");
}

/*: RuntimeError(message$)
    Stops the program with an error.
    message: What went wrong.
 */
void do_RuntimeError(StringView message) {
    char *text = encoding_to_utf8(message.bytes, (size_t)message.length, NULL);
    command_fail("%s", text ? text : message.bytes);
    memory_free(text);
}

/*: DebugLog(text$)
    Writes a line to standard error.
    text: The line.
 */
void do_DebugLog(StringView text) {
    size_t length;
    char *line = encoding_to_utf8(text.bytes, (size_t)text.length, &length);
    if (!line) {
        command_fail_memory();
        return;
    }
    line[length] = '\n';
    fflush(stdout);
    fwrite(line, 1, length + 1, stderr);
    memory_free(line);
}

/*: CommandLine() -> string
    The words after `--` in `tumble run`, with spaces between them and quotes round any that holds a space.
 */
StringView do_CommandLine(void) {
    return (StringView){(const char *)runtime.command_line.items, runtime.command_line.count};
}

/*: GetEnv(name$) -> string
    An environment variable's value, or "" if it has none.
    name: The variable.
 */
StringView do_GetEnv(StringView name) {
    return string_view(getenv(name.bytes));
}

/*: SetEnv(name$, value$)
    Sets an environment variable for the rest of the program.
    name: The variable.
    value: Its new value.
 */
void do_SetEnv(StringView name, StringView value) {
    if (name.length == 0 || strchr(name.bytes, '='))
        command_fail("name must not be empty or hold a =, as \"%s\" does", name.bytes);
    else if (!process_set_variable(name.bytes, value.bytes))
        command_fail_memory();
}

// The two below pass their numbers through the session, so that a replay sees the recording's date and time.

/*: CurrentDate() -> string
    Today's date, as in "05 Mar 2031".
 */
StringView do_CurrentDate(void) {
    static const char *const months[] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                         "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    char text[DATE_TEXT_SIZE];
    CalendarTime now = clock_calendar_time();
    uint32_t date = (uint32_t)session_reading((now.year * 12 + now.month - 1) * 32 + now.day);
    snprintf(text, sizeof text, "%02u %s %u", date % 32, months[date / 32 % 12], date / 32 / 12);
    return command_copy_string(text);
}

/*: CurrentTime() -> string
    The time of day, as in "17:04:59".
 */
StringView do_CurrentTime(void) {
    char text[DATE_TEXT_SIZE];
    CalendarTime now = clock_calendar_time();
    uint32_t seconds = (uint32_t)session_reading((now.hour * 60 + now.minute) * 60 + now.second);
    snprintf(text, sizeof text, "%02u:%02u:%02u", seconds / 3600, seconds / 60 % 60, seconds % 60);
    return command_copy_string(text);
}
