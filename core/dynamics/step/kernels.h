// What a step asks of every awake body and every pair, compiled once for each SIMD path.
#pragma once

#include "core/base/lanes.h"
#include "core/base/simd.h"
#include "core/dynamics/step/stages.h"

// The most ids that a kernel takes at a time. It answers with a bit for each.
enum { STEP_LOT = 32 };

typedef struct {
    // Writes the bodies' headings to the workspace, and returns those that are fast.
    uint32_t (*find_headings)(const World *world, const int32_t *bodies, int32_t count);
    // Leaves out the contacts that surely keep their manifolds, and returns the rest.
    uint32_t (*sift_contacts)(const World *world, const int32_t *contacts, int32_t count);
    // For contacts between rounded boxes. Gives a distance that each is apart by, if it is surely beyond the margin and
    // meets nowhere along its bodies' headings, or else 0.
    void (*find_gaps)(const World *world, const int32_t *contacts, int32_t count, float gaps[STEP_LOT]);
} StepKernels;

SIMD_DECLARE(const StepKernels, step_kernels);

uint32_t LANES_NAME(find_headings)(const World *world, const int32_t *bodies, int32_t count);

// Drops the bits of spare lanes, for a count above 0.
static inline uint32_t lot_bits(uint32_t bits, int32_t count) {
    return bits & UINT32_MAX >> (STEP_LOT - count);
}
