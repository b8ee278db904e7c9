// The schemas of vehicles and their wheels.
#include "core/dynamics/vehicle/vehicle.h"
#include "core/replay/schema_fields.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are member names

#define SETTING(most) WITHIN(WORKED_OUT, most)

#define ROW Vehicle
static const Field vehicle_fields[] = {
    STATE("alive", alive, FLAG),
    STATE("kind", kind, WITHIN(VEHICLE_CAR, VEHICLE_TRACKED)),
    STATE("body", body, ID_OF(BODIES)),
    STATE("first_wheel", first_wheel, ID_OF(WHEELS)),
    STATE("automatic", is_automatic, FLAG),
    STATE("anti_lock", has_anti_lock, FLAG),
    STATE("traction_control", has_traction_control, FLAG),
    STATE("steering_assist", has_steering_assist, FLAG),
    STATE("parked", is_parked, FLAG),
    STATE("controls.throttle", controls.throttle, WITHIN(-1, 1)),
    STATE("controls.steer", controls.steer, WITHIN(-1, 1)),
    STATE("controls.brake", controls.brake, WITHIN(0, 1)),
    STATE("controls.handbrake", controls.handbrake, WITHIN(0, 1)),
    STATE("engine_torque", engine_torque, SETTING(1e9)),
    STATE("brake_torque", brake_torque, SETTING(1e9)),
    STATE("handbrake_torque", handbrake_torque, SETTING(1e9)),
    STATE("gear_ratios", gear_ratios, SETTING(10000)),
    STATE("gear_count", gear_count, WITHIN(1, VEHICLE_GEAR_LIMIT)),
    STATE("max_rpm", max_rpm, WITHIN(1, 1e6)),
    STATE("max_steering_angle", max_steering_angle, WITHIN(0, 1.51)),
    STATE("differential_lock", differential_lock, WITHIN(0, 1)),
    STATE("anti_roll", anti_roll, WITHIN(0, 10)),
    STATE("gear", gear, WITHIN(GEAR_REVERSE, VEHICLE_GEAR_LIMIT)),
    STATE("time_in_gear", time_in_gear, AMOUNT),
    STATE("rpm", rpm, AMOUNT),
    STATE("steer", steer, WITHIN(-1, 1)),
    STATE("lean", lean, WITHIN(-1, 1)),
    STATE("ground_velocity", ground_velocity, UP_TO(GREATEST_PLACE)),
    CACHE("balance_torque", balance_torque, FINITE),
    LABEL("serial", serial, ANY_INT),
    OMITTED(handle),
    OMITTED(wheel_count),
    OMITTED(has_cast),
};
const Schema vehicle_schema = SCHEMA("vehicles", vehicle_fields);
#undef ROW

#define ROW Wheel
#define STANCE(role, column, member)                                                                                   \
    role(column ".lift", member.lift, ARGUMENT), role(column ".steer", member.steer, ARGUMENT),                        \
        role(column ".roll", member.roll, UP_TO(GREATEST_PLACE))
static const Field wheel_fields[] = {
    STATE("alive", alive, FLAG),
    STATE("flags", flags, WITHIN(0, WHEEL_ALL_FLAGS)),
    STATE("vehicle", vehicle, ANY_INT),
    STATE("next", next, ID_OF(WHEELS)),
    STATE("hub", hub, WITHIN(-1000, 1000)),
    STATE("radius", radius, WITHIN(0.0049, 50)),
    STATE("width", width, WITHIN(0.00099, 100)),
    STATE("travel", travel, SETTING(100)),
    STATE("hertz", hertz, SETTING(100)),
    STATE("damping", damping, WITHIN(0, 10)),
    STATE("grip_along", grip_along, WITHIN(0, 100)),
    STATE("grip_across", grip_across, SETTING(100)),
    STATE("ground", ground, ID_OF(BODIES)),
    STANCE(STATE, "stance", stance),
    STANCE(LABEL, "previous_stance", previous_stance),
    STATE("spin", spin, FINITE),
    STATE("load", load, WITHIN(0, FLT_MAX)),
    STATE("skid", skid, WITHIN(0, 1)),
    STATE("side_slip", side_slip, FINITE),
    CACHE("force_along", force_along, FINITE),
    CACHE("force_across", force_across, FINITE),
    LABEL("serial", serial, ANY_INT),
    OMITTED(handle),
    OMITTED(partner),
    OMITTED(previous_on_ground),
    OMITTED(next_on_ground),
    OMITTED(contact),
    OMITTED(axle),
};
const Schema wheel_schema = SCHEMA("wheels", wheel_fields);
#undef ROW

// NOLINTEND(bugprone-macro-parentheses)
