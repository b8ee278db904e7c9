// Whole cars on wheel joints, against figures worked out from their masses, springs and torques.
#include "tests/unit/joints/rig.h"

enum { WHEEL_COUNT = 4, TYRE_SIDES = 32 };

#define LIGHT_CHASSIS 35.84f // kg, at a density of 20

typedef struct {
    int32_t world, chassis, joints[WHEEL_COUNT];
} Car;

static int32_t add_ball_tyre(int32_t wheel) {
    return PhysicsBodySphere(wheel, 0.8f, 20);
}

static int32_t add_hull_tyre(int32_t wheel) {
    int32_t points = CreatePhysicsGeometry();
    for (int32_t i = 0; i < TYRE_SIDES; i++) {
        float angle = 2 * PI_FLOAT * ((float)i + 0.5f) / TYRE_SIDES; // it starts on a flat
        AddPhysicsVertex(points, -0.15f, 0.4f * cosf(angle), 0.4f * sinf(angle), 0);
        AddPhysicsVertex(points, 0.15f, 0.4f * cosf(angle), 0.4f * sinf(angle), 0);
    }
    return PhysicsBodyHull(wheel, points, 36);
}

static int32_t add_round_tyre(int32_t wheel) {
    int32_t shape = PhysicsBodyCylinder(wheel, 0.8f, 0.3f, 130);
    PhysicsShapeOffset(shape, 0, 0, 0, 0, 0, 90);
    return shape;
}

// The front pair of wheels is steered.
static Car make_car(float gravity, float mass, float steering_torque, int32_t (*add_tyre)(int32_t wheel)) {
    Car car = {.world = rig_world(gravity)};
    rig_ground(car.world, 0.6f);
    car.chassis = rig_box(car.world, vec3(0, 1, 0), vec3(1.6f, 0.4f, 2.8f), mass);
    for (int32_t i = 0; i < WHEEL_COUNT; i++) {
        float x = i % 2 ? 1.1f : -1.1f, z = i < 2 ? 1 : -1;
        int32_t wheel = CreatePhysicsBody(car.world, 0, PHYSICS_DYNAMIC);
        PhysicsBodyPosition(wheel, x, 0.6f, z);
        PhysicsShapeFriction(add_tyre(wheel), 1);
        car.joints[i] = CreatePhysicsWheelJoint(car.chassis, wheel, x, 0.6f, z, 0, 1, 0, 1, 0, 0);
        PhysicsWheelJointSuspension(car.joints[i], true, 4, 0.7f);
        PhysicsWheelJointSteering(car.joints[i], i < 2, 6, 0.8f, steering_torque);
    }
    run_for(car.world, 2);
    return car;
}

static void drive(const Car *car, float speed, float torque, float steering, float seconds) {
    for (int32_t i = 0; i < WHEEL_COUNT; i++) {
        PhysicsWheelJointSpinMotor(car->joints[i], true, speed, torque);
        PhysicsWheelJointSteeringTarget(car->joints[i], steering);
    }
    run_for(car->world, seconds);
}

TEST(the_light_car_settles_drives_brakes_and_turns_left) {
    Car car = make_car(9.81f, LIGHT_CHASSIS, 40, add_ball_tyre);
    ASSERT_NEAR(PhysicsBodyY(car.chassis), 0.77, 0.002);
    drive(&car, 15, 20, 0, 3);
    ASSERT_NEAR(PhysicsBodyZ(car.chassis), 12.1, 0.05);
    ASSERT_NEAR(PhysicsBodyVelocityZ(car.chassis), 6, 0.001);
    ASSERT_NEAR(PhysicsBodyX(car.chassis), 0, 0.001);
    drive(&car, 0, 40, 0, 0.8f);
    ASSERT(PhysicsBodyVelocityZ(car.chassis) > 0.5f);
    drive(&car, 0, 40, 0, 0.35f);
    ASSERT_NEAR(PhysicsBodyVelocityZ(car.chassis), 0, 0.1);
    drive(&car, 15, 20, 0.4f, 1.5f);
    ASSERT_NEAR(PhysicsWheelJointSteeringAngle(car.joints[0]), 0.4, 0.005);
    ASSERT(PhysicsBodyX(car.chassis) < -0.5f && PhysicsBodyYaw(car.chassis) > 20);
}

TEST(a_car_on_32_sided_tyres_drives_and_steers) {
    Car car = make_car(9.81f, LIGHT_CHASSIS, 200, add_hull_tyre);
    drive(&car, 15, 20, 0, 4);
    ASSERT_NEAR(PhysicsBodyVelocityZ(car.chassis), 5.7, 0.1); // a little under 6 m/s: it hops from corner to corner
    ASSERT_NEAR(PhysicsBodyX(car.chassis), 0, 0.2);
    float x = PhysicsBodyX(car.chassis), yaw = PhysicsBodyYaw(car.chassis); // its heading wanders as it hops
    drive(&car, 10, 20, 0.4f, 1);
    x = PhysicsBodyX(car.chassis) - x;
    yaw = PhysicsBodyYaw(car.chassis) - yaw;
    ASSERT_THAT(x < -0.5f && yaw > 20, "it went %g across and turned by %g", (double)x, (double)yaw);
    ASSERT_NEAR(PhysicsBodyY(car.chassis), 0.77, 0.02);
}

TEST(such_tyres_need_enough_torque_to_tip_off_a_flat_and_slip_under_too_much) {
    Car car = make_car(9.81f, LIGHT_CHASSIS, 200, add_hull_tyre);
    // Each flat reaches 39 mm ahead of a hub that carries 141 N: 5.5 N m.
    drive(&car, 15, 2, 0, 2);
    ASSERT_NEAR(PhysicsBodyZ(car.chassis), 0, 0.001);
    drive(&car, 60, 300, 0, 0.5f);
    ASSERT(0.4f * PhysicsWheelJointSpinSpeed(car.joints[3]) > 3 * PhysicsBodyVelocityZ(car.chassis));
    ASSERT(PhysicsBodyVelocityZ(car.chassis) > 0.5f && PhysicsBodyVelocityZ(car.chassis) < 0.5f * 9.81f);
}

// Ball tyres with the front pair steered, and wide cylinders with fixed axles.
TEST_EACH(fast_wheels_reach_their_speed_with_true_axles, 2) {
    Car car = make_car(RIG_GRAVITY, 800, 5000, _i ? add_round_tyre : add_ball_tyre);
    for (int32_t i = 0; i < WHEEL_COUNT; i++) {
        PhysicsBodyMass(PhysicsJointBodyB(car.joints[i]), 20);
        PhysicsWheelJointSuspension(car.joints[i], true, 6, 0.7f);
        PhysicsWheelJointSteering(car.joints[i], i < 2, 6, 0.8f, 5000);
    }
    for (int32_t step = 0; step < 15 * 60; step++) {
        drive(&car, 100, 400, 0, STEP);
        Vec3 across = rig_direction(car.chassis, vec3(1, 0, 0));
        for (int32_t i = 0; i < WHEEL_COUNT; i++) {
            Vec3 axle = rig_direction(PhysicsJointBodyB(car.joints[i]), vec3(1, 0, 0));
            ASSERT_NEAR(vec3_distance(axle, across), 0, radians_from_degrees(1));
        }
    }
    ASSERT_NEAR(vec3_length(velocity_of(car.chassis)), 40, 0.05);
}
