// What happened in the last step or update.
#include "generated/physics/events.h"

#include "commands/physics/world.h"

/*: const PHYSICS_CONTACT_BEGIN = 1   A type of event: two solid shapes began to touch. */
/*: const PHYSICS_CONTACT_END = 2     A type of event: they stopped touching. */
/*: const PHYSICS_SENSOR_BEGIN = 3    A type of event: a shape entered a sensor. */
/*: const PHYSICS_SENSOR_END = 4      A type of event: it left. */
/*: const PHYSICS_JOINT_OVERLOAD = 5  A type of event: a joint bore more than its threshold. */
/*: const PHYSICS_JOINT_BREAK = 6     A type of event: a joint broke, and has been freed. */

static const Event *find_event(Ref world, int32_t i) {
    static const Event none;
    const EventArray *events = &world.world->core->events;
    return physics_check_index("i", i, events->count, "CountPhysicsEvents") ? &events->items[i - 1] : &none;
}

/*: topic Contacts and events */

/*: CountPhysicsEvents(world:world) -> int
    Returns how many events the last step or update had. The list stays as it is until the next, so a program may free
    anything while it reads it. Every begin gets exactly one end, whatever ends it.
    world: The world to ask.
    @see PhysicsEventType, PhysicsEventBodyA, PhysicsEventSpeed
 */
int32_t do_CountPhysicsEvents(Ref world) {
    return world.world->core->events.count;
}

/*: PhysicsEventType(world:world, i) -> int
    Returns what an event is, from PHYSICS_CONTACT_BEGIN to PHYSICS_SHATTER.
    world: The world to ask.
    i: From 1 to CountPhysicsEvents.
    @fails i is not in the list
 */
int32_t do_PhysicsEventType(Ref world, int32_t i) {
    return (int32_t)find_event(world, i)->type;
}

/*: PhysicsEventBody{A,B}(world:world, i) -> body
    Returns one of an event's two bodies; a sensor's is A. It may since have been freed: ask PhysicsExists.
    world: The world to ask.
    i: From 1 to CountPhysicsEvents.
    @fails i is not in the list
 */
int32_t do_PhysicsEventBodyAB(Ref world, int32_t i, int32_t which) {
    return find_event(world, i)->bodies[which].handle;
}

/*: PhysicsEventShape{A,B}(world:world, i) -> shape
    Returns one of an event's two shapes, or 0 for a joint's event. It may since have been freed.
    world: The world to ask.
    i: From 1 to CountPhysicsEvents.
    @fails i is not in the list
 */
int32_t do_PhysicsEventShapeAB(Ref world, int32_t i, int32_t which) {
    return find_event(world, i)->shapes[which].handle;
}

/*: PhysicsEventJoint(world:world, i) -> joint
    Returns the joint that was overloaded or broke, or 0 for other events.
    world: The world to ask.
    i: From 1 to CountPhysicsEvents.
    @fails i is not in the list
 */
int32_t do_PhysicsEventJoint(Ref world, int32_t i) {
    return find_event(world, i)->joint.handle;
}

/*: PhysicsEvent{X,Y,Z}(world:world, i) -> float {length}
    Returns where in the world an event happened.
    world: The world to ask.
    i: From 1 to CountPhysicsEvents.
    @fails i is not in the list
 */
float do_PhysicsEventXYZ(Ref world, int32_t i, int32_t which) {
    return vec3_component(find_event(world, i)->point, which);
}

/*: PhysicsEventN{X,Y,Z}(world:world, i) -> float
    Returns the unit normal of a contact that began, which points from A to B.
    world: The world to ask.
    i: From 1 to CountPhysicsEvents.
    @fails i is not in the list
 */
float do_PhysicsEventNXYZ(Ref world, int32_t i, int32_t which) {
    return vec3_component(find_event(world, i)->normal, which);
}

/*: PhysicsEventSpeed(world:world, i) -> float {speed}
    Returns how fast two shapes were closing just before they hit: a good volume for the sound.
    world: The world to ask.
    i: From 1 to CountPhysicsEvents.
    @fails i is not in the list
 */
float do_PhysicsEventSpeed(Ref world, int32_t i) {
    return find_event(world, i)->speed;
}

/*: PhysicsEventImpulse(world:world, i) -> float {impulse}
    Returns the whole impulse of the step in which two shapes hit: a good measure of damage.
    world: The world to ask.
    i: From 1 to CountPhysicsEvents.
    @fails i is not in the list
 */
float do_PhysicsEventImpulse(Ref world, int32_t i) {
    return find_event(world, i)->impulse;
}

/*: PhysicsEventForce(world:world, i) -> float {force}
    Returns the peak force in a joint that was overloaded or broke, or 0 for other events. One that broke bore no more than
    its thresholds.
    world: The world to ask.
    i: From 1 to CountPhysicsEvents.
    @fails i is not in the list
 */
float do_PhysicsEventForce(Ref world, int32_t i) {
    return find_event(world, i)->force;
}

/*: PhysicsEventTorque(world:world, i) -> float {torque}
    Returns the peak torque in a joint that was overloaded or broke, or 0 for other events. One that broke bore no more than
    its thresholds.
    world: The world to ask.
    i: From 1 to CountPhysicsEvents.
    @fails i is not in the list
 */
float do_PhysicsEventTorque(Ref world, int32_t i) {
    return find_event(world, i)->torque;
}
