#include "commands/graphics/state.h"

#include "core/os/file.h"

#define FRESH_MODE                                                                                                     \
    { .pen = {.color = PIXEL_OPAQUE | PIXEL_RGB, .clear_color = PIXEL_OPAQUE}, }

GraphicsState graphics = {.mode = FRESH_MODE};

void graphics_clear_texture_filters(void) {
    for (int32_t i = 0; i < graphics.mode.texture_filters.count; i++)
        memory_free(graphics.mode.texture_filters.items[i].text);
    ARRAY_FREE(&graphics.mode.texture_filters);
}

void graphics_end_mode(Window *window) {
    ModeState *mode = &graphics.mode;
    if (mode->screen) {
        handle_free(screen_front(mode->screen)->handle);
        handle_free(screen_back(mode->screen)->handle);
    }
    // First, since its draw lists use the assets.
    screen_free(mode->screen);
    // Or freeing the image that is being drawn on would turn to the screen.
    mode->canvas = (Canvas){0};
    if (window && window_has_gl(window))
        window_use_gl(window);
    owned_free_all(&mode->images);
    ARRAY_FREE(&mode->scene_pictures);
    asset_store_free(&mode->assets);
    gatherer_free(&mode->gatherer);
    graphics_clear_texture_filters();
    ARRAY_FREE(&mode->loader_rules);
    *mode = (ModeState)FRESH_MODE;
}

void graphics_end_display(Window *window) {
    DisplayState *display = &graphics.display;
    graphics_end_mode(window);
    painter_free(&display->painter);
    owned_free_all(&display->owned);
    audio_close(display->audio);
    if (display->model_reader.answers)
        child_end(&display->model_reader);
    installed_fonts_free(&display->installed_fonts);
    font_free(display->default_font);
    pixels_free(&display->earlier_frame);
    *display = (DisplayState){0};
}

void graphics_end_session(void) {
    SessionState *session = &graphics.session;
    graphics_end_display(session->presenter.window);
    presenter_close(&session->presenter);
    key_script_free(&session->script);
    file_watch_opening(NULL);
    memory_free(session->screenshot);
    *session = (SessionState){0};
}
