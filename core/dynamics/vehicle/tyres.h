// A vehicle as the solver sees it: one constraint on its chassis and on whatever its wheels stand on. Its kind is its
// number of wheels less one.
#pragma once

#include "core/collision/shapes/quad_vector.h"
#include "core/dynamics/solver/constraints.h"
#include "core/dynamics/solver_body.h"
#include "core/dynamics/vehicle/driver.h"

// A direction in which a tyre pushes the chassis, and the ground the other way.
typedef struct {
    Vec3 direction;
    Vec3 lever, turn, shove;        // the chassis's angular impulse, spin and velocity, from a unit impulse
    Vec3 ground_lever, ground_turn; // only if the ground has a slot
    float compliance;               // the speed that a unit impulse gives it
    float impulse;                  // over a substep
} TyreRow;

// What turns: a wheel, or a whole track. Speeds and impulses are at its rim.
typedef struct {
    RimForces forces;
    float speed, inverse_mass;
    float distance;            // that it has rolled in this step
    float aim, aiming_force;   // a steering track's
    float target, least, most; // a motor holds it at the target, with an impulse within these
    float impulse;             // the motor's
    int32_t side;              // 1 if that was last at its most, -1 at its least, else 0
} Rim;

typedef struct {
    Wheel *wheel;
    Rim *rim; // its own, or that of the first wheel in its track
    Rim own_rim;
    bool has_ground;
    int32_t ground_slot; // NO_ID for ground that is static
    TyreRow normal, along, across;

    float start_lift, lift;
    float lift_per_gap;   // the ground's normal need not lie along the suspension
    float load_per_force; // nor in a kerb's case does the load
    float travel, hang;   // it hangs that far down in the air
    float rest_load, stiffness, damping, bar_stiffness;
    float spring_impulse, spring_resistance; // the load is the first, less the second times the normal speed

    float surface_along, surface_across; // a conveyor's speeds
    float grip_along, grip_across;
    float slip_along, slip_across; // at the peak, over the grip; speeds
    float give_along, give_across; // in this substep: the slip for a unit impulse
    float peak_slip_speed, rolling_speed;
} Tyre;

// What keeps a bike at its lean: a spring about the chassis's forward axis.
typedef struct {
    Vec3 axis, turn;
    float compliance, start_error, stiffness, damping;
    float spring_impulse, impulse;
} Balance;

typedef struct {
    Vehicle *vehicle;
    int32_t slot, count;
    bool has_anti_lock, has_traction_control, is_balanced, is_busy;
    Balance balance;
    Tyre tyres[];
} TyreSet;

bool tyres_link_all(World *world);
void tyres_prepare(const SolverContext *context, TyreSet *set, int32_t vehicle, const int32_t *slots);
// Returns whether it must stay awake.
bool tyres_store(const SolverContext *context, TyreSet *set);
void tyres_fall_asleep(World *world, int32_t vehicle);
const ConstraintKernels *tyres_kernels(SimdPath path);

// How fast ground that has a slot moves along a row.
static inline float tyre_row_ground_speed(const SolverContext *context, const Tyre *tyre, const TyreRow *row) {
    const SolverVelocity *ground = &context->velocities[tyre->ground_slot];
    return vec3_dot(row->direction, ground->linear) + vec3_dot(row->ground_lever, ground->angular);
}

// How fast the chassis moves along a row, against the ground.
static inline float tyre_row_speed(const SolverContext *context, const Tyre *tyre, const TyreRow *row,
                                   const SolverVelocity *chassis) {
    float speed = vec3_dot(row->direction, chassis->linear) + vec3_dot(row->lever, chassis->angular);
    return tyre->ground_slot == NO_ID ? speed : speed - tyre_row_ground_speed(context, tyre, row);
}
