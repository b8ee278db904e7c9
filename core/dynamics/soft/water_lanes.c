// Lifts and drags the points that are in water. Each displaces its share of the soft's skin, as far as that is under. A
// closed soft displaces what it encloses instead, which its wet points share by mass: pressure on each face would come to the
// same lift, but would crush a light one.
#include "core/dynamics/soft/wide.h"

typedef struct {
    WidePoint point;
    Lanes mass, depth; // of its centre
    Lanes wetness;     // from 0 to 1, as its skin goes under
} Dip;

LANES_INLINE Dip dip_of(const SoftArrays *soft, const SoftBath *bath, int32_t group, int32_t place) {
    const WaterGroup *water = &bath->groups[group];
    Dip dip = {.point = load_points(soft->points + group * SOFT_GROUP + place),
               .mass = lanes_load(soft->layout->shape.items[group].mass + place)};
    LaneMask has_water = lanes_greater(lanes_load(water->density + place), LANES_ZERO);
    dip.depth = lanes_load(water->surface + place) - wide_dot(dip.point.at, wide_splat(bath->up));
    dip.wetness =
        lanes_keep(has_water, lanes_clamp(0.5f + dip.depth * (0.5f / bath->radius), LANES_ZERO, lanes_splat(1)));
    return dip;
}

// For each wet kilogram. By the divergence theorem, the volume under water is the sum of depths times downward areas.
static float enclosed_volume(const SoftArrays *soft, const SoftBath *bath) {
    float volumes[SOFT_GROUP], masses[SOFT_GROUP];
    for (int32_t place = 0; place < SOFT_GROUP; place += LANE_COUNT) {
        Lanes volume = LANES_ZERO, mass = LANES_ZERO;
        for (int32_t group = 0; group < soft->layout->group_count; group++) {
            Dip dip = dip_of(soft, bath, group, place);
            Lanes area = wide_dot(load_vectors(&soft->gradients[group], place), wide_splat(bath->up));
            volume -= lanes_keep(lanes_greater(dip.wetness, LANES_ZERO), lanes_max(dip.depth, LANES_ZERO) * area);
            mass += dip.mass * dip.wetness;
        }
        lanes_store(volumes + place, volume);
        lanes_store(masses + place, mass);
    }
    float mass = sum_places(masses), share = clamp_float(sum_places(volumes) / bath->volume, 0, 1);
    return mass > 1e-20f ? share * fabsf(bath->volume) / mass : 0;
}

// Water is a stiff spring and a stiff damper to a light point, so both are implicit. The lift is
// full_lift times the wetness that is left after it, (under - lift) / (2 radius), and is solved for from that.
static void soak(const SoftArrays *soft, const SoftBath *bath) {
    float volume = bath->skin_volume + (bath->volume != 0 ? enclosed_volume(soft, bath) : 0), seconds = bath->seconds;
    for (int32_t i = 0; i < soft->layout->group_count * SOFT_GROUP; i += LANE_COUNT) {
        int32_t group = i / SOFT_GROUP, place = i % SOFT_GROUP;
        const WaterGroup *water = &bath->groups[group];
        Dip dip = dip_of(soft, bath, group, place);
        // The mass that it displaces when it is right under, over its inertia.
        Lanes ratio =
            lanes_min(lanes_load(water->density + place) * volume * dip.mass * dip.point.weight, lanes_splat(1e9f));
        Lanes damper = lanes_load(water->drag + place) * ratio * dip.wetness * seconds;
        Lanes full_lift = ratio * (bath->gravity * seconds * seconds) / (1.0f + damper);
        WideVec3 motion = wide_sub_scaled(wide_sub(dip.point.at, load_points(soft->starts + i).at),
                                          load_vectors(&water->current, place), lanes_splat(seconds));
        WideVec3 dragged = wide_scale(motion, -damper / (1.0f + damper));
        Lanes under = dip.depth + bath->radius - wide_dot(dragged, wide_splat(bath->up));
        Lanes lift = lanes_clamp(under * full_lift / (2 * bath->radius + full_lift), LANES_ZERO, full_lift);
        WideVec3 moved = wide_add_scaled(wide_add(dip.point.at, dragged), wide_splat(bath->up), lift);
        store_points(
            soft->points + i,
            (WidePoint){wide_select(lanes_greater(dip.wetness, LANES_ZERO), moved, dip.point.at), dip.point.weight});
    }
}

const SoftWaterKernels LANES_NAME(soft_water_kernels) = {soak};
