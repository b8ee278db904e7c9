#include <stdio.h>
#include <stdlib.h>

#include "commands/graphics/sound/sounds.h"
#include "core/desktop/audio.h"
#include "core/media/sound_file.h"
#include "core/replay/bytes.h"
#include "tests/unit/screen/fixture.h"
#include "tumble/scene.h"

enum { HEARD_FRAMES = 4410 };

typedef struct {
    int32_t left, right; // the loudest sample on each side
    int32_t hertz;
} Heard;

static Heard measure(const int16_t *stream, size_t frame_count) {
    Heard heard = {0};
    int32_t rises = 0;
    for (size_t i = 1; i < frame_count; i++) {
        heard.left = max_int(heard.left, stream[2 * i]);
        heard.right = max_int(heard.right, stream[2 * i + 1]);
        rises += stream[2 * i - 2] + stream[2 * i - 1] <= 0 && stream[2 * i] + stream[2 * i + 1] > 0;
    }
    heard.hertz = (int32_t)(rises * (double)MIXER_RATE / (double)frame_count);
    return heard;
}

// The next tenth of a second.
static Heard hear(void) {
    int16_t stream[2 * HEARD_FRAMES] = {0};
    mixer_mix(sounds_lock(), stream, HEARD_FRAMES);
    sounds_unlock();
    return measure(stream, HEARD_FRAMES);
}

// A second of 441 Hz, 10000 loud.
static const char *plain_tone(void) {
    return write_tone("tone.wav", MIXER_RATE, MIXER_RATE, 100);
}

TEST(a_sounds_settings_go_to_each_new_channel) {
    screen_test_begin((SessionOptions){0});
    int32_t sound = LoadSound(plain_tone()), first = PlaySound(sound);
    SoundVolume(sound, 0.5f);
    SoundPan(sound, -0.5f);
    SoundPitch(sound, 2 * MIXER_RATE);
    Heard heard = hear();
    ASSERT(heard.left == 10000 && heard.right == 10000 && abs(heard.hertz - 441) <= 10);
    StopChannel(first);
    int32_t second = PlaySound(sound);
    heard = hear();
    ASSERT(heard.left == 5000 && heard.right == 2500 && abs(heard.hertz - 882) <= 10);
    ChannelVolume(second, 7);
    ChannelPan(second, 1);
    ChannelPitch(second, MIXER_RATE / 2);
    heard = hear();
    ASSERT(heard.left == 0 && heard.right == 10000 && abs(heard.hertz - 220) <= 10);
    FreeSound(sound);
    ASSERT(hear().right == 0 && !ChannelPlaying(second));
}

TEST(pitch_is_measured_against_the_files_own_rate) {
    screen_test_begin((SessionOptions){0});
    int32_t sound = LoadSound(write_tone("low.wav", 11025, 11025, 50));
    SoundPitch(sound, 22050);
    PlaySound(sound);
    ASSERT_NEAR(hear().hertz, 441, 10);
}

TEST_EACH(an_mp3_plays_plain_or_wrapped_as_a_wav_or_after_padding, 4) {
    // Silent frames of 36 ms each: 128 kbit/s, 32000 Hz, mono.
    enum { FRAME_SIZE = 576, SIZE = 50 * FRAME_SIZE };
    static struct {
        int32_t header[11];
        uint8_t frames[SIZE];
    } file = {
        .header = {0x46464952, 36 + SIZE, 0x45564157, 0x20746D66, 16, 0x00010055, 32000, 16000, 1, 0x61746164, SIZE}};
    for (int32_t at = 0; at < SIZE; at += FRAME_SIZE)
        memcpy(file.frames + at, (const uint8_t[]){0xFF, 0xFB, 0x98, 0xC4}, 4);
    screen_test_begin((SessionOptions){0});
    if (_i >= 2)
        memset(file.header, 0, sizeof file.header);
    if (_i == 3)
        memcpy(file.header, (const uint8_t[]){'I', 'D', '3', 3, 0, 0, 0, 0, 0, 12}, 10);
    const char *path =
        _i ? scratch_write(_i == 1 ? "a.wav" : "a.mp3", &file, sizeof file) : scratch_write("a.mp3", file.frames, SIZE);
    int32_t sound = LoadSound(path), music = PlayMusic(path);
    SoundPitch(sound, 64000);
    int32_t channel = PlaySound(sound);
    Delay(850);
    ASSERT(ChannelPlaying(channel) && ChannelPlaying(music));
    Delay(100);
    ASSERT(!ChannelPlaying(channel) && ChannelPlaying(music));
}

