// Walking a tree with a box or a cast. A walk's whole state is in the caller's struct, so walks may nest.
#include "core/collision/trees/tree_node.h"

// A cast is widened by this share of its coordinates, which is more than the slab test can round away.
#define CAST_PADDING 5e-7f
#define LEAST_DISPLACEMENT 1e-24f

static inline uint32_t used_lanes(const TreeNode *node) {
    return (1u << node->count) - 1;
}

// With more nodes waiting than this, a query goes down instead of across.
enum { WIDEST_FRONT = 64 };
_Static_assert(WIDEST_FRONT + TREE_STACK_SIZE + TREE_WIDTH <= TREE_RING_SIZE, "the ring must hold a descent too");

// It goes across each level before the next, so that no node waits for the test of the one before it.
void tree_query_refill(TreeQuery *query) {
    uint32_t front = query->front, back = query->back, count = 0;
    Bounds box = query->box;
    while (front != back && count < TREE_FOUND_AT_A_TIME) {
        const TreeNode *node =
            &query->nodes[query->ring[(back - front < WIDEST_FRONT ? front++ : --back) % TREE_RING_SIZE]];
        QuadMask x = (quad_load(node->planes[0]) <= box.max.x) & (quad_load(node->planes[3]) >= box.min.x);
        QuadMask y = (quad_load(node->planes[1]) <= box.max.y) & (quad_load(node->planes[4]) >= box.min.y);
        QuadMask z = (quad_load(node->planes[2]) <= box.max.z) & (quad_load(node->planes[5]) >= box.min.z);
        uint32_t hits = quad_bits(x & y & z) & used_lanes(node);
        uint32_t items = hits & quad_bits((QuadMask)quad_load(node->children) < 0), branches = hits ^ items;
        // Every lane is written and only hits are kept, so that there is no branch to mispredict.
#pragma GCC unroll 4
        for (int32_t lane = 0; lane < TREE_WIDTH; lane++) {
            int32_t child = node->children[lane];
            query->ring[back % TREE_RING_SIZE] = child;
            query->found[count] = ~child;
            back += branches >> lane & 1;
            count += items >> lane & 1;
        }
    }
    query->front = front;
    query->back = back;
    query->found_count = (int32_t)count;
}

void tree_cast_again(TreeCast *cast, const Tree *tree) {
    cast->nodes = tree->nodes.items;
    cast->count = tree->item_count > 0;
    cast->stack[0].child = 0;
    cast->stack[0].fraction = 0;
}

static inline void fill_lanes(float *lanes, float value) {
    Quad quad = quad_splat(value);
    memcpy(lanes, &quad, sizeof quad);
}

void tree_cast_begin(TreeCast *cast, const Tree *tree, Vec3 origin, Vec3 displacement, Vec3 half_size) {
    Quad start = quad_of(origin), along = quad_of(displacement), half = quad_of(half_size);
    Quad reach = half + CAST_PADDING * (quad_abs(start) + quad_abs(along) + half) + 2 * LEAST_DISPLACEMENT;
    QuadMask backward = along < 0;
    Quad sign = quad_select(backward, quad_splat(-1), quad_splat(1));
    Quad near = start + sign * reach, far = start - sign * reach;
    Quad inverse = sign / quad_max(quad_abs(along), quad_splat(LEAST_DISPLACEMENT));
    uint32_t backward_axes = quad_bits(backward);
#pragma GCC unroll 3
    for (size_t axis = 0; axis < 3; axis++) {
        size_t turn = backward_axes >> axis & 1 ? 3 : 0;
        cast->near_plane[axis] = axis + turn;
        cast->far_plane[axis] = axis + 3 - turn;
        fill_lanes(cast->near_origin[axis], near[axis]);
        fill_lanes(cast->far_origin[axis], far[axis]);
        fill_lanes(cast->inverse[axis], inverse[axis]);
    }
    tree_cast_again(cast, tree);
}

// The slab test (Kay and Kajiya): which children the cast meets, and the fractions at which it enters them.
static inline uint32_t cast_hits(const TreeCast *cast, const TreeNode *node, float limit, Quad *fractions) {
    Quad enter = quad_splat(0), leave = quad_splat(limit);
#pragma GCC unroll 3
    for (int32_t axis = 0; axis < 3; axis++) {
        Quad near = quad_load(node->planes[cast->near_plane[axis]]) - quad_load(cast->near_origin[axis]);
        Quad far = quad_load(node->planes[cast->far_plane[axis]]) - quad_load(cast->far_origin[axis]);
        enter = quad_max(near * quad_load(cast->inverse[axis]), enter);
        leave = quad_min(far * quad_load(cast->inverse[axis]), leave);
    }
    *fractions = enter;
    return quad_bits(enter <= leave) & used_lanes(node);
}

// Stacks a hit among those from `first` on, the nearest on top.
static inline void push_sorted(TreeCast *cast, int32_t first, int32_t at, int32_t child, float fraction) {
    for (; at > first && cast->stack[at - 1].fraction < fraction; at--)
        cast->stack[at] = cast->stack[at - 1];
    cast->stack[at].child = child;
    cast->stack[at].fraction = fraction;
}

// Gives the nearest child that is hit, and stacks the others. Lanes are picked by branches, not by arithmetic on the
// hits, so that the processor can guess its way down the tree without waiting for each slab test.
static inline int32_t take_nearest(TreeCast *cast, int32_t *count, const TreeNode *node, uint32_t hits,
                                   Quad fractions) {
    int32_t first = *count, nearest = 0; // the root is nobody's child
    float least = 0;
#pragma GCC unroll 4
    for (int32_t lane = 0; lane < TREE_WIDTH; lane++) {
        if (!(hits >> lane & 1))
            continue;
        if (nearest && fractions[lane] >= least) {
            push_sorted(cast, first, (*count)++, node->children[lane], fractions[lane]);
            continue;
        }
        if (nearest) {
            cast->stack[*count].child = nearest;
            cast->stack[(*count)++].fraction = least;
        }
        nearest = node->children[lane];
        least = fractions[lane];
    }
    return nearest;
}

int32_t tree_cast_next(TreeCast *cast, float limit) {
    int32_t count = cast->count;
    while (count) {
        if (cast->stack[--count].fraction > limit)
            continue;
        int32_t child = cast->stack[count].child;
        while (child >= 0) {
            const TreeNode *node = &cast->nodes[child];
            Quad fractions;
            uint32_t hits = cast_hits(cast, node, limit, &fractions);
            if (!hits)
                break;
            child = take_nearest(cast, &count, node, hits, fractions);
        }
        if (child < 0) {
            cast->count = count;
            return ~child;
        }
    }
    cast->count = 0;
    return TREE_NONE;
}
