// Softs: ropes, cloth and soft bodies, as particles joined by links. Each owns a run of the world's particles, links and
// faces, and the runs lie in the order in which the softs were made, with gaps where some have been freed. Within a soft, particles, links and faces count from
// 0, and keep their numbers for life: a cut only marks them. Functions take arguments that are already checked.
// See world.h for what logical, cache and derived mean, and work.h for how a step moves them.
#pragma once

#include "core/dynamics/query.h"

// The numbers are stored in files.
typedef enum {
    SOFT_ROPE = 1, // link i joins particles i and i + 1
    SOFT_CLOTH,
    SOFT_BODY, // a surface, or in 2D an outline whose link i starts at particle i
} SoftKind;

enum {
    SOFT_PARTICLE_LIMIT = 1 << 16,
    SOFT_FACE_LIMIT = 1 << 17,
    WORLD_PARTICLE_LIMIT = 1 << 19,
    WORLD_SOFT_FACE_LIMIT = 1 << 20,
    WORLD_SOFT_LIMIT = 4096,
    ROPE_LEAST_LINKS = 8,
    ROPE_MOST_LINKS = 256,
};

// In metres. No particle is farther than the last from the origin.
#define SOFT_LEAST_LINK 1e-5f
#define SOFT_LEAST_SIZE 1e-3f
#define SOFT_GREATEST_SIZE 1e4f
#define SOFT_GREATEST_COORDINATE 1e6f

typedef struct Particle {
    // Logical
    Vec3 position, velocity;
    Vec3 rest;     // where it lies in the soft's unstrained shape
    Vec3 previous; // before the last step, for drawing between steps
    Vec3 settled;  // where it was when the soft's wait for sleep began
    float mass;
    float borrowed; // inertia without weight, with which it bears a body far heavier than itself
    bool pinned;
    int32_t pin_body;     // NO_ID for the world
    int32_t ignored_body; // it was inside this one when the soft was pinned to it
    Vec3 anchor;          // in the pin's body
} Particle;

typedef struct SoftLink {
    int32_t ends[2];
    float length;
    bool cut;
} SoftLink;

// Link i runs between corners i and i + 1. On a closed soft, cross(b - a, c - a) points outward.
typedef struct SoftFace {
    int32_t corners[3], links[3];
    bool cut; // with any of its links
} SoftFace;

typedef struct {
    int32_t first, count;
} SoftRange;

typedef struct Soft {
    // Logical
    bool alive, awake, self_collide;
    SoftKind kind;
    SoftRange particles, links, faces;
    float radius; // half its thickness
    float stretch, bend, pressure, tear, friction;
    Filter filter;
    Quat rotation; // of a soft body, from its rest shape
    float sleep_time;
    float gust_phase;      // from 0 to 1
    uint32_t color;        // 0xAARRGGBB for viewers, 0 for none; free to set
    uint32_t entity_color; // unless 0, its colour once it is read from a file; free to set

    // Derived
    Bounds bounds;                // of its particles' centres
    float top_speed;              // of any particle
    int32_t cut_count;            // of links
    bool has_body_pins;           // it has had one, and may still
    uint64_t layout_key, pin_key; // digests of its structure and of its pins, or 0 until they are wanted

    // Identity
    int32_t handle; // free to set
    uint32_t serial;
} Soft;

// That a soft is pinned to a body. It is derived, and lets a body find its softs without looking at the others.
typedef struct SoftTie {
    int32_t soft, pin_count;
    int32_t previous, next; // among the body's, in no lasting order
} SoftTie;

// A link that tore in a step.
typedef struct SoftTear {
    int32_t soft, link;
} SoftTear;

static inline Soft *world_soft(const World *world, int32_t id) {
    return &world->softs.items[id];
}

static inline Particle *soft_particles(const World *world, const Soft *soft) {
    return world->particles.items + soft->particles.first;
}

static inline SoftLink *soft_links(const World *world, const Soft *soft) {
    return world->soft_links.items + soft->links.first;
}

// NULL for a rope or an outline.
static inline SoftFace *soft_faces(const World *world, const Soft *soft) {
    return soft->faces.count > 0 ? world->soft_faces.items + soft->faces.first : NULL;
}

