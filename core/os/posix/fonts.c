#include "core/os/fonts.h"

#include <fontconfig/fontconfig.h>

void installed_fonts_free(InstalledFonts *installed) {
    if (installed->config)
        FcConfigDestroy(installed->config);
    installed->config = NULL;
}

// Listing, unlike matching, never gives some other font in its place.
bool installed_fonts_find(InstalledFonts *installed, const char *postscript_name, char path[PATH_CAPACITY]) {
    if (!installed->config)
        installed->config = FcInitLoadConfigAndFonts();
    FcPattern *wanted = FcPatternBuild(NULL, FC_POSTSCRIPT_NAME, FcTypeString, postscript_name, NULL);
    FcObjectSet *details = FcObjectSetBuild(FC_FILE, NULL);
    FcFontSet *found = installed->config && wanted && details ? FcFontList(installed->config, wanted, details) : NULL;
    FcChar8 *file;
    bool is_found =
        found && found->nfont > 0 && FcPatternGetString(found->fonts[0], FC_FILE, 0, &file) == FcResultMatch;
    if (is_found)
        snprintf(path, PATH_CAPACITY, "%s", (const char *)file);
    if (found)
        FcFontSetDestroy(found);
    if (details)
        FcObjectSetDestroy(details);
    if (wanted)
        FcPatternDestroy(wanted);
    return is_found;
}
