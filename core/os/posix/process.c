#include "core/os/process.h"

#include <stdlib.h>
#include <unistd.h>

int64_t process_id(void) {
    return getpid();
}

bool process_executable(char path[PATH_CAPACITY]) {
    return realpath("/proc/self/exe", path) != NULL;
}

bool process_set_variable(const char *name, const char *value) {
    return (value ? setenv(name, value, true) : unsetenv(name)) == 0;
}
