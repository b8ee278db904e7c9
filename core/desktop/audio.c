#include "core/desktop/audio.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <stdio.h>

#include "core/base/memory.h"
#include "core/media/sound_file.h"

enum { DEVICE_FRAMES = 1024, BYTES_PER_FRAME = 4 };
// A sound is decoded whole and resampled, so a damaged header could ask for any amount of memory.
enum { LOWEST_RATE = 1000, HIGHEST_RATE = 384000, SOUND_MINUTES_LIMIT = 20 };

// The device's thread takes `lock` while holding SDL's own, so SDL2_mixer is never called under it.
struct Audio {
    SDL_mutex *lock;
    Mixer mixer;
    bool is_silent;
    double skipped_until;
    Sound music; // `decoded` is its Mix_Music, or if it has samples, its Mix_Chunk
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
    SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
    bool is_open = open_device();
    SDL_ResetHint(SDL_HINT_AUDIODRIVER);
    return is_open;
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
    if (audio->music.samples)
        Mix_FreeChunk(audio->music.decoded);
    else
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

static LoadResult read_header(const char *path, SoundHeader *header) {
    int32_t size = 0;
    LoadResult result = load_check_file(path, &size);
    *header = result.status == LOAD_DONE ? sound_file_read_header(path, size) : (SoundHeader){0};
    if (header->rate != 0 && (header->rate < LOWEST_RATE || header->rate > HIGHEST_RATE))
        return load_refuse("has %d samples a second, and must have %d to %d", header->rate, LOWEST_RATE, HIGHEST_RATE);
    return header->is_cut ? LOADED_IN_PART : result;
}

// SDL2_mixer refuses a NULL stream.
static SDL_RWops *open_stream(const char *path, SoundHeader header) {
    SDL_ClearError();
    SDL_RWops *stream = SDL_RWFromFile(path, "rb");
    if (stream)
        SDL_RWseek(stream, header.start, RW_SEEK_SET);
    return stream;
}

LoadResult audio_load_sound(Sound *sound, const char *path) {
    SoundHeader header;
    LoadResult result = read_header(path, &header);
    if (result.status != LOAD_DONE)
        return result;
    if (header.seconds > 60 * SOUND_MINUTES_LIMIT)
        return load_refuse("lasts longer than the %d minutes that a sound may; %s", SOUND_MINUTES_LIMIT,
                           header.cannot_stream ? "save it as Ogg Vorbis, and use PlayMusic" : "use PlayMusic");
    Mix_Chunk *chunk = Mix_LoadWAV_RW(open_stream(path, header), true);
    if (!chunk)
        return load_refuse_damaged(SDL_GetError());
    *sound = (Sound){.samples = (const int16_t *)(const void *)chunk->abuf,
                     .frame_count = (int32_t)(chunk->alen / BYTES_PER_FRAME),
                     .recorded_rate = header.rate ? header.rate : MIXER_RATE,
                     .tone = TONE_PLAIN,
                     .decoded = chunk};
    // Resampling loses a little, and the headers of a compressed WAV file's blocks are counted as samples.
    return sound->frame_count < (0.9 * header.seconds - 0.1) * MIXER_RATE ? LOADED_IN_PART : result;
}

void audio_unload_sound(Audio *audio, Sound *sound) {
    stop_sound(audio, sound);
    Mix_FreeChunk(sound->decoded);
}

static LoadResult load_music_whole(Audio *audio, const char *path, const Sound **sound) {
    Sound whole;
    LoadResult result = audio_load_sound(&whole, path);
    if (result.status == LOAD_DONE) {
        unload_music(audio);
        audio->music = whole;
        audio->music.is_music = true;
        *sound = &audio->music;
    }
    return result;
}

LoadResult audio_load_music(Audio *audio, const char *path, const Sound **sound) {
    SoundHeader header;
    LoadResult result = read_header(path, &header);
    if (result.status != LOAD_DONE)
        return result;
    if (header.cannot_stream)
        return load_music_whole(audio, path, sound);
    Mix_Music *music = Mix_LoadMUS_RW(open_stream(path, header), true);
    if (!music)
        return load_refuse_damaged(SDL_GetError());
    unload_music(audio);
    // With a device, the decoder says when it ends. Some formats do not know their length beforehand.
    double frames = audio->is_silent ? Mix_MusicDuration(music) * MIXER_RATE : 0;
    audio->music = (Sound){.frame_count = frames > 0 && frames < INT32_MAX ? (int32_t)frames : INT32_MAX,
                           .recorded_rate = MIXER_RATE,
                           .tone = TONE_PLAIN,
                           .is_music = true,
                           .decoded = music};
    *sound = &audio->music;
    return result;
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
    if (audio->is_silent || !audio->music.decoded || audio->music.samples)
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
