// Libraries that are loaded while the program runs.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Library Library;

// By the name that a linker takes, such as "assimp", and the version of its binary interface. Version 0 is the one
// that a linker would find. It stays loaded. NULL if it is not installed.
Library *library_load(const char *name, int32_t version);
// `function` is the address of a function pointer.
bool library_find(Library *library, const char *name, void *function);

// Keeps the OpenGL driver in memory, if one is loaded. SDL and EGL unload it with the last context, but Mesa does not
// free all that it holds, so every unloading would leak.
void library_keep_graphics_driver(void);
