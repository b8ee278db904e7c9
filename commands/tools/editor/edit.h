// `tumble edit`.
#pragma once

// argv[0] is "edit". Returns the exit status.
int cli_edit(int argc, char **argv);
