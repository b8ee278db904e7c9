// `tumble replay`.
#pragma once

// argv[0] is "replay". Returns the exit status.
int cli_replay(int argc, char **argv);
