// What the tree's own files share: the cost of a box, and access to a node's lanes.
#pragma once

#include <string.h>

#include "core/collision/shapes/quad.h"
#include "core/collision/trees/tree.h"

// How likely a query is to meet a box of this size: the surface area heuristic (Goldsmith and Salmon), with a term
// for the query's own size, which also keeps flat boxes and 2D worlds apart.
static inline float tree_cost_of_size(float x, float y, float z) {
    return x * y + y * z + z * x + 0.25f * (x + y + z);
}

static inline float tree_cost(Bounds box) {
    Vec3 size = bounds_size(box);
    return tree_cost_of_size(size.x, size.y, size.z);
}

static inline Bounds tree_clamp(Bounds box) {
    Vec3 high = {TREE_REACH, TREE_REACH, TREE_REACH}, low = vec3_negate(high);
    Vec3 min = vec3_min(vec3_max(box.min, low), high);
    return (Bounds){min, vec3_min(vec3_max(box.max, min), high)};
}

static inline Bounds tree_lane_bounds(const TreeNode *node, int32_t lane) {
    return (Bounds){{node->planes[0][lane], node->planes[1][lane], node->planes[2][lane]},
                    {node->planes[3][lane], node->planes[4][lane], node->planes[5][lane]}};
}

static inline void tree_set_lane_bounds(TreeNode *node, int32_t lane, Bounds box) {
    node->planes[0][lane] = box.min.x;
    node->planes[1][lane] = box.min.y;
    node->planes[2][lane] = box.min.z;
    node->planes[3][lane] = box.max.x;
    node->planes[4][lane] = box.max.y;
    node->planes[5][lane] = box.max.z;
}

static inline Bounds tree_node_bounds(const TreeNode *node) {
    Bounds box = BOUNDS_EMPTY;
    for (int32_t lane = 0; lane < node->count; lane++)
        box = bounds_union(box, tree_lane_bounds(node, lane));
    return box;
}

// Puts a node or ~item in a place, and tells it so.
static inline void tree_set_child(Tree *tree, int32_t place, int32_t child, Bounds box) {
    TreeNode *node = &tree->nodes.items[place / TREE_WIDTH];
    node->children[place % TREE_WIDTH] = child;
    tree_set_lane_bounds(node, place % TREE_WIDTH, box);
    if (child >= 0)
        tree->nodes.items[child].place = place;
    else if (tree->places.count)
        tree->places.items[~child] = place;
}

// An empty node, from room that was reserved.
int32_t tree_take_node(Tree *tree);
void tree_release_node(Tree *tree, int32_t index);
// Rearranges all that is below a node, which ends no more than TREE_BUILD_DEPTH levels deep.
enum { TREE_BUILD_DEPTH = 40 };
void tree_rebuild_below(Tree *tree, int32_t index);
