#include "core/dynamics/solver/islands.h"

#include "core/dynamics/joints/joint.h"
#include "core/dynamics/solver/assemblies.h"
#include "core/dynamics/solver/bands.h"
#include "core/dynamics/solver/first_load.h"
#include "core/dynamics/solver/groups.h"
#include "core/dynamics/solver/strain.h"
#include "core/dynamics/step/hanging.h"

enum { PREFETCH_DISTANCE = 16 };

void islands_free(Islands *islands) {
    ARRAY_FREE(&islands->bodies);
    ARRAY_FREE(&islands->contacts);
    ARRAY_FREE(&islands->joint_ids);
    ARRAY_FREE(&islands->joints);
    ARRAY_FREE(&islands->links);
    ARRAY_FREE(&islands->link_ends);
    ARRAY_FREE(&islands->grouped_links);
    ARRAY_FREE(&islands->nodes);
    ARRAY_FREE(&islands->assemblies);
    ARRAY_FREE(&islands->partners);
    ARRAY_FREE(&islands->islands);
    ARRAY_FREE(&islands->groups);
    ARRAY_FREE(&islands->grouped_bodies);
    ARRAY_FREE(&islands->grouped_contacts);
    ARRAY_FREE(&islands->grouped_joints);
    ARRAY_FREE(&islands->bands);
    ARRAY_FREE(&islands->banded_contacts);
    ARRAY_FREE(&islands->banded_joints);
    ARRAY_FREE(&islands->band_centers);
    ARRAY_FREE(&islands->band_slots);
    ARRAY_FREE(&islands->band_numbers);
    ARRAY_FREE(&islands->burdens);
}

static int32_t root_of(BodyNode *nodes, int32_t body) {
    while (nodes[body].island != body) {
        nodes[body].island = nodes[nodes[body].island].island;
        body = nodes[body].island;
    }
    return body;
}

// The lower id becomes the root, so every body's link points to a lower id.
static void unite(BodyNode *nodes, int32_t a, int32_t b) {
    a = root_of(nodes, a);
    b = root_of(nodes, b);
    nodes[max_int(a, b)].island = min_int(a, b);
}

static bool link_contact(World *world, Islands *islands, int32_t id) {
    const Contact *contact = world_contact(world, id);
    int32_t a = contact->ends[0].body, b = contact->ends[1].body;
    if (!id_set_has(&world->awake_bodies, b))
        return true;
    if (!ARRAY_RESERVE(&islands->contacts, (int64_t)islands->contacts.count + contact->patch_count))
        return false;
    bool firm = contact->type_a != BODY_DYNAMIC;
    if (!firm)
        unite(islands->nodes.items, a, b);
    int32_t flags = (contact->type_a != BODY_STATIC ? CONTACT_TWO_SIDED : 0) |
                    (contact->rolling_resistance > 0 ? CONTACT_ROLLING : 0);
    for (int32_t i = 0, patch = contact->first_patch, points = contact->point_count;;) {
        ContactLink *link = &islands->contacts.items[islands->contacts.count++];
        int32_t kind = flags | (points - 1) | (world->planar && points <= 2 ? CONTACT_FLAT : 0);
        *link = (ContactLink){id,
                              patch,
                              {a, b},
                              (uint8_t)kind,
                              firm,
                              .is_live = contact->restitution > 0,
                              .was_touching = contact->touching};
        if (++i == contact->patch_count)
            return true;
        patch = world_patch(world, patch)->next;
        points = world_patch(world, patch)->count;
    }
}

static bool link_joint(const World *world, Islands *islands, int32_t id) {
    const Joint *joint = world_joint(world, id);
    JointLinkage link = {.joint = id,
                         .kernel = (int32_t)joint->kernel,
                         .member = NO_ID,
                         .can_break = joint_read_detail(world, joint)->breakable};
    for (int32_t end = 0; end < JOINT_MAX_BODIES; end++) {
        int32_t body = link.bodies[end] = joint->body[end];
        if (body != NO_ID && id_set_has(&world->awake_bodies, body))
            link.moving_ends |= (uint32_t)!id_set_has(&world->kinematic_bodies, body) << end;
    }
    for (uint32_t ends = link.moving_ends; ends; ends &= ends - 1) {
        int32_t body = link.bodies[__builtin_ctz(ends)];
        if (link.member != NO_ID)
            unite(islands->nodes.items, link.member, body);
        link.member = body;
    }
    return link.member == NO_ID || ARRAY_PUSH(&islands->joints, link);
}

static bool link_joints(World *world, Islands *islands) {
    IntArray *ids = &islands->joint_ids;
    islands->joints.count = 0;
    if (!joints_list_in_play(world, ids))
        return false;
    for (int32_t i = 0; i < ids->count; i++) {
        if (i + PREFETCH_DISTANCE < ids->count)
            prefetch_record(world_joint(world, ids->items[i + PREFETCH_DISTANCE]), offsetof(Joint, frames));
        if (!link_joint(world, islands, ids->items[i]))
            return false;
    }
    return true;
}

