// `tumble examples`.
#pragma once

// argv[0] is the first word after "examples". Returns the exit status.
int cli_examples(int argc, char **argv);
