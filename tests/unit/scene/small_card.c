// Graphics cards with less to give than this machine's, made by putting functions in front of OpenGL's.
#include <glad/gl.h>

#include "tests/unit/scene/stage.h"

enum { SIDE_LIMIT = 1024 };

static PFNGLGETINTEGERVPROC real_get_integer;
static PFNGLTEXIMAGE2DPROC real_texture_image;
static bool is_full, has_run_out;

static void get_integer(GLenum name, GLint *value) {
    real_get_integer(name, value);
    if (name == GL_MAX_TEXTURE_SIZE)
        *value = SIDE_LIMIT;
}

static void texture_image(GLenum target, GLint level, GLint inner_format, GLsizei width, GLsizei height, GLint border,
                          GLenum format, GLenum type, const void *pixels) {
    ASSERT(width <= SIDE_LIMIT && height <= SIDE_LIMIT);
    has_run_out |= is_full;
    if (!is_full)
        real_texture_image(target, level, inner_format, width, height, border, format, type, pixels);
}

static GLenum get_error(void) {
    bool had_run_out = has_run_out;
    has_run_out = false;
    return had_run_out ? GL_OUT_OF_MEMORY : GL_NO_ERROR;
}

// Returns a cube in view.
static int32_t begin(void) {
    stage_begin_screen();
    int32_t cube = bright_cube(WHITE, 2);
    ASSERT_RENDERS(WHITE);
    real_get_integer = glGetIntegerv;
    real_texture_image = glTexImage2D;
    glGetIntegerv = get_integer;
    glTexImage2D = texture_image;
    glGetError = get_error;
    return cube;
}

static int32_t red_and_green_texture(void) {
    int32_t texture = CreateTexture(4 * SIDE_LIMIT, 2, 1, 1);
    for (int32_t i = 0; i < 8 * SIDE_LIMIT; i++)
        WritePixel(i / 2, i % 2, i < 4 * SIDE_LIMIT ? RED : GREEN, TextureBuffer(texture, 0));
    return texture;
}

TEST(a_texture_larger_than_the_card_allows_is_drawn_smaller) {
    int32_t cube = begin(), texture = red_and_green_texture();
    EntityTexture(cube, texture, 0, 0);
    RenderWorld(1);
    ASSERT_PIXEL(STAGE_MIDDLE - 8, STAGE_MIDDLE, RED);
    ASSERT_PIXEL(STAGE_MIDDLE + 8, STAGE_MIDDLE, GREEN);
    ASSERT(TextureWidth(texture) == 4 * SIDE_LIMIT);
}

TEST(a_full_card_is_an_error_and_drawing_goes_on_once_it_has_room) {
    int32_t cube = begin();
    EntityTexture(cube, red_and_green_texture(), 0, 0);
    screen_test_expect_errors();
    is_full = true;
    RenderWorld(1);
    ReadPixel(0, 0, 0);
    ASSERT_REFUSED("not enough memory to draw the scene, here or on the graphics card");
    is_full = false;
    ASSERT_PIXEL(STAGE_MIDDLE + 8, STAGE_MIDDLE, GREEN);
    is_full = true;
    stage_restart();
    RenderWorld(1);
    ReadPixel(0, 0, 0);
    ASSERT_REFUSED("the graphics card has no room for a screen of this size");
}

TEST(a_screen_larger_than_the_card_allows_is_refused_clearly) {
    begin();
    screen_test_expect_errors();
    Graphics3D(SIDE_LIMIT + 1, 8, 0, 2);
    CreateCamera(0);
    RenderWorld(1);
    ReadPixel(0, 0, 0);
    ASSERT_REFUSED("the screen is larger than this graphics card allows");
}

TEST(the_choices_that_old_cards_needed_change_nothing) {
    stage_begin_screen();
    bright_cube(RED, 2);
    SetGfxDriver(2);
    HWMultiTex(false);
    Dither(true);
    WBuffer(true);
    ASSERT_RENDERS(RED);
}
