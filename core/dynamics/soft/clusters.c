// Gathers the awake softs into clusters, gives each its proxies, pins and groups of contacts, and hands it to the solver.
#include "core/dynamics/soft/work.h"
#include "core/dynamics/step/stages.h"

// A patch takes about as long to solve as this many particles.
enum { PARTICLES_PER_PATCH = 3 };

// `body_notes` has a 0 for every body, but for those that a walk has noted.
static bool cover_bodies(const World *world, SoftWork *work) {
    while (work->body_notes.count < world->bodies.count)
        if (!ARRAY_PUSH(&work->body_notes, 0))
            return false;
    return true;
}

static bool can_be_pushed(const Body *body) {
    return body->type == BODY_DYNAMIC && body->awake;
}

static int32_t leader_of(ActiveSoft *softs, int32_t place) {
    while (softs[place].leader != place)
        place = softs[place].leader = softs[softs[place].leader].leader;
    return place;
}

static void share_body(const World *world, SoftWork *work, int32_t place, int32_t body, bool forgets) {
    if (body == NO_ID || !can_be_pushed(world_body(world, body)))
        return;
    int32_t *note = &work->body_notes.items[body];
    if (!forgets && *note && *note != place + 1) {
        int32_t a = leader_of(work->softs.items, place), b = leader_of(work->softs.items, *note - 1);
        work->softs.items[max_int(a, b)].leader = min_int(a, b);
    }
    *note = forgets ? 0 : place + 1;
}

static void share_bodies(const World *world, SoftWork *work, bool forgets) {
    for (int32_t place = 0; place < work->softs.count; place++) {
        const ActiveSoft *active = &work->softs.items[place];
        const IntArray *pins = &work->layouts.items[active->id].pins;
        for (int32_t i = 0; i < active->contacts.count; i++)
            share_body(world, work, place,
                       world_shape(world, work->contacts.items[active->contacts.first + i].shape)->body, forgets);
        for (int32_t i = 0; i < pins->count; i++)
            share_body(world, work, place,
                       soft_particles(world, world_soft(world, active->id))[pins->items[i]].pin_body, forgets);
    }
}

// Its place among the cluster's proxies, which are the last in the list, or NO_ID without memory.
static int32_t proxy_for(const World *world, SoftWork *work, const SoftCluster *cluster, int32_t id) {
    const Body *body = id == NO_ID ? NULL : world_body(world, id);
    if (!body || !(can_be_pushed(body) || (body->awake && body_is_moving(body))))
        return 0;
    if (work->body_notes.items[id])
        return work->body_notes.items[id];
    Proxy proxy = {.body = id, .is_dynamic = can_be_pushed(body), .center = body->center};
    if (proxy.is_dynamic) {
        proxy.inverse_mass = body_inverse_mass(world, body);
        proxy.inverse_inertia = body_inverse_inertia(world, body);
        Vec3 force = vec3_scale(body->carried_impulse, 1 / world->host.workspace->seconds);
        proxy.acceleration =
            vec3_add(without_axes(vec3_scale(world->gravity, body->gravity_scale), body_position_locks(world, body)),
                     limit_length(vec3_mul(proxy.inverse_mass, force), GREATEST_SPEED));
    }
    if (!ARRAY_PUSH(&work->proxies, proxy))
        return NO_ID;
    return work->body_notes.items[id] = work->proxies.count - 1 - cluster->proxies.first;
}

static float turning_give(const Proxy *proxy, Vec3 arm, Vec3 direction) {
    Vec3 lever = vec3_cross(arm, direction);
    return vec3_dot(lever, mat3_apply(proxy->inverse_inertia, lever));
}

// The sum over three directions, which is at least that in any one.
static float whole_turning_give(const Proxy *proxy, Vec3 arm) {
    return turning_give(proxy, arm, vec3(1, 0, 0)) + turning_give(proxy, arm, vec3(0, 1, 0)) +
           turning_give(proxy, arm, vec3(0, 0, 1));
}

