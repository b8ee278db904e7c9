// Light links cannot bear a heavy body: each gives way by the load over its particles' mass. So between two pins a rope
// also acts on the bodies directly, as a cable (after Müller and others, "Cable Joints"). The way from pin to pin, round
// whatever the rope presses on, may not grow longer than the rope. That is one row among the bodies, whatever they weigh.
// Where it wraps round a body, a second row resists slipping, as far as the capstan equation allows.
#include "core/base/elementary.h"
#include "core/dynamics/internal.h"
#include "core/dynamics/soft/tuning.h"
#include "core/dynamics/soft/work.h"

enum { MOST_WRAPS = 8, WRAP_ITERATIONS = 4, ALONG_STEPS = 1024 };
// A bend is borne by a surface only if this share of its pull is into it. Otherwise the rope would just slide.
#define BORNE_SHARE 0.5f

static int32_t place_along(const ShapeContact *contact) {
    return contact->points[0] * ALONG_STEPS + (int32_t)(contact->weights.y * ALONG_STEPS);
}

bool soft_find_cables(const World *world, ActiveSoft *active) {
    SoftWork *work = soft_work(world);
    const Soft *soft = world_soft(world, active->id);
    active->cables = (IndexSpan){work->cables.count, 0};
    if (soft->kind != SOFT_ROPE || active->pins.count < 2 || soft_slack(soft) == 0)
        return true;
    int32_t first = work->supports.count;
    active->first_hold = work->holds.count;
    if (!ARRAY_RESIZE(&work->holds, active->first_hold + active->contacts.count + 2) ||
        !ARRAY_RESERVE(&work->supports, first + active->contacts.count + 1))
        return false;
    for (int32_t i = active->contacts.first; i < active->contacts.first + active->contacts.count; i++)
        ARRAY_PUSH_RESERVED(&work->supports, (uint64_t)place_along(&work->contacts.items[i]) << 32 | (uint64_t)i);
    KeyArray sorted = {work->supports.items + first, active->contacts.count, active->contacts.count};
    keys_sort(&sorted);
    for (int32_t pin = active->pins.first; pin + 1 < active->pins.first + active->pins.count; pin++) {
        int32_t from = work->pins.items[pin].point, to = work->pins.items[pin + 1].point;
        int32_t start = keys_place_of(&sorted, (uint64_t)(from * ALONG_STEPS + 1) << 32);
        Cable cable = {pin, 0, {first + start, keys_place_of(&sorted, (uint64_t)(to * ALONG_STEPS) << 32) - start}, 0};
        bool is_whole = true;
        for (int32_t link = from; link < to; link++) {
            is_whole &= !soft_links(world, soft)[link].cut;
            cable.length += soft_links(world, soft)[link].length * soft_slack(soft);
        }
        if (is_whole && !ARRAY_PUSH(&work->cables, cable))
            return false;
    }
    active->cables.count = work->cables.count - active->cables.first;
    return true;
}

typedef struct {
    const SoftSubstep *substep;
    CableHold *holds;
    int32_t count;
    float length;
} Way;

static Vec3 heading_from(const Way *way, int32_t hold) {
    return vec3_normalize(vec3_sub(way->holds[hold + 1].at, way->holds[hold].at));
}

// Drops the holds before it that the way would lift off or slide over.
static void extend(Way *way, CableHold hold) {
    for (; way->count >= 2; way->count--) {
        const CableHold *last = &way->holds[way->count - 1];
        Vec3 leaving = vec3_normalize(vec3_sub(hold.at, last->at)),
             pull = vec3_sub(leaving, heading_from(way, way->count - 2));
        if (!vec3_equal(leaving, VEC3_ZERO) && -vec3_dot(pull, last->normal) > BORNE_SHARE * vec3_length(pull))
            break;
    }
    way->holds[way->count++] = hold;
}

static void extend_to_pin(Way *way, const ActivePin *pin) {
    CableHold hold = {.proxy = pin->proxy, .along = (float)pin->point};
    hold.at = pin_position(way->substep, pin, &hold.arm);
    extend(way, hold);
}

static void extend_to_support(Way *way, const ActiveSoft *active, const ShapeContact *contact) {
    const SoftSubstep *substep = way->substep;
    const Soft *soft = world_soft(substep->world, active->id);
    const SoftPoint *starts = substep->work->starts.items + active->first_point;
    const Proxy *proxy = &substep->proxies[contact->proxy];
    Vec3 at = starts[contact->points[0]].at;
    if (contact->points[1] != NO_ID)
        at = vec3_lerp(at, starts[contact->points[1]].at, contact->weights.y);
    Vec3 to_center = vec3_sub(active->origin, proxy->center), arm = vec3_add(contact->point, to_center);
    Vec3 surface = vec3_add(contact->point, proxy_travel(proxy, arm, substep->ahead));
    float gap = vec3_dot(contact->normal, vec3_sub(at, surface)) - contact_radius(soft, contact->points[1] != NO_ID);
    if (gap > soft->radius / 2 || gap < -2 * soft->radius)
        return;
    at = vec3_add_scaled(at, contact->normal, max_float(-gap, 0));
    arm = vec3_sub(vec3_add(at, to_center), proxy_travel(proxy, VEC3_ZERO, substep->ahead));
    float friction = contact_friction(substep->world, soft, contact);
    extend(way, (CableHold){at, contact->normal, arm, contact->proxy, friction,
                            (float)contact->points[0] + contact->weights.y});
}

