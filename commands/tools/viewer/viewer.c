// The viewer's window. It plays from the pose track, which is quick in either direction, and simulates up to the frame
// only when it is paused with a body selected or contacts shown, which need the exact state.
#include "commands/tools/viewer/viewer.h"

#include <stdio.h>

#include "commands/graphics/polling.h"
#include "commands/tools/terminal/replay_messages.h"
#include "commands/tools/viewer/body_list.h"
#include "commands/tools/viewer/inquiry.h"
#include "core/desktop/window.h"
#include "core/os/path.h"
#include "tumble/graphics.h"
#include "tumble/physics.h"

enum { WIDTH = 1200, HEIGHT = 680, BAR_HEIGHT = 88, MARGIN = 10, BUTTON_HEIGHT = 24, BUTTON_GAP = 4 };
enum { SLOWEST = -4, FASTEST = 4 }; // speeds, as powers of two

typedef enum {
    ACTION_START,
    ACTION_STEP_BACK,
    ACTION_REVERSE,
    ACTION_PLAY,
    ACTION_STEP,
    ACTION_END,
    ACTION_PREVIOUS_MARK,
    ACTION_NEXT_MARK,
    ACTION_SLOWER,
    ACTION_FASTER,
    ACTION_FOLLOW,
    ACTION_OVERVIEW,
    ACTION_JOINTS,
    ACTION_CONTACTS,
    ACTION_LIST,
    ACTION_WORLD,
    ACTION_HELP,
    ACTION_COUNT,
} Action;

static const struct {
    const char *label;
    int32_t scancode;
} ACTIONS[ACTION_COUNT] = {
    [ACTION_START] = {"|<", 199},           [ACTION_STEP_BACK] = {"-1", 203},   [ACTION_REVERSE] = {"Back", 48},
    [ACTION_PLAY] = {"Play", 57},           [ACTION_STEP] = {"+1", 205},        [ACTION_END] = {">|", 207},
    [ACTION_SLOWER] = {"Slower", 208},      [ACTION_FASTER] = {"Faster", 200},  [ACTION_FOLLOW] = {"Follow", 33},
    [ACTION_OVERVIEW] = {"Overview", 24},   [ACTION_JOINTS] = {"Joints", 36},   [ACTION_WORLD] = {"World", 15},
    [ACTION_PREVIOUS_MARK] = {"<Mark", 25}, [ACTION_NEXT_MARK] = {"Mark>", 49}, [ACTION_CONTACTS] = {"Contacts", 46},
    [ACTION_LIST] = {"List", 38},           [ACTION_HELP] = {"?", 35},
};

enum { SCANCODE_ESCAPE = 1 };

static const char HELP[] = "Keys and mouse\n"
                           "Space        play or pause\n"
                           "B            play backwards\n"
                           "Left, Right  one step\n"
                           "Home, End    first or last frame\n"
                           "Up, Down     faster or slower\n"
                           "Click        select a body\n"
                           "/            search for one\n"
                           "P, N         previous or next mark\n"
                           "F            follow it\n"
                           "O            overview of all that moves\n"
                           "Drag         orbit (2D: pan)\n"
                           "Right drag   pan\n"
                           "Wheel        zoom\n"
                           "J, C, L      show joints, contacts, the list\n"
                           "Tab          next world\n"
                           "H            this help\n"
                           "Esc          quit";

static const double LONGEST_TICK = 0.1;
static const float CAMERA_RATE = 3; // how much of the way it goes in a second

typedef struct {
    Showing showing;
    Inquiry inquiry;
    BodyList list;
    Pointer pointer;
    double position;   // in frames
    int32_t direction; // 1, -1, or 0 when paused
    int32_t speed;
    bool is_scrubbing, shows_help, shows_list;
    char title[256];
} Viewer;

static void go_to(Viewer *viewer, int32_t frame) {
    viewer->position = clamp_int(frame, 0, viewer->showing.replay->log.length);
    viewer->direction = 0;
}

static void toggle_playing(Viewer *viewer, int32_t direction) {
    int32_t length = viewer->showing.replay->log.length;
    bool pauses = direction > 0 ? viewer->direction != 0 : viewer->direction < 0;
    if (!pauses && (int32_t)viewer->position == (direction > 0 ? length : 0))
        viewer->position = direction > 0 ? 0 : length;
    viewer->direction = pauses ? 0 : direction;
}

