#include "commands/tools/replay/replay.h"

#include <errno.h>
#include <stdio.h>

#include "commands/tools/replay/jobs.h"
#include "commands/tools/terminal/options.h"
#include "commands/tools/terminal/outputs.h"
#include "commands/tools/viewer/viewer.h"

typedef enum { JOB_VIEW, JOB_VERIFY, JOB_INFO, JOB_DUMP, JOB_GIF, JOB_SCREENSHOT, JOB_COUNT } Job;

static const char *const JOB_OPTIONS[JOB_COUNT] = {"", "verify", "info", "dump", "gif", "screenshot"};
static const Usage USAGE = {.tool = "replay",
                            .synopsis = "LOG [--verify | --info | --dump | --gif FILE | --screenshot PNG] [--frame N]"};

typedef struct {
    Job job;
    const char *log, *output;
    int32_t frame; // or -1
} Options;

static OptionsResult read_options(int argc, char **argv, Options *options) {
    bool is_asked[JOB_COUNT] = {0};
    const char *outputs[JOB_COUNT] = {0};
    const Option known[] = {{JOB_OPTIONS[JOB_VERIFY], .flag = &is_asked[JOB_VERIFY]},
                            {JOB_OPTIONS[JOB_INFO], .flag = &is_asked[JOB_INFO]},
                            {JOB_OPTIONS[JOB_DUMP], .flag = &is_asked[JOB_DUMP]},
                            {JOB_OPTIONS[JOB_GIF], .text = &outputs[JOB_GIF]},
                            {JOB_OPTIONS[JOB_SCREENSHOT], .text = &outputs[JOB_SCREENSHOT]},
                            {"frame", .number = &options->frame},
                            {0}};
    Operands logs;
    OptionsResult result = options_read(USAGE, known, argc, argv, &logs);
    if (result != OPTIONS_READ)
        return result;
    for (Job job = JOB_VERIFY; job < JOB_COUNT; job++) {
        if (!is_asked[job] && !outputs[job])
            continue;
        if (options->job != JOB_VIEW)
            return options_refuse(USAGE, "--%s is a second thing to do; choose one", JOB_OPTIONS[job]);
        options->job = job;
        options->output = outputs[job];
    }
    if (options->frame >= 0 && is_asked[options->job])
        return options_refuse(USAGE, "--%s does not take --frame", JOB_OPTIONS[options->job]);
    if (logs.count != 1)
        return logs.count ? options_refuse(USAGE, "%s is a second log; name one", logs.items[1])
                          : options_refuse(USAGE, "name a log");
    options->log = logs.items[0];
    return OPTIONS_READ;
}

static int do_job(Replay *replay, const Options *options) {
    if (options->frame > replay->log.length) {
        fprintf(stderr, "tumble replay: --frame must be between 0 and %d, the log's length, not %d\n",
                replay->log.length, options->frame);
        return REPLAY_WRONG_USAGE;
    }
    // Frame 0 of a whole run is a world with nothing in it yet.
    int32_t first_frame = options->frame >= 0 ? options->frame : min_int(1, replay->log.length);
    switch (options->job) {
    case JOB_VERIFY: return replay_verify(replay);
    case JOB_INFO: return replay_print_info(replay);
    case JOB_DUMP: return replay_dump(replay);
    case JOB_GIF: return viewer_save_gif(replay, options->output, first_frame);
    case JOB_SCREENSHOT:
        return viewer_save_picture(replay, options->output, options->frame >= 0 ? options->frame : replay->log.length);
    default: return viewer_run(replay, first_frame, options->frame < 0);
    }
}

int cli_replay(int argc, char **argv) {
    Options options = {.frame = -1};
    OptionsResult result = read_options(argc, argv, &options);
    if (result != OPTIONS_READ)
        return options_status(result);
    bool saves = options.job == JOB_GIF || options.job == JOB_SCREENSHOT;
    OutputOption output = {"replay", JOB_OPTIONS[options.job], saves ? options.output : NULL, OUTPUT_PICTURE};
    if (!output_spares(output, options.log) || !output_may_replace(output))
        return REPLAY_WRONG_USAGE;
    Replay *replay = replay_open_for_cli(options.log);
    if (!replay)
        return REPLAY_FAILED;
    int status = do_job(replay, &options);
    player_free(replay);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "tumble: the output cannot be written: %s\n", strerror(errno));
        return REPLAY_FAILED;
    }
    return status;
}
