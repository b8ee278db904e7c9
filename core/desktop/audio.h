// The sound device, and sound files, through SDL2_mixer. There is one at a time. Without a device, sounds still load
// and last as long as they would, by the times that the caller passes in.
#pragma once

#include "core/desktop/mixer.h"
#include "core/media/load.h"

typedef struct Audio Audio;

// Falls back to silence if there is no device, and then `*trouble` says why. NULL if even that fails.
Audio *audio_open(bool wants_device, const char **trouble);
// Free all sounds first.
void audio_close(Audio *audio);

// WAV, Ogg Vorbis, MP3, FLAC and whatever else SDL2_mixer reads.
LoadResult audio_load_sound(Sound *sound, const char *path);
// Stops it first.
void audio_unload_sound(Audio *audio, Sound *sound);
// Opens a file that is to be decoded as it plays, stopping the last. `*sound` is for mixer_play.
LoadResult audio_load_music(Audio *audio, const char *path, const Sound **sound);

// Keeps the device's thread out until audio_unlock. `seconds` is the time now, on any clock.
Mixer *audio_lock(Audio *audio, double seconds);
void audio_unlock(Audio *audio);
