// Bounces, by generalised reflections (Smith and others, "Reflections on Simultaneous Impact").
//
// The points that hit at one moment are solved together, with the joints and the dead contacts behind them, for the
// impulses p that would stop them. Those are then scaled by
//     (1 + e) (p · s) / (p · A p),
// where s is the speeds of approach and A p the speeds that p gives. That is a reflection when e is 1 and loses energy
// when it is less, however well p was found. Points that then approach hit in their turn, which is Newton's cradle.
//
// A hit falls part of the way through a substep. Its bodies get the share of the change that they have time to use before
// they move, and the rest after, so they end where they truly would. Speeds are taken at the moment of the hit.

#include "core/dynamics/solver/direct/members.h"

// A patch as it will be at the end of the substep.
typedef struct {
    ContactView view;
    float speeds[MANIFOLD_MAX_POINTS], gaps[MANIFOLD_MAX_POINTS];
    float pull;      // the acceleration that opens it
    float remaining; // of the substep, after its first point hits
    bool bounces;    // it is live, and closes fast enough
    bool hits;       // and does so in this substep
} Course;

static inline Vec3 gravity_of(const DirectSolver *direct, int32_t slot) {
    if (!slot_can_move(direct, slot))
        return VEC3_ZERO;
    const World *world = direct->run->solver.context.world;
    const Body *body = body_of_slot(direct, slot);
    return without_axes(vec3_scale(world->gravity, body->gravity_scale), body_position_locks(world, body));
}

// Of B against A, at the middle of a patch: while the bodies move, or after.
static inline SolverVelocity motion_of(const DirectSolver *direct, int32_t member, const ContactView *view,
                                       bool after) {
    SolverVelocity relative = {.linear = VEC3_ZERO};
    for (int32_t side = 0; side < 2; side++) {
        int32_t slot = direct->members.items[member].slots[side];
        if (slot == NO_ID)
            continue;
        SolverVelocity velocity = direct->run->solver.context.velocities[slot];
        if (after && slot_can_move(direct, slot))
            velocity_add_scaled(&velocity, direct->slots.items[slot].deferred, 1);
        velocity.linear = vec3_add(velocity.linear, vec3_cross(velocity.angular, view->arms[side]));
        velocity_add_scaled(&relative, velocity, side ? 1 : -1);
    }
    return relative;
}

static inline Vec3 velocity_at(SolverVelocity motion, Vec3 offset) {
    return vec3_add(motion.linear, vec3_cross(motion.angular, offset));
}

// A hit too slow to hop clear of the surface again is left to come to rest.
static float least_bounce_speed(float pull, float substep) {
    return max_float(max_float(sqrtf(2 * pull * LEAST_HOP), LEAST_HOP_SUBSTEPS * pull * substep), BOUNCE_LEAST_SPEED);
}

static void find_course(const DirectSolver *direct, int32_t member, Course *course) {
    const ContactView *view = &course->view;
    member_view_contact(direct, member, PASS_RELAX, &course->view);
    const int32_t *slots = direct->members.items[member].slots;
    float substep = direct->run->solver.context.substep,
          own_pull = vec3_dot(gravity_of(direct, slots[1]), view->normal);
    float least = least_bounce_speed(fabsf(own_pull), substep);
    course->pull = own_pull - vec3_dot(gravity_of(direct, slots[0]), view->normal);
    course->remaining = 0;
    course->bounces = course->hits = false;
    SolverVelocity moving = motion_of(direct, member, view, false), after = motion_of(direct, member, view, true);
    for (int32_t i = 0; i < view->point_count; i++) {
        Vec3 offset = view->points[i].offset;
        course->speeds[i] = vec3_dot(velocity_at(after, offset), view->normal) + course->pull * substep;
        course->gaps[i] = view->points[i].separation +
                          (vec3_dot(velocity_at(moving, offset), view->normal) + course->pull * substep) * substep;
        bool bounces = view->restitution > 0 && course->speeds[i] < -least;
        course->bounces |= bounces;
        if (bounces && course->gaps[i] < HIT_GAP) {
            course->hits = true;
            course->remaining = max_float(min_float(course->gaps[i] / course->speeds[i], substep), course->remaining);
        }
    }
}

static bool is_closed(const Course *course, int32_t point, float remaining) {
    return course->gaps[point] - course->speeds[point] * remaining < TOUCH_BEGIN_GAP;
}

