// What the tests of entities and of 3D drawing share. They use the public commands.
#pragma once

#include "tests/unit/screen/fixture.h"
#include "tumble/scene.h"

// Makes errors stop the test, for tests that need no screen.
void stage_begin(void);

enum { STAGE_SIDE = 64, STAGE_MIDDLE = STAGE_SIDE / 2 };
// A square headless screen. Returns a camera at the origin: at z = 4 it sees from -4 to 4, and a unit is 8 pixels.
int32_t stage_begin_screen(void);
// Frees everything, as a new screen does, and returns such a camera.
int32_t stage_restart(void);

// Moves an entity, and returns it.
int32_t placed(int32_t entity, float x, float y, float z);
// A full-bright cube whose front face is at z = `front`, from -1 to 1 across.
int32_t bright_cube(int32_t color, float front);

Vec3 world_position(int32_t entity);
// A vector in an entity's axes, as seen from the world.
Vec3 world_vector(int32_t entity, float x, float y, float z);
Vec3 transformed(void);
Vec3 vertex_position(int32_t surface, int32_t index);
Vec3 vertex_normal(int32_t surface, int32_t index);
// The unit normal of the side from which a triangle winds clockwise.
Vec3 triangle_front(int32_t surface, int32_t index);

// Each channel may be off by 2, as drivers round differently.
#define ASSERT_PIXEL(x, y, color) stage_assert_pixel(__FILE__, __LINE__, x, y, color)
// Renders first, and looks at the middle of the screen.
#define ASSERT_RENDERS(color) (RenderWorld(1), ASSERT_PIXEL(STAGE_MIDDLE, STAGE_MIDDLE, color))
void stage_assert_pixel(const char *file, int line, int32_t x, int32_t y, int32_t color);

// Saves a picture in the scratch folder, in the format that its name ends with, and returns its path.
const char *write_picture(const char *name, int32_t width, int32_t height, const uint32_t *pixels);
