// Drawing images in a 2D world: on its bodies, in its shapes, and anywhere else.
#include "generated/graphics/physics/sprites.h"

#include <stdlib.h>

#include "commands/graphics/display.h"
#include "commands/graphics/images.h"
#include "commands/graphics/physics/painter.h"
#include "core/base/elementary.h"

typedef struct {
    const PhysicsWorld *world;
    PlanarPainter painter;
    SimdPath path;
} SpritePainter;

static bool begin_painting(const PhysicsWorld *world, SpritePainter *sprites) {
    const Canvas *canvas = display_canvas();
    if (canvas)
        *sprites = (SpritePainter){world, planar_painter_for(world, canvas), simd_default_path()};
    return canvas != NULL;
}

// `position` is in metres.
static CanvasSprite sprite_of(const SpritePainter *sprites, const Image *image, Look look, CanvasPoint pivot,
                              Vec3 position, float angle) {
    const PhysicsDisplay *display = &sprites->world->display;
    double zoom = (double)physics_display_zoom(display), scale = (double)sprites->world->pixels_per_metre;
    double x = ((double)position.x * scale - (double)display->view_x) * zoom;
    double y = ((double)position.y * scale - (double)display->view_y) * zoom;
    return (CanvasSprite){
        .source = &image->frames[look.frame],
        .part = pixels_bounds(image->frames),
        .mask = image->mask,
        .tint = (Pixel)(look.alpha * 255 + 0.5f) << 24 | PIXEL_RGB,
        .is_smooth = !display->has_sharp_images,
        .path = sprites->path,
        .place = sprite_place(pivot, x, y, (double)angle, zoom * (double)look.scale_x, zoom * (double)look.scale_y),
        .is_roughly_placed = true};
}

static float angle_of(Pose pose) {
    return 2 * atan2_float(pose.rotation.z, pose.rotation.w);
}

// All of a body's shapes share one grid of pictures, which starts at its origin, so that their fills meet.
static void paint_fills(const SpritePainter *sprites, const Body *body, Look look, Pose pose) {
    const PhysicsWorld *world = sprites->world;
    for (int32_t id = body->first_shape; id != NO_ID; id = world_shape(world->core, id)->next) {
        const BodyShape *shape = world_shape(world->core, id);
        const Image *image = handle_find(looks_get(&world->display.shapes, shape->handle).image).object;
        if (!image)
            continue;
        look.frame = 0;
        CanvasSprite sprite = sprite_of(sprites, image, look, (CanvasPoint){0, 0}, pose.position, angle_of(pose));
        planar_painter_fill(&sprites->painter, &shape->geometry, pose_mul(pose, shape->offset), &sprite);
    }
}

static void paint_body(const SpritePainter *sprites, int32_t id, Look look) {
    const Body *body = world_body(sprites->world->core, id);
    const Image *image = handle_find(look.image).object;
    if (!body->enabled || (!image && sprites->world->display.shapes.count == 0))
        return;
    Pose pose = body_draw_pose(sprites->world->core, id);
    if (sprites->world->display.shapes.count > 0)
        paint_fills(sprites, body, look, pose);
    if (image) {
        CanvasSprite sprite = sprite_of(sprites, image, look, image_pivot(image), pose.position, angle_of(pose));
        sprite_draw(sprites->painter.canvas, &sprite);
    }
}

typedef struct {
    int32_t order, age;
} DrawingTurn;

static int compare_turns(const void *first, const void *second) {
    const DrawingTurn *a = first, *b = second;
    return a->order != b->order ? (a->order < b->order ? 1 : -1) : a->age - b->age;
}

/*: topic 2D images */

/*: DrawPhysicsImages(world:world)
    Draws the images of enabled bodies and their shapes, turned with the bodies. Within one order, the oldest body's is
    first.
    world: Which one.
    @2d RenderWorld
    @see PhysicsBodyImage, PhysicsShapeImage, PhysicsBodyImageOrder, PhysicsWorldView
 */
void do_DrawPhysicsImages(Ref world) {
    const IntArray *bodies = age_list_ids(&world.world->core->body_order);
    const Looks *looks = &world.world->display.bodies;
    SpritePainter sprites;
    if (!begin_painting(world.world, &sprites))
        return;
    bool has_orders = false;
    for (int32_t i = 0; i < looks->count; i++)
        has_orders |= looks->items[i].order != 0;
    DrawingTurn *turns = has_orders ? memory_allocate_items((size_t)bodies->count, sizeof *turns) : NULL;
    if (has_orders && !turns) {
        command_fail_memory();
        return;
    }
    for (int32_t i = 0; turns && i < bodies->count; i++)
        turns[i] = (DrawingTurn){looks_get(looks, body_handle(world.world, bodies->items[i])).order, i};
    if (turns)
        qsort(turns, (size_t)bodies->count, sizeof *turns, compare_turns);
    for (int32_t i = 0; i < bodies->count; i++) {
        int32_t id = bodies->items[turns ? turns[i].age : i];
        paint_body(&sprites, id, looks_get(looks, body_handle(world.world, id)));
    }
    memory_free(turns);
}

