// `tumble replay --screenshot` and `--gif`, which need no display.
#include <cgif.h>
#include <stdio.h>

#include "commands/graphics/display.h"
#include "commands/replay/file_messages.h"
#include "commands/tools/terminal/progress.h"
#include "commands/tools/terminal/replay_messages.h"
#include "commands/tools/viewer/inspector.h"
#include "commands/tools/viewer/palette.h"
#include "commands/tools/viewer/showing.h"
#include "commands/tools/viewer/viewer.h"
#include "core/media/picture.h"
#include "core/os/interrupt.h"
#include "core/os/save.h"
#include "tumble/physics.h"

enum { PICTURE_WIDTH = 800, PICTURE_HEIGHT = 600, GIF_WIDTH = 480, GIF_HEIGHT = 360 };
enum { GIF_HUNDREDTHS = 5, GIF_LAST_HUNDREDTHS = 100, PALETTE_SAMPLES = 12 };

static const float GIF_CATCH_UP = 0.15f;

// What is to be shown.
typedef struct {
    History history; // read only for a body
    int32_t body;    // as a subject, or 0
    int32_t lines;
    int32_t first_frame, last_frame;
} Shot;

// Returns the exit status so far. Whatever it is, the history is to be freed.
static int prepare(Shot *shot, Replay *replay, Extract extract, bool needs_past) {
    *shot = (Shot){.lines = extract.lines & ~PHYSICS_DRAW_SHAPES, .last_frame = replay->log.length};
    if (extract.body) {
        if (!history_read(&shot->history, replay))
            return replay_report_trouble(replay);
        shot->body = extract_want_bodies(&shot->history, extract.body);
        if (!shot->body)
            return REPLAY_WRONG_USAGE;
        shot->history.keeps = KEEP_WANTED;
        if (needs_past && !history_read(&shot->history, replay))
            return replay_report_trouble(replay);
        if (needs_past)
            shot->last_frame = subjects_last_frame(&shot->history.subjects, shot->body);
    }
    shot->last_frame = extract.last_frame >= 0 ? extract.last_frame : shot->last_frame;
    // Frame 0 of a whole run is a world with nothing in it yet.
    shot->first_frame = extract.first_frame >= 0 ? extract.first_frame : min_int(1, shot->last_frame);
    return REPLAY_FINE;
}

static bool open_screen(Showing *showing, Replay *replay, const Shot *shot, int32_t width, int32_t height) {
    if (!showing_open(showing, replay, width, height, true))
        return false;
    showing->lines = shot->lines;
    if (shot->body) {
        const Subject *body = subject_at(&shot->history.subjects, shot->body);
        showing_follow(showing, (Selection){body->world, body->serial});
    }
    // The pose track has no contacts.
    player_follow_track(replay, !(shot->lines & PHYSICS_DRAW_CONTACTS));
    return true;
}

static bool draw_report(Showing *showing, const Shot *shot) {
    Inspector inspector = {0};
    bool is_made = report_make(&inspector.report, &shot->history, shot->body, showing->replay, REPORT_BRIEF);
    inspector_show(&inspector, &(Pointer){0}, pixel_rect(PICTURE_WIDTH, 0, INSPECTOR_WIDTH, PICTURE_HEIGHT));
    report_free(&inspector.report);
    return is_made || showing_fail(showing, "there is not enough memory to describe the body");
}

