// Chooses four contact points out of many. A later point must be clearly better to displace an earlier one, so that
// symmetric shapes keep the same points, and their impulses, from step to step.
#include "core/collision/clip.h"

#define CLEARLY_BETTER 1.03f
// What a point's worth shrinks to when it is well clear of the deepest, and so bears no load.
#define HOVERING_WORTH 0.05f

typedef struct {
    const ManifoldPoint *points;
    int32_t count;
    float bearing; // the separation up to which a point bears load
} Candidates;

static int32_t outermost(const Candidates *candidates, Vec3 normal) {
    // Askew, so that the sides of things that stand square do not tie.
    Vec3 sideways = vec3_perpendicular(normal);
    sideways = vec3_add_scaled(sideways, vec3_cross(normal, sideways), 0.3f);
    int32_t best = 0;
    float reach = -FLT_MAX;
    for (int32_t i = 0; i < candidates->count; i++) {
        float along = vec3_dot(candidates->points[i].point, sideways);
        if (candidates->points[i].separation <= candidates->bearing && along > reach) {
            best = i;
            reach = along;
        }
    }
    return best;
}

// How far a point lies outside the point, segment or triangle chosen so far; a triangle is wound about the normal.
static float distance_outside(const Manifold *manifold, const Vec3 side_normals[3], Vec3 point) {
    Vec3 offset = vec3_sub(point, manifold->points[0].point);
    if (manifold->count == 1)
        return vec3_length(vec3_cross(offset, manifold->normal));
    float farthest = vec3_dot(offset, side_normals[0]);
    for (int32_t i = 1; i < manifold->count; i++)
        farthest = max_float(farthest, vec3_dot(vec3_sub(point, manifold->points[i].point), side_normals[i]));
    return farthest;
}

static bool add_widest(Manifold *manifold, const Candidates *candidates, float least) {
    Vec3 side_normals[3];
    for (int32_t i = 0; i < manifold->count && manifold->count > 1; i++) {
        Vec3 side = vec3_sub(manifold->points[i + 1 < manifold->count ? i + 1 : 0].point, manifold->points[i].point);
        side_normals[i] = vec3_normalize(vec3_cross(side, manifold->normal));
    }
    int32_t best = -1;
    float best_worth = 0;
    for (int32_t i = 0; i < candidates->count; i++) {
        float distance = distance_outside(manifold, side_normals, candidates->points[i].point);
        float worth = candidates->points[i].separation <= candidates->bearing ? distance : HOVERING_WORTH * distance;
        if (distance > least && worth > CLEARLY_BETTER * best_worth) {
            best = i;
            best_worth = worth;
        }
    }
    if (best < 0)
        return false;
    ManifoldPoint *chosen = manifold->points;
    chosen[manifold->count++] = candidates->points[best];
    if (manifold->count == 3 && vec3_dot(vec3_sub(chosen[2].point, chosen[0].point), side_normals[0]) > 0) {
        chosen[2] = chosen[1];
        chosen[1] = candidates->points[best];
    }
    return true;
}

static void include_deepest(Manifold *manifold, ManifoldPoint deepest, float tie) {
    int32_t nearest = 0;
    float least_distance = FLT_MAX;
    for (int32_t i = 0; i < manifold->count; i++) {
        if (manifold->points[i].separation <= deepest.separation + tie)
            return;
        float distance = vec3_distance(manifold->points[i].point, deepest.point);
        nearest = distance < least_distance ? i : nearest;
        least_distance = min_float(distance, least_distance);
    }
    bool has_room = manifold->count < MANIFOLD_MAX_POINTS && least_distance > 10 * tie;
    manifold->points[has_room ? manifold->count++ : nearest] = deepest;
}

void manifold_reduce(Manifold *manifold, const ManifoldPoint *points, int32_t count, float tie) {
    int32_t deepest = 0;
    for (int32_t i = 1; i < count; i++)
        deepest = points[i].separation < points[deepest].separation ? i : deepest;
    Candidates candidates = {points, count, max_float(points[deepest].separation, 0) + 10 * tie};
    manifold->points[0] = points[count > 1 ? outermost(&candidates, manifold->normal) : 0];
    manifold->count = 1;
    while (manifold->count < min_int(count, MANIFOLD_MAX_POINTS) && add_widest(manifold, &candidates, 4 * tie)) {
    }
    include_deepest(manifold, points[deepest], tie);
}
