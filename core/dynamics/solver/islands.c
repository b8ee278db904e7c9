#include "core/dynamics/solver/islands.h"

#include "core/dynamics/joints/joint.h"
#include "core/dynamics/solver/assemblies.h"
#include "core/dynamics/solver/bands.h"
#include "core/dynamics/solver/first_load.h"
#include "core/dynamics/solver/strain.h"
#include "core/dynamics/step/stages.h"

// Sizes of groups, in bodies plus constraints. A group of the largest size still fits a core's second-level cache.
enum { SMALLEST_GROUP = 256, LARGEST_GROUP = 1024, GROUPS_PER_THREAD = 3 };
// Threads wait for each other after every colour, which only an island at least this large repays.
enum { SMALLEST_SHARED_ISLAND = 2000 };

enum { PREFETCH_DISTANCE = 16 };

void islands_free(Islands *islands) {
    ARRAY_FREE(&islands->bodies);
    ARRAY_FREE(&islands->contacts);
    ARRAY_FREE(&islands->joints);
    ARRAY_FREE(&islands->links);
    ARRAY_FREE(&islands->link_ends);
    ARRAY_FREE(&islands->grouped_links);
    ARRAY_FREE(&islands->nodes);
    ARRAY_FREE(&islands->assemblies);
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
        if (body == NO_ID)
            continue;
        if (id_set_has(&world->awake_bodies, body))
            link.moving_ends |= (uint32_t)!id_set_has(&world->kinematic_bodies, body) << end;
        else if (!world_body(world, body)->enabled)
            return true;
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
    IntArray *ids = &world->host.workspace->ids;
    islands->joints.count = 0;
    if (islands->bodies.count == 0)
        return true;
    if (!id_set_list(&world->joint_ids, ids))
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
        !ARRAY_RESIZE(&islands->nodes, world->bodies.count))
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
    if (!ARRAY_RESERVE(&islands->islands, (int64_t)islands->bodies.count + islands->links.count))
        return false;
    for (int32_t i = 0; i < islands->bodies.count; i++) {
        int32_t id = islands->bodies.items[i];
        Island *island = number_node(islands, id);
        island->body_count++;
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
    for (int32_t i = 0; i < islands->contacts.count; i++) {
        Island *island = island_of(islands, islands->contacts.items[i].bodies[1]);
        island->contact_count++;
        island->loose_count +=
            !islands->contacts.items[i].firm && (islands->contacts.items[i].kind & CONTACT_POINT_BITS) == 0;
        island->fresh_count += !islands->contacts.items[i].was_touching;
        island->bounces |= islands->contacts.items[i].is_live;
    }
    for (int32_t i = 0; i < islands->joints.count; i++) {
        Island *island = island_of(islands, islands->joints.items[i].member);
        island->joint_count++;
        island->can_break |= islands->joints.items[i].can_break;
    }
    return true;
}

static PatchWatch watch_for(const Islands *islands, const Island *island, const ContactLink *link) {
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
        return holds_joints ? WATCH_FOR_SINKING : WATCH_FOR_CONTRAST;
    return holds_joints ? WATCH_FOR_GRIP : island->body_count > 1 ? WATCH_FOR_SWAY : WATCH_FOR_SINKING;
}

static void watch_contacts(const World *world, const Islands *islands) {

    for (int32_t i = 0; i < islands->islands.count; i++) {
        Island *island = &islands->islands.items[i];
        // Bodies that only bump each other have few loops at first too, but they are a heap in the making and not a stack.
        bool is_loose = island->joint_count == 0 && island->loose_count > island->body_count / 2 + SLENDER_SPARE_POINTS;
        island->is_slender =
            !is_loose && island->contact_count + island->joint_count <=
                             island->body_count + island->body_count / SLENDER_BODIES_PER_LOOP + SLENDER_SPARE_LOOPS;
    }
    for (int32_t i = 0; i < islands->contacts.count; i++) {
        ContactLink *link = &islands->contacts.items[i];
        Island *island = island_of(islands, link->bodies[1]);
        if (!link->was_touching && island->joint_count > island->body_count)
            strain_foresee_load(world, link, island);
        link->depth = (uint8_t)clamp_int(island->is_slender ? island->body_count : 0, 2, UINT8_MAX);
        link->watch = (uint8_t)watch_for(islands, island, link);
    }
}

static int32_t size_of_group(const SolverGroup *group) {
    return group->bodies.count + group->contacts.count + group->joints.count + group->link_work;
}

