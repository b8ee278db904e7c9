#include "core/render/gather.h"

#include <string.h>

#include "core/render/shadow_view.h"
#include "core/scene/facing.h"
#include "core/scene/morph.h"
#include "core/scene/skin.h"
#include "core/scene/transform.h"

// A pass while it is being gathered.
typedef struct {
    Gatherer *gatherer;
    const DrawPass *pass;
    Affine to_view;
    ViewVolume volume; // what to cull by
    Vec3 camera;       // what entities fade by, and are sorted by
    bool is_shadow;
} Lookout;

static void add_light(DrawList *list, Shown shown) {
    if (list->light_count == DRAW_LIGHT_LIMIT)
        return;
    DrawLight *light = &list->lights[list->light_count++];
    Vec3 direction = vec3_normalize(shown.matrix->linear.z);
    if (shown.entity->light.casts_shadows && list->shadow_count < DRAW_SHADOW_LIMIT && vec3_length(direction) > 0) {
        *light = list->lights[list->shadow_count];
        light = &list->lights[list->shadow_count++];
    }
    *light = (DrawLight){shown.entity->light, shown.matrix->translation, direction};
}

// Keeps the cameras in order: the highest first, and equals as they were made.
static bool add_camera(Gatherer *gatherer, Shown shown) {
    CameraArea area = camera_viewport(shown.entity);
    if (shown.entity->camera.projection == PROJECTION_OFF || area.width <= 0 || area.height <= 0)
        return true;
    if (!ARRAY_PUSH(&gatherer->cameras, shown))
        return false;
    Shown *at = &gatherer->cameras.items[gatherer->cameras.count - 1];
    for (; at > gatherer->cameras.items && at[-1].entity->order < shown.entity->order; at--)
        at[0] = at[-1];
    *at = shown;
    return true;
}

static bool collect(Gatherer *gatherer, DrawList *list, Scene *scene, float tween) {
    gatherer->visuals.count = gatherer->cameras.count = gatherer->mirrors.count = 0;
    bool worked = true;
    for (Entity *entity = scene_first_shown(scene); worked && entity; entity = scene_next_shown(entity)) {
        Shown shown = {.entity = entity, .matrix = entity_tween(entity, tween)};
        switch (entity->kind) {
        case ENTITY_MESH: worked = entity->mesh->surfaces.count == 0 || ARRAY_PUSH(&gatherer->visuals, shown); break;
        case ENTITY_SPRITE:
        case ENTITY_PLANE:
        case ENTITY_TERRAIN: worked = ARRAY_PUSH(&gatherer->visuals, shown); break;
        case ENTITY_CAMERA: worked = add_camera(gatherer, shown); break;
        case ENTITY_MIRROR: worked = ARRAY_PUSH(&gatherer->mirrors, shown); break;
        case ENTITY_LIGHT: add_light(list, shown); break;
        case ENTITY_PIVOT:
        case ENTITY_LISTENER: break;
        }
    }
    return worked;
}

// A skin for whose bones there is no room is left out.
static bool pose_skins(Gatherer *gatherer, DrawList *list, float tween) {
    int32_t kept = 0;
    for (int32_t i = 0; i < gatherer->visuals.count; i++) {
        Shown shown = gatherer->visuals.items[i];
        if (entity_has_skin(shown.entity)) {
            shown.first_bone = list->bones.count;
            int32_t end = shown.first_bone + shown.entity->rig->bones.count;
            if (end > DRAW_BONE_LIMIT)
                continue;
            if (!ARRAY_RESIZE(&list->bones, end))
                return false;
            skin_pose(shown.entity, tween, list->bones.items + shown.first_bone);
            shown.skin_bounds = skin_bounds(shown.entity->mesh, list->bones.items + shown.first_bone);
        }
        gatherer->visuals.items[kept++] = shown;
    }
    gatherer->visuals.count = kept;
    while (list->bones.count % BONES_A_ROW != 0)
        if (!ARRAY_PUSH(&list->bones, AFFINE_IDENTITY))
            return false;
    return true;
}

