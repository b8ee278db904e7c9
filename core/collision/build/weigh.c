// A solid is the sum of the signed tetrahedra under its triangles, and under a fan across each of its holes. That needs
// the triangles of each shell to face one way.
//
// A skin that is closed by itself is a shell, and the survey has wound it alike. What is left of a group is one more.
// If that has several skins, such as blocks with walls between them or faces that meet in T-junctions, only the
// source's winding relates them. It is trusted if it runs each shared edge as often one way as the other.
#include "core/collision/build/weigh.h"

#include <stdlib.h>

#include "core/collision/build/chunk.h"
#include "core/collision/shapes/convex.h"
#include "core/collision/shapes/moments.h"

enum {
    MOST_CAVITIES = 64, // shells that are tried as one
    CAVITY_PROBES = 32, // triangles of each
};

typedef struct {
    uint64_t leak; // the sum of its triangles'
    bool has_rim, is_counted;
} Skin;

typedef struct {
    Moments moments;
    double area;
    uint64_t leak;
    int32_t skin_count, triangle_count;
    int32_t
        agreement; // its triangles that the source winds as they are counted, less those that it winds the other way
    int32_t group, probes;
    bool is_cavity;
} Shell;

typedef struct {
    Survey *survey;
    Skin *skins;
    Shell *shells; // one for each skin, then one for each group; most stay empty
    int32_t shell_count;
} Weighing;

static Shell *shell_of(const Weighing *work, const SurveyTriangle *triangle) {
    const Skin *skin = &work->skins[triangle->skin];
    return &work->shells[skin->leak == 0 && !skin->has_rim ? triangle->skin
                                                           : work->survey->skin_count + triangle->group];
}

static void add_either_way(Moments *moments, Vec3 a, Vec3 b, Vec3 c, bool is_reversed) {
    moments_add(moments, (Vec3[]){a, is_reversed ? c : b, is_reversed ? b : c});
}

static void add_to_shell(Shell *shell, const SurveyTriangle *triangle) {
    const Vec3 *corners = triangle->corners;
    int32_t times = shell->skin_count > 1 ? triangle->winding : 1;
    shell->triangle_count++;
    shell->agreement += clamp_int(times * clamp_int(triangle->winding, -1, 1), -1, 1);
    if (times == 0)
        return;
    // Blocks that are wound unlike each other give the wall between them twice.
    shell->leak += abs(times) > 1 ? 1 : (uint64_t)times * triangle->leak;
    shell->area += precise_length(precise_area_vector(corners[0], corners[1], corners[2])) / 2;
    add_either_way(&shell->moments, corners[0], corners[1], corners[2], times < 0);
    for (int32_t side = 0; side < 3; side++)
        if (triangle->rim_sides >> side & 1)
            add_either_way(&shell->moments, triangle->hole_middle, corners[(side + 1) % 3], corners[side], times < 0);
}

// False if there is none, or if one of them cannot be trusted.
static bool measure_shells(Weighing *work, Vec3 origin) {
    const Survey *survey = work->survey;
    const SurveyTriangle *first = survey->triangles.items, *end = first + survey->triangles.count;
    for (const SurveyTriangle *triangle = first; triangle < end; triangle++) {
        work->skins[triangle->skin].leak += triangle->leak;
        work->skins[triangle->skin].has_rim |= triangle->rim_sides != 0;
    }
    for (const SurveyTriangle *triangle = first; triangle < end; triangle++) {
        Shell *shell = shell_of(work, triangle);
        shell->moments.origin = origin;
        shell->group = triangle->group;
        shell->skin_count += !work->skins[triangle->skin].is_counted;
        work->skins[triangle->skin].is_counted = true;
    }
    for (const SurveyTriangle *triangle = first; triangle < end; triangle++)
        if (survey->groups.items[triangle->group].is_solid)
            add_to_shell(shell_of(work, triangle), triangle);
    bool has_solid = false;
    for (const Shell *shell = work->shells; shell < work->shells + work->shell_count; shell++) {
        if (shell->triangle_count > 0 && (shell->leak != 0 || shell->area == 0))
            return false;
        has_solid |= shell->triangle_count > 0;
    }
    return has_solid;
}

// Two skins back to back, or a shell of a group that is no solid.
static bool is_flat(const Survey *survey, const Shell *shell) {
    return fabs(shell->moments.volume) <= 0.5 * shell->area * (double)(SURVEY_WELDING * survey->size);
}

