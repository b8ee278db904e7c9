// Sums signed tetrahedra, with the closed forms in Tonon, "Explicit Exact Formulas for the 3-D Tetrahedron Inertia
// Tensor in Terms of its Vertex Coordinates".
#include "core/collision/shapes/moments.h"

static void add_second_moments(Moments *moments, Precise p, double weight) {
    moments->squares = precise_add_scaled(moments->squares, (Precise){p.x * p.x, p.y * p.y, p.z * p.z}, weight);
    moments->products = precise_add_scaled(moments->products, (Precise){p.y * p.z, p.z * p.x, p.x * p.y}, weight);
}

void moments_add(Moments *moments, const Vec3 corners[3]) {
    Precise origin = precise(moments->origin);
    Precise a = precise_sub(precise(corners[0]), origin), b = precise_sub(precise(corners[1]), origin);
    Precise c = precise_sub(precise(corners[2]), origin), sum = precise_add(precise_add(a, b), c);
    double volume = precise_dot(a, precise_cross(b, c)) / 6;
    moments->volume += volume;
    moments->first = precise_add_scaled(moments->first, sum, volume / 4);
    add_second_moments(moments, a, volume / 20);
    add_second_moments(moments, b, volume / 20);
    add_second_moments(moments, c, volume / 20);
    add_second_moments(moments, sum, volume / 20);
}

void moments_add_scaled(Moments *moments, const Moments *other, double factor) {
    moments->volume += other->volume * factor;
    moments->first = precise_add_scaled(moments->first, other->first, factor);
    moments->squares = precise_add_scaled(moments->squares, other->squares, factor);
    moments->products = precise_add_scaled(moments->products, other->products, factor);
}

bool moments_visit(void *moments, const Vec3 corners[3], int32_t index) {
    (void)index;
    moments_add(moments, corners);
    return true;
}

ShapeMass moments_mass(const Moments *moments) {
    if (!(moments->volume > 0))
        return (ShapeMass){.center = moments->origin};
    Moments central = *moments;
    Precise center = precise_scale(moments->first, 1 / moments->volume);
    add_second_moments(&central, center, -moments->volume);
    Vec3 s = precise_round(central.squares), p = vec3_negate(precise_round(central.products));
    return (ShapeMass){(float)moments->volume,
                       precise_round(precise_add(center, precise(moments->origin))),
                       {{s.y + s.z, p.z, p.y}, {p.z, s.x + s.z, p.x}, {p.y, p.x, s.x + s.y}}};
}
