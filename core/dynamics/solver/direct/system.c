// With bounds the answer is the least of a convex energy, whose gradient is u - Jᵀ d(u). It is found by Newton's method
// with a line search, as in Todorov's and in Castro's convex models of contact. Most systems take one round, because the
// first goes by which rows the iteration left slack.
#include "core/dynamics/solver/direct/system.h"

#include <float.h>

#include "core/dynamics/tuning.h"

void direct_clear(DirectSystem *system) {
    system->bodies.count = system->links.count = system->rows.count = system->caps.count = system->mounts.count = 0;
}

void direct_free(DirectSystem *system) {
    ARRAY_FREE(&system->bodies);
    ARRAY_FREE(&system->links);
    ARRAY_FREE(&system->rows);
    ARRAY_FREE(&system->caps);
    ARRAY_FREE(&system->mounts);
    ARRAY_FREE(&system->edges);
    ARRAY_FREE(&system->order);
    ARRAY_FREE(&system->later_edges);
    ARRAY_FREE(&system->pending);
    ARRAY_FREE(&system->blocks);
}

// 0 where a lock leaves nothing of a pivot but rounding.
static double root_of_pivot(double pivot, float whole) {
    return pivot > (double)(FLT_EPSILON * whole) ? sqrt(pivot) : 0;
}

static void find_roots(DirectBody *body) {
    Vec3 m = body->inverse_mass;
    body->root_mass[0] = (double)sqrtf(m.x);
    body->root_mass[1] = (double)sqrtf(m.y);
    body->root_mass[2] = (double)sqrtf(m.z);
    Symmetric3 k = body->inverse_inertia;
    body->root_xx = root_of_pivot((double)k.xx, k.xx);
    double inverse = body->root_xx > 0 ? 1 / body->root_xx : 0;
    body->root_yx = (double)k.xy * inverse;
    body->root_zx = (double)k.xz * inverse;
    body->root_yy = root_of_pivot((double)k.yy - body->root_yx * body->root_yx, k.yy);
    body->root_zy = body->root_yy > 0 ? ((double)k.yz - body->root_zx * body->root_yx) / body->root_yy : 0;
    body->root_zz = root_of_pivot((double)k.zz - body->root_zx * body->root_zx - body->root_zy * body->root_zy, k.zz);
}

static void scale_lever(const DirectBody *body, Motion6 *lever) {
    const double *v = lever->of;
    *lever = (Motion6){{v[0] * body->root_mass[0], v[1] * body->root_mass[1], v[2] * body->root_mass[2],
                        v[3] * body->root_xx + v[4] * body->root_yx + v[5] * body->root_zx,
                        v[4] * body->root_yy + v[5] * body->root_zy, v[5] * body->root_zz}};
}

SolverVelocity direct_velocity_change(const DirectBody *body) {
    const double *v = body->change.of;
    return (SolverVelocity){.linear = {(float)(v[0] * body->root_mass[0]), (float)(v[1] * body->root_mass[1]),
                                       (float)(v[2] * body->root_mass[2])},
                            .angular = {(float)(v[3] * body->root_xx),
                                        (float)(v[3] * body->root_yx + v[4] * body->root_yy),
                                        (float)(v[3] * body->root_zx + v[4] * body->root_zy + v[5] * body->root_zz)}};
}

static double within_bounds(const DirectRow *row, double change) {
    double least = (double)row->lower - (double)row->impulse, most = (double)row->upper - (double)row->impulse;
    return change < least ? least : change > most ? most : change;
}

static void begin(DirectSystem *system) {
    for (int32_t i = 0; i < system->bodies.count; i++) {
        find_roots(&system->bodies.items[i]);
        system->bodies.items[i].change = (Motion6){{0}};
    }
    for (const DirectLink *link = system->links.items; link < system->links.items + system->links.count; link++) {
        for (int32_t i = link->first_row; i < link->first_row + link->row_count; i++) {
            DirectRow *row = &system->rows.items[i];
            row->unmet = row->shortfall;
            row->stiffness = row->is_slack ? 0 : row->weight;
            row->pull = row->stiffness * row->unmet;
            for (int32_t side = 0; side < 2; side++)
                if (link->bodies[side] != NO_ID)
                    scale_lever(&system->bodies.items[link->bodies[side]], &row->levers[side]);
        }
    }
    for (int32_t i = 0; i < system->mounts.count; i++) {
        DirectMounts *mounts = &system->mounts.items[i];
        for (int32_t side = 0; side < 2; side++)
            if (mounts->bodies[side] != NO_ID)
                scale_lever(&system->bodies.items[mounts->bodies[side]], &mounts->levers[side]);
    }
}

static double slope_of(const DirectSystem *system, const int32_t bodies[2], const Motion6 levers[2]) {
    double slope = 0;
    for (int32_t side = 0; side < 2; side++)
        if (bodies[side] != NO_ID)
            slope += motion6_dot(&levers[side], &system->bodies.items[bodies[side]].step);
    return slope;
}

