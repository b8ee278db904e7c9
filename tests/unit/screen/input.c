#include <SDL.h>

#include "core/base/memory.h"
#include "core/desktop/input.h"
#include "core/desktop/keys.h"
#include "tests/unit/screen/fixture.h"

TEST(scancodes_are_directinputs) {
    static const struct {
        int32_t first;
        const char *names;
    } runs[] = {{1, "Escape,1,2,3,4,5,6,7,8,9,0"},
                {14, "Backspace,Tab,Q,W,E,R,T,Y,U,I,O,P"},
                {28, "Return,Left Ctrl,A,S,D,F,G,H,J,K,L"},
                {42, "Left Shift"},
                {44, "Z,X,C,V,B,N,M"},
                {54, "Right Shift"},
                {56, "Left Alt,Space,CapsLock,F1,F2,F3,F4,F5,F6,F7,F8,F9,F10"},
                {71, "Keypad 7"},
                {82, "Keypad 0"},
                {87, "F11,F12"},
                {156, "Keypad Enter,Right Ctrl"},
                {199, "Home,Up,PageUp"},
                {203, "Left"},
                {205, "Right"},
                {207, "End,Down,PageDown,Insert,Delete"}};
    for (int32_t i = 0; i < COUNT_OF(runs); i++) {
        int32_t scancode = runs[i].first;
        for (char *name = strtok(test_format("%s", runs[i].names), ","); name; name = strtok(NULL, ","), scancode++)
            ASSERT_THAT(keys_from_sdl((int32_t)SDL_GetScancodeFromName(name)) == scancode, "%s", name);
    }
}

TEST(a_script_holds_and_taps_keys_by_frame) {
    screen_test_begin((SessionOptions){.keys = "200:60-240,1:300,200:100-110"});
    for (int32_t frame = 0; frame < 310; frame++) {
        ASSERT(KeyDown(200) == (frame >= 60 && frame < 240));
        ASSERT(KeyDown(1) == (frame == 300) && KeyHit(1) == (frame == 300));
        Flip(1);
    }
    ASSERT(KeyHit(200) == 1);
}

TEST(a_faulty_script_is_quoted) {
    static const char *const faults[] = {"200",  "0:1",  "256:1",         "1:5-4", "1:-3",
                                         "up:3", "1:2x", "1:99999999999", "1:2-"};
    for (int32_t i = 0; i < COUNT_OF(faults); i++)
        ASSERT_CONTAINS(session_begin(&(SessionOptions){.keys = test_format("57:1,%s,57:2", faults[i])}),
                        test_format("cannot read \"%s\"", faults[i]));
}

TEST(keyhit_counts_presses_since_it_was_last_asked) {
    screen_test_begin((SessionOptions){.keys = "57:1,57:2,57:4,30:5,31:5-9"});
    for (int32_t frame = 0; frame < 6; frame++)
        Flip(1);
    ASSERT(KeyHit(57) == 3);
    ASSERT(KeyHit(57) == 0 && !KeyDown(57));
    FlushKeys();
    ASSERT(KeyHit(30) == 0 && GetKey() == 0 && KeyDown(31));
    ASSERT(!KeyDown(-1) && !KeyHit(256) && !MouseDown(INT32_MAX) && !JoyDown(1, 99));
}

TEST(getkey_and_waitkey_return_characters) {
    screen_test_begin((SessionOptions){.keys = "30:0,200:10,208:20,205:30,203:40,42:45-55,2:50,59:60,28:70"});
    ASSERT(GetKey() == 'a');
    ASSERT(GetKey() == 0);
    static const int32_t expected[] = {28, 29, 30, 31, '!', 13, 0, 0};
    for (int32_t i = 0; i < COUNT_OF(expected); i++)
        ASSERT(WaitKey() == expected[i]);
    ASSERT(WaitMouse() == 0 && MouseWait() == 0 && WaitJoy(0) == 0 && JoyWait(0) == 0);
}

TEST(waiting_for_a_key_leaves_later_keys_at_their_frames) {
    screen_test_begin((SessionOptions){.keys = "57:10,200:30-40"});
    ASSERT(WaitKey() == ' ');
    for (int32_t frame = 0; frame < 50; frame++) {
        ASSERT(KeyDown(200) == (frame >= 30 && frame < 40));
        Flip(1);
    }
}

TEST_EACH(a_script_reaches_a_loop_without_flips, 2) {
    screen_test_begin((SessionOptions){.keys = "1:120", .never_flips = _i});
    while (!KeyHit(1))
        ASSERT(MilliSecs() < 4000);
    ASSERT_NEAR(MilliSecs(), _i ? 2000 : 3000, 5);
}

static const SessionEvent *next_event;

static bool read_event(void *context, SessionEvent *event) {
    (void)context;
    *event = next_event->kind ? *next_event++ : (SessionEvent){.polls = UINT32_MAX};
    return true;
}

// The list ends with a zeroed event.
static void play_events(const SessionEvent *events) {
    screen_test_begin((SessionOptions){0});
    next_event = events;
    session_play_back(read_event, NULL);
}

TEST(mouse_speed_is_the_change_since_it_was_asked_or_movemouse) {
    play_events((const SessionEvent[]){
        {1, INPUT_MOUSE_MOVE, 30, 20}, {0, INPUT_WHEEL, 0, -2}, {8, INPUT_MOUSE_MOVE, -5, 7}, {0}});
    ASSERT(MouseX() == 30 && MouseY() == 20 && MouseZ() == -2);
    ASSERT(MouseXSpeed() == 30);
    ASSERT(MouseXSpeed() == 0 && MouseZSpeed() == -2);
    MoveMouse(200, 100);
    ASSERT(MouseYSpeed() == 0);
    ASSERT(MouseXSpeed() == -5 && MouseYSpeed() == 7 && MouseX() == 195);
}