// Positive if the source winds all of it outward, negative if inward, and otherwise 0.
static double source_volume(const Shell *shell) {
    return abs(shell->agreement) < shell->triangle_count ? 0 : shell->agreement * shell->moments.volume;
}

// A cavity is a group that is wound against the largest shell, and has solid all round it.
static void find_cavities(Weighing *work) {
    Survey *survey = work->survey;
    Shell *largest = work->shells, *end = work->shells + work->shell_count;
    for (Shell *shell = work->shells; shell < end; shell++)
        largest = fabs(shell->moments.volume) > fabs(largest->moments.volume) ? shell : largest;
    int32_t count = 0;
    for (Shell *shell = work->shells; shell < end && count < MOST_CAVITIES; shell++) {
        shell->is_cavity = source_volume(shell) * source_volume(largest) < 0 && !is_flat(survey, shell) &&
                           shell->triangle_count == survey->groups.items[shell->group].triangle_count;
        count += shell->is_cavity;
    }
    for (int32_t i = 0; i < survey->triangles.count; i++) {
        const Vec3 *corners = survey->triangles.items[i].corners;
        Shell *shell = shell_of(work, &survey->triangles.items[i]);
        if (shell->is_cavity && shell->probes++ % (shell->triangle_count / CAVITY_PROBES + 1) == 0)
            shell->is_cavity = survey_is_inside_others(
                survey, vec3_lerp(corners[i % 3], triangle_center(corners), 0.1f), shell->group);
    }
    for (const Shell *shell = work->shells; shell < end; shell++)
        if (shell->is_cavity)
            survey->groups.items[shell->group].is_cavity = true;
}

static void add_prism(Moments *moments, const Vec3 corners[3], float thickness) {
    Vec3 lift = vec3_scale(triangle_normal(corners), thickness / 2), top[3], bottom[3];
    for (int32_t i = 0; i < 3; i++) {
        top[i] = vec3_add(corners[i], lift);
        bottom[i] = vec3_sub(corners[i], lift);
    }
    moments_add(moments, top);
    moments_add(moments, (Vec3[]){bottom[0], bottom[2], bottom[1]});
    for (int32_t i = 0, before = 2; i < 3; before = i++) {
        moments_add(moments, (Vec3[]){bottom[before], bottom[i], top[i]});
        moments_add(moments, (Vec3[]){bottom[before], top[i], top[before]});
    }
}

static PartsWeight sum_shells(const Weighing *work, Vec3 origin) {
    const Survey *survey = work->survey;
    Moments filled = {.origin = origin};
    for (const Shell *shell = work->shells; shell < work->shells + work->shell_count; shell++)
        if (!shell->is_cavity && !is_flat(survey, shell))
            moments_add_scaled(&filled, &shell->moments, shell->moments.volume > 0 ? 1 : -1);
    for (int32_t i = 0; i < survey->triangles.count; i++) {
        const SurveyTriangle *triangle = &survey->triangles.items[i];
        float skins = survey->groups.items[triangle->group].is_solid ? 2 : 1;
        if (is_flat(survey, shell_of(work, triangle)))
            add_prism(&filled, triangle->corners, SHEET_THICKNESS * survey->size / skins);
    }
    Moments hollowed = filled;
    for (const Shell *shell = work->shells; shell < work->shells + work->shell_count; shell++)
        if (shell->is_cavity)
            moments_add_scaled(&hollowed, &shell->moments, shell->moments.volume > 0 ? -1 : 1);
    ShapeMass displaced = moments_mass(&filled);
    return (PartsWeight){moments_mass(&hollowed), {displaced.mass, displaced.center}};
}

bool weigh_mesh(Survey *survey, PartsWeight *weight) {
    Weighing work = {survey, .shell_count = survey->skin_count + survey->groups.count};
    work.skins = memory_allocate_items((size_t)survey->skin_count, sizeof *work.skins);
    work.shells = memory_allocate_items((size_t)work.shell_count, sizeof *work.shells);
    bool has_room = work.skins && work.shells;
    *weight = (PartsWeight){0};
    if (has_room && measure_shells(&work, bounds_center(survey->bounds))) {
        find_cavities(&work);
        *weight = sum_shells(&work, bounds_center(survey->bounds));
    }
    memory_free(work.skins);
    memory_free(work.shells);
    return has_room;
}
