#include "core/os/interrupt.h"

#include <signal.h>
#include <stdio.h>

#include "core/base/memory.h"
#include "core/os/clock.h"

atomic_int interrupt_cause;
static _Atomic int64_t first_asked_at;

static void die_of(int cause) {
    signal(cause, SIG_DFL); // NOLINT(bugprone-signal-handler): POSIX allows it
    raise(cause);
}

// One request may come twice at once, as when `timeout` signals a process and then its group.
static void note_request(int cause) {
    int64_t now = clock_system_time(), first = 0;
    if (atomic_compare_exchange_strong(&first_asked_at, &first, now))
        interrupt_cause = cause;
    else if ((cause == SIGINT || cause == SIGTERM) && now - first >= CLOCK_SECOND)
        die_of(cause);
}

void interrupt_catch(void) {
    static const int causes[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    for (int32_t i = 0; i < COUNT_OF(causes); i++) {
        struct sigaction before, action = {.sa_handler = note_request};
        // What nohup or a shell's & has us ignore stays ignored. But nothing else would tell of a closed pipe.
        if (causes[i] == SIGPIPE || (sigaction(causes[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN))
            sigaction(causes[i], &action, NULL);
    }
}

void interrupt_obey(void) {
    if (!interrupt_is_pending())
        return;
    fflush(stdout);
    die_of(interrupt_cause);
}
