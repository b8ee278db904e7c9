// Events, and the touch states that follow from them. Every begin gets exactly one end. What a program's change ends
// between steps waits in a pending list, so the list that it is reading stays as it is until the next step.
#pragma once

#include "core/dynamics/body.h"

typedef enum {
    EVENT_CONTACT_BEGIN = 1,
    EVENT_CONTACT_END,
    EVENT_SENSOR_BEGIN,
    EVENT_SENSOR_END,
    EVENT_JOINT_OVERLOAD,
    EVENT_JOINT_BREAK,
    EVENT_SHATTER,
} EventType;

// A body, shape or joint that may since have been freed: it is still there if the one with its id has its serial.
typedef struct {
    int32_t id; // or NO_ID, and then the rest is 0
    uint32_t serial;
    int32_t handle;
} EventObject;

#define EVENT_OBJECT_NONE ((EventObject){NO_ID, 0, 0})

typedef struct {
    EventType type;
    EventObject bodies[2], shapes[2], joint;
    Vec3 point;
    Vec3 normal;         // from A to B
    float speed;         // of approach, before the hit
    float impulse;       // the whole of that step's
    float force, torque; // a joint's peaks
} Event;

typedef ARRAY(Event) EventArray;

// NO_ID gives EVENT_OBJECT_NONE.
EventObject event_body(const World *world, int32_t body);
// To the step's list during a step, else to the pending list. Without memory it marks the world.
void event_add(World *world, Event event);

typedef enum { TOUCH_NONE, TOUCH_ENTER, TOUCH_STAY, TOUCH_EXIT } TouchState;

// A body (shape is NO_ID), one of its shapes, or anything (both are NO_ID).
typedef struct {
    int32_t body, shape;
} TouchParty;

// `a` names a body or a shape.
bool touch_now(const World *world, TouchParty a, TouchParty b);
// Over the last step or update. In and out within one is TOUCH_ENTER, and TOUCH_EXIT after the next.
TouchState touch_state(const World *world, TouchParty a, TouchParty b);
