// A patch's friction: two impulses along its tangents and a twist about its normal, which share one budget,
//     x² + y² + (twist / arm)² <= (friction * pressure)².
// That ellipsoid is the limit surface of Goyal, Ruina and Papadopoulos ("Planar Sliding with Dry Friction"). Within it the
// patch sticks. On it the impulse p takes away the most energy, and so opposes the slip s that is left: s = -g p, with
// the twist measured at the arm. If K gives the slips from unit impulses, and the slip now is s0 under p0, then
//     (K + g) (p - p0) = -(s0 + g p0),
// and g is taken as the slip that would be left once the rest of the budget was spent against it, over the budget. That is
// exact once the slide is steady, and at once if K is the same in all directions.
#pragma once

#include "core/dynamics/solver/contact_batch.h"

// The points' mean distance from the middle, by how hard each is pressed, as in Box3D's limit on twist.
LANES_INLINE Lanes friction_twist_arm(const ContactBatch *batch, int32_t point_count) {
    Lanes moment = LANES_ZERO, pressure = LANES_ZERO;
    UNROLLED for (int32_t i = 0; i < point_count; i++) {
        moment += batch->head->points[i].impulse * batch->members[i].twist_arm;
        pressure += batch->head->points[i].impulse;
    }
    return moment * lanes_inverse_above(pressure, lanes_splat(FLT_MIN));
}

// The twist is solved first, and then the slide.
LANES_INLINE WideVec3 sticking_impulse(const BatchHead *head, WideVec3 slip, bool twists) {
    Lanes twist = LANES_ZERO;
    if (twists) {
        Lanes change = -(head->twist_mass * slip.z);
        twist = head->twist_impulse + change;
        slip.x += head->sliding.xz * change;
        slip.y += head->sliding.yz * change;
    }
    return (WideVec3){head->friction_impulses[0] - (head->friction_mass[0] * slip.x + head->friction_mass[1] * slip.y),
                      head->friction_impulses[1] - (head->friction_mass[1] * slip.x + head->friction_mass[2] * slip.y),
                      twist};
}

// The matrix is scaled to a trace near 1, and padded so that it has an inverse under locks.
LANES_INLINE WideVec3 sliding_impulse(const BatchHead *head, WideVec3 slip, Lanes budget, Lanes arm, bool twists) {
    WideSymmetric k = head->sliding;
    WideVec3 impulse = {head->friction_impulses[0], head->friction_impulses[1], LANES_ZERO};
    Lanes squared = slip.x * slip.x + slip.y * slip.y, trace = k.xx + k.yy;
    if (twists) {
        impulse.z = lanes_clamp(head->twist_impulse, -(budget * arm), budget * arm);
        Lanes lost = impulse.z - head->twist_impulse;
        slip = (WideVec3){slip.x + k.xz * lost, slip.y + k.yz * lost, (slip.z + k.zz * lost) * arm};
        impulse.z *= lanes_inverse_above(arm, lanes_splat(NEGLIGIBLE));
        k.xz *= arm;
        k.yz *= arm;
        k.zz *= arm * arm;
        squared += slip.z * slip.z;
        trace += k.zz;
    }
    trace *= budget;
    if (!twists)
        k.xz = k.yz = k.zz = slip.z = LANES_ZERO;
    Lanes speed = lanes_sqrt(squared);
    WideVec3 way = wide_scale(slip, lanes_inverse_above(speed, lanes_splat(NEGLIGIBLE)));
    Lanes relief = wide_dot(way, wide_symmetric_apply(k, way)) * (budget + wide_dot(way, impulse));
    speed = lanes_max(speed - relief, LANES_ZERO);
    Lanes scale = lanes_inverse_above(speed + trace, lanes_splat(NEGLIGIBLE));
    Lanes weight = budget * scale, diagonal = (speed + SLIDING_PADDING * trace) * scale;
    WideVec3 error = wide_add_scaled(wide_scale(slip, weight), impulse, speed * scale), step;
    Lanes xx = k.xx * weight + diagonal, xy = k.xy * weight, yy = k.yy * weight + diagonal, determinant;
    if (twists) {
        Lanes xz = k.xz * weight, yz = k.yz * weight, zz = k.zz * weight + diagonal;
        WideSymmetric adjugate = {yy * zz - yz * yz, xz * yz - xy * zz, xy * yz - xz * yy,
                                  xx * zz - xz * xz, xy * xz - xx * yz, xx * yy - xy * xy};
        determinant = xx * adjugate.xx + xy * adjugate.xy + xz * adjugate.xz;
        step = wide_symmetric_apply(adjugate, error);
    } else {
        determinant = xx * yy - xy * xy;
        step = (WideVec3){yy * error.x - xy * error.y, xx * error.y - xy * error.x, LANES_ZERO};
    }
    impulse = wide_sub_scaled(impulse, step, lanes_inverse_above(determinant, lanes_splat(NEGLIGIBLE)));
    impulse = wide_scale(impulse, lanes_min(budget / wide_length(impulse), lanes_splat(1)));
    impulse.z *= arm;
    return impulse;
}

// The new impulses, with the twist as z. So too in `slip`.
LANES_INLINE WideVec3 friction_impulse(const BatchHead *head, WideVec3 slip, Lanes budget, Lanes arm, bool twists) {
    WideVec3 stuck = sticking_impulse(head, slip, twists);
    Lanes room = budget * budget - (stuck.x * stuck.x + stuck.y * stuck.y);
    LaneMask sticks = lanes_greater(room, LANES_ZERO);
    if (twists)
        sticks &= lanes_less_equal(stuck.z * stuck.z, room * (arm * arm));
    LaneMask slides = ~sticks & lanes_greater(budget, LANES_ZERO);
    stuck = wide_keep(sticks, stuck);
    return mask_any(slides) ? wide_select(slides, sliding_impulse(head, slip, budget, arm, twists), stuck) : stuck;
}
