#include "commands/tools/replay/replay.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "commands/tools/replay/jobs.h"
#include "commands/tools/viewer/viewer.h"

typedef enum { JOB_VIEW, JOB_VERIFY, JOB_INFO, JOB_DUMP, JOB_GIF, JOB_SCREENSHOT, JOB_COUNT } Job;

static const char *const JOB_OPTIONS[JOB_COUNT] = {"", "--verify", "--info", "--dump", "--gif", "--screenshot"};

typedef struct {
    Job job;
    const char *log, *output;
    int32_t frame; // or -1
} Options;

static bool refuse_usage(const char *problem, const char *word) {
    fprintf(stderr,
            "tumble replay: %s%s\n"
            "usage: tumble replay LOG [--verify | --info | --dump | --gif FILE | --screenshot PNG] [--frame N]\n",
            word, problem);
    return false;
}

static bool parse_frame(const char *text, int32_t *frame) {
    char *end;
    errno = 0;
    long long number = strtoll(text, &end, 10);
    *frame = (int32_t)number;
    return (end != text && !*end && !errno && number >= 0 && number <= INT32_MAX) ||
           refuse_usage(" is not a frame: --frame takes a whole number from 0", text);
}

static Job job_named(const char *word) {
    for (Job job = JOB_VERIFY; job < JOB_COUNT; job++)
        if (strcmp(word, JOB_OPTIONS[job]) == 0)
            return job;
    return JOB_VIEW;
}

static bool parse_options(int argc, char **argv, Options *options) {
    for (int i = 0; i < argc; i++) {
        const char *word = argv[i];
        Job job = job_named(word);
        bool is_frame = strcmp(word, "--frame") == 0;
        if ((is_frame || job == JOB_GIF || job == JOB_SCREENSHOT) && ++i == argc)
            return refuse_usage(" needs a value", word);
        if (is_frame) {
            if (!parse_frame(argv[i], &options->frame))
                return false;
        } else if (job != JOB_VIEW) {
            if (options->job != JOB_VIEW)
                return refuse_usage(" is a second thing to do; choose one", word);
            options->job = job;
            options->output = argv[i];
        } else if (word[0] == '-' || options->log) {
            return refuse_usage(word[0] == '-' ? " is not an option" : " is a second log; name one", word);
        } else {
            options->log = word;
        }
    }
    if (options->frame >= 0 && options->job != JOB_VIEW && options->job != JOB_GIF && options->job != JOB_SCREENSHOT)
        return refuse_usage(" does not take --frame", JOB_OPTIONS[options->job]);
    return options->log || refuse_usage("name a log", "");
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
    if (!parse_options(argc, argv, &options))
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
