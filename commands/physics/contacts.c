// What a body is touching now.
#include "generated/physics/contacts.h"

#include "commands/physics/world.h"

/*: const PHYSICS_ENTER = 1  From PhysicsTouchState: they began to touch in the last step. */
/*: const PHYSICS_STAY = 2   From PhysicsTouchState: they touched before it, and still do. */
/*: const PHYSICS_EXIT = 3   From PhysicsTouchState: they stopped touching. */

static TouchParty party_of(Ref ref) {
    if (ref.kind == KIND_SHAPE)
        return (TouchParty){shape_of(ref)->body, ref.id};
    return (TouchParty){ref.kind == KIND_BODY ? ref.id : NO_ID, NO_ID};
}

/*: topic Contacts and events */

/*: PhysicsTouch(a:body|shape, b:body|shape=0) -> int
    Returns 1 if two things touch, else 0. Being inside a sensor counts.
    a: One of them.
    b: The other, or 0 for anything.
    @see PhysicsTouchState, CountPhysicsContacts
 */
int32_t do_PhysicsTouch(Ref a, Ref b) {
    return touch_now(a.world->core, party_of(a), party_of(b));
}

/*: PhysicsTouchState(a:body|shape, b:body|shape=0) -> int
    Returns PHYSICS_ENTER, PHYSICS_STAY, PHYSICS_EXIT or 0 for the last step or update. In and out within one is
    PHYSICS_ENTER, and PHYSICS_EXIT after the next.
    a: One of them.
    b: The other, or 0 for anything.
 */
int32_t do_PhysicsTouchState(Ref a, Ref b) {
    return (int32_t)touch_state(a.world->core, party_of(a), party_of(b));
}

/*: CountPhysicsContacts(body:body) -> int
    Returns how many shapes a body touches, asleep or awake. For a sensor these are its occupants.
    body: The body to ask.
    @see PhysicsContactBody, PhysicsContactX, PhysicsContactImpulse
 */
int32_t do_CountPhysicsContacts(Ref body) {
    const IntArray *contacts = contacts_of_body(body.world->core, body.id);
    return contacts ? contacts->count : command_fail_memory();
}

static bool find_contact(Ref body, int32_t i, ContactReport *report) {
    const IntArray *contacts = contacts_of_body(body.world->core, body.id);
    *report = (ContactReport){0};
    if (!contacts)
        return command_fail_memory();
    if (!physics_check_index("i", i, contacts->count, "CountPhysicsContacts"))
        return false;
    *report = contact_report(body.world->core, contacts->items[i - 1], body.id);
    return true;
}

/*: PhysicsContact{Body,Shape,OwnShape}(body:body, i) -> int
    Returns the other body or shape in one of a body's contacts, or the body's own shape there.
    body: The body to ask.
    i: From 1 to CountPhysicsContacts.
    @fails i is not in the list
 */
int32_t do_PhysicsContactBodyShapeOwnShape(Ref body, int32_t i, int32_t which) {
    ContactReport report;
    if (!find_contact(body, i, &report))
        return 0;
    if (which == 0)
        return body_handle(body.world, report.other_body);
    return world_shape(body.world->core, which == 1 ? report.other_shape : report.own_shape)->handle;
}

/*: PhysicsContact{X,Y,Z}(body:body, i) -> float {length}
    Returns where in the world a contact is.
    body: The body to ask.
    i: From 1 to CountPhysicsContacts.
    @fails i is not in the list
 */
float do_PhysicsContactXYZ(Ref body, int32_t i, int32_t which) {
    ContactReport report;
    find_contact(body, i, &report);
    return vec3_component(report.point, which);
}

/*: PhysicsContactN{X,Y,Z}(body:body, i) -> float
    Returns a contact's unit normal, which points at the body: up, for one that stands on the ground.
    body: The body to ask.
    i: From 1 to CountPhysicsContacts.
    @fails i is not in the list
 */
float do_PhysicsContactNXYZ(Ref body, int32_t i, int32_t which) {
    ContactReport report;
    find_contact(body, i, &report);
    return vec3_component(report.normal, which);
}

/*: PhysicsContactImpulse(body:body, i) -> float {impulse}
    Returns how hard a contact pushed over the last step in which it was awake. Divide by dt for the force.
    body: The body to ask.
    i: From 1 to CountPhysicsContacts.
    @fails i is not in the list
 */
float do_PhysicsContactImpulse(Ref body, int32_t i) {
    ContactReport report;
    find_contact(body, i, &report);
    return report.impulse;
}

/*: PhysicsContactSlip(body:body, i) -> float {speed}
    Returns how fast the two surfaces slide over each other at a contact, for skid marks and squeals.
    body: The body to ask.
    i: From 1 to CountPhysicsContacts.
    @fails i is not in the list
 */
float do_PhysicsContactSlip(Ref body, int32_t i) {
    ContactReport report;
    find_contact(body, i, &report);
    return report.slip;
}
