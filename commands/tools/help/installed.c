#include "commands/tools/help/installed.h"

#include "core/base/memory.h"
#include "core/os/path.h"
#include "core/os/process.h"

bool installed_folder(const char *installed, const char *name, char folder[PATH_CAPACITY]) {
    // Installed; unzipped on Windows; built in the checkout; and built in a folder under build/.
    const char *const places[][2] = {{"../share", installed}, {".", name}, {"..", name}, {"../..", name}};
    char executable[PATH_CAPACITY] = "", guess[2 * PATH_CAPACITY];
    if (!process_executable(executable))
        return false;
    for (int32_t i = 0; i < COUNT_OF(places); i++) {
        snprintf(guess, sizeof guess, "%.*s%s/%s", (int)(path_file_name(executable) - executable), executable,
                 places[i][0], places[i][1]);
        if (path_kind(guess) == PATH_FOLDER && file_resolve(guess, folder))
            return true;
    }
    return false;
}
