// Solves a vehicle's tyres, one after another. Each has three rows.
//
// Along the ground's normal it is a spring and damper, taken implicitly, with a rigid stop at the end of its travel.
//
// Along and across its tread it is a brush (Pacejka, "Tire and Vehicle Dynamics", chapter 3): the force grows with the
// slip as a share of the speed, up to an ellipse whose size follows the load. That is a soft constraint on the slip,
//     slip + give * impulse = 0,   give = peak slip * speed / (grip * load),
// which becomes rigid as the speed falls to nothing, so that a parked vehicle does not creep.
//
// The rim is far lighter than the chassis, and iterating between its brake and its grip would take long to settle. So
// the two are solved together: either the motor holds the rim at its target, or it is at a bound and the rim is free.
#include "core/dynamics/vehicle/tyres.h"

#include "core/dynamics/solver/kernels.h"
#include "core/dynamics/vehicle/tuning.h"

// One pass over a vehicle. Each row waits for the one before it, so the chassis's velocities are kept in registers, and
// they are multiplied by reciprocals, which need not wait.
typedef struct {
    const SolverContext *context;
    TyreSet *set;
    Quad linear, angular; // the chassis's, with a zero
} TyrePass;

// For a vector that has another member after it.
IN_REGISTERS Quad quad_of_member(const Vec3 *v) {
    return (Quad)((QuadMask)quad_load(v) & (QuadMask){-1, -1, -1, 0});
}

IN_REGISTERS float sum_of_three(Quad v) {
    return v[0] + v[1] + v[2];
}

IN_REGISTERS void push(TyrePass *pass, const Tyre *tyre, const TyreRow *row, float impulse) {
    pass->linear += quad_of_member(&row->shove) * impulse;
    pass->angular += quad_of_member(&row->turn) * impulse;
    if (tyre->ground_slot == NO_ID)
        return;
    SolverVelocity *ground = &pass->context->velocities[tyre->ground_slot];
    Vec3 inverse_mass = pass->context->bodies[tyre->ground_slot].inverse_mass;
    ground->linear = vec3_add_scaled(ground->linear, vec3_mul(inverse_mass, row->direction), -impulse);
    ground->angular = vec3_add_scaled(ground->angular, row->ground_turn, -impulse);
}

IN_REGISTERS void set_impulse(TyrePass *pass, const Tyre *tyre, TyreRow *row, float impulse) {
    push(pass, tyre, row, impulse - row->impulse);
    row->impulse = impulse;
}

// What a row's speed would be without its own impulse.
IN_REGISTERS float free_speed(const TyrePass *pass, const Tyre *tyre, const TyreRow *row) {
    float others = row->compliance * row->impulse;
    if (tyre->ground_slot != NO_ID)
        others += tyre_row_ground_speed(pass->context, tyre, row);
    return sum_of_three(quad_load(&row->direction) * pass->linear + quad_load(&row->lever) * pass->angular) - others;
}

static float moved_along(const SolverDelta *delta, Vec3 direction, Vec3 lever) {
    return vec3_dot(direction, delta->position) + 2 * vec3_dot(lever, quat_vector(delta->rotation));
}

// After the bodies have moved.
IN_REGISTERS void follow_move(const TyrePass *pass) {
    const SolverDelta *deltas = pass->context->deltas;
    for (Tyre *tyre = pass->set->tyres; tyre < pass->set->tyres + pass->set->count; tyre++) {
        if (tyre->rim == &tyre->own_rim)
            tyre->rim->distance += tyre->rim->speed * pass->context->substep;
        if (!tyre->has_ground)
            continue;
        float gap = moved_along(&deltas[pass->set->slot], tyre->normal.direction, tyre->normal.lever);
        if (tyre->ground_slot != NO_ID)
            gap -= moved_along(&deltas[tyre->ground_slot], tyre->normal.direction, tyre->normal.ground_lever);
        tyre->lift = tyre->start_lift - gap * tyre->lift_per_gap;
    }
}

