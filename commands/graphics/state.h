// All that the graphics commands remember, in three parts that last for ever shorter times. A part ends by freeing what
// it holds and being overwritten whole, so a new member needs no resetting. Everything here belongs to one thread.
#pragma once

#include "commands/graphics/display_state.h"
#include "commands/graphics/owned.h"
#include "commands/graphics/physics/orbit.h"
#include "commands/graphics/presenter.h"
#include "commands/graphics/tape.h"
#include "core/desktop/audio.h"
#include "core/desktop/key_script.h"
#include "core/os/child.h"
#include "core/os/file.h"
#include "core/render/gather.h"
#include "core/render/painter.h"

enum { READING_CLOCK, READING_OTHER, READING_COUNT };

// From session_begin to session_end.
typedef struct {
    bool has_begun, never_flips, is_over, owes_display_warning, has_waited_for_frame;
    bool knows_output, prints_to_terminal;
    int32_t frame_limit, frame;
    char *screenshot;
    bool (*should_stop)(void *context);
    void *stop_context;
    Clock clock;
    int64_t flipped_at, polls_since_flip, work_since_flip;
    Presenter presenter;
    InputState input;
    Joystick absent_joystick; // what a port past the last reads as
    int32_t readings[READING_COUNT];
    KeyScript script;
    Tape tape;
} SessionState;

typedef struct {
    int32_t entity;
    float rolloff, doppler_scale, metres_a_unit;
} Listener;

// Until the session gives up its window.
typedef struct {
    Multisampling multisampling;
    PixelBuffer earlier_frame; // for the screenshot: the last of the mode before this one
    Painter painter;
    InstalledFonts installed_fonts;
    Font *default_font;
    bool lacks_font;
    struct LoadedFont *fonts;
    bool centres_image_handles, transforms_images_unfiltered;
    Audio *audio; // NULL until a sound is loaded
    Listener listener;
    Child model_reader;
    Owned owned; // fonts, sounds and timers
} DisplayState;

typedef struct {
    char *text;
    int32_t flags;
} FilterRule;

enum { EXTENSION_LIMIT = 14 };

typedef struct {
    char extension[EXTENSION_LIMIT + 2]; // with its dot
    Mat3 matrix;
} LoaderRule;

// One that a scene has loaded.
typedef struct {
    FileStatus file;
    int32_t image;
} ScenePicture;

// Until the next Graphics, Graphics3D or EndGraphics.
typedef struct {
    Screen *screen;   // NULL until something needs it
    DisplayMode mode; // zero until then
    Canvas canvas;
    Pen pen;
    Owned images;
    ARRAY(ScenePicture) scene_pictures;
    AssetStore assets;
    Gatherer gatherer;
    int64_t triangle_count;
    Orbit orbit;
    ARRAY(FilterRule) texture_filters;
    bool lacks_default_filter;
    ARRAY(LoaderRule) loader_rules;
    char load_warning[600]; // the last
    int32_t load_warning_frame;
} ModeState;

typedef struct {
    SessionState session;
    DisplayState display;
    ModeState mode;
    char problem[512]; // what a session's beginning or end returns
} GraphicsState;

extern GraphicsState graphics;

// Each also ends the parts that are shorter-lived than its own. The window may be NULL.
void graphics_end_mode(Window *window);
void graphics_end_display(Window *window);
void graphics_end_session(void);

void graphics_clear_texture_filters(void);