// A cap's sum, with the rows' pulls.
static Vec3 sum_of(const DirectSystem *system, const DirectCap *cap) {
    Vec3 sum = cap->sum;
    for (const DirectRow *row = system->rows.items + cap->first_row;
         row < system->rows.items + cap->first_row + cap->row_count; row++)
        if (row->is_angular == cap->is_angular)
            sum = vec3_add_scaled(sum, row->share, (float)row->pull);
    return sum;
}

// Sets the rows' pulls and stiffnesses as they are this far along the step.
static void follow_laws(DirectSystem *system, double portion) {
    for (DirectRow *row = system->rows.items; row < system->rows.items + system->rows.count; row++) {
        double free_pull = row->weight * (row->unmet - portion * row->slope);
        row->pull = within_bounds(row, free_pull);
        row->stiffness = row->pull == free_pull ? row->weight : 0;
    }
    for (DirectCap *cap = system->caps.items; cap < system->caps.items + system->caps.count; cap++) {
        cap->way = sum_of(system, cap);
        double length = (double)vec3_length(cap->way);
        cap->is_reached = length > (double)cap->radius;
        double share = cap->is_reached ? (double)cap->radius / length : 1;
        for (int32_t i = cap->first_row; cap->is_reached && i < cap->first_row + cap->row_count; i++) {
            DirectRow *row = &system->rows.items[i];
            if (row->is_angular == cap->is_angular) {
                row->pull = ((double)row->impulse + row->pull) * share - (double)row->impulse;
                row->stiffness *= share;
            }
        }
    }
}

static void soften_cap(const DirectSystem *system, DirectCap *cap) {
    cap->stiffness = 0;
    if (!cap->is_reached)
        return;
    cap->way = vec3_normalize(cap->way);
    cap->levers[0] = cap->levers[1] = (Motion6){{0}};
    double total = 0;
    for (const DirectRow *row = system->rows.items + cap->first_row;
         row < system->rows.items + cap->first_row + cap->row_count; row++) {
        double along = row->is_angular == cap->is_angular ? (double)vec3_dot(row->share, cap->way) : 0;
        total += row->stiffness * along * along;
        for (int32_t side = 0; side < 2; side++)
            motion6_add_scaled(&cap->levers[side], &row->levers[side], row->stiffness * along);
    }
    cap->stiffness = total > 0 ? -1 / total : 0;
}

static void find_step(DirectSystem *system) {
    system->kernels->find_steps(system);
    for (const DirectLink *link = system->links.items; link < system->links.items + system->links.count; link++) {
        for (DirectRow *row = system->rows.items + link->first_row;
             row < system->rows.items + link->first_row + link->row_count; row++) {
            row->slope = slope_of(system, link->bodies, row->levers);
            row->aim = row->pull - row->stiffness * row->slope;
        }
    }
    for (int32_t i = 0; i < system->mounts.count; i++) {
        const DirectMounts *mounts = &system->mounts.items[i];
        DirectRow *row = &system->rows.items[mounts->row];
        row->slope += slope_of(system, mounts->bodies, mounts->levers);
        row->aim = row->pull - row->stiffness * row->slope;
    }
    for (const DirectCap *cap = system->caps.items; cap < system->caps.items + system->caps.count; cap++) {
        if (!(cap->stiffness < 0))
            continue;
        double relief = -cap->stiffness * slope_of(system, system->links.items[cap->link].bodies, cap->levers);
        for (DirectRow *row = system->rows.items + cap->first_row;
             row < system->rows.items + cap->first_row + cap->row_count; row++)
            if (row->is_angular == cap->is_angular)
                row->aim += relief * row->stiffness * (double)vec3_dot(row->share, cap->way);
    }
}

// How much of the step to take. It errs on the far side, so that a row which stops the step is pressed in the next.
static double search_line(DirectSystem *system) {
    double start = 0, growth = 0, low = 0, high = 1;
    for (const DirectBody *body = system->bodies.items; body < system->bodies.items + system->bodies.count; body++) {
        start += motion6_dot(&body->change, &body->step);
        growth += motion6_dot(&body->step, &body->step);
    }
    for (int32_t i = 0; i <= DIRECT_LINE_HALVINGS && low < high; i++) {
        double portion = i == 0 ? 1 : (low + high) / 2, gradient = start + portion * growth;
        follow_laws(system, portion);
        for (const DirectRow *row = system->rows.items; row < system->rows.items + system->rows.count; row++)
            gradient -= row->slope * row->pull;
        *(gradient > (i == 0 ? (double)DIRECT_OVERSHOOT * growth : 0) ? &high : &low) = portion;
    }
    return high;
}

static void take_step(DirectSystem *system, double portion) {
    for (DirectBody *body = system->bodies.items; body < system->bodies.items + system->bodies.count; body++)
        motion6_add_scaled(&body->change, &body->step, portion);
    for (DirectRow *row = system->rows.items; row < system->rows.items + system->rows.count; row++) {
        row->unmet -= portion * row->slope;
        row->change += portion * (row->aim - row->change);
    }
}

