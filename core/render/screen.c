#include "core/render/screen.h"

#include <string.h>

#include "core/base/memory.h"
#include "core/base/scalar.h"
#include "core/desktop/driver.h"
#include "core/os/clock.h"
#include "core/render/compositor.h"
#include "core/render/shader.h"

enum { HELD_PAINTING_LIMIT = 16, SLOW_FRAME_LIMIT = 6 };

// Drawing for longer than this leaves a program too little of its frame.
#define SLOW_FRAME (CLOCK_FRAME * 3 / 4)

// A painting that has been put off, over those before it. The lowest covers the whole screen.
typedef struct Held {
    Painting painting;
    struct Held *under;
    int32_t depth, uses;
} Held;

// Its pixels are premultiplied exactly while a 3D picture lies under them.
typedef struct {
    PixelBuffer pixels;
    Held *held;       // that picture, if it is not on the GPU yet
    PixelRect extent; // with pixels.changed, all that is not transparent
    bool is_used;     // it has been drawn on, apart from what pixels.changed holds
} Layer;

struct Screen {
    Window *window;
    Layer front, back;
    Compositor compositor;
    Multisampling multisampling;
    int64_t drawing_time; // spent in OpenGL since the last showing
    int32_t slow_frames;  // in a row
    bool has_3d_this_frame;
    bool has_new_front;
};

static void let_go(Layer *layer) {
    for (Held *held = layer->held, *under; held && --held->uses == 0; held = under) {
        under = held->under;
        held->painting.release(held->painting.context);
        memory_free(held);
    }
    layer->held = NULL;
}

static bool create_layer(Layer *layer, int32_t width, int32_t height) {
    if (!pixels_create(&layer->pixels, width, height, PIXEL_OPAQUE))
        return false;
    layer->extent = layer->pixels.changed;
    layer->pixels.changed = (PixelRect){0};
    return true;
}

Screen *screen_create(Window *window, int32_t width, int32_t height) {
    Screen *screen = memory_allocate(sizeof *screen);
    if (!screen)
        return NULL;
    *screen = (Screen){.window = window};
    if (create_layer(&screen->front, width, height) && create_layer(&screen->back, width, height))
        return screen;
    screen_free(screen);
    return NULL;
}

void screen_free(Screen *screen) {
    if (!screen)
        return;
    if (screen->compositor.program && window_use_gl(screen->window))
        compositor_stop(&screen->compositor);
    let_go(&screen->front);
    let_go(&screen->back);
    pixels_free(&screen->front.pixels);
    pixels_free(&screen->back.pixels);
    memory_free(screen);
}

PixelBuffer *screen_front(Screen *screen) {
    return &screen->front.pixels;
}

PixelBuffer *screen_back(Screen *screen) {
    return &screen->back.pixels;
}

// Takes in what was drawn since the last time, and returns the whole extent.
static PixelRect settle(Screen *screen, Layer *layer) {
    if (!pixel_rect_is_empty(layer->pixels.changed)) {
        layer->is_used = true;
        screen->has_new_front |= layer == &screen->front;
    }
    layer->extent = pixel_rect_union(layer->extent, layer->pixels.changed);
    layer->pixels.changed = (PixelRect){0};
    return layer->extent;
}

static void make_transparent(Screen *screen, Layer *layer) {
    pixels_fill(&layer->pixels, settle(screen, layer), 0);
    layer->extent = layer->pixels.changed = (PixelRect){0};
    layer->pixels.is_premultiplied = true;
    layer->is_used = true;
}

static Layer *layer_over_3d(Screen *screen, const PixelBuffer *buffer) {
    if (!buffer->is_premultiplied)
        return NULL;
    return buffer == &screen->front.pixels ? &screen->front : buffer == &screen->back.pixels ? &screen->back : NULL;
}

void screen_discard(Screen *screen, const PixelBuffer *buffer) {
    Layer *layer = layer_over_3d(screen, buffer);
    if (layer) {
        let_go(layer);
        layer->pixels.is_premultiplied = false;
        layer->extent = pixels_bounds(buffer);
    }
}

// Does nothing unless the layer's picture is on the GPU.
static void merge(Screen *screen, Layer *layer) {
    if (!layer->pixels.is_premultiplied || layer->held)
        return;
    compositor_merge(&screen->compositor, layer == &screen->front, &layer->pixels, settle(screen, layer));
    screen_discard(screen, &layer->pixels);
}

static bool accept(Screen *screen, const char *error) {
    if (error)
        window_set_error(screen->window, error);
    return !error;
}

static bool use_compositor(Screen *screen) {
    const PixelBuffer *pixels = &screen->back.pixels;
    return window_use_gl(screen->window) &&
           (screen->compositor.program ||
            accept(screen, compositor_start(&screen->compositor, pixels->width, pixels->height)));
}

// New targets lose the depth buffer, so they are made only for a frame's first 3D.
static bool fit_targets(Screen *screen) {
    Compositor *compositor = &screen->compositor;
    PixelRect area = window_picture_area(screen->window);
    if (area.right - area.left <= compositor->screen_width ||
        max_int(area.right - area.left, area.bottom - area.top) > driver_texture_limit())
        area = pixels_bounds(&screen->back.pixels);
    int32_t width = area.right - area.left, height = area.bottom - area.top;
    bool is_multisampled = screen->multisampling != MULTISAMPLING_OFF;
    bool fits =
        width == compositor->width && height == compositor->height && is_multisampled == compositor->is_multisampled;
    if (compositor->back && (fits || screen->has_3d_this_frame))
        return true;
    merge(screen, &screen->front);
    merge(screen, &screen->back);
    return accept(screen, compositor_make_targets(compositor, width, height, is_multisampled));
}

