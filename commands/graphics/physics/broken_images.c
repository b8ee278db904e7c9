#include "commands/graphics/physics/broken_images.h"

#include "commands/graphics/images.h"
#include "commands/graphics/physics/scars.h"
#include "commands/graphics/state.h"
#include "core/dynamics/breaking/breaking.h"
#include "tumble/graphics.h"

// The images of freed pieces are kept until there are this many, since a snapshot may bring the pieces back.
enum { SPARE_IMAGE_LIMIT = 1024 };
// In pixels: a traced outline misses the picture by up to this much.
#define OUTLINE_ERROR 1.5f

// A body's image, and how it lies on the body.
typedef struct {
    PhysicsWorld *world;
    const Breakage *breakage;
    Look look;
    Image *image;
    Vec3 pivot, pixel_size; // in pixels, and in metres
    LostPixels *lost;       // what has been erased, or NULL if no snapshot could want it back
} Picture;

static Vec3 place_of(const Picture *picture, int32_t x, int32_t y) {
    return vec3_mul(vec3_sub(vec3((float)x + 0.5f, (float)y + 0.5f, 0), picture->pivot), picture->pixel_size);
}

static Vec3 pixel_at(const Picture *picture, Vec3 place) {
    return vec3(clamp_float(place.x / picture->pixel_size.x + picture->pivot.x, -1e6f, 1e6f),
                clamp_float(place.y / picture->pixel_size.y + picture->pivot.y, -1e6f, 1e6f), 0);
}

static PixelRect pixels_under(const Picture *picture, Bounds box) {
    Vec3 a = pixel_at(picture, box.min), b = pixel_at(picture, box.max), low = vec3_min(a, b), high = vec3_max(a, b);
    return pixel_rect_intersect(
        (PixelRect){(int32_t)low.x - 1, (int32_t)low.y - 1, (int32_t)high.x + 2, (int32_t)high.y + 2},
        pixels_bounds(picture->image->frames));
}

static void free_made_images(PhysicsWorld *world, bool frees_all) {
    PhysicsDisplay *display = &world->display;
    int32_t kept = 0;
    for (int32_t i = 0; i < display->made_images.count; i++) {
        MadeImage made = display->made_images.items[i];
        if (!frees_all && handle_find(made.body).object)
            display->made_images.items[kept++] = made;
        else if (handle_find(made.image).object)
            FreeImage(made.image);
    }
    display->made_images.count = kept;
}

// NULL after command_fail.
static Image *give_image(const Picture *picture, int32_t body, int32_t handle, int32_t frame) {
    Look look = picture->look;
    look.image = handle;
    look.frame = frame;
    PhysicsWorld *world = picture->world;
    if (handle &&
        (ARRAY_PUSH(&world->display.made_images, (MadeImage){body_handle(world, body), handle}) ||
         command_fail_memory()) &&
        body_set_look((Ref){.world = world, .id = body}, look))
        return handle_find(handle).object;
    return NULL;
}

static void erase(const Picture *picture, int32_t x, int32_t y) {
    Image *image = picture->image;
    for (int32_t frame = 0; frame < image->frame_count; frame++) {
        Pixel *pixel = &pixels_row(&image->frames[frame], y)[x];
        if (picture->lost && *pixel != image_blank_pixel(image))
            picture->world->core->out_of_memory |= !ARRAY_PUSH(picture->lost, (LostPixel){frame, x, y, *pixel});
        *pixel = image_blank_pixel(image);
    }
}

static void mark_changed(Image *image, PixelRect rect) {
    for (int32_t frame = 0; frame < image->frame_count && !pixel_rect_is_empty(rect); frame++)
        pixels_mark_changed(&image->frames[frame], rect);
}

// Where a piece is in the space of the body that it came from.
static Vec3 origin_of(const Picture *picture, int32_t piece) {
    const World *core = picture->world->core;
    return pose_unapply(world_body(core, picture->breakage->body)->pose, world_body(core, piece)->pose.position);
}

static bool is_near_piece(const Picture *picture, int32_t piece, Vec3 place, float reach) {
    const World *core = picture->world->core;
    Shape disc = {.kind = SHAPE_CIRCLE, .radius = reach};
    Pose pose = {vec3_sub(place, origin_of(picture, piece)), QUAT_IDENTITY};
    for (int32_t id = world_body(core, piece)->first_shape; id != NO_ID; id = world_shape(core, id)->next)
        if (shapes_overlap(&world_shape(core, id)->geometry, world_shape(core, id)->offset, &disc, pose))
            return true;
    return false;
}

// A shattered piece that is alone in its cell takes the whole cell, so that what the shapes left out is not lost.
static bool belongs(const Picture *picture, int32_t index, Vec3 place, float reach) {
    const Breakage *breakage = picture->breakage;
    if (breakage->site_count == 0)
        return is_near_piece(picture, breakage->pieces[index], place, reach);
    const int32_t *sites = breakage->piece_sites;
    float own = vec3_length_squared(vec3_sub(place, breakage->sites[sites[index]]));
    for (int32_t i = 0; i < breakage->site_count; i++)
        if (vec3_length_squared(vec3_sub(place, breakage->sites[i])) < own)
            return false;
    bool shares_cell = (index > 0 && sites[index - 1] == sites[index]) ||
                       (index + 1 < breakage->piece_count && sites[index + 1] == sites[index]);
    return !shares_cell || is_near_piece(picture, breakage->pieces[index], place, reach);
}

