// Walking a tree with a box or a cast. A walk's whole state is in the caller's struct, so walks may nest.
#include "core/collision/tree_node.h"

// A cast is widened by this share of its coordinates, which is more than the slab test can round away.
#define CAST_PADDING 5e-7f
#define LEAST_DISPLACEMENT 1e-24f

static inline uint32_t used_lanes(const TreeNode *node) {
    return (1u << node->count) - 1;
}

void tree_query_begin(TreeQuery *query, const Tree *tree, Bounds box) {
    query->nodes = tree->nodes.items;
    query->box = box;
    query->count = tree->item_count > 0;
    query->stack[0] = 0;
}

int32_t tree_query_next(TreeQuery *query) {
    int32_t count = query->count, *stack = query->stack;
    Bounds box = query->box;
    while (count) {
        int32_t child = stack[--count];
        if (child < 0) {
            query->count = count;
            return ~child;
        }
        const TreeNode *node = &query->nodes[child];
        QuadMask x = (quad_load(node->planes[0]) <= box.max.x) & (quad_load(node->planes[3]) >= box.min.x);
        QuadMask y = (quad_load(node->planes[1]) <= box.max.y) & (quad_load(node->planes[4]) >= box.min.y);
        QuadMask z = (quad_load(node->planes[2]) <= box.max.z) & (quad_load(node->planes[5]) >= box.min.z);
        uint32_t hits = quad_bits(x & y & z) & used_lanes(node);
        // Every lane is written and only hits are kept, so that there is no branch to mispredict.
#pragma GCC unroll 4
        for (int32_t lane = 0; lane < TREE_WIDTH; lane++) {
            stack[count] = node->children[lane];
            count += (int32_t)(hits >> lane & 1);
        }
    }
    query->count = 0;
    return TREE_NONE;
}

void tree_cast_begin(TreeCast *cast, const Tree *tree, Vec3 origin, Vec3 displacement, Vec3 half_size) {
    cast->nodes = tree->nodes.items;
    cast->count = tree->item_count > 0;
    cast->stack[0].child = 0;
    cast->stack[0].fraction = 0;
#pragma GCC unroll 3
    for (int32_t axis = 0; axis < 3; axis++) {
        float start = vec3_component(origin, axis), along = vec3_component(displacement, axis);
        float half = vec3_component(half_size, axis);
        float reach = half + CAST_PADDING * (fabsf(start) + fabsf(along) + half) + 2 * LEAST_DISPLACEMENT;
        bool backward = along < 0;
        float sign = backward ? -1 : 1;
        cast->near_plane[axis] = backward ? axis + 3 : axis;
        cast->far_plane[axis] = backward ? axis : axis + 3;
        cast->near_origin[axis] = start + sign * reach;
        cast->far_origin[axis] = start - sign * reach;
        cast->inverse[axis] = sign / max_float(fabsf(along), LEAST_DISPLACEMENT);
    }
}

// The slab test (Kay and Kajiya): which children the cast meets, and the fractions at which it enters them.
static inline uint32_t cast_hits(const TreeCast *cast, const TreeNode *node, float limit, Quad *fractions) {
    Quad enter = quad_splat(0), leave = quad_splat(limit);
#pragma GCC unroll 3
    for (int32_t axis = 0; axis < 3; axis++) {
        Quad near = quad_load(node->planes[cast->near_plane[axis]]) - cast->near_origin[axis];
        Quad far = quad_load(node->planes[cast->far_plane[axis]]) - cast->far_origin[axis];
        enter = quad_max(near * cast->inverse[axis], enter);
        leave = quad_min(far * cast->inverse[axis], leave);
    }
    *fractions = enter;
    return quad_bits(enter <= leave) & used_lanes(node);
}

// Stacks the hits, the nearest on top.
static inline int32_t push_sorted(TreeCast *cast, int32_t count, const TreeNode *node, uint32_t hits, Quad fractions) {
    for (int32_t first = count; hits; hits &= hits - 1) {
        int32_t lane = __builtin_ctz(hits), at = count++;
        for (; at > first && cast->stack[at - 1].fraction < fractions[lane]; at--)
            cast->stack[at] = cast->stack[at - 1];
        cast->stack[at].child = node->children[lane];
        cast->stack[at].fraction = fractions[lane];
    }
    return count;
}

int32_t tree_cast_next(TreeCast *cast, float limit) {
    int32_t count = cast->count;
    while (count) {
        if (cast->stack[--count].fraction > limit)
            continue;
        int32_t child = cast->stack[count].child;
        uint32_t hits = 1;
        while (child >= 0 && hits) {
            const TreeNode *node = &cast->nodes[child];
            Quad fractions;
            hits = cast_hits(cast, node, limit, &fractions);
            if (hits & (hits - 1)) {
                count = push_sorted(cast, count, node, hits, fractions) - 1;
                child = cast->stack[count].child;
            } else if (hits) {
                child = node->children[__builtin_ctz(hits)];
            }
        }
        if (child < 0) {
            cast->count = count;
            return ~child;
        }
    }
    cast->count = 0;
    return TREE_NONE;
}
