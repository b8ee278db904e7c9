// The schemas of joints, and of the points of their paths.
#include "core/dynamics/joints/joint.h"
#include "core/dynamics/joints/path.h"
#include "core/replay/schema_fields.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are member names

#define ROW Joint
static const Field joint_fields[] = {
    STATE("alive", alive, FLAG),
    STATE("type", type, WITHIN(JOINT_DISTANCE, JOINT_TYPE_LIMIT - 1)),
    STATE("bodies", body, ID_OF(BODIES)),
    STATE("collide", collide, FLAG),
    STATE("detail", detail, ANY_INT),
    POSE(STATE, "frame_a", frames[0], GREATEST_SPAN),
    POSE(STATE, "frame_b", frames[1], GREATEST_SPAN),
    STATE("force", force, FINITE),
    IDENTITY,
    OMITTED(kernel),
    OMITTED(linear_load),
    OMITTED(overloaded),
    OMITTED(links),
};
const Schema joint_schema = SCHEMA("joints", joint_fields);
#undef ROW

#define ROW JointDetail
#define LIMIT(column, member)                                                                                          \
    STATE(column ".enabled", member.enabled, FLAG), STATE(column ".lower", member.lower, FINITE),                      \
        STATE(column ".upper", member.upper, FINITE)
#define AXIS(column, member)                                                                                           \
    LIMIT(column ".limit", member.limit), STATE(column ".motor.enabled", member.motor.enabled, FLAG),                  \
        STATE(column ".motor.speed", member.motor.speed, FINITE),                                                      \
        STATE(column ".motor.max_effort", member.motor.max_effort, WITHIN(0, FLT_MAX)),                                \
        STATE(column ".spring.enabled", member.spring.enabled, FLAG),                                                  \
        STATE(column ".spring.hertz", member.spring.hertz, AMOUNT),                                                    \
        STATE(column ".spring.damping", member.spring.damping, AMOUNT),                                                \
        STATE(column ".spring.target", member.spring.target, FINITE)
#define AXIS_EFFORTS(n)                                                                                                \
    CACHE("axis" #n ".spring", efforts.axes[n].spring, FINITE),                                                        \
        CACHE("axis" #n ".motor", efforts.axes[n].motor, FINITE),                                                      \
        CACHE("axis" #n ".lower", efforts.axes[n].lower, FINITE),                                                      \
        CACHE("axis" #n ".upper", efforts.axes[n].upper, FINITE)
static const Field joint_detail_fields[] = {
    STATE("breakable", breakable, FLAG),
    STATE("can_twist", can_twist, FLAG),
    STATE("torque", torque, FINITE),
    STATE("overload_force", overload_force, WITHIN(0, FLT_MAX)),
    STATE("overload_torque", overload_torque, WITHIN(0, FLT_MAX)),
    OPTIONAL_STATE("ductile_slip", ductile_slip, WITHIN(0, SHAPE_MAX_COORDINATE)),
    OPTIONAL_STATE("ductile_turn", ductile_turn, WITHIN(0, 1)),
    AXIS("linear", linear),
    AXIS("angular", angular),
    OPTIONAL_STATE("drive.enabled", drive.enabled, FLAG),
    OPTIONAL_STATE("drive.hertz", drive.hertz, WITHIN(0, JOINT_HERTZ_LIMIT)),
    OPTIONAL_STATE("drive.damping", drive.damping, WITHIN(0, JOINT_DAMPING_LIMIT)),
    OPTIONAL_STATE("max_drive_torque", max_drive_torque, WITHIN(0, 1e15)),
    OMITTED(drive.target),
    LABEL("peak_force", peak_force, WITHIN(0, FLT_MAX)),
    LABEL("peak_torque", peak_torque, WITHIN(0, FLT_MAX)),
    LIMIT("cone", cone),
    STATE("max_force", max_force, WITHIN(0, FLT_MAX)),
    STATE("max_torque", max_torque, WITHIN(0, FLT_MAX)),
    STATE("correction", correction, WITHIN(0, 1)),
    POSE(STATE, "offset", offset, GREATEST_SPAN),
    STATE("ground", ground, UP_TO(GREATEST_PLACE)),
    STATE("sources", sources, ID_OF(JOINTS)),
    OPTIONAL_STATE("first_knot", first_knot, ANY_INT),
    OPTIONAL_STATE("place.knot", place.knot, ANY_INT),
    OPTIONAL_STATE("place.fraction", place.fraction, WITHIN(0, 1)),
    OMITTED(path_length),
    STATE("ratio", ratio, ARGUMENT),
    STATE("total", total, FINITE),
    STATE("turns", turns, ANY_INT),
    STATE("angle", angle, ARGUMENT),
    STATE("motor_effort", motor_effort, FINITE),
    STATE("spring_effort", spring_effort, FINITE),
    CACHE("rows", efforts.rows, FINITE),
    AXIS_EFFORTS(0),
    AXIS_EFFORTS(1),
    AXIS_EFFORTS(2),
    OMITTED(angular_load),
    OMITTED(joint),
};
const Schema joint_detail_schema = SCHEMA("joint_details", joint_detail_fields);
#undef ROW

#define ROW PathKnot
static const Field path_knot_fields[] = {
    STATE("alive", alive, FLAG),
    STATE("next", next, ANY_INT),
    STATE("position", position, WITHIN(-SHAPE_MAX_COORDINATE, SHAPE_MAX_COORDINATE)),
    OMITTED(previous),
    OMITTED(slope),
    OMITTED(rotation),
    OMITTED(chord),
    OMITTED(length),
    OMITTED(distance),
};
const Schema path_knot_schema = SCHEMA("path_knots", path_knot_fields);
#undef ROW

// NOLINTEND(bugprone-macro-parentheses)
