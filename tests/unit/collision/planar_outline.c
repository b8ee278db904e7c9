#include <string.h>

#include "core/collision/planar/piece.h"
#include "core/collision/planar/trace.h"
#include "tests/unit/collision/planar_support.h"

static void check_split(const Shape *shape) {
    double area = 0;
    int32_t shown_faces = 0;
    for (int32_t i = 0; i < shape->outline->piece_count; i++) {
        Piece piece;
        piece_of_shape(&piece, shape, i, POSE2_IDENTITY);
        ASSERT(piece.count >= 3 && piece.count <= PIECE_MAX_POINTS);
        for (int32_t k = 0; k < piece.count; k++) {
            int32_t next = piece_next(&piece, k);
            ASSERT(vec2_orientation(piece.points[k], piece.points[next], piece.points[piece_next(&piece, next)]) >= 0);
            area += vec2_orientation(piece.points[0], piece.points[k], piece.points[next]) / 2;
            shown_faces += !piece_hides(&piece, k);
        }
    }
    ASSERT_NEAR(area, planar_mass(shape, 1).mass, 1e-5 * area);
    ASSERT(shown_faces == shape->outline->count);
}

// Points on a small grid give every kind of degenerate corner. Crossings are undone until the outline is simple.
TEST(any_simple_outline_splits_into_convex_pieces_that_cover_it) {
    TestRandom random = {1};
    int made = 0;
    for (int round = 0; round < 400; round++) {
        Vec2 points[24];
        int32_t count = test_random_int(&random, 3, 24);
        for (int32_t i = 0; i < count; i++) {
            Vec3 point = test_random_vec3(&random, 8);
            points[i] = round % 2 ? vec2(floorf(point.x), floorf(point.y)) : vec2(point.x, point.y);
        }
        for (int attempt = 0; attempt < 80; attempt++) {
            Shape shape;
            OutlineResult result = outline_make_polygon(&shape, points, count);
            if (!result.error) {
                check_split(&shape);
                shape_release(&shape);
                made++;
                break;
            }
            ASSERT(result.error == OUTLINE_CROSSES || count < 5);
            for (int32_t low = result.edges[0][1], high = result.edges[1][0]; low < high; low++, high--) {
                Vec2 point = points[low];
                points[low] = points[high];
                points[high] = point;
            }
        }
    }
    ASSERT(made > 250);
}

TEST(a_convex_outline_is_one_piece_whatever_its_winding_and_spare_points) {
    Vec2 points[] = {{0, 1}, {0, 2}, {0, 2}, {1, 2}, {2, 2}, {2, 0}, {0, 0}, {0, 1}};
    Shape shape = flat_polygon(points, COUNT_OF(points));
    ASSERT(shape.outline->count == 4 && shape.outline->piece_count == 1);
    ASSERT_NEAR(planar_mass(&shape, 3).mass, 12, 1e-5);
    shape_release(&shape);
}

TEST(bad_outlines_are_told_apart) {
    Shape shape;
    Vec2 bow[] = {{0, 0}, {0, 0}, {2, 2}, {2, 0}, {0, 2}};
    OutlineResult result = outline_make_polygon(&shape, bow, 5);
    ASSERT(result.error == OUTLINE_CROSSES && !memcmp(result.edges, (int32_t[]){0, 2, 3, 4}, sizeof result.edges));
    ASSERT(outline_make_chain(&shape, bow, 5, false, true).error == OUTLINE_CROSSES);
    ASSERT(outline_make_polygon(&shape, bow, 3).error == OUTLINE_TOO_FEW_POINTS);
    ASSERT(outline_make_polygon(&shape, bow, 0).error == OUTLINE_TOO_FEW_POINTS);
    ASSERT(outline_make_chain(&shape, bow, 2, false, false).error == OUTLINE_TOO_FEW_POINTS);
    ASSERT(outline_make_polygon(&shape, (Vec2[]){{0, 0}, {1, 1}, {3, 3}}, 3).error == OUTLINE_COLLINEAR);
    ASSERT(outline_make_chain(&shape, (Vec2[]){{0, 0}, {2, 0}, {1, 0}}, 3, false, false).error == OUTLINE_CROSSES);
    ASSERT(outline_make_polygon(&shape, (Vec2[]){{0, 0}, {1, NAN}, {3, 0}}, 3).error == OUTLINE_OUT_OF_RANGE);
}

