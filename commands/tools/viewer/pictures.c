// `tumble replay --screenshot` and `--gif`, which need no display.
#include <cgif.h>
#include <stdio.h>

#include "commands/graphics/display.h"
#include "commands/replay/file_messages.h"
#include "commands/tools/terminal/progress.h"
#include "commands/tools/terminal/replay_messages.h"
#include "commands/tools/viewer/palette.h"
#include "commands/tools/viewer/showing.h"
#include "commands/tools/viewer/viewer.h"
#include "core/media/picture.h"
#include "core/os/interrupt.h"
#include "core/os/save.h"

enum { PICTURE_WIDTH = 800, PICTURE_HEIGHT = 600, GIF_WIDTH = 480, GIF_HEIGHT = 360 };
enum { GIF_HUNDREDTHS = 5, GIF_LAST_HUNDREDTHS = 100, PALETTE_SAMPLES = 12 };

static const float GIF_CATCH_UP = 0.15f;

// NULL after a failure.
static const PixelBuffer *photograph(Showing *showing, int32_t frame, float catch_up) {
    bool is_drawn = showing_seek(showing, frame) && showing_draw(showing, catch_up) && showing_flip(showing, false);
    const PixelBuffer *picture = is_drawn ? display_frame() : NULL;
    if (!picture && !showing->has_failed && !interrupt_is_pending())
        fprintf(stderr, "tumble: %s\n", command_last_error());
    showing->has_failed |= !picture;
    return picture;
}

static void fail_saving(Showing *showing, const char *path, Trouble trouble) {
    fprintf(stderr, "tumble: %s\n", file_message(path, CONTAINER_LOG, FILE_WRITING, trouble).text);
    showing->has_failed = true;
}

int viewer_save_picture(Replay *replay, const char *path, int32_t frame) {
    interrupt_catch();
    Showing showing;
    if (showing_open(&showing, replay, PICTURE_WIDTH, PICTURE_HEIGHT, true)) {
        const PixelBuffer *picture = photograph(&showing, frame, 1);
        Trouble trouble = {0};
        if (picture && !picture_save(picture, path, PICTURE_PNG, &trouble))
            fail_saving(&showing, path, trouble);
    }
    return showing_close(&showing);
}

typedef struct {
    Palette palette;
    uint8_t entries[GIF_WIDTH * GIF_HEIGHT];
    ByteWriter file;
} Film;

static int append_to_file(void *file, const uint8_t *bytes, const size_t size) {
    put_bytes(file, bytes, size);
    return ((ByteWriter *)file)->has_failed ? -1 : 0;
}

// One palette for the whole film keeps still parts from flickering, and lets them be left out of each picture.
static bool choose_palette(Showing *showing, Film *film, int32_t first_frame) {
    int64_t span = showing->replay->log.length - first_frame;
    for (int32_t sample = 0; sample < PALETTE_SAMPLES; sample++) {
        int32_t frame = first_frame + (int32_t)(span * sample / (PALETTE_SAMPLES - 1));
        const PixelBuffer *picture = photograph(showing, frame, 1);
        if (!picture)
            return false;
        palette_sample(&film->palette, picture);
    }
    palette_choose(&film->palette);
    return true;
}

static bool add_pictures(Showing *showing, Film *film, CGIF *gif, int32_t first_frame) {
    int32_t length = showing->replay->log.length;
    Progress progress = progress_begin("Filming", length);
    bool is_added = true, is_last = false;
    for (double position = first_frame; is_added && !is_last;) {
        is_last = position + 0.5 >= length;
        int32_t frame = is_last ? length : (int32_t)(position + 0.5);
        const PixelBuffer *picture = photograph(showing, frame, position == first_frame ? 1 : GIF_CATCH_UP);
        if (picture)
            palette_apply(&film->palette, picture, film->entries);
        CGIF_FrameConfig config = {.pImageData = film->entries,
                                   .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                                   .delay = is_last ? GIF_LAST_HUNDREDTHS : GIF_HUNDREDTHS};
        is_added = picture && cgif_addframe(gif, &config) == CGIF_OK;
        position += GIF_HUNDREDTHS / 100.0 / showing_frame_seconds(showing);
        progress_show(&progress, frame);
    }
    progress_end(&progress);
    return is_added;
}

static void save_film(Showing *showing, Film *film, const char *path, int32_t first_frame) {
    if (!choose_palette(showing, film, first_frame))
        return;
    CGIF *gif = cgif_newgif(&(CGIF_Config){.pGlobalPalette = (uint8_t *)film->palette.entries,
                                           .numGlobalPaletteEntries = (uint16_t)film->palette.count,
                                           .attrFlags = CGIF_ATTR_IS_ANIMATED,
                                           .width = GIF_WIDTH,
                                           .height = GIF_HEIGHT,
                                           .numLoops = CGIF_INFINITE_LOOP,
                                           .pWriteFn = append_to_file,
                                           .pContext = &film->file});
    bool is_filmed = gif && add_pictures(showing, film, gif, first_frame);
    is_filmed &= gif && cgif_close(gif) == CGIF_OK;
    Trouble trouble = {.kind = is_filmed ? TROUBLE_NONE : TROUBLE_MEMORY};
    if (!showing->has_failed &&
        (!is_filmed || !save_bytes(path, film->file.bytes.items, (size_t)film->file.bytes.count, &trouble)))
        fail_saving(showing, path, trouble);
}

int viewer_save_gif(Replay *replay, const char *path, int32_t first_frame) {
    interrupt_catch();
    Showing showing;
    if (showing_open(&showing, replay, GIF_WIDTH, GIF_HEIGHT, true)) {
        Film *film = memory_allocate(sizeof *film);
        if (film) {
            save_film(&showing, film, path, first_frame);
            byte_writer_free(&film->file);
        } else {
            fail_saving(&showing, path, (Trouble){.kind = TROUBLE_MEMORY});
        }
        memory_free(film);
    }
    return showing_close(&showing);
}
