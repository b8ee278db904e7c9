#include "commands/graphics/session.h"

#include <stdio.h>

#include "commands/command.h"
#include "commands/graphics/polling.h"
#include "commands/graphics/state.h"
#include "core/desktop/key_script.h"
#include "core/media/picture.h"
#include "core/os/interrupt.h"
#include "core/os/path.h"
#include "core/os/save.h"

// A program that has not flipped for this long is taken to have stopped flipping.
#define FLIP_PATIENCE (100 * CLOCK_MILLISECOND)
// What --frames allows a program that does flip for its loading and title screens.
#define STALL_ALLOWANCE (10 * CLOCK_SECOND)
#define HEARTBEAT_COST (CLOCK_MILLISECOND / 4)

enum { POLLS_THAT_MEAN_WAITING = 20 };
// So much work between two Flips leaves the virtual clock alone.
enum { WORK_A_HEARTBEAT = 256, FREE_WORK = 65536 };

static SessionState *const session = &graphics.session;

static const char *read_key_script(const char *text) {
    const char *fault = text;
    KeyScriptStatus status = key_script_read(&session->script, text, &fault);
    if (status != KEY_SCRIPT_MALFORMED)
        return status == KEY_SCRIPT_READ ? NULL : "out of memory";
    size_t length = strcspn(fault, ",");
    snprintf(graphics.problem, sizeof graphics.problem,
             "--keys cannot read \"%.*s\"; write SCANCODE:FRAME or SCANCODE:FIRST-LAST with a scancode from 1 to 255, "
             "as in 200:60-240,1:300",
             length < 100 ? (int)length : 100, fault);
    return graphics.problem;
}

static const char *take_options(const SessionOptions *options) {
    session->has_begun = true;
    session->owes_display_warning = !options->is_headless && options->frame_limit > 0 && !window_may_have_display();
    session->presenter.is_headless = options->is_headless || session->owes_display_warning;
    session->never_flips = options->never_flips;
    session->frame_limit = options->frame_limit;
    session->should_stop = options->should_stop;
    session->stop_context = options->stop_context;
    session->clock = clock_begin(session_is_headless());
    session->screenshot = options->screenshot ? path_make_absolute(options->screenshot) : NULL;
    if (!session_window() || (options->screenshot && !session->screenshot))
        return "out of memory";
    file_watch_opening(session->screenshot);
    if (options->title)
        window_set_title(session_window(), options->title);
    return options->keys ? read_key_script(options->keys) : NULL;
}

static const char *begin_in(Window *window, const SessionOptions *options) {
    graphics_end_session();
    session->presenter.window = window;
    const char *problem = take_options(options);
    if (problem)
        graphics_end_session();
    return problem;
}

const char *session_begin(const SessionOptions *options) {
    return begin_in(NULL, options);
}

const char *session_restart(const SessionOptions *options) {
    graphics_end_display(session->presenter.window);
    return begin_in(presenter_take_window(&session->presenter), options);
}

static const char *save_screenshot(void) {
    const char *problem = file_was_opened()                           ? "this run has read that file"
                          : !picture_may_replace(session->screenshot) ? "the file that is there is not a picture"
                                                                      : NULL;
    const PixelBuffer *frame = problem ? NULL : display_last_frame(session_window(), &problem);
    Trouble trouble = {0};
    if (frame && picture_save(frame, session->screenshot, PICTURE_PNG, &trouble))
        return NULL;
    snprintf(graphics.problem, sizeof graphics.problem, "cannot save the screenshot %s: %s", session->screenshot,
             frame ? save_trouble_text(trouble) : problem);
    return graphics.problem;
}

void session_forget_screenshot(void) {
    file_watch_opening(NULL);
    memory_free(session->screenshot);
    session->screenshot = NULL;
}

const char *session_end(void) {
    if (!session->is_over && interrupt_is_pending())
        tape_write_interruption(&session->tape);
    else
        tape_write_end(&session->tape, session->is_over);
    const char *problem = session->screenshot ? save_screenshot() : NULL;
    graphics_end_session();
    return problem;
}

Window *session_window(void) {
    return presenter_window(&session->presenter);
}