static bool keeps_strict_caps(const DirectSystem *system) {
    for (const DirectCap *cap = system->caps.items; cap < system->caps.items + system->caps.count; cap++) {
        if (!cap->is_strict)
            continue;
        Vec3 sum = cap->sum;
        for (const DirectRow *row = system->rows.items + cap->first_row;
             row < system->rows.items + cap->first_row + cap->row_count; row++)
            if (row->is_angular == cap->is_angular)
                sum = vec3_add_scaled(sum, row->share, (float)row->change);
        if (vec3_length(sum) > (1 + STRICT_TOLERANCE) * cap->radius)
            return false;
    }
    return true;
}

// Whether the changes are what the rows' laws give. A miss counts by the speed that it would give the row.
static bool obeys_laws(const DirectSystem *system) {
    for (const DirectLink *link = system->links.items; link < system->links.items + system->links.count; link++) {
        for (const DirectRow *row = system->rows.items + link->first_row;
             row < system->rows.items + link->first_row + link->row_count; row++) {
            float tolerance = row->is_strict ? STRICT_TOLERANCE : DIRECT_TOLERANCE;
            double miss = fabs(row->pull - row->change) - (double)tolerance * fabs((double)row->impulse + row->change);
            double compliance = 0;
            for (int32_t side = 0; side < 2 && miss > 0; side++)
                compliance += link->bodies[side] != NO_ID ? motion6_dot(&row->levers[side], &row->levers[side]) : 0;
            if (miss * compliance > (double)DIRECT_MISSED_SPEED)
                return false;
        }
    }
    return true;
}

// Sets the bodies' changes from the rows'.
static void apply_rows(DirectSystem *system) {
    for (int32_t i = 0; i < system->bodies.count; i++)
        system->bodies.items[i].change = (Motion6){{0}};
    for (const DirectLink *link = system->links.items; link < system->links.items + system->links.count; link++)
        for (int32_t i = link->first_row; i < link->first_row + link->row_count; i++)
            for (int32_t side = 0; side < 2; side++)
                if (link->bodies[side] != NO_ID)
                    motion6_add_scaled(&system->bodies.items[link->bodies[side]].change,
                                       &system->rows.items[i].levers[side], system->rows.items[i].change);
    for (int32_t i = 0; i < system->mounts.count; i++) {
        const DirectMounts *mounts = &system->mounts.items[i];
        for (int32_t side = 0; side < 2; side++)
            if (mounts->bodies[side] != NO_ID)
                motion6_add_scaled(&system->bodies.items[mounts->bodies[side]].change, &mounts->levers[side],
                                   system->rows.items[mounts->row].change);
    }
}

void direct_apply_changes(DirectSystem *system) {
    begin(system);
    apply_rows(system);
}

// Brings the changes within their bounds, and cuts them back to where they leave least energy.
static void make_do(DirectSystem *system) {
    for (DirectRow *row = system->rows.items; row < system->rows.items + system->rows.count; row++) {
        row->unmet = row->change / row->weight;
        row->slope = 0;
    }
    follow_laws(system, 0);
    double work = 0, response = 0;
    for (DirectRow *row = system->rows.items; row < system->rows.items + system->rows.count; row++) {
        row->change = row->pull;
        work += row->change * row->shortfall;
        response += row->change * row->change / row->weight;
    }
    apply_rows(system);
    for (const DirectBody *body = system->bodies.items; body < system->bodies.items + system->bodies.count; body++)
        response += motion6_dot(&body->change, &body->change);
    double portion = work >= response ? 1 : work > 0 ? work / response : 0;
    for (DirectRow *row = system->rows.items; row < system->rows.items + system->rows.count; row++)
        row->change *= portion;
    apply_rows(system);
}

// Most bounces are this.
static void solve_one_row(DirectSystem *system) {
    DirectRow *row = system->rows.items;
    double compliance = 1 / row->weight;
    for (int32_t side = 0; side < 2; side++)
        if (system->links.items->bodies[side] != NO_ID)
            compliance += motion6_dot(&row->levers[side], &row->levers[side]);
    row->change = within_bounds(row, row->shortfall / compliance);
    apply_rows(system);
}

DirectResult direct_solve(DirectSystem *system) {
    if (system->rows.count == 1 && system->links.count == 1 && system->caps.count + system->mounts.count == 0) {
        begin(system);
        solve_one_row(system);
        return DIRECT_DONE;
    }
    DirectResult ordered = direct_order(system);
    if (ordered != DIRECT_DONE)
        return ordered;
    if (!ARRAY_RESIZE(&system->blocks, (int64_t)system->bodies.count + system->edges.count))
        return DIRECT_NO_MEMORY;
    begin(system);
    for (int32_t round = 1;; round++) {
        system->work += system->rows.count;
        find_step(system);
        take_step(system, round == 1 ? 1 : search_line(system));
        follow_laws(system, 0);
        if (obeys_laws(system) && keeps_strict_caps(system))
            return DIRECT_DONE;
        if (round == DIRECT_MOST_ROUNDS) {
            make_do(system);
            return DIRECT_UNSETTLED;
        }
        for (DirectCap *cap = system->caps.items; cap < system->caps.items + system->caps.count; cap++)
            soften_cap(system, cap);
    }
}