TEST(mousehit_counts_presses_and_getmouse_queues_them) {
    play_events((const SessionEvent[]){
        {1, INPUT_MOUSE, 1, 1}, {0, INPUT_MOUSE, 1, 0}, {0, INPUT_MOUSE, 2, 1}, {0, INPUT_MOUSE, 1, 1}, {0}});
    ASSERT(MouseHit(1) == 2);
    ASSERT(MouseHit(1) == 0 && MouseDown(1) && !MouseDown(3) && GetMouse() == 1 && WaitMouse() == 2);
    FlushMouse();
    ASSERT(GetMouse() == 0 && MouseHit(2) == 0);
}

TEST(a_tap_between_two_looks_is_down_once_and_not_for_long) {
    play_events((const SessionEvent[]){
        {1, INPUT_KEY, 1, 1}, {0, INPUT_KEY, 1, 0}, {0, INPUT_KEY, 2, 1}, {0, INPUT_KEY, 2, 0}, {0}});
    Flip(1);
    ASSERT(KeyDown(1));
    ASSERT(!KeyDown(1));
    Flip(1);
    Flip(1);
    ASSERT(!KeyDown(2) && KeyHit(2) == 1);
}

TEST(any_events_are_safe_to_play_back) {
    static const int32_t values[] = {INT32_MIN, -1, 0, 1, 2, 255, 256, 263, 264, 2047, 2048, 0x110000, INT32_MAX};
    static SessionEvent events[20001];
    TestRandom random = {3};
    for (int32_t i = 0; i < COUNT_OF(events) - 1; i++) {
        events[i].polls = (uint32_t)test_random_int(&random, 0, 1);
        events[i].kind = test_random_int(&random, INPUT_KEY, INPUT_READING);
        events[i].code = values[test_random_int(&random, 0, COUNT_OF(values) - 1)];
        events[i].value = values[test_random_int(&random, 0, COUNT_OF(values) - 1)];
    }
    play_events(events);
    while (next_event->kind) {
        int32_t key = GetKey(), hat = JoyHat(0);
        ASSERT(key >= 0 && key < 256 && hat >= -1 && hat < 360 && fabsf(JoyX(0)) <= 1);
        MouseXSpeed();
        MilliSecs();
    }
}

static void let_events_arrive(void) {
    Delay(12);
}

TEST(a_joystick_is_read_through_sdl) {
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    int32_t port = 0;
    while (JoyType(port))
        port++;
    let_events_arrive();
    while (JoyType(port))
        port++;
    ASSERT(JoyX(port) == 0 && JoyHat(port) == -1);
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_UNKNOWN, 6, 4, 1);
    let_events_arrive();
    ASSERT(JoyType(port) == 2);
    SDL_Joystick *joystick = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
    SDL_JoystickSetVirtualAxis(joystick, 0, -32768);
    SDL_JoystickSetVirtualAxis(joystick, 1, 8192);
    SDL_JoystickSetVirtualAxis(joystick, 4, 32767);
    SDL_JoystickSetVirtualButton(joystick, 2, SDL_PRESSED);
    SDL_JoystickSetVirtualHat(joystick, 0, SDL_HAT_RIGHTDOWN);
    let_events_arrive();
    ASSERT(JoyX(port) == -1 && JoyXDir(port) == -1 && JoyYDir(port) == 0 && JoyVDir(port) == 1 && JoyYaw(port) == 180);
    ASSERT_NEAR(JoyY(port), 0.25, 0.001);
    ASSERT(JoyHat(port) == 135 && JoyDown(3, port) && !JoyDown(2, port) && WaitJoy(port) == 3 && GetJoy(port) == 0);
    FlushJoy();
    ASSERT(JoyHit(3, port) == 0);
    SDL_JoystickDetachVirtual(index);
    let_events_arrive();
    ASSERT(JoyType(port) == 0 && JoyX(port) == 0);
    session_end();
}

TEST(a_game_pad_is_found_at_once_and_laid_out_as_in_blitz3d) {
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    ASSERT(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0);
    int port = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                         SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *pad = SDL_JoystickOpen(port);
    // Triggers rest at their lowest.
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, -32768);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -32768);
    SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
    KeyDown(1);
    ASSERT(JoyType(port) == 2);
    let_events_arrive();
    ASSERT(JoyZ(port) == 0 && JoyV(port) == 0 && JoyRoll(port) == 0 && JoyHat(port) == -1);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 32767);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, -32768);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, 32767);
    static const int pressed[] = {SDL_CONTROLLER_BUTTON_A, SDL_CONTROLLER_BUTTON_START, SDL_CONTROLLER_BUTTON_DPAD_UP,
                                  SDL_CONTROLLER_BUTTON_DPAD_LEFT};
    for (int32_t i = 0; i < COUNT_OF(pressed); i++)
        SDL_JoystickSetVirtualButton(pad, pressed[i], SDL_PRESSED);
    let_events_arrive();
    ASSERT(JoyZ(port) == -1 && JoyY(port) == -1 && JoyPitch(port) == 180 && JoyYaw(port) == 0 && JoyRoll(port) == 0);
    ASSERT(JoyDown(1, port) && JoyDown(8, port) && !JoyDown(7, port) && JoyHat(port) == 315);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 32767);
    let_events_arrive();
    ASSERT(JoyZ(port) == 0);
    SDL_JoystickDetachVirtual(port);
    let_events_arrive();
    ASSERT(JoyType(port) == 0);
    session_end();
    SDL_Quit();
}