bool session_open_window(void) {
    if (session->owes_display_warning)
        command_warn("there is no display, so the program runs as with --headless");
    session->owes_display_warning = false;
    if (session_is_headless() || presenter_try_window(&session->presenter))
        return true;
    session->is_over = true;
    return session_window() && command_fail("%s", window_error(session_window()));
}

bool session_is_headless(void) {
    return session->presenter.is_headless;
}

bool session_saves_screenshot(void) {
    return session->screenshot;
}

bool session_is_over(void) {
    return session->is_over || interrupt_is_pending();
}

int32_t session_frame(void) {
    return session->frame;
}

// A C host never calls session_begin, so the clock may start at its first use.
static Clock *running_clock(void) {
    if (!session->has_begun)
        session->clock = clock_begin(false);
    session->has_begun = true;
    return &session->clock;
}

int64_t session_time(void) {
    return clock_now(running_clock());
}

void session_capture(void (*write)(void *context, SessionEvent event), void *context) {
    session->tape.write = write;
    session->tape.write_context = context;
}

void session_play_back(bool (*read)(void *context, SessionEvent *event), void *context) {
    tape_start_playing(&session->tape, read, context);
}

bool session_playback_is_at_interruption(void) {
    return tape_is_at_interruption(&session->tape);
}

// What must happen now and then, whatever the program is doing.
static void service(void) {
    int64_t now = session_time(), since_flip = now - session->flipped_at;
    presenter_service(&session->presenter, now, session->frame > 0 && since_flip < FLIP_PATIENCE);
    int64_t longest_gap = session->frame_limit * CLOCK_FRAME + (session->never_flips ? 0 : STALL_ALLOWANCE);
    session->is_over |=
        presenter_is_closed(&session->presenter) || (session->frame_limit > 0 && since_flip >= longest_gap);
    session->is_over |= interrupt_is_pending() || (session->should_stop && session->should_stop(session->stop_context));
}

static bool beat(int64_t cost) {
    clock_spend(running_clock(), cost);
    session->is_over |= !tape_count_heartbeat(&session->tape);
    service();
    return !session->is_over;
}

bool session_heartbeat(void) {
    return beat(HEARTBEAT_COST);
}

void session_count_work(int32_t amount) {
    session->work_since_flip += amount;
    if (session->work_since_flip % WORK_A_HEARTBEAT < amount &&
        !beat(session->work_since_flip > FREE_WORK ? HEARTBEAT_COST : 0))
        command_end_program();
}

// The one place where what a program can see changes.
static void deliver(InputEvent event) {
    if (event.kind == INPUT_END) {
        session->is_over = true;
        return;
    }
    tape_write(&session->tape, event);
    if (event.kind == INPUT_READING && event.code >= 0 && event.code < READING_COUNT)
        session->readings[event.code] = input_sum(session->readings[event.code], event.value);
    input_apply(&session->input, event);
}

bool session_idle(void) {
    Clock real = clock_begin(false);
    clock_wait_until(&real, 4 * PRESENTER_INTERVAL);
    if (session->presenter.window && !session_is_headless()) {
        presenter_service(&session->presenter, session_time(), false);
        presenter_read_devices(&session->presenter, &session->input, deliver); // so that no key waits for the next run
    }
    return !presenter_is_closed(&session->presenter) && !interrupt_is_pending();
}

// The script follows the Flips, and the clock in a program that is polling without them.
static int64_t script_frame(void) {
    int64_t since_flip = session_time() - session->flipped_at;
    if (session->never_flips)
        return since_flip / CLOCK_FRAME;
    bool is_waiting = since_flip > CLOCK_SECOND && session->polls_since_flip > POLLS_THAT_MEAN_WAITING;
    return session->frame + (is_waiting ? (since_flip - CLOCK_SECOND) / CLOCK_FRAME : 0);
}

// `skips_to` is a frame that the script is to have reached, however few Flips there have been.
static void poll_skipping_to(int64_t skips_to) {
    tape_count_poll(&session->tape);
    session->polls_since_flip++;
    clock_look(running_clock());
    service();
    if (session->tape.read) {
        for (InputEvent event = {0}; event.kind != INPUT_END && tape_take(&session->tape, &event);)
            deliver(event);
    } else {
        int64_t frame = session->script.steps.count > 0 ? script_frame() : 0;
        key_script_play(&session->script, frame > skips_to ? frame : skips_to, deliver);
        presenter_read_devices(&session->presenter, &session->input, deliver);
    }
    if (session->is_over)
        command_end_program();
}