static float tweened_alpha(const Entity *entity, float tween) {
    float alpha = entity->brush.alpha;
    return tween != 1 && entity->is_captured ? entity->captured_alpha + (alpha - entity->captured_alpha) * tween
                                             : alpha;
}

static float fade(const Entity *entity, float distance) {
    if (!entity->fades || distance <= entity->fade_near)
        return 1;
    return distance >= entity->fade_far ? 0 : (entity->fade_far - distance) / (entity->fade_far - entity->fade_near);
}

// Full-bright things are skies and lamps, which would put everything in the dark.
static bool casts_shadow(const Entity *entity, const Brush *brush) {
    return entity->order == 0 && !(brush->effects & FX_FULL_BRIGHT) && brush_final_blend(brush) == BLEND_AUTOMATIC;
}

static bool add_mesh(const Lookout *lookout, const Shown *shown, const Mesh *mesh, const Affine *matrix) {
    const Entity *entity = shown->entity;
    Affine skin_matrix = {MAT3_IDENTITY, {(float)shown->first_bone, 0, 0}};
    Brush own = entity->brush;
    own.alpha = tweened_alpha(entity, lookout->gatherer->tween);
    float distance = vec3_distance(matrix->translation, lookout->camera);
    for (int32_t i = 0; i < mesh->surfaces.count; i++) {
        Surface *surface = mesh->surfaces.items[i];
        Brush brush = brush_combine(&surface->brush, &own);
        brush.alpha *= fade(entity, distance);
        // It turns with a mirrored eye, and would then show its back.
        if (entity->kind == ENTITY_SPRITE && entity->sprite.view != SPRITE_FIXED)
            brush.effects |= FX_TWO_SIDED;
        if (lookout->is_shadow && !casts_shadow(entity, &brush))
            continue;
        if (!batcher_add(&lookout->gatherer->batcher, surface, &brush,
                         surface_has_skin(surface) ? &skin_matrix : matrix, entity->order, distance))
            return false;
    }
    return true;
}

static bool is_in_view(const Lookout *lookout, const Affine *matrix, Bounds box) {
    Affine to_view = affine_mul(lookout->to_view, *matrix);
    return view_volume_touches(&lookout->volume, &to_view, box);
}

static Bounds cull_box(Mesh *mesh) {
    return mesh->has_cull_box ? mesh->cull_box : mesh_bounds(mesh);
}

static bool add_terrain(const Lookout *lookout, Shown shown) {
    Terrain *terrain = shown.entity->terrain;
    for (int32_t patch = 0; patch < terrain->patches_across * terrain->patches_across; patch++) {
        if (!is_in_view(lookout, shown.matrix, terrain_patch_bounds(terrain, patch)))
            continue;
        const Mesh *mesh =
            terrain_patch_mesh(terrain, patch, terrain_patch_level(terrain, patch, shown.matrix, lookout->camera));
        if (!mesh || !add_mesh(lookout, &shown, mesh, shown.matrix))
            return false;
    }
    return true;
}

static bool add_visual(const Lookout *lookout, Shown shown) {
    Entity *entity = shown.entity;
    Gatherer *gatherer = lookout->gatherer;
    if (tweened_alpha(entity, gatherer->tween) <= 0)
        return true;
    if (entity_has_skin(entity))
        return !is_in_view(lookout, &AFFINE_IDENTITY, shown.skin_bounds) ||
               add_mesh(lookout, &shown, entity->mesh, shown.matrix);
    if (entity_is_morphed(entity) && is_in_view(lookout, shown.matrix, cull_box(entity->mesh)))
        morph_apply(entity);
    if (entity->kind == ENTITY_MESH)
        return !is_in_view(lookout, shown.matrix, cull_box(entity->mesh)) ||
               add_mesh(lookout, &shown, entity->mesh, shown.matrix);
    if (entity->kind == ENTITY_TERRAIN)
        return add_terrain(lookout, shown);
    if (lookout->is_shadow)
        return true;
    if (entity->kind == ENTITY_PLANE)
        return facing_fill_plane(gatherer->plane->surfaces.items[0], entity->plane_segments, shown.matrix,
                                 &lookout->pass->eye, &lookout->volume) &&
               add_mesh(lookout, &shown, gatherer->plane, shown.matrix);
    Affine matrix = facing_sprite_matrix(&entity->sprite, shown.matrix, &lookout->pass->eye);
    return !is_in_view(lookout, &matrix, mesh_bounds(gatherer->sprite)) ||
           add_mesh(lookout, &shown, gatherer->sprite, &matrix);
}

