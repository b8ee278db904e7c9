#include "core/os/process.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

void process_prepare(void) {
    // open takes the lowest free number, and the wrong direction makes every use fail as it would have.
    for (int standard = STDIN_FILENO; standard <= STDERR_FILENO; standard++)
        if (fcntl(standard, F_GETFD) < 0)
            open("/dev/null", standard == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    signal(SIGXFSZ, SIG_IGN);
}

int64_t process_id(void) {
    return getpid();
}

bool process_executable(char path[PATH_CAPACITY]) {
    return realpath("/proc/self/exe", path) != NULL;
}

bool process_set_variable(const char *name, const char *value) {
    return (value ? setenv(name, value, true) : unsetenv(name)) == 0;
}
