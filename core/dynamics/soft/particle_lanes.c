// Moves a soft's points, and holds its links, bends, tethers, volume and shape.
#include "core/dynamics/soft/tuning.h"
#include "core/dynamics/soft/wide.h"

static Vec3 sum_vectors(const Vec3Group *group) {
    return vec3(sum_places(group->x), sum_places(group->y), sum_places(group->z));
}

static int32_t float_count(const SoftArrays *soft) {
    return soft->layout->group_count * SOFT_GROUP * 4;
}

// These two treat every float alike, weights too, so they need no transposing.
static void advance(const SoftArrays *soft, float substep) {
    float *points = (float *)soft->points, *starts = (float *)soft->starts, *velocities = (float *)soft->velocities;
    const float *pushes = (const float *)soft->pushes;
    for (int32_t i = 0, count = float_count(soft); i < count; i += LANE_COUNT) {
        Lanes start = lanes_load(points + i), velocity = lanes_load(velocities + i) + lanes_load(pushes + i) * substep;
        lanes_store(starts + i, start);
        lanes_store(velocities + i, velocity);
        lanes_store(points + i, start + velocity * substep);
    }
}

// Free flight is left exactly as it was, however the positions were rounded.
static void settle(const SoftArrays *soft, float substep) {
    const float *points = (const float *)soft->points, *starts = (const float *)soft->starts;
    float *velocities = (float *)soft->velocities, rate = 1 / max_float(substep, SHORTEST_SOFT_SUBSTEP);
    for (int32_t i = 0, count = float_count(soft); i < count; i += LANE_COUNT) {
        Lanes velocity = lanes_load(velocities + i);
        lanes_store(velocities + i,
                    velocity + (lanes_load(points + i) - (lanes_load(starts + i) + velocity * substep)) * rate);
    }
}

typedef struct {
    WidePoint a, b;
    Lanes push;
} LinkBatch;

// The error is length - rest, and the gradients are the link's direction and its opposite. `push` is also divided by the
// length, so that the link itself can stand for that direction. A long link only pulls, and has no compliance.
LANES_INLINE LinkBatch measure_links(const SoftPoint *points, const LinkGroup *groups, uint32_t first, float softness,
                                     float slack, bool is_long) {
    const LinkGroup *group = &groups[first / SOFT_GROUP];
    uint32_t place = first % SOFT_GROUP;
    WidePoint a = gather_offsets(points, group->ends[0] + place), b = gather_offsets(points, group->ends[1] + place);
    Lanes length = wide_length(wide_sub(b.at, a.at)), rest = lanes_load(group->length + place);
    Lanes give = a.weight + b.weight;
    return (LinkBatch){
        a, b,
        is_long ? safe_quotient(lanes_max(length - rest * slack, LANES_ZERO), give * length)
                : safe_quotient(length - rest, (give + lanes_load(group->give + place) * softness) * length)};
}

LANES_INLINE void move_links(SoftPoint *points, const LinkGroup *groups, uint32_t first, const LinkBatch *batch) {
    const LinkGroup *group = &groups[first / SOFT_GROUP];
    WideVec3 along = wide_sub(batch->b.at, batch->a.at);
    scatter_offsets(points, group->ends[0] + first % SOFT_GROUP, move_point(batch->a, along, batch->push));
    scatter_offsets(points, group->ends[1] + first % SOFT_GROUP, move_point(batch->b, along, -batch->push));
}

// A batch is moved only after the next is measured, so the processor never waits for a root or a quotient.
LANES_INLINE void hold_lengths(SoftPoint *points, const LinkGroupArray *links, float softness, float slack,
                               bool is_long) {
    if (links->count == 0)
        return;
    const LinkGroup *groups = links->items;
    uint32_t last = (uint32_t)links->count * SOFT_GROUP - LANE_COUNT;
    LinkBatch batch = measure_links(points, groups, 0, softness, slack, is_long);
    for (uint32_t i = 0; i < last; i += LANE_COUNT) {
        LinkBatch next = measure_links(points, groups, i + LANE_COUNT, softness, slack, is_long);
        move_links(points, groups, i, &batch);
        batch = next;
    }
    move_links(points, groups, last, &batch);
}

