// `tumble run`: compiles a program, then runs it inside a session, which may be recorded or replayed.
#include "commands/tools/run/run.h"

#include "commands/graphics/polling.h"
#include "commands/tools/run/error_page.h"
#include "commands/tools/run/host.h"
#include "commands/tools/run/launch.h"
#include "commands/tools/run/recording.h"
#include "commands/tools/run/watch.h"
#include "core/os/interrupt.h"

static int run_in_session(BasicProgram *program, const RunOptions *options) {
    if (!cli_check_outputs(program, options))
        return STATUS_WRONG_USAGE;
    SessionOptions session = cli_session_options(program, options);
    const char *problem = session_begin(&session);
    if (problem)
        return cli_report_session_problem(problem);
    interrupt_catch();
    LoggedRun logged = {0};
    if (!cli_recording_begin(&logged, options->record, options->replay))
        return STATUS_ERROR;
    bool has_run = cli_launch(program, options);
    bool was_stopped = session_is_over();
    bool is_scripted = options->session.frame_limit > 0 || options->session.keys || options->replay;
    if (basic_has_error(program) && !is_scripted)
        error_page_show_and_wait(program);
    bool has_finished = cli_finish_launch();
    return cli_recording_end(&logged, has_run && has_finished ? STATUS_FINE : STATUS_ERROR, was_stopped);
}

int cli_run_program(const RunOptions *options) {
    if (options->watches)
        return cli_watch(options);
    HostedProgram hosted;
    int status =
        cli_compile_program(&hosted, options->program) ? run_in_session(hosted.program, options) : STATUS_ERROR;
    cli_free_program(&hosted);
    return status;
}

int cli_run(int argc, char **argv) {
    RunOptions options;
    OptionsResult result = cli_read_run_options(&options, argc, argv);
    return result == OPTIONS_READ ? cli_run_program(&options) : options_status(result);
}
