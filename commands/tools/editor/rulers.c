#include "commands/tools/editor/rulers.h"

#include <stdio.h>

#include "commands/tools/editor/lens.h"

#define RULER_FACE 0xFF262C3Au

enum { RULER_HEIGHT = 18, RULER_WIDTH = 38, TICK_LENGTH = 4, LEAST_LABEL_SPACING = 60, TICKS_A_LABEL = 5 };

// 1, 2 or 5 times a power of ten.
static double label_step(double least) {
    double step = 1e-3;
    for (int32_t i = 0; step < least; i++)
        step *= i % 3 == 1 ? 2.5 : 2;
    return step;
}

// They lie along the bottom and the right, away from the corner at which a game's screen starts.
static void draw_ruler(const Editor *editor, bool is_upright) {
    PixelRect band =
        is_upright ? (PixelRect){scene_right() - RULER_WIDTH, SCENE_TOP, scene_right(), scene_bottom() - RULER_HEIGHT}
                   : (PixelRect){SCENE_LEFT, scene_bottom() - RULER_HEIGHT, scene_right(), scene_bottom()};
    double point = (double)lens_pixel_size(editor), tick = label_step(LEAST_LABEL_SPACING * point) / TICKS_A_LABEL;
    double start =
        (double)(vec3_component(view_point_at(&editor->view, 0, 0), is_upright) * model_scale(&editor->model));
    Pointer pointer = ui_pointer(&editor->controls.pointer);
    fill_rect(band, RULER_FACE);
    for (int64_t n = (int64_t)floor(start / tick), at;
         (at = llround(((double)n * tick - start) / point)) < (is_upright ? band.bottom : band.right); n++) {
        int32_t length = n % TICKS_A_LABEL ? TICK_LENGTH : is_upright ? RULER_WIDTH : RULER_HEIGHT;
        char label[32];
        snprintf(label, sizeof label, "%g", (double)n * tick);
        fill_rect(pixel_rect_intersect(band, is_upright ? pixel_rect(band.left, at, length, 1)
                                                        : pixel_rect(at, band.top, 1, length)),
                  WIDGET_FAINT);
        if (n % TICKS_A_LABEL == 0 && at >= (is_upright ? band.top : band.left))
            text_draw(pixel_rect_intersect(
                          band, is_upright ? pixel_rect(band.left + TICK_LENGTH + 1, at + 1, RULER_WIDTH, LINE_POINTS)
                                           : pixel_rect(at + 3, band.top + 3, LEAST_LABEL_SPACING, LINE_POINTS)),
                      WIDGET_FAINT, label);
    }
    fill_rect(pixel_rect_intersect(band, is_upright ? pixel_rect(band.left, pointer.y, RULER_WIDTH, 1)
                                                    : pixel_rect(pointer.x, band.top, 1, RULER_HEIGHT)),
              EDITOR_MARK);
}

bool rulers_describe_pointer(const Editor *editor, char *text, size_t size) {
    Pointer pointer = ui_pointer(&editor->controls.pointer);
    Vec3 point;
    if (!pixel_rect_contains((PixelRect){SCENE_LEFT, SCENE_TOP, scene_right(), scene_bottom()}, pointer.x, pointer.y))
        return false;
    lens_pick(editor, &point);
    if (model_is_planar(&editor->model))
        snprintf(text, size, "%.0f, %.0f", (double)round_to_step(point.x, 1), (double)round_to_step(point.y, 1));
    else
        snprintf(text, size, "%.2f, %.2f, %.2f", (double)round_to_step(point.x, 0.01),
                 (double)round_to_step(point.y, 0.01), (double)round_to_step(point.z, 0.01));
    return true;
}

void rulers_draw(const Editor *editor) {
    bool is_planar = model_is_planar(&editor->model);
    char text[128];
    for (int32_t side = 0; is_planar && side < 2; side++)
        draw_ruler(editor, side);
    if (!rulers_describe_pointer(editor, text, sizeof text))
        return;
    PixelRect rect =
        pixel_rect(SCENE_LEFT, scene_bottom() - RULER_HEIGHT * (1 + is_planar), label_width(text) + 12, RULER_HEIGHT);
    fill_rect(rect, RULER_FACE);
    text_draw_from(rect, rect.left + 6, WIDGET_TEXT, text);
}
