// Buttons, sliders and labels that are drawn and handled in one call each frame, on the current canvas.
#pragma once

#include "core/base/value.h"
#include "core/render/canvas.h"

#define WIDGET_TEXT 0xFFF2F4F8u
#define WIDGET_FAINT 0xFFA8B0C0u
#define WIDGET_ACCENT 0xFF4DA3FFu
#define WIDGET_ALERT 0xFFFF5A4Fu

// Zeroed at first.
typedef struct {
    int32_t x, y, dx, dy, wheel;
    bool is_down, was_pressed, was_released; // the left button; the last two in this frame
    bool is_panning;                         // the right or the middle one is down
    int32_t press_x, press_y;
    bool is_over_panel;    // found out while drawing
    bool press_is_claimed; // it began on a panel, so it is not for the scene
} Pointer;

// Once a frame, before any widget.
void pointer_read(Pointer *pointer);
// After all the widgets: whether the scene was clicked without a drag, and whether it is being dragged.
bool pointer_clicked_scene(const Pointer *pointer);
bool pointer_drags_scene(const Pointer *pointer);

// A backdrop. It keeps presses from the scene, unless `pointer` is NULL.
void widget_panel(Pointer *pointer, PixelRect rect);
// True when it is pressed.
bool widget_button(const Pointer *pointer, PixelRect rect, const char *label, bool is_lit);
// Draws a trough. While it is dragged it sets `fraction`, from 0 to 1, and is true.
bool widget_slider(const Pointer *pointer, PixelRect rect, float *fraction);
// A row of a list, which shows when it is hovered over or lit. True when it is pressed.
bool widget_row(const Pointer *pointer, PixelRect rect, bool is_lit);
// For a list of `count` rows: draws its scroll bar, uses up the wheel's clicks over it, and returns the new first row.
int32_t widget_scroll(Pointer *pointer, PixelRect rect, int32_t first, int32_t visible, int32_t count);
// At the left of the rectangle, and cut off by it.
void widget_text_within(PixelRect rect, Pixel color, StringView text);
// These return the width.
int32_t widget_label(int32_t x, int32_t y, Pixel color, const char *text);
int32_t widget_label_width(const char *text);
int32_t widget_text_width(StringView text);
int32_t widget_line_height(void);
// A panel of lines, as large as they need, whose first line is a heading.
void widget_note(Pointer *pointer, int32_t x, int32_t y, const char *lines);
