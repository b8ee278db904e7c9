// Assembles a system's matrix and solves it by Cholesky's method, a 6 by 6 block at a time. An edge's block has a row
// for each freedom of the body that is eliminated first. Only the upper triangle of a body's own block is read.
// It is compiled for each SIMD path only so that the compiler may use that path's registers.
#include <string.h>

#include "core/base/lanes.h"
#include "core/dynamics/solver/direct/system.h"

#define UNROLLED _Pragma("GCC unroll 6")

static Block6 *edge_block(const DirectSystem *system, int32_t edge) {
    return &system->blocks.items[system->bodies.count + edge];
}

typedef double Pair __attribute__((vector_size(2 * sizeof(double)), aligned(sizeof(double)), may_alias));
typedef double Quartet __attribute__((vector_size(4 * sizeof(double)), aligned(sizeof(double)), may_alias));

// Adds to the columns from `first` on, or from a little before. Nothing that this reads is a copy: compilers write those in
// other pieces, and reading across them stalls the processor.
LANES_INLINE void add_from(Motion6 *sum, const Motion6 *motion, double factor, int32_t first) {
    if (first < 2)
        *(Pair *)sum->of += *(const Pair *)motion->of * factor;
    *(Quartet *)(sum->of + 2) += *(const Quartet *)(motion->of + 2) * factor;
}

// The freedoms before `first` are zero in both.
LANES_INLINE void add_outer(Block6 *restrict block, const Motion6 *left, const Motion6 *right, double factor,
                            int32_t first) {
    UNROLLED for (int32_t i = first; i < FREEDOMS; i++) add_from(&block->rows[i], right, left->of[i] * factor, first);
}

LANES_INLINE void add_square(Block6 *restrict block, const Motion6 *motion, double factor, int32_t first) {
    UNROLLED for (int32_t i = first; i < FREEDOMS; i++) add_from(&block->rows[i], motion, motion->of[i] * factor, i);
}

LANES_INLINE void add_stiffness(DirectSystem *system, const DirectLink *link, const Motion6 levers[2], double stiffness,
                                int32_t first) {
    for (int32_t side = 0; side < 2; side++)
        if (link->bodies[side] != NO_ID)
            add_square(&system->blocks.items[link->bodies[side]], &levers[side], stiffness, first);
    if (link->edge == NO_ID)
        return;
    int32_t early = system->bodies.items[link->bodies[1]].place < system->bodies.items[link->bodies[0]].place;
    add_outer(edge_block(system, link->edge), &levers[early], &levers[!early], stiffness, first);
}

static void add_mounts(DirectSystem *system, const DirectMounts *mounts) {
    const DirectRow *row = &system->rows.items[mounts->row];
    const Motion6 *levers[MOUNTED_ENDS] = {&row->levers[0], &row->levers[1], &mounts->levers[0], &mounts->levers[1]};
    DirectBody *bodies = system->bodies.items;
    for (int32_t end = 2; end < MOUNTED_ENDS; end++) {
        int32_t body = direct_mounted_body(system, mounts, end);
        if (body == NO_ID)
            continue;
        add_from(&bodies[body].step, levers[end], row->pull, 0);
        add_square(&system->blocks.items[body], levers[end], row->stiffness, 0);
        for (int32_t other_end = 0; other_end < end; other_end++) {
            int32_t other = direct_mounted_body(system, mounts, other_end);
            if (other == NO_ID)
                continue;
            bool is_first = bodies[body].place < bodies[other].place;
            add_outer(edge_block(system, direct_find_edge(system, body, other)), levers[is_first ? end : other_end],
                      levers[is_first ? other_end : end], row->stiffness, 0);
        }
    }
}

static void assemble(DirectSystem *system) {
    memset(system->blocks.items, 0, (size_t)system->blocks.count * sizeof(Block6));
    DirectBody *bodies = system->bodies.items;
    for (int32_t i = 0; i < system->bodies.count; i++) {
        UNROLLED for (int32_t k = 0; k < FREEDOMS; k++) {
            bodies[i].step.of[k] = -bodies[i].change.of[k];
            system->blocks.items[i].rows[k].of[k] = 1;
        }
    }
    for (const DirectLink *link = system->links.items; link < system->links.items + system->links.count; link++) {
        for (int32_t i = link->first_row; i < link->first_row + link->row_count; i++) {
            const DirectRow *row = &system->rows.items[i];
            for (int32_t side = 0; side < 2; side++)
                if (link->bodies[side] != NO_ID)
                    add_from(&bodies[link->bodies[side]].step, &row->levers[side], row->pull, 0);
            if (row->stiffness > 0 && row->is_angular)
                add_stiffness(system, link, row->levers, row->stiffness, 3);
            else if (row->stiffness > 0)
                add_stiffness(system, link, row->levers, row->stiffness, 0);
        }
    }
    for (const DirectCap *cap = system->caps.items; cap < system->caps.items + system->caps.count; cap++)
        if (cap->stiffness < 0)
            add_stiffness(system, &system->links.items[cap->link], cap->levers, cap->stiffness, 0);
    for (int32_t i = 0; i < system->mounts.count; i++)
        add_mounts(system, &system->mounts.items[i]);
}