static void hold_links(const SoftArrays *soft, float softness) {
    hold_lengths(soft->points, &soft->layout->links, softness, 1, false);
}

static void hold_long_links(const SoftArrays *soft, float slack) {
    hold_lengths(soft->points, &soft->layout->long_links, 0, slack, true);
}

// After Kelager, Niebe and Erleben, "A Triangle Bending Constraint Model for Position-Based Dynamics". `out` runs
// to the middle point from its place on the chord, and the error is its length less that at rest. Along it, the three
// gradients are share - 1, 1 and -share.
static void hold_bends(const SoftArrays *soft, float softness) {
    SoftPoint *points = soft->points;
    for (int32_t i = 0; i < soft->layout->bends.count; i++) {
        const BendGroup *group = &soft->layout->bends.items[i];
        for (int32_t place = 0; place < SOFT_GROUP; place += LANE_COUNT) {
            WidePoint before = gather_points(points, group->points[0] + place);
            WidePoint middle = gather_points(points, group->points[1] + place);
            WidePoint after = gather_points(points, group->points[2] + place);
            Lanes share = lanes_load(group->share + place), other_share = 1.0f - share;
            WideVec3 out = wide_sub_scaled(wide_sub(middle.at, before.at), wide_sub(after.at, before.at), share);
            Lanes depth = wide_length(out);
            Lanes give = middle.weight + other_share * other_share * before.weight + share * share * after.weight +
                         lanes_load(group->give + place) * softness;
            Lanes push = safe_quotient(depth - lanes_load(group->depth + place), give * depth);
            scatter_points(points, group->points[0] + place, move_point(before, out, push * other_share));
            scatter_points(points, group->points[1] + place, move_point(middle, out, -push));
            scatter_points(points, group->points[2] + place, move_point(after, out, push * share));
        }
    }
}

static Vec3 hold_tether(const SoftArrays *soft, int32_t tether, float slack, float share) {
    int32_t count = soft->layout->group_count * SOFT_GROUP;
    const float *lengths = soft->layout->tether_lengths.items + tether * count;
    WideVec3 pin = wide_splat(soft->points[soft->layout->tether_pins[tether]].at);
    Vec3Group sums;
    for (int32_t place = 0; place < SOFT_GROUP; place += LANE_COUNT) {
        WideVec3 sum = WIDE_ZERO;
        for (int32_t i = place; i < count; i += SOFT_GROUP) {
            WidePoint point = load_points(soft->points + i);
            WideVec3 away = wide_sub(point.at, pin);
            Lanes squared = wide_dot(away, away), most = lanes_load(lengths + i) * slack;
            LaneMask is_taut = lanes_greater(squared, most * most) & lanes_greater(point.weight, LANES_ZERO);
            if (!mask_any(is_taut))
                continue;
            WideVec3 move = wide_scale(away, (most / lanes_sqrt(squared) - 1.0f) * share);
            sum = wide_select(is_taut, wide_add_scaled(sum, move, 1.0f / point.weight), sum);
            store_points(soft->points + i,
                         (WidePoint){wide_select(is_taut, wide_add(point.at, move), point.at), point.weight});
        }
        store_vectors(&sums, place, sum);
    }
    return sum_vectors(&sums);
}

static float line_length(const SoftPoint *first, int32_t link_count) {
    int32_t whole = link_count - link_count % SOFT_GROUP;
    float sums[SOFT_GROUP];
    for (int32_t place = 0; place < SOFT_GROUP; place += LANE_COUNT) {
        Lanes sum = LANES_ZERO;
        for (int32_t i = place; i < whole; i += SOFT_GROUP)
            sum += wide_length(wide_sub(load_points(first + i + 1).at, load_points(first + i).at));
        lanes_store(sums + place, sum);
    }
    for (int32_t i = whole; i < link_count; i++)
        sums[i - whole] += vec3_distance(first[i + 1].at, first[i].at);
    return sum_places(sums);
}