static bool add_pins(const World *world, SoftWork *work, const SoftCluster *cluster, ActiveSoft *active) {
    const IntArray *pins = &work->layouts.items[active->id].pins;
    active->pins = (IndexSpan){work->pins.count, pins->count};
    active->footing = pins->count > 0 ? VEC3_ZERO : active->drift;
    for (int32_t i = 0; i < pins->count; i++) {
        const Particle *particle = &soft_particles(world, world_soft(world, active->id))[pins->items[i]];
        ActivePin pin = {.point = pins->items[i], .proxy = proxy_for(world, work, cluster, particle->pin_body)};
        if (pin.proxy == NO_ID)
            return false;
        Proxy *proxy = &work->proxies.items[cluster->proxies.first + pin.proxy];
        Vec3 anchor = pinned_place(world, particle);
        pin.anchor = vec3_sub(anchor, active->origin);
        pin.arm = pin.proxy ? vec3_sub(anchor, proxy->center) : VEC3_ZERO;
        pin.lag = vec3_sub(particle->position, anchor);
        pin.give = vec3_greatest(proxy->inverse_mass) + whole_turning_give(proxy, pin.arm);
        proxy->pin_count++;
        if (pin.proxy)
            active->footing = vec3_add_scaled(
                active->footing, body_point_velocity(world_body(world, proxy->body), anchor), 1 / (float)pins->count);
        if (!ARRAY_PUSH(&work->pins, pin))
            return false;
    }
    return true;
}

static bool is_conveyor(const World *world, int32_t shape) {
    return !vec3_equal(world_shape(world, shape)->surface.velocity, VEC3_ZERO);
}

static bool is_plain(const World *world, const ShapeContact *contact) {
    return contact->proxy == 0 && contact->points[1] == NO_ID && !is_conveyor(world, contact->shape);
}

// Lists the plain contacts, or the others, and colours them.
static bool colour_contacts(const World *world, SoftWork *work, const ActiveSoft *active, bool plain) {
    ShapeContactArray *sorted = &work->sorted_contacts;
    sorted->count = 0;
    if (!ARRAY_RESERVE(sorted, active->contacts.count))
        return false;
    for (int32_t i = active->contacts.first; i < active->contacts.first + active->contacts.count; i++)
        if (is_plain(world, &work->contacts.items[i]) == plain)
            ARRAY_PUSH_RESERVED(sorted, work->contacts.items[i]);
    return colouring_run(&work->colouring, sorted->items, sizeof(ShapeContact), sorted->count, plain ? 1 : 3,
                         layout_spare_point(&work->layouts.items[active->id]));
}

static bool group_plain_contacts(const World *world, SoftWork *work, ActiveSoft *active) {
    const Soft *soft = world_soft(world, active->id);
    const IntArray *order = &work->colouring.order;
    if (!colour_contacts(world, work, active, true))
        return false;
    active->plain_groups = (IndexSpan){work->plain_groups.count, order->count / SOFT_GROUP};
    if (!ARRAY_RESIZE(&work->plain_groups, active->plain_groups.first + active->plain_groups.count))
        return false;
    for (int32_t i = 0; i < order->count; i++) {
        PlainContactGroup *group = &work->plain_groups.items[active->plain_groups.first + i / SOFT_GROUP];
        int32_t place = i % SOFT_GROUP;
        if (place == 0)
            *group = (PlainContactGroup){0};
        group->point[place] = layout_spare_point(&work->layouts.items[active->id]);
        if (order->items[i] == NO_ID)
            continue;
        const ShapeContact *contact = &work->sorted_contacts.items[order->items[i]];
        group->point[place] = contact->points[0];
        group_set_vector(&group->normal, place, contact->normal);
        group->offset[place] = vec3_dot(contact->normal, contact->point) + soft->radius;
        group->overlap[place] = -contact->gap;
        group->friction[place] = contact_friction(world, soft, contact);
    }
    return true;
}

static bool group_other_contacts(const World *world, SoftWork *work, const SoftCluster *cluster, ActiveSoft *active) {
    const Soft *soft = world_soft(world, active->id);
    const IntArray *order = &work->colouring.order;
    if (!colour_contacts(world, work, active, false))
        return false;
    active->shape_groups = (IndexSpan){work->shape_groups.count, order->count / SOFT_GROUP};
    if (!ARRAY_RESIZE(&work->shape_groups, active->shape_groups.first + active->shape_groups.count))
        return false;
    for (int32_t i = 0; i < order->count; i++) {
        ShapeContactGroup *group = &work->shape_groups.items[active->shape_groups.first + i / SOFT_GROUP];
        const ShapeContact *contact = order->items[i] == NO_ID ? NULL : &work->sorted_contacts.items[order->items[i]];
        int32_t place = i % SOFT_GROUP;
        if (place == 0)
            *group = (ShapeContactGroup){0};
        for (int32_t k = 0; k < 3; k++) {
            bool is_used = contact && contact->points[k] != NO_ID;
            group->points[k][place] =
                is_used ? contact->points[k] : layout_spare_point(&work->layouts.items[active->id]);
            group->weights[k][place] = is_used ? vec3_component(contact->weights, k) : 0;
        }
        if (!contact)
            continue;
        const Proxy *proxy = &work->proxies.items[cluster->proxies.first + contact->proxy];
        Vec3 arm = contact->proxy ? vec3_add(contact->point, vec3_sub(active->origin, proxy->center)) : VEC3_ZERO;
        float turning = turning_give(proxy, arm, contact->normal);
        group->proxy[place] = contact->proxy;
        group_set_vector(&group->normal, place, contact->normal);
        group_set_vector(&group->arm, place, arm);
        if (is_conveyor(world, contact->shape)) {
            const BodyShape *shape = world_shape(world, contact->shape);
            group_set_vector(&group->belt, place,
                             quat_rotate(body_shape_pose(world, shape).rotation, shape->surface.velocity));
            active->is_carried |= contact->gap < soft->radius;
        }
        group->offset[place] =
            vec3_dot(contact->normal, contact->point) + contact_radius(soft, contact->points[1] != NO_ID);
        float kept = contact->points[1] != NO_ID ? (1 - ROCKING_PUSH_SHARE) * max_float(-contact->gap, 0) : 0;
        group->offset[place] -= kept;
        group->overlap[place] = -contact->gap - kept;
        group->friction[place] = contact_friction(world, soft, contact);
        group->normal_give[place] = vec3_greatest(proxy->inverse_mass) + turning;
        group->sliding_give[place] =
            vec3_greatest(proxy->inverse_mass) + max_float(whole_turning_give(proxy, arm) - turning, 0);
    }
    return true;
}

