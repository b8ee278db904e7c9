#include "core/os/interrupt.h"

#include <stdio.h>
#include <windows.h>

#include "core/os/clock.h"

atomic_int interrupt_cause;
static _Atomic int64_t first_asked_at;

// It runs on a thread of its own. After FALSE, Windows ends the process.
static BOOL WINAPI note_request(DWORD event) {
    int64_t now = clock_system_time(), first = 0;
    if (!atomic_compare_exchange_strong(&first_asked_at, &first, now))
        return now - first < CLOCK_SECOND;
    interrupt_cause = (int)event + 1;
    // For a closed console it ends the process as soon as this returns, and otherwise allows a few seconds.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
    return TRUE;
}

void interrupt_catch(void) {
    SetConsoleCtrlHandler(note_request, TRUE);
}

void interrupt_obey(void) {
    if (!interrupt_is_pending())
        return;
    fflush(stdout);
    ExitProcess(STATUS_CONTROL_C_EXIT);
}
