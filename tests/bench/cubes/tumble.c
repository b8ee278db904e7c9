// The cubes through Tumble's public commands.
#include <SDL.h>

#include "tests/bench/cubes/cubes.h"
#include "tumble/graphics.h"
#include "tumble/scene.h"

static int cubes[CUBE_COUNT];

static void draw(int frame) {
    for (int i = 0; i < CUBE_COUNT; i++)
        RotateEntity(cubes[i], 0, cube_yaw(i, frame), 0, 0);
    RenderWorld(1);
    Flip(0);
    void (*finish)(void);
    void *address = SDL_GL_GetProcAddress("glFinish");
    memcpy(&finish, &address, sizeof finish);
    finish();
}

int main(void) {
    Graphics3D(WIDTH, HEIGHT, 0, 2);
    AntiAlias(1); // or software OpenGL would drop it, and have less to do than the bare program
    CreateCamera(0);
    CreateLight(1, 0);
    for (int i = 0; i < CUBE_COUNT; i++) {
        cubes[i] = CreateCube(0);
        PositionEntity(cubes[i], cube_x(i), cube_y(i), CUBE_Z, 0);
        EntityColor(cubes[i], cube_red(i), 255, 255);
    }
    double milliseconds = time_frames(draw);
    int lit = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        lit += (ReadPixel(i % WIDTH, i / WIDTH, FrontBuffer()) & 0xFFFFFF) != 0;
    printf("%.3f %d\n", milliseconds, lit);
    return 0;
}
