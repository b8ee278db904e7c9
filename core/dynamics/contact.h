// Contacts: one for each pair of shapes whose fat bounds overlap and whose filters agree. A contact with points owns a
// list of patches, one for each manifold. Contacts are solved in order of id; the ids of patches reach no result.
#pragma once

#include "core/collision/contact/manifold.h"
#include "core/dynamics/body.h"

typedef struct {
    Vec3 anchor;      // from B's centre of mass, in world axes
    float separation; // when the manifold was made
} PatchPoint;

// All cache, in groups of four floats for the solver to gather. Points past `count` are zero. What the solver writes
// comes first and the points last, so that a patch of one point is read in few cache lines.
typedef struct {
    Vec3 friction_torque;              // on B: twist and rolling resistance together
    float approach_speed;              // the fastest at any point, before the last step
    Vec3 friction_force;               // on B
    float impulse;                     // along the normal, over the whole of that step
    float forces[MANIFOLD_MAX_POINTS]; // along the normal in the last substep; the next step starts from them
    float depths[MANIFOLD_MAX_POINTS]; // the overlaps at which those forces are in balance
    Vec3 normal;                       // from A to B
    int32_t count;
    PatchPoint points[MANIFOLD_MAX_POINTS];
    uint32_t features[MANIFOLD_MAX_POINTS];
    int32_t next; // of the same contact, or NO_ID
} Patch;

typedef struct {
    int32_t shape;                // logical
    int32_t body, previous, next; // derived: this body's list of contacts
} ContactEnd;

typedef struct {
    // Logical
    ContactEnd ends[2]; // A and B. A sensor is A; otherwise a body that is not dynamic is, or else the lower shape id.
    bool alive;
    bool touching; // a begin event has been given, and its end has not
    bool passing;  // through a one-way shape, until the two part

    // Cache
    bool stale; // it is new, or a program has changed its shapes or moved them: the next step must look at it

    // Derived
    bool sensor, has_conveyor;
    uint8_t type_a;      // A's BodyType
    uint8_t point_count; // of the first patch
    int32_t patch_count;

    // Cache
    int32_t first_patch; // or NO_ID
    Vec3 center_offset;  // B's centre of mass less A's, when the manifolds were made

    // Derived
    float drift_limit; // the manifolds are kept until the shapes have moved this far against each other

    // Cache
    Quat rotations[2]; // of the bodies, when the manifolds were made

    // Derived
    float friction, restitution, rolling_resistance;

    // Cache
    float clearance; // added to the drift limit, for shapes that were known to be far apart
    PairCache pair_cache;

    // Derived
    uint32_t cleared_step; // the last step, counted from 1, in which B's heading was found to keep well clear of A
} Contact;

// Which end of the contact this body is.
static inline int32_t contact_side(const Contact *contact, int32_t body) {
    return contact->ends[1].body == body;
}

// A touching contact as one of its bodies sees it.
typedef struct {
    int32_t own_shape, other_shape, other_body;
    bool sensor;
    Vec3 point;
    Vec3 normal;   // at the body
    float impulse; // over the last step that it was awake
    float slip;    // the sliding speed
} ContactReport;

// The ids of a body's touching contacts, sensors too, ordered by their shapes' ids. The list lasts until the next call
// or change; asking again about the same body costs nothing. NULL without memory.
const IntArray *contacts_of_body(World *world, int32_t body);
ContactReport contact_report(const World *world, int32_t contact, int32_t body);

typedef struct {
    Vec3 position;
    float depth;   // below 0 for a gap
    float impulse; // its share of the contact's
} ContactPoint;

// Returns how many points a contact touches or pushes at, and gives the one at `index` if there is one. A sensor has none.
int32_t contact_points(const World *world, int32_t contact, int32_t index, ContactPoint *point);
