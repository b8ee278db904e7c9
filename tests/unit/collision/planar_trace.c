#include "core/collision/planar/trace.h"

#include <stdlib.h>

#include "tests/unit/support/test.h"

TEST(a_traced_disc_has_no_notches_and_stays_near_its_circle) {
    static uint8_t pixels[200 * 200];
    for (int32_t side = 12; side <= 200; side += 4) {
        float radius = (float)side / 2;
        Vec2 centre = {radius, radius};
        for (int32_t y = 0; y < side; y++)
            for (int32_t x = 0; x < side; x++)
                pixels[y * side + x] = vec2_distance(vec2((float)x + 0.5f, (float)y + 0.5f), centre) < radius;
        Region tracing = {0};
        ASSERT(trace_islands((Silhouette){pixels, side, side}, &tracing) == OUTLINE_OK);
        const Vec2 *points = tracing.points.items;
        for (int32_t i = 0, count = tracing.points.count; i < count; i++) {
            ASSERT_THAT(vec2_orientation(points[i], points[(i + 1) % count], points[(i + 2) % count]) > 0,
                        "a disc of %d has a notch", side);
            ASSERT_NEAR(vec2_distance(points[i], centre), radius, 0.5);
        }
        region_free(&tracing);
    }
}

static Region trace_either_way(Silhouette silhouette, bool as_hull) {
    Region tracing = {0};
    ASSERT((as_hull ? trace_hull : trace_islands)(silhouette, &tracing) == OUTLINE_OK && tracing.ends.count == 1);
    return tracing;
}

static bool has_point(const Region *tracing, int32_t x, int32_t y) {
    for (int32_t i = 0; i < tracing->points.count; i++)
        if (tracing->points.items[i].x == (float)x && tracing->points.items[i].y == (float)y)
            return true;
    return false;
}

// Artists fill the pixels that the line passes through, or leave them, or go by their centres.
TEST_EACH(a_slope_tile_is_traced_from_end_to_end_of_its_line, 3) {
    static uint8_t pixels[64 * 64];
    static const int32_t quarters[][2] = {{4, 0}, {0, 4}, {4, 2}, {2, 0}, {2, 4}, {4, 3}, {2, 1}, {0, 1}};
    for (int32_t side = 16; side <= 64; side *= 2) {
        for (int32_t n = 0; n < 2 * COUNT_OF(quarters); n++) {
            int32_t left = quarters[n / 2][0] * side / 4, right = quarters[n / 2][1] * side / 4;
            float slope = (float)(right - left) / (float)side, bias = (float)(_i - 1) * 0.49f * (1 + fabsf(slope));
            for (int32_t y = 0; y < side; y++)
                for (int32_t x = 0; x < side; x++)
                    pixels[y * side + x] = (float)y + 0.5f + bias >= (float)left + slope * ((float)x + 0.5f);
            Region tracing = trace_either_way((Silhouette){pixels, side, side}, n % 2);
            ASSERT_THAT(has_point(&tracing, 0, left) && has_point(&tracing, side, right) && tracing.points.count <= 4,
                        "a tile of %d from %d to %d", side, left, right);
            region_free(&tracing);
        }
    }
}

TEST_EACH(both_sides_of_a_roof_with_a_margin_are_at_45_degrees, 2) {
    static uint8_t pixels[80 * 80];
    for (int32_t half = 8; half <= 36; half++) {
        for (int32_t y = 0; y < 80; y++)
            for (int32_t x = 0; x < 80; x++)
                pixels[y * 80 + x] = y < half + 3 && abs(2 * x - 79) <= 2 * (y - 3) + 1;
        Region tracing = trace_either_way((Silhouette){pixels, 80, 80}, _i);
        int32_t slopes = 0;
        for (int32_t i = 0; i < tracing.points.count; i++) {
            Vec2 side = vec2_sub(tracing.points.items[(i + 1) % tracing.points.count], tracing.points.items[i]);
            slopes += fabsf(side.x) == fabsf(side.y) && fabsf(side.x) >= (float)half - 2;
        }
        ASSERT_THAT(slopes == 2, "a roof of %d", half);
        region_free(&tracing);
    }
}

TEST_EACH(a_part_tile_keeps_its_level_top, 2) {
    static uint8_t pixels[16 * 16];
    for (int32_t top = 1; top < 16; top++) {
        for (int32_t i = 0; i < 16 * 16; i++)
            pixels[i] = i / 16 >= top;
        Region tracing = trace_either_way((Silhouette){pixels, 16, 16}, _i);
        ASSERT_THAT(has_point(&tracing, 0, top) && has_point(&tracing, 16, top), "a top at %d", top);
        region_free(&tracing);
    }
}