// Half a second at 8000 Hz, in blocks of 256 bytes that each hold one level throughout.
static const char *write_adpcm(bool is_ima) {
    enum { BLOCK_SIZE = 256, BLOCK_COUNT = 8 };
    // After the usual fields: the frames in a block, and for Microsoft's the standard seven pairs of weights.
    const int16_t format[25] = {is_ima ? 0x11 : 2,
                                1,
                                8000,
                                0,
                                4096,
                                0,
                                BLOCK_SIZE,
                                4,
                                32,
                                is_ima ? 505 : 500,
                                7,
                                256,
                                0,
                                512,
                                -256,
                                0,
                                0,
                                192,
                                64,
                                240,
                                0,
                                460,
                                -208,
                                392,
                                -232};
    const uint8_t ima[BLOCK_SIZE] = {0, 16}, microsoft[BLOCK_SIZE] = {0, 16, 0, 0, 16, 0, 16};
    ByteWriter out = {0};
    put_bytes(&out, "RIFF", 4);
    put_u32(&out, 20 + sizeof format + BLOCK_COUNT * BLOCK_SIZE);
    put_bytes(&out, "WAVEfmt ", 8);
    put_u32(&out, sizeof format);
    put_bytes(&out, format, sizeof format);
    put_bytes(&out, "data", 4);
    put_u32(&out, BLOCK_COUNT * BLOCK_SIZE);
    for (int32_t i = 0; i < BLOCK_COUNT; i++)
        put_bytes(&out, is_ima ? ima : microsoft, BLOCK_SIZE);
    const char *path = scratch_write("adpcm.wav", out.bytes.items, (size_t)out.bytes.count);
    byte_writer_free(&out);
    return path;
}

// Half a second, and after it a sampler's endless loop of the whole.
static const char *write_looped_wav(void) {
    static const int32_t sampler[17] = {0x6C706D73, 60, [9] = 1, [14] = 3999};
    size_t size;
    const char *tone = read_whole_file(write_tone("loop.wav", 8000, 4000, 80), &size);
    ByteWriter out = {0};
    put_bytes(&out, "RIFF", 4);
    put_u32(&out, (uint32_t)(size - 8 + sizeof sampler));
    put_bytes(&out, tone + 8, size - 8);
    put_bytes(&out, sampler, sizeof sampler);
    const char *path = scratch_write("loop.wav", out.bytes.items, (size_t)out.bytes.count);
    byte_writer_free(&out);
    return path;
}

TEST_EACH(a_compressed_or_looped_wav_plays_once_as_music, 3) {
    screen_test_begin((SessionOptions){0});
    int32_t music = PlayMusic(_i == 2 ? write_looped_wav() : write_adpcm(_i));
    for (int32_t tenth = 0; tenth < 4; tenth++)
        ASSERT(ChannelPlaying(music) && hear().left >= 4000);
    hear();
    hear();
    ASSERT(!ChannelPlaying(music) && hear().left == 0);
}

TEST(ogg_and_flac_headers_give_their_rates) {
    uint8_t ogg[44] = "OggS", flac[44] = "fLaC";
    memcpy(ogg + 28, (const uint8_t[]){1, 'v', 'o', 'r', 'b', 'i', 's', 0, 0, 0, 0, 2, 0x22, 0x56}, 14);
    memcpy(flac + 18, (const uint8_t[]){0x0B, 0xB8, 0x02}, 3);
    ASSERT(sound_file_read_header(scratch_write("a.ogg", ogg, sizeof ogg), sizeof ogg).rate == 22050);
    ASSERT(sound_file_read_header(scratch_write("a.flac", flac, sizeof flac), sizeof flac).rate == 48000);
}

TEST(channels_last_by_the_virtual_clock) {
    screen_test_begin((SessionOptions){0});
    int32_t sound = LoadSound(plain_tone()), once = PlaySound(sound), paused = PlaySound(sound);
    int32_t music = PlayMusic(scratch_path("TONE.WAV"));
    LoopSound(sound);
    int32_t looped = PlaySound(sound);
    PauseChannel(paused);
    Delay(990);
    ASSERT(ChannelPlaying(once) && ChannelPlaying(music));
    Delay(20);
    ASSERT(!ChannelPlaying(once) && !ChannelPlaying(music) && ChannelPlaying(paused));
    ResumeChannel(paused);
    Delay(60000);
    ASSERT(!ChannelPlaying(paused) && ChannelPlaying(looped));
}