// Leaves Uᵀ D U, with U above the diagonal and the inverse of D on it. No pivot is truly below the 1 that mass gives it.
static inline void factor_block(Block6 *block) {
    UNROLLED for (int32_t i = 0; i < FREEDOMS; i++) {
        double *row = block->rows[i].of, inverse = 1 / (row[i] > 1 ? row[i] : 1);
        row[i] = inverse;
        UNROLLED for (int32_t k = i + 1; k < FREEDOMS; k++) {
            double share = row[k] * inverse;
            UNROLLED for (int32_t j = k; j < FREEDOMS; j++) block->rows[k].of[j] -= share * row[j];
            row[k] = share;
        }
    }
}

static inline void forward_block(const Block6 *restrict own, Block6 *restrict edge) {
    UNROLLED for (int32_t i = 0; i < FREEDOMS; i++) {
        UNROLLED for (int32_t k = i + 1; k < FREEDOMS; k++)
            add_from(&edge->rows[k], &edge->rows[i], -own->rows[i].of[k], 0);
    }
}

// Takes a body out of the equations of those after it, right-hand sides included.
static void eliminate(DirectSystem *system, int32_t index) {
    DirectBody *bodies = system->bodies.items, *body = &bodies[index];
    Block6 *own = &system->blocks.items[index];
    factor_block(own);
    UNROLLED for (int32_t i = 0; i < FREEDOMS; i++) {
        UNROLLED for (int32_t k = i + 1; k < FREEDOMS; k++) body->step.of[k] -= own->rows[i].of[k] * body->step.of[i];
    }
    const int32_t *edges = system->later_edges.items + body->first_later;
    for (int32_t n = 0; n < body->later_count; n++) {
        int32_t other = direct_other_end(&system->edges.items[edges[n]], index);
        Block6 *edge = edge_block(system, edges[n]);
        forward_block(own, edge);

        UNROLLED for (int32_t i = 0; i < FREEDOMS; i++) {
            add_square(&system->blocks.items[other], &edge->rows[i], -own->rows[i].of[i], 0);
            add_from(&bodies[other].step, &edge->rows[i], -own->rows[i].of[i] * body->step.of[i], 0);
        }

        for (int32_t m = 0; m < n; m++) {
            int32_t third = direct_other_end(&system->edges.items[edges[m]], index);
            bool is_first = bodies[other].place < bodies[third].place;
            const Block6 *left = edge_block(system, edges[is_first ? n : m]);
            const Block6 *right = edge_block(system, edges[is_first ? m : n]);
            Block6 *between = edge_block(system, direct_find_edge(system, other, third));

            UNROLLED for (int32_t i = 0; i < FREEDOMS; i++)
                add_outer(between, &left->rows[i], &right->rows[i], -own->rows[i].of[i], 0);
        }
    }
}

static void substitute_back(DirectSystem *system, int32_t index) {
    DirectBody *bodies = system->bodies.items, *body = &bodies[index];
    const Block6 *own = &system->blocks.items[index];
    Motion6 step = body->step;
    for (int32_t n = 0; n < body->later_count; n++) {
        int32_t edge = system->later_edges.items[body->first_later + n];
        const Motion6 *later = &bodies[direct_other_end(&system->edges.items[edge], index)].step;
        UNROLLED for (int32_t i = 0; i < FREEDOMS; i++) step.of[i] -=
            motion6_dot(&edge_block(system, edge)->rows[i], later);
    }
    UNROLLED for (int32_t i = FREEDOMS - 1; i >= 0; i--) {
        step.of[i] *= own->rows[i].of[i];
        UNROLLED for (int32_t k = FREEDOMS - 1; k > i; k--) step.of[i] -= own->rows[i].of[k] * step.of[k];
    }
    body->step = step;
}

static void find_steps(DirectSystem *system) {
    assemble(system);
    for (int32_t i = 0; i < system->order.count; i++)
        eliminate(system, system->order.items[i]);
    for (int32_t i = system->order.count - 1; i >= 0; i--)
        substitute_back(system, system->order.items[i]);
}

const DirectKernels LANES_NAME(direct_kernels) = {find_steps};
