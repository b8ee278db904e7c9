#include "core/dynamics/solver/validate.h"

#include "core/dynamics/internal.h"

// A gear may name a body twice.
static bool claim_slots(SolverPlan *plan, const SolverGroup *group, const int32_t *slots, int32_t count,
                        int32_t colour) {
    for (int32_t i = 0; i < count; i++)
        if (slots[i] < group->bodies.count && plan->slot_colours.items[slots[i]].overflow == colour)
            return false;
    for (int32_t i = 0; i < count; i++)
        if (slots[i] < group->bodies.count)
            plan->slot_colours.items[slots[i]].overflow = colour;
    return true;
}

static bool claim_block(SolverPlan *plan, const SolverGroup *group, const SolverBlock *block, int32_t colour) {
    if (block->type != CONSTRAINT_JOINT && !constraint_is_contact(block->type))
        return true;
    bool is_joint = block->type == CONSTRAINT_JOINT, has_a = is_joint || block->kind & CONTACT_TWO_SIDED;
    int32_t count = is_joint && block->kind == JOINT_KERNEL_GEAR ? JOINT_MAX_BODIES : 1 + has_a;
    for (int32_t i = block->first_item; i < block->first_item + block->item_count; i++)
        if (!claim_slots(plan, group, is_joint ? plan->joints.items[i].slots : plan->contacts.items[i].slots + !has_a,
                         count, colour))
            return false;
    return true;
}

bool solver_plan_is_valid(SolverPlan *plan, const SolverGroup *group) {
    for (int32_t slot = 0; slot < group->bodies.count; slot++)
        plan->slot_colours.items[slot].overflow = NO_ID;
    for (int32_t colour = 0; colour < plan->colours.count; colour++)
        for (int32_t i = 0; i < plan->colours.items[colour].count; i++)
            if (!claim_block(plan, group, &plan->blocks.items[plan->colours.items[colour].first + i], colour))
                return false;
    return true;
}

bool solver_patches_are_valid(const GroupSolver *solver) {
    const Islands *islands = solver->islands;
    for (int32_t i = 0; i < solver->group->contacts.count; i++) {
        const ContactLink *link =
            &islands->contacts.items[islands->grouped_contacts.items[solver->group->contacts.first + i]];
        const Patch *patch = world_patch(solver->context.world, link->patch);
        double pressure = 0;
        for (int32_t point = 0; point < patch->count; point++) {
            if (!(patch->forces[point] >= 0 && patch->depths[point] >= 0))
                return false;
            pressure += (double)patch->forces[point];
        }
        // The direct solver keeps to the cone that the iteration left, and may then lower the pressure.
        double most = 1.01 * (double)world_contact(solver->context.world, link->contact)->friction * pressure;
        if (!link->is_direct && pressure > 0 && (double)vec3_greatest(vec3_abs(patch->friction_force)) > most + 1e-9)
            return false;
    }
    return true;
}

bool solver_bounds_are_valid(const World *world, const BodyShape *shape, Bounds bounds) {
    Bounds derived = shape_bounds(&shape->geometry, body_shape_pose(world, shape));
    return vec3_equal(bounds.min, derived.min) && vec3_equal(bounds.max, derived.max);
}
