// The main function of the players, which run the program or show the log that is packed after them. The words that
// they are given are the program's own, but for options of `tumble run` or `tumble replay` between --tumble and --.
#include <SDL.h>
#include <string.h>

#include "commands/tools/bundle/unpack.h"
#include "commands/tools/replay/replay.h"
#include "commands/tools/run/run.h"
#include "core/desktop/window.h"
#include "core/media/picture.h"
#include "core/os/console.h"
#include "core/os/interrupt.h"
#include "core/os/process.h"

static bool read_own_bundle(Bundle *bundle) {
    char path[PATH_CAPACITY];
    FILE *file = process_executable(path) ? file_open(path) : NULL;
    bool is_read = file && bundle_read(bundle, file);
    if (file)
        fclose(file);
    if (!is_read)
        fputs("This program is damaged or cut short. Get another copy of it.\n", stderr);
    return is_read;
}

static int run_program(const Bundle *bundle, int argc, char **argv) {
    RunOptions options;
    OptionsResult result = cli_read_run_options(&options, argc, argv);
    options.session.title = bundle->name;
    options.gives_no_hints = true;
    return result == OPTIONS_READ ? cli_run_program(&options) : options_status(result);
}

static int start(const Bundle *bundle, const char *folder, int argc, char **argv) {
    char path[2 * PATH_CAPACITY], tool[] = "player", dashes[] = "--";
    char **words = memory_allocate_items((size_t)argc + 3, sizeof *words);
    snprintf(path, sizeof path, "%s" BUNDLE_FONTS, folder);
    if (!words || !process_set_variable("TUMBLE_FONTS", path)) {
        memory_free(words);
        fputs("There is not enough memory.\n", stderr);
        return STATUS_ERROR;
    }
    PixelBuffer icon;
    snprintf(path, sizeof path, "%s" BUNDLE_ICON, folder);
    window_set_icon(picture_load(&icon, path, NULL).status == LOAD_DONE ? &icon : NULL);
    snprintf(path, sizeof path, "%s%s", folder, bundle->start);
    int count = 0;
    words[count++] = tool;
    words[count++] = path;
    bool has_options = argc > 1 && strcmp(argv[1], "--tumble") == 0;
    if (!has_options)
        words[count++] = dashes;
    for (int i = has_options ? 2 : 1; i < argc; i++)
        words[count++] = argv[i];
    int status = bundle->kind == BUNDLE_LOG ? cli_replay(count, words) : run_program(bundle, count, words);
    window_set_icon(NULL);
    pixels_free(&icon);
    memory_free(words);
    return status;
}

int main(int argc, char **argv) {
    process_prepare();
    console_begin(&argc, &argv);
    Bundle bundle = {0};
    int status = STATUS_ERROR;
    if (read_own_bundle(&bundle)) {
        char *folder = SDL_GetPrefPath("Tumble", bundle.folder);
        if (!folder)
            fprintf(stderr, "%s: there is no folder to keep its files in: %s\n", bundle.name, SDL_GetError());
        else if (bundle_unpack(&bundle, folder))
            status = start(&bundle, folder, argc, argv);
        SDL_free(folder);
    }
    bundle_free(&bundle);
    interrupt_obey();
    console_end(status);
    return status;
}
