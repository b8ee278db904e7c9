// Each triangle's corners go to the bones that move them most. Then the bone with the least skin joins its parent, again
// and again, which makes hands of fingers and one chest of collar bones and ribs. Skin is measured by area, as faces and
// fingers have far more vertices than their share.
#include "commands/physics/ragdoll/skeleton.h"

#include "core/base/key_map.h"
#include "core/dynamics/id_set.h"
#include "core/scene/skin.h"
#include "core/scene/transform.h"

// Bones join until there are no more parts than this, and none has less than the share of the skin.
enum { USUAL_PART_COUNT = 18 };
#define LEAST_AREA_SHARE 0.008f

typedef struct {
    Entity *entity;
    int32_t parent;
    int32_t joined; // the bone that it has joined, or itself
    int32_t limb;   // or NO_ID
    float area;     // with that of those that have joined it
    float area_within;
    Vec3 middle;        // of its own skin
    bool is_below_skin; // an ancestor has skin
} Bone;

typedef struct {
    Vec3 point;
    float area;
    int32_t bone;
} SkinPoint;

typedef struct {
    ARRAY(Bone) bones; // every entity of the model, parents first
    KeyMap places;     // from an entity's address to its place among those, from 1
    ARRAY(SkinPoint) points;
    ARRAY(Affine) maps;
    float area;
} Survey;

Rig *skeleton_animator(Entity *model) {
    for (Entity *at = model; at; at = entity_next(at, model))
        if (at->rig && at->rig->is_animator)
            return at->rig;
    return NULL;
}

// NO_ID for one that is not in the model.
static int32_t place_of(const Survey *survey, const Entity *entity) {
    return entity ? key_map_get(&survey->places, (uintptr_t)entity) - 1 : NO_ID;
}

static bool list_bones(Survey *survey, Entity *model) {
    for (Entity *at = model; at; at = entity_next(at, model)) {
        Bone bone = {at, at == model ? NO_ID : place_of(survey, at->parent), survey->bones.count, .limb = NO_ID};
        if (!ARRAY_PUSH(&survey->bones, bone) || !key_map_set(&survey->places, (uintptr_t)at, survey->bones.count))
            return false;
    }
    return true;
}

static SkinPoint point_of(const Survey *survey, Entity *entity, const Surface *surface, int32_t index) {
    if (!entity_has_skin(entity) || !surface_has_skin(surface))
        return (SkinPoint){affine_apply(*entity_world_matrix(entity), surface->vertices.items[index].position), 0,
                           place_of(survey, entity)};
    const SkinVertex *vertex = &surface->skin.items[index];
    int32_t strongest = 0;
    for (int32_t i = 1; i < SKIN_VERTEX_BONES; i++)
        strongest = vertex->weights[i] > vertex->weights[strongest] ? i : strongest;
    return (SkinPoint){skin_vertex_position(vertex, survey->maps.items), 0,
                       place_of(survey, rig_list_entity(&entity->rig->bones, vertex->bones[strongest]))};
}

static bool add_surface(Survey *survey, Entity *entity, const Surface *surface) {
    int32_t first = survey->points.count;
    if (!ARRAY_RESERVE(&survey->points, (int64_t)first + surface->vertices.count))
        return false;
    for (int32_t i = 0; i < surface->vertices.count; i++)
        ARRAY_PUSH_RESERVED(&survey->points, point_of(survey, entity, surface, i));
    for (int32_t i = 0; i < surface->triangles.count; i++) {
        if (!surface_triangle_is_whole(surface, surface->triangles.items[i]))
            continue;
        const int32_t *corners = surface->triangles.items[i].corners;
        SkinPoint *points = survey->points.items + first;
        Vec3 start = points[corners[0]].point;
        float share = vec3_length(vec3_cross(vec3_sub(points[corners[1]].point, start),
                                             vec3_sub(points[corners[2]].point, start))) /
                      6;
        for (int32_t k = 0; isfinite(share) && k < 3; k++)
            points[corners[k]].area += points[corners[k]].bone == NO_ID ? 0 : share;
    }
    return true;
}

