#include "core/media/model/assimp_process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MEGABYTE = 1 << 20,
    // What the child gets for any file, and what for each megabyte. A .gltf file's geometry lies in other files.
    SECONDS = 20,
    SECONDS_A_MEGABYTE = 1,
    MEGABYTES = 2048,
    MEGABYTES_A_MEGABYTE = 32,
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

static void lower_limit(int resource, rlim_t most) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && most < limit.rlim_cur)
        setrlimit(resource, &(struct rlimit){most, most});
}

// The program's own handlers, and its terminal, are to hear nothing of how the child ends.
static void confine(rlim_t file_megabytes) {
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGALRM, SIGPIPE, SIGINT, SIGTERM};
    for (int32_t i = 0; i < COUNT_OF(signals); i++)
        signal(signals[i], SIG_DFL);
    int nowhere = open("/dev/null", O_WRONLY);
    if (nowhere >= 0) {
        dup2(nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
    }
    rlim_t seconds = SECONDS + SECONDS_A_MEGABYTE * file_megabytes, mapped = mapped_size();
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_CPU, seconds);
    alarm((unsigned)seconds * CLOCK_SECONDS_A_SECOND);
    if (mapped > 0)
        lower_limit(RLIMIT_AS, mapped + (MEGABYTES + MEGABYTES_A_MEGABYTE * file_megabytes) * MEGABYTE);
}

static _Noreturn void run_child(const AssimpJob *job, int32_t file_size, const int pipe_ends[2]) {
    close(pipe_ends[0]);
    // Out of the way of the standard streams, which the program may have closed.
    FILE *stream = fdopen(fcntl(pipe_ends[1], F_DUPFD, STDERR_FILENO + 1), "wb");
    confine((rlim_t)file_size / MEGABYTE);
    if (stream)
        assimp_import(job, stream);
    _exit(EXIT_SUCCESS);
}

static LoadResult refuse_as_system_says(void) {
    return load_refuse("cannot be read, as no process could be started for assimp: %s", strerror(errno));
}

LoadResult assimp_process_read(const AssimpJob *job, int32_t file_size, ModelData *data) {
    int pipe_ends[2];
    if (pipe(pipe_ends) != 0)
        return refuse_as_system_says();
    pid_t child = fork();
    if (child == 0)
        run_child(job, file_size, pipe_ends);
    FILE *stream = child > 0 ? fdopen(pipe_ends[0], "rb") : NULL;
    LoadResult result = stream ? LOADED : refuse_as_system_says();
    close(pipe_ends[1]);
    if (stream) {
        result = model_stream_read(stream, data);
        fclose(stream);
    } else {
        close(pipe_ends[0]);
    }
    // If it has more to write, the closed pipe ends it.
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
    return result;
}
