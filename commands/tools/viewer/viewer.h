// Watching a log: in a window, as a picture, or as a moving picture. Each returns the exit status.
#pragma once

#include "commands/replay/player.h"

int viewer_run(Replay *replay, int32_t frame, bool is_playing);
int viewer_save_picture(Replay *replay, const char *path, int32_t frame);
int viewer_save_gif(Replay *replay, const char *path, int32_t first_frame);