// What a skinned model carries in its hands is no part of it, and nor is what is hidden.
static bool gather_skin(Survey *survey, Entity *model) {
    bool has_skin = false;
    for (Entity *at = model; at; at = entity_next(at, model))
        has_skin |= entity_has_skin(at);
    for (Entity *at = model; at; at = at != model && at->is_hidden ? entity_skip(at, model) : entity_next(at, model)) {
        if (at->kind != ENTITY_MESH || (at != model && at->is_hidden) || has_skin != entity_has_skin(at))
            continue;
        if (has_skin && !ARRAY_RESIZE(&survey->maps, at->rig->bones.count))
            return false;
        if (has_skin)
            skin_pose(at, 1, survey->maps.items);
        for (int32_t i = 0; i < at->mesh->surfaces.count; i++)
            if (!add_surface(survey, at, at->mesh->surfaces.items[i]))
                return false;
    }
    for (int32_t i = 0; i < survey->points.count; i++) {
        SkinPoint point = survey->points.items[i];
        if (point.area > 0) {
            Bone *bone = &survey->bones.items[point.bone];
            bone->area += point.area;
            bone->middle = vec3_lerp(bone->middle, point.point, point.area / bone->area);
            survey->area += point.area;
        }
    }
    return true;
}

static int32_t group_of(const Survey *survey, int32_t bone) {
    Bone *bones = survey->bones.items;
    while (bones[bone].joined != bone)
        bone = bones[bone].joined = bones[bones[bone].joined].joined;
    return bone;
}

static bool is_part(const Survey *survey, int32_t bone) {
    return survey->bones.items[bone].joined == bone && survey->bones.items[bone].area > 0;
}

static void join_parent(const Survey *survey, int32_t index) {
    Bone *bone = &survey->bones.items[index];
    bone->joined = group_of(survey, bone->parent);
    survey->bones.items[bone->joined].area += bone->area;
}

// The first pass, from the tips inward, leaves at most 1 / LEAST_AREA_SHARE that can join, so the second is quick.
static bool join_small_bones(const Survey *survey) {
    Bone *bones = survey->bones.items;
    for (int32_t i = 0; i < survey->bones.count; i++) {
        bones[i].is_below_skin = i > 0 && (bones[bones[i].parent].area > 0 || bones[bones[i].parent].is_below_skin);
        // A few stray vertices do not make a body of the point between the feet.
        if (!bones[i].is_below_skin && bones[i].entity->children.first &&
            bones[i].area < LEAST_AREA_SHARE * survey->area)
            bones[i].area = 0;
    }
    IntArray parts = {0};
    int32_t top_count = 0;
    for (int32_t i = survey->bones.count - 1; i >= 0; i--) {
        bones[i].area_within += bones[i].area;
        if (bones[i].is_below_skin && bones[i].area < LEAST_AREA_SHARE * survey->area) {
            bones[i].area_within -= bones[i].area;
            join_parent(survey, i);
        } else if (!bones[i].is_below_skin) {
            top_count += bones[i].area > 0;
        } else if (!ARRAY_PUSH(&parts, i)) {
            ARRAY_FREE(&parts);
            return false;
        }
        if (i > 0)
            bones[bones[i].parent].area_within += bones[i].area_within;
    }
    while (parts.count > 0 && parts.count + min_int(top_count, USUAL_PART_COUNT / 2) > USUAL_PART_COUNT) {
        int32_t least = 0;
        for (int32_t i = 1; i < parts.count; i++)
            least = bones[parts.items[i]].area < bones[parts.items[least]].area ? i : least;
        join_parent(survey, parts.items[least]);
        ARRAY_REMOVE_SWAP(&parts, least);
    }
    ARRAY_FREE(&parts);
    return true;
}

static void add_limbs_within(const Survey *survey, Skeleton *skeleton, int32_t top) {
    Bone *bones = survey->bones.items;
    for (int32_t i = top; i < survey->bones.count && (i == top || bones[i].parent >= top); i++) {
        if (!is_part(survey, i) || skeleton->count == RAGDOLL_PART_LIMIT)
            continue;
        bones[i].limb = skeleton->count++;
        skeleton->limbs[bones[i].limb] =
            (Limb){.bone = bones[i].entity,
                   .parent = i == top ? NO_ID : bones[group_of(survey, bones[i].parent)].limb,
                   .pose = entity_drawn_pose(bones[i].entity)};
    }
}

// A skeleton may be several trees, as when hips without skin carry a spine and two legs. The largest comes first.
static void list_limbs(const Survey *survey, Skeleton *skeleton) {
    const Bone *bones = survey->bones.items;
    while (skeleton->count < RAGDOLL_PART_LIMIT) {
        int32_t largest = NO_ID;
        for (int32_t i = 0; i < survey->bones.count; i++)
            if (is_part(survey, i) && !bones[i].is_below_skin && bones[i].limb == NO_ID &&
                (largest == NO_ID || bones[i].area_within > bones[largest].area_within))
                largest = i;
        if (largest == NO_ID || (skeleton->count > 0 && bones[largest].area_within < LEAST_AREA_SHARE * survey->area))
            return;
        add_limbs_within(survey, skeleton, largest);
    }
}

