// Changing a tree. Insertions keep it in shape by partial rebuilding (Overmars): a subtree is rebuilt once it has taken
// as many insertions as it had items. A tree has no more nodes than items, and that many are always reserved.
#include <assert.h>

#include "core/collision/trees/tree_node.h"

// The mean relative growth of the nodes at which a rebuild repays its cost.
#define WEAR_LIMIT 0.5f

enum { NEW_NODE_CREDIT = 8 };

void tree_free(Tree *tree) {
    ARRAY_FREE(&tree->nodes);
    ARRAY_FREE(&tree->places);
    ARRAY_FREE(&tree->scratch);
    *tree = (Tree){0};
}

bool tree_reserve(Tree *tree, int32_t count, int32_t item_limit) {
    return count < INT32_MAX / TREE_WIDTH && ARRAY_RESERVE(&tree->nodes, count) &&
           ARRAY_RESERVE(&tree->scratch, count) && ARRAY_RESERVE(&tree->places, item_limit);
}

bool tree_copy(Tree *to, const Tree *from) {
    if (!tree_reserve(to, max_int(from->item_count, from->nodes.count), from->places.count))
        return false;
    to->nodes.count = from->nodes.count;
    to->places.count = from->places.count;
    if (from->nodes.count)
        memcpy(to->nodes.items, from->nodes.items, (size_t)from->nodes.count * sizeof(TreeNode));
    if (from->places.count)
        memcpy(to->places.items, from->places.items, (size_t)from->places.count * sizeof(int32_t));
    to->free_node = from->free_node;
    to->item_count = from->item_count;
    to->wear = from->wear;
    return true;
}

int32_t tree_take_node(Tree *tree) {
    int32_t index = tree->free_node;
    if (index)
        tree->free_node = tree->nodes.items[index].place;
    else
        index = tree->nodes.count++;
    assert(index < tree->nodes.capacity);
    tree->nodes.items[index] = (TreeNode){.place = TREE_NONE, .credit = NEW_NODE_CREDIT};
    return index;
}

void tree_release_node(Tree *tree, int32_t index) {
    tree->nodes.items[index].place = tree->free_node;
    tree->free_node = index;
}

bool tree_contains(const Tree *tree, int32_t item) {
    return item >= 0 && item < tree->places.count && tree->places.items[item] != TREE_NONE;
}

static Bounds bounds_at(const Tree *tree, int32_t place) {
    return tree_lane_bounds(&tree->nodes.items[place / TREE_WIDTH], place % TREE_WIDTH);
}

static void set_bounds_at(Tree *tree, int32_t place, Bounds box) {
    tree_set_lane_bounds(&tree->nodes.items[place / TREE_WIDTH], place % TREE_WIDTH, box);
}

Bounds tree_bounds(const Tree *tree) {
    return tree->item_count ? tree_node_bounds(tree->nodes.items) : BOUNDS_EMPTY;
}

// The lane that a box enlarges least, and of those the smallest.
static int32_t best_lane(const TreeNode *node, Bounds box) {
    int32_t best = 0;
    float least = FLT_MAX;
    for (int32_t lane = 0; lane < node->count; lane++) {
        Bounds child = tree_lane_bounds(node, lane);
        float cost = tree_cost(bounds_union(child, box)) - 0.9f * tree_cost(child);
        if (cost < least) {
            least = cost;
            best = lane;
        }
    }
    return best;
}

// Takes one step of an insertion. Returns the node to go on in, or TREE_NONE once the item has its place.
static int32_t insert_in_node(Tree *tree, int32_t index, int32_t item, Bounds box) {
    TreeNode *node = &tree->nodes.items[index];
    int32_t lane = best_lane(node, box), child = node->children[lane];
    Bounds child_box = tree_lane_bounds(node, lane);
    if (node->count < TREE_WIDTH && (node->count == 0 || child < 0 || !bounds_contain(child_box, box))) {
        tree_set_child(tree, index * TREE_WIDTH + node->count++, ~item, box);
        return TREE_NONE;
    }
    if (child < 0) {
        int32_t branch = tree_take_node(tree);
        tree->nodes.items[branch].count = 1;
        tree_set_child(tree, branch * TREE_WIDTH, child, child_box);
        child = branch;
    }
    tree_set_child(tree, index * TREE_WIDTH + lane, child, bounds_union(child_box, box));
    return child;
}

