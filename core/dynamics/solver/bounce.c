#include "core/dynamics/solver/bounce.h"

#include <string.h>

#include "core/dynamics/joints/joint.h"
#include "core/dynamics/step/stages.h"

// What has not run its course after this many sweeps over the contacts is left to the solver, and does not bounce.
enum { MAX_SWEEPS = 32 };

// Of a body.
enum {
    IS_BLUNT = 1,   // it has a contact that does not bounce or has several points, or a joint that holds it fast
    WAS_STRUCK = 2, // in this step
};

static Vec3 velocity_at(const Body *body, Vec3 arm) {
    return vec3_add(body->linear_velocity, vec3_cross(body->angular_velocity, arm));
}

// Of B against A.
static Vec3 relative_velocity(const World *world, const ContactLink *link, Vec3 anchor) {
    Vec3 arm_a = vec3_add(anchor, world_contact(world, link->contact)->center_offset);
    return vec3_sub(velocity_at(world_body(world, link->bodies[1]), anchor),
                    velocity_at(world_body(world, link->bodies[0]), arm_a));
}

float bounce_speed_of(const World *world, const ContactLink *link) {
    const Patch *patch = world_patch(world, link->patch);
    float fastest = 0;
    for (int32_t i = 0; i < patch->count; i++)
        fastest = max_float(-vec3_dot(relative_velocity(world, link, patch->points[i].anchor), patch->normal), fastest);
    float pull = fabsf(vec3_dot(world->gravity, patch->normal) * world_body(world, link->bodies[1])->gravity_scale);
    return fastest > max_float(BOUNCE_LEAST_SPEED, pull * BOUNCE_FALL_TIME) ? fastest : 0;
}

static bool is_single_point(const ContactLink *link) {
    return (link->kind & CONTACT_POINT_BITS) == 0;
}

static bool starts_chain(const ContactLink *link) {
    return link->bounce_speed > 0 && !link->firm && is_single_point(link);
}

static void mark_blunt_bodies(const World *world, Islands *islands) {
    uint8_t *flags = islands->bounce_flags.items;
    memset(flags, 0, (size_t)islands->bounce_flags.count);
    for (int32_t i = 0; i < islands->contacts.count; i++) {
        const ContactLink *link = &islands->contacts.items[i];
        if (!is_single_point(link) || world_contact(world, link->contact)->restitution <= 0)
            flags[link->bodies[0]] = flags[link->bodies[1]] = IS_BLUNT;
    }
    for (int32_t i = 0; i < islands->joints.count; i++) {
        const Joint *joint = world_joint(world, islands->joints.items[i].joint);
        bool swings = joint->type == JOINT_DISTANCE || joint->type == JOINT_BALL || joint->type == JOINT_HINGE;
        for (int32_t end = 0; end < JOINT_MAX_BODIES && !swings; end++)
            if (joint->body[end] != NO_ID)
                flags[joint->body[end]] = IS_BLUNT;
    }
}

static uint8_t flags_of(const Islands *islands, const ContactLink *link) {
    const uint8_t *flags = islands->bounce_flags.items;
    return (uint8_t)(flags[link->bodies[1]] | (link->firm ? 0 : flags[link->bodies[0]]));
}

typedef struct {
    Body *body;
    Vec3 arm, inverse_mass;
    Mat3 inverse_inertia;
} Struck;

static Struck struck_of(const World *world, int32_t id, Vec3 arm) {
    Body *body = world_body(world, id);
    return (Struck){body, arm, body_inverse_mass(world, body), body_inverse_inertia(world, body)};
}

// The impulse along a direction that changes the relative speed along it by 1.
static float mass_along(const Struck ends[2], Vec3 direction) {
    float inverse = 0;
    for (int32_t i = 0; i < 2; i++) {
        Vec3 lever = vec3_cross(ends[i].arm, direction);
        inverse += vec3_dot(direction, vec3_mul(ends[i].inverse_mass, direction)) +
                   vec3_dot(lever, mat3_apply(ends[i].inverse_inertia, lever));
    }
    return inverse > 1e-6f * (ends[0].body->inverse_mass + ends[1].body->inverse_mass) ? 1 / inverse : 0;
}

static void push_apart(const Struck ends[2], Vec3 impulse_on_b) {
    for (int32_t i = 0; i < 2; i++) {
        Body *body = ends[i].body;
        if (body->type != BODY_DYNAMIC)
            continue;
        Vec3 impulse = i ? impulse_on_b : vec3_negate(impulse_on_b);
        body->linear_velocity = vec3_add(body->linear_velocity, vec3_mul(ends[i].inverse_mass, impulse));
        body->angular_velocity =
            vec3_add(body->angular_velocity, mat3_apply(ends[i].inverse_inertia, vec3_cross(ends[i].arm, impulse)));
    }
}

