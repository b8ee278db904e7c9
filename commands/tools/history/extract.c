#include "commands/tools/history/extract.h"

#include <stdio.h>

#include "commands/tools/history/wording.h"
#include "core/base/encoding.h"

enum { SUGGESTION_LIMIT = 8 };

// Returns how many it printed.
static int32_t suggest(const History *history, const char *part) {
    int32_t count = 0;
    for (int32_t body = 1; body <= history->subjects.list.count && count <= SUGGESTION_LIMIT; body++) {
        const Subject *subject = subject_at(&history->subjects, body);
        if (subject->kind != KIND_BODY || !subject->name ||
            !ascii_contains_ignoring_case(subjects_text(&history->subjects, subject->name), part))
            continue;
        fprintf(stderr, "%s%s", count == 0 ? "; it has " : ", ",
                count == SUGGESTION_LIMIT ? "and more" : word_subject(history, body).text);
        count++;
    }
    return count;
}

int32_t extract_want_bodies(History *history, const char *name) {
    int32_t first = 0;
    for (int32_t body = 1; body <= history->subjects.list.count; body++) {
        bool is_wanted = body_is_called(history, body, name);
        subject_at(&history->subjects, body)->is_wanted = is_wanted;
        first = !first && is_wanted ? body : first;
    }
    if (first)
        return first;
    fprintf(stderr, "tumble replay: no body in the log is called \"%s\"", name);
    if (suggest(history, name) == 0)
        suggest(history, "");
    fputs(". Give a name from PhysicsBodyName, or a number: 1 is the first body made\n", stderr);
    return 0;
}
