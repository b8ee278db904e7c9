// `tumble lsp`: a language server for editors, over standard input and output.
#pragma once

// argv[0] is "lsp". Returns the exit status.
int cli_lsp(int argc, char **argv);