IN_REGISTERS void load_spring(const TyrePass *pass, Tyre *tyre) {
    const Tyre *partner = &pass->set->tyres[tyre->wheel->partner];
    float substep = pass->context->substep, lift = min_float(tyre->lift, tyre->travel);
    float twist = lift - clamp_float(partner->lift, -partner->hang, partner->travel);
    float force = tyre->rest_load + tyre->stiffness * lift + tyre->bar_stiffness * twist;
    float stiffness = tyre->stiffness + tyre->bar_stiffness;
    float top_out = max_float(tyre->rest_load / (TOP_OUT_SHARE * tyre->travel), stiffness);
    if (top_out * (lift + tyre->travel) < force) {
        force = top_out * (lift + tyre->travel);
        stiffness = top_out;
    }
    float scale = force > 0 ? substep * tyre->load_per_force : 0;
    tyre->spring_impulse = scale * force;
    tyre->spring_resistance = scale * (tyre->damping + substep * stiffness) * tyre->lift_per_gap;
}

// Sets the tyre's give from how much of its grip it used in the last substep, which rounds the curve toward its peak.
// Returns the impulse that the assists let its rim have.
IN_REGISTERS float load_tread(const TyrePass *pass, Tyre *tyre) {
    float load = tyre->normal.impulse, per_load = load > NEGLIGIBLE ? 1 / load : 0;
    float along = tyre->along.impulse * per_load / tyre->grip_along;
    float across = tyre->across.impulse * per_load / tyre->grip_across;
    float used = min_float(along * along + across * across, 1);
    // Below its load at rest a tyre loses grip but not stiffness, which keeps the rear in line under braking.
    float give = (INITIAL_SLIP_SHARE + (1 - INITIAL_SLIP_SHARE) * used) /
                 (max_float(load, tyre->rest_load * pass->context->substep) + NEGLIGIBLE);
    tyre->give_along = give * tyre->slip_along;
    tyre->give_across = give * tyre->slip_across;
    float left = sqrtf(max_float(1 - across * across, LEAST_GRIP_LEFT * LEAST_GRIP_LEFT));
    return ASSIST_GRIP_SHARE * left * tyre->grip_along * load * (1 - tyre->wheel->skid / 2);
}

IN_REGISTERS void aim_motor(const TyrePass *pass, Rim *rim, float allowed) {
    float substep = pass->context->substep, drive = rim->forces.drive * substep, brake = rim->forces.brake * substep;
    if (pass->set->has_traction_control)
        drive = clamp_float(drive, -allowed, allowed);
    if (pass->set->has_anti_lock)
        brake = min_float(brake, allowed);
    brake += rim->forces.drag * substep;
    if (rim->aiming_force > 0) {
        rim->target = rim->aim;
        rim->least = drive - brake - rim->aiming_force * substep;
        rim->most = drive + brake + rim->aiming_force * substep;
    } else if (fabsf(drive) > brake) {
        rim->target = rim->forces.top_speed;
        rim->least = drive > 0 ? -brake : drive + brake;
        rim->most = drive > 0 ? drive - brake : brake;
    } else {
        rim->target = 0;
        rim->least = drive - brake;
        rim->most = drive + brake;
    }
    rim->side = (rim->target > rim->speed) - (rim->target < rim->speed);
    rim->impulse = clamp_float(rim->impulse, rim->least, rim->most);
    rim->speed += rim->impulse * rim->inverse_mass;
}

IN_REGISTERS void warm_start_tyre(TyrePass *pass, Tyre *tyre) {
    float most = max_float(WARM_LOAD_LIMIT * tyre->rest_load * pass->context->substep, tyre->spring_impulse);
    if (tyre->normal.impulse > most) {
        float share = most / tyre->normal.impulse;
        tyre->normal.impulse = most;
        tyre->along.impulse *= share;
        tyre->across.impulse *= share;
    }
    push(pass, tyre, &tyre->normal, tyre->normal.impulse);
    push(pass, tyre, &tyre->along, tyre->along.impulse);
    push(pass, tyre, &tyre->across, tyre->across.impulse);
}

