// A cluster's share of each of the solver's substeps.
//
// It runs in the warm start, and sees the bodies as gravity alone would move them. To the bodies' own constraints, which
// follow, a soft is then just a force. Were it to see their warm start too, a light body between a joint and a heavy load
// would shake ever harder.
#include "core/dynamics/soft/tuning.h"
#include "core/dynamics/soft/work.h"
#include "core/dynamics/solver/kernels.h"
#include "core/dynamics/step/stages.h"

// A stiffness of 0 would be no constraint at all.
#define LEAST_STIFFNESS 1e-3f

static float softness_ratio(float stiffness) {
    return (1 - stiffness) / max_float(stiffness, LEAST_STIFFNESS);
}

// How much its own weight stretches it.
static float soft_strain(const Soft *soft) {
    return HALF_STIFF_STRAIN * softness_ratio(soft->stretch);
}

float soft_slack(const Soft *soft) {
    return soft->tear > 0 ? 0 : 1 + TETHER_SLACK + STRAIN_RESERVE * soft_strain(soft);
}

Vec3 pin_position(const SoftSubstep *substep, const ActivePin *pin, Vec3 *arm) {
    const Proxy *proxy = &substep->proxies[pin->proxy];
    *arm = quat_rotate(proxy->moved.rotation, pin->arm);
    Vec3 velocity = vec3_add(proxy->linear, vec3_cross(proxy->angular, *arm));
    Vec3 travel = vec3_add_scaled(vec3_add(proxy->moved.position, vec3_sub(*arm, pin->arm)), velocity, substep->ahead);
    return vec3_add_scaled(vec3_add(pin->anchor, travel), pin->lag, max_float(1 - substep->elapsed / substep->step, 0));
}

// An impulse now moves a body for all of the solver's substep so far, and so by this many times what it moves a point.
static float leverage(const SoftSubstep *substep) {
    return substep->ahead / substep->seconds;
}

// A pinned point stands for its body, with a share of the body's mass.
static void place_pins(const SoftSubstep *substep, const ActiveSoft *active, const SoftArrays *arrays) {
    for (int32_t i = 0; i < active->pins.count; i++) {
        ActivePin *pin = &substep->work->pins.items[active->pins.first + i];
        Vec3 arm;
        pin->placed = pin_position(substep, pin, &arm);
        float weight = pin->give * (float)substep->proxies[pin->proxy].pin_count * leverage(substep);
        arrays->points[pin->point] = (SoftPoint){pin->placed, weight};
        arrays->starts[pin->point].weight = weight;
    }
}

static void push_if_sound(Proxy *proxy, Vec3 arm, Vec3 impulse) {
    if (vec3_length_squared(impulse) < GREATEST_FORCE)
        proxy_push(proxy, arm, impulse);
    proxy->is_borne = true;
}

static void pull_on_pins(const SoftSubstep *substep, const ActiveSoft *active, const SoftArrays *arrays) {
    const Particle *particles = soft_particles(substep->world, world_soft(substep->world, active->id));
    for (int32_t i = 0; i < active->pins.count; i++) {
        const ActivePin *pin = &substep->work->pins.items[active->pins.first + i];
        const SoftPoint *point = &arrays->points[pin->point];
        if (!(point->weight > 0))
            continue;
        Proxy *proxy = &substep->proxies[pin->proxy];
        Vec3 impulse = vec3_scale(vec3_sub(point->at, pin->placed), 1 / (point->weight * substep->seconds));
        float mass = min_float(particles[pin->point].mass, 1 / pin->give);
        push_if_sound(proxy, quat_rotate(proxy->moved.rotation, pin->arm),
                      vec3_add_scaled(impulse, substep->world->gravity, mass * substep->seconds));
    }
}

