// Buffers, which are the screen's two and each frame of an image or texture, and their single pixels.
#include "generated/graphics/buffers.h"

#include "commands/graphics/display_state.h"
#include "commands/graphics/picture_files.h"
#include "commands/scene/current.h"

/*: topic Buffers and pixels */

/*: kind buffer struct PixelBuffer *
    @noun a buffer
    @from BackBuffer, FrontBuffer, ImageBuffer or TextureBuffer
 */

/*: FrontBuffer() -> buffer
    The buffer that the window shows.
    @see SetBuffer
 */
int32_t do_FrontBuffer(void) {
    Screen *screen = display_screen();
    return screen ? display_buffer_handle(screen_front(screen)) : 0;
}

/*: BackBuffer() -> buffer
    The buffer that RenderWorld draws on, and Flip shows.
    @see SetBuffer
 */
int32_t do_BackBuffer(void) {
    Screen *screen = display_screen();
    return screen ? display_buffer_handle(screen_back(screen)) : 0;
}

/*: GraphicsBuffer() -> buffer
    The buffer that is being drawn on.
 */
int32_t do_GraphicsBuffer(void) {
    const Canvas *canvas = display_canvas();
    return canvas ? display_buffer_handle(canvas->buffer) : 0;
}

/*: SetBuffer(buffer:buffer)
    Chooses where drawing goes, and resets Origin, Viewport and the cursor of Print.
    buffer: What to draw on.
    @see BackBuffer, ImageBuffer
 */
void do_SetBuffer(PixelBuffer *buffer) {
    Canvas *canvas = display_edit_canvas();
    if (canvas)
        *canvas = canvas_of(buffer);
    scene_current()->has_viewport = false;
    display_pen()->cursor_x = display_pen()->cursor_y = 0;
}

/*: LockBuffer(buffer:buffer=0)
    Has no effect: pixels can be read and written at full speed without it.
    buffer: A buffer, or 0 for the current one.
 */
void do_LockBuffer(PixelBuffer *buffer) {
    (void)buffer;
}

/*: UnlockBuffer(buffer:buffer=0)
    Has no effect, like LockBuffer.
    buffer: A buffer, or 0 for the current one.
 */
void do_UnlockBuffer(PixelBuffer *buffer) {
    (void)buffer;
}

// Origin and Viewport belong to the current buffer, and the Fast commands ignore them. `whole` is room for the result
// where they do not apply. NULL after refusing the running command.
static inline const Canvas *find_canvas(Canvas *whole, PixelBuffer *buffer, bool is_fast) {
    const Canvas *current = display_canvas();
    if (!current || (!is_fast && (!buffer || buffer == current->buffer)))
        return current;
    *whole = canvas_of(buffer ? buffer : current->buffer);
    return whole;
}

static Pixel read_pixel(int32_t x, int32_t y, PixelBuffer *buffer, bool is_fast) {
    Canvas whole;
    const Canvas *canvas = find_canvas(&whole, buffer, is_fast);
    if (!canvas || (canvas->buffer->is_premultiplied && !display_readable(canvas->buffer)))
        return 0;
    int64_t column = (int64_t)x + canvas->origin_x, row = (int64_t)y + canvas->origin_y;
    if (!pixel_rect_contains(canvas->clip, column, row))
        return PIXEL_OPAQUE;
    return pixels_row(canvas->buffer, (int32_t)row)[column];
}

static void write_pixel(int32_t x, int32_t y, Pixel pixel, PixelBuffer *buffer, bool is_fast) {
    Canvas whole;
    const Canvas *canvas = find_canvas(&whole, buffer, is_fast);
    if (canvas)
        canvas_plot(canvas, x, y, canvas->buffer->keeps_alpha ? pixel : pixel | PIXEL_OPAQUE);
}

/*: ReadPixel{,Fast}(x, y, buffer:buffer=0) -> int
    A pixel as $AARRGGBB. One outside the buffer or viewport is opaque black. The Fast form ignores Origin and Viewport.
    x, y: Which pixel.
    buffer: A buffer, or 0 for the current one.
    @see WritePixel, GetColor
 */
