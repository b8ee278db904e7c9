// Building a tree from the top down, by the binned surface area heuristic (Wald). Below SEARCH_DEPTH ranges are simply
// halved, which bounds the depth for any boxes.
#include <assert.h>

#include "core/collision/trees/tree_node.h"

enum { BIN_COUNT = 16, SEARCH_DEPTH = TREE_BUILD_DEPTH - 16 };

// The fourth lane is zero.
typedef struct {
    Quad min, max;
} QuadBox;

typedef struct {
    QuadBox box;
    TreeEntry *entries;
    int32_t count;
} Range;

typedef struct {
    Range range;
    int32_t node, depth;
} Task;

static inline QuadBox empty_box(void) {
    return (QuadBox){{FLT_MAX, FLT_MAX, FLT_MAX, 0}, {-FLT_MAX, -FLT_MAX, -FLT_MAX, 0}};
}

static inline QuadBox entry_box(const TreeEntry *entry) {
    const char *bytes = (const char *)entry;
    QuadMask first_three = {-1, -1, -1, 0};
    return (QuadBox){(Quad)((QuadMask)quad_load(bytes + offsetof(TreeEntry, min)) & first_three),
                     (Quad)((QuadMask)quad_load(bytes + offsetof(TreeEntry, max)) & first_three)};
}

static inline QuadBox box_union(QuadBox a, QuadBox b) {
    return (QuadBox){quad_min(a.min, b.min), quad_max(a.max, b.max)};
}

static inline float box_cost(QuadBox box) {
    Quad size = box.max - box.min;
    return tree_cost_of_size(size[0], size[1], size[2]);
}

static Range range_of(TreeEntry *entries, int32_t count) {
    Range range = {empty_box(), entries, count};
    for (int32_t i = 0; i < count; i++)
        range.box = box_union(range.box, entry_box(&entries[i]));
    return range;
}

static void halve(Range range, Range *low, Range *high) {
    *low = range_of(range.entries, range.count / 2);
    *high = range_of(range.entries + low->count, range.count - low->count);
}

// Sorts entries into bins along the axis on which their centres spread most. False if they do not spread.
static bool fill_bins(Range range, Range *bins, int32_t bin_count) {
    QuadBox centers = empty_box();
    for (int32_t i = 0; i < range.count; i++) {
        QuadBox box = entry_box(&range.entries[i]);
        centers = box_union(centers, (QuadBox){box.min + box.max, box.min + box.max});
    }
    Quad spread = centers.max - centers.min;
    int32_t axis = spread[0] >= spread[1] && spread[0] >= spread[2] ? 0 : spread[1] >= spread[2] ? 1 : 2;
    if (spread[axis] < 1e-20f)
        return false;
    float start = centers.min[axis], scale = ((float)bin_count - 0.01f) / spread[axis];
    for (int32_t bin = 0; bin < bin_count; bin++)
        bins[bin] = (Range){.box = empty_box()};
    for (int32_t i = 0; i < range.count; i++) {
        TreeEntry *entry = &range.entries[i];
        float center = vec3_component(entry->min, axis) + vec3_component(entry->max, axis);
        Range *bin = &bins[(int32_t)((center - start) * scale)];
        bin->box = box_union(bin->box, entry_box(entry));
        bin->count++;
        entry->bin = (int32_t)(bin - bins);
    }
    return true;
}

// Returns the first bin of the high side. The first and last bins are never empty, so neither is a side.
static int32_t choose_cut(const Range *bins, int32_t bin_count, int32_t count, Range *low, Range *high) {
    QuadBox above[BIN_COUNT], box = empty_box();
    for (int32_t bin = bin_count - 1; bin > 0; bin--)
        above[bin] = box = box_union(box, bins[bin].box);
    int32_t best = 0, below = 0;
    float least = 0;
    box = empty_box();
    for (int32_t cut = 1; cut < bin_count; cut++) {
        box = box_union(box, bins[cut - 1].box);
        below += bins[cut - 1].count;
        float cost = box_cost(box) * (float)below + box_cost(above[cut]) * (float)(count - below);
        if (!best || cost < least) {
            least = cost;
            best = cut;
            *low = (Range){.box = box, .count = below};
            *high = (Range){.box = above[cut], .count = count - below};
        }
    }
    return best;
}

static void split(Range range, Range *low, Range *high) {
    Range bins[BIN_COUNT];
    int32_t bin_count = min_int(BIN_COUNT, range.count);
    if (range.count <= 2 || !fill_bins(range, bins, bin_count)) {
        halve(range, low, high);
        return;
    }
    int32_t cut = choose_cut(bins, bin_count, range.count, low, high);
    TreeEntry *front = range.entries;
    for (int32_t i = 0; i < range.count; i++) {
        TreeEntry entry = range.entries[i];
        range.entries[i] = *front;
        *front = entry;
        front += entry.bin < cut;
    }
    low->entries = range.entries;
    high->entries = front;
}