static bool paint(Screen *screen, Painting painting) {
    const Compositor *compositor = &screen->compositor;
    const RenderTarget target = {compositor->back, compositor->width, compositor->height, compositor->screen_width,
                                 compositor->screen_height};
    glBindFramebuffer(GL_FRAMEBUFFER, compositor->back);
    return painting.paint(painting.context, &target) ||
           accept(screen, *shader_last_error()
                              ? shader_last_error()
                              : "there is not enough memory to draw the scene, here or on the graphics card");
}

static bool paint_held(Screen *screen, const Held *held) {
    return !held || (paint_held(screen, held->under) && paint(screen, held->painting));
}

// Puts the layer's picture on the GPU. There is one target to paint on, so the front's passes through the back's.
static bool catch_up(Screen *screen, Layer *layer) {
    if (!use_compositor(screen) || !fit_targets(screen))
        return false;
    if (!layer->held)
        return true;
    if (layer == &screen->front)
        merge(screen, &screen->back);
    if (!paint_held(screen, layer->held))
        return false;
    if (layer == &screen->front)
        compositor_flip(&screen->compositor);
    let_go(layer);
    return true;
}

bool screen_make_readable(Screen *screen, const PixelBuffer *buffer) {
    Layer *layer = layer_over_3d(screen, buffer);
    if (!layer)
        return true;
    if (!catch_up(screen, layer))
        return false;
    merge(screen, layer);
    return true;
}

static bool hold(Screen *screen, bool clears_all, Painting painting) {
    Layer *back = &screen->back;
    bool stacks = back->held && back->held->depth < HELD_PAINTING_LIMIT && pixel_rect_is_empty(settle(screen, back));
    Held *held = !window_is_visible(screen->window) && (clears_all || stacks) ? memory_allocate(sizeof *held) : NULL;
    if (!held)
        return false;
    if (clears_all)
        let_go(back);
    *held = (Held){painting, back->held, back->held ? back->held->depth + 1 : 1, 1};
    back->held = held;
    make_transparent(screen, back);
    return true;
}

bool screen_paint_3d(Screen *screen, bool clears_all, Painting painting) {
    if (hold(screen, clears_all, painting))
        return true;
    Layer *back = &screen->back;
    bool is_painted = catch_up(screen, back);
    if (is_painted) {
        if (!clears_all)
            compositor_draw_on_back(&screen->compositor, &back->pixels, settle(screen, back));
        make_transparent(screen, back);
        screen->has_3d_this_frame = true;
        int64_t start = clock_system_time();
        is_painted = paint(screen, painting);
        screen->drawing_time += clock_system_time() - start;
    }
    painting.release(painting.context);
    return is_painted;
}

void screen_set_multisampling(Screen *screen, Multisampling choice) {
    screen->multisampling = choice;
}

void screen_flip(Screen *screen) {
    Layer *front = &screen->front, *back = &screen->back;
    PixelRect extent = settle(screen, back);
    screen->has_3d_this_frame = false;
    if (!back->is_used)
        return;
    int64_t start = clock_system_time();
    let_go(front);
    front->held = back->held;
    if (back->held)
        back->held->uses++;
    else if (back->pixels.is_premultiplied && window_use_gl(screen->window))
        compositor_flip(&screen->compositor);
    screen->drawing_time += clock_system_time() - start;
    if (back->pixels.is_premultiplied)
        make_transparent(screen, front);
    for (int32_t y = extent.top; y < extent.bottom; y++)
        memcpy(pixels_row(&front->pixels, y) + extent.left, pixels_row(&back->pixels, y) + extent.left,
               (size_t)(extent.right - extent.left) * sizeof(Pixel));
    front->pixels.is_premultiplied = back->pixels.is_premultiplied;
    front->extent = extent;
    front->is_used = screen->has_new_front = true;
}

bool screen_needs_showing(const Screen *screen) {
    return screen->has_new_front || !pixel_rect_is_empty(screen->front.pixels.changed);
}

bool screen_is_blank(const Screen *screen) {
    return !screen->front.is_used && !screen_needs_showing(screen);
}

// Multisampling trebles a software renderer's work.
static void judge_frame(Screen *screen) {
    bool is_slow = screen->front.pixels.is_premultiplied && screen->drawing_time > SLOW_FRAME;
    screen->slow_frames = is_slow ? screen->slow_frames % SLOW_FRAME_LIMIT + 1 : 0;
    screen->drawing_time = 0;
    if (screen->slow_frames == SLOW_FRAME_LIMIT && screen->multisampling == MULTISAMPLING_IF_AFFORDABLE &&
        driver_is_software())
        screen->multisampling = MULTISAMPLING_OFF;
}

void screen_show(Screen *screen, bool avoids_tearing) {
    Window *window = screen->window;
    PixelRect extent = settle(screen, &screen->front);
    screen->has_new_front = false;
    if (window_is_minimised(window))
        return;
    if (!window_has_gl(window)) {
        window_show_pixels(window, &screen->front.pixels);
    } else if (use_compositor(screen)) {
        int64_t start = clock_system_time();
        compositor_draw_window(&screen->compositor, &screen->front.pixels, extent, window_picture_area(window));
        window_swap(window, avoids_tearing);
        screen->drawing_time += clock_system_time() - start;
        judge_frame(screen);
    }
}