static Bounds bounds_of_piece(const Picture *picture, int32_t piece) {
    const World *core = picture->world->core;
    Bounds bounds = BOUNDS_EMPTY;
    for (int32_t id = world_body(core, piece)->first_shape; id != NO_ID; id = world_shape(core, id)->next) {
        const BodyShape *shape = world_shape(core, id);
        Pose pose = {vec3_add(shape->offset.position, origin_of(picture, piece)), shape->offset.rotation};
        bounds = bounds_union(bounds, shape_bounds(&shape->geometry, pose));
    }
    return bounds;
}

static void cut_out_piece(const Picture *picture, int32_t index) {
    int32_t piece = picture->breakage->pieces[index];
    bool is_carved = picture->breakage->site_count == 0;
    float reach = OUTLINE_ERROR * vec3_greatest(vec3_abs(picture->pixel_size));
    Bounds bounds = bounds_of_piece(picture, piece);
    PixelRect rect =
        pixels_under(picture, bounds_inflate(bounds, reach + (is_carved ? 0 : vec3_greatest(bounds_size(bounds)) / 2)));
    if (pixel_rect_is_empty(rect))
        return;
    Image *image = give_image(picture, piece, CreateImage(rect.right - rect.left, rect.bottom - rect.top, 1), 0);
    if (!image)
        return;
    const PixelBuffer *source = &picture->image->frames[picture->look.frame];
    Vec3 origin = pixel_at(picture, origin_of(picture, piece));
    image->mask = picture->image->mask;
    image->frames->keeps_alpha = source->keeps_alpha;
    image->handle_x = (int32_t)floorf(origin.x + 0.5f) - rect.left;
    image->handle_y = (int32_t)floorf(origin.y + 0.5f) - rect.top;
    image->handle_x += !image->handle_x && !image->handle_y; // or it would stand for the middle
    for (int32_t y = rect.top; y < rect.bottom; y++) {
        for (int32_t x = rect.left; x < rect.right; x++) {
            Pixel pixel = pixels_row(source, y)[x], blank = image_blank_pixel(image);
            bool is_taken = pixel != blank && belongs(picture, index, place_of(picture, x, y), reach);
            pixels_row(image->frames, y - rect.top)[x - rect.left] = is_taken ? pixel : blank;
            if (is_taken && is_carved)
                erase(picture, x, y);
        }
    }
    mark_changed(image, pixels_bounds(image->frames));
    if (is_carved)
        mark_changed(picture->image, rect);
}

static bool has_other_user(const Looks *looks, Look own) {
    for (int32_t i = 0; i < looks->count; i++) {
        const Look *look = &looks->items[i];
        if (look->image == own.image && look->owner != own.owner && handle_find(look->owner).object)
            return true;
    }
    return false;
}

// A scene's picture is kept for the next time that a level is loaded.
static bool is_shared(const Picture *picture) {
    for (int32_t i = 0; i < graphics.mode.scene_pictures.count; i++)
        if (graphics.mode.scene_pictures.items[i].image == picture->look.image)
            return true;
    const PhysicsDisplay *display = &picture->world->display;
    return has_other_user(&display->bodies, picture->look) || has_other_user(&display->shapes, picture->look);
}

// False after command_fail.
static bool make_hole(Picture *picture) {
    const Breakage *breakage = picture->breakage;
    PixelRect rect = pixels_under(
        picture, bounds_inflate((Bounds){breakage->hole_center, breakage->hole_center}, breakage->hole_radius));
    if (pixel_rect_is_empty(rect) && breakage->piece_count == 0)
        return true;
    if (is_shared(picture))
        picture->image = give_image(picture, breakage->body, CopyImage(picture->look.image), picture->look.frame);
    if (!picture->image)
        return false;
    for (int32_t y = rect.top; y < rect.bottom; y++)
        for (int32_t x = rect.left; x < rect.right; x++)
            if (vec3_distance(place_of(picture, x, y), breakage->hole_center) < breakage->hole_radius)
                erase(picture, x, y);
    mark_changed(picture->image, rect);
    return true;
}

void broken_images_cut(PhysicsWorld *world, const Breakage *breakage) {
    if (!breakage || world->display.made_images.count > 2 * world->core->body_ids.count + SPARE_IMAGE_LIMIT)
        free_made_images(world, !breakage);
    if (!breakage || world->replay)
        return;
    Look look = body_look((Ref){.world = world, .id = breakage->body});
    Picture picture = {world, breakage, look, handle_find(look.image).object,
                       .pixel_size = vec3_scale(vec3(look.scale_x, look.scale_y, 0), 1 / world->pixels_per_metre)};
    if (!picture.image || picture.pixel_size.x == 0 || picture.pixel_size.y == 0)
        return;
    picture.pivot = vec3(image_pivot(picture.image).x, image_pivot(picture.image).y, 0);
    LostPixels lost = {0};
    picture.lost = display_version_is_kept(world->display.version) ? &lost : NULL;
    bool goes_on = breakage->site_count > 0 || make_hole(&picture);
    for (int32_t i = 0; goes_on && i < breakage->piece_count && !command_has_failed(); i++)
        cut_out_piece(&picture, i);
    if (goes_on && (lost.count > 0 || picture.image->handle != look.image))
        world->core->out_of_memory |= !scar_note(world, look, picture.image->handle, &lost);
    ARRAY_FREE(&lost);
}