static int32_t limb_of(const Survey *survey, const SkinPoint *point) {
    return point->area > 0 ? survey->bones.items[group_of(survey, point->bone)].limb : NO_ID;
}

Vec3 limb_direction(int32_t corner) {
    int32_t cell = corner + (corner >= LIMB_CORNERS / 2), x = cell % 3, y = cell / 3 % 3, z = cell / 9;
    return vec3((float)x - 1, (float)y - 1, (float)z - 1);
}

static void measure_limb(const Survey *survey, Limb *limb, int32_t index, Bounds *all) {
    Vec3 directions[LIMB_CORNERS];
    float reaches[LIMB_CORNERS], area = 0;
    for (int32_t k = 0; k < LIMB_CORNERS; k++) {
        directions[k] = quat_rotate(limb->pose.rotation, limb_direction(k));
        reaches[k] = -FLT_MAX;
    }
    for (int32_t i = 0; i < survey->points.count; i++) {
        const SkinPoint *point = &survey->points.items[i];
        if (limb_of(survey, point) != index)
            continue;
        area += point->area;
        limb->middle = vec3_lerp(limb->middle, point->point, point->area / area);
        *all = bounds_include(*all, point->point);
        for (int32_t k = 0; k < LIMB_CORNERS; k++) {
            float reach = vec3_dot(vec3_sub(point->point, limb->pose.position), directions[k]);
            if (reach > reaches[k]) {
                reaches[k] = reach;
                limb->corners[k] = point->point;
            }
        }
    }
    Vec3 axis = vec3_normalize(vec3_sub(limb->middle, limb->pose.position));
    for (int32_t k = 0; k < LIMB_CORNERS; k++) {
        Vec3 offset = vec3_sub(limb->corners[k], limb->pose.position);
        limb->length = max_float(limb->length, vec3_dot(offset, axis));
        limb->width = max_float(limb->width, 2 * vec3_length(vec3_cross(offset, axis)));
    }
}

// The top of a later tree hangs from whichever earlier limb has skin nearest to it.
static int32_t nearest_limb(const Survey *survey, const Skeleton *skeleton, int32_t index) {
    int32_t nearest = 0;
    float least = FLT_MAX;
    for (int32_t i = 0; i < survey->points.count; i++) {
        int32_t limb = limb_of(survey, &survey->points.items[i]);
        if (limb == NO_ID || limb >= index)
            continue;
        float distance = vec3_distance(survey->points.items[i].point, skeleton->limbs[index].pose.position);
        if (distance < least) {
            least = distance;
            nearest = limb;
        }
    }
    return nearest;
}

static void measure_limbs(const Survey *survey, Skeleton *skeleton) {
    Bounds all = BOUNDS_EMPTY;
    for (int32_t i = 0; i < skeleton->count; i++) {
        Limb *limb = &skeleton->limbs[i];
        measure_limb(survey, limb, i, &all);
        if (i > 0 && limb->parent == NO_ID)
            limb->parent = nearest_limb(survey, skeleton, i);
        if (i > 0)
            skeleton->limbs[limb->parent].child_count++;
        skeleton->size = vec3_greatest(bounds_size(all));
    }
}

static bool find_riders(const Survey *survey, Skeleton *skeleton) {
    for (int32_t i = 0; i < survey->bones.count && skeleton->count > 0; i++) {
        const Bone *bone = &survey->bones.items[i];
        if (!is_part(survey, i) || bone->is_below_skin || bone->limb != NO_ID)
            continue;
        Rider rider = {bone->entity, 0};
        float least = FLT_MAX;
        for (int32_t k = 0; k < skeleton->count * LIMB_CORNERS; k++) {
            float distance = vec3_distance(skeleton->limbs[k / LIMB_CORNERS].corners[k % LIMB_CORNERS], bone->middle);
            rider.limb = distance < least ? k / LIMB_CORNERS : rider.limb;
            least = min_float(distance, least);
        }
        if (!rig_of(bone->entity) || !ARRAY_PUSH(&skeleton->riders, rider))
            return false;
    }
    return true;
}

bool skeleton_find(Entity *model, Skeleton *skeleton) {
    Survey survey = {0};
    *skeleton = (Skeleton){0};
    bool worked = list_bones(&survey, model) && gather_skin(&survey, model) && join_small_bones(&survey);
    if (worked) {
        list_limbs(&survey, skeleton);
        measure_limbs(&survey, skeleton);
        worked = find_riders(&survey, skeleton);
    }
    ARRAY_FREE(&survey.bones);
    ARRAY_FREE(&survey.points);
    ARRAY_FREE(&survey.maps);
    key_map_free(&survey.places);
    return worked;
}
