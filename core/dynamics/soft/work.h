// How a step moves softs, and the memory that it reuses for that. Nothing here is state.
//
// Awake softs whose bounds overlap form a *bunch*, which shares an origin and the contacts between its members. Bunches
// that touch or hang from the same dynamic body form a *cluster*. A cluster is one constraint to the solver, which puts it
// in an island with those bodies. In each of the solver's substeps it takes substeps of its own, against a *proxy* for
// each body, and then gives the bodies the impulses that the proxies got. Contacts are found once, as the step begins.
#pragma once

#include "core/dynamics/soft/kernels.h"
#include "core/dynamics/soft/tuning.h"
#include "core/dynamics/solver/islands.h"

// Up to three points, of which unused ones are NO_ID, against a shape.
typedef struct {
    int32_t points[3];
    Vec3 weights;
    Vec3 normal, point; // out of the shape, and on it
    float gap;          // from the soft's skin
    int32_t shape, proxy;
} ShapeContact;

typedef ARRAY(ShapeContact) ShapeContactArray;

// Its points count from its bunch's first.
typedef struct {
    int32_t points[4];
    float weights[4];
    Vec3 normal;
    float thickness, gap, friction;
    bool is_face;
} PairContact;

typedef struct {
    ProxyMotion motion;
    int32_t body; // NO_ID in a cluster's first proxy, which stands for all that does not move
    bool is_dynamic;
    Vec3 inverse_mass, acceleration;
    Mat3 inverse_inertia;
    Vec3 center; // as the step began
    int32_t pin_count;
    int32_t last_toucher; // a soft's id plus 1
    bool is_borne;        // a soft has pushed or pulled it in this step

    // In the solver's substep under way
    Pose moved; // before it
    Vec3 turned;
    Vec3 linear, angular;
    Vec3 trial_linear, trial_angular; // scratch for cables
    // Of one soft's contacts
    float pressing;                   // the sum of their impulses times their arms
    Vec3 borne_impulse, borne_moment; // what borrowed inertia gives
    bool is_lifted;                   // that was more than it needed
    bool is_tied;                     // the soft is pinned to it
} Proxy;

typedef struct {
    int32_t point, proxy;
    Vec3 anchor, arm; // as the step began
    Vec3 lag;         // of the point, whose body has been teleported
    float give;       // at least the body's inverse mass there, in any direction
    Vec3 placed;      // where it was put in this substep
} ActivePin;

// A stretch of rope between two pins, one of which moves, or which touches a body that does.
typedef struct {
    int32_t first_pin; // and the next
    float length;
    IndexSpan supports; // its contacts, in order along it
    float tension;      // as an impulse, in the substep under way
} Cable;

// Where a cable is held or turned.
typedef struct {
    Vec3 at, normal;
    Vec3 arm;
    int32_t proxy;
    float friction;
    float along; // the rope, in links
} CableHold;

typedef struct {
    int32_t id;
    int32_t first_point;
    int32_t bunch;  // its first member's place among the active softs
    int32_t leader; // while clusters are being found, an earlier member of its own
    Vec3 origin;
    Vec3 drift;   // its mean velocity
    Vec3 footing; // that of its pins, if it has any
    Bounds ways;  // round its elements' boxes, once they are fitted
    bool has_boxes;
    IndexSpan contacts, plain_groups, shape_groups, pins, cables;
    IndexSpan touched, waters;
    bool is_carried;       // by a current or a conveyor, however slowly
    IndexSpan pair_groups; // of a bunch's first member
    int32_t first_hold;
} ActiveSoft;

typedef struct {
    IndexSpan members, proxies;
    int32_t link; // in Islands.links
} SoftCluster;

enum { CONTACTS_PER_POINT = 3 };

typedef struct {
    int32_t count;
    ShapeContact nearest[CONTACTS_PER_POINT];
    float distances[CONTACTS_PER_POINT];
} PointContacts;

typedef struct SoftWork {
    ARRAY(SoftLayout) layouts; // by id; they last from step to step
    ARRAY(ActiveSoft) softs;
    IntArray members; // places in that, cluster by cluster
    ARRAY(SoftCluster) clusters;
    ARRAY(Proxy) proxies;

    ARRAY(SoftPoint) points, starts, velocities, pushes;
    ARRAY(Vec3Group) gradients, deviations;
    FloatArray needs; // by point: the most inertia that it has needed in the step

    ShapeContactArray contacts;
    ARRAY(PlainContactGroup) plain_groups;
    ARRAY(ShapeContactGroup) shape_groups;
    ARRAY(PairContactGroup) pair_groups;
    IntArray touched; // for each soft, the moving proxies that it has contacts with
    ARRAY(ActivePin) pins;
    ARRAY(Cable) cables;
    KeyArray supports; // how far along its rope a contact is, and its place in `contacts`
    ARRAY(CableHold) holds;
    ARRAY(WaterGroup) waters;

    // Only while the step begins
    KeyArray overlaps, keys, bunches;
    IntArray roots, places, found, body_notes;
    ARRAY(Bounds) reaches;
    ARRAY(GapGroup) gaps;
    ARRAY(PointContacts) point_contacts;
    ShapeContactArray sorted_contacts;
    ARRAY(PairContact) pair_contacts;
    Colouring colouring;
} SoftWork;

