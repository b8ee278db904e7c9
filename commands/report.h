// Where command_fail and command_warn send their messages.
#pragma once

typedef enum { REPORT_REFUSAL, REPORT_WARNING } ReportKind;

enum { REPORT_SIZE = 1024 };

// Puts the running command's name in front of the text.
void command_report(ReportKind kind, const char *text);
