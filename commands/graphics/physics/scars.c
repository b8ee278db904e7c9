#include "commands/graphics/physics/scars.h"

#include "commands/graphics/images.h"

typedef struct {
    DisplayEdit base;
    int32_t world, body, image; // handles, like the next two, any of which may have gone stale
    int32_t shown, other_shown; // the body's image in the present, and on the other side of this edit
    int32_t pixel_count;
    LostPixel pixels[];
} Scar;

static void exchange_pixels(Scar *scar, Image *image) {
    PixelRect changed = {0};
    for (LostPixel *lost = scar->pixels; lost < scar->pixels + scar->pixel_count; lost++) {
        // The program may have resized the image since.
        if (lost->x >= image->frames->width || lost->y >= image->frames->height)
            continue;
        Pixel *pixel = &pixels_row(&image->frames[lost->frame], lost->y)[lost->x], present = *pixel;
        *pixel = lost->color;
        lost->color = present;
        changed = pixel_rect_union(changed, (PixelRect){lost->x, lost->y, lost->x + 1, lost->y + 1});
    }
    for (int32_t frame = 0; frame < image->frame_count && !pixel_rect_is_empty(changed); frame++)
        pixels_mark_changed(&image->frames[frame], changed);
}

static void exchange(DisplayEdit *base) {
    Scar *scar = (Scar *)base;
    Image *image = handle_find(scar->image).object;
    if (image)
        exchange_pixels(scar, image);
    PhysicsWorld *world = handle_find(scar->world).object;
    Look look = looks_get(&world->display.bodies, scar->body);
    if (look.image == scar->shown && handle_find(scar->other_shown).object) {
        look.image = scar->other_shown;
        world->core->out_of_memory |= !looks_set(&world->display.bodies, look, world->core->body_ids.count);
    }
    int32_t shown = scar->other_shown;
    scar->other_shown = scar->shown;
    scar->shown = shown;
}

bool scar_note(PhysicsWorld *world, Look before, int32_t image, const LostPixels *lost) {
    size_t size = sizeof(Scar) + (size_t)lost->count * sizeof(LostPixel);
    Scar *scar = memory_allocate(size);
    if (!scar)
        return false;
    *scar = (Scar){{exchange}, world->handle, before.owner, image, image, before.image, lost->count};
    for (int32_t i = 0; i < lost->count; i++)
        scar->pixels[i] = lost->items[i];
    bool has_room = display_version_note(&world->display.version, &scar->base, size);
    memory_free(scar);
    return has_room;
}
