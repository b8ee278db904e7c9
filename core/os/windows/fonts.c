// Windows has no DejaVu, so the fonts lie in a folder beside tumble.exe and tumble_graphics.dll.
#include "core/os/fonts.h"

#include "core/os/windows/module.h"

bool installed_fonts_find(InstalledFonts *installed, const char *postscript_name, char path[PATH_CAPACITY]) {
    (void)installed;
    char name[256];
    snprintf(name, sizeof name, "fonts/%s.ttf", postscript_name);
    return module_find_beside(name, path);
}

void installed_fonts_free(InstalledFonts *installed) {
    (void)installed;
}
