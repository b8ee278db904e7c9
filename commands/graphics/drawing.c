// Colours, shapes, and the choice of where they are drawn.
#include "generated/graphics/drawing.h"

#include "commands/graphics/display_state.h"
#include "commands/scene/current.h"

/*: topic Drawing */

/*: Color(red, green, blue)
    Sets the colour of shapes and text. It is white at first.
    red, green, blue: From 0 to 255.
    @see ClsColor, GetColor
 */
void do_Color(int32_t red, int32_t green, int32_t blue) {
    display_pen()->color = pixel_pack(red, green, blue);
}

/*: Color{Red,Green,Blue}() -> int
    A part of the drawing colour, from 0 to 255.
 */
int32_t do_ColorRedGreenBlue(int32_t which) {
    return (int32_t)(display_color() >> 8 * (2 - which) & 255);
}

/*: ClsColor(red, green, blue)
    Sets the colour that Cls fills with. It is black at first.
    red, green, blue: From 0 to 255.
 */
void do_ClsColor(int32_t red, int32_t green, int32_t blue) {
    display_pen()->clear_color = pixel_pack(red, green, blue);
}

/*: Cls()
    Fills the current buffer's viewport with the ClsColor.
 */
void do_Cls(void) {
    const Canvas *canvas = display_canvas();
    if (!canvas)
        return;
    PixelRect all = pixels_bounds(canvas->buffer);
    if (memcmp(&all, &canvas->clip, sizeof all) == 0)
        screen_discard(display_screen(), canvas->buffer);
    pixels_fill(canvas->buffer, canvas->clip, display_pen()->clear_color);
}

/*: Plot(x, y)
    Draws one pixel.
    x, y: Where, from the top left.
 */
void do_Plot(int32_t x, int32_t y) {
    const Canvas *canvas = display_canvas();
    if (canvas)
        canvas_plot(canvas, x, y, display_color());
}

/*: Line(x1, y1, x2, y2)
    Draws a line one pixel thick, including both ends.
    x1, y1: One end.
    x2, y2: The other.
 */
void do_Line(int32_t x1, int32_t y1, int32_t x2, int32_t y2) {
    const Canvas *canvas = display_canvas();
    if (canvas)
        canvas_line(canvas, x1, y1, x2, y2, display_color());
}

/*: Rect(x, y, width, height, solid=1)
    Draws a rectangle.
    x, y: Its top left.
    width, height: Its size. Nothing is drawn unless both are above 0.
    solid: False for only its outline.
 */
void do_Rect(int32_t x, int32_t y, int32_t width, int32_t height, int32_t solid) {
    const Canvas *canvas = display_canvas();
    if (canvas)
        (solid ? canvas_fill_rect : canvas_outline_rect)(canvas, x, y, width, height, display_color());
}

/*: Oval(x, y, width, height, solid=1)
    Draws the ellipse that fits in a rectangle.
    x, y: The rectangle's top left.
    width, height: Its size. Nothing is drawn unless both are above 0.
    solid: False for only its outline.
 */
void do_Oval(int32_t x, int32_t y, int32_t width, int32_t height, int32_t solid) {
    const Canvas *canvas = display_canvas();
    if (canvas)
        canvas_oval(canvas, x, y, width, height, solid, display_color());
}

/*: Origin(x, y)
    Shifts all later drawing, until the next SetBuffer.
    x, y: The pixel of the buffer that 0,0 is to mean.
    @see Viewport
 */
void do_Origin(int32_t x, int32_t y) {
    Canvas *canvas = display_edit_canvas();
    if (canvas) {
        canvas->origin_x = x;
        canvas->origin_y = y;
    }
}

/*: Viewport(x, y, width, height)
    Confines all later drawing to a rectangle, until the next SetBuffer.
    x, y: Its top left in the buffer, whatever the Origin.
    width, height: Its size.
    @see Origin
 */
void do_Viewport(int32_t x, int32_t y, int32_t width, int32_t height) {
    Canvas *canvas = display_edit_canvas();
    if (!canvas)
        return;
    PixelRect clip = canvas->clip =
        pixel_rect_intersect(pixels_bounds(canvas->buffer), pixel_rect(x, y, width, height));
    Scene *scene = scene_current();
    scene->has_viewport = true;
    scene->viewport = (CameraArea){clip.left, clip.top, clip.right - clip.left, clip.bottom - clip.top};
}
