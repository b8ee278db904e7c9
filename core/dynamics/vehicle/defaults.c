#include "core/dynamics/vehicle/defaults.h"

#include "core/dynamics/vehicle/tuning.h"

// The loads that springs of equal stiffness would take: even shares, plus a slope along X and Z that brings their
// centre under the centre of mass. Where the wheels lie in a line, or the centre of mass is beyond them, something
// else must hold the vehicle up, such as a hitch or a rider, and there is no slope that way.
static void share_weight(VehicleLayout *layout, Vec3 middle, Bounds hubs) {
    Vec3 center = layout->body->local_center, offset = vec3_sub(center, middle);
    bool slopes_x = center.x > hubs.min.x && center.x < hubs.max.x && layout->vehicle->kind != VEHICLE_BIKE;
    bool slopes_z = center.z > hubs.min.z && center.z < hubs.max.z;
    float xx = 0, xz = 0, zz = 0, even = 1 / (float)layout->count;
    for (int32_t i = 0; i < layout->count; i++) {
        Vec3 hub = vec3_sub(layout->wheels[i]->hub, middle);
        xx += hub.x * hub.x;
        xz += hub.x * hub.z;
        zz += hub.z * hub.z;
    }
    layout->spread = vec3(sqrtf(xx * even), 0, sqrtf(zz * even));
    xz = slopes_x && slopes_z ? xz : 0;
    // The padding keeps wheels that are all but in a line from being given huge and opposite loads.
    float padding = 1e-5f * (xx + zz) + 1e-12f, determinant = (xx + padding) * (zz + padding) - xz * xz;
    float slope_x = slopes_x ? (offset.x * (zz + padding) - offset.z * xz) / determinant : 0;
    float slope_z = slopes_z ? (offset.z * (xx + padding) - offset.x * xz) / determinant : 0;
    float sum = 0;
    for (int32_t i = 0; i < layout->count; i++) {
        Vec3 hub = vec3_sub(layout->wheels[i]->hub, middle);
        layout->shares[i] = clamp_float(even + slope_x * hub.x + slope_z * hub.z, LEAST_LOAD_SHARE * even, 1);
        sum += layout->shares[i];
    }
    for (int32_t i = 0; i < layout->count; i++)
        layout->shares[i] /= sum;
}

void vehicle_lay_out(const World *world, Vehicle *vehicle, VehicleLayout *layout) {
    layout->vehicle = vehicle;
    layout->body = world_body(world, vehicle->body);
    layout->count = layout->driven_count = layout->handbrake_count = 0;
    Bounds hubs = BOUNDS_EMPTY;
    Vec3 middle = VEC3_ZERO, center = layout->body->local_center;
    float radii = 0, driven_radii = 0;
    for (int32_t id = vehicle->first_wheel; id != NO_ID; id = world_wheel(world, id)->next) {
        Wheel *wheel = layout->wheels[layout->count++] = world_wheel(world, id);
        hubs = bounds_include(hubs, wheel->hub);
        middle = vec3_add(middle, wheel->hub);
        radii += wheel->radius;
        driven_radii += wheel->flags & WHEEL_DRIVEN ? wheel->radius : 0;
        layout->driven_count += (wheel->flags & WHEEL_DRIVEN) != 0;
        layout->handbrake_count += (wheel->flags & WHEEL_HANDBRAKE) != 0;
    }
    if (layout->count == 0) {
        layout->radius = layout->driven_radius = 0;
        return;
    }
    middle = vec3_scale(middle, 1 / (float)layout->count);
    layout->radius = radii / (float)layout->count;
    layout->driven_radius = layout->driven_count ? driven_radii / (float)layout->driven_count : layout->radius;
    layout->wheelbase = hubs.max.z - hubs.min.z;
    layout->height = center.y - middle.y + layout->radius;
    layout->side_reach = min_float(hubs.max.x - center.x, center.x - hubs.min.x);
    layout->end_reach = min_float(hubs.max.z - center.z, center.z - hubs.min.z);
    share_weight(layout, middle, hubs);
}

static float speed_share(const VehicleLayout *layout) {
    return layout->vehicle->kind == VEHICLE_TRACKED ? TRACKED_SPEED_SHARE : 1;
}

float layout_engine_torque(const VehicleLayout *layout) {
    if (layout->vehicle->engine_torque != WORKED_OUT)
        return layout->vehicle->engine_torque;
    return ENGINE_POWER * speed_share(layout) * layout->body->mass / vehicle_max_engine_spin(layout->vehicle);
}

float layout_gear_ratio(const VehicleLayout *layout, int32_t gear) {
    float ratio = layout->vehicle->gear_ratios[max_int(gear, 0)];
    if (ratio != WORKED_OUT)
        return ratio;
    float top_speed = gear < 0 ? REVERSE_TOP_SPEED : FIRST_TOP_SPEED + TOP_SPEED_PER_GEAR * (float)(gear - 1);
    return vehicle_max_engine_spin(layout->vehicle) * layout->driven_radius / (top_speed * speed_share(layout));
}

float layout_brake_torque(const VehicleLayout *layout) {
    float torque = layout->vehicle->brake_torque;
    return torque != WORKED_OUT ? torque : BRAKE_DECELERATION * layout->body->mass * layout->radius;
}

float layout_handbrake_torque(const VehicleLayout *layout) {
    float torque = layout->vehicle->handbrake_torque;
    return torque != WORKED_OUT ? torque : HANDBRAKE_DECELERATION * layout->body->mass * layout->radius;
}

float layout_travel(const VehicleLayout *layout, const Wheel *wheel) {
    if (wheel->travel != WORKED_OUT)
        return wheel->travel;
    float travel = TRAVEL_PER_RADIUS * wheel->radius;
    // Wheels on one axle have no wheelbase to go by.
    return min_float(travel, TRAVEL_PER_WHEELBASE * max_float(layout->wheelbase, 2 * wheel->radius));
}

float layout_hertz(const VehicleLayout *layout, const Wheel *wheel) {
    if (wheel->hertz != WORKED_OUT)
        return wheel->hertz;
    return sqrtf(STANDARD_GRAVITY / (SAG_SHARE * layout_travel(layout, wheel))) / (2 * PI_FLOAT);
}

float layout_grip_across(const VehicleLayout *layout, const Wheel *wheel) {
    if (wheel->grip_across != WORKED_OUT)
        return wheel->grip_across;
    if (layout->vehicle->kind == VEHICLE_TRACKED)
        return TRACK_GRIP_ACROSS;
    return layout_is_front(layout, wheel) ? 1 : REAR_GRIP_ACROSS;
}