// One step of Newton's method toward the rotation that fits the rest shape best. The last substep's is near already.
static Quat fit_rotation(Quat rotation, Mat3 mixed, bool is_planar) {
    Mat3 axes = quat_to_matrix(rotation), fit = mat3_mul(mixed, mat3_transpose(axes));
    float trace = fit.x.x + fit.y.y + fit.z.z;
    float scale = vec3_length(mixed.x) + vec3_length(mixed.y) + vec3_length(mixed.z);
    if (!(scale > 1e-30f))
        return rotation;
    fit = mat3_scale(fit, 1 / scale);
    trace /= scale;
    Vec3 torque = {fit.y.z - fit.z.y, fit.z.x - fit.x.z, fit.x.y - fit.y.x};
    float xy = -(fit.x.y + fit.y.x) / 2, xz = -(fit.x.z + fit.z.x) / 2, yz = -(fit.y.z + fit.z.y) / 2;
    Mat3 stiffness = {{trace - fit.x.x, xy, xz}, {xy, trace - fit.y.y, yz}, {xz, yz, trace - fit.z.z}};
    Vec3 turn = mat3_apply(mat3_inverse(stiffness), torque);
    if (is_planar || !(vec3_dot(turn, torque) > 0 && vec3_length_squared(turn) < 1))
        turn = vec3_scale(is_planar ? vec3(0, 0, torque.z) : torque, 1 / max_float(trace, 0.5f));
    return vec3_is_finite(turn) ? quat_normalize(quat_mul((Quat){turn.x / 2, turn.y / 2, turn.z / 2, 1}, rotation))
                                : rotation;
}

// With no seconds, it only notes the deviations.
static void hold_shape(const World *world, Soft *soft, const SoftArrays *arrays, float seconds) {
    const ParticleKernels *kernels = SIMD_CHOOSE(world->host.simd, particle_kernels);
    SoftMoments moments = kernels->sum_moments(arrays);
    soft->rotation = fit_rotation(soft->rotation, moments.mixed, world->planar);
    MatrixPose place = {quat_to_matrix(soft->rotation), vec3_scale(moments.first, 1 / arrays->layout->mass)};
    // A spring that sags by s under gravity g has the angular frequency sqrt(g / s). It is taken implicitly.
    float sag = max_float(HALF_STIFF_SAG * softness_ratio(soft->bend) * arrays->layout->size, 1e-12f);
    float spring = seconds * seconds * STANDARD_GRAVITY / sag;
    float damper = 2 * SHAPE_DAMPING_RATIO * sqrtf(spring) + SHAPE_DAMPING_RATE * seconds;
    kernels->hold_shape(arrays, &place, spring / (1 + spring + damper), damper / (1 + spring + damper));
}

// Every point pulls on the pin at once, so each gives way only as far as the pin would not.
static void hold_tethers(const SoftSubstep *substep, const ActiveSoft *active, const SoftArrays *arrays, float slack) {
    const SoftLayout *layout = arrays->layout;
    float mass = layout->mass;
    bool pulls_pins = world_soft(substep->world, active->id)->kind != SOFT_ROPE;
    for (int32_t i = 0; pulls_pins && i < layout->pins.count; i++)
        mass += arrays->points[layout->pins.items[i]].weight > 0 ? 1 / arrays->points[layout->pins.items[i]].weight : 0;
    for (int32_t i = 0; i < layout->tether_count; i++) {
        SoftPoint *pin = &arrays->points[layout->tether_pins[i]];
        float share = 1 / max_float(mass * pin->weight + (pulls_pins ? 0.0f : 1.0f), 1);
        Vec3 pull = SIMD_CHOOSE(substep->world->host.simd, particle_kernels)->hold_tether(arrays, i, slack, share);
        pin->at = vec3_add_scaled(pin->at, pull, -pin->weight);
    }
}