static inline bool soft_is_older(const Soft *soft, const Soft *other) {
    return soft->particles.first < other->particles.first;
}

// Making (build.c). Each sets `*id` if it works, and otherwise changes nothing.

typedef enum {
    SOFT_OK,
    SOFT_NO_MEMORY,
    SOFT_TOO_MANY_SOFTS,
    SOFT_TOO_LARGE,    // more particles or faces than one soft may have
    SOFT_WORLD_FULL,   // or than the world may
    SOFT_OUT_OF_RANGE, // too wide, or too far from the origin
    SOFT_DEGENERATE,   // no triangle has any area, or an outline has none
    SOFT_OUTLINE_CROSSES,
} SoftError;

// A rope that is longer than the way between its ends starts as an arc that sags along gravity.
SoftError soft_create_rope(World *world, Vec3 from, Vec3 to, float length, float radius, float mass, int32_t *id);
SoftError soft_create_sheet(World *world, Vec3 center, float width, float depth, int32_t columns, int32_t rows,
                            float mass, int32_t *id);
// Triangles without area are left out, and the others keep their order.
SoftError soft_create_surface(World *world, SoftKind kind, TriangleList triangles, float mass, int32_t *id);
SoftError soft_create_outline(World *world, const Vec3 *points, int32_t count, float mass, int32_t *id);
// Whether soft_create_surface keeps a triangle.
bool soft_keeps_triangle(Vec3 a, Vec3 b, Vec3 c);

// Life (soft.c)

void soft_destroy(World *world, int32_t id);
// Closes the gaps between the runs, as a file has them. That changes no result, so a const world will do.
void softs_pack(const World *world);
// Call after writing a soft's settings.
void soft_wake(World *world, int32_t id);
// The same, with the bodies and softs that it may be holding up.
void soft_disturb(World *world, int32_t id);
void softs_wake_all(World *world);
// Wakes those that reach into a box, in which something has changed.
void softs_disturb(World *world, Bounds box);
// Works out the bounds and the top speed. If particles have moved, use soft_note_motion.
void soft_measure(const World *world, Soft *soft);
// Its box in the world's soft_tree, which holds all that can touch it.
Bounds soft_tree_box(const Soft *soft);
// Measures it, and tells the tree. Call tree_refit after the last of a step's.
void soft_note_motion(World *world, int32_t id);
// Between the last two steps under world_update, else the position.
Vec3 particle_draw_position(const World *world, const Soft *soft, const Particle *particle);
// Builds the derived state. False if the softs are not what commands could have made, or without memory.
bool softs_rebuild(World *world);

// Pins (pins.c)

// Holds a particle where it is now on a body, or in the world for NO_ID. False, and no change, without memory.
bool soft_pin(World *world, int32_t id, int32_t particle, int32_t body);
void soft_unpin(World *world, int32_t id, int32_t particle);
void softs_wake_pinned_to(World *world, int32_t body);
void softs_forget_body(World *world, int32_t body);
// Takes away the ties of a soft that is about to go.
void soft_untie(World *world, int32_t id);
// Makes those of one that was read. False if its pins are not what commands could have made, or without memory.
bool soft_rebuild_ties(World *world, int32_t id);

// Cutting (cut.c)

// Cuts the links that come within `reach` of a segment, and one of each face that it pierces. Returns how many.
int32_t soft_cut(World *world, int32_t id, Vec3 from, Vec3 to, float reach);
// Marks a link as cut. Then soft_finish_cuts cuts the faces of all such links, and the links that are left with no face.
void soft_cut_link(World *world, Soft *soft, int32_t link);
void soft_finish_cuts(World *world, int32_t id);

// Queries (query.c)

int32_t soft_nearest_particle(const World *world, const Soft *soft, Vec3 point);
// Begins a walk, with tree_cast_next, over the softs that a cast may meet.
void softs_begin_cast(const World *world, const Cast *cast, TreeCast *walk);
// The first place at which a cast meets a soft. The hit's `shape` is NO_ID.
bool soft_cast(const World *world, const Soft *soft, const Cast *cast, QueryHit *hit);
// Whether its skin touches a shape that its filter lets it meet, or is in a sensor.
bool soft_touches_shape(const World *world, const Soft *soft, int32_t shape);
