// What a world remembers for drawing and for the mouse. None of it is simulated, saved or logged.
#pragma once

#include "core/base/array.h"
#include "core/base/vector.h"

typedef struct {
    Vec3 from, to;
    uint32_t color; // 0xRRGGBB
} PhysicsLine;

typedef ARRAY(PhysicsLine) PhysicsLineArray;

// How a body or a shape is drawn. A shape has only an image.
typedef struct {
    int32_t owner, image; // handles, either of which may have gone stale
    int32_t frame, order;
    float scale_x, scale_y, alpha;
    bool is_hidden; // from DrawPhysicsWorld
} Look;

typedef ARRAY(Look) Looks; // in order of owner

// The default, for an owner that has none.
Look looks_get(const Looks *looks, int32_t owner);
// `live_count` is how many owners there could be. False without memory.
bool looks_set(Looks *looks, Look look, int32_t live_count);

// Handles: an image that breaking made, and the body that it is for.
typedef struct {
    int32_t body, image;
} MadeImage;

struct PhysicsWorld;
struct Breakage;

typedef struct {
    float view_x, view_y;   // in pixels: the point of a 2D world that is at the top left of the screen
    float zoom;             // 0 until it is set, which means 1
    PhysicsLineArray lines; // what CountPhysicsLines last counted
    Looks bodies, shapes;
    // Set once a body has an image, by the library that knows images. With no breakage, it frees those that it made.
    void (*break_image)(struct PhysicsWorld *world, const struct Breakage *breakage);
    ARRAY(MadeImage) made_images;
    struct DisplayVersion *version; // see display_versions.h
    int32_t drag_joint;             // DragPhysicsBodies' mouse joint, or 0
    float drag_depth;               // 3D: how far along the camera's ray the body is held, as a fraction
    bool was_button_down, has_sharp_images;
} PhysicsDisplay;

static inline float physics_display_zoom(const PhysicsDisplay *display) {
    return display->zoom != 0 ? display->zoom : 1;
}

static inline void physics_display_free(PhysicsDisplay *display) {
    ARRAY_FREE(&display->lines);
    ARRAY_FREE(&display->bodies);
    ARRAY_FREE(&display->shapes);
    ARRAY_FREE(&display->made_images);
}
