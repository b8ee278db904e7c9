// Drawing images, and asking whether they touch.
#include "generated/graphics/image_drawing.h"

#include "commands/graphics/display_state.h"
#include "commands/graphics/images.h"

/*: topic Images */

// x, y is the top left.
static void put_part(const Canvas *canvas, const Image *image, int32_t frame, int64_t x, int64_t y, PixelRect part,
                     bool is_block) {
    if (is_block)
        canvas_copy(canvas, x, y, &image->frames[frame], part);
    else
        canvas_draw_masked(canvas, x, y, &image->frames[frame], part, image->mask);
}

static void draw_part(PlacedImage placed, PixelRect part, bool is_block) {
    const Canvas *canvas = image_check_frame(placed.image, placed.frame) ? display_canvas() : NULL;
    if (canvas)
        put_part(canvas, placed.image, placed.frame, (int64_t)placed.x - placed.image->handle_x,
                 (int64_t)placed.y - placed.image->handle_y, part, is_block);
}

/*: Draw{Image,Block}(image:image, x, y, frame=0)
    Draws an image. DrawImage leaves out its masked pixels, and DrawBlock draws them too.
    image: What to draw.
    x, y: Where its handle goes.
    frame: Which frame, from 0.
    @see MaskImage, HandleImage
 */
void do_DrawImageBlock(Image *image, int32_t x, int32_t y, int32_t frame, int32_t which) {
    draw_part((PlacedImage){image, frame, x, y}, pixels_bounds(image->frames), which);
}

/*: Draw{ImageRect,BlockRect}(image:image, x, y, rect_x, rect_y, rect_width, rect_height, frame=0)
    Draws a part of an image. DrawImageRect leaves out its masked pixels, and DrawBlockRect draws them too.
    image: What to draw from.
    x, y: Where the part's top left goes, less the image's handle.
    rect_x, rect_y: The part's top left within the image.
    rect_width, rect_height: Its size.
    frame: Which frame, from 0.
 */
void do_DrawImageRectBlockRect(Image *image, int32_t x, int32_t y, int32_t rect_x, int32_t rect_y, int32_t rect_width,
                               int32_t rect_height, int32_t frame, int32_t which) {
    draw_part((PlacedImage){image, frame, x, y}, pixel_rect(rect_x, rect_y, rect_width, rect_height), which);
}

// The last of the positions `known` plus a multiple of `step` that is not past `edge`.
static int64_t first_tile(int64_t known, int32_t step, int32_t edge) {
    return edge - ((edge - known) % step + step) % step;
}

/*: Tile{Image,Block}(image:image, x=0, y=0, frame=0)
    Fills the viewport with copies of an image. TileImage leaves out its masked pixels, and TileBlock draws them too.
    image: What to draw.
    x, y: Where one copy's handle goes. Changing them scrolls the pattern.
    frame: Which frame, from 0.
 */
void do_TileImageBlock(Image *image, int32_t x, int32_t y, int32_t frame, int32_t which) {
    const Canvas *canvas = image_check_frame(image, frame) ? display_canvas() : NULL;
    if (!canvas)
        return;
    const Canvas unshifted = {.buffer = canvas->buffer, .clip = canvas->clip};
    PixelRect tile = pixels_bounds(image->frames), clip = canvas->clip;
    int64_t left = first_tile((int64_t)x + canvas->origin_x - image->handle_x, tile.right, clip.left);
    int64_t top = first_tile((int64_t)y + canvas->origin_y - image->handle_y, tile.bottom, clip.top);
    for (int64_t row = top; row < clip.bottom; row += tile.bottom)
        for (int64_t column = left; column < clip.right; column += tile.right)
            put_part(&unshifted, image, frame, column, row, tile, which);
}

/*: GrabImage(image:image, x, y, frame=0)
    Fills a frame with the pixels of the current buffer that it would cover if it were drawn.
    image: What to fill.
    x, y: Where its handle would go.
    frame: Which frame, from 0.
    @see CreateImage, CopyRect
 */
