#include "commands/tools/replay/replay.h"

#include <errno.h>
#include <stdio.h>

#include "commands/tools/replay/jobs.h"
#include "commands/tools/terminal/options.h"
#include "commands/tools/terminal/outputs.h"
#include "commands/tools/viewer/viewer.h"
#include "tumble/physics.h"

typedef enum { JOB_VIEW, JOB_VERIFY, JOB_INFO, JOB_DUMP, JOB_EVENTS, JOB_GIF, JOB_SCREENSHOT, JOB_WEB, JOB_COUNT } Job;

static const char *const JOB_OPTIONS[JOB_COUNT] = {"", "verify", "info", "dump", "events", "gif", "screenshot", "web"};
static const Usage USAGE = {
    .tool = "replay",
    .synopsis = "LOG [--verify | --info | --dump | --events | --gif FILE | --screenshot PNG | --web HTML] "
                "[--frame N] [--to N] [--body NAME] [--draw FLAGS]"};

// All of DrawPhysicsWorld's.
enum { ALL_DRAW_FLAGS = 2 * PHYSICS_DRAW_CASTS - 1 };

typedef struct {
    Job job;
    const char *log, *output;
    Extract extract;
} Options;

static OptionsResult check_extract(Job job, Extract extract) {
    bool is_picture = job == JOB_GIF || job == JOB_SCREENSHOT;
    bool takes_part = is_picture || job == JOB_EVENTS || job == JOB_VIEW;
    if (!takes_part && (extract.first_frame >= 0 || extract.body))
        return options_refuse(USAGE, "--%s does not take %s", JOB_OPTIONS[job], extract.body ? "--body" : "--frame");
    if (extract.last_frame >= 0 && job != JOB_GIF && job != JOB_EVENTS)
        return options_refuse(USAGE, "--to goes only with --gif or --events");
    if (extract.last_frame >= 0 && extract.last_frame < extract.first_frame)
        return options_refuse(USAGE, "--to must not be before --frame");
    if (extract.lines != 0 && !is_picture && (job != JOB_VIEW || extract.body))
        return options_refuse(USAGE, "--draw goes only with --gif, --screenshot or the viewer");
    if (extract.lines > ALL_DRAW_FLAGS)
        return options_refuse(USAGE, "--draw must be a sum of 2 joints, 4 contacts, 8 bounds and 16 centres, not %d",
                              extract.lines);
    return OPTIONS_READ;
}

static OptionsResult read_options(int argc, char **argv, Options *options) {
    bool is_asked[JOB_COUNT] = {0};
    const char *outputs[JOB_COUNT] = {0};
    const Option known[] = {{JOB_OPTIONS[JOB_VERIFY], .flag = &is_asked[JOB_VERIFY]},
                            {JOB_OPTIONS[JOB_INFO], .flag = &is_asked[JOB_INFO]},
                            {JOB_OPTIONS[JOB_DUMP], .flag = &is_asked[JOB_DUMP]},
                            {JOB_OPTIONS[JOB_EVENTS], .flag = &is_asked[JOB_EVENTS]},
                            {JOB_OPTIONS[JOB_GIF], .text = &outputs[JOB_GIF]},
                            {JOB_OPTIONS[JOB_SCREENSHOT], .text = &outputs[JOB_SCREENSHOT]},
                            {JOB_OPTIONS[JOB_WEB], .text = &outputs[JOB_WEB]},
                            {"frame", .number = &options->extract.first_frame},
                            {"to", .number = &options->extract.last_frame},
                            {"body", .text = &options->extract.body},
                            {"draw", .number = &options->extract.lines},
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
    options->extract.lists_events = options->job == JOB_EVENTS;
    if (logs.count != 1)
        return logs.count ? options_refuse(USAGE, "%s is a second log; name one", logs.items[1])
                          : options_refuse(USAGE, "name a log");
    options->log = logs.items[0];
    return check_extract(options->job, options->extract);
}

static int do_job(Replay *replay, const Options *options) {
    Extract extract = options->extract;
    int32_t latest = max_int(extract.first_frame, extract.last_frame);
    if (latest > replay->log.length) {
        fprintf(stderr, "tumble replay: %s must be between 0 and %d, the log's length, not %d\n",
                latest == extract.first_frame ? "--frame" : "--to", replay->log.length, latest);
        return REPLAY_WRONG_USAGE;
    }
    switch (options->job) {
    case JOB_VERIFY: return replay_verify(replay);
    case JOB_INFO: return replay_print_info(replay);
    case JOB_DUMP: return replay_dump(replay);
    case JOB_EVENTS: return replay_explain(replay, extract);
    case JOB_WEB: return replay_save_page(replay, options->output);
    case JOB_GIF: return viewer_save_gif(replay, options->output, extract);
    case JOB_SCREENSHOT: return viewer_save_picture(replay, options->output, extract);
    default: return extract.body ? replay_explain(replay, extract) : viewer_run(replay, extract);
    }
}

int cli_replay(int argc, char **argv) {
    Options options = {.extract = {.first_frame = -1, .last_frame = -1}};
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
