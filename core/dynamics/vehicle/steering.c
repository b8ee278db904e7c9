// Steers the wheels so that all their axles point at one centre (Ackermann's geometry).
#include "core/base/elementary.h"
#include "core/dynamics/vehicle/driver.h"
#include "core/dynamics/vehicle/tuning.h"

// Keys give all or nothing, so the assist turns the wheel as hands would.
static void follow_control(Vehicle *vehicle, float seconds) {
    float change = vehicle->controls.steer - vehicle->steer;
    float most = (change * vehicle->steer < 0 ? CENTRING_RATE : STEERING_RATE) * seconds;
    most *= vehicle->kind == VEHICLE_BIKE ? BIKE_STEERING_SHARE : 1;
    bool arrives = !vehicle->has_steering_assist || fabsf(change) <= most;
    vehicle->steer = arrives ? vehicle->controls.steer : vehicle->steer + (change > 0 ? most : -most);
}

// The point of the chassis that moves straight ahead in a turn: amid the wheels that do not steer, or else amid all.
static Vec3 pivot_of(const VehicleLayout *layout) {
    Vec3 all = VEC3_ZERO, fixed = VEC3_ZERO;
    int32_t fixed_count = 0;
    for (int32_t i = 0; i < layout->count; i++) {
        all = vec3_add(all, layout->wheels[i]->hub);
        if (!(layout->wheels[i]->flags & WHEEL_STEERED)) {
            fixed = vec3_add(fixed, layout->wheels[i]->hub);
            fixed_count++;
        }
    }
    return fixed_count ? vec3_scale(fixed, 1 / (float)fixed_count) : vec3_scale(all, 1 / (float)layout->count);
}

// With the assist, full lock is what the tyres can hold at this speed, and the wheels turn into a slide, unless
// the handbrake shows that it is wanted.
static float steering_angle(const World *world, const VehicleLayout *layout, Vec3 pivot, float arm) {
    const Vehicle *vehicle = layout->vehicle;
    const Body *body = layout->body;
    float most = vehicle->max_steering_angle;
    if (!vehicle->has_steering_assist)
        return vehicle->steer * most;
    Vec3 velocity = vec3_sub(body_point_velocity(body, pose_apply(body->pose, pivot)), vehicle->ground_velocity);
    velocity = quat_unrotate(body->pose.rotation, velocity);
    float grip = FLT_MAX;
    for (int32_t i = 0; i < layout->count; i++)
        grip = min_float(layout_grip_across(layout, layout->wheels[i]), grip);
    bool is_bike = vehicle->kind == VEHICLE_BIKE;
    float cornering = (is_bike ? BIKE_CORNERING_GRIP_SHARE : CORNERING_GRIP_SHARE) * grip *
                      max_float(vec3_length(world->gravity) * body->gravity_scale, 1);
    float lock = arm * cornering / max_float(velocity.z * velocity.z, STANDING_SPEED);
    float angle = vehicle->steer * min_float(lock + (is_bike ? 0.5f : 1) * STEERING_SLIP_ALLOWANCE, most);
    float slide = velocity.x / max_float(velocity.z, UNPARKING_SPEED);
    if (velocity.z > 0)
        angle -= (slide - clamp_float(slide, -PEAK_SLIP_ACROSS, PEAK_SLIP_ACROSS)) * (1 - vehicle->controls.handbrake);
    // A leaning wheel turns farther over the ground.
    return clamp_float(angle, -most, most) * (is_bike ? cos_float(vehicle->lean) : 1);
}

// Of the pivot's path; positive to the left.
static float curvature_of(const World *world, const VehicleLayout *layout, Vec3 pivot) {
    float arm = 0;
    for (int32_t i = 0; i < layout->count; i++)
        if (layout->wheels[i]->flags & WHEEL_STEERED)
            arm = max_float(fabsf(layout->wheels[i]->hub.z - pivot.z), arm);
    float angle = arm > COLLISION_SLOP ? steering_angle(world, layout, pivot, arm) : 0;
    if (angle == 0)
        return 0;
    SineCosine turn = exact_sincos((double)angle);
    return (float)(turn.sine / turn.cosine) / arm;
}

void driver_steer(const World *world, const VehicleLayout *layout, float seconds) {
    // The inner wheel of a wide vehicle with a short wheelbase would otherwise turn past a right angle.
    const float least_ahead = 0.25f;
    follow_control(layout->vehicle, seconds);
    Vec3 pivot = pivot_of(layout);
    float curvature = curvature_of(world, layout, pivot);
    for (int32_t i = 0; i < layout->count; i++) {
        Wheel *wheel = layout->wheels[i];
        wheel->previous_stance = wheel->stance;
        wheel->stance.steer = 0;
        wheel->axle = vec3(1, 0, 0);
        if (curvature == 0 || !(wheel->flags & WHEEL_STEERED))
            continue;
        Vec3 offset = vec3_sub(wheel->hub, pivot);
        wheel->axle = vec3_normalize(vec3(max_float(1 + curvature * offset.x, least_ahead), 0, curvature * offset.z));
        wheel->stance.steer = atan2_float(wheel->axle.z, wheel->axle.x);
    }
}