static bool link_contacts(World *world, Islands *islands) {
    IntArray *ids = &world->host.workspace->ids;
    islands->contacts.count = 0;
    if (!id_set_list_where(&world->active_contacts, IDS_ALSO_IN, &world->patched_contacts, ids))
        return false;
    for (int32_t i = 0; i < ids->count; i++) {
        if (i + PREFETCH_DISTANCE < ids->count)
            prefetch_record(world_contact(world, ids->items[i + PREFETCH_DISTANCE]), sizeof(Contact));
        if (!link_contact(world, islands, ids->items[i]))
            return false;
    }
    return true;
}

static bool link_all(World *world, Islands *islands) {
    if (!id_set_list_where(&world->awake_bodies, IDS_NOT_IN, &world->kinematic_bodies, &islands->bodies) ||
        !ARRAY_RESIZE(&islands->nodes, world->bodies.count) ||
        !ARRAY_RESIZE(&islands->partners, 2 * (int64_t)world->bodies.count))
        return false;
    for (int32_t i = 0; i < islands->bodies.count; i++)
        islands->nodes.items[islands->bodies.items[i]] =
            (BodyNode){.island = islands->bodies.items[i], .assembly = NO_ID};
    return link_joints(world, islands) && assemblies_classify(world, islands) && link_contacts(world, islands);
}

bool constraint_link(World *world, ConstraintLink link, const int32_t *bodies) {
    Islands *islands = &world->host.workspace->islands;
    int32_t node = islands->nodes.count;
    link.first_end = islands->link_ends.count;
    if (!ARRAY_PUSH(&islands->links, link) || !ARRAY_PUSH(&islands->nodes, (BodyNode){.island = node}) ||
        !ARRAY_RESERVE(&islands->link_ends, (int64_t)link.first_end + link.end_count + 1))
        return false;
    for (int32_t end = 0; end < link.end_count; end++) {
        int32_t body = bodies[end];
        bool moves =
            body != NO_ID && id_set_has(&world->awake_bodies, body) && !id_set_has(&world->kinematic_bodies, body);
        ARRAY_PUSH_RESERVED(&islands->link_ends, (LinkEnd){body, moves});
        if (moves)
            unite(islands->nodes.items, node, body);
    }
    return true;
}

static bool link_other_types(World *world, Islands *islands) {
    islands->links.count = islands->link_ends.count = 0;
    islands->first_link_node = islands->nodes.count;
    for (int32_t type = 0; type < CONSTRAINT_TYPE_COUNT; type++)
        if (constraint_classes[type].link_all && !constraint_classes[type].link_all(world))
            return false;
    return true;
}

// In order of id, so a node points to one that already has its island's number.
static Island *number_node(Islands *islands, int32_t id) {
    BodyNode *node = &islands->nodes.items[id];
    if (node->island == id) {
        node->island = islands->islands.count;
        ARRAY_PUSH_RESERVED(&islands->islands, (Island){0});
    } else {
        node->island = islands->nodes.items[node->island].island;
    }
    return island_of(islands, id);
}

static bool number_islands(const World *world, Islands *islands) {
    islands->islands.count = 0;
    islands->any_can_hang = false;
    if (!ARRAY_RESERVE(&islands->islands, (int64_t)islands->bodies.count + islands->links.count))
        return false;
    for (int32_t i = 0; i < islands->bodies.count; i++) {
        int32_t id = islands->bodies.items[i];
        Island *island = number_node(islands, id);
        island->body_count++;
        islands->any_can_hang |= world_body(world, id)->can_hang;
        islands_forget_partners(islands, id);
        island->strain = max_float(world_body(world, id)->strain, island->strain);
        if (islands_assembly_kind(islands, id) == ASSEMBLY_LIMP) {
            island->limb_speed_squared =
                max_float(vec3_length_squared(world_body(world, id)->linear_velocity), island->limb_speed_squared);
        } else if (islands_assembly_kind(islands, id) != ASSEMBLY_NONE) {
            island->spin_strain = max_float(strain_of_spin(world, world_body(world, id)), island->spin_strain);
        }
    }
    for (int32_t i = 0; i < islands->links.count; i++) {
        Island *island = number_node(islands, islands->first_link_node + i);
        island->link_count++;
        island->link_ends += islands->links.items[i].end_count;
        island->link_work += islands->links.items[i].work;
    }
    for (int32_t i = 0; i < islands->joints.count; i++) {
        Island *island = island_of(islands, islands->joints.items[i].member);
        island->joint_count++;
        island->can_break |= islands->joints.items[i].can_break;
        island->has_mechanisms |= islands->joints.items[i].assembly_kind == ASSEMBLY_MECHANISM;
    }
    return true;
}

