// What follows the substeps: keeping the forces for the next step, deciding which patches touch, and aiming bounces.

#include "core/dynamics/solver/contact_batch.h"
#include "core/dynamics/solver/strain.h"

// Zero where it is negligible, or is beyond sense or not a number.
LANES_INLINE Lanes tidy(Lanes value) {
    Lanes size = lanes_abs(value);
    return lanes_keep(lanes_greater(size, lanes_splat(NEGLIGIBLE)) & lanes_less(size, lanes_splat(GREATEST_FORCE)),
                      value);
}

LANES_INLINE LaneQuad tidy_quad(WideVec3 v, Lanes w) {
    return (LaneQuad){tidy(v.x), tidy(v.y), tidy(v.z), tidy(w)};
}

static void store_links(const GroupSolver *solver, const BatchHead *head, int32_t point_count,
                        const BatchRecords *records) {
    Lanes impulse = LANES_ZERO, first_gap = head->points[0].first_separation, gap = head->points[0].separation;
    for (int32_t i = 0; i < point_count; i++) {
        impulse += head->points[i].impulse;
        first_gap = lanes_min(first_gap, head->points[i].first_separation);
        gap = lanes_min(gap, head->points[i].separation);
    }
    // A pair that closes without pushing begins a step later, when there is an impulse to report if there will be one.
    LaneMask pushed = lanes_greater(head->total_impulse, LANES_ZERO),
             close = lanes_less(gap, lanes_splat(TOUCH_END_GAP));
    uint32_t stays = mask_to_bits(pushed | close);
    uint32_t begins = mask_to_bits(pushed | (close & lanes_less(first_gap, lanes_splat(TOUCH_BEGIN_GAP))));

    Lanes give = impulse * head->normal_inverse_mass * (solver->context.inverse_substep * solver->give_per_load);
    Lanes strain = tidy(give / lanes_min(head->drift_limit * UNNOTICED_SHARE, lanes_splat(UNNOTICED_GIVE)));
    for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
        ContactLink *link = records->links[lane];
        link->touches = (link->was_touching ? stays : begins) >> lane & 1;
        link->strain = LANE(strain, lane);
    }
}

static void store(const GroupSolver *solver, ContactBatch batch, BatchLayout layout, const BatchRecords *records) {
    const BatchHead *head = batch.head;
    Lanes rate = lanes_splat(solver->context.inverse_substep);
    Lanes forces[MANIFOLD_MAX_POINTS] = {LANES_ZERO, LANES_ZERO, LANES_ZERO, LANES_ZERO};
    for (int32_t i = 0; i < layout.point_count; i++)
        forces[i] = tidy(head->points[i].impulse * rate);
    WideVec3 friction = wide_add_scaled(wide_scale(head->tangents[0], head->friction_impulses[0]), head->tangents[1],
                                        head->friction_impulses[1]);
    WideVec3 torque = layout.point_count > 1 ? wide_scale(head->normal, head->twist_impulse) : WIDE_ZERO;
    if (layout.rolls)
        torque = wide_add(torque, batch.rolling->impulse);
    lanes_scatter(records->patches, offsetof(Patch, forces), (LaneQuad){forces[0], forces[1], forces[2], forces[3]});
    lanes_scatter(records->patches, offsetof(Patch, friction_force),
                  tidy_quad(wide_scale(friction, rate), head->total_impulse));
    lanes_scatter(records->patches, offsetof(Patch, friction_torque),
                  tidy_quad(wide_scale(torque, rate), head->approach_speed));
    store_links(solver, head, layout.point_count, records);
}

// How hard gravity presses B on a body that it does not pull along too.
static float pull_of(const World *world, const ContactLink *link) {
    if (!link->firm)
        return 0;
    float pull = -vec3_dot(world->gravity, world_patch(world, link->patch)->normal);
    return pull * world_body(world, link->bodies[1])->gravity_scale;
}

// The rebound is worked out by energy: from the speed that the point would have had on reaching the surface, to the one
// that it needs from where it is now. The stepper's velocities lag the true ones by half a substep of gravity.
static void aim_bounce(const GroupSolver *solver, ContactBatch batch, BatchLayout layout, const BatchRecords *records) {
    Lanes fastest = LANES_ZERO, pull = LANES_ZERO;
    for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
        LANE(fastest, lane) = records->links[lane]->bounce_speed;
        LANE(pull, lane) = pull_of(solver->context.world, records->links[lane]);
    }
    Lanes restitution = lanes_gather(records->contacts, offsetof(Contact, friction)).y;
    Lanes lag = pull * (solver->context.substep / 2);
    LaneMask was_hit = lanes_greater(fastest, LANES_ZERO) & lanes_greater(batch.head->total_impulse, LANES_ZERO);
    for (int32_t i = 0; i < layout.point_count; i++) {
        const BatchPoint *point = &batch.head->points[i];
        Lanes approach = lanes_min(batch.bounce_speeds[i], fastest), speed = approach + lag;
        LaneMask reached = lanes_greater(approach, LANES_ZERO) &
                           lanes_greater(approach * solver->context.step, point->first_separation - COLLISION_SLOP);
        Lanes squared = restitution * restitution * (speed * speed + 2.0f * pull * point->first_separation) -
                        2.0f * pull * point->separation;
        Lanes rebound = lanes_sqrt(lanes_max(squared, LANES_ZERO)) + lag;
        Lanes resting = -lanes_max(point->separation, LANES_ZERO) * solver->context.inverse_substep;
        batch.bounce_speeds[i] = lanes_select(was_hit & reached, rebound, resting);
    }
}

static void store_bounce(const BatchHead *head, const BatchRecords *records) {
    Lanes impulse = tidy(lanes_max(head->total_impulse, LANES_ZERO));
    for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
        ((Patch *)records->patches[lane])->impulse = LANE(impulse, lane);
        records->links[lane]->touches |= LANE(impulse, lane) > 0;
    }
}

void LANES_NAME(contacts_store)(const GroupSolver *solver, SolverPass pass, const SolverBlock *block) {
    BatchLayout layout = batch_layout(block->kind, block->kind & CONTACT_ROLLING, solver->group->bounces);
    for (int32_t i = 0; i < block->batch_count; i++) {
        ContactBatch batch = batch_at(solver, block, layout, i);
        batch_prefetch(solver, batch_items(solver, block, i), PATCH_RECORDS, 0, offsetof(Patch, normal));
        batch_prefetch(solver, batch_items(solver, block, i), LINK_RECORDS, offsetof(ContactLink, was_touching),
                       offsetof(ContactLink, bounce_speed));
        BatchRecords records = batch_records(solver, batch_items(solver, block, i));
        if (pass == PASS_STORE)
            store(solver, batch, layout, &records);
        else if (pass == PASS_AIM_BOUNCE)
            aim_bounce(solver, batch, layout, &records);
        else
            store_bounce(batch.head, &records);
    }
}
