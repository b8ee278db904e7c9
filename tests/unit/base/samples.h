// Runs the lane operations over plain records, on each SIMD path.
#pragma once

#include "core/base/rotation.h"
#include "core/base/simd.h"

typedef struct {
    Quat rotation;
    Vec3 point;
    float angle;
} LaneSample;

// Turns each point by its rotation, and takes the angle of the point's x and y. The rotation's x, y, z and w become
// their minimum and maximum, x rounded, and the root of its size. `count` is a multiple of the widest lane count.
typedef struct {
    void (*run)(LaneSample *samples, int32_t count);
} SampleKernels;

SIMD_DECLARE(const SampleKernels, sample_kernels);
