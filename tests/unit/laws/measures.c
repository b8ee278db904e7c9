#include "tests/unit/laws/measures.h"

#include <math.h>

// A specimen's own axes are its principal axes.
Totals totals_of(const Trial *trial) {
    Totals totals = {0};
    for (int i = 0; i < trial->count; i++) {
        int body = trial->bodies[i];
        Quat rotation = {PhysicsBodyQuatX(body), PhysicsBodyQuatY(body), PhysicsBodyQuatZ(body),
                         PhysicsBodyQuatW(body)};
        Vec3 offset =
            vec3(PhysicsBodyCenterOfMassX(body), PhysicsBodyCenterOfMassY(body), PhysicsBodyCenterOfMassZ(body));
        Vec3 centre = vec3_add(position_of(body), quat_rotate(rotation, offset));
        Vec3 inertia = vec3(PhysicsBodyInertiaX(body), PhysicsBodyInertiaY(body), PhysicsBodyInertiaZ(body));
        Vec3 spin = spin_of(body), velocity = velocity_of(body);
        float mass = GetPhysicsBodyMass(body);
        Vec3 momentum = vec3_scale(velocity, mass);
        Vec3 own = quat_rotate(rotation, vec3_mul(inertia, quat_unrotate(rotation, spin)));
        totals.mass += mass;
        totals.kinetic_energy += (vec3_dot(momentum, velocity) + vec3_dot(own, spin)) / 2;
        totals.potential_energy -= mass * PhysicsWorldGravityY(trial->world) * centre.y;
        totals.momentum = vec3_add(totals.momentum, momentum);
        totals.angular_momentum = vec3_add(totals.angular_momentum, vec3_add(own, vec3_cross(centre, momentum)));
    }
    return totals;
}

float energy_of(const Trial *trial) {
    Totals totals = totals_of(trial);
    return totals.kinetic_energy + totals.potential_energy;
}

float greatest_speed(const Trial *trial) {
    float greatest = 0;
    for (int i = 0; i < trial->count; i++)
        greatest = fmaxf(greatest, PhysicsBodySpeed(trial->bodies[i]));
    return greatest;
}

static Vec3 anchor_of(int joint, int side) {
    return vec3(PhysicsJointAnchorX(joint, side), PhysicsJointAnchorY(joint, side), PhysicsJointAnchorZ(joint, side));
}

float joint_gap(int joint) {
    return vec3_distance(anchor_of(joint, 0), anchor_of(joint, 1));
}
