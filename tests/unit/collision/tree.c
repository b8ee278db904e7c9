#include "core/collision/trees/tree.h"
#include "tests/unit/support/test.h"

enum { ITEM_LIMIT = 600 };

typedef struct {
    Tree tree;
    Bounds boxes[ITEM_LIMIT];
    bool present[ITEM_LIMIT];
    TestRandom random;
    bool flat;
} Model;

// Half of the boxes lie on a grid, so that faces coincide.
static Bounds random_box(Model *model) {
    Vec3 center = test_random_vec3(&model->random, 20);
    Vec3 half = vec3_abs(test_random_vec3(&model->random, test_random_int(&model->random, 0, 30) ? 2 : 30));
    if (test_random_int(&model->random, 0, 1)) {
        center = vec3(floorf(center.x), floorf(center.y), floorf(center.z));
        half = vec3(floorf(half.x), floorf(half.y), floorf(half.z));
    }
    if (model->flat)
        center.z = half.z = 0;
    return bounds_around(center, half);
}

static void check_query(Model *model) {
    Bounds box = random_box(model);
    int found[ITEM_LIMIT] = {0};
    TreeQuery query;
    tree_query_begin(&query, &model->tree, box);
    for (int32_t item; (item = tree_query_next(&query)) != TREE_NONE;)
        found[item]++;
    for (int32_t item = 0; item < ITEM_LIMIT; item++)
        ASSERT(found[item] == (model->present[item] && bounds_overlap(box, model->boxes[item])));
}

// Where a moving box first meets another that is grown by `margin`, or 2.
static double entry_fraction(Bounds moving, Vec3 displacement, Bounds box, double margin) {
    double enter = 0, leave = 1;
    for (int32_t axis = 0; axis < 3; axis++) {
        double low = (double)vec3_component(box.min, axis) - vec3_component(moving.max, axis) - margin;
        double high = (double)vec3_component(box.max, axis) - vec3_component(moving.min, axis) + margin;
        double along = vec3_component(displacement, axis);
        if (along == 0 && (low > 0 || high < 0))
            return 2;
        if (along != 0) {
            enter = fmax(enter, fmin(low / along, high / along));
            leave = fmin(leave, fmax(low / along, high / along));
        }
    }
    return enter <= leave ? enter : 2;
}

static void check_cast(Model *model) {
    Bounds moving = random_box(model);
    if (test_random_int(&model->random, 0, 1))
        moving.max = moving.min;
    Vec3 displacement = bounds_center(random_box(model));
    if (test_random_int(&model->random, 0, 1))
        displacement.x = 0;
    Vec3 center = bounds_center(moving), half = vec3_scale(bounds_size(moving), 0.5f);
    int found[ITEM_LIMIT] = {0};
    TreeCast cast;
    tree_cast_begin(&cast, &model->tree, center, displacement, half);
    for (int32_t item; (item = tree_cast_next(&cast, 1)) != TREE_NONE;)
        found[item]++;
    double nearest = 2, nearest_found = 2;
    for (int32_t item = 0; item < ITEM_LIMIT; item++) {
        double fraction = model->present[item] ? entry_fraction(moving, displacement, model->boxes[item], 0) : 2;
        nearest = fmin(nearest, fraction);
        ASSERT(fraction > 1 || found[item] == 1);
        ASSERT(!found[item] ||
               (model->present[item] && entry_fraction(moving, displacement, model->boxes[item], 1e-3) <= 1));
    }
    tree_cast_begin(&cast, &model->tree, center, displacement, half);
    for (int32_t item; (item = tree_cast_next(&cast, (float)fmin(nearest_found, 1))) != TREE_NONE;)
        nearest_found = fmin(nearest_found, entry_fraction(moving, displacement, model->boxes[item], 0));
    ASSERT(nearest_found == nearest);
}

static void change_something(Model *model) {
    int32_t item = test_random_int(&model->random, 0, ITEM_LIMIT - 1), action = test_random_int(&model->random, 0, 9);
    Bounds box = model->boxes[item] = random_box(model);
    if (!model->present[item])
        ASSERT(tree_insert(&model->tree, item, box));
    else if (action < 4)
        tree_remove(&model->tree, item);
    else if (action < 6)
        tree_move(&model->tree, item, box);
    else
        tree_update(&model->tree, item, box);
    model->present[item] = !model->present[item] || action >= 4;
    ASSERT(tree_contains(&model->tree, item) == model->present[item]);
    if (action == 9)
        tree_refit(&model->tree);
}

