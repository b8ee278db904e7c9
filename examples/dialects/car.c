// A car drives for three seconds, without a window:   cc car.c $(pkg-config --cflags --libs tumble)
#include <stdio.h>
#include <tumble/physics.h>

static void add_wheel(int world, int chassis, float x, float z) {
    int wheel = CreatePhysicsBody(world, 0, PHYSICS_DYNAMIC);
    PhysicsBodyPosition(wheel, x, 0.5f, z);
    PhysicsBodySphere(wheel, 1, 20);
    int axle = CreatePhysicsWheelJoint(chassis, wheel, x, 0.5f, z, 0, 1, 0, 1, 0, 0);
    PhysicsWheelJointSuspension(axle, 1, 4, 0.75f);
    PhysicsWheelJointSpinMotor(axle, 1, 10, 30);
}

int main(void) {
    int world = CreatePhysicsWorld(0, -9.81f, 0);
    PhysicsBodyPlane(CreatePhysicsBody(world, 0, PHYSICS_STATIC));
    int chassis = CreatePhysicsBody(world, 0, PHYSICS_DYNAMIC);
    PhysicsBodyPosition(chassis, 0, 0.75f, 0);
    PhysicsBodyBox(chassis, 1.5f, 0.5f, 3, 20);
    for (int i = 0; i < 4; i++)
        add_wheel(world, chassis, i % 2 ? 1 : -1, i / 2 ? 1 : -1);
    for (int i = 0; i < 180; i++)
        StepPhysics(world, 1.0f / 60, 4);
    printf("Drove %.0f m\n%s\n", PhysicsBodyZ(chassis), PhysicsWorldHash(world));
    FreePhysicsWorld(world);
    return 0;
}
