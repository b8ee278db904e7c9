#include "core/os/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "core/base/memory.h"

enum {
    MEGABYTE = 1 << 20,
    // A child that waits for ever, on a lock that another thread held at the fork, uses no processor time.
    CLOCK_SECONDS_A_SECOND = 10,
};

// The child starts with all that the program has mapped. 0 if that is not known.
static rlim_t mapped_size(void) {
    char text[64] = {0};
    int file = open("/proc/self/statm", O_RDONLY);
    bool is_known = file >= 0 && read(file, text, sizeof text - 1) > 0;
    if (file >= 0)
        close(file);
    return is_known ? strtoul(text, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE) : 0;
}

// The hard limit stays, so that a later call can allow more.
static void set_limit(int resource, rlim_t most) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0)
        setrlimit(resource, &(struct rlimit){most < limit.rlim_max ? most : limit.rlim_max, limit.rlim_max});
}

void child_limit(int64_t seconds, int64_t megabytes) {
    set_limit(RLIMIT_CPU, (rlim_t)(clock() / CLOCKS_PER_SEC + seconds));
    alarm((unsigned)seconds * CLOCK_SECONDS_A_SECOND);
    rlim_t mapped = mapped_size();
    if (mapped > 0)
        set_limit(RLIMIT_AS, mapped + (rlim_t)megabytes * MEGABYTE);
}

// The program's own handlers, and its terminal, are to hear nothing of how the child ends.
static void silence(void) {
    static const int signals[] = {SIGSEGV, SIGBUS,  SIGFPE, SIGILL,  SIGABRT, SIGALRM,
                                  SIGXCPU, SIGPIPE, SIGINT, SIGTERM, SIGHUP};
    for (int32_t i = 0; i < COUNT_OF(signals); i++)
        signal(signals[i], SIG_DFL);
    int nowhere = open("/dev/null", O_WRONLY);
    if (nowhere >= 0) {
        dup2(nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
    }
    set_limit(RLIMIT_CORE, 0);
}

static void keep_to_inherited_limit(int resource) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0)
        setrlimit(resource, &(struct rlimit){limit.rlim_cur, limit.rlim_cur});
}

// Out of the way of the standard streams, which the program may have closed.
static FILE *stream_on(int socket, const char *mode) {
    return fdopen(fcntl(socket, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), mode);
}

static _Noreturn void run_child(ChildWork *work, int socket) {
    // It may outlive the program's own files, and must not keep a log locked or a pipe open.
    socket = dup2(socket, STDERR_FILENO + 1);
    closefrom(STDERR_FILENO + 2);
    FILE *requests = stream_on(socket, "rb"), *answers = stream_on(socket, "wb");
    silence();
    keep_to_inherited_limit(RLIMIT_CPU);
    keep_to_inherited_limit(RLIMIT_AS);
    if (requests && answers) {
        work(requests, answers);
        fflush(answers);
    }
    _exit(EXIT_SUCCESS);
}

void child_serve(ChildWork *work) {
    work(stdin, stdout);
}

// A socket, unlike a pipe, can be written to without the risk of a signal.
bool child_start(Child *child, ChildWork *work) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    child->answers = stream_on(ends[0], "rb");
    close(ends[0]);
    child->process = child->answers ? fork() : -1;
    if (child->process == 0) {
        close(fileno(child->answers));
        run_child(work, ends[1]);
    }
    int cause = errno;
    close(ends[1]);
    if (child->process < 0 && child->answers)
        fclose(child->answers);
    errno = cause;
    return child->process > 0;
}

bool child_send(const Child *child, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t sent = send(fileno(child->answers), (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        done += sent > 0 ? (size_t)sent : 0;
    }
    return true;
}

void child_end(Child *child) {
    pid_t process = (pid_t)child->process;
    // A host may have collected it already, and then its number could be another process's.
    if (waitpid(process, NULL, WNOHANG) == 0) {
        kill(process, SIGKILL);
        while (waitpid(process, NULL, 0) < 0 && errno == EINTR)
            continue;
    }
    fclose(child->answers);
    *child = (Child){0};
}
