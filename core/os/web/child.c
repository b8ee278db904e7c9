// A page has no processes.
#include "core/os/child.h"

#include <errno.h>

bool child_start(Child *child, ChildWork *work) {
    (void)child;
    (void)work;
    errno = ENOSYS;
    return false;
}

bool child_send(const Child *child, const void *bytes, size_t size) {
    (void)child;
    (void)bytes;
    (void)size;
    return false;
}

void child_end(Child *child) {
    *child = (Child){0};
}

void child_limit(int64_t seconds, int64_t megabytes) {
    (void)seconds;
    (void)megabytes;
}
