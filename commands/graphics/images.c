// Making, saving, freeing and reshaping images.
#include "generated/graphics/images.h"

#include "commands/graphics/images.h"
#include "commands/graphics/picture_files.h"
#include "commands/graphics/state.h"
#include "core/base/elementary.h"

/*: topic Images */

/*: kind image struct Image *
    @noun an image
    @from CreateImage, or LoadImage, which gives 0 if it cannot read the file
 */

static void destroy_image(void *object) {
    Image *image = object;
    for (int32_t i = 0; i < image->frame_count; i++)
        display_forget_buffer(&image->frames[i]);
    image_free(image);
}

static const OwnedKind IMAGE_KIND = {KIND_IMAGE, destroy_image};

static int32_t publish(Image *image) {
    int32_t handle = owned_add(&graphics.mode.images, &IMAGE_KIND, image);
    if (image && handle)
        image->handle = handle;
    return handle;
}

static int32_t publish_new(Image *image) {
    if (image && graphics.display.centres_image_handles)
        do_MidHandle(image);
    return publish(image);
}

// Black stands for transparency only in a picture that has none of its own.
static int32_t publish_loaded(Image *image, bool has_alpha) {
    if (image && has_alpha)
        image->mask = IMAGE_NO_MASK;
    return publish_new(image);
}

/*: CreateImage(width, height, frames=1) -> image
    Makes a black image. Black is masked, so it is invisible until something is drawn on it.
    width, height: [0..16384] Its size in pixels. 0 is taken as 1.
    frames: [1..65536] How many pictures it holds.
    @see ImageBuffer, GrabImage
 */
int32_t do_CreateImage(int32_t width, int32_t height, int32_t frames) {
    width = width ? width : 1;
    height = height ? height : 1;
    if ((int64_t)width * height * frames > IMAGE_PIXEL_LIMIT)
        return command_fail("%d frames of %d by %d are too many; an image holds at most %d pixels", frames, width,
                            height, IMAGE_PIXEL_LIMIT);
    return publish_new(image_create(width, height, frames));
}

/*: LoadImage(file$) -> image
    Loads a picture, and returns 0 if it cannot be read. Black is masked, unless it has transparency of its own.
    file: A BMP, PNG, JPEG, GIF, TGA, PCX or DDS file.
    @see DrawImage, MaskImage
 */
int32_t do_LoadImage(StringView file) {
    PixelBuffer picture;
    bool has_alpha;
    if (!picture_file_load(&picture, file, &has_alpha))
        return 0;
    Image *image = image_from_cells(&picture, picture.width, picture.height, 0, 1);
    pixels_free(&picture);
    return publish_loaded(image, has_alpha);
}

/*: LoadAnimImage(file$, cell_width, cell_height, first, count) -> image
    Loads frames from a grid of pictures. Returns 0 if the file cannot be read or has too few cells.
    file: A BMP, PNG, JPEG, GIF, TGA, PCX or DDS file.
    cell_width, cell_height: [1..16384] The size of a frame in pixels.
    first: [0..] The first cell to take, counting from 0 along each row.
    count: [1..65536] How many to take.
 */
int32_t do_LoadAnimImage(StringView file, int32_t cell_width, int32_t cell_height, int32_t first, int32_t count) {
    PixelBuffer sheet;
    bool has_alpha;
    if (!picture_file_load(&sheet, file, &has_alpha))
        return 0;
    TextureCells cells = {cell_width, cell_height, first, count};
    int32_t handle = loading_report(file, picture_check_cells(&sheet, cells))
                         ? publish_loaded(image_from_cells(&sheet, cell_width, cell_height, first, count), has_alpha)
                         : 0;
    pixels_free(&sheet);
    return handle;
}

/*: CopyImage(image:image) -> image
    Makes a separate image with the same frames, mask and handle.
    image: What to copy.
 */
int32_t do_CopyImage(Image *image) {
    return publish(image_copy(image));
}

/*: FreeImage(image)
    Frees an image.
    image: An image. 0, or one that is already freed, is ignored.
 */
void do_FreeImage(int32_t image) {
    owned_free(&IMAGE_KIND, image);
}

/*: SaveImage(image:image, file$, frame=0) -> int
    Saves a frame as a picture. Returns False if the file cannot be written.
    image: What to save.
    file: A name that ends in .png or .jpg gives that format, and any other a BMP.
    frame: Which frame, from 0.
 */
int32_t do_SaveImage(Image *image, StringView file, int32_t frame) {
    return image_check_frame(image, frame) && picture_file_save(&image->frames[frame], file);
}

/*: ImageBuffer(image:image, frame=0) -> buffer
    The buffer through which a frame is drawn on or read.
    image: The image.
    frame: Which frame, from 0.
    @see SetBuffer
 */