TEST(too_many_sounds_replace_the_oldest_but_not_a_loop_and_never_wrap) {
    screen_test_begin((SessionOptions){0});
    int32_t hum = LoadSound(plain_tone()), shot = LoadSound(plain_tone());
    LoopSound(hum);
    int32_t looped = PlaySound(hum), oldest = PlaySound(shot), next = PlaySound(shot);
    for (int32_t i = 2; i < MIXER_VOICE_COUNT; i++)
        PlaySound(shot);
    ASSERT(ChannelPlaying(looped) && !ChannelPlaying(oldest) && ChannelPlaying(next));
    Heard heard = hear();
    ASSERT(heard.left == INT16_MAX && abs(heard.hertz - 441) <= 10);
}

TEST(sounds_that_failed_to_load_are_silent) {
    screen_test_begin((SessionOptions){0});
    ASSERT(!ChannelPlaying(0));
    LoopSound(0);
    SoundPitch(0, 1);
    ChannelVolume(PlaySound(0), 1);
    StopChannel(12345);
    ASSERT(EmitSound(0, CreatePivot(0)) == 0);
}

TEST(an_emitted_sound_follows_its_entity) {
    screen_test_begin((SessionOptions){0});
    int32_t head = CreatePivot(0), source = CreatePivot(0), sound = Load3DSound(plain_tone());
    ASSERT(GetParent(CreateListener(head, 0.5f, 1, 1)) == head);
    LoopSound(sound);
    PositionEntity(source, 3, 0, 0, 0);
    EmitSound(sound, source);
    Heard heard = hear();
    ASSERT(heard.left == 0 && heard.right == 5000);
    TurnEntity(head, 0, -90, 0, 0);
    Flip(1);
    heard = hear();
    ASSERT(abs(heard.left - 5000) <= 1 && abs(heard.right - 5000) <= 1 && abs(heard.hertz - 441) <= 10);
    // A quarter of the speed of sound, going away.
    PositionEntity(source, 3 + 343.0f / 240, 0, 0, 0);
    Flip(1);
    ASSERT_NEAR(hear().hertz, 441 / 1.25, 10);
    FreeEntity(source);
    Flip(1);
    ASSERT(hear().left > 3000);
}

TEST_EACH(sounds_and_music_reach_the_device, 2) {
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", scratch_path("heard.raw"), 1);
    ASSERT(freopen(scratch_path("errors.txt"), "w", stderr));
    const char *file = write_tone("short.wav", MIXER_RATE, 8000, 100);
    int32_t channel = _i ? PlayMusic(file) : PlaySound(LoadSound(file));
    ASSERT(channel);
    while (ChannelPlaying(channel))
        Delay(5);
    Delay(50);
    session_end();
    size_t size;
    const int16_t *stream = (const void *)read_whole_file(scratch_path("heard.raw"), &size);
    ASSERT(size > 0 && measure(stream, size / 4).left == 10000);
}

TEST(a_silent_session_does_not_silence_the_next) {
    setenv("SDL_AUDIODRIVER", "absent", 1);
    const char *trouble;
    audio_close(audio_open(false, &trouble));
    ASSERT(!trouble);
    audio_close(audio_open(true, &trouble));
    ASSERT(trouble);
    ASSERT_CONTAINS(trouble, "absent");
}

TEST(without_a_device_there_is_one_warning_and_sounds_still_end) {
    setenv("SDL_AUDIODRIVER", "absent", 1);
    screen_test_expect_errors();
    const char *file = write_tone("short.wav", MIXER_RATE, 500, 100);
    int32_t channel = PlaySound(LoadSound(file));
    ASSERT_REFUSED("no audio device");
    ASSERT(channel && LoadSound(file) && !*screen_test_take_error());
    while (ChannelPlaying(channel))
        Delay(5);
    session_end();
}

TEST(midi_music_finds_a_synthesiser) {
    static const char one_note[] = "MThd\0\0\0\6\0\0\0\1\0\x60MTrk\0\0\0\x0C\0\x90\x3C\x40\x60\x80\x3C\x40\0\xFF\x2F\0";
    screen_test_begin((SessionOptions){.is_headless = true});
    ASSERT(PlayMusic(scratch_write("note.mid", one_note, sizeof one_note - 1)) != 0);
    session_end();
}
