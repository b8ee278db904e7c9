// The clock of an animation, which keeps Blitz3D's timing. Times are in frames from the start of what is played.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum { PLAY_STOPPED, PLAY_LOOP, PLAY_PING_PONG, PLAY_ONCE } PlayMode;

// A zeroed one is stopped.
typedef struct {
    int32_t mode; // a PlayMode; with any other number it runs on without end
    float time, speed, length;
    // While `blend_rate` is above 0, time stands still and the pose goes from what it was to that at `time`.
    float blend, blend_rate;
} Playback;

// It starts from the end if the speed is negative. With a speed of 0 it only takes the first pose.
void playback_start(Playback *playback, int32_t mode, float speed, float length, float transition);
// Stops at a time, which wraps round.
void playback_seek(Playback *playback, float time, float length);
void playback_advance(Playback *playback, float elapsed);

static inline bool playback_is_blending(const Playback *playback) {
    return playback->blend_rate > 0;
}

static inline bool playback_is_running(const Playback *playback) {
    return playback->mode != PLAY_STOPPED || playback_is_blending(playback);
}
