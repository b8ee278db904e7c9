// A history in words, which are the same in the viewer and on the terminal. Lengths are in the units of their world.
#pragma once

#include "commands/tools/history/history.h"

// What does not fit is left off.
typedef struct {
    char text[1024];
} Phrase;

__attribute__((format(printf, 2, 3))) void phrase_add(Phrase *phrase, const char *format, ...);

// Its name, with its number if that is needed to tell it apart: "pig", "crate #4", "body 7" or "hinge joint 2".
Phrase word_subject(const History *history, int32_t subject);
// "box", "hinge joint" or "body".
Phrase word_kind(const Subject *subject);
// "frame 12", or "frames 12-40".
Phrase word_frames(int32_t first, int32_t last);
// The frames, the world if there are several, the place and the entry.
Phrase word_line(const History *history, const Entry *entry);
Phrase word_press(const Press *press);
// Four digits at most, and no exponent for an everyday size.
Phrase word_number(float number);
// With its unit.
Phrase word_speed(const Subject *subject, float metres_a_second);
// "500 N or 20 N m", leaving out a 0.
Phrase word_limits(float force, float torque);

// Whether a body is the one that a user means by "pig", "crate #4", "body 7" or "7", in any letter case.
bool body_is_called(const History *history, int32_t body, const char *name);
