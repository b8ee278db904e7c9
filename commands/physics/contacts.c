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

// NO_ID after command_fail.
static int32_t contact_at(Ref body, int32_t i) {
    const IntArray *contacts = contacts_of_body(body.world->core, body.id);
    if (!contacts)
        command_fail_memory();
    return contacts && physics_check_index("i", i, contacts->count, "CountPhysicsContacts") ? contacts->items[i - 1]
                                                                                            : NO_ID;
}

static bool find_contact(Ref body, int32_t i, ContactReport *report) {
    int32_t contact = contact_at(body, i);
    *report = contact == NO_ID ? (ContactReport){0} : contact_report(body.world->core, contact, body.id);
    return contact != NO_ID;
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

/*: CountPhysicsContactPoints(body:body, i) -> int
    Returns at how many points one of a body's contacts touches: four for a box that lies flat, and none for a sensor.
    body: The body to ask.
    i: From 1 to CountPhysicsContacts.
    @see PhysicsContactPointX, PhysicsContactPointDepth, PhysicsContactPointImpulse
    @fails i is not in the list
 */
int32_t do_CountPhysicsContactPoints(Ref body, int32_t i) {
    int32_t contact = contact_at(body, i);
    return contact == NO_ID ? 0 : contact_points(body.world->core, contact, NO_ID, NULL);
}

static ContactPoint find_point(Ref body, int32_t i, int32_t n) {
    ContactPoint point = {0};
    int32_t contact = contact_at(body, i);
    if (contact != NO_ID)
        physics_check_index("n", n, contact_points(body.world->core, contact, max_int(n, 0) - 1, &point),
                            "CountPhysicsContactPoints");
    return point;
}

/*: PhysicsContactPoint{X,Y,Z}(body:body, i, n) -> float {length}
    Returns where in the world one of a contact's points is.
    body: The body to ask.
    i: From 1 to CountPhysicsContacts.
    n: From 1 to CountPhysicsContactPoints.
    @fails i or n is not in its list
 */
float do_PhysicsContactPointXYZ(Ref body, int32_t i, int32_t n, int32_t which) {
    return vec3_component(find_point(body, i, n).position, which);
}

/*: PhysicsContactPointDepth(body:body, i, n) -> float {length}
    Returns how far the two shapes overlap at one of a contact's points. Below 0 it is the gap between them.
    body: The body to ask.
    i: From 1 to CountPhysicsContacts.
    n: From 1 to CountPhysicsContactPoints.
    @fails i or n is not in its list
 */
float do_PhysicsContactPointDepth(Ref body, int32_t i, int32_t n) {
    return find_point(body, i, n).depth;
}

/*: PhysicsContactPointImpulse(body:body, i, n) -> float {impulse}
    Returns one point's share of PhysicsContactImpulse, which tells how a load is spread.
    body: The body to ask.
    i: From 1 to CountPhysicsContacts.
    n: From 1 to CountPhysicsContactPoints.
    @fails i or n is not in its list
 */
float do_PhysicsContactPointImpulse(Ref body, int32_t i, int32_t n) {
    return find_point(body, i, n).impulse;
}
