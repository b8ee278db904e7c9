#include "core/os/console.h"

#include <stdio.h>

#include "core/os/web/page.h"

// NOLINTNEXTLINE(readability-non-const-parameter): Windows changes it
void console_begin(int *argc, char ***argv) {
    (void)argc;
    (void)argv;
}

void console_end(int status) {
    fflush(stdout);
    page_end(status);
}
