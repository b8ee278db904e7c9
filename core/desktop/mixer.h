// Mixing sounds, each at its own volume, pan and speed. SDL2_mixer decodes them, but cannot change a pitch.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MIXER_RATE = 44100, MIXER_VOICE_COUNT = 64 };

typedef struct {
    float volume; // 0 to 1
    float pan;    // -1 left to 1 right
    float speed;  // 1 as recorded
} Tone;

#define TONE_PLAIN ((Tone){1, 0, 1})

typedef struct Sound {
    const int16_t *samples; // left and right in turn, at MIXER_RATE; NULL for music that comes in the stream
    int32_t frame_count;
    int32_t recorded_rate; // the file's own, against which a pitch in hertz is measured
    Tone tone;             // what its voices start with
    bool loops, is_3d, is_music;
    void *decoded; // whatever owns the samples
} Sound;

typedef struct {
    const Sound *sound; // NULL if the voice is free
    int32_t channel;    // the number by which a program knows this one playing
    double position;    // in frames
    bool loops, is_paused;
    Tone tone;
    Tone placing;    // what distance and direction do to it
    int32_t emitter; // the handle of the entity that it comes from, or 0
    float distance;  // from the listener, in the frame before
} Voice;

// All zero at the start.
typedef struct {
    Voice voices[MIXER_VOICE_COUNT];
    int32_t last_channel;
} Mixer;

// When all voices are busy it takes over the oldest, sparing loops and music if it can.
Voice *mixer_play(Mixer *mixer, const Sound *sound);
// NULL once it has finished or been stopped.
Voice *mixer_find(Mixer *mixer, int32_t channel);
void mixer_stop_sound(Mixer *mixer, const Sound *sound);

// `stream` holds any music, left and right in turn, and gets the whole mix.
void mixer_mix(Mixer *mixer, int16_t *stream, int32_t frame_count);
// Lets the same time pass in silence.
void mixer_skip(Mixer *mixer, double frame_count);
