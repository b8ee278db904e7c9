// What the sound commands share.
#pragma once

#include "core/desktop/mixer.h"

// NULL, with nothing to unlock, if no sound has been loaded yet.
Mixer *sounds_lock(void);
void sounds_unlock(void);

// A pitch in hertz as a speed.
static inline float sound_speed(const Sound *sound, int32_t hertz) {
    return hertz > 0 ? (float)hertz / (float)sound->recorded_rate : 0;
}

// Once a frame: fits each emitted sound to where its entity and the listener now are.
void sounds_follow_entities(void);
