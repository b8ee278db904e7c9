#include "core/os/process.h"

#include <stdlib.h>

void process_prepare(void) {}

int64_t process_id(void) {
    return 1;
}

// The page puts there what was packed into it.
bool process_executable(char path[PATH_CAPACITY]) {
    return snprintf(path, PATH_CAPACITY, "/page") > 0;
}

bool process_set_variable(const char *name, const char *value) {
    return (value ? setenv(name, value, true) : unsetenv(name)) == 0;
}
