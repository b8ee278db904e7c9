#include "commands/tools/bundle/packer.h"

#include <stdarg.h>
#include <string.h>

#include "commands/bridge/table.h"
#include "commands/tools/bundle/page.h"
#include "commands/tools/help/installed.h"
#include "core/media/picture.h"
#include "core/media/picture_header.h"
#include "core/os/path.h"
#include "core/os/save.h"
#include "core/os/search.h"
#include "core/render/font.h"

enum { ICON_SIDE = 256, BITMAP_HEADER_SIZE = 40 };

static const char *const PLAYERS[TARGET_COUNT] = {"windows-player", "linux-player", "web-player"};

bool packer_say(const Packer *packer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "tumble %s: ", packer->tool);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}

static bool lack_memory(const Packer *packer) {
    return packer_say(packer, "there is not enough memory");
}

bool packer_made(const char *path) {
    char ending[BUNDLE_TRAILER_SIZE];
    FILE *file = file_status(path).kind == FILE_ORDINARY ? file_open(path) : NULL;
    if (!file)
        return false;
    bool is_read = fseek(file, -BUNDLE_TRAILER_SIZE, SEEK_END) == 0 && fread(ending, sizeof ending, 1, file) == 1;
    fclose(file);
    return is_read && search_bytes(ending, sizeof ending, BUNDLE_MARK, strlen(BUNDLE_MARK));
}

// The last place, since a player has this file's own constants too, before its resources.
static uint8_t *find_in_player(const Packer *packer, const void *wanted, size_t size) {
    const char *start = (const char *)packer->player.items, *end = start + packer->player.count, *last = NULL;
    for (const char *at = start; (at = search_bytes(at, (size_t)(end - at), wanted, size)); at++)
        last = at;
    return last ? packer->player.items + (last - start) : NULL;
}

static bool read_player(Packer *packer) {
    char folder[PATH_CAPACITY], path[2 * PATH_CAPACITY] = "";
    if (installed_folder("tumble/players", "players", folder))
        snprintf(path, sizeof path, "%s/%s", folder, PLAYERS[packer->target]);
    static const char remedy[] = "run `make deps players` in Tumble's source folder, and then install again if you had";
    if (path_kind(path) != PATH_FILE)
        return packer_say(packer, "this needs Tumble's %s, which is not built; %s", PLAYERS[packer->target], remedy);
    LoadResult result = load_bytes(&packer->player, path);
    if (result.status != LOAD_DONE)
        return result.status == LOAD_NO_MEMORY ? lack_memory(packer) : packer_say(packer, "%s %s", path, result.fault);
    return find_in_player(packer, sources_checksum, strlen(sources_checksum)) ||
           packer_say(packer, "%s is from another build of Tumble; %s", path, remedy);
}

// The output's name without its ending, cut between characters.
static void name_after_output(Packer *packer) {
    const char *name = path_file_name(packer->output), *dot = strrchr(name, '.');
    size_t length = dot && dot > name && packer->target != TARGET_LINUX ? (size_t)(dot - name) : strlen(name);
    while (length >= BUNDLE_NAME_SIZE / 2 || (length > 0 && (name[length] & 0xC0) == 0x80))
        length--;
    snprintf(packer->bundle.name, sizeof packer->bundle.name, "%.*s", (int)length, name);
}

bool packer_begin(Packer *packer, const char *tool, Target target, const char *output) {
    *packer = (Packer){.tool = tool, .output = output, .target = target};
    name_after_output(packer);
    FileStatus old = file_status(output);
    if (old.kind == FILE_ORDINARY && old.size > 0 && !packer_made(output))
        return packer_say(packer, "this would overwrite %s, which Tumble did not pack; choose another name", output);
    return read_player(packer);
}

static bool check_room(const Packer *packer, const char *name, int64_t size) {
    return bundle_has_room(&packer->bundle, size) ||
           packer_say(packer, "with %s there is more than can be packed: %d files, and %d MB in all", name,
                      BUNDLE_FILE_LIMIT, BUNDLE_MEGABYTE_LIMIT);
}

bool packer_add_bytes(Packer *packer, const char *name, const void *bytes, size_t size) {
    if (!bundle_name_is_safe(name))
        return packer_say(packer, "%s has a name that not every system can hold; rename it", name);
    return check_room(packer, name, (int64_t)size) &&
           (bundle_add(&packer->bundle, name, size > 0 ? bytes : "", size) || lack_memory(packer));
}

