// The keyboard, mouse and joysticks as a program sees them. The state changes only through events and the program's
// own reading, so the same events at the same moments repeat a run.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    INPUT_BUTTON_COUNT = 256,
    INPUT_QUEUE_SIZE = 64,
    INPUT_JOYSTICK_COUNT = 8,
    INPUT_AXIS_COUNT = 8,
    INPUT_AXIS_REACH = 32767,
};

// Logs hold these numbers, so they never change.
typedef enum {
    INPUT_KEY = 1,        // code: a DirectInput scancode; value: 1 down, 0 up
    INPUT_CHARACTER = 2,  // value: a Unicode character, or one of those below
    INPUT_MOUSE = 3,      // code: 1 left, 2 right, 3 middle; value: 1 down, 0 up
    INPUT_MOUSE_MOVE = 4, // code, value: how far it went in x and y
    INPUT_WHEEL = 5,      // value: clicks away from the user
    INPUT_JOYSTICK = 6,   // code: the port; value: 0 unplugged, 1 digital, 2 analogue
    INPUT_JOY_BUTTON = 7, // code: port * 256 + the button, from 1; value: 1 down, 0 up
    INPUT_JOY_AXIS = 8,   // code: port * 256 + the axis, from 0; value: -32767 to 32767
    INPUT_JOY_HAT = 9,    // code: the port; value: 0 centred, or 1 to 8 clockwise from up
    INPUT_READING = 10,   // code: 0 MilliSecs, 1 any other outside fact; value: how much it has changed
    INPUT_END = 11,       // the run ended: at this poll if value is 0, else that many heartbeats after it
} InputKind;

// What Blitz3D's GetKey gives for keys that have no character.
typedef enum {
    CHARACTER_HOME = 1,
    CHARACTER_END,
    CHARACTER_INSERT,
    CHARACTER_DELETE,
    CHARACTER_PAGE_UP,
    CHARACTER_PAGE_DOWN,
    CHARACTER_BACKSPACE = 8,
    CHARACTER_TAB,
    CHARACTER_ENTER = 13,
    CHARACTER_ESCAPE = 27,
    CHARACTER_UP,
    CHARACTER_DOWN,
    CHARACTER_RIGHT,
    CHARACTER_LEFT,
} ControlCharacter;

typedef struct {
    int32_t kind, code, value;
} InputEvent;

typedef void InputSink(InputEvent event);

typedef struct {
    bool is_down;
    bool is_unseen;  // pressed during this frame, and not yet asked about
    uint8_t lingers; // frames for which a tap that nobody saw still counts as down
    int32_t hits;
} Button;

typedef struct {
    Button buttons[INPUT_BUTTON_COUNT];
    int32_t queue[INPUT_QUEUE_SIZE]; // characters for the keyboard, else buttons; when full, it takes no more
    int32_t queued;
} ButtonSet;

typedef struct {
    ButtonSet buttons;
    int32_t type, hat, axes[INPUT_AXIS_COUNT];
} Joystick;

// All zero at the start.
typedef struct {
    ButtonSet keys, mouse;
    int32_t pointer[3];          // x, y and the wheel
    int32_t pointer_reported[3]; // when each one's speed was last asked for
    Joystick joysticks[INPUT_JOYSTICK_COUNT];
} InputState;

// Ignores an event that makes no sense, and the two kinds that are not about devices.
void input_apply(InputState *input, InputEvent event);
void input_next_frame(InputState *input);

// A button that does not exist is never down or hit.
bool buttons_is_down(ButtonSet *set, int32_t button);
// Presses since the last time.
int32_t buttons_take_hits(ButtonSet *set, int32_t button);
// The oldest entry of the queue, or 0.
int32_t buttons_take_next(ButtonSet *set);
// Forgets presses. What is held stays down.
void buttons_flush(ButtonSet *set);

// Positions and clocks wrap as BASIC's ints do.
static inline int32_t input_sum(int32_t a, int32_t b) {
    return (int32_t)((uint32_t)a + (uint32_t)b);
}

static inline int32_t input_change(int32_t from, int32_t to) {
    return (int32_t)((uint32_t)to - (uint32_t)from);
}