IN_REGISTERS void begin_substep(TyrePass *pass, bool has_moved) {
    TyreSet *set = pass->set;
    for (Tyre *tyre = set->tyres; tyre < set->tyres + set->count; tyre++) {
        float allowed = FLT_MAX;
        if (tyre->has_ground) {
            load_spring(pass, tyre);
            warm_start_tyre(pass, tyre);
            allowed = load_tread(pass, tyre);
        }
        if (tyre->rim == &tyre->own_rim)
            aim_motor(pass, tyre->rim, allowed);
        tyre->rim->speed -= tyre->along.impulse * tyre->rim->inverse_mass;
    }
    if (!set->is_balanced)
        return;
    Balance *balance = &set->balance;
    float turned = has_moved ? moved_along(&pass->context->deltas[set->slot], VEC3_ZERO, balance->axis) : 0;
    balance->spring_impulse = -pass->context->substep * balance->stiffness * (balance->start_error + turned);
    pass->angular += quad_of(balance->turn) * balance->impulse;
}

IN_REGISTERS void solve_normal(TyrePass *pass, Tyre *tyre, bool use_bias) {
    float speed = free_speed(pass, tyre, &tyre->normal), compliance = tyre->normal.compliance;
    float softening = 1 / (1 + tyre->spring_resistance * compliance);
    float spring = softening * tyre->spring_impulse - softening * tyre->spring_resistance * speed;
    float valve =
        DAMPER_LIMIT * pass->context->substep * max_float(tyre->rest_load, tyre->stiffness * tyre->travel / 2);
    float impulse = clamp_float(spring, 0, tyre->spring_impulse + valve);
    float gap = (tyre->travel - tyre->lift) / tyre->lift_per_gap;
    float least_speed =
        gap > 0    ? -gap * pass->context->inverse_substep
        : use_bias ? min_float(-gap * min_float(BUMP_STOP_RATE, pass->context->inverse_substep), BUMP_STOP_SPEED)
                   : 0;
    if (speed + compliance * impulse < least_speed)
        impulse = (least_speed - speed) / compliance;
    set_impulse(pass, tyre, &tyre->normal, impulse);
}

typedef struct {
    float along, across;
} TreadVector;

// The impulse that answers a slip, within the ellipse. One that slides must oppose the slip that is left, which scaling
// it down would not do where the two compliances differ. Adding the same resistance to both does, and Newton's method
// finds how much, as it does for a trust region (Moré and Sorensen, "Computing a Trust Region Step").
IN_REGISTERS TreadVector grip(const Tyre *tyre, TreadVector slip, TreadVector compliance) {
    TreadVector impulse = {slip.along * (-1 / compliance.along), slip.across * (-1 / compliance.across)};
    float load = tyre->normal.impulse, aspect = tyre->grip_along / tyre->grip_across, most = load * tyre->grip_along;
    // Stretched across, the ellipse is a circle.
    float x = impulse.along, y = impulse.across * aspect;
    if (x * x + y * y <= most * most)
        return impulse;
    if (!(most > NEGLIGIBLE))
        return (TreadVector){0, 0};
    float kx = compliance.along, ky = compliance.across / (aspect * aspect), length = sqrtf(x * x + y * y);
    for (int32_t round = 0; round < 2; round++) {
        float ux = x / length, uy = y / length, more = (length / most - 1) / (ux * ux / kx + uy * uy / ky);
        x *= kx / (kx + more);
        y *= ky / (ky + more);
        kx += more;
        ky += more;
        length = sqrtf(x * x + y * y);
    }
    return length > 0 ? (TreadVector){x / length * most, y / length * most / aspect} : (TreadVector){0, 0};
}