bool packer_add_file(Packer *packer, const char *name, const char *path) {
    FileStatus status = file_status(path);
    if (!check_room(packer, path, status.size))
        return false;
    ByteArray bytes = {0};
    LoadResult result = status.kind == FILE_ORDINARY && status.size == 0 ? LOADED : load_bytes(&bytes, path);
    bool is_added = result.status == LOAD_DONE      ? packer_add_bytes(packer, name, bytes.items, (size_t)bytes.count)
                    : result.status == LOAD_REFUSED ? packer_say(packer, "%s %s", path, result.fault)
                                                    : lack_memory(packer);
    ARRAY_FREE(&bytes);
    return is_added;
}

bool packer_add_fonts(Packer *packer, bool adds_all) {
    static const char *const faces[] = {"DejaVuSansMono",  "DejaVuSansMono-Bold", "DejaVuSans",
                                        "DejaVuSans-Bold", "DejaVuSerif",         "DejaVuSerif-Bold"};
    InstalledFonts installed = {0};
    bool is_added = true;
    for (int32_t i = 0; is_added && i < (adds_all ? COUNT_OF(faces) : 1); i++) {
        char path[PATH_CAPACITY], name[BUNDLE_NAME_SIZE];
        snprintf(name, sizeof name, BUNDLE_FONTS "/%s.ttf", faces[i]);
        is_added =
            font_find_file(&installed, faces[i], path)
                ? packer_add_file(packer, name, path)
                : packer_say(packer, "the font %s is missing; install it (on Debian: fonts-dejavu-core)", faces[i]);
    }
    installed_fonts_free(&installed);
    return is_added;
}

// The player's own icon is one uncompressed bitmap, so another can take its place without moving anything.
static bool replace_windows_icon(Packer *packer, const PixelBuffer *picture) {
    const uint32_t header[] = {BITMAP_HEADER_SIZE, ICON_SIDE, 2 * ICON_SIDE,
                               32 << 16 | 1,       0,         ICON_SIDE * ICON_SIDE * sizeof(Pixel)};
    uint8_t *bitmap = find_in_player(packer, header, sizeof header);
    size_t row_size = ICON_SIDE * sizeof(Pixel);
    if (!bitmap ||
        (size_t)(packer->player.items + packer->player.count - bitmap) < BITMAP_HEADER_SIZE + ICON_SIDE * row_size)
        return packer_say(packer, "the player has no icon to replace");
    PixelBuffer resized;
    if (!pixels_create_resized(&resized, picture, ICON_SIDE, ICON_SIDE))
        return lack_memory(packer);
    for (int32_t row = 0; row < ICON_SIDE; row++)
        memcpy(bitmap + BITMAP_HEADER_SIZE + (size_t)row * row_size, pixels_row(&resized, ICON_SIDE - 1 - row),
               row_size);
    pixels_free(&resized);
    return true;
}

bool packer_set_icon(Packer *packer, const char *png) {
    PixelBuffer picture = {0};
    LoadResult result = load_bytes(&packer->icon, png);
    if (result.status == LOAD_DONE)
        result = picture_header_read(packer->icon.items, packer->icon.count).kind == PICTURE_IS_PNG
                     ? picture_decode(&picture, packer->icon.items, packer->icon.count, NULL)
                     : load_refuse("is not a PNG picture");
    if (result.status == LOAD_DONE && picture.width != picture.height)
        result = load_refuse("is %d by %d pixels, and must be square", picture.width, picture.height);
    bool is_set = result.status == LOAD_DONE;
    if (!is_set)
        packer_say(packer, "the icon %s %s", png, *result.fault ? result.fault : "does not fit in memory");
    else if (packer->target == TARGET_WINDOWS)
        is_set = replace_windows_icon(packer, &picture);
    else if (packer->target == TARGET_LINUX)
        is_set = packer_add_file(packer, BUNDLE_ICON, png);
    pixels_free(&picture);
    return is_set;
}

bool packer_write(Packer *packer) {
    ByteWriter packed = {0};
    bundle_write(&packer->bundle, &packed);
    Save save = {.trouble.kind = TROUBLE_MEMORY};
    if (!packed.has_failed && save_begin(&save, packer->output, SAVE_WHOLE)) {
        save_write(&save, packer->player.items, (size_t)packer->player.count);
        if (packer->target == TARGET_WEB)
            page_write_ending(&save, &packer->bundle, &packed.bytes, &packer->icon);
        else
            save_write(&save, packed.bytes.items, (size_t)packed.bytes.count);
        // A disk without permissions refuses, and runs anything.
        if (packer->target == TARGET_LINUX && *save.part)
            file_make_executable(save.stream);
        packer->output_size = ftell(save.stream);
        save_end(&save);
    }
    byte_writer_free(&packed);
    return save.trouble.kind == TROUBLE_NONE ||
           packer_say(packer, "%s cannot be written: %s", packer->output, save_trouble_text(save.trouble));
}

void packer_free(Packer *packer) {
    ARRAY_FREE(&packer->player);
    ARRAY_FREE(&packer->icon);
    bundle_free(&packer->bundle);
}