TEST_EACH(a_changing_tree_agrees_with_brute_force, 2) {
    static Model model;
    model = (Model){.random = {(uint64_t)_i + 1}, .flat = _i == 1};
    for (int round = 0; round < 1000; round++) {
        for (int i = 0; i < 8; i++)
            change_something(&model);
        check_query(&model);
        check_cast(&model);
        if (round % 100 == 0) {
            Tree copy = {0};
            ASSERT(tree_copy(&copy, &model.tree));
            tree_free(&model.tree);
            model.tree = copy;
        }
    }
    for (int32_t item = 0; item < ITEM_LIMIT; item++) {
        if (model.present[item])
            tree_remove(&model.tree, item);
        model.present[item] = false;
        check_query(&model);
    }
    tree_free(&model.tree);
}

TEST(a_bulk_build_agrees_with_brute_force) {
    static Model model;
    for (int32_t count = 0; count <= ITEM_LIMIT; count += 1 + count / 3) {
        model = (Model){.random = {(uint64_t)count + 1}};
        for (int32_t item = 0; item < count; item++) {
            model.boxes[item] = random_box(&model);
            model.present[item] = true;
        }
        ASSERT(tree_build(&model.tree, model.boxes, count));
        for (int i = 0; i < 20; i++) {
            check_query(&model);
            check_cast(&model);
        }
        tree_free(&model.tree);
    }
}

static int32_t depth_of(const Tree *tree, int32_t item) {
    int32_t depth = 0;
    for (int32_t place = tree->places.items[item]; place != TREE_NONE; depth++)
        place = tree->nodes.items[place / TREE_WIDTH].place;
    return depth;
}

static Bounds awkward_box(int kind, int32_t item) {
    float power = ldexpf(1, item % 250 - 125), odd[] = {NAN, INFINITY, -INFINITY, FLT_MAX, 0};
    switch (kind) {
    case 0: return bounds_around(vec3((float)item, 0, 0), VEC3_ZERO);
    case 1: return bounds_around(VEC3_ZERO, vec3(1, 1, 1));
    case 2: return bounds_around(vec3(power, 0, 0), VEC3_ZERO);
    case 3: return (Bounds){VEC3_ZERO, {power, power, power}};
    default: return (Bounds){{odd[item % 5], odd[item / 5 % 5], 0}, {odd[item / 25 % 5], 1, odd[item / 125 % 5]}};
    }
}

TEST_EACH(awkward_boxes_leave_the_tree_shallow_and_whole, 5) {
    enum { COUNT = 8000 };
    Tree tree = {0};
    for (int32_t item = 0; item < COUNT; item++) {
        ASSERT(tree_insert(&tree, item, awkward_box(_i, item)));
        ASSERT(depth_of(&tree, item) <= (_i < 2 ? 20 : 48));
    }
    TreeQuery query;
    int32_t count = 0;
    tree_query_begin(&query, &tree, (Bounds){{-FLT_MAX, -FLT_MAX, -FLT_MAX}, {FLT_MAX, FLT_MAX, FLT_MAX}});
    while (tree_query_next(&query) != TREE_NONE)
        count++;
    ASSERT(count == COUNT);
    tree_free(&tree);
}

TEST(only_growth_allocates_and_a_failure_changes_nothing) {
    static Model model;
    model = (Model){.random = {7}};
    for (int32_t item = 0; item < ITEM_LIMIT; item++) {
        model.boxes[item] = random_box(&model);
        for (int64_t nth = 1; !model.present[item]; nth++) {
            memory_fail_request(nth);
            model.present[item] = tree_insert(&model.tree, item, model.boxes[item]);
            check_query(&model);
        }
    }
    memory_fail_request(0);
    int64_t requests = memory_request_count();
    for (int i = 0; i < 5000; i++)
        change_something(&model);
    tree_rebuild(&model.tree);
    ASSERT(memory_request_count() == requests);
    tree_free(&model.tree);
    for (int64_t nth = 1; nth <= 2; nth++) {
        memory_fail_request(nth);
        ASSERT(!tree_build(&model.tree, model.boxes, ITEM_LIMIT) && !model.tree.item_count);
    }
}

TEST(refitting_tightens_the_boxes) {
    Tree tree = {0};
    for (int32_t item = 0; item < 100; item++)
        ASSERT(tree_insert(&tree, item, awkward_box(0, item)));
    for (int32_t item = 0; item < 100; item++)
        tree_update(&tree, item, awkward_box(0, item + 1));
    tree_refit(&tree);
    ASSERT(tree_bounds(&tree).min.x == 1 && tree_bounds(&tree).max.x == 100);
    tree_free(&tree);
}