static bool pack_groups(Islands *islands, const Workspace *workspace) {
    int32_t total = islands->bodies.count + islands->contacts.count + islands->joints.count,
            threads = workspace->thread_count;
    for (int32_t i = 0; i < islands->links.count; i++)
        total += min_int(islands->links.items[i].work, SMALLEST_GROUP);
    int32_t room =
        threads > 1 ? clamp_int(total / (threads * GROUPS_PER_THREAD), SMALLEST_GROUP, LARGEST_GROUP) : LARGEST_GROUP;
    // For each way of solving, the number of its open group plus 1.
    int32_t filling[STRAIN_GRADES][MOST_LIMB_ITERATIONS + 2][2] = {{{0}}};
    islands->groups.count = 0;
    for (int32_t i = 0; i < islands->islands.count; i++) {
        Island *island = &islands->islands.items[i];
        int32_t size = island->body_count + island->contact_count + island->joint_count;
        int32_t grade = strain_grade(island), substeps = strain_substeps(grade, workspace->substeps);
        int32_t iterations = assemblies_iterations(island, workspace->seconds / (float)substeps);
        bool has_joints = island->joint_count > 0, follows_poses = has_joints || island->link_count > 0;
        int32_t own = 0, *open = island->can_break
                                     ? &own
                                     : &filling[grade][has_joints ? iterations + 1 : follows_poses][island->bounces];
        if (!*open || size_of_group(&islands->groups.items[*open - 1]) + size + island->link_work > room) {
            SolverGroup fresh = {.first_island = NO_ID,
                                 .substep_count = substeps,
                                 .iterations = iterations,
                                 .has_joints = has_joints,
                                 .bounces = island->bounces,
                                 .follows_poses = follows_poses,
                                 .is_shared = size >= SMALLEST_SHARED_ISLAND && size > total / (2 * threads)};
            if (!ARRAY_PUSH(&islands->groups, fresh))
                return false;
            *open = islands->groups.count;
        }
        island->group = *open - 1;
        SolverGroup *group = &islands->groups.items[island->group];
        island->next_in_group = group->first_island;
        group->first_island = i;
        group->bodies.count += island->body_count;
        group->contacts.count += island->contact_count;
        group->joints.count += island->joint_count;
        group->links.count += island->link_count;
        group->link_ends += island->link_ends;
        group->link_work += island->link_work;
    }
    return true;
}

static SolverGroup *group_of(const Islands *islands, int32_t body) {
    return &islands->groups.items[island_of(islands, body)->group];
}

static bool list_by_group(Islands *islands) {
    // A group may have no body, and still points into the list.
    if (!ARRAY_RESERVE(&islands->grouped_bodies, 1) || !ARRAY_RESIZE(&islands->grouped_bodies, islands->bodies.count) ||
        !ARRAY_RESIZE(&islands->grouped_contacts, islands->contacts.count) ||
        !ARRAY_RESIZE(&islands->grouped_joints, islands->joints.count) ||
        !ARRAY_RESIZE(&islands->grouped_links, islands->links.count))
        return false;
    for (int32_t i = 0, bodies = 0, contacts = 0, joints = 0, links = 0; i < islands->groups.count; i++) {
        span_place(&islands->groups.items[i].bodies, &bodies);
        span_place(&islands->groups.items[i].contacts, &contacts);
        span_place(&islands->groups.items[i].joints, &joints);
        span_place(&islands->groups.items[i].links, &links);
    }
    for (int32_t i = 0; i < islands->bodies.count; i++) {
        int32_t id = islands->bodies.items[i];
        IndexSpan *span = &group_of(islands, id)->bodies;
        islands->nodes.items[id].slot = span->count;
        islands->grouped_bodies.items[span->first + span->count++] = id;
    }
    for (int32_t i = 0; i < islands->contacts.count; i++) {
        IndexSpan *span = &group_of(islands, islands->contacts.items[i].bodies[1])->contacts;
        islands->grouped_contacts.items[span->first + span->count++] = i;
    }
    for (int32_t i = 0; i < islands->joints.count; i++) {
        IndexSpan *span = &group_of(islands, islands->joints.items[i].member)->joints;
        islands->grouped_joints.items[span->first + span->count++] = i;
    }
    for (int32_t i = 0; i < islands->links.count; i++) {
        IndexSpan *span = &group_of(islands, islands->first_link_node + i)->links;
        islands->grouped_links.items[span->first + span->count++] = i;
    }
    return true;
}

bool islands_find(World *world) {
    Workspace *workspace = world->host.workspace;
    Islands *islands = &workspace->islands;
    if (!world_has_room(world,
                        link_all(world, islands) && link_other_types(world, islands) && number_islands(world, islands)))
        return false;
    watch_contacts(world, islands);
    return world_has_room(world, first_load_guess(world, islands) && pack_groups(islands, workspace) &&
                                     list_by_group(islands) && bands_cut(world, islands));
}

static bool may_sleep(const Body *body) {
    return body->allow_sleep && !body_is_driven(body);
}

void islands_fall_asleep(World *world) {
    Islands *islands = &world->host.workspace->islands;
    if (!world->allow_sleep)
        return;
    for (int32_t id = NO_ID; (id = id_set_next(&world->kinematic_bodies, id)) != NO_ID;) {
        const Body *body = world_body(world, id);
        if (body->awake && !body_is_moving(body) && may_sleep(body))
            body_fall_asleep(world, id);
    }
    for (int32_t i = 0; i < islands->bodies.count; i++) {
        const Body *body = world_body(world, islands->bodies.items[i]);
        Island *island = island_of(islands, islands->bodies.items[i]);
        island->is_restless = island->is_restless || body->sleep_time < SLEEP_SECONDS || !may_sleep(body);
    }
    for (int32_t i = 0; i < islands->links.count; i++)
        island_of(islands, islands->first_link_node + i)->is_restless |= islands->links.items[i].is_restless;
    for (int32_t i = 0; i < islands->links.count; i++) {
        const ConstraintLink *link = &islands->links.items[i];
        if (constraint_classes[link->type].fall_asleep &&
            !island_of(islands, islands->first_link_node + i)->is_restless)
            constraint_classes[link->type].fall_asleep(world, link->id);
    }
    for (int32_t i = 0; i < islands->bodies.count; i++)
        if (!island_of(islands, islands->bodies.items[i])->is_restless)
            body_fall_asleep(world, islands->bodies.items[i]);
}
