// The machinery that most families share. A family lists rows, each a direction along or about which B moves relative
// to A, and says where they point as the bodies move. They come in three groups, in this order:
//
//   locked rows, which are held at zero;
//   grips, three rows each, which pull toward zero with an impulse of capped length;
//   axes, one row each, with a spring, a motor and limits.
//
// The locked rows are solved exactly and together, by L D Lᵀ, and eliminated from the others. So a motor or a limit
// meets the inertia that the joint really leaves it: a door's about its hinge, not about its centre.
#pragma once

#include "core/dynamics/joints/compliance.h"

enum { ROW_LIMIT = 8, GRIP_LIMIT = 2 };

typedef struct {
    WideVec3 direction;
    Lanes position;      // for rows after the first, what it would be with the locked rows before it closed
    Lanes error;         // the same, as it really is
    Lanes last_speed;    // as the substep began; only for springs
    Lanes last_position; // before the bodies last moved: a spring pulls from one place for a whole substep
    Lanes impulse;       // over this substep
    Lanes mass;          // with the locked rows before it held; 0 if it is dead
    Lanes least_pivot;
    // With each row up to itself: its entry of L for a locked one, and what is left of the compliance for the others.
    Lanes coupling[ROW_LIMIT];
} Row;

typedef struct {
    WideSoftness softness;
    Lanes max_impulse;
    Factors3 factors;
} Grip;

typedef struct {
    LaneMask has_spring, has_motor, has_limit;
    Lanes omega, damping_ratio, target, max_spring_impulse;
    Lanes speed, max_motor_impulse;
    Lanes catch_up;      // added to a winch's speed
    LaneMask only_pulls; // a winch on a rope
    Lanes lower, upper;
    Lanes motor_speed, least_motor_impulse, most_motor_impulse; // what the limits leave of those; see aim_motor
    Lanes spring_impulse, motor_impulse, lower_impulse, upper_impulse;
} Axis;

typedef struct RowBatch RowBatch;

typedef struct {
    int32_t locked_count, grip_count, axis_count;
    uint32_t linear_rows; // a bit for each; the others are angular
    bool is_distance;     // its one row runs from anchor to anchor
    bool aims_once;       // its grips pull all through a step from where it began, so their speed is steady
    // Fills in one lane of the settings, which start as zeros.
    void (*configure)(const SolverContext *context, RowBatch *batch, const JointDetail *detail, int32_t lane);
    // Sets every row's direction and position.
    void (*aim)(RowBatch *batch, const JointPoses *poses);
    // Keeps what is particular to the family. May be NULL.
    void (*store)(const RowBatch *batch, JointDetail *detail, int32_t lane);
} RowLayout;

struct RowBatch {
    const RowLayout *layout;
    JointPair pair;
    WideQuat start_frames[2];
    bool has_springs;
    Strength strength;
    Row rows[ROW_LIMIT];
    struct {
        Lanes omega, damping_ratio; // where omega is above 0, the locked rows are a spring
        Lanes length;               // a rod's
        Lanes turns, angle;         // a hinge's, since the step began
        LaneMask is_driven;         // a ball joint's grip is a spring,
        WideQuat target;            // which turns B's frame to this in A's
        Grip grips[GRIP_LIMIT];
        Axis axes[JOINT_AXIS_LIMIT];
    } settings;
};

// One pass over a batch: each row's speed as it stands, and the impulse that the pass has given it.
typedef struct {
    const SolverContext *context;
    bool use_bias;
    WideSoftness rigid;
    Lanes speed[ROW_LIMIT], change[ROW_LIMIT];
} RowPass;

#define joint_rows_prepare LANES_NAME(joint_rows_prepare)
#define joint_rows_warm_start LANES_NAME(joint_rows_warm_start)
#define joint_rows_solve LANES_NAME(joint_rows_solve)
#define joint_rows_store LANES_NAME(joint_rows_store)
#define joint_rows_view LANES_NAME(joint_rows_view)
#define joint_axis_configure LANES_NAME(joint_axis_configure)

void joint_rows_prepare(const SolverContext *context, RowBatch *batch, const SolverJoint *solver_joints,
                        const RowLayout *layout);
void joint_rows_warm_start(const SolverContext *context, void *batches, int32_t batch_count);
bool joint_rows_solve(const SolverContext *context, void *batches, int32_t batch_count, bool use_bias);
void joint_rows_store(const SolverContext *context, void *memory, const SolverJoint *joints, int32_t used_lanes);