static Timeline timeline_of(const Viewer *viewer) {
    const Inquiry *inquiry = &viewer->inquiry;
    return (Timeline){&inquiry->history, &inquiry->marks, inquiry->body ? &inquiry->own_marks : &inquiry->marks,
                      viewer->showing.replay->divergence};
}

static void go_to_mark(Viewer *viewer, int32_t direction) {
    go_to(viewer, timeline_find_mark(timeline_of(viewer).chosen, (int32_t)viewer->position, direction));
}

static void act(Viewer *viewer, Action action) {
    Showing *showing = &viewer->showing;
    switch (action) {
    case ACTION_START: go_to(viewer, 0); break;
    case ACTION_STEP_BACK: go_to(viewer, (int32_t)viewer->position - 1); break;
    case ACTION_REVERSE: toggle_playing(viewer, -1); break;
    case ACTION_PLAY: toggle_playing(viewer, 1); break;
    case ACTION_STEP: go_to(viewer, (int32_t)viewer->position + 1); break;
    case ACTION_END: go_to(viewer, INT32_MAX); break;
    case ACTION_PREVIOUS_MARK: go_to_mark(viewer, -1); break;
    case ACTION_NEXT_MARK: go_to_mark(viewer, 1); break;
    case ACTION_SLOWER: viewer->speed = max_int(viewer->speed - 1, SLOWEST); break;
    case ACTION_FASTER: viewer->speed = min_int(viewer->speed + 1, FASTEST); break;
    case ACTION_FOLLOW: showing->camera = showing->camera == CAMERA_FOLLOW ? CAMERA_ORBIT : CAMERA_FOLLOW; break;
    case ACTION_OVERVIEW: showing->camera = showing->camera == CAMERA_OVERVIEW ? CAMERA_ORBIT : CAMERA_OVERVIEW; break;
    case ACTION_JOINTS: showing->lines ^= PHYSICS_DRAW_JOINTS; break;
    case ACTION_CONTACTS: showing->lines ^= PHYSICS_DRAW_CONTACTS; break;
    case ACTION_LIST: viewer->shows_list = !viewer->shows_list; break;
    case ACTION_WORLD: showing_next_world(showing); break;
    default: viewer->shows_help = !viewer->shows_help;
    }
}

static bool is_lit(const Viewer *viewer, Action action) {
    switch (action) {
    case ACTION_REVERSE: return viewer->direction < 0;
    case ACTION_PLAY: return viewer->direction > 0;
    case ACTION_FOLLOW: return viewer->showing.camera == CAMERA_FOLLOW;
    case ACTION_OVERVIEW: return viewer->showing.camera == CAMERA_OVERVIEW;
    case ACTION_JOINTS: return viewer->showing.lines & PHYSICS_DRAW_JOINTS;
    case ACTION_CONTACTS: return viewer->showing.lines & PHYSICS_DRAW_CONTACTS;
    case ACTION_LIST: return viewer->shows_list;
    case ACTION_HELP: return viewer->shows_help;
    default: return false;
    }
}

static void show_buttons(Viewer *viewer, int32_t top) {
    int32_t left = MARGIN;
    for (Action action = 0; action < ACTION_COUNT; action++) {
        if (action == ACTION_WORLD && viewer->showing.replay->log.world_count < 2)
            continue;
        int32_t width = widget_label_width(action == ACTION_PLAY ? "Pause" : ACTIONS[action].label) + 3 * BUTTON_GAP;
        const char *label = action == ACTION_PLAY && viewer->direction != 0 ? "Pause" : ACTIONS[action].label;
        if (widget_button(&viewer->pointer, pixel_rect(left, top, width, BUTTON_HEIGHT), label, is_lit(viewer, action)))
            act(viewer, action);
        left += width +
                (action == ACTION_END || action == ACTION_NEXT_MARK || action == ACTION_FASTER ? 3 : 1) * BUTTON_GAP;
    }
}

