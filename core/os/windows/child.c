// The child is tumble.exe, started again with CHILD_WORD. It is in a job, which ends with the program.
#include "core/os/child.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>

#include "core/os/process.h"
#include "core/os/windows/module.h"
#include "core/os/windows/names.h"

enum { MEGABYTE = 1 << 20, TICKS_A_SECOND = 10000000 };

static FILE *stream_on(HANDLE pipe, const char *mode) {
    return _fdopen(_open_osfhandle((intptr_t)pipe, _O_BINARY), mode);
}

static HANDLE handle_from(intptr_t number) {
    return (HANDLE)number; // NOLINT(performance-no-int-to-ptr)
}

// A job's allowance of time counts from when it is set.
void child_limit(int64_t seconds, int64_t megabytes) {
    static HANDLE job;
    if (!job && (job = CreateJobObjectW(NULL, NULL)))
        AssignProcessToJobObject(job, GetCurrentProcess());
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
        .BasicLimitInformation = {.PerJobUserTimeLimit.QuadPart = seconds * TICKS_A_SECOND,
                                  .LimitFlags = JOB_OBJECT_LIMIT_JOB_TIME | JOB_OBJECT_LIMIT_PROCESS_MEMORY},
        .ProcessMemoryLimit = (SIZE_T)megabytes * MEGABYTE};
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
}

static LONG WINAPI end_quietly(EXCEPTION_POINTERS *crash) {
    (void)crash;
    _exit(EXIT_FAILURE);
}

void child_serve(ChildWork *work) {
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetUnhandledExceptionFilter(end_quietly);
    FILE *answers = _fdopen(_dup(_fileno(stdout)), "wb");
    if (answers && freopen("NUL", "w", stdout) && freopen("NUL", "w", stderr)) {
        work(stdin, answers);
        fflush(answers);
    }
}

static bool launch(HANDLE job, HANDLE requests, HANDLE answers) {
    char program[PATH_CAPACITY];
    if (!(module_is_program() ? process_executable(program) : module_find_beside("tumble.exe", program))) {
        errno = ENOENT;
        return false;
    }
    WidePath wide = windows_path(program), words = windows_path("tumble " CHILD_WORD);
    SetHandleInformation(requests, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    SetHandleInformation(answers, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = requests,
                            .hStdOutput = answers,
                            .hStdError = answers};
    PROCESS_INFORMATION started;
    if (!windows_check(
            CreateProcessW(wide.text, words.text, NULL, NULL, TRUE, DETACHED_PROCESS, NULL, NULL, &startup, &started)))
        return false;
    AssignProcessToJobObject(job, started.hProcess);
    CloseHandle(started.hThread);
    CloseHandle(started.hProcess);
    return true;
}

bool child_start(Child *child, ChildWork *work) {
    (void)work;
    HANDLE job = CreateJobObjectW(NULL, NULL), requests[2] = {0}, answers[2] = {0};
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    bool is_started =
        windows_check(job && SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits) &&
                      CreatePipe(&requests[0], &requests[1], NULL, 0) &&
                      CreatePipe(&answers[0], &answers[1], NULL, 0)) &&
        launch(job, requests[0], answers[1]);
    CloseHandle(requests[0]);
    CloseHandle(answers[1]);
    *child = (Child){is_started ? stream_on(answers[0], "rb") : NULL, (intptr_t)job, (intptr_t)requests[1]};
    if (!child->answers) {
        CloseHandle(answers[0]);
        CloseHandle(requests[1]);
        CloseHandle(job);
    }
    return child->answers;
}

bool child_send(const Child *child, const void *bytes, size_t size) {
    DWORD sent;
    return size == 0 || WriteFile(handle_from(child->requests), bytes, (DWORD)size, &sent, NULL);
}

void child_end(Child *child) {
    CloseHandle(handle_from(child->process));
    CloseHandle(handle_from(child->requests));
    fclose(child->answers);
    *child = (Child){0};
}