static void poll_once(void) {
    poll_skipping_to(0);
}

// Follows a poll.
static int32_t take_reading(int32_t which, int32_t live) {
    if (!session->tape.read && live != session->readings[which])
        deliver((InputEvent){INPUT_READING, which, input_change(session->readings[which], live)});
    return session->readings[which];
}

int32_t session_reading(int32_t live) {
    poll_once();
    return take_reading(READING_OTHER, live);
}

int32_t session_milliseconds(void) {
    poll_once();
    return take_reading(READING_CLOCK, clock_milliseconds(&session->clock));
}

int32_t session_standard_input(void) {
    int32_t byte = session_reading(session->tape.read || interrupt_is_pending() ? EOF : getchar());
    return session->is_over ? EOF : byte;
}

InputState *session_input(void) {
    presenter_try_window(&session->presenter);
    poll_once();
    return &session->input;
}

void session_use_input_method(bool is_used) {
    session->presenter.devices.keyboard.wants_input_method = is_used;
}

void session_set_typing(bool is_typing) {
    keyboard_set_typing(&session->presenter.devices.keyboard, is_typing);
}

InputState *session_joystick_input(void) {
    if (presenter_try_window(&session->presenter) && joysticks_start(&session->presenter.devices.joysticks))
        presenter_answer_desktop(&session->presenter);
    return session_input();
}

bool session_has_user(void) {
    return session_reading(presenter_try_window(&session->presenter));
}

void session_move_pointer(int32_t x, int32_t y) {
    if (session->presenter.window && !session->tape.read)
        window_move_pointer(session->presenter.window, x, y);
}

static void pass_time_until(int64_t time) {
    for (int64_t now; !session->is_over && (now = session_time()) < time;) {
        service();
        bool is_whole = session_is_headless() || time - now < PRESENTER_INTERVAL;
        clock_wait_until(&session->clock, is_whole ? time : now + PRESENTER_INTERVAL);
    }
}

void session_wait_until(int64_t time) {
    pass_time_until(time);
    poll_once();
}

bool session_await_input(bool is_key) {
    int32_t press = is_key && !session->tape.read ? key_script_next_press(&session->script) : -1;
    bool has_user = presenter_try_window(&session->presenter);
    if (press >= 0 && session->never_flips)
        pass_time_until(press * CLOCK_FRAME);
    else if (press < 0 && has_user)
        pass_time_until(session_time() + PRESENTER_INTERVAL);
    poll_skipping_to(press);
    return take_reading(READING_OTHER, press >= 0 || has_user) && !session->is_over;
}

int32_t session_await_button(ButtonSet *set) {
    int32_t button = buttons_take_next(set);
    while (!button && session_await_input(false))
        button = buttons_take_next(set);
    return button;
}

void session_wait_for_frame(void) {
    session->has_waited_for_frame = true;
    session_wait_until(clock_next_frame(running_clock()));
}

void session_flip(bool waits) {
    if (!session_open_window())
        return;
    session->flipped_at = session_time();
    session->frame += session->frame < INT32_MAX;
    // A program that does not wait may flip far more often than anybody could see.
    if (!session_is_headless() && (waits || session->flipped_at - session->presenter.shown_at >= CLOCK_FRAME / 2))
        presenter_show(&session->presenter, session->flipped_at, waits);
    // "VWait : Flip False" is one frame, not two.
    if (waits || (session_is_headless() && !session->has_waited_for_frame))
        pass_time_until(clock_next_frame(&session->clock));
    session->has_waited_for_frame = false;
    session->flipped_at = session_time();
    session->polls_since_flip = session->work_since_flip = 0;
    session->is_over |= session->frame_limit > 0 && session->frame >= session->frame_limit;
    input_next_frame(&session->input);
    if (waits)
        presenter_answer_desktop(&session->presenter);
    poll_once();
}
