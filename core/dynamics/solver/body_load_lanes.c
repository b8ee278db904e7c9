// Takes bodies into the solver's slots.
#include "core/dynamics/solver/body_batch.h"

// Bits are for lanes.
typedef struct {
    BodyLanes bodies;
    LaneMask position_locks, rotation_locks;
    uint32_t moving, jointed, unusual;
} Loading;

LANES_INLINE void look_up(const GroupSolver *solver, const int32_t *slots, Loading *loading) {
    static const Body ground = {.pose.rotation = {0, 0, 0, 1}, .inertia = {1, 1, 1}};
    const World *world = solver->context.world;
    const int32_t *ids = solver->plan->slot_bodies.items;
    int32_t locks[2][LANE_COUNT];
    loading->moving = loading->jointed = loading->unusual = 0;
    for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
        int32_t slot = slots[lane], id = ids[slot];
        if (slot + LANE_COUNT < solver->group->bodies.count)
            prefetch_record(world_body(world, ids[slot + LANE_COUNT]), offsetof(Body, force));
        const Body *body = loading->bodies.of[lane] = id == NO_ID ? &ground : world_body(world, id);
        bool moves = slot < solver->group->bodies.count;
        locks[0][lane] = moves ? body_position_locks(world, body) : AXIS_ALL;
        locks[1][lane] = moves ? body_rotation_locks(world, body) : AXIS_ALL;
        if (!moves)
            continue;
        loading->moving |= 1U << lane;
        loading->jointed |= (uint32_t)(solver->group->has_joints && body->first_joint != NO_ID) << lane;
        loading->unusual |= (uint32_t)(body->rotation_locks || body->linear_damping > 0 || body->angular_damping > 0 ||
                                       (body->can_hang && solver->islands->nodes.items[id].hanging_inertia > 0) ||
                                       id_set_has(&world->driven_bodies, id))
                            << lane;
    }
    memcpy(&loading->position_locks, locks[0], sizeof locks[0]);
    memcpy(&loading->rotation_locks, locks[1], sizeof locks[1]);
}

// In world axes, without locks but for a planar world's.
LANES_INLINE WideSymmetric inverse_inertia_of(WideQuat principal_axes, WideVec3 inertia, LaneMask is_even,
                                              bool is_planar) {
    WideVec3 moments = {1.0f / inertia.x, 1.0f / inertia.y, 1.0f / inertia.z};
    if (is_planar)
        return (WideSymmetric){.zz = moments.z};
    if (!mask_any(~is_even))
        return (WideSymmetric){.xx = moments.x, .yy = moments.y, .zz = moments.z};
    WideMat3 rows = wide_quat_to_matrix(wide_quat_conjugate(principal_axes));
    WideVec3 x = wide_mul(rows.x, moments), y = wide_mul(rows.y, moments);
    return (WideSymmetric){lanes_select(is_even, moments.x, wide_dot(x, rows.x)),
                           lanes_keep(~is_even, wide_dot(x, rows.y)),
                           lanes_keep(~is_even, wide_dot(x, rows.z)),
                           lanes_select(is_even, moments.y, wide_dot(y, rows.y)),
                           lanes_keep(~is_even, wide_dot(y, rows.z)),
                           lanes_select(is_even, moments.z, wide_dot(wide_mul(rows.z, moments), rows.z))};
}

LANES_INLINE void scatter_records(const GroupSolver *solver, const int32_t *slots, WideMass mass, LaneMask moves,
                                  WidePose start) {
    SolverBody *records = solver->bodies;
    WideSymmetric k = mass.inverse_inertia;
    solver_scatter_quad(records, sizeof *records, slots, offsetof(SolverBody, inverse_mass),
                        wide_to_quad(mass.inverse_mass, lanes_keep(moves, k.xx)));
    solver_scatter_quad(
        records, sizeof *records, slots, offsetof(SolverBody, inverse_inertia.xy),
        (LaneQuad){lanes_keep(moves, k.xy), lanes_keep(moves, k.xz), lanes_keep(moves, k.yy), lanes_keep(moves, k.yz)});
    solver_scatter_quad(records, sizeof *records, slots, offsetof(SolverBody, inverse_inertia.zz),
                        (LaneQuad){lanes_keep(moves, k.zz), start.position.x, start.position.y, start.position.z});
    solver_scatter_quad(records, sizeof *records, slots, offsetof(SolverBody, rotation), start.rotation);
}