// The stages of a step (begin.c and finish.c). Each returns false if the world has run out of memory.
bool softs_begin_step(World *world);
// The same, for those that are disturbed by bodies which have been woken since.
bool softs_take_in_woken(World *world);
bool softs_finish_step(World *world);
void soft_work_free(SoftWork *work);

// The softs' row in the solver's table (clusters.c, substep.c and finish.c).
bool softs_link_all(World *world);
const ConstraintKernels *soft_kernels_for(SimdPath path);
void softs_fall_asleep(World *world, int32_t cluster);

// Replaces the work's `keys` with the ids, in order, of the solid shapes or of the waters that may lie within `reach` of a
// soft's bounds and that its filter lets it meet. False without memory.
typedef enum { NEAR_SOLIDS, NEAR_WATERS } NearShapes;
bool soft_list_near(const World *world, const Soft *soft, float reach, NearShapes wanted);

// These add to the work's lists, and are false without memory.
bool soft_find_shape_contacts(World *world, ActiveSoft *active);
// Between two members of a bunch, or of one with itself.
bool soft_find_pair_contacts(World *world, ActiveSoft *a, ActiveSoft *b);
// Makes groups of the pair contacts that have been found, and empties their list.
bool soft_group_pair_contacts(SoftWork *work, ActiveSoft *first, int32_t point_count);
bool soft_find_water(const World *world, ActiveSoft *active);
bool soft_find_cables(const World *world, ActiveSoft *active);

// One of a cluster's substeps.
typedef struct {
    const World *world;
    SoftWork *work;
    Proxy *proxies;
    float seconds;
    float ahead;   // from the start of the solver's substep to the end of this one
    float elapsed; // and from the start of the step
    float step;
} SoftSubstep;

// An impulse now moves a body for all of the solver's substep so far, and so by this many times what it moves a point.
static inline float substep_leverage(const SoftSubstep *substep) {
    return substep->ahead / substep->seconds;
}

void soft_hold_cables(const SoftSubstep *substep, const ActiveSoft *active);
void soft_straighten_cables(const SoftSubstep *substep, const ActiveSoft *active);
// For one that has touched proxies, in place of the kernel's hold_shapes.
void soft_hold_out_of_movers(const SoftSubstep *substep, const ActiveSoft *active, const SoftArrays *arrays,
                             ShapeContactGroup *groups, float undone);
// Leaves out an impulse that is absurd or not finite.
void proxy_push_if_sound(Proxy *proxy, Vec3 arm, Vec3 impulse);
// For one that has waters, just after its volume has been held.
void soft_soak(const SoftSubstep *substep, const ActiveSoft *active);
Vec3 pin_position(const SoftSubstep *substep, const ActivePin *pin, Vec3 *arm);

SoftWork *soft_work(const World *world);

static inline SoftArrays soft_arrays(const World *world, const ActiveSoft *active) {
    const SoftWork *work = soft_work(world);
    int32_t first = active->first_point;
    return (SoftArrays){work->points.items + first,
                        work->starts.items + first,
                        work->velocities.items + first,
                        work->pushes.items + first,
                        work->gradients.items + first / SOFT_GROUP,
                        work->deviations.items + first / SOFT_GROUP,
                        &work->layouts.items[active->id],
                        world_soft(world, active->id)->faces.count == 0};
}

static inline float contact_radius(const Soft *soft, bool is_between_particles) {
    return is_between_particles ? (1 - ELEMENT_GIVE_SHARE) * soft->radius : soft->radius;
}

static inline float contact_friction(const World *world, const Soft *soft, const ShapeContact *contact) {
    return sqrtf(soft->friction * world_shape(world, contact->shape)->surface.friction);
}

// Where a pinned particle is held, in the world.
static inline Vec3 pinned_place(const World *world, const Particle *particle) {
    return particle->pin_body == NO_ID ? particle->anchor
                                       : pose_apply(world_body(world, particle->pin_body)->pose, particle->anchor);
}

// What its long links, tethers and cables may grow to, as a factor; 0 if it does without them, so that it can tear.
float soft_slack(const Soft *soft);

static inline void proxy_push(Proxy *proxy, Vec3 arm, Vec3 impulse) {
    proxy->linear = vec3_add(proxy->linear, vec3_mul(proxy->inverse_mass, impulse));
    proxy->angular = vec3_add(proxy->angular, mat3_apply(proxy->inverse_inertia, vec3_cross(arm, impulse)));
}

// Of the point at the end of an arm, from the start of the step to the end of the substep. It is exact for small turns, and
// for the surface of a round shape.
static inline Vec3 proxy_travel(const Proxy *proxy, Vec3 arm, float ahead) {
    return vec3_add(vec3_add_scaled(proxy->moved.position, proxy->linear, ahead),
                    vec3_cross(vec3_add_scaled(proxy->turned, proxy->angular, ahead), arm));
}
