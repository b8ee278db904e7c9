#include "core/dynamics/step/hanging.h"

// From a body's centre of mass to where a patch presses.
static Vec3 arm_of(const Contact *contact, const Patch *patch, int32_t side) {
    Vec3 sum = VEC3_ZERO;
    float weight = 0;
    for (int32_t i = 0; i < patch->count; i++) {
        sum = vec3_add_scaled(sum, patch->points[i].anchor, patch->forces[i] + NEGLIGIBLE);
        weight += patch->forces[i] + NEGLIGIBLE;
    }
    return vec3_add(vec3_scale(sum, 1 / weight), side ? VEC3_ZERO : contact->center_offset);
}

// How far out from a body's centre a patch pushes it. It is below 0 for a push toward the centre.
static float reach_of(const Contact *contact, const Patch *patch, int32_t side) {
    float reach = vec3_dot(patch->normal, arm_of(contact, patch, side));
    return side ? reach : -reach;
}

static float least_separation(const Patch *patch) {
    float least = patch->points[0].separation;
    for (int32_t i = 1; i < patch->count; i++)
        least = min_float(patch->points[i].separation, least);
    return least;
}

// The slower spin, which is the carrier's whether its load rests on it or rolls.
static Vec3 shared_spin(const Body *const bodies[2]) {
    Vec3 a = bodies[0]->angular_velocity, b = bodies[1]->angular_velocity;
    return vec3_length_squared(a) < vec3_length_squared(b) ? a : b;
}

// As a track's link and its wheel do. Joints hold them together too, and leave no room for the step's straight line.
static bool go_round_together(const Body *const bodies[2], float seconds) {
    return bodies[0]->first_joint != NO_ID && bodies[1]->first_joint != NO_ID &&
           vec3_dot(bodies[0]->angular_velocity, bodies[1]->angular_velocity) > 0 &&
           vec3_length(shared_spin(bodies)) * seconds > WRAPPING_TURN;
}

// The side whose body hangs by a patch, or else NO_ID.
static int32_t hanging_side(const Body *const bodies[2], const Contact *contact, const Patch *patch) {
    for (int32_t side = 1; side >= 0; side--)
        if (bodies[side]->can_hang && (patch->impulse > 0 || least_separation(patch) < 0) &&
            reach_of(contact, patch, side) > 0)
            return side;
    return NO_ID;
}

// From A's end of a patch to B's, were the bodies at these poses.
static Vec3 parting_of(const Contact *contact, const Patch *patch, Vec3 center_offset, const Quat rotations[2]) {
    Vec3 ends[2];
    for (int32_t side = 0; side < 2; side++)
        ends[side] =
            quat_rotate(rotations[side], quat_unrotate(contact->rotations[side], arm_of(contact, patch, side)));
    return vec3_add(center_offset, vec3_sub(ends[1], ends[0]));
}

// Moves B until the patch has no overlap, and has slid on by no more than the thinner shape's inner extent. A wire that had
// sunk halfway into another would be pushed on through it, and one that had slid off the other's end would get no patch.
// The solver takes the way back into the separations.
static void keep_hooked(const Body *const bodies[2], const Contact *contact, const Patch *patch, int32_t side,
                        Meeting *meeting) {
    Vec3 normal = quat_rotate(meeting->rotations[side], quat_unrotate(contact->rotations[side], patch->normal));
    Vec3 now = parting_of(contact, patch, vec3_sub(bodies[1]->center, bodies[0]->center),
                          (Quat[]){bodies[0]->pose.rotation, bodies[1]->pose.rotation});
    Vec3 then = parting_of(contact, patch, meeting->center_offset, meeting->rotations), slide = vec3_sub(then, now);
    slide = vec3_add_scaled(slide, normal, -vec3_dot(slide, normal));
    Vec3 held_back = vec3_sub(limit_length(slide, contact->drift_limit / DRIFT_SHARE), slide);
    float lift = max_float(-least_separation(patch) - vec3_dot(then, normal), 0);
    meeting->center_offset = vec3_add(meeting->center_offset, vec3_add_scaled(held_back, normal, lift));
}