static void hold_together(const SoftSubstep *substep, const ActiveSoft *active) {
    const World *world = substep->world;
    const ParticleKernels *kernels = SIMD_CHOOSE(world->host.simd, particle_kernels);
    Soft *soft = world_soft(world, active->id);
    SoftArrays arrays = soft_arrays(world, active);
    float rate = 1 / (substep->seconds * substep->seconds), slack = soft_slack(soft);
    place_pins(substep, active, &arrays);
    if (arrays.layout->keeps_shape && soft->bend > 0)
        hold_shape(world, soft, &arrays, substep->seconds);
    else if (soft->bend > LEAST_STIFFNESS)
        kernels->hold_bends(&arrays, rate / (soft->bend * soft->bend * soft->bend));
    if (slack > 0) {
        hold_tethers(substep, active, &arrays, slack);
        kernels->hold_long_links(&arrays, slack);
    }
    kernels->hold_links(&arrays, rate * soft_strain(soft));
    soft_straighten_cables(substep, active);
    if (arrays.layout->volume != 0 && soft->pressure > 0)
        kernels->hold_volume(&arrays, soft->pressure * arrays.layout->volume);
    if (active->waters.count > 0)
        soft_soak(substep, active);
}

// The share of a contact's push that its points' own masses give.
static float own_share(const SoftArrays *arrays, const Particle *particles, const ShapeContactGroup *group,
                       int32_t place) {
    float share = 0;
    for (int32_t k = 0; k < 3; k++) {
        int32_t point = group->points[k][place];
        if (group->weights[k][place] > 0)
            share += group->weights[k][place] *
                     (particles[point].pinned ? 1 : particles[point].mass * arrays->points[point].weight);
    }
    return min_float(share, 1);
}

static float pressure_of(const ShapeContactGroup *group, int32_t place) {
    float pressure = vec3_dot(group_vector(&group->push, place), group_vector(&group->normal, place));
    return pressure < GREATEST_FORCE ? pressure : 0;
}

// The air that calms a soft is nothing to a heavy body, which would sway in it for minutes.
static void resist_swaying(Proxy *proxy, Vec3 footing, float impulse) {
    float mass = 1 / max_float(vec3_greatest(proxy->inverse_mass), 1 / GREATEST_MASS);
    Vec3 momentum = limit_length(vec3_scale(vec3_sub(proxy->linear, footing), mass), SOFT_SWAY_RESISTANCE * impulse);
    proxy->linear = vec3_sub(proxy->linear, vec3_mul(proxy->inverse_mass, momentum));
}

static void push_bodies(const SoftSubstep *substep, const ActiveSoft *active, const SoftArrays *arrays,
                        const ShapeContactGroup *groups) {
    const Particle *particles = soft_particles(substep->world, world_soft(substep->world, active->id));
    for (int32_t i = 0; i < active->shape_groups.count * SOFT_GROUP; i++) {
        const ShapeContactGroup *group = &groups[i / SOFT_GROUP];
        int32_t place = i % SOFT_GROUP;
        Proxy *proxy = &substep->proxies[group->proxy[place]];
        if (!proxy->is_dynamic || !(pressure_of(group, place) > 0))
            continue;
        Vec3 impulse = vec3_scale(group_vector(&group->push, place), -1 / substep->seconds),
             arm = group_vector(&group->arm, place);
        float own = own_share(arrays, particles, group, place);
        push_if_sound(proxy, arm, vec3_scale(impulse, own));
        proxy->borne_impulse = vec3_add_scaled(proxy->borne_impulse, impulse, 1 - own);
        proxy->borne_moment = vec3_add_scaled(proxy->borne_moment, vec3_cross(arm, impulse), 1 - own);
        proxy->pressing += pressure_of(group, place) * vec3_length(arm) / substep->seconds;
        resist_swaying(proxy, active->footing, pressure_of(group, place) / substep->seconds);
    }
}

