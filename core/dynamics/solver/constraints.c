#include "core/dynamics/solver/constraints.h"

#include "core/dynamics/soft/work.h"
#include "core/dynamics/solver/kernels.h"
#include "core/dynamics/vehicle/tyres.h"

static const ConstraintKernels *joint_kernels_for(SimdPath path) {
    return &SIMD_CHOOSE(path, joint_kernels)->passes;
}

static const ConstraintKernels *contact_kernels_for(SimdPath path) {
    return &SIMD_CHOOSE(path, contact_kernels)->passes;
}

const ConstraintClass constraint_classes[CONSTRAINT_TYPE_COUNT] = {
    [CONSTRAINT_JOINT] = {.kernels = joint_kernels_for},
    [CONSTRAINT_VEHICLE] = {tyres_kernels, .is_scalar = true, .link_all = tyres_link_all,
                            .fall_asleep = tyres_fall_asleep},
    [CONSTRAINT_SOFT] = {.kernels = soft_kernels_for,
                         .is_scalar = true,
                         .link_all = softs_link_all,
                         .fall_asleep = softs_fall_asleep},
    [CONSTRAINT_CONTACT] = {.kernels = contact_kernels_for},
    [CONSTRAINT_FIRM_CONTACT] = {.kernels = contact_kernels_for},
};
