// The files that assimp opens, found as a program's are: in any letter case, and with either slash. assimp misreads the
// text of .obj and .mtl files as editors save it, so it gets those without a byte order mark, indents or comments.
#pragma once

#include <assimp/cfileio.h>

struct aiFileIO assimp_files(void);
