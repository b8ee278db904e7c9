// Watching a log: in a window, as a picture, or as a moving picture. Each returns the exit status.
#pragma once

#include "commands/tools/history/extract.h"

int viewer_run(Replay *replay, Extract extract);
int viewer_save_picture(Replay *replay, const char *path, Extract extract);
int viewer_save_gif(Replay *replay, const char *path, Extract extract);