// Inertia that grows while the soft is stretched is like a spring that stiffens, which would give the body energy. So it
// may stop the body and bear it, but no more.
static void bear_body(Proxy *proxy, Vec3 footing) {
    Vec3 linear = vec3_mul(proxy->inverse_mass, proxy->borne_impulse),
         angular = mat3_apply(proxy->inverse_inertia, proxy->borne_moment);
    float give = vec3_dot(linear, proxy->borne_impulse) + vec3_dot(angular, proxy->borne_moment);
    float room = REBOUND_SPEED * vec3_length(proxy->borne_impulse) -
                 vec3_dot(vec3_sub(proxy->linear, footing), proxy->borne_impulse) -
                 vec3_dot(proxy->angular, proxy->borne_moment);
    proxy->is_lifted = room < give;
    if (room > 0 && give > 0 && give < FLT_MAX) {
        proxy->linear = vec3_add_scaled(proxy->linear, linear, min_float(room / give, 1));
        proxy->angular = vec3_add_scaled(proxy->angular, angular, min_float(room / give, 1));
    }
    proxy->borne_impulse = proxy->borne_moment = VEC3_ZERO;
}

// A substep moves a point by its load over its mass, so a light one would let a heavy body sink through the soft. The
// inertia that it borrows comes to a few hundredths of that body's, and moves with the body anyway. It borrows none from
// a body that it is pinned to, which would then haul itself up by the pin against a part of itself.
static void borrow_inertia(const SoftSubstep *substep, const ActiveSoft *active, const SoftArrays *arrays,
                           const ShapeContactGroup *groups) {
    const Particle *particles = soft_particles(substep->world, world_soft(substep->world, active->id));
    float *needs = substep->work->needs.items + active->first_point,
          give = BEARING_GIVE_SHARE * arrays->layout->spacing;
    for (int32_t i = 0; i < active->shape_groups.count * SOFT_GROUP; i++) {
        const ShapeContactGroup *group = &groups[i / SOFT_GROUP];
        int32_t place = i % SOFT_GROUP;
        const Proxy *proxy = &substep->proxies[group->proxy[place]];
        if (!proxy->is_dynamic || proxy->is_lifted || proxy->is_tied || !(pressure_of(group, place) > 0))
            continue;
        float most = 1 / max_float(group->normal_give[place] * proxy->motion.shift.weight, 1 / GREATEST_MASS);
        for (int32_t k = 0; k < 3; k++) {
            int32_t point = group->points[k][place];
            float need = group->weights[k][place] * min_float(pressure_of(group, place) / give, most);
            float growth = need * arrays->points[point].weight;
            needs[point] = max_float(need, needs[point]);
            if (!(growth > 1) || particles[point].pinned)
                continue;
            arrays->pushes[point].at = vec3_scale(arrays->pushes[point].at, 1 / growth);
            arrays->starts[point].weight = arrays->points[point].weight = 1 / need;
        }
    }
}

static void resist_rolling(Proxy *proxy) {
    Vec3 axis = vec3_normalize(proxy->angular), response = mat3_apply(proxy->inverse_inertia, axis);
    float give = vec3_dot(axis, response);
    if (give > 0 && proxy->pressing > 0)
        proxy->angular =
            vec3_add_scaled(proxy->angular, response,
                            -min_float(SOFT_ROLLING_RESISTANCE * proxy->pressing, vec3_length(proxy->angular) / give));
    proxy->pressing = 0;
}

