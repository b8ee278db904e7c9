#include "commands/graphics/session.h"

#include <errno.h>
#include <stdio.h>

#include "commands/command.h"
#include "commands/graphics/display_state.h"
#include "commands/graphics/polling.h"
#include "commands/graphics/tape.h"
#include "core/base/path.h"
#include "core/render/clock.h"
#include "core/render/devices.h"
#include "core/render/key_script.h"
#include "core/render/keys.h"
#include "core/render/picture.h"

// How often the desktop is answered while a program polls or waits.
#define SERVICE_INTERVAL (5 * CLOCK_MILLISECOND)
// Between Flips the front buffer may be half drawn, so it is shown by itself only after this long without one.
#define FLIP_PATIENCE (100 * CLOCK_MILLISECOND)
// A program that only prints gets no window unless it runs this long.
#define WINDOW_PATIENCE (200 * CLOCK_MILLISECOND)
// What --frames allows a program that does flip for its loading and title screens.
#define STALL_ALLOWANCE (10 * CLOCK_SECOND)
#define HEARTBEAT_COST (CLOCK_MILLISECOND / 4)

enum { READING_CLOCK, READING_OTHER, READING_COUNT };
enum { POLLS_THAT_MEAN_WAITING = 20 };

static struct {
    bool has_begun, is_headless, lacks_display, never_flips, is_over, has_waited_for_frame;
    int32_t frame_limit, frame;
    char *screenshot;
    Clock clock;
    int64_t flipped_at, shown_at, serviced_at;
    int64_t polls_since_flip;
    bool has_unread_devices;
    Window *window;
    Devices devices;
    InputState input;
    int32_t readings[READING_COUNT];
    KeyScript script;
    int64_t script_frame; // runs ahead of the Flips while the program waits for a key
    int32_t script_holds[INPUT_BUTTON_COUNT];
    Tape tape;
} session;

static char message[512];

static const char *read_key_script(const char *text) {
    const char *fault = text;
    KeyScriptStatus status = key_script_read(&session.script, text, &fault);
    if (status != KEY_SCRIPT_MALFORMED)
        return status == KEY_SCRIPT_READ ? NULL : "out of memory";
    snprintf(message, sizeof message,
             "--keys cannot read \"%.*s\"; write SCANCODE:FRAME or SCANCODE:FIRST-LAST with a scancode from 1 to 255, "
             "as in 200:60-240,1:300",
             (int)(strcspn(fault, ",") < 100 ? strcspn(fault, ",") : 100), fault);
    return message;
}

static void release(void) {
    display_close(session.window);
    devices_stop(&session.devices);
    window_free(session.window);
    key_script_free(&session.script);
    memory_free(session.screenshot);
    memset(&session, 0, sizeof session);
}

static const char *take_options(const SessionOptions *options) {
    session.has_begun = true;
    session.is_headless = options->is_headless || (options->frame_limit > 0 && !window_may_have_display());
    session.lacks_display = session.is_headless && !options->is_headless;
    session.never_flips = options->never_flips;
    session.frame_limit = options->frame_limit;
    session.clock = clock_begin(session.is_headless);
    session.window = window_create(!session.is_headless);
    session.screenshot = options->screenshot ? path_make_absolute(options->screenshot) : NULL;
    if (!session.window || (options->screenshot && !session.screenshot))
        return "out of memory";
    if (options->title)
        window_set_title(session.window, options->title);
    return options->keys ? read_key_script(options->keys) : NULL;
}

const char *session_begin(const SessionOptions *options) {
    release();
    const char *problem = take_options(options);
    if (problem)
        release();
    return problem;
}

static const char *save_screenshot(void) {
    const char *problem = NULL;
    const PixelBuffer *frame = display_last_frame(session.window, &problem);
    if (frame && picture_save(frame, session.screenshot, PICTURE_PNG))
        return NULL;
    snprintf(message, sizeof message, "cannot save the screenshot %s: %s", session.screenshot,
             frame ? strerror(errno) : problem);
    return message;
}

const char *session_end(void) {
    tape_write_end(&session.tape, session.is_over);
    const char *problem = session.screenshot ? save_screenshot() : NULL;
    release();
    return problem;
}

