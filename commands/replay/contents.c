#include "commands/replay/contents.h"

#include "commands/physics/link.h"
#include "commands/replay/recorder.h"
#include "core/dynamics/joints/joint.h"
#include "core/dynamics/soft/soft.h"
#include "core/dynamics/vehicle/vehicle.h"

const HandleKind content_kinds[CONTENT_KIND_COUNT] = {KIND_BODY,    KIND_SHAPE, KIND_JOINT,
                                                      KIND_VEHICLE, KIND_WHEEL, KIND_SOFT};

int32_t contents_slot_count(const World *world, HandleKind kind) {
    switch (kind) {
    case KIND_BODY: return world->bodies.count;
    case KIND_SHAPE: return world->shapes.count;
    case KIND_VEHICLE: return world->vehicles.count;
    case KIND_SOFT: return world->softs.count;
    case KIND_WHEEL: return world->wheels.count;
    default: return world->joints.count;
    }
}

Identity contents_identity(const World *world, HandleKind kind, int32_t id) {
#define IDENTITY_OF(object) ((object)->alive ? (Identity){&(object)->handle, (object)->serial} : (Identity){0})
    if (id < 0 || id >= contents_slot_count(world, kind))
        return (Identity){0};
    switch (kind) {
    case KIND_BODY: return IDENTITY_OF(world_body(world, id));
    case KIND_SHAPE: return IDENTITY_OF(world_shape(world, id));
    case KIND_VEHICLE: return IDENTITY_OF(world_vehicle(world, id));
    case KIND_SOFT: return IDENTITY_OF(world_soft(world, id));
    case KIND_WHEEL: return IDENTITY_OF(world_wheel(world, id));
    default: return IDENTITY_OF(world_joint(world, id));
    }
}

int32_t contents_place_of_serial(const World *world, HandleKind kind, uint32_t serial) {
    const IntArray *ids = kind == KIND_SOFT
                              ? &world->soft_order
                              : age_list_ids(kind == KIND_BODY ? &world->body_order : &world->joint_order);
    int32_t low = 0, high = ids->count;
    while (low < high) {
        int32_t middle = (low + high) / 2;
        if (contents_identity(world, kind, ids->items[middle]).serial < serial)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int32_t contents_find_body(const World *world, uint32_t serial) {
    const IntArray *ids = age_list_ids(&world->body_order);
    int32_t place = contents_place_of_serial(world, KIND_BODY, serial);
    return place < ids->count && world_body(world, ids->items[place])->serial == serial ? ids->items[place] : NO_ID;
}

static int32_t handle_of(const World *world, HandleKind kind, int32_t id) {
    Identity identity = contents_identity(world, kind, id);
    return identity.handle ? *identity.handle : 0;
}

static void name_in_event(EventObject *object, HandleKind kind, const KeyMap *known) {
    object->handle = object->id == NO_ID ? 0 : key_map_get(known, identity_key(kind, object->serial));
}

static void name_in_events(EventArray *events, const KeyMap *known) {
    for (int32_t i = 0; i < events->count; i++) {
        Event *event = &events->items[i];
        for (int32_t side = 0; side < 2; side++) {
            name_in_event(&event->bodies[side], KIND_BODY, known);
            name_in_event(&event->shapes[side], KIND_SHAPE, known);
        }
        name_in_event(&event->joint, KIND_JOINT, known);
    }
}

static bool issue_handle(Identity identity, HandleKind kind, int32_t id, PhysicsWorld *owner, KeyMap *known) {
    uint64_t key = identity_key(kind, identity.serial);
    *identity.handle = key_map_get(known, key);
    // A forged file may give two objects one serial.
    HandleTarget target = handle_find(*identity.handle);
    if (*identity.handle && (target.kind == KIND_NONE || target.index == id))
        return true;
    *identity.handle = handle_create((int32_t)kind, owner, id);
    return *identity.handle && key_map_set(known, key, *identity.handle);
}

bool contents_issue_handles(World *contents, PhysicsWorld *owner, KeyMap *known) {
    for (int32_t k = 0; k < CONTENT_KIND_COUNT; k++) {
        for (int32_t id = 0; id < contents_slot_count(contents, content_kinds[k]); id++) {
            Identity identity = contents_identity(contents, content_kinds[k], id);
            if (identity.handle && !issue_handle(identity, content_kinds[k], id, owner, known))
                return false;
        }
    }
    name_in_events(&contents->events, known);
    name_in_events(&contents->pending_events, known);
    name_in_events(&contents->previous_events, known);
    return true;
}

typedef struct {
    int32_t handle, id;
} HandlePlace;

typedef ARRAY(HandlePlace) HandlePlaces;

// Lists the handles of `world` that `other` does not have in the same place.
static bool list_differences(HandlePlaces *list, const World *world, const World *other) {
    for (int32_t k = 0; k < CONTENT_KIND_COUNT; k++) {
        for (int32_t id = 0; id < contents_slot_count(world, content_kinds[k]); id++) {
            int32_t handle = handle_of(world, content_kinds[k], id);
            if (handle && handle != handle_of(other, content_kinds[k], id) &&
                !ARRAY_PUSH(list, (HandlePlace){handle, id}))
                return false;
        }
    }
    return true;
}

bool contents_replace(PhysicsWorld *world, const World *contents) {
    HandlePlaces going = {0}, coming = {0};
    bool is_replaced = list_differences(&going, world->core, contents) &&
                       list_differences(&coming, contents, world->core) && world_copy(world->core, contents);
    if (is_replaced) {
        link_clear(world);
        world->pixels_per_metre = contents->pixels_per_metre;
        command_forget_taken_handles();
        for (int32_t i = 0; i < going.count; i++) {
            handle_free(going.items[i].handle);
            command_note_taken_handle(going.items[i].handle);
        }
        for (int32_t i = 0; i < coming.count; i++)
            is_replaced &= handle_rebind(coming.items[i].handle, world, coming.items[i].id);
        world->is_broken = !is_replaced;
    }
    ARRAY_FREE(&going);
    ARRAY_FREE(&coming);
    return is_replaced;
}

int32_t contents_adopt(World *contents) {
    // Until it has handles of its own, freeing it must not free its original's.
    for (int32_t k = 0; k < CONTENT_KIND_COUNT; k++) {
        for (int32_t id = 0; id < contents_slot_count(contents, content_kinds[k]); id++) {
            Identity identity = contents_identity(contents, content_kinds[k], id);
            if (identity.handle)
                *identity.handle = 0;
        }
    }
    PhysicsWorld *world = physics_world_adopt(contents, contents->pixels_per_metre);
    if (!world)
        return 0;
    KeyMap known = {0};
    bool is_issued = contents_issue_handles(contents, world, &known);
    key_map_free(&known);
    if (!is_issued) {
        physics_world_free(world);
        return command_fail_memory();
    }
    recorder_note_copied_world(world);
    return world->handle;
}