// The part most worth splitting, if any. One that fits in a node is left whole, unless all of it fits in this node.
static int32_t next_part(const Range *parts, int32_t count, bool by_count) {
    int32_t best = TREE_NONE;
    float greatest = -1;
    for (int32_t i = 0; i < count; i++) {
        bool large = parts[i].count > TREE_WIDTH;
        if (!large && (parts[i].count == 1 || parts[i].count - 1 > TREE_WIDTH - count))
            continue;
        float worth = !large ? 0 : by_count ? (float)parts[i].count : box_cost(parts[i].box);
        if (worth > greatest) {
            greatest = worth;
            best = i;
        }
    }
    return best;
}

static int32_t divide(Task task, Range *parts) {
    if (task.range.count <= TREE_WIDTH) {
        for (int32_t i = 0; i < task.range.count; i++)
            parts[i] = range_of(task.range.entries + i, 1);
        return task.range.count;
    }
    bool halving = task.depth >= SEARCH_DEPTH;
    int32_t count = 1;
    parts[0] = task.range;
    for (int32_t part; count < TREE_WIDTH && (part = next_part(parts, count, halving)) != TREE_NONE; count++)
        (halving ? halve : split)(parts[part], &parts[part], &parts[count]);
    return count;
}

// Fills a node from entries. It can only fail where the nodes were not reserved.
static bool build_below(Tree *tree, int32_t root, TreeEntry *entries, int32_t count) {
    Task tasks[(TREE_WIDTH - 1) * TREE_BUILD_DEPTH + TREE_WIDTH];
    int32_t task_count = 0;
    tasks[task_count++] = (Task){range_of(entries, count), root, 0};
    while (task_count) {
        Task task = tasks[--task_count];
        Range parts[TREE_WIDTH];
        int32_t part_count = divide(task, parts);
        TreeNode *node = &tree->nodes.items[task.node];
        node->count = part_count;
        node->credit = max_int(task.range.count, 2 * TREE_WIDTH);
        node->loose = false;
        for (int32_t lane = 0; lane < part_count; lane++) {
            int32_t child = ~parts[lane].entries->item;
            if (parts[lane].count > 1) {
                if (!tree->free_node && !ARRAY_RESERVE(&tree->nodes, tree->nodes.count + 1))
                    return false;
                child = tree_take_node(tree);
                tasks[task_count++] = (Task){parts[lane], child, task.depth + 1};
            }
            Quad min = parts[lane].box.min, max = parts[lane].box.max;
            Bounds box = {{min[0], min[1], min[2]}, {max[0], max[1], max[2]}};
            tree_set_child(tree, task.node * TREE_WIDTH + lane, child, box);
        }
    }
    return true;
}

// Moves the items below a node to the scratch array, and releases the nodes between.
static int32_t dismantle(Tree *tree, int32_t root) {
    int32_t stack[TREE_STACK_SIZE], depth = 0, count = 0;
    stack[depth++] = root;
    while (depth) {
        int32_t index = stack[--depth];
        const TreeNode *node = &tree->nodes.items[index];
        for (int32_t lane = 0; lane < node->count; lane++) {
            Bounds box = tree_lane_bounds(node, lane);
            if (node->children[lane] < 0)
                tree->scratch.items[count++] = (TreeEntry){box.min, ~node->children[lane], box.max, 0};
            else
                stack[depth++] = node->children[lane];
        }
        if (index != root)
            tree_release_node(tree, index);
    }
    return count;
}

void tree_rebuild_below(Tree *tree, int32_t index) {
    assert(tree->scratch.capacity >= tree->item_count);
    int32_t count = dismantle(tree, index);
    if (index == 0) {
        // Starting the array afresh puts neighbours in the tree near each other in memory.
        tree->nodes.count = 1;
        tree->free_node = 0;
        tree->wear = 0;
    }
    build_below(tree, index, tree->scratch.items, count);
}

void tree_rebuild(Tree *tree) {
    if (tree->item_count)
        tree_rebuild_below(tree, 0);
}

bool tree_build(Tree *tree, const Bounds *boxes, int32_t count) {
    assert(!tree->nodes.count && !tree->places.count);
    if (!count)
        return true;
    TreeEntry *entries = count < INT32_MAX / TREE_WIDTH ? memory_allocate_items((size_t)count, sizeof *entries) : NULL;
    bool built = entries && ARRAY_RESERVE(&tree->nodes, count / 2 + 1);
    if (built) {
        for (int32_t item = 0; item < count; item++) {
            Bounds box = tree_clamp(boxes[item]);
            entries[item] = (TreeEntry){box.min, item, box.max, 0};
        }
        tree->item_count = count;
        built = build_below(tree, tree_take_node(tree), entries, count);
    }
    memory_free(entries);
    if (!built)
        tree_free(tree);
    return built;
}