// Those that tumble freely on a joint, or that spin against something.
LANES_INLINE LaneMask find_held(const GroupSolver *solver, const int32_t *slots, const Loading *loading,
                                LaneMask tumbles, WideVec3 spin) {
    tumbles &= LANES_COMPARE(loading->rotation_locks == 0);
    Lanes turn = wide_length(spin) * solver->context.substep;
    uint32_t held = loading->jointed;
    uint32_t spinning =
        mask_to_bits(tumbles & lanes_greater(turn, lanes_splat(SPINNING_TURN)) & lanes_less(turn, lanes_splat(1)));
    for (spinning &= ~held; spinning; spinning &= spinning - 1) {
        int32_t lane = __builtin_ctz(spinning);
        held |= (uint32_t)!islands_body_is_alone(solver->islands, solver->plan->slot_bodies.items[slots[lane]]) << lane;
    }
    return tumbles & mask_from_bits(held);
}

static void adjust(const GroupSolver *solver, BodyBatch *batch, const int32_t *slots, int32_t lane) {
    BodyDrive drive = {wide_lane(&batch->gain.linear, lane), 1, VEC3_ZERO, 1, false};
    solver_adjust_body(solver, slots[lane], &drive);
    wide_set_lane(&batch->gain.linear, lane, drive.linear_gain);
    wide_set_lane(&batch->gain.angular, lane, drive.angular_gain);
    LANE(batch->linear_retention, lane) = drive.linear_retention;
    LANE(batch->angular_retention, lane) = drive.angular_retention;
    LANE(batch->shares_pushes, lane) = drive.shares_pushes ? -1 : 0;
}

void LANES_NAME(bodies_load)(const GroupSolver *solver, BodyBatch *batch, const int32_t *slots) {
    const SolverContext *context = &solver->context;
    Loading loading;
    look_up(solver, slots, &loading);
    const BodyLanes *bodies = &loading.bodies;
    LaneMask moves = mask_from_bits(loading.moving), locks = loading.rotation_locks;
    WideVelocity velocity = bodies_gather_velocity(bodies), none = {WIDE_ZERO, WIDE_ZERO};
    solver_scatter_velocity(context->velocities, slots, velocity);
    solver_scatter_velocity(context->nudges, slots, none);

    WidePose start = {wide_from_quad(BODIES_GATHER(bodies, center)), BODIES_GATHER(bodies, pose.rotation)};
    LaneQuad inertia = BODIES_GATHER(bodies, inertia);
    LaneMask is_even = ~moves | (lanes_equal(inertia.x, inertia.y) & lanes_equal(inertia.y, inertia.z));
    batch->principal_axes = wide_quat_mul(start.rotation, BODIES_GATHER(bodies, principal_axes));
    WideMass mass = {
        wide_without_axes((WideVec3){inertia.w, inertia.w, inertia.w}, loading.position_locks),
        inverse_inertia_of(batch->principal_axes, wide_from_quad(inertia), is_even, context->world->planar)};
    scatter_records(solver, slots, mass, moves, start);

    LaneQuad settings = BODIES_GATHER(bodies, gravity_scale);
    Lanes greatest = lanes_splat(GREATEST_SPEED);
    batch->gain =
        (WideVelocity){wide_without_axes(wide_scale(wide_splat(context->world->gravity), settings.x * context->substep),
                                         loading.position_locks),
                       WIDE_ZERO};
    batch->max_linear_speed = lanes_select(moves, lanes_min(settings.y, greatest), greatest);
    batch->max_angular_speed = lanes_select(moves, lanes_min(settings.z, greatest), greatest);
    batch->linear_retention = batch->angular_retention = lanes_splat(1);
    batch->shift = batch->free_velocity = none;
    batch->rotation = (WideQuat){LANES_ZERO, LANES_ZERO, LANES_ZERO, lanes_splat(1)};

    batch->rotation_locks = locks;
    batch->shares_pushes = MASK_NONE;
    batch->tumbles = ~is_even & LANES_COMPARE((locks & (locks - 1)) == 0);
    batch->is_held = find_held(solver, slots, &loading, batch->tumbles, velocity.angular);
    WideVec3 k = batch->inertia =
        wide_select(batch->tumbles, wide_scale(wide_from_quad(inertia), inertia.w), wide_splat(vec3(1, 1, 1)));
    batch->euler =
        wide_scale((WideVec3){(k.y - k.z) / k.x, (k.z - k.x) / k.y, (k.x - k.y) / k.z}, lanes_splat(context->substep));

    for (uint32_t lanes = loading.unusual | loading.jointed; lanes; lanes &= lanes - 1)
        adjust(solver, batch, slots, __builtin_ctz(lanes));
}
