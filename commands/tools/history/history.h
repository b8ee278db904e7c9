// What happened in a log, and to whom: its events, the commands that changed each body, and the keys that were held.
// It is gathered by following the pose track, so it takes no simulating and suits a log of any simulation version.
#pragma once

#include "commands/tools/history/entries.h"

// Starts at the replay's beginning, which is then the history's to play until it is complete. A second reading keeps
// the subjects, with their final names, and forgets the entries.
void history_begin(History *history, Replay *replay);
// Reads one record. False once it is complete; the replay's trouble is set if that is why.
bool history_read_on(History *history);
// Reads it all from the beginning, showing progress on a terminal. False with the replay's trouble set.
bool history_read(History *history, Replay *replay);
void history_free(History *history);
