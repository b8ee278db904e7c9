// A picture, sound or font that cannot be read gives 0 and a warning with its name.
#include <stdlib.h>

#include "core/base/memory.h"
#include "core/media/sound_file.h"
#include "tests/unit/screen/fixture.h"
#include "tumble/scene.h"

static void begin(void) {
    screen_test_graphics(16, 16);
    screen_test_expect_errors();
}

TEST(every_loader_names_a_file_that_is_missing_empty_or_no_file) {
    begin();
    const char *const cases[][2] = {{"absent.ttf", "does not exist"},
                                    {scratch_write("empty.ttf", "", 0), "is empty"},
                                    {"tests", "is a folder, not a file"},
                                    {"/dev/null", "is a device or a pipe, not a file"}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        const char *file = cases[i][0], *message = test_format("\"%s\" %s", file, cases[i][1]);
#define ASSERT_GIVES_0(call) (ASSERT((call) == 0), ASSERT_REFUSED(message))
        ASSERT_GIVES_0(LoadImage(file));
        ASSERT_GIVES_0(LoadAnimImage(file, 1, 1, 0, 1));
        ASSERT_GIVES_0(LoadBuffer(FrontBuffer(), file));
        ASSERT_GIVES_0(LoadTexture(file, 1));
        ASSERT_GIVES_0(LoadBrush(file, 1, 1, 1));
        ASSERT_GIVES_0(LoadSprite(file, 1, 0));
        ASSERT_GIVES_0(LoadTerrain(file, 0));
        ASSERT_GIVES_0(LoadMesh(file, 0));
        ASSERT_GIVES_0(LoadSound(file));
        ASSERT_GIVES_0(PlayMusic(file));
    }
    ASSERT(!SaveBuffer(FrontBuffer(), "absent/picture.png"));
    ASSERT_REFUSED("\"absent/picture.png\" cannot be written: No such file");
}

TEST(a_program_hears_once_of_a_file_that_it_asks_for_in_every_frame) {
    ProgramRun run = run_basic("Graphics 8,8\nFor i=1 To 5 : PlayMusic \"tune.ogg\" : Flip : Next : Print \"on\"", "");
    ASSERT(run.status == 0 && strcmp(run.out, "on\n") == 0);
    ck_assert_str_eq(run.err, "program.bb:2: PlayMusic: \"tune.ogg\" does not exist\n");
}

typedef struct {
    const char *name;
    uint8_t *bytes;
    size_t size;
    size_t width_at; // where the header has the high byte of its width
} Sample;

static Sample saved_sample(const char *name, size_t width_at) {
    Color(255, 0, 0);
    Rect(0, 0, 16, 16, true);
    ASSERT(SaveBuffer(FrontBuffer(), scratch_path(name)));
    Sample sample = {.name = name, .width_at = width_at};
    sample.bytes = (uint8_t *)read_whole_file(scratch_path(name), &sample.size);
    while (!width_at && memcmp(sample.bytes + sample.width_at, "\xFF\xC0", 2) != 0)
        sample.width_at++;
    sample.width_at += width_at ? 0 : 7;
    return sample;
}

enum { PICTURE_FORMAT_COUNT = 6 };

// A red picture.
static Sample picture_sample(int32_t format) {
    // Three pixels, as the codes "clear", 0, "0 and 0" and "end", after a comment.
    static uint8_t gif[] = {'G',  'I', 'F', '8', '9', 'a', 3, 0, 1, 0, 0x80, 0, 0, 255, 0, 0, 0,    0,    0, '!',
                            0xFE, 1,   'x', 0,   ',', 0,   0, 0, 0, 3, 0,    1, 0, 0,   2, 2, 0x84, 0x0B, 0};
    static uint8_t tga[] = {0, 0, 10, [12] = 3, 0, 1, 0, 24, 0, 0x81, 0, 0, 255, 0, 0, 0, 255};
    static uint8_t pcx[128 + 2 + 769] = {10, 5, 1, 8, [8] = 1, [65] = 1, 2, [128] = 0xC2, 0, 12, 255};
    switch (format) {
    case 0: return saved_sample("a.bmp", 19);
    case 1: return saved_sample("a.png", 18);
    case 2: return saved_sample("a.jpg", 0);
    case 3: return (Sample){"a.gif", gif, sizeof gif, 7};
    case 4: return (Sample){"a.tga", tga, sizeof tga, 13};
    default: return (Sample){"a.pcx", pcx, sizeof pcx, 9};
    }
}

// Returns the warning, which it must have if it did not load.
static const char *try_picture(Sample sample, size_t size) {
    const char *path = scratch_write(sample.name, sample.bytes, size);
    int32_t image = LoadImage(path);
    const char *message = screen_test_take_error();
    if (!image || *message)
        ASSERT_CONTAINS(message, path);
    FreeImage(image);
    return message;
}