// A C host never calls session_begin.
static void ensure_begun(void) {
    if (!session.has_begun)
        session.clock = clock_begin(false);
    session.has_begun = true;
}

Window *session_window(void) {
    ensure_begun();
    if (!session.window)
        session.window = window_create(true);
    if (!session.window)
        command_fail_memory();
    return session.window;
}

bool session_open_window(void) {
    if (session.is_headless && session.lacks_display)
        command_warn("there is no display, so the program runs as with --headless");
    session.lacks_display = false;
    if (!session_window())
        return false;
    if (session.is_headless || window_open(session.window))
        return true;
    session.is_over = session.lacks_display = true;
    return command_fail("%s", window_error(session.window));
}

bool session_is_headless(void) {
    return session.is_headless;
}

bool session_saves_screenshot(void) {
    return session.screenshot;
}

bool session_is_over(void) {
    return session.is_over;
}

int32_t session_frame(void) {
    return session.frame;
}

int64_t session_time(void) {
    ensure_begun();
    return clock_now(&session.clock);
}

void session_capture(void (*write)(void *context, SessionEvent event), void *context) {
    session.tape.write = write;
    session.tape.write_context = context;
}

void session_play_back(bool (*read)(void *context, SessionEvent *event), void *context) {
    tape_start_playing(&session.tape, read, context);
}

// For a program that has not asked for a window: without a display it carries on in the terminal.
static bool try_window(void) {
    if (session.is_headless || session.lacks_display || !session_window())
        return false;
    session.lacks_display = !window_open(session.window);
    return !session.lacks_display;
}

static void show(bool avoids_tearing) {
    display_show(session.window, avoids_tearing);
    session.shown_at = session_time();
}

static void answer_desktop(void) {
    if (!session.window || session.is_headless)
        return;
    window_keep_alive(session.window);
    session.is_over |= window_is_closed(session.window);
    session.has_unread_devices = true;
}

// What must happen now and then, whatever the program is doing.
static void service(void) {
    int64_t now = session_time(), since_flip = now - session.flipped_at;
    if (session.frame_limit > 0 &&
        since_flip >= session.frame_limit * CLOCK_FRAME + (session.never_flips ? 0 : STALL_ALLOWANCE))
        session.is_over = true;
    if (session.is_headless || now - session.serviced_at < SERVICE_INTERVAL)
        return;
    session.serviced_at = now;
    fflush(stdout);
    answer_desktop();
    bool is_open = session.window && window_is_open(session.window);
    bool is_due = display_needs_showing() && now - session.shown_at >= CLOCK_FRAME &&
                  (session.frame == 0 || since_flip >= FLIP_PATIENCE);
    if (is_open ? is_due || window_is_stale(session.window) : is_due && now >= WINDOW_PATIENCE && try_window())
        show(false);
}

bool session_heartbeat(void) {
    ensure_begun();
    clock_spend(&session.clock, HEARTBEAT_COST);
    session.is_over |= !tape_count_heartbeat(&session.tape);
    service();
    return !session.is_over;
}

// The one place where what a program can see changes.
static void deliver(InputEvent event) {
    if (event.kind == INPUT_END) {
        session.is_over = true;
        return;
    }
    tape_write(&session.tape, event);
    if (event.kind == INPUT_READING && event.code >= 0 && event.code < READING_COUNT)
        session.readings[event.code] = input_sum(session.readings[event.code], event.value);
    input_apply(&session.input, event);
}

// The script follows the Flips, and the clock in a program that is polling without them.
static void run_script(void) {
    int64_t since_flip = session_time() - session.flipped_at, frame = session.frame;
    if (session.never_flips)
        frame += since_flip / CLOCK_FRAME;
    else if (since_flip > CLOCK_SECOND && session.polls_since_flip > POLLS_THAT_MEAN_WAITING)
        frame += (since_flip - CLOCK_SECOND) / CLOCK_FRAME;
    if (frame > session.script_frame)
        session.script_frame = frame;
    for (ScriptedKey step; key_script_take(&session.script, session.script_frame, &step);) {
        int32_t *holds = session.script_holds;
        holds[step.scancode] += step.is_down ? 1 : -1;
        deliver((InputEvent){INPUT_KEY, step.scancode, holds[step.scancode] > 0});
        int32_t character = keys_character(step.scancode, holds[KEY_LEFT_SHIFT] || holds[KEY_RIGHT_SHIFT]);
        if (step.is_down && character)
            deliver((InputEvent){INPUT_CHARACTER, 0, character});
    }
}

