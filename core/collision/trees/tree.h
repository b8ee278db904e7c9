// A bounding-box tree whose nodes test four children at once. It serves the broad phase, casts and 2D outlines.
//
// Items are the caller's own small non-negative ints, such as shape ids or the numbers of edges. A zeroed tree is empty.
// Only the functions that can fail allocate. Depth is bounded whatever the boxes and their order, and
// coordinates are clamped to TREE_REACH, NaN included. Any number of threads may query a tree that nobody is changing.
// Which items a query finds depends on the boxes alone, but their order depends on the tree's history.
#pragma once

#include "core/base/array.h"
#include "core/base/bounds.h"

#define TREE_REACH 1e12f

enum {
    TREE_NONE = -1,
    TREE_WIDTH = 4,
    TREE_MAX_DEPTH = 88,
    TREE_STACK_SIZE = (TREE_WIDTH - 1) * TREE_MAX_DEPTH + TREE_WIDTH,
    TREE_RING_SIZE = 512,
    TREE_FOUND_AT_A_TIME = 32,
};

// Two cache lines. The children fill the first `count` lanes, and every node but the root has at least two.
typedef struct {
    float planes[6][TREE_WIDTH];  // the children's least x, y, z, then their greatest
    int32_t children[TREE_WIDTH]; // a node's index, or ~item
    int32_t count;
    int32_t place;  // parent * TREE_WIDTH + lane; in a free node, the next free one
    int32_t credit; // insertions left until this subtree is rebuilt
    bool loose;     // something below has moved, so the boxes here may be larger than they need be
} TreeNode;

// An item while the tree is being built.
typedef struct {
    Vec3 min;
    int32_t item;
    Vec3 max;
    int32_t bin;
} TreeEntry;

typedef ARRAY(TreeEntry) TreeEntryArray;

typedef struct {
    ARRAY(TreeNode) nodes;  // the root is the first
    IntArray places;        // by item: node * TREE_WIDTH + lane, or TREE_NONE
    TreeEntryArray scratch; // room for a rebuild; holds nothing between calls
    int32_t free_node;      // 0 if there is none
    int32_t item_count;
    float wear; // the nodes' relative growth since the last full rebuild, summed
} Tree;

void tree_free(Tree *tree);
// Reuses the memory of `to`, which is unchanged if there is not enough.
bool tree_copy(Tree *to, const Tree *from);

// Makes an empty tree into a compact one of items 0 to count - 1, which can be queried and freed but not changed.
bool tree_build(Tree *tree, const Bounds *boxes, int32_t count);

// Makes sure that inserting cannot fail, up to `count` items in all, each below `item_limit`.
bool tree_reserve(Tree *tree, int32_t count, int32_t item_limit);
// False, and no change, if there is no memory.
bool tree_insert(Tree *tree, int32_t item, Bounds box);
void tree_remove(Tree *tree, int32_t item);
// For a jump: finds the item a new place in the tree.
void tree_move(Tree *tree, int32_t item, Bounds box);
// For a step's motion: the item keeps its place and the boxes above it grow. Queries are right at once.
void tree_update(Tree *tree, int32_t item, Bounds box);
// Call after a step's updates. It tightens the boxes that they loosened, rebuilds the tree once it has worn enough to
// repay that, and costs nothing if nothing moved.
void tree_refit(Tree *tree);
void tree_rebuild(Tree *tree);

bool tree_contains(const Tree *tree, int32_t item);
// BOUNDS_EMPTY for an empty tree.
Bounds tree_bounds(const Tree *tree);

// The items whose boxes overlap or touch a box:
//     TreeQuery query;
//     tree_query_begin(&query, tree, box);
//     for (int32_t item; (item = tree_query_next(&query)) != TREE_NONE;)
typedef struct {
    const TreeNode *nodes;
    Bounds box;
    uint32_t front, back; // of the nodes that wait in the ring
    int32_t found_count;
    int32_t found[TREE_FOUND_AT_A_TIME + TREE_WIDTH];
    int32_t ring[TREE_RING_SIZE];
} TreeQuery;

static inline void tree_query_begin(TreeQuery *query, const Tree *tree, Bounds box) {
    query->nodes = tree->nodes.items;
    query->box = box;
    query->front = 0;
    query->back = tree->item_count > 0;
    query->found_count = query->ring[0] = 0;
}

// For tree_query_next.
void tree_query_refill(TreeQuery *query);

static inline int32_t tree_query_next(TreeQuery *query) {
    if (query->found_count == 0 && query->front != query->back)
        tree_query_refill(query);
    return query->found_count > 0 ? query->found[--query->found_count] : TREE_NONE;
}

// The items whose boxes are met by a moving box (a ray, if `half_size` is zero), nearer branches first. `limit` is the
// fraction of the displacement that still matters, 1 at most: lower it as hits are found. Rounding never loses an item,
// nor is one lost that ties with the limit, but an item that is missed by a hair may be given.
typedef struct {
    const TreeNode *nodes;
    _Alignas(16) float near_origin[3][TREE_WIDTH], far_origin[3][TREE_WIDTH], inverse[3][TREE_WIDTH]; // in every lane
    size_t near_plane[3], far_plane[3];
    int32_t count;
    struct {
        int32_t child;
        float fraction;
    } stack[TREE_STACK_SIZE];
} TreeCast;

void tree_cast_begin(TreeCast *cast, const Tree *tree, Vec3 origin, Vec3 displacement, Vec3 half_size);
// Begins the same cast in another tree.
void tree_cast_again(TreeCast *cast, const Tree *tree);
int32_t tree_cast_next(TreeCast *cast, float limit);
