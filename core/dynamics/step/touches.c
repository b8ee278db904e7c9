// Decides, at the end of a step, which pairs touch: solid ones by what the solver found, and sensors by overlap.
#include "core/dynamics/step/stages.h"

enum { SENSORS_PER_TASK = 64 };

static void update_solid_contacts(World *world) {
    const Islands *islands = &world->host.workspace->islands;
    const ContactLink *link = islands->contacts.items;
    bool touches = false;
    for (int32_t i = 0; i < islands->contacts.count; i++) {
        touches |= link[i].touches;
        if (i + 1 < islands->contacts.count && link[i + 1].contact == link[i].contact)
            continue;
        if (touches != link[i].was_touching)
            contact_set_touching(world, link[i].contact, touches);
        touches = false;
    }
}

bool sensor_overlaps(const World *world, const BodyShape *a, const BodyShape *b) {
    return bounds_overlap(a->bounds, b->bounds) &&
           shapes_overlap(&a->geometry, body_shape_pose(world, a), &b->geometry, body_shape_pose(world, b));
}

// Lists the contacts that need attention, each with whether it overlaps.
static void test_sensors(World *world, Worker *worker, void *context, int32_t first, int32_t end) {
    const IntArray *contacts = context;
    for (int32_t i = first; i < end; i++) {
        int32_t id = contacts->items[i];
        const Contact *contact = world_contact(world, id);
        const BodyShape *a = world_shape(world, contact->ends[0].shape),
                        *b = world_shape(world, contact->ends[1].shape);
        bool inside = sensor_overlaps(world, a, b);
        if (inside != contact->touching || contact->stale || !bounds_overlap(a->fat_bounds, b->fat_bounds) ||
            id_set_has(&world->host.workspace->crossed_sensors, id))
            worker_has_room(worker, ARRAY_PUSH(&worker->pairs, (uint64_t)id << 32 | inside));
    }
}

// Shapes that crossed within the step count as touching until the next, so that the begin can be seen as a state too.
static void update_sensor(World *world, int32_t id, bool inside) {
    Contact *contact = world_contact(world, id);
    const BodyShape *a = world_shape(world, contact->ends[0].shape), *b = world_shape(world, contact->ends[1].shape);
    bool crossed = !inside && !contact->touching && id_set_has(&world->host.workspace->crossed_sensors, id);
    if (a->water_density > 0 && inside != contact->touching)
        body_wake(world, b->body);
    contact_set_touching(world, id, inside || crossed);
    contact_derive(world, contact);
    contact->stale = crossed;
    contact_update_activity(world, id);
    if (!contact->touching && !bounds_overlap(a->fat_bounds, b->fat_bounds))
        contact_destroy(world, id);
}

bool touches_update(World *world) {
    Workspace *workspace = world->host.workspace;
    update_solid_contacts(world);
    if (!world_has_room(
            world, id_set_list_where(&world->active_contacts, IDS_ALSO_IN, &world->sensor_contacts, &workspace->ids)) ||
        !workspace_run(world, workspace->ids.count, SENSORS_PER_TASK, test_sensors, &workspace->ids) ||
        !workspace_collect_pairs(world))
        return false;
    for (int32_t i = 0; i < workspace->keys.count; i++)
        update_sensor(world, key_first(workspace->keys.items[i]), workspace->keys.items[i] & 1);
    id_set_clear(&workspace->crossed_sensors);
    return !world->out_of_memory;
}