// Of a surface, each point's share of the area, along its normal. Of a line, its share of the length, along the line.
LANES_INLINE WideVec3 ring_vector(const SoftArrays *soft, int32_t group, int32_t place, WideVec3 center) {
    const SoftLayout *layout = soft->layout;
    const int32_t *row = layout->rings.items + layout->ring_starts.items[group] + place;
    const int32_t *end = layout->rings.items + layout->ring_starts.items[group + 1];
    WideVec3 last = gather_offsets(soft->points, row).at, sum = WIDE_ZERO;
    if (soft->is_line)
        return wide_scale(wide_sub(gather_offsets(soft->points, row + SOFT_GROUP).at, last), lanes_splat(0.5f));
    // Two faces at a time: a × b + b × c is b × (c - a).
    for (row += SOFT_GROUP; row < end; row += 2 * SOFT_GROUP) {
        WideVec3 middle = gather_offsets(soft->points, row).at,
                 next = gather_offsets(soft->points, row + SOFT_GROUP).at;
        sum = wide_add(sum, wide_cross(wide_sub(middle, center), wide_sub(next, last)));
        last = next;
    }
    return wide_scale(sum, lanes_splat(1.0f / 6));
}

// A point's share of the area is also how fast it changes the volume, and the volume is a third of those times the
// positions; half, for an outline.
static void hold_volume(const SoftArrays *soft, float volume) {
    int32_t groups = soft->layout->group_count;
    WideVec3 apex = wide_splat(soft->points[0].at);
    float volumes[SOFT_GROUP], gives[SOFT_GROUP];
    for (int32_t place = 0; place < SOFT_GROUP; place += LANE_COUNT) {
        Lanes sum = LANES_ZERO, give = LANES_ZERO;
        for (int32_t group = 0; group < groups; group++) {
            WidePoint point = load_points(soft->points + group * SOFT_GROUP + place);
            WideVec3 gradient = ring_vector(soft, group, place, point.at);
            if (soft->is_line)
                gradient = (WideVec3){gradient.y, -gradient.x, LANES_ZERO};
            store_vectors(&soft->gradients[group], place, gradient);
            sum += wide_dot(gradient, wide_sub(point.at, apex));
            give += point.weight * wide_dot(gradient, gradient);
        }
        lanes_store(volumes + place, sum);
        lanes_store(gives + place, give);
    }
    float give = sum_places(gives), most = GREATEST_SWELLING * fabsf(soft->layout->volume);
    if (!(give > 1e-30f))
        return;
    Lanes push =
        lanes_splat(clamp_float(volume - sum_places(volumes) / (soft->is_line ? 2.0f : 3.0f), -most, most) / give);
    for (int32_t i = 0; i < groups * SOFT_GROUP; i += LANE_COUNT)
        store_points(soft->points + i,
                     move_point(load_points(soft->points + i),
                                load_vectors(&soft->gradients[i / SOFT_GROUP], i % SOFT_GROUP), push));
}

static SoftMoments sum_moments(const SoftArrays *soft) {
    Vec3Group sums[4];
    for (int32_t place = 0; place < SOFT_GROUP; place += LANE_COUNT) {
        WideVec3 first = WIDE_ZERO, x = WIDE_ZERO, y = WIDE_ZERO, z = WIDE_ZERO;
        for (int32_t group = 0; group < soft->layout->group_count; group++) {
            const RestGroup *shape = &soft->layout->shape.items[group];
            WideVec3 rest = load_vectors(&shape->rest, place);
            WideVec3 moment =
                wide_scale(load_points(soft->points + group * SOFT_GROUP + place).at, lanes_load(shape->mass + place));
            first = wide_add(first, moment);
            x = wide_add_scaled(x, moment, rest.x);
            y = wide_add_scaled(y, moment, rest.y);
            z = wide_add_scaled(z, moment, rest.z);
        }
        store_vectors(&sums[0], place, first);
        store_vectors(&sums[1], place, x);
        store_vectors(&sums[2], place, y);
        store_vectors(&sums[3], place, z);
    }
    return (SoftMoments){sum_vectors(&sums[0]), {sum_vectors(&sums[1]), sum_vectors(&sums[2]), sum_vectors(&sums[3])}};
}