// Face to face, as crates and bricks do. Those of a tumbling heap seldom meet so.
static bool lands_on_block(const World *world, const Island *island, const ContactLink *link) {
    if (island->body_count > BLOCK_MOST_BODIES || island->joint_count > 0 || link->is_live ||
        (link->kind & CONTACT_POINT_BITS) < (link->kind & CONTACT_FLAT ? 1 : 3))
        return false;
    Vec3 closing = vec3_sub(world_body(world, link->bodies[0])->linear_velocity,
                            world_body(world, link->bodies[1])->linear_velocity);
    return vec3_dot(closing, world_patch(world, link->patch)->normal) > LANDING_SPEED;
}

static PatchWatch watch_for(const World *world, const Islands *islands, const Island *island, const ContactLink *link) {
    bool holds_joints = false;
    if (island->joint_count > 0) {
        AssemblyKind b = islands_assembly_kind(islands, link->bodies[1]),
                     a = link->firm ? b : islands_assembly_kind(islands, link->bodies[0]);
        // A limb has its figure's mass behind it.
        if (a == ASSEMBLY_LIMP || b == ASSEMBLY_LIMP)
            return a == b ? WATCH_NEVER : WATCH_FOR_CONTRAST;
        holds_joints = (island->is_slender || link->firm) && (a != ASSEMBLY_NONE || b != ASSEMBLY_NONE);
    }
    if (!island->is_slender)
        return holds_joints                          ? WATCH_FOR_SINKING
               : lands_on_block(world, island, link) ? WATCH_FOR_LANDING
                                                     : WATCH_FOR_CONTRAST;
    return holds_joints ? WATCH_FOR_GRIP : island->body_count > 1 ? WATCH_FOR_SWAY : WATCH_FOR_SINKING;
}

bool islands_note_pair(const Islands *islands, int32_t a, int32_t b) {
    bool is_new = true;
    for (int32_t side = a == PARTNER_UNMOVED; side < 2; side++) {
        int32_t *partners = islands->partners.items + 2 * (side ? b : a), other = side ? a : b;
        if (partners[0] == other || partners[1] == other)
            is_new = false;
        else if (partners[1] == NO_ID)
            partners[partners[0] != NO_ID] = other;
    }
    return is_new;
}

// Bodies that only bump each other have few loops at first too, but they are a heap in the making and not a stack.
static bool has_few_loops(const Island *island) {
    bool is_loose = island->joint_count == 0 && island->loose_count > island->body_count / 2 + SLENDER_SPARE_POINTS;
    return !is_loose && island->pair_count + island->joint_count <=
                            island->body_count + island->body_count / SLENDER_BODIES_PER_LOOP + SLENDER_SPARE_LOOPS;
}

// However many patches two bodies meet in, they close no loop, and nor do all those that one has with scenery.
static void count_pair(const Islands *islands, Island *island, const ContactLink *link) {
    if (!islands_note_pair(islands, link->firm ? PARTNER_UNMOVED : link->bodies[0], link->bodies[1]))
        return;
    island->pair_count++;
    island->loose_count += !link->firm && (link->kind & CONTACT_POINT_BITS) == 0;
    island->is_slender = has_few_loops(island);
}

static void count_contacts(const Islands *islands) {
    for (int32_t i = 0; i < islands->islands.count; i++)
        islands->islands.items[i].is_slender = has_few_loops(&islands->islands.items[i]);
    for (int32_t i = 0; i < islands->contacts.count; i++) {
        const ContactLink *link = &islands->contacts.items[i];
        Island *island = island_of(islands, link->bodies[1]);
        island->contact_count++;
        island->touching_count += link->was_touching;
        island->fresh_count += !link->was_touching;
        island->bounces |= link->is_live;
        if (island->is_slender)
            count_pair(islands, island, link);
    }
}

static void watch_contacts(const World *world, const Islands *islands) {
    for (int32_t i = 0; i < islands->contacts.count; i++) {
        ContactLink *link = &islands->contacts.items[i];
        Island *island = island_of(islands, link->bodies[1]);
        if (!link->was_touching && island->joint_count > island->body_count)
            strain_foresee_load(world, link, island);
        if (link->was_touching && island->is_slender)
            island->spin_strain =
                max_float(strain_of_top(world, world_body(world, link->bodies[1])), island->spin_strain);
        if (link->was_touching && island->is_slender && !link->firm)
            island->spin_strain =
                max_float(strain_of_top(world, world_body(world, link->bodies[0])), island->spin_strain);
        link->depth = (uint8_t)clamp_int(island->is_slender ? island->body_count : 0, 2, UINT8_MAX);
        link->watch = (uint8_t)watch_for(world, islands, island, link);
    }
}

bool islands_find(World *world) {
    Workspace *workspace = world->host.workspace;
    Islands *islands = &workspace->islands;
    if (!world_has_room(world,
                        link_all(world, islands) && link_other_types(world, islands) && number_islands(world, islands)))
        return false;
    count_contacts(islands);
    watch_contacts(world, islands);
    if (islands->any_can_hang || world->kinematic_bodies.count > 0)
        hanging_mark_bodies(world, islands);
    return world_has_room(world, first_load_guess(world, islands) && groups_pack(islands, workspace) &&
                                     bands_cut(world, islands));
}