IN_REGISTERS void solve_tread(TyrePass *pass, Tyre *tyre) {
    Rim *rim = tyre->rim;
    float rim_speed = rim->speed + (tyre->along.impulse - rim->impulse) * rim->inverse_mass; // without either
    float ground_speed = free_speed(pass, tyre, &tyre->along) - tyre->surface_along;
    float side_speed = free_speed(pass, tyre, &tyre->across) - tyre->surface_across;
    TreadVector held = {tyre->along.compliance + tyre->give_along, tyre->across.compliance + tyre->give_across};
    TreadVector loose = {held.along + rim->inverse_mass, held.across}, impulse;
    // The motor is tried as it was last time, then holding, and then at the bound that holding would pass.
    for (bool has_tried_holding = false;;) {
        if (rim->side != 0) {
            rim->impulse = rim->side > 0 ? rim->most : rim->least;
            float driven = rim_speed + rim->impulse * rim->inverse_mass;
            impulse = grip(tyre, (TreadVector){ground_speed - driven, side_speed}, loose);
            rim->speed = driven - impulse.along * rim->inverse_mass;
            if (has_tried_holding || (rim->target - rim->speed) * (float)rim->side >= 0)
                break;
        }
        has_tried_holding = true;
        impulse = grip(tyre, (TreadVector){ground_speed - rim->target, side_speed}, held);
        rim->impulse = (rim->target - rim_speed) / rim->inverse_mass + impulse.along;
        rim->speed = rim->target;
        rim->side = (rim->impulse > rim->most) - (rim->impulse < rim->least);
        if (rim->side == 0)
            break;
    }
    set_impulse(pass, tyre, &tyre->along, impulse.along);
    set_impulse(pass, tyre, &tyre->across, impulse.across);
}

static void solve_free_rim(Rim *rim) {
    float wanted = rim->impulse + (rim->target - rim->speed) / rim->inverse_mass;
    float impulse = clamp_float(wanted, rim->least, rim->most);
    rim->speed = impulse == wanted ? rim->target : rim->speed + (impulse - rim->impulse) * rim->inverse_mass;
    rim->impulse = impulse;
}

IN_REGISTERS void solve_balance(TyrePass *pass) {
    Balance *balance = &pass->set->balance;
    float substep = pass->context->substep, resistance = substep * (balance->damping + substep * balance->stiffness);
    float speed = sum_of_three(pass->angular * quad_of(balance->axis)) - balance->compliance * balance->impulse;
    float impulse = (balance->spring_impulse - resistance * speed) / (1 + resistance * balance->compliance);
    pass->angular += quad_of(balance->turn) * (impulse - balance->impulse);
    balance->impulse = impulse;
}

IN_REGISTERS void solve(TyrePass *pass, bool use_bias) {
    TyreSet *set = pass->set;
    if (set->is_balanced)
        solve_balance(pass);
    for (Tyre *tyre = set->tyres; tyre < set->tyres + set->count; tyre++)
        if (tyre->has_ground)
            solve_normal(pass, tyre, use_bias);
    for (Tyre *tyre = set->tyres; tyre < set->tyres + set->count; tyre++) {
        if (tyre->has_ground)
            solve_tread(pass, tyre);
        else if (tyre->rim == &tyre->own_rim)
            solve_free_rim(tyre->rim);
    }
}

static size_t batch_size(int32_t kind) {
    return sizeof(TyreSet) + (size_t)(kind + 1) * sizeof(Tyre);
}

static void run_pass(const GroupSolver *solver, SolverPass pass, TyreSet *set) {
    SolverVelocity *chassis = &solver->context.velocities[set->slot];
    TyrePass tyres = {&solver->context, set, quad_of(chassis->linear), quad_of(chassis->angular)};
    if (pass == PASS_RELAX && !solver->is_repeat)
        follow_move(&tyres);
    if (pass == PASS_WARM_START)
        begin_substep(&tyres, solver->substep_number > 0);
    else
        solve(&tyres, pass == PASS_PUSH);
    chassis->linear = vec3(tyres.linear[0], tyres.linear[1], tyres.linear[2]);
    chassis->angular = vec3(tyres.angular[0], tyres.angular[1], tyres.angular[2]);
}

static void run(const GroupSolver *solver, SolverPass pass, const SolverBlock *block) {
    char *memory = block_batches(solver, block);
    for (int32_t i = 0; i < block->item_count && pass != PASS_FIND_HITS; i++, memory += batch_size(block->kind)) {
        TyreSet *set = (TyreSet *)memory;
        if (pass == PASS_PREPARE)
            tyres_prepare(&solver->context, set, block_link(solver, block, i)->id, block_slots(solver, block, i));
        else if (pass == PASS_STORE)
            block_link(solver, block, i)->is_restless = tyres_store(&solver->context, set);
        else
            run_pass(solver, pass, set);
    }
}

const ConstraintKernels *tyres_kernels(SimdPath path) {
    (void)path;
    static const ConstraintKernels kernels = {batch_size, run};
    return &kernels;
}
