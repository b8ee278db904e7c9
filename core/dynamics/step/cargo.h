// What floating bodies bear: the dynamic bodies that stand on them or hang from them, and what those bear in turn.
// Without it a light raft would be expected to leap up from under its load.
//
// Each body hands its weight down, shared as its supports shared their force in the last step. Only the shares come from
// those forces. The forces themselves are many times the weight in a hit, and a raft that expected so much would be flung.
#pragma once

#include "core/base/array.h"
#include "core/base/bounds.h"
#include "core/dynamics/id_set.h"

typedef struct World World;

// What one body bears. Places are level with its centre, and measured from that.
typedef struct {
    float weight;       // a force, along gravity
    Vec3 weight_moment; // the weights times their places
    float mass;   // that would move with it; it may be too little, which only slows the settling, but never too much
    Vec3 moment;  // the masses times their places
    Mat3 inertia; // of those, about its centre

    float support, lift;   // the forces that hold the body itself up: of other bodies, and of water
    Vec3 support_moment;   // their parts times their places
    bool is_sunk;          // wholly under water
    int32_t first_bearing; // of those under it, or NO_ID
    int32_t awaited;       // bearings on it that have yet to hand down; negative once its own have
} Cargo;

// How one body holds another up.
typedef struct {
    int32_t lower, next; // `next` is under the same upper body
    float force;
    Vec3 moment;   // its parts times their places, which are measured from the upper's centre
    Bounds reach;  // of where it could act
    bool is_firm;  // the upper cannot slide or swing off, so its weight counts before the force has grown to that
    bool is_weld;  // nor can it tip
    bool has_mass; // which a wheel's spring does not pass on
} Bearing;

typedef struct {
    IdSet bodies;         // those that float, and all that they bear
    ARRAY(Cargo) of_body; // for those, by id
    ARRAY(Bearing) bearings;
    IntArray queue;
} Cargoes;

// Of a point.
Mat3 cargo_inertia(float mass, Vec3 place);
// A body's own, with the force that the program applies to it.
Vec3 cargo_own_weight(const World *world, int32_t id);

// Finds what bears what, into the workspace's cargoes. False without memory.
bool cargoes_find(World *world, const IdSet *floating);
// Fills in the weights and masses, once the water's lift and its moment have been added.
void cargoes_hand_down(World *world, const IdSet *floating);
void cargoes_free(Cargoes *cargoes);
