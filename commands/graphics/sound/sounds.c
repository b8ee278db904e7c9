// Loading and playing sounds. As in Blitz3D, a sound that failed to load is 0 and may be used like any other, so a
// game with missing files is merely quiet.
#include "generated/graphics/sound/sounds.h"

#include "commands/graphics/loading.h"
#include "commands/graphics/polling.h"
#include "commands/graphics/sound/sounds.h"
#include "commands/graphics/state.h"
#include "core/base/scalar.h"
#include "core/desktop/audio.h"
#include "core/os/clock.h"
#include "core/os/path.h"

/*: topic Sound */

/*: kind sound struct Sound *
    @noun a sound
    @from LoadSound or Load3DSound
 */

static DisplayState *const display = &graphics.display;

static void destroy_sound(void *sound) {
    audio_unload_sound(display->audio, sound);
    memory_free(sound);
}

static const OwnedKind SOUND_KIND = {KIND_SOUND, destroy_sound};

static bool start_audio(void) {
    const char *trouble = NULL;
    if (!display->audio)
        display->audio = audio_open(!session_is_headless(), &trouble);
    if (trouble)
        command_warn("there will be no sound, as no audio device could be opened (%s)", trouble);
    return display->audio;
}

// For memory_free. NULL if there is no such file, or no way to decode it.
static char *find_playable(StringView file) {
    char *path = path_find(file.bytes, (size_t)file.length);
    if (loading_report(file, path ? load_check_file(path, NULL) : LOAD_LACKS_MEMORY) && start_audio())
        return path;
    memory_free(path);
    return NULL;
}

Mixer *sounds_lock(void) {
    return display->audio ? audio_lock(display->audio, (double)session_time() / CLOCK_SECOND) : NULL;
}

void sounds_unlock(void) {
    audio_unlock(display->audio);
}

static int32_t load_sound(StringView file, bool is_3d) {
    char *path = find_playable(file);
    Sound sound;
    bool is_loaded = path && loading_report(file, audio_load_sound(&sound, path));
    memory_free(path);
    if (!is_loaded)
        return 0;
    sound.is_3d = is_3d;
    Sound *kept = memory_duplicate(&sound, sizeof sound);
    if (!kept)
        audio_unload_sound(display->audio, &sound);
    return owned_add(&display->owned, &SOUND_KIND, kept);
}

/*: LoadSound(file$) -> sound
    Loads a sound, and returns 0 if it cannot be read. Every sound command ignores a sound of 0.
    file: A WAV, Ogg Vorbis, MP3 or FLAC file.
    @see PlaySound, Load3DSound
 */
int32_t do_LoadSound(StringView file) {
    return load_sound(file, false);
}

/*: Load3DSound(file$) -> sound
    As LoadSound, for a sound that EmitSound is to place in the world.
    file: A WAV, Ogg Vorbis, MP3 or FLAC file.
    @see EmitSound, CreateListener
 */
int32_t do_Load3DSound(StringView file) {
    return load_sound(file, true);
}

/*: FreeSound(sound)
    Stops a sound wherever it is playing, and frees it.
    sound: A sound. 0, or one that is already freed, is ignored.
 */
void do_FreeSound(int32_t sound) {
    owned_free(&SOUND_KIND, sound);
}

/*: LoopSound(sound:sound?)
    Makes a sound repeat, whenever it is played from now on, until its channel is stopped.
    sound: The sound.
    @see StopChannel
 */
void do_LoopSound(Sound *sound) {
    if (sound)
        sound->loops = true;
}

/*: SoundVolume(sound:sound?, volume#)
    Sets how loud a sound is whenever it is played from now on.
    sound: The sound.
    volume: From 0 to 1.
    @see ChannelVolume
 */
void do_SoundVolume(Sound *sound, float volume) {
    if (sound)
        sound->tone.volume = clamp_float(volume, 0, 1);
}

/*: SoundPan(sound:sound?, pan#)
    Sets which side a sound comes from whenever it is played from now on.
    sound: The sound.
    pan: From -1, left, to 1, right.
    @see ChannelPan
 */
void do_SoundPan(Sound *sound, float pan) {
    if (sound)
        sound->tone.pan = clamp_float(pan, -1, 1);
}

/*: SoundPitch(sound:sound?, pitch)
    Sets how fast a sound goes whenever it is played from now on.
    sound: The sound.
    pitch: Samples a second. Twice the file's own rate is an octave higher.
    @see ChannelPitch
 */
void do_SoundPitch(Sound *sound, int32_t pitch) {
    if (sound)
        sound->tone.speed = sound_speed(sound, pitch);
}

static int32_t play(const Sound *sound) {
    if (!sound)
        return 0;
    int32_t channel = mixer_play(sounds_lock(), sound)->channel;
    sounds_unlock();
    return channel;
}

/*: PlaySound(sound:sound?) -> int
    Starts a sound, and returns the channel on which it plays. Up to 64 play at once; another replaces the oldest.
    sound: The sound.
    @see ChannelPlaying, StopChannel
 */
int32_t do_PlaySound(Sound *sound) {
    return play(sound);
}

/*: PlayMusic(file$) -> int
    Plays a file once, reading it as it goes, in place of any music before it. Returns its channel, or 0 if it cannot
    be read.
    file: An Ogg Vorbis, MP3, FLAC, WAV, MIDI or tracker file.
    @see ChannelVolume, StopChannel
 */
int32_t do_PlayMusic(StringView file) {
    char *path = find_playable(file);
    const Sound *music = NULL;
    if (path)
        loading_report(file, audio_load_music(display->audio, path, &music));
    memory_free(path);
    return play(music);
}