static void show_status(const Viewer *viewer, int32_t top) {
    const Replay *replay = viewer->showing.replay;
    char status[128];
    snprintf(status, sizeof status, "%d/%d  %.2f s  x%g", replay->frame, replay->log.length, replay->clock,
             ldexp(1, viewer->speed));
    widget_label(WIDTH - MARGIN - widget_label_width(status), top + (BUTTON_HEIGHT - widget_line_height()) / 2,
                 WIDGET_TEXT, status);
    const char *warning = !log_is_simulable(&replay->log) ? "From another simulation version: shown as it was seen"
                          : replay->divergence            ? "The simulation diverges from the log at the red mark"
                          : replay->log.container.ending.kind != TROUBLE_NONE ? "The log is cut short"
                                                                              : NULL;
    if (warning)
        widget_note(NULL, WIDTH - viewer->showing.view.covered.right - widget_label_width(warning) - 3 * MARGIN, MARGIN,
                    warning);
}

static void show_held_keys(const Viewer *viewer, int32_t left, int32_t bottom) {
    const History *history = &viewer->inquiry.history;
    Phrase held = {""};
    for (int32_t i = 0; i < history->presses.count; i++)
        if (press_covers(&history->presses.items[i], viewer->showing.replay->frame))
            phrase_add(&held, "%s%s", held.text[0] ? ", " : "Held: ", word_press(&history->presses.items[i]).text);
    if (held.text[0])
        widget_note(NULL, left, bottom - widget_line_height() - 3 * MARGIN, held.text);
}

static void choose(Viewer *viewer, int32_t body) {
    const Subject *subject = subject_at(&viewer->inquiry.history.subjects, body);
    showing_follow(&viewer->showing, (Selection){subject->world, subject->serial});
}

static void show_panels(Viewer *viewer, int32_t bottom) {
    Inquiry *inquiry = &viewer->inquiry;
    const ReplayWorld *played = showing_world(&viewer->showing);
    int32_t chosen = 0;
    if (viewer->shows_list && played)
        chosen = body_list_show(&viewer->list, &viewer->pointer, pixel_rect(0, 0, BODY_LIST_WIDTH, bottom),
                                &inquiry->history, played, inquiry->body);
    const ReportLine *clicked = NULL;
    if (inquiry->body)
        clicked = inspector_show(&inquiry->inspector, &viewer->pointer,
                                 pixel_rect(WIDTH - INSPECTOR_WIDTH, 0, INSPECTOR_WIDTH, bottom));
    if (clicked && clicked->frame >= 0)
        go_to(viewer, clicked->frame);
    if (chosen || (clicked && clicked->body))
        choose(viewer, chosen ? chosen : clicked->body);
}

static void show_controls(Viewer *viewer) {
    Showing *showing = &viewer->showing;
    int32_t top = HEIGHT - BAR_HEIGHT, left = showing->view.covered.left + MARGIN, frame = showing->replay->frame;
    PixelRect track = pixel_rect(MARGIN, top + 25, WIDTH - 2 * MARGIN, 22);
    widget_panel(&viewer->pointer, pixel_rect(0, top, WIDTH, BAR_HEIGHT));
    viewer->is_scrubbing = timeline_show(timeline_of(viewer), &viewer->pointer, track, &frame);
    if (viewer->is_scrubbing)
        go_to(viewer, frame);
    show_status(viewer, HEIGHT - BUTTON_HEIGHT - 8);
    show_panels(viewer, top);
    show_held_keys(viewer, left, top);
    if (viewer->shows_help)
        widget_note(&viewer->pointer, left, MARGIN, HELP);
    else if (!viewer->inquiry.body && showing->camera == CAMERA_FOLLOW)
        widget_note(NULL, left, MARGIN, "Click a body to follow it");
    show_buttons(viewer, HEIGHT - BUTTON_HEIGHT - 8);
    timeline_show_tip(timeline_of(viewer), &viewer->pointer, track);
}

