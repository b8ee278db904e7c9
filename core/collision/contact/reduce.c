// Chooses four contact points out of many. A later point must be clearly better to displace an earlier one, so that
// symmetric shapes keep the same points, and their impulses, from step to step.
#include "core/collision/contact/clip.h"

#define CLEARLY_BETTER 1.03f
// What a point's worth shrinks to when it is well clear of the deepest, and so bears no load.
#define HOVERING_WORTH 0.05f

typedef struct {
    const ManifoldPoint *points;
    int32_t count;
    Vec3 normal;
    float bearing; // the separation up to which a point bears load
    float least;   // a point must widen the manifold by this much to be worth having
} Candidates;

typedef struct {
    int32_t index; // -1 until there is one
    float to_beat;
} Choice;

static inline void consider(Choice *choice, const Candidates *candidates, int32_t index, float distance) {
    float worth = distance * (candidates->points[index].separation <= candidates->bearing ? 1 : HOVERING_WORTH);
    bool is_better = (distance > candidates->least) & (worth > choice->to_beat);
    choice->index = is_better ? index : choice->index;
    choice->to_beat = is_better ? CLEARLY_BETTER * worth : choice->to_beat;
}

static int32_t outermost(const Candidates *candidates) {
    // Askew, so that the sides of things that stand square do not tie.
    Vec3 n = candidates->normal, sideways = vec3_cross(n, fabsf(n.y) > 0.6f ? vec3(1, 0, 0.3f) : vec3(0.2f, 1, 0.3f));
    int32_t best = 0;
    float reach = -FLT_MAX;
    for (int32_t i = 0; i < candidates->count; i++) {
        const ManifoldPoint *point = &candidates->points[i];
        float along = point->separation <= candidates->bearing ? vec3_dot(point->point, sideways) : -FLT_MAX;
        best = along > reach ? i : best;
        reach = max_float(along, reach);
    }
    return best;
}

static int32_t farthest_from_point(const Candidates *candidates, Vec3 point) {
    Choice choice = {-1, 0};
    for (int32_t i = 0; i < candidates->count; i++)
        consider(&choice, candidates, i,
                 vec3_length(vec3_cross(vec3_sub(candidates->points[i].point, point), candidates->normal)));
    return choice.index;
}

static HalfSpace side_between(Vec3 from, Vec3 to, Vec3 normal) {
    Vec3 outward = vec3_normalize(vec3_cross(vec3_sub(to, from), normal));
    return (HalfSpace){outward, vec3_dot(outward, from)};
}

static int32_t farthest_from_line(const Candidates *candidates, HalfSpace line) {
    Choice choice = {-1, 0};
    for (int32_t i = 0; i < candidates->count; i++)
        consider(&choice, candidates, i, fabsf(half_space_height(line, candidates->points[i].point)));
    return choice.index;
}

static int32_t farthest_from_triangle(const Candidates *candidates, const ManifoldPoint corners[3], HalfSpace first) {
    float winding = half_space_height(first, corners[2].point) > 0 ? -1.0f : 1.0f;
    Vec3 normal = vec3_scale(candidates->normal, winding);
    HalfSpace second = side_between(corners[1].point, corners[2].point, normal);
    HalfSpace third = side_between(corners[2].point, corners[0].point, normal);
    Choice choice = {-1, 0};
    for (int32_t i = 0; i < candidates->count; i++) {
        Vec3 point = candidates->points[i].point;
        consider(&choice, candidates, i,
                 max_float(winding * half_space_height(first, point),
                           max_float(half_space_height(second, point), half_space_height(third, point))));
    }
    return choice.index;
}

static bool add_choice(Manifold *manifold, const Candidates *candidates, int32_t index) {
    if (index >= 0)
        manifold->points[manifold->count++] = candidates->points[index];
    return index >= 0 && manifold->count < candidates->count;
}

static void spread_points(Manifold *manifold, const Candidates *candidates) {
    const ManifoldPoint *chosen = manifold->points;
    manifold->count = 0;
    if (!add_choice(manifold, candidates, outermost(candidates)) ||
        !add_choice(manifold, candidates, farthest_from_point(candidates, chosen[0].point)))
        return;
    HalfSpace line = side_between(chosen[0].point, chosen[1].point, candidates->normal);
    if (add_choice(manifold, candidates, farthest_from_line(candidates, line)))
        add_choice(manifold, candidates, farthest_from_triangle(candidates, chosen, line));
}

static void include_deepest(Manifold *manifold, ManifoldPoint deepest, float tie) {
    int32_t nearest = 0;
    float least_squared = FLT_MAX;
    for (int32_t i = 0; i < manifold->count; i++) {
        if (manifold->points[i].separation <= deepest.separation + tie)
            return;
        float squared = vec3_length_squared(vec3_sub(manifold->points[i].point, deepest.point));
        nearest = squared < least_squared ? i : nearest;
        least_squared = min_float(squared, least_squared);
    }
    bool has_room = manifold->count < MANIFOLD_MAX_POINTS && least_squared > 100 * tie * tie;
    manifold->points[has_room ? manifold->count++ : nearest] = deepest;
}

void manifold_reduce(Manifold *manifold, const ManifoldPoint *points, int32_t count, float tie) {
    if (count == 1) {
        manifold->points[0] = points[0];
        manifold->count = 1;
        return;
    }
    int32_t deepest = 0;
    for (int32_t i = 1; i < count; i++)
        deepest = points[i].separation < points[deepest].separation ? i : deepest;
    Candidates candidates = {points, count, manifold->normal, max_float(points[deepest].separation, 0) + 10 * tie,
                             4 * tie};
    spread_points(manifold, &candidates);
    include_deepest(manifold, points[deepest], tie);
}
