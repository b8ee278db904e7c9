#include "core/desktop/mixer.h"

#include <stddef.h>

#include "core/base/scalar.h"

enum { BLOCK_FRAMES = 256 };

// The voice with the least is the first to be taken over.
static int64_t claim_of(const Voice *voice) {
    if (!voice->sound)
        return 0;
    return voice->channel + (voice->loops || voice->sound->is_music ? (int64_t)INT32_MAX : 0);
}

Voice *mixer_play(Mixer *mixer, const Sound *sound) {
    Voice *voice = mixer->voices;
    for (int32_t i = 1; i < MIXER_VOICE_COUNT; i++)
        if (claim_of(&mixer->voices[i]) < claim_of(voice))
            voice = &mixer->voices[i];
    mixer->last_channel = mixer->last_channel % INT32_MAX + 1;
    *voice = (Voice){.sound = sound,
                     .channel = mixer->last_channel,
                     .loops = sound->loops,
                     .tone = sound->tone,
                     .placing = TONE_PLAIN};
    return voice;
}

Voice *mixer_find(Mixer *mixer, int32_t channel) {
    for (int32_t i = 0; i < MIXER_VOICE_COUNT; i++)
        if (mixer->voices[i].sound && mixer->voices[i].channel == channel)
            return &mixer->voices[i];
    return NULL;
}

void mixer_stop_sound(Mixer *mixer, const Sound *sound) {
    for (int32_t i = 0; i < MIXER_VOICE_COUNT; i++)
        if (mixer->voices[i].sound == sound)
            mixer->voices[i].sound = NULL;
}

static bool is_sounding(const Voice *voice) {
    return voice->sound && !voice->is_paused;
}

static void advance(Voice *voice, double frame_count) {
    double length = voice->sound->frame_count;
    voice->position += frame_count * (voice->sound->is_music ? 1 : (double)(voice->tone.speed * voice->placing.speed));
    if (voice->position < length)
        return;
    if (voice->loops && length > 0)
        voice->position = fmod(voice->position, length);
    else
        voice->sound = NULL;
}

void mixer_skip(Mixer *mixer, double frame_count) {
    for (int32_t i = 0; i < MIXER_VOICE_COUNT; i++)
        if (is_sounding(&mixer->voices[i]))
            advance(&mixer->voices[i], frame_count);
}

// Between the two frames around its position.
static float sample_of(const Voice *voice, int32_t side) {
    const Sound *sound = voice->sound;
    int32_t frame = (int32_t)voice->position;
    if (frame >= sound->frame_count)
        return 0;
    int32_t next = frame + 1 < sound->frame_count ? frame + 1 : voice->loops ? 0 : frame;
    float first = sound->samples[2 * (size_t)frame + (size_t)side];
    float second = sound->samples[2 * (size_t)next + (size_t)side];
    return first + (second - first) * (float)(voice->position - frame);
}

static void add_voice(Voice *voice, const int16_t *music, float *sums, int32_t frame_count) {
    float volume = voice->tone.volume * voice->placing.volume;
    float pan = clamp_float(voice->tone.pan + voice->placing.pan, -1, 1);
    const float gains[] = {volume * min_float(1 - pan, 1), volume * min_float(1 + pan, 1)};
    for (int32_t frame = 0; frame < frame_count && is_sounding(voice); frame++) {
        for (int32_t side = 0; side < 2; side++)
            sums[2 * frame + side] +=
                gains[side] * (voice->sound->samples ? sample_of(voice, side) : (float)music[2 * frame + side]);
        advance(voice, 1);
    }
}

void mixer_mix(Mixer *mixer, int16_t *stream, int32_t frame_count) {
    for (int32_t count; frame_count > 0; frame_count -= count, stream += 2 * count) {
        count = min_int(frame_count, BLOCK_FRAMES);
        float sums[2 * BLOCK_FRAMES] = {0};
        for (int32_t i = 0; i < MIXER_VOICE_COUNT; i++)
            add_voice(&mixer->voices[i], stream, sums, count);
        for (int32_t i = 0; i < 2 * count; i++)
            stream[i] = (int16_t)clamp_float(sums[i], INT16_MIN, INT16_MAX);
    }
}
