#include "core/render/sound_file.h"

#include <stdio.h>
#include <string.h>

enum { WAVE_FORMAT_MP3 = 0x55 };

static uint32_t little_endian(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static int32_t rate_at(const uint8_t *bytes) {
    return (int32_t)(little_endian(bytes) & INT32_MAX);
}

static SoundHeader read_wave(FILE *file) {
    SoundHeader header = {0};
    uint8_t chunk[16];
    uint32_t format = 0;
    for (long at = 12; fseek(file, at, SEEK_SET) == 0 && fread(chunk, sizeof chunk, 1, file) == 1;) {
        if (memcmp(chunk, "fmt ", 4) == 0) {
            format = little_endian(chunk + 8) & 0xFFFF;
            header.rate = rate_at(chunk + 12);
        }
        if (memcmp(chunk, "data", 4) == 0 && format == WAVE_FORMAT_MP3)
            header.start = at + 8;
        at += 8 + ((long)little_endian(chunk + 4) + 1) / 2 * 2;
    }
    return header;
}

// From the first frame, which an ID3 tag may come before.
static int32_t mp3_rate(FILE *file, const uint8_t *start) {
    static const int32_t rates[] = {44100, 48000, 32000, 0}, divisors[] = {4, 1, 2, 1};
    long tag = memcmp(start, "ID3", 3) == 0 ? 10 + (start[6] << 21 | start[7] << 14 | start[8] << 7 | start[9]) : 0;
    uint8_t frame[3];
    if (fseek(file, tag, SEEK_SET) != 0 || fread(frame, sizeof frame, 1, file) != 1 || frame[0] != 0xFF)
        return 0;
    return rates[frame[2] >> 2 & 3] / divisors[frame[1] >> 3 & 3];
}

static SoundHeader read_header(FILE *file) {
    uint8_t start[44];
    if (fread(start, sizeof start, 1, file) != 1)
        return (SoundHeader){0};
    if (memcmp(start, "RIFF", 4) == 0)
        return read_wave(file);
    if (memcmp(start, "OggS", 4) == 0 && memcmp(start + 29, "vorbis", 6) == 0)
        return (SoundHeader){.rate = rate_at(start + 40)};
    if (memcmp(start, "fLaC", 4) == 0)
        return (SoundHeader){.rate = start[18] << 12 | start[19] << 4 | start[20] >> 4};
    return (SoundHeader){.rate = mp3_rate(file, start)};
}

SoundHeader sound_file_read_header(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return (SoundHeader){0};
    SoundHeader header = read_header(file);
    fclose(file);
    return header;
}
