// Islands: the awake dynamic bodies, in sets that are linked by patches and joints. They are found afresh in each step,
// and sleep and choose their substeps as one.
#pragma once

#include "core/dynamics/solver/constraints.h"
#include "core/dynamics/solver_body.h"
#include "core/dynamics/world.h"

// Contacts are batched by kind: the number of points less one, plus these bits.
enum {
    CONTACT_POINT_BITS = 3,
    CONTACT_TWO_SIDED = 4, // A is not static
    CONTACT_ROLLING = 8,   // has rolling resistance
    CONTACT_FLAT = 16,     // in a planar world, with one or two points
    CONTACT_KIND_COUNT = 32,
};

// How soon a patch's load has it solved directly. All but the first are watched between very unlike masses too. A landing
// is solved with its whole block or not at all.
typedef enum {
    WATCH_NEVER,
    WATCH_FOR_LANDING,
    WATCH_FOR_CONTRAST,
    WATCH_FOR_SINKING,
    WATCH_FOR_SWAY,
    WATCH_FOR_GRIP
} PatchWatch;

// One patch of a contact. A contact's patches are next to each other.
typedef struct {
    int32_t contact, patch;
    int32_t bodies[2];
    uint8_t kind;
    bool firm;     // A cannot be pushed
    uint8_t watch; // a PatchWatch
    uint8_t depth; // about how many bodies a push has to cross, up to 255
    bool is_live;  // has restitution
    bool was_touching;
    bool touches, is_direct, is_too_dense; // set by the solver
    uint8_t stillness;                     // likewise: from 0 if it slides or rolls fast, to 255 if it rests
    float strain;                          // likewise
} ContactLink;

// See assemblies.h.
typedef enum { ASSEMBLY_NONE, ASSEMBLY_MECHANISM, ASSEMBLY_NET, ASSEMBLY_LIMP } AssemblyKind;

typedef struct {
    AssemblyKind kind;
    int32_t body_count, joint_count;
    int32_t limb_count, rigid_count, pair_count; // joints that could be a figure's, or a net's; pairs of moving bodies
    float mass, least_mass;
} Assembly;

typedef struct {
    int32_t joint, kernel;
    int32_t bodies[JOINT_MAX_BODIES];
    uint32_t moving_ends; // a bit for each of those that is awake and dynamic
    int32_t member;       // one of them
    bool can_break;
    uint8_t assembly_kind;
} JointLinkage;

typedef struct {
    int32_t body;
    bool moves; // it is awake and dynamic
} LinkEnd;

// An awake dynamic body. Nodes are indexed by body id, and the others hold nothing. Each linked constraint has a node
// too, after the bodies'.
typedef struct {
    int32_t island;        // while islands are being found, a body nearer to the root of its set
    int32_t slot;          // in its group
    int32_t assembly;      // or NO_ID
    bool is_in_container;  // it meets a kinematic or much larger dynamic body that may have a hollow
    float hanging_inertia; // the least moment with which steps can follow the swing that its contacts give it

} BodyNode;

typedef struct {
    int32_t body_count, contact_count, joint_count;
    int32_t pair_count,
        loose_count; // pairs that have patches, and that meet at one point; counted only while it is slender
    int32_t link_count, link_ends, link_work;
    int32_t group, next_in_group;
    int32_t touching_count, fresh_count; // patches that touched in the last step, and that may begin to
    float strain;                        // the greatest of its bodies', before the step
    float spin_strain;                   // of its fastest jointed body or top
    float patch_strains[2];              // after it: the sum of its patches', and of the squares of those at rest
    float limb_strain, net_strain;       // and the greatest of its joints'
    float kept_strain;                   // what its bodies remember of all those
    int64_t strike_work;                 // spent on bounces in this substep
    float limb_speed_squared;            // the greatest among its limp figures

    bool is_slender;     // it has so few loops that the direct solver can take all of it
    bool has_no_block;   // one was too large or too dense in this step; see direct/strained.c
    bool can_break;      // some joint of it can, so the iterations that it takes are its own affair
    bool is_newly_built; // see first_load.h
    bool has_mechanisms, bounces, is_restless;
} Island;

