// A program's words and standard streams, which the libraries leave to their host.
#pragma once

// First in main. The words become UTF-8, and the streams carry plain bytes.
void console_begin(int *argc, char ***argv);
// Last in main. If the program failed and nobody can read its standard error, a window shows what it wrote there.
void console_end(int status);
