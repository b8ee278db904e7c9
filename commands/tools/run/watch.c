// Runs a program again each time it is saved. All runs share the process, so that they can share the window; whatever
// one run made is freed before the next, which must not be able to tell that it is not the first.
#include "commands/tools/run/watch.h"

#include "commands/graphics/display_state.h"
#include "commands/graphics/world.h"
#include "commands/runtime/runtime.h"
#include "commands/table.h"
#include "commands/tools/run/error_page.h"
#include "commands/tools/run/host.h"
#include "commands/tools/run/launch.h"
#include "commands/tools/run/saved_files.h"
#include "commands/tools/terminal/status.h"
#include "core/os/folder.h"
#include "core/os/interrupt.h"
#include "core/os/path.h"
#include "tumble/physics.h"

enum { GOES_ON = -1 }; // in place of an exit status

typedef struct {
    SavedFiles sources;
    bool was_saved;
} Watch;

static bool notice_save(void *context) {
    Watch *watch = context;
    watch->was_saved = watch->was_saved || saved_files_are_new(&watch->sources);
    return watch->was_saved;
}

static void free_all(HandleKind kind, void (*free_one)(int32_t handle)) {
    for (int32_t handle = handle_next((int32_t)kind, 0); handle != 0; handle = handle_next((int32_t)kind, handle))
        free_one(handle);
}

// The session frees what is drawn and heard; this is the rest.
static void forget_run(void) {
    runtime_end();
    command_set_error_mode(ERROR_MODE_PRINT);
    free_all(KIND_REPLAY, FreePhysicsReplay);
    free_all(KIND_SNAPSHOT, FreePhysicsSnapshot);
    free_all(KIND_WORLD, FreePhysicsWorld);
    free_all(KIND_GEOMETRY, FreePhysicsGeometry);
    free_all(KIND_MATERIAL, FreePhysicsMaterial);
    command_clear_error();
}

// False if there is no memory. The main file is noted before it is read, so that no save can slip between.
static bool compile_and_watch(Watch *watch, HostedProgram *hosted, const char *path) {
    saved_files_clear(&watch->sources);
    watch->was_saved = false;
    bool is_watched = saved_files_add(&watch->sources, path);
    cli_compile_program(hosted, path);
    for (int32_t i = 1; hosted->program && basic_source_path(hosted->program, i); i++)
        is_watched &= saved_files_add(&watch->sources, basic_source_path(hosted->program, i));
    return is_watched && hosted->program;
}

static int run_once(Watch *watch, BasicProgram *program, const RunOptions *options) {
    if (!cli_check_outputs(program, options))
        return STATUS_WRONG_USAGE;
    SessionOptions session = cli_session_options(program, options);
    session.should_stop = notice_save;
    session.stop_context = watch;
    // A program that sets no size of its own needs a window of the first size.
    bool keeps_window = basic_calls_command(program, "Graphics") || basic_calls_command(program, "Graphics3D");
    const char *problem = keeps_window ? session_restart(&session) : session_begin(&session);
    if (problem)
        return cli_report_session_problem(problem);
    world_begin_screen(DISPLAY_DEFAULT_MODE.width, DISPLAY_DEFAULT_MODE.height);
    bool has_run = cli_launch(program, options);
    forget_run();
    if (!session_idle())
        return STATUS_FINE;
    // A program that was ended on purpose gives up its window, which may be covering the screen.
    if (has_run && !watch->was_saved)
        cli_finish_launch();
    return GOES_ON;
}

static int await_save(Watch *watch, const char *path) {
    if (!watch->was_saved)
        fprintf(stderr, "tumble run: waiting for %s to be saved; Ctrl+C stops\n", path);
    while (!notice_save(watch))
        if (!session_idle())
            return STATUS_FINE;
    return GOES_ON;
}

static int watch_once(Watch *watch, const RunOptions *options) {
    HostedProgram hosted;
    int status = GOES_ON;
    if (!compile_and_watch(watch, &hosted, options->program)) {
        fputs("tumble run: there is not enough memory to watch the program\n", stderr);
        status = STATUS_ERROR;
    } else if (!basic_has_error(hosted.program)) {
        status = run_once(watch, hosted.program, options);
    }
    if (status == GOES_ON && basic_has_error(hosted.program))
        error_page_show(hosted.program);
    cli_free_program(&hosted);
    return status == GOES_ON ? await_save(watch, options->program) : status;
}

int cli_watch(const RunOptions *options) {
    if (path_kind(options->program) != PATH_FILE) {
        fprintf(stderr, "%s: cannot watch the program: there is no such file\n", options->program);
        return STATUS_ERROR;
    }
    interrupt_catch();
    char first_folder[PATH_CAPACITY] = "";
    folder_current(first_folder);
    Watch watch = {0};
    int status = GOES_ON;
    while (status == GOES_ON && folder_enter(first_folder))
        status = watch_once(&watch, options);
    if (status == GOES_ON)
        perror("tumble run: cannot return to the first folder");
    saved_files_clear(&watch.sources);
    return cli_finish_launch() && status != GOES_ON ? status : STATUS_ERROR;
}
