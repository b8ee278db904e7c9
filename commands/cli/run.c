// `tumble run`: compiles a program, then runs it from its own folder inside a session.
#include "commands/cli/run.h"

#include <errno.h>
#include <unistd.h>

#include "commands/cli/help.h"
#include "commands/cli/host.h"
#include "commands/cli/recording.h"
#include "commands/cli/run_options.h"
#include "commands/graphics/polling.h"
#include "commands/runtime/runtime.h"
#include "commands/table.h"
#include "core/base/memory.h"
#include "core/base/path.h"

static bool enter_folder_of(const char *program) {
    const char *slash = strrchr(program, '/');
    if (!slash)
        return true;
    char *folder = memory_duplicate_string(program);
    if (folder)
        folder[slash - program + 1] = '\0';
    bool has_entered = folder && chdir(folder) == 0;
    if (!has_entered)
        fprintf(stderr, "%s: cannot enter the program's folder: %s\n", program, strerror(folder ? errno : ENOMEM));
    memory_free(folder);
    return has_entered;
}

static const BasicProgram *running_program;

// For the errors that the program goes on from.
static void print_with_line(const char *message) {
    fflush(stdout);
    basic_print_during_command(running_program, message, stderr);
}

static bool run_program(BasicProgram *program, const RunOptions *options) {
    if (!runtime_begin(options->argument_count, options->arguments)) {
        fputs("tumble run: there is not enough memory\n", stderr);
        return false;
    }
    if (!enter_folder_of(options->program))
        return false;
    command_set_error_mode(ERROR_MODE_STOP);
    running_program = program;
    command_set_printer(print_with_line);
    bool has_run = basic_run(program);
    command_set_printer(NULL);
    fflush(stdout);
    if (!has_run)
        basic_print_error(program, stderr);
    return has_run;
}

// Each of these reports its own trouble, and all are due however the program ended.
static bool finish_output(void) {
    bool is_written = runtime_end();
    const char *problem = session_end();
    if (problem)
        fprintf(stderr, "tumble run: %s\n", problem);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fputs("tumble run: the program's output could not be written\n", stderr);
        return false;
    }
    return is_written && !problem;
}

static int run_in_session(BasicProgram *program, RunOptions *options) {
    options->session.title = path_file_name(options->program);
    options->session.never_flips = !basic_calls_command(program, "Flip");
    const char *problem = session_begin(&options->session);
    if (problem) {
        cli_refuse_run_options("%s", problem);
        return STATUS_WRONG_USAGE;
    }
    if (!cli_recording_begin(options->record, options->replay))
        return STATUS_ERROR;
    bool has_run = run_program(program, options);
    bool was_stopped = session_is_over();
    bool has_finished = finish_output();
    return cli_recording_end(has_run && has_finished ? STATUS_FINE : STATUS_ERROR, was_stopped);
}

int cli_run(int argc, char **argv) {
    RunOptions options;
    if (!cli_read_run_options(&options, argc, argv))
        return STATUS_WRONG_USAGE;
    if (options.wants_help) {
        cli_print_usage(stdout);
        return STATUS_FINE;
    }
    HostedProgram hosted;
    int status =
        cli_compile_program(&hosted, options.program) ? run_in_session(hosted.program, &options) : STATUS_ERROR;
    cli_free_program(&hosted);
    return status;
}
