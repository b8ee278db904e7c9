#include "core/scene/playback.h"

#include "core/base/scalar.h"

// From 0 up to, but not at, the period.
static float wrapped(float time, float period) {
    if (!(period > 0))
        return 0;
    float rest = (float)fmod((double)time, (double)period);
    rest = rest < 0 ? rest + period : rest;
    return rest < period ? rest : 0;
}

void playback_start(Playback *playback, int32_t mode, float speed, float length, float transition) {
    *playback = (Playback){.mode = speed != 0 ? mode : PLAY_STOPPED,
                           .time = speed >= 0 ? 0 : length,
                           .speed = speed,
                           .length = length,
                           .blend_rate = transition > 0 ? 1 / max_float(transition, 1e-9f) : 0};
}

void playback_seek(Playback *playback, float time, float length) {
    *playback = (Playback){.time = wrapped(time, length), .length = length};
}

void playback_advance(Playback *playback, float elapsed) {
    if (playback_is_blending(playback)) {
        playback->blend = max_float(playback->blend + playback->blend_rate * elapsed, 0);
        if (playback->blend < 1)
            return;
        playback->blend = playback->blend_rate = 0;
    }
    if (playback->mode == PLAY_STOPPED)
        return;
    float time = clamp_float(playback->time + playback->speed * elapsed, -1e18f, 1e18f), length = playback->length;
    if (playback->mode == PLAY_LOOP) {
        time = wrapped(time, length);
    } else if (playback->mode == PLAY_PING_PONG) {
        time = wrapped(time, 2 * length);
        if (time >= length) {
            time = 2 * length - time;
            playback->speed = -playback->speed;
        }
    } else if (playback->mode == PLAY_ONCE && time != playback->time && (time <= 0 || time >= length)) {
        time = clamp_float(time, 0, length);
        playback->mode = PLAY_STOPPED;
    }
    playback->time = time;
}
