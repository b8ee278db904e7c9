// Images on the bodies of a 2D world. A shape that is fitted to one is made by public commands, so logs hold no images.
#include "generated/graphics/physics/images.h"

#include "commands/graphics/images.h"
#include "commands/graphics/physics/broken_images.h"
#include "commands/physics/world.h"
#include "core/collision/planar/trace.h"
#include "tumble/physics.h"

/*: topic 2D images */

/*: PhysicsBodyImage(body:body, image:image?, frame=0)
    Gives a body an image for DrawPhysicsImages to draw. The image is centred on the body, unless its handle has been
    moved from the top left corner: then the handle lies on the body.
    body: Which one.
    image: The image, or 0 for none. Bodies may share one.
    frame: [0..] Which of its frames.
    @fails the image has no such frame
    @2d AttachPhysicsEntity
    @readers GetPhysicsBodyImage GetPhysicsBodyImageFrame
    @see PhysicsBodyFitImage, DrawPhysicsImages
 */
void do_PhysicsBodyImage(Ref body, Image *image, int32_t frame) {
    if (image && !image_check_frame(image, frame))
        return;
    Look look = body_look(body);
    look.image = image ? image->handle : 0;
    look.frame = frame;
    body.world->display.break_image = broken_images_cut;
    body_set_look(body, look);
}

void read_PhysicsBodyImage(Ref body, int32_t *image, int32_t *frame) {
    Look look = body_look(body);
    *image = handle_find(look.image).object ? look.image : 0;
    *frame = *image ? look.frame : 0;
}

typedef struct {
    int32_t body;
    float density;
    CanvasPoint pivot;
    Vec2 scale;
    Silhouette silhouette;
    PixelRect extent; // of the solid pixels
} Fitting;

// From the image's pixels to the body's.
static Vec2 fitted_point(const Fitting *fitting, float x, float y) {
    return vec2((x - fitting->pivot.x) * fitting->scale.x, (y - fitting->pivot.y) * fitting->scale.y);
}

static void read_silhouette(Fitting *fitting, const Image *image, const PixelBuffer *frame) {
    uint8_t *solid = fitting->silhouette.solid;
    for (int32_t y = 0; y < frame->height; y++) {
        for (int32_t x = 0; x < frame->width; x++, solid++) {
            *solid = image_pixel_is_solid(image, pixels_row(frame, y)[x]);
            if (*solid)
                fitting->extent = pixel_rect_union(fitting->extent, (PixelRect){x, y, x + 1, y + 1});
        }
    }
}

static void fit_sized(const Fitting *fitting, int32_t shape_type) {
    PixelRect extent = fitting->extent;
    Vec2 middle =
        fitted_point(fitting, (float)(extent.left + extent.right) / 2, (float)(extent.top + extent.bottom) / 2);
    float width = (float)(extent.right - extent.left) * fabsf(fitting->scale.x);
    float height = (float)(extent.bottom - extent.top) * fabsf(fitting->scale.y);
    float shorter = min_float(width, height), longer = max_float(width, height);
    int32_t shape = shape_type == PHYSICS_BOX ? PhysicsBodyRect(fitting->body, width, height, fitting->density)
                    : shape_type == PHYSICS_SPHERE
                        ? PhysicsBodyCircle(fitting->body, shorter, fitting->density)
                        : PhysicsBodyCapsule2D(fitting->body, shorter, longer, fitting->density);
    if (shape)
        PhysicsShapeOffset(shape, middle.x, middle.y, 0, 0, 0,
                           shape_type == PHYSICS_CAPSULE && width > height ? 90 : 0);
}