int32_t do_ReadPixelFast(int32_t x, int32_t y, PixelBuffer *buffer, int32_t which) {
    return (int32_t)read_pixel(x, y, buffer, which);
}

/*: WritePixel{,Fast}(x, y, argb, buffer:buffer=0)
    Sets a pixel, unless it is outside the buffer or viewport. The Fast form ignores Origin and Viewport.
    x, y: Which pixel.
    argb: Its colour as $AARRGGBB. Only a texture with alpha or a mask keeps the AA.
    buffer: A buffer, or 0 for the current one.
    @see ReadPixel, Plot
 */
void do_WritePixelFast(int32_t x, int32_t y, int32_t argb, PixelBuffer *buffer, int32_t which) {
    write_pixel(x, y, (Pixel)argb, buffer, which);
}

/*: CopyPixel{,Fast}(src_x, src_y, src_buffer:buffer?, dest_x, dest_y, dest_buffer:buffer=0)
    Reads a pixel and writes it elsewhere. The Fast form ignores Origin and Viewport.
    src_x, src_y: The pixel to read.
    dest_x, dest_y: The pixel to write.
    src_buffer, dest_buffer: A buffer, or 0 for the current one.
 */
void do_CopyPixelFast(int32_t src_x, int32_t src_y, PixelBuffer *src_buffer, int32_t dest_x, int32_t dest_y,
                      PixelBuffer *dest_buffer, int32_t which) {
    Pixel pixel = read_pixel(src_x, src_y, src_buffer, which);
    if (!command_has_failed())
        write_pixel(dest_x, dest_y, pixel, dest_buffer, which);
}

/*: GetColor(x, y)
    Sets the drawing colour to that of a pixel of the current buffer.
    x, y: Which pixel.
    @see ColorRed
 */
void do_GetColor(int32_t x, int32_t y) {
    Pixel pixel = read_pixel(x, y, NULL, false);
    if (!command_has_failed())
        display_pen()->color = pixel | PIXEL_OPAQUE;
}

/*: CopyRect(source_x, source_y, width, height, dest_x, dest_y, src_buffer:buffer=0, dest_buffer:buffer=0)
    Copies a rectangle of pixels, within one buffer or between two. Copying from the back buffer to a texture's is how
    a rendered picture becomes a texture.
    source_x, source_y: Its top left.
    width, height: Its size.
    dest_x, dest_y: Where its top left goes.
    src_buffer, dest_buffer: A buffer, or 0 for the current one.
 */
void do_CopyRect(int32_t source_x, int32_t source_y, int32_t width, int32_t height, int32_t dest_x, int32_t dest_y,
                 PixelBuffer *src_buffer, PixelBuffer *dest_buffer) {
    const PixelBuffer *source = display_readable(src_buffer);
    Canvas whole;
    const Canvas *canvas = source ? find_canvas(&whole, dest_buffer, false) : NULL;
    if (canvas)
        canvas_copy(canvas, dest_x, dest_y, source, pixel_rect(source_x, source_y, width, height));
}

/*: LoadBuffer(buffer:buffer, file$) -> int
    Fills a buffer with a picture, stretched to fit. Returns False if the file cannot be read.
    buffer: What to fill.
    file: A BMP, PNG, JPEG, GIF, TGA, PCX or DDS file.
 */
int32_t do_LoadBuffer(PixelBuffer *buffer, StringView file) {
    PixelBuffer picture, fitted;
    if (!picture_file_load(&picture, file, NULL))
        return false;
    bool is_fitted = pixels_create_resized(&fitted, &picture, buffer->width, buffer->height);
    pixels_free(&picture);
    if (!is_fitted)
        return command_fail_memory();
    const Canvas canvas = canvas_of(buffer);
    canvas_copy(&canvas, 0, 0, &fitted, pixels_bounds(&fitted));
    pixels_free(&fitted);
    return true;
}

/*: SaveBuffer(buffer:buffer, file$) -> int
    Saves a buffer as a picture. Returns False if the file cannot be written.
    buffer: What to save.
    file: A name that ends in .png or .jpg gives that format, and any other a BMP.
    @see SaveImage
 */
int32_t do_SaveBuffer(PixelBuffer *buffer, StringView file) {
    return display_readable(buffer) && picture_file_save(buffer, file);
}