// Patches that bounce alike at the same moment, and dead ones that are in the way. Other live ones take their own turn.
// Only one that is queued can be about to bounce.
static bool takes_part(DirectSolver *direct, int32_t member, bool is_yielding, void *context) {
    const Course *seed = context;
    const Contact *contact = world_contact(direct->run->solver.context.world, member_link(direct, member)->contact);
    if (contact->restitution > 0
            ? !direct->members.items[member].is_queued || contact->restitution != seed->view.restitution
            : !is_yielding && slot_can_move(direct, direct->members.items[member].slots[0]))
        return false;
    Course course;
    find_course(direct, member, &course);
    for (int32_t i = 0; i < course.view.point_count && (course.bounces || contact->restitution <= 0); i++)
        if (is_closed(&course, i, seed->remaining))
            return true;
    return false;
}

static void add_patch(DirectSolver *direct, int32_t member, float remaining) {
    Course course;
    find_course(direct, member, &course);
    const ContactView *view = &course.view;
    if (!region_add_link(direct, member))
        return;
    float substep = direct->run->solver.context.substep;
    for (int32_t i = 0; i < view->point_count; i++) {
        if (!is_closed(&course, i, remaining))
            continue;
        SolverVelocity levers[2];
        Vec3 offset = view->points[i].offset;
        levers_along(levers, view->normal, vec3_add(view->arms[0], offset), vec3_add(view->arms[1], offset));
        // A dead contact keeps the approach that it has, for the iterations to stop, or it would be reflected too.
        float approach = -(course.speeds[i] + course.pull * (substep / 2 - remaining));
        DirectRow *row = region_add_row(direct, NULL, levers, course.bounces ? approach : min_float(approach, 0),
                                        (RowSource){.member = member, .sum = view->total_impulse, .sign = 1});
        row->weight = (double)rigid_weight(direct);
        row->lower = 0;
        row->share = offset;
        // What is reported is the speed as the step began, unless another hit has added to it since.
        if (course.bounces &&
            approach > *view->approach_speed + 2 * fabsf(course.pull) * direct->run->solver.context.step)
            member_write(direct, member, view->approach_speed, &approach);
    }
}

static bool tumbles(const DirectSolver *direct, int32_t slot) {
    const Body *body = body_of_slot(direct, slot);
    return body_rotation_locks(direct->run->solver.context.world, body) == 0 &&
           vec3_least(body->inertia) != vec3_greatest(body->inertia);
}

// An impulse that met the inertia of the step's first pose would add energy to a body that has turned since.
static void turn_inertias(DirectSolver *direct) {
    for (int32_t i = 0; i < direct->region_slots.count; i++) {
        if (!tumbles(direct, direct->region_slots.items[i]))
            continue;
        Symmetric3 *k = &direct->system.bodies.items[i].inverse_inertia;
        Mat3 turn = quat_to_matrix(direct->run->bodies->turn_of(&direct->run->solver, direct->region_slots.items[i]));
        *k = symmetric3_of(mat3_mul(mat3_mul(turn, symmetric3_to_matrix(*k)), mat3_transpose(turn)));
    }
}

// Twice the energy that a body would have from a spin, as it is turned now.
static float spin_energy(const DirectSolver *direct, int32_t slot, Vec3 spin) {
    const Body *body = body_of_slot(direct, slot);
    Quat turn = direct->run->bodies->turn_of(&direct->run->solver, slot);
    Vec3 local = quat_unrotate(quat_mul(turn, quat_mul(body->pose.rotation, body->principal_axes)), spin);
    return vec3_dot(local, vec3_mul(body->inertia, local));
}

static void strike(const DirectSolver *direct, int32_t slot, SolverVelocity change) {
    velocity_add_scaled(&direct->run->solver.context.velocities[slot], change, 1);
    direct->run->bodies->discount(&direct->run->solver, slot, change);
}

static void strike_bodies(DirectSolver *direct, float scale, float remaining) {
    const GroupRun *run = direct->run;
    float used = remaining * run->solver.context.inverse_substep;
    for (int32_t i = 0; i < direct->region_slots.count; i++) {
        int32_t slot = direct->region_slots.items[i];
        SlotState *state = &direct->slots.items[slot];
        SolverVelocity change = direct_velocity_change(&direct->system.bodies.items[i]), now = {.linear = VEC3_ZERO};
        velocity_add_scaled(&now, change, scale * used);
        velocity_add_scaled(&state->deferred, change, scale * (1 - used));
        strike(direct, slot, now);
        if (!state->is_struck)
            state->is_struck = direct_has_room(direct, ARRAY_PUSH(&direct->struck_slots, slot));
    }
}

