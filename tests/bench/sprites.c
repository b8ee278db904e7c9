// 2000 turned sprites of 32 pixels at 1280 by 720, drawn by Tumble and by SDL's software renderer. It uses only release
// 1's commands, so it can be built against that too. Each figure is the least processor time of several frames.
#include <SDL.h>
#include <stdio.h>
#include <time.h>

#include "tumble/graphics.h"
#include "tumble/physics.h"

enum { WIDTH = 1280, HEIGHT = 720, SIDE = 32, COUNT = 2000, FRAMES = 20 };

static SDL_Renderer *renderer;
static SDL_Texture *texture;
static int world;

static SDL_FRect place_of(int sprite) {
    return (SDL_FRect){(float)(sprite * 617 % (WIDTH - SIDE)) + 0.3f, (float)(sprite * 283 % (HEIGHT - SIDE)) + 0.6f,
                       SIDE, SIDE};
}

static float radians_of(int sprite) {
    return (float)sprite * 0.37f + 0.1f;
}

// A crate with its corners cut off, so that it has clear pixels too.
static uint32_t pixel_of(int x, int y) {
    return abs(2 * x + 1 - SIDE) + abs(2 * y + 1 - SIDE) > 2 * SIDE - 12 ? 0
                                                                         : 0xFF000040u | (uint32_t)(x << 19 | y << 11);
}

static void draw_with_tumble(void) {
    DrawPhysicsImages(world);
}

static void draw_with_sdl(void) {
    for (int i = 0; i < COUNT; i++) {
        SDL_FRect place = place_of(i);
        SDL_RenderCopyExF(renderer, texture, NULL, &place, (double)PhysicsDegrees(radians_of(i)), NULL, SDL_FLIP_NONE);
    }
    SDL_RenderFlush(renderer);
}

static void report(const char *name, void (*draw)(void)) {
    clock_t least = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        clock_t start = clock();
        draw();
        clock_t taken = clock() - start;
        least = frame == 0 || taken < least ? taken : least;
    }
    printf("%-28s %6.1f ms\n", name, 1000.0 * (double)least / CLOCKS_PER_SEC);
}

int main(void) {
    uint32_t pixels[SIDE * SIDE];
    int image = CreateImage(SIDE, SIDE, 1);
    for (int i = 0; i < SIDE * SIDE; i++)
        WritePixel(i % SIDE, i / SIDE, (int)(pixels[i] = pixel_of(i % SIDE, i / SIDE)), ImageBuffer(image, 0));
    SetBuffer(ImageBuffer(CreateImage(WIDTH, HEIGHT, 1), 0));
    world = CreatePhysicsWorld2D(50, 0, 0);
    for (int i = 0; i < COUNT; i++) {
        int body = CreatePhysicsBody2D(world, place_of(i).x + SIDE / 2.0f, place_of(i).y + SIDE / 2.0f, PHYSICS_STATIC);
        PhysicsBodyAngle(body, radians_of(i));
        PhysicsBodyImage(body, image, 0);
    }
    printf("%d turned sprites of %d pixels, at %d by %d\n", COUNT, SIDE, WIDTH, HEIGHT);
    report("Tumble, smooth", draw_with_tumble);
    renderer = SDL_CreateSoftwareRenderer(SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_RGB888));
    texture =
        renderer ? SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, SIDE, SIDE) : NULL;
    if (!texture) {
        fprintf(stderr, "%s\n", SDL_GetError());
        return 1;
    }
    SDL_UpdateTexture(texture, NULL, pixels, SIDE * sizeof *pixels);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    report("SDL's software, smooth", draw_with_sdl);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeNearest);
    report("SDL's software, nearest", draw_with_sdl);
    return 0;
}