void joint_rows_view(void *batches, int32_t place, JointView *view);
void joint_axis_configure(const SolverContext *context, Axis *axis, const JointAxis *settings, int32_t lane);

// Defines the kernels joint_NAME_kernels from the RowLayout NAME_layout.
#define ROW_KERNELS(name)                                                                                              \
    static void prepare_##name(const SolverContext *context, void *batch, const SolverJoint *joints) {                 \
        joint_rows_prepare(context, batch, joints, &name##_layout);                                                    \
    }                                                                                                                  \
    const JointKernels LANES_NAME(joint_##name##_kernels) = {                                                          \
        sizeof(RowBatch), prepare_##name, joint_rows_warm_start, joint_rows_solve, joint_rows_store, joint_rows_view}

LANES_INLINE int32_t layout_first_axis(const RowLayout *layout) {
    return layout->locked_count + 3 * layout->grip_count;
}

LANES_INLINE int32_t layout_row_count(const RowLayout *layout) {
    return layout_first_axis(layout) + layout->axis_count;
}

LANES_INLINE bool layout_is_linear(const RowLayout *layout, int32_t row) {
    return layout->linear_rows >> row & 1;
}

// The inverse of the bodies' reduced mass along a linear row.
LANES_INLINE Lanes row_travel(const RowBatch *batch, const Row *row) {
    return wide_dot(row->direction, wide_mul(pair_inverse_mass(&batch->pair), row->direction));
}

LANES_INLINE void row_aim(Row *row, WideVec3 direction, Lanes position) {
    row->direction = direction;
    row->position = position;
}

// Three rows along or about the world's axes.
LANES_INLINE void rows_aim_world(Row rows[3], WideVec3 position) {
    row_aim(&rows[0], wide_splat(vec3(1, 0, 0)), position.x);
    row_aim(&rows[1], wide_splat(vec3(0, 1, 0)), position.y);
    row_aim(&rows[2], wide_splat(vec3(0, 0, 1)), position.z);
}

// Three angular rows that turn B's frame to A's.
LANES_INLINE void rows_aim_aligned(Row rows[3], const JointPoses *poses) {
    WideQuat relative = poses_relative(poses);
    WideVec3 axis = wide_from_quad(relative);
    Lanes sine = wide_length(axis);
    Lanes stretch = 2.0f * lanes_atan2(sine, relative.w) * lanes_inverse_above(sine, lanes_splat(1e-18f));
    rows_aim_world(rows, wide_quat_rotate(poses->frame[0], wide_scale(axis, stretch)));
}

// Three linear rows and then three angular ones, which bring B's frame to A's.
static inline void rows_aim_together(RowBatch *batch, const JointPoses *poses) {
    pair_act_at_b(&batch->pair, poses);
    rows_aim_world(&batch->rows[0], poses->gap);
    rows_aim_aligned(&batch->rows[3], poses);
}

// Two locked rows that keep B's anchor on A's X axis, and a free one along it.
LANES_INLINE void rows_aim_rail(RowBatch *batch, const JointPoses *poses, const WideMat3 *axes_a, Row *along) {
    pair_act_at_b(&batch->pair, poses);
    row_aim(&batch->rows[0], axes_a->y, wide_dot(poses->gap, axes_a->y));
    row_aim(&batch->rows[1], axes_a->z, wide_dot(poses->gap, axes_a->z));
    row_aim(along, axes_a->x, wide_dot(poses->gap, axes_a->x));
}

// A grip that works against all speed, and closes `rate` of its error each second.
LANES_INLINE void grip_configure(const SolverContext *context, Grip *grip, float max_effort, float rate, int32_t lane) {
    LANE(grip->softness.damping, lane) = 1;
    LANE(grip->softness.stiffness, lane) = rate;

    LANE(grip->max_impulse, lane) = max_effort * context->substep;
}

// A grip that is a spring, whatever the mass.
LANES_INLINE void grip_configure_spring(const SolverContext *context, Grip *grip, JointSpring spring, float max_effort,
                                        int32_t lane) {
    WideSoftness softness = softness_spring(lanes_splat(2 * PI_FLOAT * spring.hertz), lanes_splat(spring.damping),
                                            lanes_splat(1), context->substep);
    LANE(grip->softness.damping, lane) = LANE(softness.damping, lane);
    LANE(grip->softness.stiffness, lane) = LANE(softness.stiffness, lane);
    LANE(grip->softness.decay, lane) = LANE(softness.decay, lane);
    LANE(grip->softness.recall, lane) = LANE(softness.recall, lane);

    LANE(grip->max_impulse, lane) = max_effort * context->substep;
}