// What hangs does not fall, so gravity is left out.
static void coast(const Body *const bodies[2], float seconds, Meeting *meeting) {
    meeting->center_offset = vec3_add_scaled(vec3_sub(bodies[1]->center, bodies[0]->center),
                                             vec3_sub(bodies[1]->linear_velocity, bodies[0]->linear_velocity), seconds);
    for (int32_t side = 0; side < 2; side++) {
        Vec3 half = vec3_scale(
            limit_length(vec3_scale(bodies[side]->angular_velocity, seconds), GREATEST_FORESEEN_TURN / 2), 0.5f);
        meeting->rotations[side] =
            quat_normalize(quat_mul((Quat){half.x, half.y, half.z, 1}, bodies[side]->pose.rotation));
    }
}

bool hanging_find_meeting(const World *world, const Contact *contact, Meeting *meeting) {
    const Body *bodies[2] = {world_body(world, contact->ends[0].body), world_body(world, contact->ends[1].body)};
    if (contact->stale || contact->patch_count == 0)
        return false;
    float seconds = world->host.workspace->seconds;
    bool hangs = world_patch(world, contact->first_patch)->impulse > 0 && go_round_together(bodies, seconds);
    if (hangs)
        coast(bodies, seconds / 2, meeting);
    for (int32_t id = contact->first_patch; id != NO_ID && (bodies[0]->can_hang || bodies[1]->can_hang);
         id = world_patch(world, id)->next) {
        int32_t side = hanging_side(bodies, contact, world_patch(world, id));
        if (side == NO_ID)
            continue;
        if (!hangs)
            coast(bodies, seconds / 2, meeting);
        hangs = true;
        keep_hooked(bodies, contact, world_patch(world, id), side, meeting);
    }
    for (int32_t side = 0; side < 2 && hangs; side++)
        meeting->poses[side] =
            pose_mul((Pose){side ? VEC3_ZERO : vec3_negate(meeting->center_offset), meeting->rotations[side]},
                     shape_pose_from_center(bodies[side], world_shape(world, contact->ends[side].shape)));
    return hangs;
}

static bool is_container(const Body *body, const Body *load) {
    return body->type == BODY_KINEMATIC ? body->shape_count > 1
                                        : body->can_hang && body->outer_extent > CONTAINER_SIZE * load->outer_extent;
}

// A patch's stiffness is its force times its reach, and the step squared times that is the inertia.
void hanging_mark_bodies(const World *world, const Islands *islands) {
    for (int32_t i = 0; i < islands->contacts.count; i++) {
        const ContactLink *link = &islands->contacts.items[i];
        if (!islands->any_can_hang && !(link->firm && link->kind & CONTACT_TWO_SIDED))
            continue;
        const Patch *patch = world_patch(world, link->patch);
        for (int32_t side = link->firm; side < 2; side++) {
            const Body *body = world_body(world, link->bodies[side]);
            BodyNode *node = &islands->nodes.items[link->bodies[side]];
            node->is_in_container |= is_container(world_body(world, link->bodies[!side]), body);
            if (body->can_hang && link->was_touching && patch->impulse > 0)
                node->hanging_inertia += patch->impulse * reach_of(world_contact(world, link->contact), patch, side) *
                                         world->host.workspace->seconds;
        }
    }
}

// Contacts are in no lasting order, so their ids break ties.
Vec3 hanging_axis(const World *world, int32_t body) {
    Vec3 axis = VEC3_ZERO;
    float most = 0;
    int32_t hardest = NO_ID;
    for (int32_t id = world_body(world, body)->first_contact; id != NO_ID; id = contact_next_of_body(world, id, body)) {
        const Contact *contact = world_contact(world, id);
        for (int32_t k = contact->first_patch; k != NO_ID; k = world_patch(world, k)->next) {
            const Patch *patch = world_patch(world, k);
            float pull = patch->impulse * reach_of(contact, patch, contact_side(contact, body));
            if (pull > most || (pull == most && id < hardest)) {
                most = pull;
                hardest = id;
                axis = patch->normal;
            }
        }
    }
    return axis;
}
