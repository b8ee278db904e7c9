#include "core/desktop/user_folder.h"

#include <SDL.h>

bool user_folder_path(const char *name, char path[PATH_CAPACITY]) {
    char *folder = SDL_GetPrefPath("", "tumble");
    bool is_found = folder && snprintf(path, PATH_CAPACITY, "%s%s", folder, name) < PATH_CAPACITY;
    SDL_free(folder);
    return is_found;
}