// 0 if nothing gives way.
static float reflection_scale(const DirectSystem *system, float restitution) {
    double work = 0, response = 0;
    for (int32_t i = 0; i < system->rows.count; i++)
        work += system->rows.items[i].change * system->rows.items[i].shortfall;
    for (int32_t i = 0; i < system->bodies.count; i++)
        response += motion6_dot(&system->bodies.items[i].change, &system->bodies.items[i].change);
    return work > 0 && work < 2 * response ? (1 + restitution) * (float)(work / response) : 0;
}

// Notes each live patch's impulse, and where it acts, for its friction.
static bool note_impulses(DirectSolver *direct, float scale) {
    direct->rubs.count = 0;
    for (int32_t i = 0; i < direct->system.rows.count; i++) {
        const RowSource *source = &direct->row_sources.items[i];
        float impulse = scale * (float)direct->system.rows.items[i].change;
        if (member_is_joint(direct, source->member) || !(impulse > 0))
            continue;
        member_add(direct, source->member, source->sum, impulse);
        if ((direct->rubs.count == 0 || direct->rubs.items[direct->rubs.count - 1].member != source->member) &&
            !direct_has_room(direct, ARRAY_PUSH(&direct->rubs, (Rub){.member = source->member})))
            return false;
        Rub *rub = &direct->rubs.items[direct->rubs.count - 1];
        rub->impulse += impulse;
        rub->moment = vec3_add_scaled(rub->moment, direct->system.rows.items[i].share, impulse);
    }
    return true;
}

// Friction works against each patch's slip until it stops or is spent, so it too only takes energy away.
static void add_rub(DirectSolver *direct, Rub rub) {
    ContactView view;
    member_view_contact(direct, rub.member, PASS_RELAX, &view);
    Vec3 offset = vec3_scale(rub.moment, 1 / rub.impulse),
         velocity = velocity_at(motion_of(direct, rub.member, &view, true), offset);
    Vec3 slip = VEC3_ZERO;
    for (int32_t i = 0; i < 2; i++)
        slip = vec3_add_scaled(slip, view.tangents[i], vec3_dot(velocity, view.tangents[i]) + view.surface_speeds[i]);
    if (!(view.friction > 0 && vec3_length(slip) > SETTLED_SPEED) || !region_add_link(direct, rub.member))
        return;
    SolverVelocity levers[2];
    levers_along(levers, vec3_negate(vec3_normalize(slip)), vec3_add(view.arms[0], offset),
                 vec3_add(view.arms[1], offset));
    DirectRow *row = region_add_row(direct, NULL, levers, vec3_length(slip), (RowSource){.member = rub.member});
    row->weight = (double)rigid_weight(direct);
    row->lower = 0;
    row->upper = view.friction * rub.impulse;
}

static void add_joints(DirectSolver *direct) {
    region_clear_rows(direct);
    for (int32_t i = 0; i < direct->region_members.count; i++)
        if (member_is_joint(direct, direct->region_members.items[i]))
            joint_rows_add(direct, direct->region_members.items[i], JOINT_ROWS_STRIKE);
}

// False if there was no bounce to give.
static bool reflect(DirectSolver *direct, int32_t seed, Course *course) {
    if (!region_grow(direct, seed, takes_part, course))
        return false;
    turn_inertias(direct);
    add_joints(direct);
    for (int32_t i = 0; i < direct->region_members.count; i++)
        if (!member_is_joint(direct, direct->region_members.items[i]))
            add_patch(direct, direct->region_members.items[i], course->remaining);
    if (direct->out_of_memory || !region_solve(direct))
        return false;
    float scale = reflection_scale(&direct->system, course->view.restitution);
    if (scale == 0 || !note_impulses(direct, scale))
        return false;
    strike_bodies(direct, scale, course->remaining);

    add_joints(direct);
    int32_t joint_rows = direct->system.rows.count;
    for (int32_t i = 0; i < direct->rubs.count; i++)
        add_rub(direct, direct->rubs.items[i]);
    if (!direct->out_of_memory && direct->system.rows.count > joint_rows && region_solve(direct))
        strike_bodies(direct, 1, course->remaining);
    return true;
}