static bool prepare_member(const World *world, SoftWork *work, const SoftCluster *cluster, ActiveSoft *active) {
    active->touched.first = work->touched.count;
    for (int32_t i = active->contacts.first; i < active->contacts.first + active->contacts.count; i++) {
        ShapeContact *contact = &work->contacts.items[i];
        contact->proxy = proxy_for(world, work, cluster, world_shape(world, contact->shape)->body);
        if (contact->proxy == NO_ID)
            return false;
        int32_t *toucher = &work->proxies.items[cluster->proxies.first + contact->proxy].last_toucher;
        if (contact->proxy > 0 && *toucher != active->id + 1 && !ARRAY_PUSH(&work->touched, contact->proxy))
            return false;
        *toucher = active->id + 1;
    }
    active->touched.count = work->touched.count - active->touched.first;
    return add_pins(world, work, cluster, active) && group_plain_contacts(world, work, active) &&
           group_other_contacts(world, work, cluster, active) && soft_find_cables(world, active);
}

static bool link_cluster(World *world, SoftWork *work, IndexSpan members) {
    SoftCluster cluster = {members, {work->proxies.count, 0}, world->host.workspace->islands.links.count};
    ConstraintLink link = {.type = CONSTRAINT_SOFT, .id = work->clusters.count, .is_restless = true};
    bool has_room = ARRAY_PUSH(&work->proxies, (Proxy){.body = NO_ID});
    for (int32_t i = 0; has_room && i < members.count; i++) {
        ActiveSoft *active = &work->softs.items[work->members.items[members.first + i]];
        link.work += world_soft(world, active->id)->particles.count / PARTICLES_PER_PATCH;
        has_room = prepare_member(world, work, &cluster, active);
    }
    link.end_count = cluster.proxies.count = work->proxies.count - cluster.proxies.first;
    has_room = has_room && ARRAY_RESIZE(&work->found, link.end_count);
    for (int32_t i = 0; i < link.end_count; i++) {
        int32_t body = work->proxies.items[cluster.proxies.first + i].body;
        if (body != NO_ID)
            work->body_notes.items[body] = 0;
        if (has_room)
            work->found.items[i] = body;
    }
    return has_room && ARRAY_PUSH(&work->clusters, cluster) && constraint_link(world, link, work->found.items);
}

bool softs_link_all(World *world) {
    SoftWork *work = soft_work(world);
    if (!work || work->softs.count == 0)
        return true;
    int32_t count = work->softs.count;
    if (!cover_bodies(world, work) || !ARRAY_RESIZE(&work->keys, count) || !ARRAY_RESIZE(&work->members, count))
        return false;
    share_bodies(world, work, false);
    share_bodies(world, work, true);
    for (int32_t place = 0; place < count; place++)
        work->keys.items[place] = (uint64_t)leader_of(work->softs.items, place) << 32 | (uint64_t)place;
    keys_sort(&work->keys);
    for (int32_t first = 0, end = 0; first < count; first = end) {
        for (; end < count && key_first(work->keys.items[end]) == key_first(work->keys.items[first]); end++)
            work->members.items[end] = key_second(work->keys.items[end]);
        if (!link_cluster(world, work, (IndexSpan){first, end - first}))
            return false;
    }
    return true;
}
