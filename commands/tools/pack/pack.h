// `tumble pack`. argv[0] is the subcommand, and the result is the exit status.
#pragma once

int cli_pack(int argc, char **argv);