// A row pulls on each span, by `before` up to a hold and by `after` from there on.
typedef struct {
    int32_t hold;
    float before, after;
    float give, impulse;
    float grip; // the most impulse, as a share of the tension's
} CableRow;

static Vec3 hold_velocity(const Way *way, int32_t index, bool is_trial) {
    const CableHold *hold = &way->holds[index];
    const Proxy *proxy = &way->substep->proxies[hold->proxy];
    return is_trial ? vec3_add(proxy->trial_linear, vec3_cross(proxy->trial_angular, hold->arm))
                    : vec3_add(proxy->linear, vec3_cross(proxy->angular, hold->arm));
}

// How fast its spans grow.
static float row_rate(const Way *way, const CableRow *row, bool is_trial) {
    float rate = 0;
    for (int32_t i = 0; i + 1 < way->count; i++)
        if (way->holds[i].proxy != way->holds[i + 1].proxy)
            rate += (i < row->hold ? row->before : row->after) *
                    vec3_dot(heading_from(way, i),
                             vec3_sub(hold_velocity(way, i + 1, is_trial), hold_velocity(way, i, is_trial)));
    return rate;
}

static void pull_row(const Way *way, const CableRow *row, float impulse, bool is_trial) {
    for (int32_t i = 0; i + 1 < way->count; i++) {
        for (int32_t end = 0; end < 2 && way->holds[i].proxy != way->holds[i + 1].proxy; end++) {
            Proxy *proxy = &way->substep->proxies[way->holds[i + end].proxy];
            Vec3 arm = way->holds[i + end].arm;
            Vec3 pull = vec3_scale(heading_from(way, i),
                                   (i < row->hold ? row->before : row->after) * (end ? -impulse : impulse));
            if (!proxy->is_dynamic)
                continue;
            if (!is_trial) {
                proxy_push(proxy, arm, pull);
                continue;
            }
            proxy->trial_linear = vec3_add(proxy->trial_linear, vec3_mul(proxy->inverse_mass, pull));
            proxy->trial_angular =
                vec3_add(proxy->trial_angular, mat3_apply(proxy->inverse_inertia, vec3_cross(arm, pull)));
        }
    }
}

static CableRow make_row(const Way *way, int32_t hold, float before, float after) {
    CableRow row = {.hold = hold, .before = before, .after = after};
    for (int32_t i = 0; i < way->count; i++) {
        Proxy *proxy = &way->substep->proxies[way->holds[i].proxy];
        proxy->trial_linear = proxy->trial_angular = VEC3_ZERO;
    }
    pull_row(way, &row, 1, true);
    row.give = -row_rate(way, &row, true);
    return row;
}

// Tensions T + f and T - f on either side of a wrap through the angle a hold while their ratio is below exp(friction a).
static int32_t make_wrap_rows(const Way *way, CableRow rows[MOST_WRAPS]) {
    int32_t count = 0;
    for (int32_t first = 0, end = 0; first < way->count && count < MOST_WRAPS; first = end) {
        float grip = 0;
        for (; end < way->count && way->holds[end].proxy == way->holds[first].proxy; end++)
            if (end > 0 && end + 1 < way->count)
                grip += way->holds[end].friction * vec3_distance(heading_from(way, end), heading_from(way, end - 1));
        if (first == 0 || end == way->count || !(grip > 0))
            continue;
        rows[count] = make_row(way, first, 1, -1);
        rows[count].grip = 1 - 2 / (1 + (float)exact_exp((double)min_float(grip, 20)));
        count += rows[count].give > 1e-20f;
    }
    return count;
}

static Way find_way(const SoftSubstep *substep, const ActiveSoft *active, const Cable *cable) {
    const SoftWork *work = substep->work;
    Way way = {substep, work->holds.items + active->first_hold, 0, 0};
    extend_to_pin(&way, &work->pins.items[cable->first_pin]);
    for (int32_t i = cable->supports.first; i < cable->supports.first + cable->supports.count; i++)
        extend_to_support(&way, active, &work->contacts.items[key_second(work->supports.items[i])]);
    extend_to_pin(&way, &work->pins.items[cable->first_pin + 1]);
    for (int32_t i = 0; i + 1 < way.count; i++)
        way.length += vec3_distance(way.holds[i].at, way.holds[i + 1].at);
    return way;
}

