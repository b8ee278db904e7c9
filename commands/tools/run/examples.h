// `tumble examples`.
#pragma once

// argv[0] is "examples". Returns the exit status.
int cli_examples(int argc, char **argv);