static bool play(Viewer *viewer, double seconds) {
    Showing *showing = &viewer->showing;
    int32_t length = showing->replay->log.length;
    viewer->position += viewer->direction * ldexp(seconds, viewer->speed) / showing_frame_seconds(showing);
    if (viewer->position < 0 || (viewer->position >= length && viewer->direction > 0))
        go_to(viewer, viewer->position < 0 ? 0 : length);
    bool needs_exact_state = showing->selected.world || showing->lines & PHYSICS_DRAW_CONTACTS;
    player_follow_track(showing->replay, viewer->direction != 0 || viewer->is_scrubbing || !needs_exact_state);
    if (!showing_seek(showing, (int32_t)viewer->position) || !inquiry_keep_up(&viewer->inquiry, showing))
        return false;
    showing->view.covered.left = viewer->shows_list ? BODY_LIST_WIDTH : 0;
    showing->view.covered.right = viewer->inquiry.body ? INSPECTOR_WIDTH : 0;
    showing->view.covered.bottom = BAR_HEIGHT;
    return true;
}

// It names the frame only while paused, which spares the desktop sixty titles a second.
static void update_title(Viewer *viewer) {
    const Showing *showing = &viewer->showing;
    char title[sizeof viewer->title];
    int length = snprintf(title, sizeof title, "%.100s", path_file_name(showing->replay->path));
    const Report *report = &viewer->inquiry.inspector.report;
    bool has_body = viewer->inquiry.body != 0;
    if (viewer->direction == 0)
        snprintf(title + length, sizeof title - (size_t)length, " - frame %d%s%.100s", showing->replay->frame,
                 has_body ? " - " : "", has_body ? report_text(report, report->lines.items) : "");
    if (strcmp(title, viewer->title) != 0)
        AppTitle(memcpy(viewer->title, title, sizeof title), "");
}

// False for Esc, unless that only ends a search. Keys that type in the search box do nothing else.
static bool take_keys(Viewer *viewer) {
    ButtonSet *keys = &session_input()->keys;
    bool is_typing = viewer->list.is_typing;
    for (int32_t character; (character = buttons_take_next(keys)) != 0;) {
        body_list_type(&viewer->list, character);
        is_typing |= viewer->list.is_typing;
    }
    viewer->shows_list |= is_typing;
    for (Action action = 0; action < ACTION_COUNT; action++)
        for (int32_t hits = buttons_take_hits(keys, ACTIONS[action].scancode); hits > 0 && !is_typing; hits--)
            act(viewer, action);
    return (buttons_take_hits(keys, SCANCODE_ESCAPE) == 0 || is_typing) && !session_is_over();
}

static void run_window(Viewer *viewer) {
    int32_t before = MilliSecs();
    for (bool is_first = true; take_keys(viewer); is_first = false) {
        int32_t now = MilliSecs();
        double seconds = (double)((uint32_t)now - (uint32_t)before) / 1000;
        seconds = seconds < LONGEST_TICK ? seconds : LONGEST_TICK;
        before = now;
        pointer_read(&viewer->pointer);
        if (!play(viewer, seconds) || !showing_draw(&viewer->showing, is_first ? 1 : CAMERA_RATE * (float)seconds))
            return;
        show_controls(viewer);
        showing_take_pointer(&viewer->showing, &viewer->pointer);
        update_title(viewer);
        if (!showing_flip(&viewer->showing, true))
            return;
    }
}

int viewer_run(Replay *replay, Extract extract) {
    if (!window_may_have_display()) {
        fputs("tumble: there is no display for the viewer; --events, --body, --screenshot and --gif need none\n",
              stderr);
        return REPLAY_FAILED;
    }
    Viewer *viewer = memory_allocate(sizeof *viewer);
    if (!viewer) {
        trouble_memory(&replay->trouble);
        return replay_report_trouble(replay);
    }
    // Frame 0 of a whole run is a world with nothing in it yet.
    viewer->position = extract.first_frame >= 0 ? extract.first_frame : min_int(1, replay->log.length);
    viewer->direction = extract.first_frame < 0;
    viewer->shows_list = true;
    int status;
    if (inquiry_open(&viewer->inquiry, replay)) {
        bool is_open = showing_open(&viewer->showing, replay, WIDTH, HEIGHT, false);
        viewer->showing.lines = extract.lines & ~PHYSICS_DRAW_SHAPES;
        if (is_open)
            run_window(viewer);
        status = showing_close(&viewer->showing);
    } else {
        status = replay_report_trouble(replay);
    }
    inquiry_close(&viewer->inquiry);
    body_list_free(&viewer->list);
    memory_free(viewer);
    return status;
}