static float gap_of(const World *world, const ContactLink *link) {
    const Patch *patch = world_patch(world, link->patch);
    Vec3 offset = vec3_sub(world_body(world, link->bodies[1])->center, world_body(world, link->bodies[0])->center);
    Vec3 drift = vec3_sub(offset, world_contact(world, link->contact)->center_offset);
    return patch->points[0].separation + vec3_dot(drift, patch->normal);
}

// False if the two do not meet in this step, or too gently to bounce.
static bool collide(World *world, Islands *islands, PassedBounce *bounce) {
    const ContactLink *link = &islands->contacts.items[bounce->link];
    float speed = bounce_speed_of(world, link);
    if (speed == 0 || speed * world->host.workspace->seconds + TOUCH_BEGIN_GAP < gap_of(world, link))
        return false;
    const Contact *contact = world_contact(world, link->contact);
    Vec3 anchor = world_patch(world, link->patch)->points[0].anchor, normal = world_patch(world, link->patch)->normal;
    Struck ends[2] = {struck_of(world, link->bodies[0], vec3_add(anchor, contact->center_offset)),
                      struck_of(world, link->bodies[1], anchor)};
    float impulse = (1 + contact->restitution) * speed * mass_along(ends, normal);
    if (!(impulse > 0 && impulse < GREATEST_FORCE))
        return false;
    push_apart(ends, vec3_scale(normal, impulse));
    Vec3 slip = relative_velocity(world, link, anchor);
    slip = vec3_add_scaled(slip, normal, -vec3_dot(slip, normal));
    Vec3 along = vec3_normalize(slip);
    float grip = min_float(vec3_length(slip) * mass_along(ends, along), contact->friction * impulse);
    push_apart(ends, vec3_scale(along, -grip));
    bounce->impulse += impulse;
    bounce->speed = max_float(bounce->speed, speed);
    islands->bounce_flags.items[link->bodies[0]] |= WAS_STRUCK;
    islands->bounce_flags.items[link->bodies[1]] |= WAS_STRUCK;
    return true;
}

// Sweeps go to and fro, so that a bounce runs along a row in one of them whichever way the row was made.
static bool sweep(World *world, Islands *islands, bool backward) {
    bool any = false;
    int32_t count = islands->passed_bounces.count;
    for (int32_t i = 0; i < count; i++) {
        PassedBounce *bounce = &islands->passed_bounces.items[backward ? count - 1 - i : i];
        const ContactLink *link = &islands->contacts.items[bounce->link];
        if (starts_chain(link) || (flags_of(islands, link) & WAS_STRUCK))
            any |= collide(world, islands, bounce);
    }
    return any;
}

bool bounces_pass_on(World *world, Islands *islands) {
    islands->passed_bounces.count = 0;
    int32_t first = 0;
    while (first < islands->contacts.count && !starts_chain(&islands->contacts.items[first]))
        first++;
    if (first == islands->contacts.count)
        return true;
    if (!ARRAY_RESIZE(&islands->bounce_flags, world->bodies.count) ||
        !ARRAY_RESERVE(&islands->passed_bounces, islands->contacts.count))
        return false;
    mark_blunt_bodies(world, islands);
    for (int32_t i = 0; i < islands->contacts.count; i++)
        if (!(flags_of(islands, &islands->contacts.items[i]) & IS_BLUNT))
            ARRAY_PUSH_RESERVED(&islands->passed_bounces, (PassedBounce){i, 0, 0});
    int32_t sweeps = 0;
    while (sweeps < MAX_SWEEPS && sweep(world, islands, sweeps % 2 == 1))
        sweeps++;
    for (int32_t i = 0; i < islands->passed_bounces.count; i++) {
        ContactLink *link = &islands->contacts.items[islands->passed_bounces.items[i].link];
        if (flags_of(islands, link) & WAS_STRUCK)
            link->bounce_speed = 0;
    }
    return true;
}

void bounces_report(World *world, Islands *islands) {
    for (int32_t i = 0; i < islands->passed_bounces.count; i++) {
        PassedBounce bounce = islands->passed_bounces.items[i];
        ContactLink *link = &islands->contacts.items[bounce.link];
        Patch *patch = world_patch(world, link->patch);
        if (bounce.impulse > 0) {
            link->touches = true;
            patch->impulse += bounce.impulse;
            patch->approach_speed = max_float(patch->approach_speed, bounce.speed);
        }
    }
}