/*: DrawPhysicsImage(world:world, image:image, x#, y#, angle#=0, scale_x#=1, scale_y#=1, frame=0)
    Draws an image that has no body, such as a backdrop or a spark, through the world's view. It is centred on the point,
    unless its handle has been moved from the top left corner.
    world: Which one.
    image: What to draw.
    x, y: {length} Where in the world.
    angle: {radians} Clockwise.
    scale_x, scale_y: [-10000..10000] Multiply its width and height. Negative mirrors.
    frame: [0..] Which of its frames.
    @fails the image has no such frame
    @2d CreateSprite
    @see PhysicsWorldView, PhysicsWorldSmoothImages
 */
void do_DrawPhysicsImage(Ref world, Image *image, float x, float y, float angle, float scale_x, float scale_y,
                         int32_t frame) {
    SpritePainter sprites;
    if (!image_check_frame(image, frame) || !begin_painting(world.world, &sprites))
        return;
    Look look = {.frame = frame, .scale_x = scale_x, .scale_y = scale_y, .alpha = 1};
    CanvasSprite sprite = sprite_of(&sprites, image, look, image_pivot(image), vec3(x, y, 0), angle);
    sprite_draw(sprites.painter.canvas, &sprite);
}

/*: PhysicsWorldSmoothImages(world:world, enable)
    Chooses whether images and tiles that are turned, scaled or between pixels are smoothed. Turn it off for pixel art.
    world: Which one.
    enable: True as at first, or False.
    @2d TextureFilter
    @readers
 */
void do_PhysicsWorldSmoothImages(Ref world, int32_t enable) {
    world.world->display.has_sharp_images = !enable;
}

void read_PhysicsWorldSmoothImages(Ref world, int32_t *enable) {
    *enable = !world.world->display.has_sharp_images;
}

/*: PhysicsBodyImageScale(body:body, x#, y#)
    Sizes or mirrors a body's image, and its shapes' fills. Its shapes stay as they are, but PhysicsBodyFitImage fits the
    scaled image.
    body: Which one.
    x, y: [-10000..10000] Multiply the width and the height; 1 at first. Negative mirrors.
    @2d ScaleEntity
    @readers
 */
void do_PhysicsBodyImageScale(Ref body, float x, float y) {
    Look look = body_look(body);
    look.scale_x = x;
    look.scale_y = y;
    body_set_look(body, look);
}

void read_PhysicsBodyImageScale(Ref body, float *x, float *y) {
    *x = body_look(body).scale_x;
    *y = body_look(body).scale_y;
}

/*: PhysicsBodyImageAlpha(body:body, alpha#)
    Makes a body's image, and its shapes' fills, see-through.
    body: Which one.
    alpha: [0..1] From 0, unseen, to 1, as at first.
    @2d EntityAlpha
    @readers
 */
void do_PhysicsBodyImageAlpha(Ref body, float alpha) {
    Look look = body_look(body);
    look.alpha = alpha;
    body_set_look(body, look);
}

void read_PhysicsBodyImageAlpha(Ref body, float *alpha) {
    *alpha = body_look(body).alpha;
}

/*: PhysicsBodyImageOrder(body:body, order)
    Puts a body's image behind or in front of the others.
    body: Which one.
    order: As for EntityOrder, the highest is drawn first, and so is furthest back. 0 at first.
    @2d EntityOrder
    @readers
 */
void do_PhysicsBodyImageOrder(Ref body, int32_t order) {
    Look look = body_look(body);
    look.order = order;
    body_set_look(body, look);
}

void read_PhysicsBodyImageOrder(Ref body, int32_t *order) {
    *order = body_look(body).order;
}

/*: PhysicsShapeImage(shape:shape, image:image?)
    Fills a shape with an image, repeated like tiles from the body's origin, for DrawPhysicsImages to draw.
    shape: Any that encloses an area. A chain is filled as if its ends were joined.
    image: The image, whose first frame is used; or 0 for none.
    @2d EntityTexture
    @readers
    @see PhysicsBodyImageScale, PhysicsBodyImage
 */
void do_PhysicsShapeImage(Ref shape, Image *image) {
    Look look = {.owner = shape_of(shape)->handle, .image = image ? image->handle : 0};
    if (!looks_set(&shape.world->display.shapes, look, shape.world->core->shape_ids.count))
        command_fail_memory();
}

void read_PhysicsShapeImage(Ref shape, int32_t *image) {
    *image = looks_get(&shape.world->display.shapes, shape_of(shape)->handle).image;
    *image = handle_find(*image).object ? *image : 0;
}
