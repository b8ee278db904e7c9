#include "tests/unit/softs/samples.h"

int rope_between(int world, Vec3 from, Vec3 to, float length, float diameter) {
    return CreatePhysicsRope(world, from.x, from.y, from.z, to.x, to.y, to.z, length, diameter, 1);
}

int hammock_at(int world, Vec3 center, float size, int side) {
    int sheet = CreatePhysicsSheet(world, center.x, center.y, center.z, size, size, side, side, 1);
    const int corners[] = {1, side, side * (side - 1) + 1, side * side};
    for (int i = 0; i < 4; i++)
        PinPhysicsSoft(sheet, corners[i], 0);
    return sheet;
}

static int globe_point(int rings, int ring, int side) {
    return ring == 0 ? 0 : 1 + (ring - 1) * 2 * rings + (ring == rings ? 0 : side % (2 * rings));
}

// There are 4 rings² of them, and those at the poles have no area.
static void globe_triangle(int rings, int index, int corners[3]) {
    int ring = index / (4 * rings), side = index / 2 % (2 * rings);
    corners[0] = index % 2 ? globe_point(rings, ring + 1, side + 1) : globe_point(rings, ring, side);
    corners[1 + index % 2] = globe_point(rings, ring, side + 1);
    corners[2 - index % 2] = globe_point(rings, ring + 1, side);
}

int soft_ball_at(int world, Vec3 center, float diameter, int rings) {
    int geometry = CreatePhysicsGeometry();
    for (int ring = 0; ring <= rings; ring++) {
        for (int side = 0; side < (ring % rings ? 2 * rings : 1); side++) {
            float down = PI_FLOAT * (float)ring / (float)rings, round = PI_FLOAT * (float)side / (float)rings;
            Vec3 at = vec3_add_scaled(center, vec3(sinf(down) * cosf(round), cosf(down), sinf(down) * sinf(round)),
                                      diameter / 2);
            AddPhysicsVertex(geometry, at.x, at.y, at.z, 0);
        }
    }
    for (int i = 0, corners[3]; i < 4 * rings * rings; i++) {
        globe_triangle(rings, i, corners);
        AddPhysicsTriangle(geometry, corners[0], corners[1 + i % 2], corners[2 - i % 2]);
    }
    int soft = CreatePhysicsSoftBody(world, geometry, 1);
    FreePhysicsGeometry(geometry);
    return soft;
}

float soft_ball_volume(int soft, int rings) {
    float volume = 0;
    for (int i = 0, corners[3]; i < 4 * rings * rings; i++) {
        globe_triangle(rings, i, corners);
        volume += vec3_dot(particle_at(soft, corners[0] + 1),
                           vec3_cross(particle_at(soft, corners[1] + 1), particle_at(soft, corners[2] + 1))) /
                  6;
    }
    return volume;
}

Vec3 particle_at(int soft, int particle) {
    return vec3(PhysicsParticleX(soft, particle), PhysicsParticleY(soft, particle), PhysicsParticleZ(soft, particle));
}

float rope_length(int rope) {
    float length = 0;
    for (int i = 1; i < CountPhysicsParticles(rope); i++)
        length += vec3_distance(particle_at(rope, i), particle_at(rope, i + 1));
    return length;
}

float lowest_particle(int soft) {
    float lowest = INFINITY;
    for (int i = 1; i <= CountPhysicsParticles(soft); i++)
        lowest = min_float(lowest, PhysicsParticleY(soft, i));
    return lowest;
}

float highest_particle(int soft) {
    float highest = -INFINITY;
    for (int i = 1; i <= CountPhysicsParticles(soft); i++)
        highest = max_float(highest, PhysicsParticleY(soft, i));
    return highest;
}

bool falls_asleep(int world, int soft, float seconds) {
    for (int i = 0; (float)i * STEP < seconds && PhysicsSoftAwake(soft); i++)
        StepPhysics(world, STEP, 4);
    return !PhysicsSoftAwake(soft);
}