// `camera` is NULL unless the pass is a shadow's.
static bool add_pass(Gatherer *gatherer, DrawList *list, DrawPass pass, const DrawPass *camera) {
    Lookout lookout = {
        gatherer,      &pass, affine_inverse(pass.eye), pass.volume, (camera ? camera : &pass)->eye.translation,
        camera != NULL};
    if (lookout.is_shadow && pass.volume.is_orthographic)
        lookout.volume.near_range = -FLT_MAX; // however far towards the sun it is, a thing casts a shadow
    for (int32_t i = 0; i < gatherer->visuals.count; i++)
        if (!add_visual(&lookout, gatherer->visuals.items[i]))
            return false;
    if (!batcher_finish_pass(&gatherer->batcher, &pass.batches))
        return false;
    if (lookout.is_shadow)
        return pass.batches.count == 0 || ARRAY_PUSH(&list->passes, pass);
    for (int32_t i = pass.batches.first; i < list->batches.count; i++) {
        const DrawBatch *batch = &list->batches.items[i];
        list->triangle_count +=
            (int64_t)batch->instances.count * list->styles.items[batch->style].geometry->triangle_count;
    }
    return ARRAY_PUSH(&list->passes, pass);
}

static Bounds caster_bounds(const Gatherer *gatherer) {
    Bounds all = BOUNDS_EMPTY;
    for (int32_t i = 0; i < gatherer->visuals.count; i++) {
        Entity *entity = gatherer->visuals.items[i].entity;
        if ((entity->kind != ENTITY_MESH && entity->kind != ENTITY_TERRAIN) || !casts_shadow(entity, &entity->brush))
            continue;
        Bounds own = entity->kind == ENTITY_MESH ? cull_box(entity->mesh) : terrain_bounds(entity->terrain);
        const Shown *shown = &gatherer->visuals.items[i];
        all = bounds_union(all, entity_has_skin(entity) ? shown->skin_bounds : affine_bounds(*shown->matrix, own));
    }
    return all;
}

static bool add_shadows(Gatherer *gatherer, DrawList *list, DrawShot *shot, const DrawPass *camera) {
    Bounds casters = list->shadow_count > 0 ? caster_bounds(gatherer) : BOUNDS_EMPTY;
    if (!(casters.min.x <= casters.max.x))
        return true;
    for (int32_t light = 0; light < list->shadow_count; light++) {
        DrawPass views[SHADOW_VIEW_LIMIT];
        int32_t count = shadow_views(&list->lights[light], camera, casters, views), first = list->passes.count;
        for (int32_t i = 0; i < count; i++)
            if (!add_pass(gatherer, list, views[i], camera))
                return false;
        shot->shadows[light] = (DrawRange){first, list->passes.count - first};
    }
    return true;
}

static DrawPass reflected(DrawPass pass, const Affine *mirror) {
    Affine flip = {mat3_diagonal(vec3(1, -1, 1)), VEC3_ZERO};
    pass.eye = affine_mul(affine_mul(affine_mul(*mirror, flip), affine_inverse(*mirror)), pass.eye);
    pass.is_mirrored = true;
    return pass;
}

