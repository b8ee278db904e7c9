// Finds what a soft's points and elements are near.
#include "core/dynamics/soft/wide.h"

typedef struct {
    WideVec3 low, high;
} WideBox;

LANES_INLINE WideVec3 wide_least(WideVec3 a, WideVec3 b) {
    return (WideVec3){lanes_min(a.x, b.x), lanes_min(a.y, b.y), lanes_min(a.z, b.z)};
}

LANES_INLINE WideVec3 wide_greatest(WideVec3 a, WideVec3 b) {
    return (WideVec3){lanes_max(a.x, b.x), lanes_max(a.y, b.y), lanes_max(a.z, b.z)};
}

LANES_INLINE uint32_t meeting_bits(WideBox a, WideBox b) {
    return mask_to_bits(lanes_less_equal(a.low.x, b.high.x) & lanes_less_equal(b.low.x, a.high.x) &
                        lanes_less_equal(a.low.y, b.high.y) & lanes_less_equal(b.low.y, a.high.y) &
                        lanes_less_equal(a.low.z, b.high.z) & lanes_less_equal(b.low.z, a.high.z));
}

// Writes `first` plus the number of each of eight bits that is set, and returns how many. It may write eight in all.
LANES_INLINE int32_t list_bits(uint32_t bits, int32_t first, int32_t *list) {
    typedef int32_t Four __attribute__((vector_size(16)));
    static const Four numbers[16] = {{0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
                                     {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    Four low = numbers[bits & 15] + first, high = numbers[bits >> 4] + (first + 4);
    memcpy(list, &low, sizeof low);
    memcpy(list + counts[bits & 15], &high, sizeof high);
    return counts[bits & 15] + counts[bits >> 4];
}

LANES_INLINE WideVec3 end_of_way(WideVec3 start, WideVec3 velocity, Vec3 drift, float seconds) {
    return wide_add_scaled(start, wide_sub(velocity, wide_splat(drift)), lanes_splat(seconds));
}

LANES_INLINE WideBox box_of_ends(WideVec3 start, WideVec3 end) {
    return (WideBox){wide_least(start, end), wide_greatest(start, end)};
}

static void measure_gaps(const SoftArrays *soft, const RoundedBox *rounded, GapGroup *gaps) {
    RoundedBox box = *rounded;
    WideVec3 half = wide_splat(box.half_size);
    Lanes one = lanes_splat(1);
    for (int32_t i = 0; i < soft->layout->group_count * SOFT_GROUP; i += LANE_COUNT) {
        WideVec3 local = wide_apply(mat3_transpose(box.place.axes),
                                    wide_sub(load_points(soft->points + i).at, wide_splat(box.place.origin)));
        WideVec3 normal = {LANES_ZERO, one, LANES_ZERO};
        Lanes gap = local.y;
        if (!box.is_plane) {
            WideVec3 out = wide_sub(local, wide_least(wide_greatest(local, wide_negate(half)), half));
            Lanes distance = wide_length(out);
            // From inside, the nearest face is the way out.
            WideVec3 past = wide_sub(wide_abs(local), half);
            Lanes nearest = lanes_max(past.x, lanes_max(past.y, past.z));
            LaneMask is_y = lanes_equal(past.y, nearest), is_x = lanes_equal(past.x, nearest) & ~is_y;
            WideVec3 face = {lanes_keep(is_x, lanes_flip_sign(one, local.x)),
                             lanes_keep(is_y, lanes_flip_sign(one, local.y)),
                             lanes_keep(~(is_x | is_y), lanes_flip_sign(one, local.z))};
            LaneMask is_outside = lanes_greater(distance, lanes_splat(1e-9f));
            normal = wide_select(is_outside, wide_scale(out, 1.0f / distance), face);
            gap = lanes_select(is_outside, distance, nearest);
        }
        store_vectors(&gaps[i / SOFT_GROUP].normal, i % SOFT_GROUP, wide_apply(box.place.axes, normal));
        lanes_store(gaps[i / SOFT_GROUP].gap + i % SOFT_GROUP, gap - box.rounding);
    }
}

static int32_t list_points(const SoftArrays *soft, Vec3 drift, float seconds, Bounds box, HalfSpace lid,
                           int32_t *found) {
    WideBox wanted = {wide_splat(box.min), wide_splat(box.max)};
    WideVec3 up = wide_splat(lid.normal);
    int32_t count = 0;
    for (int32_t i = 0; i < soft->layout->group_count * SOFT_GROUP; i += LANE_COUNT) {
        WideVec3 start = load_points(soft->points + i).at;
        WideVec3 end = end_of_way(start, load_points(soft->velocities + i).at, drift, seconds);
        uint32_t bits =
            meeting_bits(box_of_ends(start, end), wanted) &
            mask_to_bits(lanes_less_equal(lanes_min(wide_dot(start, up), wide_dot(end, up)), lanes_splat(lid.offset)));
        for (; bits; bits &= bits - 1)
            found[count++] = i + __builtin_ctz(bits);
    }
    return count;
}

static float reach_along(const SoftArrays *soft, Vec3 drift, float seconds, Vec3 direction) {
    WideVec3 along = wide_splat(direction);
    Lanes farthest = lanes_splat(-FLT_MAX);
    for (int32_t i = 0; i < soft->layout->group_count * SOFT_GROUP; i += LANE_COUNT) {
        WideVec3 start = load_points(soft->points + i).at;
        WideVec3 end = end_of_way(start, load_points(soft->velocities + i).at, drift, seconds);
        Lanes mass = lanes_load(soft->layout->shape.items[i / SOFT_GROUP].mass + i % SOFT_GROUP);
        farthest = lanes_select(lanes_greater(mass, LANES_ZERO),
                                lanes_max(lanes_max(wide_dot(start, along), wide_dot(end, along)), farthest), farthest);
    }
    float reach = -FLT_MAX;
    for (int32_t lane = 0; lane < LANE_COUNT; lane++)
        reach = max_float(LANE(farthest, lane), reach);
    return reach;
}

static Bounds box_round(const BoxGroup *group) {
    Bounds box = BOUNDS_EMPTY;
    for (int32_t place = 0; place < SOFT_GROUP; place++)
        box = bounds_union(box, (Bounds){group_vector(&group->low, place), group_vector(&group->high, place)});
    return box;
}

static void set_box(BoxGroup *level, int32_t index, Bounds box) {
    group_set_vector(&level[index / SOFT_GROUP].low, index % SOFT_GROUP, box.min);
    group_set_vector(&level[index / SOFT_GROUP].high, index % SOFT_GROUP, box.max);
}

static Bounds fit_boxes(const SoftArrays *soft, Vec3 drift, float seconds) {
    const SoftLayout *layout = soft->layout;
    BoxGroup *boxes = layout->boxes.items;
    if (layout->element_count == 0)
        return BOUNDS_EMPTY;
    for (int32_t i = 0; i < layout->elements.count * SOFT_GROUP; i += LANE_COUNT) {
        WideBox box = {wide_splat(BOUNDS_EMPTY.min), wide_splat(BOUNDS_EMPTY.max)};
#pragma GCC unroll 3
        for (int32_t k = 0; k < 3; k++) {
            const int32_t *corners = layout->elements.items[i / SOFT_GROUP].corners[k] + i % SOFT_GROUP;
            WideVec3 start = gather_points(soft->points, corners).at;
            WideBox way =
                box_of_ends(start, end_of_way(start, gather_points(soft->velocities, corners).at, drift, seconds));
            box = (WideBox){wide_least(box.low, way.low), wide_greatest(box.high, way.high)};
        }
        store_vectors(&boxes[i / SOFT_GROUP].low, i % SOFT_GROUP, box.low);
        store_vectors(&boxes[i / SOFT_GROUP].high, i % SOFT_GROUP, box.high);
    }
    for (int32_t i = layout->element_count; i < layout->elements.count * SOFT_GROUP; i++)
        set_box(boxes, i, BOUNDS_EMPTY);
    const int32_t *starts = layout->level_starts;
    for (int32_t level = 1; level < layout->level_count; level++)
        for (int32_t i = 0; i < (starts[level + 1] - starts[level]) * SOFT_GROUP; i++)
            set_box(boxes + starts[level], i,
                    starts[level - 1] + i < starts[level] ? box_round(&boxes[starts[level - 1] + i]) : BOUNDS_EMPTY);
    return box_round(&boxes[starts[layout->level_count - 1]]);
}

// Level by level, which leaves the processor few branches to guess.
static int32_t list_elements(const SoftLayout *layout, const Bounds *box, int32_t found[MOST_CANDIDATES]) {
    WideBox wanted = {wide_splat(box->min), wide_splat(box->max)};
    int32_t spare[MOST_CANDIDATES], count = layout->level_count > 0;
    int32_t *groups = layout->level_count % 2 ? spare : found, *places = layout->level_count % 2 ? found : spare;
    groups[0] = 0;
    for (int32_t level = layout->level_count - 1; level >= 0; level--) {
        const BoxGroup *boxes = layout->boxes.items + layout->level_starts[level];
        int32_t met = 0;
        for (int32_t i = 0; i < count && met + SOFT_GROUP <= MOST_CANDIDATES; i++) {
            const BoxGroup *group = &boxes[groups[i]];
            uint32_t bits = 0;
            for (int32_t place = 0; place < SOFT_GROUP; place += LANE_COUNT)
                bits |=
                    meeting_bits((WideBox){load_vectors(&group->low, place), load_vectors(&group->high, place)}, wanted)
                    << place;
            met += list_bits(bits, groups[i] * SOFT_GROUP, places + met);
        }
        int32_t *used = groups;
        groups = places;
        places = used;
        count = met;
    }
    return count;
}

// Of a point on the wall that is near to the origin. Beyond the wall's edge it need not be the nearest.
LANES_INLINE WideVec3 weights_near_origin(const WideVec3 corners[3], bool is_line) {
    WideVec3 u = wide_sub(corners[1], corners[0]), v = wide_sub(corners[2], corners[0]);
    Lanes uu = wide_dot(u, u), pu = -wide_dot(corners[0], u);
    if (is_line) {
        Lanes share = lanes_clamp(safe_quotient(pu, uu), LANES_ZERO, lanes_splat(1));
        return (WideVec3){1.0f - share, share, LANES_ZERO};
    }
    Lanes uv = wide_dot(u, v), vv = wide_dot(v, v), pv = -wide_dot(corners[0], v);
    Lanes s = vv * pu - uv * pv, t = uu * pv - uv * pu;
    WideVec3 weights = wide_greatest((WideVec3){uu * vv - uv * uv - s - t, s, t}, WIDE_ZERO);
    return wide_scale(weights, 1.0f / (weights.x + weights.y + weights.z));
}

// A contact takes its side from where things are as the step begins, and its place from where they will meet, so that
// speed does not carry one through the other.
static void measure_walls(const SoftPair *pair, WallGroup *groups, int32_t count) {
    bool is_line = pair->elements.is_line;
    for (int32_t i = 0; i < count * SOFT_GROUP; i += LANE_COUNT) {
        WallGroup *group = &groups[i / SOFT_GROUP];
        int32_t place = i % SOFT_GROUP;
        WideVec3 at = gather_points(pair->probes.points, group->point + place).at, corners[3], travels[3];
        WideVec3 velocity = gather_points(pair->probes.velocities, group->point + place).at;
#pragma GCC unroll 3
        for (int32_t k = 0; k < 3; k++) {
            corners[k] = wide_sub(gather_points(pair->elements.points, group->corners[k] + place).at, at);
            travels[k] =
                wide_scale(wide_sub(gather_points(pair->elements.velocities, group->corners[k] + place).at, velocity),
                           lanes_splat(pair->seconds));
        }
        WideVec3 normal = wide_normalize(wide_cross(
            wide_sub(corners[1], corners[0]), is_line ? wide_splat(vec3(0, 0, 1)) : wide_sub(corners[2], corners[0])));
        Lanes height = -wide_dot(normal, corners[0]);
        Lanes side = pair->outward != 0 ? lanes_splat(pair->outward)
                                        : lanes_select(lanes_less(height, LANES_ZERO), lanes_splat(-1), lanes_splat(1));
        normal = wide_scale(normal, side);
        height *= side;
        Lanes approach = lanes_max(lanes_max(wide_dot(normal, travels[0]), wide_dot(normal, travels[1])),
                                   lanes_max(wide_dot(normal, travels[2]), LANES_ZERO));
        Lanes gap = height - pair->thickness;
        Lanes time = lanes_keep(lanes_greater(gap, LANES_ZERO) & lanes_greater(approach, gap), gap / approach);
#pragma GCC unroll 3
        for (int32_t k = 0; k < 3; k++)
            corners[k] = wide_add_scaled(corners[k], travels[k], time);
        WideVec3 weights = weights_near_origin(corners, is_line);
        WideVec3 nearest = wide_add_scaled(wide_add_scaled(wide_scale(corners[0], weights.x), corners[1], weights.y),
                                           corners[2], weights.z);
        Lanes aside = wide_length(wide_sub_scaled(nearest, normal, wide_dot(nearest, normal)));
        LaneMask counts = lanes_less_equal(gap, pair->margin + approach) &
                          lanes_greater(height, lanes_splat(-pair->thickness - 2 * pair->margin)) &
                          lanes_less(aside, lanes_splat((pair->thickness + pair->margin) / 2)) &
                          lanes_greater(wide_dot(normal, normal), LANES_ZERO);
        store_vectors(&group->normal, place, normal);
        store_vectors(&group->weights, place, weights);
        lanes_store(group->side + place, side);
        lanes_store(group->gap + place, gap);
        lanes_store(group->score + place, lanes_select(counts, lanes_abs(height) + 2.0f * aside, lanes_splat(FLT_MAX)));
    }
}

const SoftSearchKernels LANES_NAME(soft_search_kernels) = {measure_gaps, list_points,   reach_along,
                                                           fit_boxes,    list_elements, measure_walls};
