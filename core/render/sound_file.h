// What a sound file's header tells that SDL2_mixer does not: it resamples without saying from what.
#pragma once

#include <stdint.h>

typedef struct {
    int32_t rate; // samples a second, or 0 if it is not known
    long start;   // where the decoder should begin: past the wrapping of an MP3 in a WAV file, and otherwise 0
} SoundHeader;

SoundHeader sound_file_read_header(const char *path);