static void queue_neighbours(DirectSolver *direct) {
    const Adjacency *contacts = &direct->contacts;
    for (int32_t i = 0; i < direct->region_slots.count; i++) {
        int32_t slot = direct->region_slots.items[i];
        for (int32_t k = contacts->starts.items[slot]; k < contacts->starts.items[slot + 1]; k++) {
            Member *member = &direct->members.items[contacts->members.items[k]];
            if (!member->is_queued && member->strikes < MOST_STRIKES &&
                member_link(direct, contacts->members.items[k])->is_live)
                member->is_queued =
                    direct_has_room(direct, ARRAY_PUSH(&direct->seeds, (uint64_t)contacts->members.items[k]));
        }
    }
}

static Island *island_of_member(const DirectSolver *direct, int32_t member) {
    return island_of(direct->run->solver.islands, member_link(direct, member)->bodies[1]);
}

// A hit on a packed wall would echo through it almost without end. Once its island has spent its work, what is left is
// stopped dead by the iterations. Hits that the substep began with come before echoes, and lone ones cost nothing.
static void take_turn(DirectSolver *direct, int32_t member, bool is_first) {
    Island *island = island_of_member(direct, member);
    if (island->strike_work >
        MOST_STRIKE_WORK + (is_first ? STRIKE_WORK_PER_PATCH * (int64_t)island->contact_count : 0))
        return;
    Course course;
    find_course(direct, member, &course);
    if (!course.hits)
        return;
    int64_t before = direct->system.work;
    bool has_bounced = reflect(direct, member, &course);
    island->strike_work += direct->system.work - before + direct->region_members.count - 1;
    if (has_bounced) {
        direct->members.items[member].strikes++;
        queue_neighbours(direct);
    }
}

static void sort_by_time(DirectSolver *direct) {
    for (uint64_t *key = direct->seeds.items; key < direct->seeds.items + direct->seeds.count; key++) {
        Course course;
        find_course(direct, (int32_t)*key, &course);
        direct->members.items[*key].is_queued = true;
        island_of_member(direct, (int32_t)*key)->strike_work = 0;
        float wait = fabsf(direct->run->solver.context.substep - course.remaining);
        *key = key_by_value(wait, (int32_t)*key);
    }
    keys_sort(&direct->seeds);
}

void impacts_begin(DirectSolver *direct) {
    direct->pass++;
    if (direct->out_of_memory || !members_list_marked(direct))
        return;
    sort_by_time(direct);
    int32_t first_count = direct->seeds.count;
    for (int32_t i = 0; i < direct->seeds.count && !direct->out_of_memory; i++) {
        int32_t member = key_second(direct->seeds.items[i]);
        direct->members.items[member].is_queued = false;

        take_turn(direct, member, i < first_count);
    }
    for (int32_t i = 0; i < direct->seeds.count; i++)
        direct->members.items[key_second(direct->seeds.items[i])].strikes = 0;
    for (int32_t i = 0; i < direct->struck_slots.count; i++) {
        int32_t slot = direct->struck_slots.items[i];
        SlotState *state = &direct->slots.items[slot];
        Vec3 spin = direct->run->solver.context.velocities[slot].angular;
        if (tumbles(direct, slot))
            state->deferred_energy =
                spin_energy(direct, slot, vec3_add(spin, state->deferred.angular)) - spin_energy(direct, slot, spin);
    }
}

// The body has turned since its deferred spin was worked out, so that is scaled to give the energy that was meant.
static void keep_deferred_energy(const DirectSolver *direct, int32_t slot) {
    SlotState *state = &direct->slots.items[slot];
    Vec3 spin = direct->run->solver.context.velocities[slot].angular, whole = vec3_add(spin, state->deferred.angular);
    float meant = spin_energy(direct, slot, spin) + state->deferred_energy, given = spin_energy(direct, slot, whole);
    if (given > 0 && meant < 2 * given)
        state->deferred.angular = vec3_sub(vec3_scale(whole, sqrtf(max_float(meant, 0) / given)), spin);
}

void impacts_end(DirectSolver *direct) {
    for (int32_t i = 0; i < direct->struck_slots.count; i++) {
        SlotState *state = &direct->slots.items[direct->struck_slots.items[i]];
        if (tumbles(direct, direct->struck_slots.items[i]))
            keep_deferred_energy(direct, direct->struck_slots.items[i]);
        strike(direct, direct->struck_slots.items[i], state->deferred);
        state->deferred = (SolverVelocity){.linear = VEC3_ZERO};
        state->is_struck = false;
    }
    direct->struck_slots.count = 0;
}
