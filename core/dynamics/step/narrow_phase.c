// Finds the contacts whose patches need renewing, shares them among threads, and applies what has changed.
#include "core/dynamics/rounded_box.h"

#include "core/dynamics/step/kernels.h"
#include "core/dynamics/step/patches.h"

enum { CONTACTS_PER_TASK = 128, TASKS_PER_THREAD = 8, PREFETCH_DISTANCE = 4 };
// Changes are applied after this many contacts for each thread, so that a world's first step keeps few patches waiting.
enum { CONTACTS_PER_ROUND = 4 * CONTACTS_PER_TASK };

// Whether a contact with patches must wake its bodies, or keep them awake.
static bool disturbs(const Contact *contact, const Body *a, const Body *b) {
    if (contact->type_a == BODY_DYNAMIC && a->awake != b->awake)
        return true;
    return (contact->type_a == BODY_KINEMATIC && body_is_moving(a)) || contact->has_conveyor;
}

static void report(const World *world, Worker *worker, const Contact *contact, ContactChange change) {
    if (change.parted || change.patch_count != NO_ID || contact->stale ||
        (contact->patch_count > 0 &&
         disturbs(contact, world_body(world, contact->ends[0].body), world_body(world, contact->ends[1].body))))
        worker_has_room(worker, ARRAY_PUSH(&worker->changes, change));
}

// `gap` is how far apart the shapes are known to be, if that leaves them no manifolds, or else 0.
static void renew(const World *world, Worker *worker, int32_t id, float gap) {
    Contact *contact = world_contact(world, id);
    bool parted = !bounds_overlap(world_shape(world, contact->ends[0].shape)->fat_bounds,
                                  world_shape(world, contact->ends[1].shape)->fat_bounds);
    ContactChange change = {id, 0, NO_ID, parted};
    if (!parted && gap > 0) {
        patches_note_gap(world, contact, gap);
    } else if (!parted) {
        patches_renew(world, worker, contact, &change);
        if (contact->type_a != BODY_DYNAMIC || seams_may_hide(world, contact, &worker->manifolds))
            worker_has_room(worker, ARRAY_PUSH(&worker->scenery_contacts, id));
    }
    report(world, worker, contact, change);
}

typedef struct {
    int32_t count;
    int32_t ids[CONTACTS_PER_TASK];
} Shortlist;

// A contact leads to its bodies, and they to its shapes and patches, all far apart in memory. So each stage asks for what
// a later one will read. `known` is how many ids there are from these on.
static void sift(const World *world, const int32_t *ids, int32_t count, int32_t known, Shortlist *left) {
    enum { LOT = STEP_LOT / 2 };
    for (int32_t lot = 0; lot < count; lot += LOT) {
        int32_t end = min_int(lot + LOT, count);
        for (int32_t i = lot; i < end; i++) {
            if (i + 2 * LOT < known) {
                prefetch_record(world_contact(world, ids[i + 2 * LOT]), sizeof(Contact));
                for (int32_t side = 0; side < 2; side++)
                    prefetch_record(world_body(world, world_contact(world, ids[i + LOT])->ends[side].body),
                                    offsetof(Body, linear_velocity));
            }
        }
        for (uint32_t bits = SIMD_CHOOSE(world->host.simd, step_kernels)->sift_contacts(world, ids + lot, end - lot);
             bits; bits &= bits - 1) {
            int32_t id = left->ids[left->count++] = ids[lot + __builtin_ctz(bits)];
            for (int32_t side = 0; side < 2; side++)
                prefetch_record(world_shape(world, world_contact(world, id)->ends[side].shape),
                                offsetof(BodyShape, inner_extent));
        }
    }
}

// Renews the pairs that had no points and are found to have none now, and leaves the others.
static void renew_distant(const World *world, Worker *worker, Shortlist *left) {
    Shortlist likely;
    int32_t count = left->count;
    likely.count = left->count = 0;
    for (int32_t i = 0; i < count; i++) {
        const Contact *contact = world_contact(world, left->ids[i]);
        bool is_likely = contact->patch_count == 0 &&
                         shape_is_rounded_box(world_shape(world, contact->ends[0].shape)->geometry.kind) &&
                         shape_is_rounded_box(world_shape(world, contact->ends[1].shape)->geometry.kind);
        Shortlist *list = is_likely ? &likely : left;
        list->ids[list->count++] = left->ids[i];
    }
    for (int32_t lot = 0; lot < likely.count; lot += STEP_LOT) {
        float gaps[STEP_LOT];
        count = min_int(likely.count - lot, STEP_LOT);
        SIMD_CHOOSE(world->host.simd, step_kernels)->find_gaps(world, likely.ids + lot, count, gaps);
        for (int32_t i = 0; i < count; i++)
            if (gaps[i] > 0)
                renew(world, worker, likely.ids[lot + i], gaps[i]);
            else
                left->ids[left->count++] = likely.ids[lot + i];
    }
}

