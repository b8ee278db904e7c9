// Formats messages and string results. It holds no state, so each library links its own copy.
#include "commands/command.h"

#include <stdarg.h>
#include <stdio.h>

#include "commands/report.h"

__attribute__((format(printf, 2, 0))) static void report(ReportKind kind, const char *format, va_list arguments) {
    char text[REPORT_SIZE];
    vsnprintf(text, sizeof text, format, arguments);
    command_report(kind, text);
}

int32_t command_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(REPORT_REFUSAL, format, arguments);
    va_end(arguments);
    return 0;
}

int32_t command_fail_memory(void) {
    return command_fail("there is not enough memory");
}

void command_warn(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(REPORT_WARNING, format, arguments);
    va_end(arguments);
}

StringView command_copy_string(const char *text) {
    StringView string = string_view(text);
    char *copy = command_string_buffer((size_t)string.length);
    string.bytes = copy ? memcpy(copy, text, (size_t)string.length) : NULL;
    return string;
}