static void hold_cable(const SoftSubstep *substep, const ActiveSoft *active, Cable *cable) {
    cable->tension = 0;
    Way way = find_way(substep, active, cable);
    float excess = way.length - cable->length;
    CableRow tension = excess > 0 ? make_row(&way, 0, 1, 1) : (CableRow){0}, wraps[MOST_WRAPS];
    if (!(tension.give > 1e-20f))
        return;
    int32_t wrap_count = make_wrap_rows(&way, wraps);
    // A rope that is far too short, as after a teleport, hauls its load in and does not fling it.
    float wanted = max_float(row_rate(&way, &tension, false) - excess / substep->ahead, -CABLE_HAUL_SPEED);
    for (int32_t round = 0; round < (wrap_count > 0 ? WRAP_ITERATIONS : 1); round++) {
        for (CableRow *wrap = wraps; round > 0 && wrap < wraps + wrap_count; wrap++) {
            float most = wrap->grip * tension.impulse;
            float impulse = clamp_float(wrap->impulse + row_rate(&way, wrap, false) / wrap->give, -most, most);
            pull_row(&way, wrap, impulse - wrap->impulse, false);
            wrap->impulse = impulse;
        }
        float impulse = max_float(tension.impulse + (row_rate(&way, &tension, false) - wanted) / tension.give, 0);
        pull_row(&way, &tension, impulse - tension.impulse, false);
        cable->tension = tension.impulse = impulse;
    }
}

void soft_hold_cables(const SoftSubstep *substep, const ActiveSoft *active) {
    for (int32_t i = 0; i < active->cables.count; i++)
        hold_cable(substep, active, &substep->work->cables.items[active->cables.first + i]);
}

// The share of the distance to its way that a cable's tension T moves a rope in a substep. A string of mass m and length L
// swings at the angular frequency pi sqrt(T / (m L)). It is taken implicitly.
static float tautness(const SoftSubstep *substep, const Cable *cable, float mass) {
    float spring = PI_FLOAT * PI_FLOAT * cable->tension * substep->seconds;
    return spring > 0 && spring < FLT_MAX ? spring / (spring + mass * cable->length) : 0;
}

// The particles do not feel the cable's tension, and would hang in waves. And a rope that is snapped taut whips faster than
// its links can pass the pull along. Length is convex, so going a share of the distance to the cable's way takes off at least
// that share of what the rope has over it.
static void straighten(const SoftSubstep *substep, const ActiveSoft *active, const Cable *cable) {
    SoftArrays arrays = soft_arrays(substep->world, active);
    const ActivePin *pins = &substep->work->pins.items[cable->first_pin];
    SoftPoint *first = &arrays.points[pins[0].point], *last = &arrays.points[pins[1].point];
    float length =
        SIMD_CHOOSE(substep->world->host.simd, particle_kernels)->line_length(first, (int32_t)(last - first));
    float excess = length - WHIP_SLACK * cable->length;
    float mass =
        arrays.layout->mass * (float)(last - first) / (float)world_soft(substep->world, active->id)->links.count;
    float share = tautness(substep, cable, mass);
    if (!(excess > 0 || share > 0))
        return;
    Way way = find_way(substep, active, cable);
    // Holds come and go as a rope settles on something, and following them would keep it trembling.
    share = way.count == 2 ? share : 0;
    if (excess > 0 && length > way.length)
        share = max_float(min_float(excess / (length - way.length), 1), share);
    if (share == 0)
        return;
    // The pins give way too, as to a tether.
    share /= 1 + mass * max_float(first->weight, last->weight);
    Vec3 pull = VEC3_ZERO;
    const CableHold *hold = way.holds;
    for (int32_t i = pins[0].point + 1; i < pins[1].point; i++) {
        while (hold + 2 < way.holds + way.count && hold[1].along < (float)i)
            hold++;
        float part = clamp_float(((float)i - hold->along) / max_float(hold[1].along - hold->along, 1e-3f), 0, 1);
        SoftPoint *point = &arrays.points[i];
        // Its contacts were found only as far as its own motion suggested.
        Vec3 move = limit_length(vec3_scale(vec3_sub(vec3_lerp(hold->at, hold[1].at, part), point->at), share),
                                 arrays.layout->spacing / 4 + vec3_distance(point->at, arrays.starts[i].at));
        point->at = vec3_add(point->at, move);
        pull = vec3_add_scaled(pull, move, 0.5f / point->weight);
    }
    first->at = vec3_add_scaled(first->at, pull, -first->weight);
    last->at = vec3_add_scaled(last->at, pull, -last->weight);
}

void soft_straighten_cables(const SoftSubstep *substep, const ActiveSoft *active) {
    for (int32_t i = 0; i < active->cables.count; i++)
        straighten(substep, active, &substep->work->cables.items[active->cables.first + i]);
}
