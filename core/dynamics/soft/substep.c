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

// A pinned point stands for its body, with a share of the body's mass.
static void place_pins(const SoftSubstep *substep, const ActiveSoft *active, const SoftArrays *arrays) {
    for (int32_t i = 0; i < active->pins.count; i++) {
        ActivePin *pin = &substep->work->pins.items[active->pins.first + i];
        Vec3 arm;
        pin->placed = pin_position(substep, pin, &arm);
        float weight = pin->give * (float)substep->proxies[pin->proxy].pin_count * substep_leverage(substep);
        arrays->points[pin->point] = (SoftPoint){pin->placed, weight};
        arrays->starts[pin->point].weight = weight;
    }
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
        proxy_push_if_sound(proxy, quat_rotate(proxy->moved.rotation, pin->arm),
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

static void hold_out_of_shapes(const SoftSubstep *substep, const ActiveSoft *active, const SoftArrays *arrays) {
    const SoftContactKernels *kernels = SIMD_CHOOSE(substep->world->host.simd, soft_contact_kernels);
    const SoftWork *work = substep->work;
    float undone = SOFT_PUSH_SPEED * substep->elapsed;
    if (active->touched.count > 0)
        soft_hold_out_of_movers(substep, active, arrays, work->shape_groups.items + active->shape_groups.first, undone);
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
