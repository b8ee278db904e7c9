#include "core/os/file.h"

#include <string.h>

#include "core/os/system.h"

bool file_is_same(const char *a, const char *b) {
    if (!a || !b)
        return false;
    FileStatus first = file_status(a), second = file_status(b);
    if (first.kind != FILE_ABSENT || second.kind != FILE_ABSENT)
        return first.kind == second.kind && file_identity_equals(first.identity, second.identity);
    char a_resolved[PATH_CAPACITY], b_resolved[PATH_CAPACITY];
    return file_resolve(a, a_resolved) && file_resolve(b, b_resolved) && strcmp(a_resolved, b_resolved) == 0;
}

static const char *watched;
static bool was_opened;

void file_watch_opening(const char *path) {
    watched = path;
    was_opened = false;
}

bool file_was_opened(void) {
    return was_opened;
}

static void (*report)(void *context, const char *path);
static void *report_context;

void file_report_opening(void (*see)(void *context, const char *path), void *context) {
    report = see;
    report_context = context;
}

FILE *file_open(const char *path) {
    FILE *stream = system_open(path, OPEN_READ);
    if (stream && file_is_same(path, watched))
        was_opened = true;
    if (stream && report)
        report(report_context, path);
    return stream;
}
