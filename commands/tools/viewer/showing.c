#include "commands/tools/viewer/showing.h"

#include <stdio.h>

#include "commands/graphics/display.h"
#include "commands/graphics/session.h"
#include "commands/tools/stage/picking.h"
#include "commands/tools/terminal/replay_messages.h"
#include "commands/tools/viewer/overview.h"
#include "core/os/path.h"
#include "core/replay/version.h"
#include "tumble/graphics.h"

enum { WINDOWED = 2, FONT_HEIGHT = 15 };

bool showing_fail(Showing *showing, const char *reason) {
    if (!showing->has_failed)
        fprintf(stderr, "tumble: %s\n", reason);
    showing->has_failed = true;
    return false;
}

// Commands are called without checking each: the first refusal's message is found here.
static bool commands_went_well(Showing *showing) {
    return !command_last_error()[0] || showing_fail(showing, command_last_error());
}

bool showing_open(Showing *showing, Replay *replay, int32_t width, int32_t height, bool is_headless) {
    *showing = (Showing){.replay = replay, .view = VIEW_DEFAULT, .world = 1};
    if (!log_is_simulable(&replay->log))
        fprintf(stderr,
                "tumble: \"%s\" is from simulation version %u and this is version %d, so it plays from its pose "
                "track, as it was seen\n",
                replay->path, (unsigned)replay->log.container.simulation_version, SIMULATION_VERSION);
    player_follow_track(replay, true);
    command_set_error_mode(ERROR_MODE_SILENT);
    command_clear_error();
    const char *problem =
        session_begin(&(SessionOptions){.is_headless = is_headless, .title = path_file_name(replay->path)});
    if (problem)
        return showing_fail(showing, problem);
    Graphics3D(width, height, 0, WINDOWED);
    if (!commands_went_well(showing))
        return false;
    SetBuffer(BackBuffer());
    stage_open(&showing->stage);
    if (!commands_went_well(showing))
        return false;
    // Without a font the pictures are still worth having.
    SetFont(LoadFont("DejaVu Sans Mono", FONT_HEIGHT, false, false, false));
    if (!display_font() && !is_headless)
        fprintf(stderr, "tumble: the font DejaVu Sans Mono cannot be loaded, so the viewer has no labels\n");
    command_clear_error();
    return true;
}

int showing_close(Showing *showing) {
    stage_close(&showing->stage);
    tints_free(&showing->tints);
    session_end();
    return showing->has_failed ? REPLAY_FAILED : REPLAY_FINE;
}

bool showing_seek(Showing *showing, int32_t frame) {
    if (player_seek(showing->replay, frame)) {
        // A logged command may have been refused, which the player has dealt with.
        command_clear_error();
        return true;
    }
    showing->has_failed = true;
    replay_report_trouble(showing->replay);
    return false;
}

ReplayWorld *showing_world(const Showing *showing) {
    const Replay *replay = showing->replay;
    ReplayWorld *chosen = player_live_world(replay, showing->world), *first = NULL;
    for (int32_t i = 0; !chosen && i < replay->worlds.count; i++)
        if (replay->worlds.items[i]->is_live && (!first || replay->worlds.items[i]->number < first->number))
            first = replay->worlds.items[i];
    return chosen ? chosen : first;
}

void showing_follow(Showing *showing, Selection body) {
    showing->selected = body;
    showing->world = body.world;
    showing->camera = CAMERA_FOLLOW;
}

int32_t showing_selected_body(const Showing *showing) {
    const ReplayWorld *played = showing_world(showing);
    bool is_its_world = played && played->number == showing->selected.world;
    return is_its_world ? contents_find_body(played->world->core, showing->selected.serial) : NO_ID;
}

void showing_next_world(Showing *showing) {
    const ReplayWorld *shown = showing_world(showing);
    const Replay *replay = showing->replay;
    showing->world = 0;
    for (int32_t i = 0; shown && i < replay->worlds.count; i++) {
        const ReplayWorld *played = replay->worlds.items[i];
        if (played->is_live && played->number > shown->number && (!showing->world || played->number < showing->world))
            showing->world = played->number;
    }
    showing->camera = CAMERA_OVERVIEW;
}

void showing_take_pointer(Showing *showing, const Pointer *pointer) {
    ReplayWorld *played = showing_world(showing);
    if (!played)
        return;
    const World *core = played->world->core;
    if (pointer_clicked_scene(pointer)) {
        int32_t shape = pick_shape(core, &showing->view, showing->stage.camera, (float)pointer->x, (float)pointer->y);
        showing->selected = (Selection){0};
        if (shape != NO_ID)
            showing->selected = (Selection){played->number, world_body(core, world_shape(core, shape)->body)->serial};
    }
    bool is_dragged = pointer_drags_scene(pointer), is_panned = pointer->is_panning || (is_dragged && core->planar);
    if (is_panned)
        view_pan(&showing->view, core->planar, (float)pointer->dx, (float)pointer->dy);
    else if (is_dragged)
        view_orbit(&showing->view, (float)pointer->dx, (float)pointer->dy);
    view_zoom(&showing->view, pointer->wheel);
    if (is_panned || (pointer->wheel != 0 && showing->camera == CAMERA_OVERVIEW))
        showing->camera = CAMERA_ORBIT;
}

double showing_frame_seconds(const Showing *showing) {
    const Replay *replay = showing->replay;
    int32_t stepping = 0;
    for (int32_t i = 0; i < replay->worlds.count; i++)
        stepping += replay->worlds.items[i]->is_live &&
                    replay->worlds.items[i]->clock >= replay->clock - 1.5 * (double)replay->step_seconds;
    return (double)replay->step_seconds / max_int(stepping, 1);
}

bool showing_draw(Showing *showing, float catch_up) {
    const ReplayWorld *played = showing_world(showing);
    if (!played) {
        Cls();
        return true;
    }
    const World *core = played->world->core;
    int32_t body = showing_selected_body(showing);
    const Body *followed = showing->camera == CAMERA_FOLLOW && body != NO_ID ? world_body(core, body) : NULL;
    if (followed && vec3_is_finite(followed->center)) {
        // A view that starts afresh has room for a few bodies like it.
        float reach = catch_up < 1 ? showing->view.reach : max_float(VIEW_DEFAULT.reach, 3 * followed->outer_extent);
        view_approach(&showing->view, followed->center, reach, catch_up);
    }
    bool is_overview =
        showing->camera == CAMERA_OVERVIEW || (!followed && catch_up >= 1 && showing->camera == CAMERA_FOLLOW);
    bool is_drawn = (!is_overview || overview_frame(&showing->view, core, catch_up)) &&
                    tints_lay(&showing->tints, played) &&
                    stage_draw(&showing->stage, played->world, &showing->view, body, showing->lines);
    tints_lift(&showing->tints, played);
    if (!is_drawn)
        return commands_went_well(showing) && showing_fail(showing, "there is not enough memory to draw the world");
    return commands_went_well(showing);
}

bool showing_flip(Showing *showing, bool waits) {
    Flip(waits);
    return commands_went_well(showing) && session_heartbeat();
}
