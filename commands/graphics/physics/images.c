// Images on the bodies of a 2D world. A shape that is fitted to one is made by public commands, so logs hold no images.
#include "generated/graphics/physics/images.h"

#include "commands/graphics/display.h"
#include "commands/graphics/images.h"
#include "commands/graphics/physics/painter.h"
#include "core/base/elementary.h"
#include "core/collision/planar/trace.h"
#include "tumble/physics.h"

// Freed bodies' entries are kept until there are this many, since a snapshot may bring the bodies back.
enum { SPARE_ENTRY_LIMIT = 4096 };

// Where the body's entry is, or would go.
static int32_t entry_index(const PhysicsDisplay *display, int32_t body) {
    int32_t low = 0, high = display->images.count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (display->images.items[middle].body < body)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static BodyImage *find_entry(const PhysicsDisplay *display, int32_t body) {
    int32_t index = entry_index(display, body);
    return index < display->images.count && display->images.items[index].body == body ? &display->images.items[index]
                                                                                      : NULL;
}

// NULL if there is no entry, or its image has been freed.
static const Image *image_of(const BodyImage *entry) {
    return entry ? handle_find(entry->image).object : NULL;
}

static BodyImage *add_entry(PhysicsWorld *world, int32_t body) {
    PhysicsDisplay *display = &world->display;
    if (display->images.count > 2 * world->core->body_ids.count + SPARE_ENTRY_LIMIT) {
        int32_t kept = 0;
        for (int32_t i = 0; i < display->images.count; i++)
            if (handle_find(display->images.items[i].body).object)
                display->images.items[kept++] = display->images.items[i];
        display->images.count = kept;
    }
    if (!ARRAY_RESERVE(&display->images, display->images.count + 1))
        return NULL;
    int32_t index = entry_index(display, body);
    BodyImage *entry = &display->images.items[index];
    memmove(entry + 1, entry, (size_t)(display->images.count++ - index) * sizeof *entry);
    return entry;
}

// The point of an image that lies on its body.
static CanvasPoint pivot_of(const Image *image) {
    if (image->handle_x || image->handle_y)
        return (CanvasPoint){(float)image->handle_x, (float)image->handle_y};
    return (CanvasPoint){(float)image->frames->width / 2, (float)image->frames->height / 2};
}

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
    int32_t handle = body_of(body)->handle;
    BodyImage *entry = find_entry(&body.world->display, handle);
    if (!entry)
        entry = add_entry(body.world, handle);
    if (entry)
        *entry = (BodyImage){handle, image ? image->handle : 0, frame};
    else
        command_fail_memory();
}

void read_PhysicsBodyImage(Ref body, int32_t *image, int32_t *frame) {
    const BodyImage *entry = find_entry(&body.world->display, body_of(body)->handle);
    *image = image_of(entry) ? entry->image : 0;
    *frame = *image ? entry->frame : 0;
}

/*: DrawPhysicsImages(world:world)
    Draws the image of each enabled body that has one, turned with the body, the oldest body's first.
    world: Which one.
    @2d RenderWorld
    @see PhysicsBodyImage, PhysicsWorldView
 */
void do_DrawPhysicsImages(Ref world) {
    const Canvas *canvas = display_canvas();
    if (!canvas)
        return;
    const World *core = world.world->core;
    PlanarPainter painter = planar_painter_for(world.world, canvas);
    const IntArray *bodies = age_list_ids(&core->body_order);
    for (int32_t i = 0; i < bodies->count; i++) {
        const Body *body = world_body(core, bodies->items[i]);
        const BodyImage *entry = find_entry(&world.world->display, body->handle);
        const Image *image = image_of(entry);
        if (!image || !body->enabled)
            continue;
        Pose pose = body_draw_pose(core, bodies->items[i]);
        smooth_image(canvas, image, entry->frame, pivot_of(image), planar_painter_point(&painter, pose.position),
                     2 * atan2_float(pose.rotation.z, pose.rotation.w), physics_display_zoom(&world.world->display));
    }
}

typedef struct {
    int32_t body;
    float density;
    CanvasPoint pivot;
    Silhouette silhouette;
    PixelRect extent; // of the solid pixels
} Fitting;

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
    float width = (float)(extent.right - extent.left), height = (float)(extent.bottom - extent.top);
    float shorter = min_float(width, height), longer = max_float(width, height);
    int32_t shape = shape_type == PHYSICS_BOX ? PhysicsBodyRect(fitting->body, width, height, fitting->density)
                    : shape_type == PHYSICS_SPHERE
                        ? PhysicsBodyCircle(fitting->body, shorter, fitting->density)
                        : PhysicsBodyCapsule2D(fitting->body, shorter, longer, fitting->density);
    if (shape)
        PhysicsShapeOffset(shape, (float)extent.left + width / 2 - fitting->pivot.x,
                           (float)extent.top + height / 2 - fitting->pivot.y, 0, 0, 0,
                           shape_type == PHYSICS_CAPSULE && width > height ? 90 : 0);
}

static void add_polygon(const Fitting *fitting, const Vec2 *points, int32_t count) {
    int32_t geometry = CreatePhysicsGeometry();
    if (!geometry)
        return;
    for (int32_t i = 0; i < count && !command_has_failed(); i++)
        AddPhysicsVertex(geometry, points[i].x - fitting->pivot.x, points[i].y - fitting->pivot.y, 0, 0);
    if (!command_has_failed())
        PhysicsBodyPolygon(fitting->body, geometry, fitting->density);
    FreePhysicsGeometry(geometry);
}

static void fit_traced(const Fitting *fitting, int32_t shape_type) {
    Tracing tracing = {0};
    OutlineError error = (shape_type == PHYSICS_HULL ? trace_hull : trace_islands)(fitting->silhouette, &tracing);
    if (error == OUTLINE_NO_MEMORY)
        command_fail_memory();
    else if (error)
        command_fail("body has an image whose outline is too ragged to trace; use PHYSICS_HULL");
    for (int32_t i = 0, start = 0; i < tracing.ends.count && !command_has_failed(); start = tracing.ends.items[i++])
        add_polygon(fitting, tracing.points.items + start, tracing.ends.items[i] - start);
    tracing_free(&tracing);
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
    Adds a shape that fits the body's image, leaving out the pixels that are masked or transparent.
    body: A body that has an image.
    shape_type: PHYSICS_BOX is a rectangle, PHYSICS_SPHERE a circle as wide as the shorter side, PHYSICS_CAPSULE a
        capsule along the longer side, and PHYSICS_HULL a convex outline. PHYSICS_MESH follows the outline's dents too,
        fills holes, and adds a polygon for each separate part, returning the topmost.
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
    const BodyImage *entry = find_entry(&body.world->display, body_of(body)->handle);
    const Image *image = image_of(entry);
    if (!image)
        return command_fail("body has no image; give it one with PhysicsBodyImage");
    const PixelBuffer *frame = &image->frames[entry->frame];
    uint8_t *solid = memory_allocate_items((size_t)frame->width, (size_t)frame->height);
    if (!solid)
        return command_fail_memory();
    Fitting fitting = {entry->body, density, pivot_of(image), {solid, frame->width, frame->height}, {0}};
    read_silhouette(&fitting, image, frame);
    int32_t shape = pixel_rect_is_empty(fitting.extent)
                        ? command_fail("body has an image in which every pixel is masked or transparent; see MaskImage")
                        : fit(body, &fitting, shape_type);
    memory_free(solid);
    return shape;
}