static void hold_out_of_movers(const SoftSubstep *substep, const ActiveSoft *active, const SoftArrays *arrays,
                               ShapeContactGroup *groups, float undone) {
    const SoftContactKernels *kernels = SIMD_CHOOSE(substep->world->host.simd, soft_contact_kernels);
    const int32_t *touched = substep->work->touched.items + active->touched.first;
    Proxy *proxies = substep->proxies;
    for (int32_t i = 0; i < active->touched.count; i++) {
        Proxy *proxy = &proxies[touched[i]];
        proxy->motion = (ProxyMotion){{vec3_add_scaled(proxy->moved.position, proxy->linear, substep->ahead), 0},
                                      {vec3_add_scaled(proxy->turned, proxy->angular, substep->ahead), 0},
                                      {vec3_scale(proxy->linear, substep->seconds), 0},
                                      {vec3_scale(proxy->angular, substep->seconds), 0}};
        proxy->is_tied = false;
    }
    for (int32_t i = 0; i < active->pins.count; i++)
        proxies[substep->work->pins.items[active->pins.first + i].proxy].is_tied = true;
    kernels->find_pressed(arrays, groups, active->shape_groups.count, undone, &proxies->motion, sizeof *proxies);
    for (int32_t i = 0; i < active->shape_groups.count * SOFT_GROUP; i++)
        proxies[groups[i / SOFT_GROUP].proxy[i % SOFT_GROUP]].motion.shift.weight +=
            groups[i / SOFT_GROUP].push.x[i % SOFT_GROUP];
    for (int32_t i = 0; i < active->touched.count; i++)
        proxies[touched[i]].motion.shift.weight =
            max_float(proxies[touched[i]].motion.shift.weight, 1) * leverage(substep);
    kernels->hold_shapes(arrays, groups, active->shape_groups.count, undone, substep->seconds, &proxies->motion,
                         sizeof *proxies);
    push_bodies(substep, active, arrays, groups);
    for (int32_t i = 0; i < active->touched.count; i++) {
        bear_body(&proxies[touched[i]], active->footing);
        resist_rolling(&proxies[touched[i]]);
    }
    borrow_inertia(substep, active, arrays, groups);
}

static void hold_out_of_shapes(const SoftSubstep *substep, const ActiveSoft *active, const SoftArrays *arrays) {
    const SoftContactKernels *kernels = SIMD_CHOOSE(substep->world->host.simd, soft_contact_kernels);
    const SoftWork *work = substep->work;
    float undone = SOFT_PUSH_SPEED * substep->elapsed;
    if (active->touched.count > 0)
        hold_out_of_movers(substep, active, arrays, work->shape_groups.items + active->shape_groups.first, undone);
    else if (active->shape_groups.count > 0)
        kernels->hold_shapes(arrays, work->shape_groups.items + active->shape_groups.first, active->shape_groups.count,
                             undone, substep->seconds, &substep->proxies->motion, sizeof(Proxy));
    if (active->plain_groups.count > 0)
        kernels->hold_plain(arrays, work->plain_groups.items + active->plain_groups.first, active->plain_groups.count,
                            undone);
}

static const ActiveSoft *member_of(const SoftWork *work, const SoftCluster *cluster, int32_t index) {
    return &work->softs.items[work->members.items[cluster->members.first + index]];
}

// What comes later has the last word, so nothing ends inside the scenery.
static void take_substep(const SoftSubstep *substep, const SoftCluster *cluster) {
    const World *world = substep->world;
    const SoftWork *work = substep->work;
    const ParticleKernels *kernels = SIMD_CHOOSE(world->host.simd, particle_kernels);
    for (int32_t i = 0; i < cluster->members.count; i++) {
        SoftArrays arrays = soft_arrays(world, member_of(work, cluster, i));
        kernels->advance(&arrays, substep->seconds);
        soft_hold_cables(substep, member_of(work, cluster, i));
        hold_together(substep, member_of(work, cluster, i));
    }
    // A bunch's first member, which has the contacts between them all, comes before the rest.
    for (int32_t i = 0; i < cluster->members.count; i++) {
        const ActiveSoft *active = member_of(work, cluster, i);
        SoftArrays arrays = soft_arrays(world, active);
        if (active->pair_groups.count > 0)
            SIMD_CHOOSE(world->host.simd, soft_contact_kernels)
                ->hold_pairs(&arrays, work->pair_groups.items + active->pair_groups.first, active->pair_groups.count,
                             SOFT_PUSH_SPEED * substep->elapsed);
        hold_out_of_shapes(substep, active, &arrays);
        pull_on_pins(substep, active, &arrays);
        kernels->settle(&arrays, substep->seconds);
    }
}

static Vec3 unheld_velocity(const SolverContext *context, const Proxy *proxy, int32_t slot) {
    return vec3_add_scaled(context->coasting[slot].linear, proxy->acceleration, context->substep);
}

