#include <string.h>

#include "core/collision/contact/manifold.h"
#include "tests/unit/collision/specimens.h"

enum { SAMPLE_COUNT = CONVEX_KIND_COUNT + 4 };

static ShapeError make_shared(Shape *shape, ShapeKind kind, const Model *model) {
    static const Vec3 grid[] = {{-1, 0, -1}, {1, 0.2f, -1}, {-1, 0.1f, 0}, {1, 0, 0}, {-1, 0, 1}, {1, 0.3f, 1}};
    switch (kind) {
    case SHAPE_HULL: return shape_make_hull(shape, model->vertices.items, model->vertices.count);
    case SHAPE_SPHERE_HULL: return shape_make_sphere_hull(shape, grid, (float[]){0.1f, 0, 0.3f}, 3);
    case SHAPE_MESH: return shape_make_mesh(shape, model_triangles(model));
    case SHAPE_HEIGHTFIELD: return shape_make_heightfield(shape, grid, COUNT_OF(grid), 2);
    default: return shape_make_parts(shape, model_triangles(model));
    }
}

// A solid with a dent, and a flat sheet.
static Model dented_model(void) {
    Model model = {0};
    model_add_turned(&model, (Vec3[]){{0, -0.5f, 0}, {0.6f, 0.2f, 0}, {0, 0.1f, 0}}, 3, 3);
    model_add_triangle(&model, vec3(0, 0.5f, 0), vec3(1, 0.5f, 0), vec3(0, 0.5f, 1));
    return model;
}

static Shape sample(int index) {
    static const ShapeKind others[] = {SHAPE_MESH, SHAPE_HEIGHTFIELD, SHAPE_PARTS};
    if (index < CONVEX_KIND_COUNT)
        return specimen_convex(&(TestRandom){5}, CONVEX_KINDS[index]);
    Shape shape = {.kind = SHAPE_PLANE};
    Model model = dented_model();
    if (index < SAMPLE_COUNT - 1)
        ASSERT(make_shared(&shape, others[index - CONVEX_KIND_COUNT], &model) == SHAPE_OK);
    model_free(&model);
    return shape;
}

// A sum over many results, which any difference between two shapes would change.
static double behaviour_of(const Shape *shape, int rounds) {
    TestRandom random = {6};
    const Shape box = {SHAPE_BOX, .half_size = {0.3f, 0.4f, 0.5f}};
    ManifoldScratch scratch = {0};
    double sum = (double)shape_mass(shape, 1).inertia.x.x + (double)shape_extents(shape, VEC3_ZERO).inner;
    for (int round = 0; round < rounds; round++) {
        ShapePair pair = {shape, &box, POSE_IDENTITY, specimen_pose(&random, 0.8f), COLLISION_MARGIN, VEC3_ZERO};
        ASSERT(shapes_collide(&pair, &(PairCache){0}, &scratch));
        for (int32_t i = 0; i < scratch.manifolds.count; i++)
            sum +=
                (double)scratch.manifolds.items[i].points[0].separation + scratch.manifolds.items[i].points[0].id % 97;
        CastHit hit;
        if (shape_ray_cast(shape, &POSE_IDENTITY, vec3_add(pair.pose_b.position, vec3(0, 3, 0)), vec3(0, -6, 0), 1,
                           &hit))
            sum += (double)hit.fraction;
    }
    manifold_scratch_free(&scratch);
    return sum;
}

TEST_EACH(a_decoded_shape_behaves_the_same_bit_for_bit, SAMPLE_COUNT) {
    Shape shape = sample(_i), copy;
    IntArray words = {0}, again = {0};
    ASSERT(shape_encode(&shape, &words) && shape_decode(&copy, words.items, words.count) == SHAPE_OK);
    ASSERT(shape_encode(&copy, &again) && again.count == words.count);
    ASSERT(memcmp(words.items, again.items, (size_t)words.count * sizeof(int32_t)) == 0);
    ASSERT(behaviour_of(&shape, 50) == behaviour_of(&copy, 50));
    shape_release(&shape);
    shape_release(&copy);
    ARRAY_FREE(&words);
    ARRAY_FREE(&again);
}

TEST_EACH(damaged_words_are_refused_or_give_a_usable_shape, SAMPLE_COUNT) {
    static const int32_t damage[] = {0, 1, 3, -1, 300, INT32_MAX, INT32_MIN, 0x7f800000, 0x49000000, 0x3f000000};
    Shape shape = sample(_i), copy;
    IntArray words = {0};
    ASSERT(shape_encode(&shape, &words));
    for (int32_t count = 0; count < words.count; count++)
        ASSERT(shape_decode(&copy, words.items, count) == SHAPE_MALFORMED);
    for (int32_t i = COUNT_OF(damage); i < words.count * COUNT_OF(damage); i++) {
        int32_t *word = &words.items[i / COUNT_OF(damage)], original = *word;
        *word = damage[i % COUNT_OF(damage)];
        if (shape_decode(&copy, words.items, words.count) == SHAPE_OK) {
            ASSERT(isfinite(behaviour_of(&copy, 2)));
            shape_release(&copy);
        }
        *word = original;
    }
    ASSERT(ARRAY_PUSH(&words, 0) && shape_decode(&copy, words.items, words.count) == SHAPE_MALFORMED);
    shape_release(&shape);
    ARRAY_FREE(&words);
}

TEST_EACH(every_allocation_may_fail, 5) {
    static const ShapeKind kinds[] = {SHAPE_HULL, SHAPE_SPHERE_HULL, SHAPE_MESH, SHAPE_HEIGHTFIELD, SHAPE_PARTS};
    Model model = dented_model();
    ShapeError error = SHAPE_NO_MEMORY;
    for (int64_t nth = 1; error != SHAPE_OK; nth++) {
        Shape shape = {0}, copy = {0};
        IntArray words = {0};
        int64_t before = memory_request_count();
        memory_fail_request(nth);
        error = make_shared(&shape, kinds[_i], &model);
        if (error == SHAPE_OK)
            error = shape_encode(&shape, &words) ? shape_decode(&copy, words.items, words.count) : SHAPE_NO_MEMORY;
        memory_fail_request(0);
        ASSERT(error == (memory_request_count() - before >= nth ? SHAPE_NO_MEMORY : SHAPE_OK));
        shape_release(&shape);
        shape_release(&copy);
        ARRAY_FREE(&words);
    }
    model_free(&model);
}
