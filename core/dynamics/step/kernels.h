// What a step asks of every awake body and every pair, compiled once for each SIMD path.
#pragma once

#include "core/base/simd.h"
#include "core/dynamics/step/stages.h"

// The most ids that a kernel takes at a time. It answers with a bit for each.
enum { STEP_LOT = 32 };

typedef struct {
    // Writes the bodies' headings to the workspace, and returns those that are fast.
    uint32_t (*find_headings)(const World *world, const int32_t *bodies, int32_t count);
    // Leaves out the contacts that surely keep their manifolds, and returns the rest.
    uint32_t (*sift_contacts)(const World *world, const int32_t *contacts, int32_t count);
} StepKernels;

SIMD_DECLARE(const StepKernels, step_kernels);
