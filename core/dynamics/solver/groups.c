#include "core/dynamics/solver/groups.h"

#include "core/dynamics/solver/assemblies.h"
#include "core/dynamics/solver/strain.h"
#include "core/dynamics/tuning.h"

// Sizes of groups, in bodies plus constraints. A group of the largest size still fits a core's second-level cache.
enum { SMALLEST_GROUP = 256, LARGEST_GROUP = 1024, GROUPS_PER_THREAD = 3 };
// Threads wait for each other after every colour, which only an island at least this large repays.
enum { SMALLEST_SHARED_ISLAND = 2000 };

static int32_t size_of_group(const SolverGroup *group) {
    return group->bodies.count + group->contacts.count + group->joints.count + group->link_work;
}

static bool choose_groups(Islands *islands, const Workspace *workspace) {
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
        group->has_mechanisms |= island->has_mechanisms;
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

bool groups_pack(Islands *islands, const Workspace *workspace) {
    return choose_groups(islands, workspace) && list_by_group(islands);
}
