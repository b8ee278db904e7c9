// A soft's particles and pins.
#include "generated/physics/soft/particles.h"

#include "commands/physics/soft/softs.h"

static bool check_particle(Ref soft, int32_t particle) {
    return physics_check_index("particle", particle, soft_of(soft)->particles.count, "CountPhysicsParticles");
}

static Particle *particles_of(Ref soft) {
    return soft_particles(soft.world->core, soft_of(soft));
}

/*: topic Ropes, cloth and soft bodies */

/*: CountPhysicsParticles(soft:soft) -> int
    Returns how many particles a soft has. They count from 1: along a rope, or in the order of a geometry's vertices.
    soft: The soft to ask.
 */
int32_t do_CountPhysicsParticles(Ref soft) {
    return soft_of(soft)->particles.count;
}

/*: PhysicsParticle{X,Y,Z}(soft:soft, particle) -> float {length}
    Returns where a particle is in the world.
    soft: The soft to ask.
    particle: From 1 to CountPhysicsParticles.
    @fails particle is not in the list
 */
float do_PhysicsParticleXYZ(Ref soft, int32_t particle, int32_t which) {
    return check_particle(soft, particle) ? vec3_component(particles_of(soft)[particle - 1].position, which) : 0;
}

/*: FindPhysicsParticle(soft:soft, x#, y#, z#=0) -> int
    Returns the number of the particle that is nearest to a point.
    soft: The soft to search.
    x, y, z: {length} flat(z) The point, in the world.
 */
int32_t do_FindPhysicsParticle(Ref soft, float x, float y, float z) {
    return soft_nearest_particle(soft.world->core, soft_of(soft), vec3(x, y, z)) + 1;
}

/*: PinPhysicsSoft(soft:soft, particle, body:body=0)
    Fixes a particle, where it is now, to a body or to the world. The soft and the body then pull on each other. They still
    collide, except for the part of the soft that is inside the body now. Freeing the body frees the pin.
    soft: The soft to pin.
    particle: From 1 to CountPhysicsParticles. It loses any pin that it had.
    body: What holds it, or 0 for the world. To move a pin about, use a kinematic body.
    @log 780
    @fails particle is not in the list
    @see FindPhysicsParticle, UnpinPhysicsSoft
 */
void do_PinPhysicsSoft(Ref soft, int32_t particle, Ref body) {
    if (check_particle(soft, particle) &&
        !soft_pin(soft.world->core, soft.id, particle - 1, body.world ? body.id : NO_ID))
        command_fail_memory();
}

/*: UnpinPhysicsSoft(soft:soft, particle)
    Lets a particle go, if it is pinned.
    soft: The soft to change.
    particle: From 1 to CountPhysicsParticles.
    @log 781
    @fails particle is not in the list
 */
void do_UnpinPhysicsSoft(Ref soft, int32_t particle) {
    if (check_particle(soft, particle))
        soft_unpin(soft.world->core, soft.id, particle - 1);
}

/*: PhysicsSoftVelocity(soft:soft, x#, y#, z#=0)
    Gives all a soft's particles one velocity, to throw it. The readers give that of its centre of mass.
    soft: The soft to change.
    x, y, z: [-200..200] {speed} flat(z) The velocity.
    @log 782
    @readers
 */
void do_PhysicsSoftVelocity(Ref soft, float x, float y, float z) {
    for (int32_t i = 0; i < soft_of(soft)->particles.count; i++)
        particles_of(soft)[i].velocity = vec3(x, y, z);
    soft_measure(soft.world->core, soft_of(soft));
    soft_wake(soft.world->core, soft.id);
}

void read_PhysicsSoftVelocity(Ref soft, float *x, float *y, float *z) {
    double mass = 0, momentum[3] = {0};
    for (int32_t i = 0; i < soft_of(soft)->particles.count; i++) {
        const Particle *particle = &particles_of(soft)[i];
        mass += (double)particle->mass;
        for (int32_t axis = 0; axis < 3; axis++)
            momentum[axis] += (double)particle->mass * (double)vec3_component(particle->velocity, axis);
    }
    split_vec3(vec3((float)(momentum[0] / mass), (float)(momentum[1] / mass), (float)(momentum[2] / mass)), x, y, z);
}

/*: PhysicsSoftAwake(soft:soft) -> int
    Returns 0 once a soft has come to rest and sleeps, else 1.
    soft: The soft to ask.
    @see PhysicsWorldSleep
 */
int32_t do_PhysicsSoftAwake(Ref soft) {
    return soft_of(soft)->awake;
}

/*: PhysicsSoftTouch(soft:soft, other:body|shape) -> int
    Returns 1 if a soft touches a body or a shape now, else 0. Being partly inside a sensor or water counts.
    soft: The soft to ask.
    other: What it may touch. Shapes that its filter passes through do not count.
    @see PhysicsTouch
 */
int32_t do_PhysicsSoftTouch(Ref soft, Ref other) {
    const World *core = soft.world->core;
    if (other.kind == KIND_SHAPE)
        return soft_touches_shape(core, soft_of(soft), other.id);
    for (int32_t id = body_of(other)->first_shape; id != NO_ID; id = world_shape(core, id)->next)
        if (soft_touches_shape(core, soft_of(soft), id))
            return true;
    return false;
}