static void link_item(Tree *tree, int32_t item, Bounds box) {
    if (!tree->nodes.count)
        tree_take_node(tree);
    tree->item_count++;
    int32_t spent = TREE_NONE, depth = 0;
    for (int32_t index = 0; index != TREE_NONE; depth++) {
        if (--tree->nodes.items[index].credit <= 0 && spent == TREE_NONE)
            spent = index;
        index = insert_in_node(tree, index, item, box);
    }
    if (spent == 0 || depth >= TREE_MAX_DEPTH - TREE_BUILD_DEPTH)
        tree_rebuild(tree);
    else if (spent != TREE_NONE)
        tree_rebuild_below(tree, spent);
}

bool tree_insert(Tree *tree, int32_t item, Bounds box) {
    assert(item >= 0 && item < INT32_MAX && !tree_contains(tree, item));
    if (!tree_reserve(tree, tree->item_count + 1, item + 1))
        return false;
    while (tree->places.count <= item)
        ARRAY_PUSH_RESERVED(&tree->places, TREE_NONE);
    link_item(tree, item, tree_clamp(box));
    return true;
}

static void tighten_above(Tree *tree, int32_t index) {
    while (index) {
        const TreeNode *node = &tree->nodes.items[index];
        Bounds box = tree_node_bounds(node);
        if (bounds_contain(box, bounds_at(tree, node->place)))
            return;
        set_bounds_at(tree, node->place, box);
        index = node->place / TREE_WIDTH;
    }
}

void tree_remove(Tree *tree, int32_t item) {
    assert(tree_contains(tree, item));
    int32_t place = tree->places.items[item], index = place / TREE_WIDTH;
    TreeNode *node = &tree->nodes.items[index];
    int32_t last = --node->count;
    tree_set_child(tree, place, node->children[last], tree_lane_bounds(node, last));
    tree->places.items[item] = TREE_NONE;
    tree->item_count--;
    if (index && node->count == 1) {
        int32_t parent = node->place / TREE_WIDTH;
        tree_set_child(tree, node->place, node->children[0], tree_lane_bounds(node, 0));
        tree_release_node(tree, index);
        index = parent;
    }
    tighten_above(tree, index);
}

void tree_move(Tree *tree, int32_t item, Bounds box) {
    tree_remove(tree, item);
    link_item(tree, item, tree_clamp(box));
}

static void add_wear(Tree *tree, Bounds before, Bounds after) {
    float old_cost = tree_cost(before), new_cost = tree_cost(after);
    if (new_cost != old_cost)
        tree->wear += (new_cost - old_cost) / max_float(new_cost, old_cost);
}

void tree_update(Tree *tree, int32_t item, Bounds box) {
    assert(tree_contains(tree, item));
    box = tree_clamp(box);
    int32_t place = tree->places.items[item];
    set_bounds_at(tree, place, box);
    for (;;) {
        TreeNode *node = &tree->nodes.items[place / TREE_WIDTH];
        bool was_loose = node->loose;
        node->loose = true;
        place = node->place;
        if (place == TREE_NONE)
            return;
        Bounds above = bounds_at(tree, place);
        if (!bounds_contain(above, box)) {
            Bounds grown = bounds_union(above, box);
            add_wear(tree, above, grown);
            set_bounds_at(tree, place, grown);
        } else if (was_loose) {
            return;
        }
    }
}

void tree_refit(Tree *tree) {
    if (!tree->item_count || !tree->nodes.items[0].loose)
        return;
    // Shrinking takes back only most of the wear: items that change places leave the boxes as large, but overlapping.
    float grown = tree->wear;
    for (int32_t index = 0, lane = 0;;) {
        TreeNode *node = &tree->nodes.items[index];
        while (lane < node->count && (node->children[lane] < 0 || !tree->nodes.items[node->children[lane]].loose))
            lane++;
        if (lane < node->count) {
            index = node->children[lane];
            lane = 0;
            continue;
        }
        node->loose = false;
        if (!index)
            break;
        Bounds box = tree_node_bounds(node);
        add_wear(tree, bounds_at(tree, node->place), box);
        set_bounds_at(tree, node->place, box);
        index = node->place / TREE_WIDTH;
        lane = node->place % TREE_WIDTH + 1;
    }
    tree->wear = max_float(0, grown + 0.9f * (tree->wear - grown));
    if (tree->wear > WEAR_LIMIT * (float)tree->nodes.count)
        tree_rebuild(tree);
}
