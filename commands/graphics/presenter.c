#include "commands/graphics/presenter.h"

#include <stdio.h>

#include "commands/command.h"
#include "commands/graphics/display_state.h"

// A program that only prints gets no window unless it runs this long.
#define WINDOW_PATIENCE (200 * CLOCK_MILLISECOND)

Window *presenter_window(Presenter *presenter) {
    if (!presenter->window)
        presenter->window = window_create(!presenter->is_headless);
    if (!presenter->window)
        command_fail_memory();
    return presenter->window;
}

bool presenter_try_window(Presenter *presenter) {
    if (presenter->is_headless || presenter->lacks_display || !presenter_window(presenter))
        return false;
    presenter->lacks_display = !window_open(presenter->window);
    return !presenter->lacks_display;
}

void presenter_close(Presenter *presenter) {
    devices_stop(&presenter->devices);
    window_free(presenter->window);
    *presenter = (Presenter){0};
}

Window *presenter_take_window(Presenter *presenter) {
    Window *window = presenter->window;
    if (!window)
        return NULL;
    window_set_close_question(window, "");
    window_show_pointer(window, true);
    presenter->window = NULL;
    return window;
}

void presenter_show(Presenter *presenter, int64_t now, bool avoids_tearing) {
    int64_t start = clock_system_time();
    display_show(presenter->window, avoids_tearing);
    // Counted from the end, so that slow showing still leaves the program time to run.
    presenter->shown_at = now + (clock_system_time() - start);
}

void presenter_answer_desktop(Presenter *presenter) {
    if (!presenter->window || presenter->is_headless)
        return;
    window_keep_alive(presenter->window);
    presenter->has_unread_devices = true;
}

void presenter_service(Presenter *presenter, int64_t now, bool is_flipping) {
    if (presenter->is_headless || now - presenter->serviced_at < PRESENTER_INTERVAL)
        return;
    presenter->serviced_at = now;
    fflush(stdout);
    presenter_answer_desktop(presenter);
    bool is_due = !is_flipping && display_needs_showing() && now - presenter->shown_at >= CLOCK_FRAME;
    bool is_open = presenter->window && window_is_open(presenter->window);
    if (is_open ? is_due || window_is_stale(presenter->window)
                : is_due && now >= WINDOW_PATIENCE && presenter_try_window(presenter))
        presenter_show(presenter, now, false);
}

bool presenter_is_closed(const Presenter *presenter) {
    return presenter->window && window_is_closed(presenter->window);
}

void presenter_read_devices(Presenter *presenter, const InputState *input, void (*emit)(InputEvent event)) {
    if (presenter->has_unread_devices)
        devices_read(&presenter->devices, presenter->window, input, emit);
    presenter->has_unread_devices = false;
}