typedef struct {
    int32_t first, count;
} IndexSpan;

// Gives a span its place after `used` items, and empties it to be filled again.
static inline void span_place(IndexSpan *span, int32_t *used) {
    span->first = *used;
    *used += span->count;
    span->count = 0;
}

// A part of a group; see bands.h.
typedef struct {
    IndexSpan slots;
    IndexSpan contacts, joints; // of the Islands' lists by band, or by group if it is the only one
} Band;

typedef struct {
    IndexSpan bodies, contacts, joints, links; // of the Islands' lists by group
    int32_t link_ends, link_work;
    int32_t first_island; // a list through Island.next_in_group
    int32_t substep_count;

    int32_t iterations; // of each push
    IndexSpan bands;
    bool has_joints, has_mechanisms, bounces;
    bool follows_poses; // it has more than contacts, so each substep keeps the deltas and has a pass to warm start
    bool is_shared;     // one large island, which all the threads solve together
} SolverGroup;

static inline bool group_is_sliced(const SolverGroup *group) {
    return group->bands.count > 1;
}

// See first_load.h.
typedef struct {
    float weight;   // its own, and that of all that it bears
    float supports; // the points that hold it up, each by how level it is
} Burden;

typedef struct {
    IntArray bodies; // in order of id, as are the contacts and joints
    ARRAY(ContactLink) contacts;
    IntArray joint_ids; // those in play: see joints_list_in_play
    ARRAY(JointLinkage) joints;
    ARRAY(ConstraintLink) links; // type by type
    ARRAY(LinkEnd) link_ends;
    int32_t first_link_node;
    bool any_can_hang;
    ARRAY(BodyNode) nodes;
    ARRAY(Assembly) assemblies;
    ARRAY(Island) islands;
    ARRAY(SolverGroup) groups;
    IntArray grouped_bodies, grouped_contacts, grouped_joints, grouped_links; // body ids, and places in the lists above
    ARRAY(Band) bands;
    IntArray banded_contacts, banded_joints; // where a group has several bands, its lists again, sorted by band
    // Only while counting pairs
    IntArray partners; // two for each body id: the first that it is linked to, or NO_ID
    // Only while cutting bands
    ARRAY(Vec3) band_centers;
    IntArray band_slots, band_numbers;
    // Only while guessing first loads
    ARRAY(Burden) burdens; // by body id
} Islands;

// Finds the islands and packs them into groups. False if the world has run out of memory.
bool islands_find(World *world);
void islands_free(Islands *islands);

enum { PARTNER_UNMOVED = NO_ID - 1 }; // stands for all that cannot be pushed

// Whether two bodies have not been noted since they forgot their partners. Only `a` may be PARTNER_UNMOVED. It may say so
// twice if each has two other partners, which no body of a chain or a stack has.
bool islands_note_pair(const Islands *islands, int32_t a, int32_t b);

static inline void islands_forget_partners(const Islands *islands, int32_t body) {
    islands->partners.items[2 * body] = islands->partners.items[2 * body + 1] = NO_ID;
}

static inline Island *island_of(const Islands *islands, int32_t body) {
    return &islands->islands.items[islands->nodes.items[body].island];
}

static inline AssemblyKind islands_assembly_kind(const Islands *islands, int32_t body) {
    int32_t assembly = islands->nodes.items[body].assembly;
    return assembly == NO_ID ? ASSEMBLY_NONE : islands->assemblies.items[assembly].kind;
}

// By its rank in the group.
static inline const JointLinkage *group_joint(const Islands *islands, const SolverGroup *group, int32_t rank) {
    return &islands->joints.items[islands->grouped_joints.items[group->joints.first + rank]];
}

static inline bool islands_body_is_alone(const Islands *islands, int32_t body) {
    return island_of(islands, body)->contact_count + island_of(islands, body)->joint_count +
               island_of(islands, body)->link_count ==
           0;
}
