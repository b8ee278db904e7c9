// Sounds that are playing. A channel is a plain number, and one that has finished is ignored: a program cannot know
// beforehand that it has.
#include "generated/graphics/sound/channels.h"

#include "commands/graphics/session.h"
#include "commands/graphics/sound/sounds.h"
#include "core/base/scalar.h"

/*: topic Sound */

// Unless it is NULL, sounds_unlock must follow.
static Voice *lock_voice(int32_t channel) {
    Mixer *mixer = sounds_lock();
    Voice *voice = mixer ? mixer_find(mixer, channel) : NULL;
    if (mixer && !voice)
        sounds_unlock();
    return voice;
}

/*: ChannelPlaying(channel) -> int
    Whether a channel has neither finished nor been stopped. A paused one still counts.
    channel: From PlaySound, PlayMusic or EmitSound.
 */
int32_t do_ChannelPlaying(int32_t channel) {
    bool is_playing = lock_voice(channel);
    if (is_playing)
        sounds_unlock();
    return session_reading(is_playing);
}

/*: StopChannel(channel)
    Ends what a channel is playing.
    channel: From PlaySound, PlayMusic or EmitSound.
 */
void do_StopChannel(int32_t channel) {
    Voice *voice = lock_voice(channel);
    if (voice) {
        voice->sound = NULL;
        sounds_unlock();
    }
}

static void set_paused(int32_t channel, bool is_paused) {
    Voice *voice = lock_voice(channel);
    if (voice) {
        voice->is_paused = is_paused;
        sounds_unlock();
    }
}

/*: PauseChannel(channel)
    Halts a channel where it is.
    channel: From PlaySound, PlayMusic or EmitSound.
    @see ResumeChannel
 */
void do_PauseChannel(int32_t channel) {
    set_paused(channel, true);
}

/*: ResumeChannel(channel)
    Lets a paused channel carry on.
    channel: From PlaySound, PlayMusic or EmitSound.
 */
void do_ResumeChannel(int32_t channel) {
    set_paused(channel, false);
}

/*: ChannelVolume(channel, volume#)
    Sets how loud a channel is.
    channel: From PlaySound, PlayMusic or EmitSound.
    volume: From 0 to 1.
 */
void do_ChannelVolume(int32_t channel, float volume) {
    Voice *voice = lock_voice(channel);
    if (voice) {
        voice->tone.volume = clamp_float(volume, 0, 1);
        sounds_unlock();
    }
}

/*: ChannelPan(channel, pan#)
    Sets which side a channel comes from.
    channel: From PlaySound, PlayMusic or EmitSound.
    pan: From -1, left, to 1, right.
 */
void do_ChannelPan(int32_t channel, float pan) {
    Voice *voice = lock_voice(channel);
    if (voice) {
        voice->tone.pan = clamp_float(pan, -1, 1);
        sounds_unlock();
    }
}

/*: ChannelPitch(channel, pitch)
    Sets how fast a channel goes. Music keeps its own speed.
    channel: From PlaySound or EmitSound.
    pitch: Samples a second. Twice the file's own rate is an octave higher.
 */
void do_ChannelPitch(int32_t channel, int32_t pitch) {
    Voice *voice = lock_voice(channel);
    if (voice) {
        voice->tone.speed = sound_speed(voice->sound, pitch);
        sounds_unlock();
    }
}
