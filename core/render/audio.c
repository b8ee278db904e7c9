#include "core/render/audio.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <stdio.h>

#include "core/base/memory.h"
#include "core/base/path.h"

enum { DEVICE_FRAMES = 1024, BYTES_PER_FRAME = 4 };

// The device's thread takes `lock` while holding SDL's own, so SDL2_mixer is never called under it.
struct Audio {
    SDL_mutex *lock;
    Mixer mixer;
    bool is_silent;
    double skipped_until;
    Sound music; // `decoded` is its Mix_Music
    bool has_started_music;
};

static void fill_stream(void *context, Uint8 *stream, int size) {
    Audio *audio = context;
    SDL_LockMutex(audio->lock);
    mixer_mix(&audio->mixer, (int16_t *)(void *)stream, size / BYTES_PER_FRAME);
    SDL_UnlockMutex(audio->lock);
}

static bool open_device(void) {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0)
        return false;
    if (Mix_OpenAudioDevice(MIXER_RATE, AUDIO_S16SYS, 2, DEVICE_FRAMES, NULL, 0) == 0)
        return true;
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return false;
}

// SDL2_mixer decodes nothing until some device is open.
static bool open_dummy_device(void) {
    SDL_SetHintWithPriority("SDL_AUDIODRIVER", "dummy", SDL_HINT_OVERRIDE);
    return open_device();
}

Audio *audio_open(bool wants_device, const char **trouble) {
    static char reason[256];
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    Audio *audio = memory_allocate(sizeof *audio);
    SDL_mutex *lock = audio ? SDL_CreateMutex() : NULL;
    bool has_device = lock && wants_device && open_device();
    snprintf(reason, sizeof reason, "%s", lock ? SDL_GetError() : "out of memory");
    *trouble = has_device || (lock && !wants_device) ? NULL : reason;
    if (!lock || (!has_device && !open_dummy_device())) {
        *trouble = reason;
        SDL_DestroyMutex(lock);
        memory_free(audio);
        return NULL;
    }
    audio->lock = lock;
    audio->is_silent = !has_device;
    if (has_device)
        Mix_SetPostMix(fill_stream, audio);
    return audio;
}

static void stop_sound(Audio *audio, const Sound *sound) {
    SDL_LockMutex(audio->lock);
    mixer_stop_sound(&audio->mixer, sound);
    SDL_UnlockMutex(audio->lock);
}

static void unload_music(Audio *audio) {
    stop_sound(audio, &audio->music);
    Mix_FreeMusic(audio->music.decoded);
    audio->music = (Sound){0};
    audio->has_started_music = false;
}

void audio_close(Audio *audio) {
    if (!audio)
        return;
    Mix_SetPostMix(NULL, NULL);
    unload_music(audio);
    Mix_CloseAudio();
    Mix_Quit();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    SDL_DestroyMutex(audio->lock);
    memory_free(audio);
}

static uint32_t little_endian(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static uint32_t wave_rate(FILE *file) {
    uint8_t chunk[16];
    for (long at = 12; fseek(file, at, SEEK_SET) == 0 && fread(chunk, sizeof chunk, 1, file) == 1;) {
        if (memcmp(chunk, "fmt ", 4) == 0)
            return little_endian(chunk + 12);
        at += 8 + ((long)little_endian(chunk + 4) + 1) / 2 * 2;
    }
    return 0;
}

static uint32_t mp3_rate(FILE *file, const uint8_t *start) {
    static const uint32_t rates[] = {44100, 48000, 32000, 0}, divisors[] = {4, 1, 2, 1};
    long tag = memcmp(start, "ID3", 3) == 0 ? 10 + (start[6] << 21 | start[7] << 14 | start[8] << 7 | start[9]) : 0;
    uint8_t header[3];
    if (fseek(file, tag, SEEK_SET) != 0 || fread(header, sizeof header, 1, file) != 1 || header[0] != 0xFF)
        return 0;
    return rates[header[2] >> 2 & 3] / divisors[header[1] >> 3 & 3];
}

// SDL2_mixer resamples a file without saying from what, so its header is read.
static int32_t recorded_rate(const char *path) {
    FILE *file = fopen(path, "rb");
    uint8_t start[44];
    uint32_t rate = 0;
    if (file && fread(start, sizeof start, 1, file) == 1) {
        if (memcmp(start, "RIFF", 4) == 0)
            rate = wave_rate(file);
        else if (memcmp(start, "OggS", 4) == 0 && memcmp(start + 29, "vorbis", 6) == 0)
            rate = little_endian(start + 40);
        else if (memcmp(start, "fLaC", 4) == 0)
            rate = (uint32_t)(start[18] << 12 | start[19] << 4 | start[20] >> 4);
        else
            rate = mp3_rate(file, start);
    }
    if (file)
        fclose(file);
    return rate > 0 && rate <= INT32_MAX ? (int32_t)rate : MIXER_RATE;
}

bool audio_load_sound(Sound *sound, const char *path) {
    Mix_Chunk *chunk = path_kind(path) == PATH_FILE ? Mix_LoadWAV(path) : NULL;
    if (chunk)
        *sound = (Sound){.samples = (const int16_t *)(const void *)chunk->abuf,
                         .frame_count = (int32_t)(chunk->alen / BYTES_PER_FRAME),
                         .recorded_rate = recorded_rate(path),
                         .tone = TONE_PLAIN,
                         .decoded = chunk};
    return chunk;
}

void audio_unload_sound(Audio *audio, Sound *sound) {
    stop_sound(audio, sound);
    Mix_FreeChunk(sound->decoded);
}

const Sound *audio_load_music(Audio *audio, const char *path) {
    Mix_Music *music = path_kind(path) == PATH_FILE ? Mix_LoadMUS(path) : NULL;
    if (!music)
        return NULL;
    unload_music(audio);
    // With a device, the decoder says when it ends. Some formats do not know their length beforehand.
    double frames = 0;
#if SDL_MIXER_VERSION_ATLEAST(2, 6, 0)
    if (audio->is_silent)
        frames = Mix_MusicDuration(music) * MIXER_RATE;
#endif
    audio->music = (Sound){.frame_count = frames > 0 && frames < INT32_MAX ? (int32_t)frames : INT32_MAX,
                           .recorded_rate = MIXER_RATE,
                           .tone = TONE_PLAIN,
                           .decoded = music};
    return &audio->music;
}

Mixer *audio_lock(Audio *audio, double seconds) {
    if (audio->has_started_music && !Mix_PlayingMusic())
        unload_music(audio);
    SDL_LockMutex(audio->lock);
    if (audio->is_silent)
        mixer_skip(&audio->mixer, (seconds - audio->skipped_until) * MIXER_RATE);
    audio->skipped_until = seconds;
    return &audio->mixer;
}

// Makes the decoder do what was done to the music's voice.
void audio_unlock(Audio *audio) {
    Voice voice = {0};
    for (int32_t i = 0; i < MIXER_VOICE_COUNT; i++)
        if (audio->mixer.voices[i].sound == &audio->music)
            voice = audio->mixer.voices[i];
    SDL_UnlockMutex(audio->lock);
    if (audio->is_silent || !audio->music.decoded)
        return;
    if (voice.sound && !audio->has_started_music)
        audio->has_started_music = Mix_PlayMusic(audio->music.decoded, 0) == 0;
    if (!voice.sound || !audio->has_started_music)
        unload_music(audio);
    else if (voice.is_paused)
        Mix_PauseMusic();
    else
        Mix_ResumeMusic();
}
