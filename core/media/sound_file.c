#include "core/media/sound_file.h"

#include <stdio.h>
#include <string.h>

#include "core/media/load.h"
#include "core/os/file.h"

static int32_t rate_at(const uint8_t *bytes) {
    return (int32_t)(load_little_endian(bytes, 4) & INT32_MAX);
}

static bool read_at(FILE *file, int64_t place, uint8_t *bytes, size_t size) {
    return place <= INT32_MAX && fseek(file, (long)place, SEEK_SET) == 0 && fread(bytes, size, 1, file) == 1;
}

static SoundHeader read_wave(FILE *file, int64_t size) {
    enum { FORMAT_MS_ADPCM = 2, FORMAT_IMA_ADPCM = 0x11, FORMAT_MP3 = 0x55 };
    enum { UNKNOWN_LENGTH = 0x7FFF0000 }; // a recorder that cannot seek writes that or more
    SoundHeader header = {0};
    bool has_data = false;
    uint8_t chunk[8], format[16] = {0};
    for (int64_t at = 12; read_at(file, at, chunk, sizeof chunk);) {
        int64_t length = load_little_endian(chunk + 4, 4), left = size - at - 8;
        if (memcmp(chunk, "fmt ", 4) == 0 && read_at(file, at + 8, format, sizeof format))
            header.rate = rate_at(format + 4);
        uint32_t coding = load_little_endian(format, 2);
        header.cannot_stream |=
            memcmp(chunk, "smpl", 4) == 0 || coding == FORMAT_MS_ADPCM || coding == FORMAT_IMA_ADPCM;
        if (memcmp(chunk, "data", 4) == 0 && !has_data) {
            has_data = true;
            double bits_a_second =
                (double)header.rate * load_little_endian(format + 2, 2) * load_little_endian(format + 14, 2);
            bool is_mp3 = coding == FORMAT_MP3;
            header.start = is_mp3 ? at + 8 : 0;
            header.is_cut = length > left && length < UNKNOWN_LENGTH;
            if (bits_a_second > 0 && !is_mp3)
                header.seconds = 8 * (double)(length < left ? length : left) / bits_a_second;
        }
        at += 8 + (length + 1) / 2 * 2;
    }
    return header;
}

// Each page tells how many samples there have been, and the last is marked.
static SoundHeader read_ogg(FILE *file, int64_t size, int32_t rate) {
    enum { PAGE_HEADER_SIZE = 27, LAST_PAGE = 4 };
    SoundHeader header = {.rate = rate, .is_cut = true};
    uint8_t page[PAGE_HEADER_SIZE], lengths[UINT8_MAX];
    for (int64_t at = 0; read_at(file, at, page, sizeof page) && memcmp(page, "OggS", 4) == 0;) {
        size_t count = fread(lengths, 1, page[26], file);
        at += PAGE_HEADER_SIZE + page[26];
        for (size_t i = 0; i < count; i++)
            at += lengths[i];
        header.is_cut = at > size || !(page[5] & LAST_PAGE);
        if (rate > 0 && load_little_endian(page + 10, 4) == 0)
            header.seconds = (double)load_little_endian(page + 6, 4) / rate;
    }
    return header;
}

static SoundHeader read_flac(const uint8_t *start) {
    int32_t rate = (int32_t)(load_big_endian(start + 18, 3) >> 4);
    double samples = (start[21] & 15) * 0x1p32 + load_big_endian(start + 22, 4);
    return (SoundHeader){.rate = rate, .seconds = rate > 0 ? samples / rate : 0};
}

// ID3 tags may come before the first frame, and so may the zeros that an editor of tags leaves in their place.
static SoundHeader read_mp3(FILE *file) {
    enum { TAG_HEADER_SIZE = 10, TAG_HAS_FOOTER = 0x10 };
    static const int32_t rates[] = {44100, 48000, 32000, 0}, divisors[] = {4, 1, 2, 1};
    uint8_t bytes[TAG_HEADER_SIZE];
    for (int64_t at = 0; read_at(file, at, bytes, sizeof bytes);) {
        if (bytes[0] == 0xFF && bytes[1] >= 0xE0)
            return (SoundHeader){.rate = rates[bytes[2] >> 2 & 3] / divisors[bytes[1] >> 3 & 3], .start = at};
        if (memcmp(bytes, "ID3", 3) == 0) {
            at += (bytes[5] & TAG_HAS_FOOTER ? 2 : 1) * TAG_HEADER_SIZE +
                  (bytes[6] << 21 | bytes[7] << 14 | bytes[8] << 7 | bytes[9]);
        } else if (bytes[0] == 0) {
            fseek(file, (long)at, SEEK_SET);
            while (file_read_byte(file) == 0)
                at++;
        } else {
            break;
        }
    }
    return (SoundHeader){0};
}

static SoundHeader read_header(FILE *file, int64_t size) {
    uint8_t start[44];
    if (fread(start, sizeof start, 1, file) != 1)
        return (SoundHeader){0};
    if (memcmp(start, "RIFF", 4) == 0)
        return read_wave(file, size);
    if (memcmp(start, "OggS", 4) == 0 && memcmp(start + 29, "vorbis", 6) == 0)
        return read_ogg(file, size, rate_at(start + 40));
    if (memcmp(start, "fLaC", 4) == 0)
        return read_flac(start);
    return read_mp3(file);
}

SoundHeader sound_file_read_header(const char *path, int32_t size) {
    FILE *file = file_open(path);
    if (!file)
        return (SoundHeader){0};
    SoundHeader header = read_header(file, size);
    fclose(file);
    return header;
}