// Müller and others, "Meshless Deformations Based on Shape Matching".
static void hold_shape(const SoftArrays *soft, const MatrixPose *goal, float pull, float damping) {
    MatrixPose pose = *goal;
    for (int32_t i = 0; i < soft->layout->group_count * SOFT_GROUP; i += LANE_COUNT) {
        int32_t group = i / SOFT_GROUP, place = i % SOFT_GROUP;
        const RestGroup *shape = &soft->layout->shape.items[group];
        WidePoint point = load_points(soft->points + i);
        WideVec3 deviation = wide_sub(wide_sub(point.at, wide_splat(pose.origin)),
                                      wide_apply(pose.axes, load_vectors(&shape->rest, place)));
        WideVec3 change = wide_sub(deviation, load_vectors(&soft->deviations[group], place));
        Lanes share = lanes_min(point.weight * lanes_load(shape->mass + place), lanes_splat(1));
        WideVec3 move = wide_add_scaled(wide_scale(deviation, pull * share), change, damping * share);
        store_vectors(&soft->deviations[group], place, wide_sub(deviation, move));
        store_points(soft->points + i, (WidePoint){wide_sub(point.at, move), point.weight});
    }
}

// From -1 to 1 and back, once for each unit.
LANES_INLINE Lanes zigzag(Lanes phase) {
    return 4.0f * lanes_abs(phase - lanes_round(phase)) - 1.0f;
}

// Drag grows as the square of the speed through the air. It is taken at the end of the step, so it never overshoots.
LANES_INLINE WideVec3 drag_change(WideVec3 flow, Lanes rate) {
    Lanes loss = rate * wide_length(flow);
    return wide_scale(flow, loss / (1.0f + loss));
}

// The flow is split along and across each point's ring vector. What meets a face or a rope squarely has the full drag, and
// what slides along it has a share of that. The result is a steady acceleration for the whole step.
static void blow(const SoftArrays *soft, const SoftAir *air) {
    for (int32_t i = 0; i < soft->layout->group_count * SOFT_GROUP; i += LANE_COUNT) {
        int32_t group = i / SOFT_GROUP, place = i % SOFT_GROUP;
        WidePoint point = load_points(soft->points + i);
        WideVec3 velocity = load_points(soft->velocities + i).at, vector = ring_vector(soft, group, place, point.at);
        Lanes phase = lanes_clamp(air->gust_phase - wide_dot(point.at, wide_splat(air->gust_rate)), lanes_splat(-1e4f),
                                  lanes_splat(1e4f));
        WideVec3 wind =
            wide_add_scaled(wide_add_scaled(wide_splat(air->wind), wide_splat(air->gusts[0]), zigzag(13.0f * phase)),
                            wide_splat(air->gusts[1]), zigzag(8.0f * phase));
        WideVec3 flow = wide_sub(wind, velocity), axis = wide_normalize(vector);
        WideVec3 on_axis = wide_scale(axis, wide_dot(axis, flow)), off_axis = wide_sub(flow, on_axis);
        Lanes mass = lanes_load(soft->layout->shape.items[group].mass + place);
        Lanes sail = safe_quotient(wide_length(vector) * (soft->is_line ? air->width : 1), mass);
        Lanes rate = lanes_min(sail, lanes_splat(air->greatest_sail)) * (air->drag * air->seconds);
        WideVec3 change = wide_add(drag_change(soft->is_line ? off_axis : on_axis, rate),
                                   drag_change(soft->is_line ? on_axis : off_axis, rate * SKIN_DRAG_SHARE));
        change = wide_sub(change, wide_clamp_length(wide_scale(velocity, lanes_splat(air->calming)),
                                                    lanes_splat(air->greatest_calming)));
        WideVec3 push = wide_add_scaled(wide_splat(air->gravity), change, lanes_splat(1 / air->seconds));
        store_points(soft->pushes + i, (WidePoint){wide_scale(push, mass * point.weight), LANES_ZERO});
    }
}

const ParticleKernels LANES_NAME(particle_kernels) = {
    blow,        advance,     settle,      hold_links,  hold_long_links, hold_bends,
    hold_tether, line_length, hold_volume, sum_moments, hold_shape};