void do_GrabImage(Image *image, int32_t x, int32_t y, int32_t frame) {
    const PixelBuffer *source = image_check_frame(image, frame) ? display_readable(NULL) : NULL;
    if (!source)
        return;
    const Canvas *current = display_canvas(), target = canvas_of(&image->frames[frame]);
    canvas_copy(&target, (int64_t)image->handle_x - x - current->origin_x,
                (int64_t)image->handle_y - y - current->origin_y, source, pixels_bounds(source));
}

// A rectangle without area still overlaps one that it lies inside, so that a point can be tested.
static bool overlap(PixelRect a, PixelRect b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/*: RectsOverlap(x1, y1, width1, height1, x2, y2, width2, height2) -> int
    Whether two rectangles overlap. Those that only meet along a side do not.
    x1, y1: The first one's top left.
    width1, height1: Its size.
    x2, y2: The second one's top left.
    width2, height2: Its size.
 */
int32_t do_RectsOverlap(int32_t x1, int32_t y1, int32_t width1, int32_t height1, int32_t x2, int32_t y2, int32_t width2,
                        int32_t height2) {
    return overlap(pixel_rect(x1, y1, width1, height1), pixel_rect(x2, y2, width2, height2));
}

/*: ImagesOverlap(image1:image, x1, y1, image2:image, x2, y2) -> int
    Whether two images' rectangles overlap, masked pixels included.
    image1, image2: The images.
    x1, y1, x2, y2: Where each one's handle is.
    @see ImagesCollide
 */
int32_t do_ImagesOverlap(Image *image1, int32_t x1, int32_t y1, Image *image2, int32_t x2, int32_t y2) {
    return overlap(image_bounds((PlacedImage){image1, 0, x1, y1}), image_bounds((PlacedImage){image2, 0, x2, y2}));
}

/*: ImagesCollide(image1:image, x1, y1, frame1, image2:image, x2, y2, frame2) -> int
    Whether two images have unmasked pixels in the same place.
    image1, image2: The images.
    x1, y1, x2, y2: Where each one's handle is.
    frame1, frame2: Which frame of each, from 0.
    @see ImagesOverlap
 */
int32_t do_ImagesCollide(Image *image1, int32_t x1, int32_t y1, int32_t frame1, Image *image2, int32_t x2, int32_t y2,
                         int32_t frame2) {
    return image_check_frame(image1, frame1) && image_check_frame(image2, frame2) &&
           image_touches_image((PlacedImage){image1, frame1, x1, y1}, (PlacedImage){image2, frame2, x2, y2});
}

/*: ImageRectOverlap(image:image, x, y, rect_x, rect_y, rect_width, rect_height) -> int
    Whether an image's rectangle, masked pixels included, overlaps another rectangle.
    image: The image.
    x, y: Where its handle is.
    rect_x, rect_y: The other's top left.
    rect_width, rect_height: Its size.
    @see ImageRectCollide
 */
int32_t do_ImageRectOverlap(Image *image, int32_t x, int32_t y, int32_t rect_x, int32_t rect_y, int32_t rect_width,
                            int32_t rect_height) {
    return overlap(image_bounds((PlacedImage){image, 0, x, y}), pixel_rect(rect_x, rect_y, rect_width, rect_height));
}

/*: ImageRectCollide(image:image, x, y, frame, rect_x, rect_y, rect_width, rect_height) -> int
    Whether an image has an unmasked pixel in a rectangle.
    image: The image.
    x, y: Where its handle is.
    frame: Which frame, from 0.
    rect_x, rect_y: The rectangle's top left.
    rect_width, rect_height: Its size.
    @see ImageRectOverlap
 */
int32_t do_ImageRectCollide(Image *image, int32_t x, int32_t y, int32_t frame, int32_t rect_x, int32_t rect_y,
                            int32_t rect_width, int32_t rect_height) {
    return image_check_frame(image, frame) &&
           image_touches_rect((PlacedImage){image, frame, x, y}, pixel_rect(rect_x, rect_y, rect_width, rect_height));
}