TEST_EACH(a_picture_that_is_cut_short_or_too_large_says_so, PICTURE_FORMAT_COUNT) {
    enum { PNG_END_SIZE = 12 }; // a chunk that holds nothing
    begin();
    Sample sample = picture_sample(_i);
    int32_t image = LoadImage(scratch_write(sample.name, sample.bytes, sample.size));
    ck_assert_str_eq(screen_test_take_error(), "");
    ASSERT(color_at(1, 0, ImageBuffer(image, 0)) >> 16 >= 253);
    for (size_t size = 0; size < sample.size - (_i == 1 ? PNG_END_SIZE : 0); size++)
        ASSERT_THAT(*try_picture(sample, size), "%zu of %zu bytes loaded without a word", size, sample.size);
    sample.bytes[sample.width_at] = 0x70;
    ASSERT_CONTAINS(try_picture(sample, sample.size), "a side may be at most 16384");
}

TEST(a_png_with_a_wrong_byte_is_refused) {
    begin();
    Sample sample = picture_sample(1);
    for (size_t at = 0; at < sample.size - 12; at++) {
        sample.bytes[at] ^= 1;
        ASSERT_THAT(*try_picture(sample, sample.size), "byte %zu was wrong without a word", at);
        sample.bytes[at] ^= 1;
    }
}

TEST(a_jpeg_that_is_cut_short_loads_as_far_as_it_goes) {
    begin();
    Sample sample = picture_sample(2);
    int32_t image = LoadImage(scratch_write(sample.name, sample.bytes, sample.size - 2));
    ASSERT_REFUSED("is cut short, so its end is missing");
    ASSERT(color_at(1, 0, ImageBuffer(image, 0)) >> 16 >= 253);
}

TEST(any_byte_of_a_gif_may_be_wrong) {
    begin();
    Sample sample = picture_sample(3);
    int32_t refusals = 0;
    for (size_t at = 0; at < sample.size; at++) {
        uint8_t right = sample.bytes[at];
        for (int32_t wrong = 0; wrong < 256; wrong += at < sample.size - 4 ? 51 : 3) {
            sample.bytes[at] = (uint8_t)wrong;
            refusals += *try_picture(sample, sample.size) != '\0';
        }
        sample.bytes[at] = right;
    }
    ASSERT(refusals > 200);
}

TEST(a_sound_that_is_cut_short_plays_what_there_is_and_says_so) {
    begin();
    size_t size;
    const char *bytes = read_whole_file(write_tone("tone.wav", 8000, 8000, 8), &size);
    const char *path = scratch_write("cut.wav", bytes, size / 2);
    ASSERT(LoadSound(path));
    ASSERT_REFUSED("cut.wav\" is cut short");
    ASSERT(PlayMusic(path));
    ASSERT_REFUSED("cut.wav\" is cut short");
    ASSERT(!LoadSound(scratch_write("head.wav", bytes, 20)));
    ASSERT_REFUSED("head.wav\" is damaged");
    ASSERT(!PlayMusic(scratch_path("head.wav")));
    ASSERT_REFUSED("head.wav\" is damaged");
}

TEST(a_sound_that_would_fill_the_memory_is_refused) {
    begin();
    ASSERT(!LoadSound(write_tone("slow.wav", 1, 100000, 8)));
    ASSERT_REFUSED("slow.wav\" has 1 samples a second, and must have 1000 to 384000");
    ASSERT(!LoadSound(write_tone("long.wav", 1000, 1201000, 8)));
    ASSERT_REFUSED("long.wav\" lasts longer than the 20 minutes that a sound may; use PlayMusic");
}

TEST(an_ogg_file_is_whole_only_with_all_of_its_last_page) {
    enum { PAGE_SIZE = 58 };
    uint8_t pages[2][PAGE_SIZE] = {{'O', 'g', 'g', 'S', [26] = 1, 30, 1, 'v', 'o', 'r', 'b', 'i', 's', [41] = 0x10},
                                   {'O', 'g', 'g', 'S', 0, 4, 0, 0x30, [26] = 1, 30}};
    for (int32_t size = PAGE_SIZE; size <= 2 * PAGE_SIZE; size++) {
        SoundHeader header = sound_file_read_header(scratch_write("a.ogg", pages, (size_t)size), size);
        ASSERT(header.is_cut == (size < 2 * PAGE_SIZE) && (header.is_cut || header.seconds == 3));
    }
}

TEST(a_font_file_that_cannot_be_read_is_named_and_stood_in_for) {
    begin();
    size_t size;
    const char *bytes = read_whole_file("/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf", &size);
    SetFont(LoadFont(scratch_write("cut.ttf", bytes, size / 2), 20, 0, 0, 0));
    ASSERT_REFUSED("cut.ttf\" is damaged");
    ASSERT(FontHeight() == 20 && StringWidth("Hello") > 30);
    ASSERT(LoadFont("absent.ttf", 20, 0, 0, 0));
    ASSERT_REFUSED("\"absent.ttf\" does not exist");
}