// A substep h leaves each link a little short of its stiffness, which stretches a soft of size L and n links' length by
// about g h² n² / L. Where no tether hides that, a finer soft therefore takes shorter substeps.
static float substep_rate_of(const World *world, const ActiveSoft *active) {
    const Soft *soft = world_soft(world, active->id);
    const SoftLayout *layout = soft_arrays(world, active).layout;
    if (layout->keeps_shape || (soft->tear == 0 && soft_slack(soft) < TETHERED_SLACK))
        return SOFT_SUBSTEP_RATE;
    float allowed = max_float(SUBSTEP_STRAIN_SHARE * soft_strain(soft), LEAST_SUBSTEP_STRAIN);
    float rate = sqrtf(STANDARD_GRAVITY * layout->size / allowed) / max_float(layout->spacing, SOFT_LEAST_LINK);
    return clamp_float(rate, SOFT_SUBSTEP_RATE, GREATEST_SUBSTEP_RATE);
}

static void run_cluster(const GroupSolver *solver, const SoftCluster *cluster, const int32_t *slots) {
    const SolverContext *context = &solver->context;
    SoftWork *work = soft_work(context->world);
    Proxy *proxies = work->proxies.items + cluster->proxies.first;
    bool is_first = solver->substep_number == 0;
    for (int32_t i = 0; i < cluster->proxies.count; i++) {
        const SolverDelta *delta = &context->deltas[slots[i]];
        proxies[i].moved = is_first ? POSE_IDENTITY : (Pose){delta->position, delta->rotation};
        proxies[i].turned = is_first ? VEC3_ZERO : solver->shifts[slots[i]].angular;
        proxies[i].linear = unheld_velocity(context, &proxies[i], slots[i]);
        proxies[i].angular = context->coasting[slots[i]].angular;
    }
    for (int32_t i = 0; is_first && i < cluster->members.count; i++) {
        SoftArrays arrays = soft_arrays(context->world, member_of(work, cluster, i));
        Soft *soft = world_soft(context->world, member_of(work, cluster, i)->id);
        if (arrays.layout->keeps_shape && soft->bend > 0)
            hold_shape(context->world, soft, &arrays, 0);
    }
    float rate = 0;
    for (int32_t i = 0; i < cluster->members.count; i++)
        rate = max_float(substep_rate_of(context->world, member_of(work, cluster, i)), rate);
    int32_t count = max_int((int32_t)ceilf(context->substep * rate - 0.01f), 1);
    SoftSubstep substep = {context->world, work, proxies, context->substep / (float)count, .step = context->step};
    for (int32_t i = 1; i <= count; i++) {
        substep.ahead = (float)i * substep.seconds;
        substep.elapsed = (float)solver->substep_number * context->substep + substep.ahead;
        take_substep(&substep, cluster);
    }
    for (int32_t i = 0; i < cluster->proxies.count; i++) {
        Vec3 linear = vec3_sub(proxies[i].linear, unheld_velocity(context, &proxies[i], slots[i]));
        Vec3 angular = vec3_sub(proxies[i].angular, context->coasting[slots[i]].angular);
        SolverVelocity *velocity = &context->velocities[slots[i]];
        if (proxies[i].is_dynamic) {
            velocity->linear = vec3_add(velocity->linear, limit_length(linear, GREATEST_PARTICLE_SPEED));
            velocity->angular = vec3_add(velocity->angular, limit_length(angular, GREATEST_PARTICLE_SPEED));
        }
    }
}

static void run(const GroupSolver *solver, SolverPass pass, const SolverBlock *block) {
    for (int32_t place = 0; pass == PASS_WARM_START && place < block->item_count; place++)
        run_cluster(solver, &soft_work(solver->context.world)->clusters.items[block_link(solver, block, place)->id],
                    block_slots(solver, block, place));
}

static size_t batch_size(int32_t kind) {
    (void)kind;
    return 0;
}

const ConstraintKernels *soft_kernels_for(SimdPath path) {
    (void)path;
    static const ConstraintKernels kernels = {batch_size, run};
    return &kernels;
}
