#include "tests/unit/scene/stage.h"

#include <stdlib.h>

#include "core/media/picture.h"

void stage_begin(void) {
    command_set_error_mode(ERROR_MODE_STOP);
}

int32_t stage_begin_screen(void) {
    screen_test_begin((SessionOptions){0});
    return stage_restart();
}

int32_t stage_restart(void) {
    Graphics3D(STAGE_SIDE, STAGE_SIDE, 0, 2);
    return CreateCamera(0);
}

int32_t placed(int32_t entity, float x, float y, float z) {
    PositionEntity(entity, x, y, z, false);
    return entity;
}

int32_t bright_cube(int32_t color, float front) {
    int32_t cube = placed(CreateCube(0), 0, 0, front + 1);
    EntityColor(cube, (float)(color >> 16 & 255), (float)(color >> 8 & 255), (float)(color & 255));
    EntityFX(cube, 1);
    return cube;
}

Vec3 world_position(int32_t entity) {
    return vec3(EntityX(entity, true), EntityY(entity, true), EntityZ(entity, true));
}

Vec3 transformed(void) {
    return vec3(TFormedX(), TFormedY(), TFormedZ());
}

Vec3 world_vector(int32_t entity, float x, float y, float z) {
    TFormVector(x, y, z, entity, 0);
    return transformed();
}

Vec3 vertex_position(int32_t surface, int32_t index) {
    return vec3(VertexX(surface, index), VertexY(surface, index), VertexZ(surface, index));
}

Vec3 vertex_normal(int32_t surface, int32_t index) {
    return vec3(VertexNX(surface, index), VertexNY(surface, index), VertexNZ(surface, index));
}

Vec3 triangle_front(int32_t surface, int32_t index) {
    Vec3 corners[3];
    for (int32_t i = 0; i < 3; i++)
        corners[i] = vertex_position(surface, TriangleVertex(surface, index, i));
    return vec3_normalize(vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])));
}

void stage_assert_pixel(const char *file, int line, int32_t x, int32_t y, int32_t color) {
    int32_t seen = color_at(x, y, BackBuffer());
    for (int32_t shift = 0; shift < 24; shift += 8)
        if (abs((seen >> shift & 255) - (color >> shift & 255)) > 2)
            test_fail(file, line, "the pixel at %d, %d is %06X, not %06X", x, y, (unsigned)seen, (unsigned)color);
}

const char *write_picture(const char *name, int32_t width, int32_t height, const uint32_t *pixels) {
    PixelBuffer picture;
    ASSERT(pixels_create(&picture, width, height, 0));
    memcpy(picture.pixels, pixels, (size_t)width * (size_t)height * sizeof *pixels);
    const char *path = scratch_path(name);
    ASSERT(picture_save(&picture, path, picture_format_of(path), &(Trouble){0}));
    pixels_free(&picture);
    return path;
}