static void add_polygon(const Fitting *fitting, const Vec2 *points, int32_t count) {
    int32_t geometry = CreatePhysicsGeometry();
    if (!geometry)
        return;
    for (int32_t i = 0; i < count && !command_has_failed(); i++) {
        Vec2 point = fitted_point(fitting, points[i].x, points[i].y);
        AddPhysicsVertex(geometry, point.x, point.y, 0, 0);
    }
    if (!command_has_failed())
        PhysicsBodyPolygon(fitting->body, geometry, fitting->density);
    FreePhysicsGeometry(geometry);
}

static void fit_traced(const Fitting *fitting, int32_t shape_type) {
    Region tracing = {0};
    OutlineError error = (shape_type == PHYSICS_HULL ? trace_hull : trace_islands)(fitting->silhouette, &tracing);
    if (error == OUTLINE_NO_MEMORY)
        command_fail_memory();
    else if (error)
        command_fail("body has an image whose outline is too ragged to trace; use PHYSICS_HULL");
    for (int32_t i = 0, start = 0; i < tracing.ends.count && !command_has_failed(); start = tracing.ends.items[i++])
        add_polygon(fitting, tracing.points.items + start, tracing.ends.items[i] - start);
    region_free(&tracing);
}

// Returns the first new shape. If any step fails, those already made are freed.
static int32_t fit(Ref body, const Fitting *fitting, int32_t shape_type) {
    int32_t old_count = body_of(body)->shape_count;
    if (shape_type == PHYSICS_HULL || shape_type == PHYSICS_MESH)
        fit_traced(fitting, shape_type);
    else
        fit_sized(fitting, shape_type);
    if (!command_has_failed())
        return GetPhysicsShape(fitting->body, old_count + 1);
    for (int32_t count = body_of(body)->shape_count; count > old_count; count--)
        FreePhysicsShape(GetPhysicsShape(fitting->body, count));
    return 0;
}

/*: PhysicsBodyFitImage(body:body, shape_type=PHYSICS_BOX, density#=10) -> shape
    Adds a shape that fits the body's scaled image, leaving out the pixels that are masked or transparent.
    body: A body that has an image.
    shape_type: PHYSICS_BOX is a rectangle, PHYSICS_SPHERE a circle as wide as the shorter side, PHYSICS_CAPSULE a
        capsule along the longer side, and PHYSICS_HULL a convex outline. PHYSICS_MESH follows the outline's dents too,
        keeps holes of 25 pixels or more, and adds polygons for each separate part, returning the first.
    density: [0..1e9] {density} Gives the body its mass.
    @fails shape_type is none of those
    @fails the body has no image, or its image has no solid pixel
    @fails the outline is too ragged to trace
    @changes
    @2d PhysicsBodyFit
    @see PhysicsBodyImage, MaskImage
 */
int32_t do_PhysicsBodyFitImage(Ref body, int32_t shape_type, float density) {
    if ((shape_type < PHYSICS_BOX || shape_type > PHYSICS_CAPSULE) && shape_type != PHYSICS_HULL &&
        shape_type != PHYSICS_MESH)
        return command_fail("shape_type must be PHYSICS_BOX, PHYSICS_SPHERE, PHYSICS_CAPSULE, PHYSICS_HULL or "
                            "PHYSICS_MESH, not %d",
                            shape_type);
    Look look = body_look(body);
    const Image *image = handle_find(look.image).object;
    if (!image)
        return command_fail("body has no image; give it one with PhysicsBodyImage");
    const PixelBuffer *frame = &image->frames[look.frame];
    uint8_t *solid = memory_allocate_items((size_t)frame->width, (size_t)frame->height);
    if (!solid)
        return command_fail_memory();
    Fitting fitting = {
        look.owner, density, image_pivot(image), {look.scale_x, look.scale_y}, {solid, frame->width, frame->height},
        {0}};
    read_silhouette(&fitting, image, frame);
    int32_t shape = pixel_rect_is_empty(fitting.extent)
                        ? command_fail("body has an image in which every pixel is masked or transparent; see MaskImage")
                        : fit(body, &fitting, shape_type);
    memory_free(solid);
    return shape;
}