static void poll_once(void) {
    ensure_begun();
    tape_count_poll(&session.tape);
    session.polls_since_flip++;
    clock_look(&session.clock);
    service();
    if (session.tape.read) {
        for (InputEvent event = {0}; event.kind != INPUT_END && tape_take(&session.tape, &event);)
            deliver(event);
    } else {
        if (session.script.steps.count > 0)
            run_script();
        if (session.has_unread_devices)
            devices_read(&session.devices, session.window, &session.input, deliver);
        session.has_unread_devices = false;
    }
    if (session.is_over)
        command_end_program();
}

// Follows a poll.
static int32_t take_reading(int32_t which, int32_t live) {
    if (!session.tape.read && live != session.readings[which])
        deliver((InputEvent){INPUT_READING, which, input_change(session.readings[which], live)});
    return session.readings[which];
}

int32_t session_reading(int32_t live) {
    poll_once();
    return take_reading(READING_OTHER, live);
}

int32_t session_milliseconds(void) {
    poll_once();
    return take_reading(READING_CLOCK, clock_milliseconds(&session.clock));
}

int32_t session_standard_input(void) {
    int32_t byte = session_reading(session.tape.read ? EOF : getchar());
    return session.is_over ? EOF : byte;
}

InputState *session_input(void) {
    try_window();
    poll_once();
    return &session.input;
}

InputState *session_joystick_input(void) {
    if (try_window())
        devices_start_joysticks(&session.devices);
    return session_input();
}

bool session_has_user(void) {
    return session_reading(try_window());
}

void session_move_pointer(int32_t x, int32_t y) {
    if (session.window && !session.tape.read)
        window_move_pointer(session.window, x, y);
}

static void pass_time_until(int64_t time) {
    for (int64_t now; !session.is_over && (now = session_time()) < time;) {
        service();
        bool is_whole = session.is_headless || time - now < SERVICE_INTERVAL;
        clock_wait_until(&session.clock, is_whole ? time : now + SERVICE_INTERVAL);
    }
}

void session_wait_until(int64_t time) {
    pass_time_until(time);
    poll_once();
}

bool session_await_input(bool is_key) {
    int32_t press = is_key && !session.tape.read ? key_script_next_press(&session.script) : -1;
    bool has_user = try_window();
    if (press >= 0) {
        if (session.never_flips)
            pass_time_until(press * CLOCK_FRAME);
        session.script_frame = press > session.script_frame ? press : session.script_frame;
    } else if (has_user) {
        pass_time_until(session_time() + SERVICE_INTERVAL);
    }
    return session_reading(press >= 0 || has_user) && !session.is_over;
}

int32_t session_await_button(ButtonSet *set) {
    int32_t button = buttons_take_next(set);
    while (!button && session_await_input(false))
        button = buttons_take_next(set);
    return button;
}

void session_wait_for_frame(void) {
    ensure_begun();
    session.has_waited_for_frame = true;
    session_wait_until(clock_next_frame(&session.clock));
}

void session_flip(bool waits) {
    if (!session_open_window())
        return;
    session.flipped_at = session_time();
    session.frame += session.frame < INT32_MAX;
    // A program that does not wait may flip far more often than anybody could see.
    if (!session.is_headless && (waits || session.flipped_at - session.shown_at >= CLOCK_FRAME / 2))
        show(waits);
    // "VWait : Flip False" is one frame, not two.
    if (waits || (session.is_headless && !session.has_waited_for_frame))
        pass_time_until(clock_next_frame(&session.clock));
    session.has_waited_for_frame = false;
    session.flipped_at = session_time();
    session.polls_since_flip = 0;
    session.is_over |= session.frame_limit > 0 && session.frame >= session.frame_limit;
    input_next_frame(&session.input);
    if (waits)
        answer_desktop();
    poll_once();
}
