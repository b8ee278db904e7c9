// Runs a compiled program from its own folder, and tidies up after it.
#include "commands/tools/run/launch.h"

#include <errno.h>

#include "commands/runtime/runtime.h"
#include "commands/table.h"
#include "commands/tools/hints/hints.h"
#include "commands/tools/run/places.h"
#include "commands/tools/terminal/outputs.h"
#include "commands/tools/terminal/status.h"
#include "core/base/memory.h"
#include "core/os/folder.h"
#include "core/os/interrupt.h"
#include "core/os/path.h"

bool cli_check_outputs(const BasicProgram *program, const RunOptions *options) {
    const OutputOption outputs[] = {{"run", "--record", options->record, OUTPUT_LOG},
                                    {"run", "--screenshot", options->session.screenshot, OUTPUT_PICTURE}};
    for (int32_t i = 0; i < COUNT_OF(outputs); i++) {
        for (int32_t source = 0; basic_source_path(program, source); source++)
            if (!output_spares(outputs[i], basic_source_path(program, source)))
                return false;
        if (!output_spares(outputs[i], options->replay) || !output_may_replace(outputs[i]))
            return false;
    }
    return output_spares(outputs[1], options->record);
}

SessionOptions cli_session_options(const BasicProgram *program, const RunOptions *options) {
    SessionOptions session = options->session;
    if (!session.title)
        session.title = path_file_name(options->program);
    session.never_flips = !basic_calls_command(program, "Flip");
    return session;
}

int cli_report_session_problem(const char *problem) {
    if (strcmp(problem, "out of memory") == 0) {
        fputs("tumble run: there is not enough memory\n", stderr);
        return STATUS_ERROR;
    }
    return options_status(options_refuse(RUN_USAGE, "%s", problem));
}

static bool enter_folder_of(const char *program) {
    size_t length = (size_t)(path_file_name(program) - program);
    if (length == 0)
        return true;
    char *folder = memory_duplicate_string(program);
    if (folder)
        folder[length] = '\0';
    bool has_entered = folder && folder_enter(folder);
    if (!has_entered)
        fprintf(stderr, "%s: cannot enter the program's folder: %s\n", program, strerror(folder ? errno : ENOMEM));
    memory_free(folder);
    return has_entered;
}

// For the errors that the program goes on from.
static void print_with_line(void *program, const char *message) {
    fflush(stdout);
    basic_print_during_command(program, message, stderr);
}

static bool run_from_its_folder(BasicProgram *program, const RunOptions *options) {
    if (!enter_folder_of(options->program))
        return false;
    runtime_note_folder();
    basic_print_warnings(program, true, stderr);
    command_set_error_mode(ERROR_MODE_STOP);
    command_set_printer(print_with_line, program);
    Hints *hints = options->gives_no_hints ? NULL : hints_begin(program);
    bool has_run = basic_run(program);
    hints_end(hints);
    command_set_printer(NULL, NULL);
    // After a signal the files come first, since whoever reads the output may have stopped.
    if (!interrupt_is_pending())
        fflush(stdout);
    if (!has_run)
        basic_print_error(program, stderr);
    return has_run;
}

bool cli_launch(BasicProgram *program, const RunOptions *options) {
    ProgramPlaces places;
    bool is_ready = places_begin(&places, program) && runtime_begin(options->argument_count, options->arguments);
    if (!is_ready)
        fputs("tumble run: there is not enough memory\n", stderr);
    bool has_run = is_ready && run_from_its_folder(program, options);
    places_end(&places);
    return has_run;
}

bool cli_finish_launch(void) {
    bool is_written = runtime_end();
    const char *problem = session_end();
    if (problem)
        fprintf(stderr, "tumble run: %s\n", problem);
    bool has_lost_output = !interrupt_is_pending() && (fflush(stdout) != 0 || ferror(stdout));
    // The flush itself may have found the pipe closed, which needs no word.
    if (has_lost_output && !interrupt_is_pending()) {
        fputs("tumble run: the program's output could not be written\n", stderr);
        return false;
    }
    return is_written && !problem;
}
