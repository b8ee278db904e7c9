// The kernel of samples.h.
#include "core/base/lane_math.h"
#include "tests/unit/base/samples.h"

static void run(LaneSample *samples, int32_t count) {
    for (int32_t first = 0; first < count; first += LANE_COUNT) {
        const void *sources[LANE_COUNT];
        void *targets[LANE_COUNT];
        for (int32_t lane = 0; lane < LANE_COUNT; lane++)
            sources[lane] = targets[lane] = &samples[first + lane];
        WideQuat rotation = lanes_gather(sources, 0);
        WideVec3 p = wide_from_quad(lanes_gather(sources, sizeof(Quat)));
        lanes_scatter(targets, sizeof(Quat), wide_to_quad(wide_quat_rotate(rotation, p), lanes_atan2(p.y, p.x)));
        lanes_scatter(
            targets, 0,
            (LaneQuad){lanes_min(p.x, p.y), lanes_max(p.x, p.y), lanes_round(p.x), lanes_sqrt(lanes_abs(p.x))});
    }
}

const SampleKernels LANES_NAME(sample_kernels) = {run};
