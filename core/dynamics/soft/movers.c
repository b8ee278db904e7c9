// A soft's contacts with moving bodies, in one of its substeps: its points give way, and the bodies' proxies get the pushes.
#include "core/dynamics/soft/work.h"
#include "core/dynamics/step/stages.h"

void proxy_push_if_sound(Proxy *proxy, Vec3 arm, Vec3 impulse) {
    if (vec3_length_squared(impulse) < GREATEST_FORCE)
        proxy_push(proxy, arm, impulse);
    proxy->is_borne = true;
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
        proxy_push_if_sound(proxy, arm, vec3_scale(impulse, own));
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

void soft_hold_out_of_movers(const SoftSubstep *substep, const ActiveSoft *active, const SoftArrays *arrays,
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
            max_float(proxies[touched[i]].motion.shift.weight, 1) * substep_leverage(substep);
    kernels->hold_shapes(arrays, groups, active->shape_groups.count, undone, substep->seconds, &proxies->motion,
                         sizeof *proxies);
    push_bodies(substep, active, arrays, groups);
    for (int32_t i = 0; i < active->touched.count; i++) {
        bear_body(&proxies[touched[i]], active->footing);
        resist_rolling(&proxies[touched[i]]);
    }
    borrow_inertia(substep, active, arrays, groups);
}
