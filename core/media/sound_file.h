// What a sound file says of itself that SDL2_mixer does not pass on: it resamples without saying from what, and plays
// what there is of a file that is cut short without a word.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int32_t rate;       // samples a second, or 0 if it is not known
    double seconds;     // or 0 if it is not known
    int64_t start;      // where the decoder should begin: at an MP3's first frame, and otherwise 0
    bool cannot_stream; // a WAV file that is compressed, or has a loop, which the streaming decoder would play for ever
    bool is_cut;        // false does not promise that it is whole
} SoundHeader;

SoundHeader sound_file_read_header(const char *path, int32_t size);