int32_t do_ImageBuffer(Image *image, int32_t frame) {
    return image_check_frame(image, frame) ? display_buffer_handle(&image->frames[frame]) : 0;
}

/*: Image{Width,Height}(image:image) -> int
    An image's size in pixels.
    image: The image.
 */
int32_t do_ImageWidthHeight(Image *image, int32_t which) {
    return which == 0 ? image->frames[0].width : image->frames[0].height;
}

/*: MaskImage(image:image, red, green, blue)
    Chooses the colour that DrawImage leaves out and collisions ignore. It is black at first.
    image: The image.
    red, green, blue: From 0 to 255.
 */
void do_MaskImage(Image *image, int32_t red, int32_t green, int32_t blue) {
    image->mask = pixel_pack(red, green, blue) & PIXEL_RGB;
}

/*: HandleImage(image:image, x, y)
    Chooses the point by which an image is placed, turned and scaled. It is the top left at first.
    image: The image.
    x, y: In pixels from its top left.
    @see MidHandle
 */
void do_HandleImage(Image *image, int32_t x, int32_t y) {
    image->handle_x = x;
    image->handle_y = y;
}

/*: MidHandle(image:image)
    Puts an image's handle at its centre.
    image: The image.
    @see HandleImage, AutoMidHandle
 */
void do_MidHandle(Image *image) {
    do_HandleImage(image, image->frames[0].width / 2, image->frames[0].height / 2);
}

/*: AutoMidHandle(enable)
    Chooses whether images that are loaded or created from now on have their handles at their centres.
    enable: True or False.
 */
void do_AutoMidHandle(int32_t enable) {
    graphics.display.centres_image_handles = enable;
}

/*: Image{XHandle,YHandle}(image:image) -> int
    Where an image's handle is, in pixels from its top left.
    image: The image.
 */
int32_t do_ImageXHandleYHandle(Image *image, int32_t which) {
    return which == 0 ? image->handle_x : image->handle_y;
}

static void transform(Image *image, ImageTransform matrix) {
    Canvas *canvas = display_edit_canvas();
    if (!canvas)
        return;
    ImageTransformStatus status = image_transform(image, matrix, !graphics.display.transforms_images_unfiltered);
    if (status == IMAGE_TOO_LARGE)
        command_fail("the image would be more than %d pixels across, or %d in all", PIXELS_SIDE_LIMIT,
                     IMAGE_PIXEL_LIMIT);
    if (status == IMAGE_NO_MEMORY)
        command_fail_memory();
    // The old viewport may not fit the frame that is being drawn on.
    for (int32_t i = 0; status == IMAGE_TRANSFORMED && i < image->frame_count; i++)
        if (canvas->buffer == &image->frames[i])
            *canvas = canvas_of(canvas->buffer);
}

/*: TFormImage(image:image, a#, b#, c#, d#)
    Redraws an image through a 2 by 2 matrix, about its handle: the point x,y goes to a*x+b*y, c*x+d*y.
    image: The image.
    a, b, c, d: The matrix.
    @see TFormFilter
 */
void do_TFormImage(Image *image, float a, float b, float c, float d) {
    transform(image, (ImageTransform){(double)a, (double)b, (double)c, (double)d});
}

/*: ScaleImage(image:image, x_scale#, y_scale#)
    Redraws an image larger or smaller, about its handle.
    image: The image.
    x_scale, y_scale: 1 keeps the size, and a negative number mirrors.
    @see ResizeImage, TFormFilter
 */
void do_ScaleImage(Image *image, float x_scale, float y_scale) {
    do_TFormImage(image, x_scale, 0, 0, y_scale);
}

/*: ResizeImage(image:image, width#, height#)
    Redraws an image at a new size.
    image: The image.
    width, height: In pixels.
    @see ScaleImage, TFormFilter
 */
void do_ResizeImage(Image *image, float width, float height) {
    transform(image, (ImageTransform){.xx = (double)width / image->frames[0].width,
                                      .yy = (double)height / image->frames[0].height});
}

/*: RotateImage(image:image, angle#)
    Redraws an image turned about its handle. It grows and blurs each time, so turn a fresh copy for each angle.
    image: The image.
    angle: {degrees} Clockwise.
    @see CopyImage, TFormFilter
 */
void do_RotateImage(Image *image, float angle) {
    SineCosine turn = exact_sincos_degrees((double)angle);
    transform(image, (ImageTransform){turn.cosine, -turn.sine, turn.sine, turn.cosine});
}

/*: TFormFilter(enable)
    Chooses whether scaling and turning images blends neighbouring pixels. It does at first.
    enable: True or False.
 */
void do_TFormFilter(int32_t enable) {
    graphics.display.transforms_images_unfiltered = !enable;
}
