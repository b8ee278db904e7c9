#include "core/collision/planar/trace.h"

#include "tests/unit/support/test.h"

TEST(a_traced_disc_has_no_notches_and_stays_near_its_circle) {
    static uint8_t pixels[200 * 200];
    for (int32_t side = 12; side <= 200; side += 4) {
        float radius = (float)side / 2;
        Vec2 centre = {radius, radius};
        for (int32_t y = 0; y < side; y++)
            for (int32_t x = 0; x < side; x++)
                pixels[y * side + x] = vec2_distance(vec2((float)x + 0.5f, (float)y + 0.5f), centre) < radius;
        Tracing tracing = {0};
        ASSERT(trace_islands((Silhouette){pixels, side, side}, &tracing) == OUTLINE_OK);
        const Vec2 *points = tracing.points.items;
        for (int32_t i = 0, count = tracing.points.count; i < count; i++) {
            ASSERT_THAT(vec2_orientation(points[i], points[(i + 1) % count], points[(i + 2) % count]) > 0,
                        "a disc of %d has a notch", side);
            ASSERT_NEAR(vec2_distance(points[i], centre), radius, 0.5);
        }
        tracing_free(&tracing);
    }
}