static void renew_drifted(const World *world, Worker *worker, const Shortlist *left) {
    for (int32_t i = 0; i < left->count; i++) {
        int32_t later = world_contact(world, left->ids[min_int(i + PREFETCH_DISTANCE, left->count - 1)])->first_patch;
        if (later != NO_ID)
            prefetch_record(world_patch(world, later), sizeof(Patch));
        Contact *contact = world_contact(world, left->ids[i]);
        if (patches_still_hold(world, contact))
            report(world, worker, contact, (ContactChange){left->ids[i], 0, NO_ID, false});
        else
            renew(world, worker, left->ids[i], 0);
    }
}

static void update_contacts(World *world, Worker *worker, void *context, int32_t first, int32_t end) {
    const IntArray *contacts = context; // from the start of this round
    for (int32_t i = first; i < end; i += CONTACTS_PER_TASK) {
        Shortlist left;
        left.count = 0;
        sift(world, contacts->items + i, min_int(CONTACTS_PER_TASK, end - i), contacts->count - i, &left);
        renew_distant(world, worker, &left);
        renew_drifted(world, worker, &left);
    }
}

static void apply_changes(World *world, Worker *worker) {
    for (int32_t i = 0; i < worker->changes.count; i++) {
        ContactChange change = worker->changes.items[i];
        if (change.parted) {
            contact_set_patches(world, change.contact, NULL, 0);
            id_set_add(&world->host.workspace->parted_contacts, change.contact);
        } else if (change.patch_count != NO_ID) {
            contact_set_patches(world, change.contact, worker->patches.items + change.first_patch, change.patch_count);
        }
        world_contact(world, change.contact)->stale = false;
        id_set_add(&world->host.workspace->marked, change.contact);
    }
    for (int32_t i = 0; i < worker->scenery_contacts.count; i++)
        id_set_add(&world->host.workspace->scenery_contacts, worker->scenery_contacts.items[i]);
    worker->changes.count = worker->patches.count = worker->scenery_contacts.count = 0;
}

static bool update_in_rounds(World *world, const IntArray *ids) {
    Workspace *workspace = world->host.workspace;
    int32_t size = CONTACTS_PER_ROUND * workspace->thread_count;
    int32_t grain = clamp_int(ids->count / (TASKS_PER_THREAD * workspace->thread_count), STEP_LOT, CONTACTS_PER_TASK);
    for (int32_t done = 0; done < ids->count; done += size) {
        IntArray rest = {.items = ids->items + done, .count = ids->count - done};
        if (!workspace_run(world, min_int(size, rest.count), grain, update_contacts, &rest))
            return false;
        for (int32_t i = 0; i < workspace->thread_count; i++)
            apply_changes(world, &workspace->workers[i]);
    }
    return true;
}

static void wake_if_disturbed(World *world, int32_t id) {
    const Contact *contact = world_contact(world, id);
    int32_t a = contact->ends[0].body, b = contact->ends[1].body;
    if (contact->patch_count == 0 || !disturbs(contact, world_body(world, a), world_body(world, b)))
        return;
    body_wake(world, b);
    if (contact->type_a == BODY_DYNAMIC)
        body_wake(world, a);
}

// Whether shapes touch is decided after they are solved, so here only for those that will not be.
static void settle(World *world, int32_t id) {
    const Contact *contact = world_contact(world, id);
    if (contact->patch_count == 0 || !world_body(world, contact->ends[1].body)->awake)
        contact_set_touching(world, id,
                             contact_is_within(world, contact, contact->touching ? TOUCH_END_GAP : TOUCH_BEGIN_GAP));
    contact_update_activity(world, id);
}

bool narrow_phase_run(World *world) {
    Workspace *workspace = world->host.workspace;
    IdSet *changed = &workspace->marked, *parted = &workspace->parted_contacts;
    id_set_clear(changed);
    id_set_clear(parted);
    id_set_clear(&workspace->scenery_contacts);
    if (!world_has_room(world, id_set_reserve(changed, world->contacts.count) &&
                                   id_set_reserve(parted, world->contacts.count) &&
                                   id_set_reserve(&workspace->scenery_contacts, world->contacts.count) &&
                                   id_set_list_where(&world->active_contacts, IDS_NOT_IN, &world->sensor_contacts,
                                                     &workspace->ids)) ||
        !update_in_rounds(world, &workspace->ids))
        return false;
    for (int32_t id = NO_ID; (id = id_set_next(changed, id)) != NO_ID;)
        wake_if_disturbed(world, id);
    for (int32_t id = NO_ID; (id = id_set_next(changed, id)) != NO_ID;) {
        if (id_set_has(parted, id))
            contact_destroy(world, id);
        else
            settle(world, id);
    }
    return !world->out_of_memory;
}
