// A packed program carries its fonts and names their folder in TUMBLE_FONTS, so it needs no fontconfig.
#include "core/os/fonts.h"

bool installed_fonts_find(InstalledFonts *installed, const char *postscript_name, char path[PATH_CAPACITY]) {
    (void)installed;
    (void)postscript_name;
    *path = '\0';
    return false;
}

void installed_fonts_free(InstalledFonts *installed) {
    (void)installed;
}