// With the report on `reported`'s body, unless that is NULL. NULL after a failure.
static const PixelBuffer *photograph(Showing *showing, int32_t frame, float catch_up, const Shot *reported) {
    bool is_drawn = showing_seek(showing, frame) && showing_draw(showing, catch_up) &&
                    (!reported || draw_report(showing, reported)) && showing_flip(showing, false);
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

static int save_picture(Replay *replay, const char *path, const Shot *shot, int32_t frame) {
    interrupt_catch();
    Showing showing;
    int32_t panel_width = shot->body ? INSPECTOR_WIDTH : 0;
    if (open_screen(&showing, replay, shot, PICTURE_WIDTH + panel_width, PICTURE_HEIGHT)) {
        showing.view.covered.right = panel_width;
        if (shot->body)
            player_follow_track(replay, false);
        const PixelBuffer *picture = photograph(&showing, frame, 1, shot->body ? shot : NULL);
        Trouble trouble = {0};
        if (picture && !picture_save(picture, path, PICTURE_PNG, &trouble))
            fail_saving(&showing, path, trouble);
    }
    return showing_close(&showing);
}

int viewer_save_picture(Replay *replay, const char *path, Extract extract) {
    Shot shot;
    int status = prepare(&shot, replay, extract, true);
    if (status == REPLAY_FINE)
        status = save_picture(replay, path, &shot, extract.first_frame >= 0 ? extract.first_frame : shot.last_frame);
    history_free(&shot.history);
    return status;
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
static bool choose_palette(Showing *showing, Film *film, const Shot *shot) {
    int64_t span = shot->last_frame - shot->first_frame;
    for (int32_t sample = 0; sample < PALETTE_SAMPLES; sample++) {
        int32_t frame = shot->first_frame + (int32_t)(span * sample / (PALETTE_SAMPLES - 1));
        const PixelBuffer *picture = photograph(showing, frame, 1, NULL);
        if (!picture)
            return false;
        palette_sample(&film->palette, picture);
    }
    palette_choose(&film->palette);
    return true;
}

static bool add_pictures(Showing *showing, Film *film, CGIF *gif, const Shot *shot) {
    int32_t first_frame = shot->first_frame, length = shot->last_frame;
    Progress progress = progress_begin("Filming", length);
    bool is_added = true, is_last = false;
    for (double position = first_frame; is_added && !is_last;) {
        is_last = position + 0.5 >= length;
        int32_t frame = is_last ? length : (int32_t)(position + 0.5);
        const PixelBuffer *picture = photograph(showing, frame, position == first_frame ? 1 : GIF_CATCH_UP, NULL);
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

static void save_film(Showing *showing, Film *film, const char *path, const Shot *shot) {
    if (!choose_palette(showing, film, shot))
        return;
    CGIF *gif = cgif_newgif(&(CGIF_Config){.pGlobalPalette = (uint8_t *)film->palette.entries,
                                           .numGlobalPaletteEntries = (uint16_t)film->palette.count,
                                           .attrFlags = CGIF_ATTR_IS_ANIMATED,
                                           .width = GIF_WIDTH,
                                           .height = GIF_HEIGHT,
                                           .numLoops = CGIF_INFINITE_LOOP,
                                           .pWriteFn = append_to_file,
                                           .pContext = &film->file});
    bool is_filmed = gif && add_pictures(showing, film, gif, shot);
    is_filmed &= gif && cgif_close(gif) == CGIF_OK;
    Trouble trouble = {.kind = is_filmed ? TROUBLE_NONE : TROUBLE_MEMORY};
    if (!showing->has_failed &&
        (!is_filmed || !save_bytes(path, film->file.bytes.items, (size_t)film->file.bytes.count, &trouble)))
        fail_saving(showing, path, trouble);
}

static int save_gif(Replay *replay, const char *path, const Shot *shot) {
    interrupt_catch();
    Showing showing;
    if (open_screen(&showing, replay, shot, GIF_WIDTH, GIF_HEIGHT)) {
        Film *film = memory_allocate(sizeof *film);
        if (film) {
            save_film(&showing, film, path, shot);
            byte_writer_free(&film->file);
        } else {
            fail_saving(&showing, path, (Trouble){.kind = TROUBLE_MEMORY});
        }
        memory_free(film);
    }
    return showing_close(&showing);
}

int viewer_save_gif(Replay *replay, const char *path, Extract extract) {
    Shot shot;
    int status = prepare(&shot, replay, extract, false);
    if (status == REPLAY_FINE)
        status = save_gif(replay, path, &shot);
    history_free(&shot.history);
    return status;
}
