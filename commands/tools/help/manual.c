#include "commands/tools/help/manual.h"

#include <string.h>

#include "commands/tools/help/installed.h"
#include "core/base/encoding.h"
#include "core/os/folder.h"
#include "core/os/path.h"

enum { LINE_SIZE = 1024 };

static bool list_sections(const char *path, const char *text, bool is_first_page) {
    FILE *page = file_open(path);
    if (!page)
        return false;
    char line[LINE_SIZE], heading[LINE_SIZE] = "";
    bool is_in_code = false, is_mentioned = false;
    while (fgets(line, sizeof line, page)) {
        is_in_code ^= strncmp(line, "```", 3) == 0;
        if (line[0] == '#' && !is_in_code)
            snprintf(heading, sizeof heading, "%s", line + strspn(line, "# "));
        if (!*heading || !ascii_contains_ignoring_case(line, text))
            continue;
        if (!is_mentioned)
            printf("%s  %s\n", is_first_page ? "\nIn the manual:\n" : "", path);
        printf("    %s", heading);
        *heading = '\0';
        is_mentioned = true;
    }
    fclose(page);
    return is_mentioned;
}

int32_t manual_list_mentions(const char *text) {
    char folder[PATH_CAPACITY], path[2 * PATH_CAPACITY];
    NameArray names = {0};
    if (!installed_folder("doc/tumble/docs", "docs", folder) || !folder_list(folder, &names))
        return 0;
    int32_t count = 0;
    for (int32_t i = 0; i < names.count; i++) {
        snprintf(path, sizeof path, "%s/%s", folder, names.items[i]);
        count += path_has_extension(path, ".md") && list_sections(path, text, count == 0);
    }
    folder_free_names(&names);
    return count;
}