TEST(an_outline_survives_encoding_and_running_out_of_memory) {
    TestRandom random = {2};
    for (int round = 0; round < 60; round++) {
        Shape shape = flat_random_solid(&random, true), copy = {.kind = SHAPE_POLYGON};
        IntArray words = {0};
        if (shape.kind != SHAPE_POLYGON)
            continue;
        ASSERT(planar_encode(&shape, &words));
        ShapeError error = SHAPE_NO_MEMORY;
        for (int64_t nth = 1; error == SHAPE_NO_MEMORY; nth++) {
            memory_fail_request(nth);
            error = planar_decode(&copy, words.items, words.count);
        }
        memory_fail_request(0);
        const Outline *a = shape.outline, *b = copy.outline;
        ASSERT(!error && a->count == b->count && a->corners.count == b->corners.count);
        ASSERT(!memcmp(a->corners.items, b->corners.items, (size_t)a->corners.count * sizeof(int32_t)));
        for (int32_t i = 0; i < a->count; i++)
            ASSERT(a->points[i].x == b->points[i].x && a->points[i].y == b->points[i].y);
        shape_release(&copy);
        memcpy(words.items + 3, words.items + 1, sizeof(Vec2));
        ASSERT(planar_decode(&copy, words.items, words.count) == SHAPE_MALFORMED);
        ASSERT(planar_decode(&copy, words.items, 0) == SHAPE_MALFORMED);
        ARRAY_FREE(&words);
        shape_release(&shape);
    }
}

enum { SIDE = 48 };

static float traced_area(const Region *tracing) {
    float area = 0;
    for (int32_t i = 0, start = 0; i < tracing->ends.count; start = tracing->ends.items[i++]) {
        Shape shape = flat_polygon(tracing->points.items + start, tracing->ends.items[i] - start);
        area += planar_mass(&shape, 1).mass;
        shape_release(&shape);
    }
    return area;
}

TEST(tracing_finds_islands_fills_pinholes_and_drops_specks) {
    uint8_t pixels[SIDE * SIDE];
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        int32_t x = i % SIDE, y = i / SIDE;
        float distance = hypotf((float)x - 31.5f, (float)y - 31.5f);
        pixels[i] = (x < 4 && y < 20) || (x < 20 && y < 4) || (distance < 14 && distance > 2) || (x == 40 && y == 2);
    }
    Region tracing = {0};
    ASSERT(trace_islands((Silhouette){pixels, SIDE, SIDE}, &tracing) == OUTLINE_OK);
    ASSERT(tracing.ends.count == 2 && tracing.ends.items[0] == 6 && tracing.points.count < 30);
    ASSERT_NEAR(traced_area(&tracing), 144 + PI_FLOAT * 14 * 14, 25);
    region_free(&tracing);
}

TEST(any_picture_traces_to_valid_polygons) {
    TestRandom random = {3};
    for (int round = 0; round < 100; round++) {
        uint8_t pixels[SIDE * SIDE];
        int32_t width = test_random_int(&random, 1, 24), height = test_random_int(&random, 1, 24), solid = 0;
        for (int32_t i = 0; i < width * height; i++) {
            pixels[i] = i == 0 || test_random_int(&random, 0, 99) < round;
            solid += pixels[i];
        }
        Region hull = {0}, islands = {0};
        ASSERT(trace_hull((Silhouette){pixels, width, height}, &hull) == OUTLINE_OK);
        ASSERT(trace_islands((Silhouette){pixels, width, height}, &islands) == OUTLINE_OK);
        ASSERT(hull.ends.count == 1 && traced_area(&hull) >= 0.85f * (float)solid);
        ASSERT(traced_area(&islands) >= 0.7f * (float)solid);
        region_free(&hull);
        region_free(&islands);
    }
}