static bool add_shot(Gatherer *gatherer, DrawList *list, Shown camera) {
    DrawShot shot = {.camera = camera.entity->camera, .viewport = camera_viewport(camera.entity)};
    if (shot.camera.has_sky && !shot.camera.has_fog_color)
        shot.camera.fog_color = camera.entity->scene->sky.horizon;
    DrawPass direct = {.eye = *camera.matrix, .volume = camera_volume(camera.entity)};
    if (direct.volume.far_range > direct.volume.near_range) {
        if (!add_shadows(gatherer, list, &shot, &direct))
            return false;
        shot.passes = (DrawRange){list->passes.count, gatherer->mirrors.count + 1};
        for (int32_t i = 0; i < gatherer->mirrors.count; i++)
            if (!add_pass(gatherer, list, reflected(direct, gatherer->mirrors.items[i].matrix), NULL))
                return false;
        if (!add_pass(gatherer, list, direct, NULL))
            return false;
    }
    return ARRAY_PUSH(&list->shots, shot);
}

// Whether the viewports that are cleared before anything is drawn in them leave no pixel out. Split screens count.
static bool covers_screen(const DrawList *list, const Scene *scene) {
    PixelRect screen = pixel_rect(0, 0, scene->screen_width, scene->screen_height), earlier[4];
    int64_t left = (int64_t)scene->screen_width * scene->screen_height;
    for (int32_t i = 0; left > 0 && i < list->shots.count && i < COUNT_OF(earlier); i++) {
        const DrawShot *shot = &list->shots.items[i];
        CameraArea area = shot->viewport;
        earlier[i] = pixel_rect_intersect(screen, pixel_rect(area.x, area.y, area.width, area.height));
        if (!shot->camera.clears_color || !shot->camera.clears_depth || pixel_rect_is_empty(earlier[i]))
            return false;
        for (int32_t k = 0; k < i; k++)
            if (!pixel_rect_is_empty(pixel_rect_intersect(earlier[k], earlier[i])))
                return false;
        left -= (int64_t)(earlier[i].right - earlier[i].left) * (earlier[i].bottom - earlier[i].top);
    }
    return left <= 0;
}

static bool make_scratch_meshes(Gatherer *gatherer) {
    gatherer->sprite = gatherer->sprite ? gatherer->sprite : facing_sprite_mesh();
    gatherer->plane = gatherer->plane ? gatherer->plane : mesh_create();
    return gatherer->sprite && gatherer->plane &&
           (gatherer->plane->surfaces.count > 0 || mesh_add_surface(gatherer->plane, NULL));
}

static bool fill_list(Gatherer *gatherer, DrawList *list, Scene *scene, float tween) {
    gatherer->tween = tween;
    if (!make_scratch_meshes(gatherer) || !collect(gatherer, list, scene, tween) ||
        !pose_skins(gatherer, list, tween) || !ARRAY_RESIZE(&list->lines, scene->lines.count))
        return false;
    for (int32_t i = 0; i < gatherer->cameras.count; i++)
        if (!add_shot(gatherer, list, gatherer->cameras.items[i]))
            return false;
    if (scene->lines.count > 0)
        memcpy(list->lines.items, scene->lines.items, (size_t)scene->lines.count * sizeof(WireLine));
    scene->lines.count = 0;
    list->ambient = scene->ambient;
    list->sky = scene->sky;
    list->is_wireframe = scene->is_wireframe;
    list->covers_screen = covers_screen(list, scene);
    return true;
}

DrawList *gather_scene(Gatherer *gatherer, AssetStore *assets, Scene *scene, float tween) {
    DrawList *list = memory_allocate(sizeof *list);
    if (!list)
        return NULL;
    asset_store_collect(assets);
    batcher_begin_list(&gatherer->batcher, assets, list);
    if (fill_list(gatherer, list, scene, tween))
        return list;
    draw_list_free(list);
    return NULL;
}

void gatherer_free(Gatherer *gatherer) {
    batcher_free(&gatherer->batcher);
    ARRAY_FREE(&gatherer->visuals);
    ARRAY_FREE(&gatherer->cameras);
    ARRAY_FREE(&gatherer->mirrors);
    mesh_release(gatherer->sprite);
    mesh_release(gatherer->plane);
    *gatherer = (Gatherer){0};
}
