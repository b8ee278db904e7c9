#include "commands/tools/stage/stage.h"

#include "commands/graphics/display.h"
#include "commands/physics/marks.h"
#include "commands/physics/shape_mesh.h"
#include "commands/tools/stage/soft_props.h"
#include "core/dynamics/vehicle/vehicle.h"
#include "core/render/smooth.h"
#include "core/scene/transform.h"
#include "tumble/graphics.h"
#include "tumble/physics.h"
#include "tumble/scene.h"

enum { CHECKS_SIZE = 64, TEXTURE_COLORED_AND_MIPMAPPED = 1 + 8, FOG_LINEAR = 1 };

static const Vec3 SKY = {176, 198, 222};
static const uint32_t MARK = 0xFFD640, TYRE = 0x585C66;
static const float SENSOR_ALPHA = 0.3f, DISABLED_ALPHA = 0.15f, CHECKS_METRES = 4;

static int32_t create_checks(void) {
    int32_t texture = CreateTexture(CHECKS_SIZE, CHECKS_SIZE, TEXTURE_COLORED_AND_MIPMAPPED, 1);
    SetBuffer(TextureBuffer(texture, 0));
    ClsColor(255, 255, 255);
    Cls();
    Color(224, 224, 224);
    Rect(0, 0, CHECKS_SIZE / 2, CHECKS_SIZE / 2, true);
    Rect(CHECKS_SIZE / 2, CHECKS_SIZE / 2, CHECKS_SIZE / 2, CHECKS_SIZE / 2, true);
    SetBuffer(BackBuffer());
    ScaleTexture(texture, CHECKS_METRES, CHECKS_METRES);
    return texture;
}

void stage_open(Stage *stage) {
    *stage = (Stage){.checks = create_checks()};
    stage->camera = CreateCamera(0);
    CameraClsColor(stage->camera, SKY.x, SKY.y, SKY.z);
    CameraFogColor(stage->camera, SKY.x, SKY.y, SKY.z);
    CameraFogMode(stage->camera, FOG_LINEAR);
    stage->sun = CreateLight(1, 0);
    RotateEntity(stage->sun, 58, -20, 0, false);
    LightColor(stage->sun, 165, 162, 152);
    LightShadows(stage->sun, true);
    AmbientLight(112, 116, 126);
}

static void remove_prop(Prop *prop) {
    if (!prop->entity)
        return;
    FreeEntity(prop->entity);
    shape_release(&prop->geometry);
    prop->entity = 0;
}

void stage_close(Stage *stage) {
    for (int32_t id = 0; id < stage->props.count; id++)
        if (stage->props.items[id].entity)
            shape_release(&stage->props.items[id].geometry);
    ARRAY_FREE(&stage->props);
    ARRAY_FREE(&stage->softs);
    ARRAY_FREE(&stage->tyres);
}

static bool suits(const Prop *prop, const Shape *geometry, bool is_checked) {
    return prop->entity && prop->is_checked == is_checked && shape_meshes_match(&prop->geometry, geometry);
}

// A run of like shapes shares one mesh.
static int32_t create_entity(const Stage *stage, int32_t id, const Shape *geometry, bool is_checked) {
    enum { LOOK_BACK = 8 };
    for (int32_t other = max_int(id - LOOK_BACK, 0); other < id; other++)
        if (suits(&stage->props.items[other], geometry, is_checked))
            return CopyEntity(stage->props.items[other].entity, 0);
    int32_t entity = shape_mesh_create(geometry);
    if (entity && is_checked)
        EntityTexture(entity, stage->checks, 0, 0);
    return entity;
}

static bool place_prop(Stage *stage, const World *world, int32_t id, int32_t marked_body) {
    Prop *prop = &stage->props.items[id];
    const BodyShape *shape = world_shape(world, id);
    const Body *body = world_body(world, shape->body);
    bool is_checked = body->type == BODY_STATIC && !shape->sensor;
    if (!suits(prop, &shape->geometry, is_checked)) {
        remove_prop(prop);
        *prop = (Prop){create_entity(stage, id, &shape->geometry, is_checked), is_checked, shape->geometry};
        if (!prop->entity)
            return false;
        shape_retain(&prop->geometry);
    }
    shape_mesh_paint(prop->entity,
                     marks_mix_colors(marks_shape_color(world, shape), MARK, shape->body == marked_body ? 0.95f : 0));
    EntityAlpha(prop->entity, !body->enabled ? DISABLED_ALPHA : shape->sensor ? SENSOR_ALPHA : 1);
    entity_follow_body(handle_find(prop->entity).object, body_shape_pose(world, shape));
    return true;
}

static bool place_tyre(Stage *stage, const World *world, int32_t id) {
    Prop *prop = &stage->tyres.items[id];
    const Wheel *wheel = world_wheel(world, id);
    const Body *chassis = world_body(world, world_vehicle(world, wheel->vehicle)->body);
    Shape geometry = marks_wheel_shape(wheel);
    if (!suits(prop, &geometry, false)) {
        remove_prop(prop);
        bool is_like_last = id > 0 && suits(prop - 1, &geometry, false);
        *prop = (Prop){is_like_last ? CopyEntity(prop[-1].entity, 0) : shape_mesh_create(&geometry), false, geometry};
        if (!prop->entity)
            return false;
    }
    shape_mesh_paint(prop->entity, marks_wheel_color(wheel, TYRE));
    EntityAlpha(prop->entity, chassis->enabled ? 1 : DISABLED_ALPHA);
    Pose pose = pose_mul(pose_mul(chassis->pose, wheel_local_pose(wheel, 1)), MARKS_WHEEL_OFFSET);
    entity_follow_body(handle_find(prop->entity).object, pose);
    return true;
}

static bool place_tyres(Stage *stage, const World *world) {
    while (stage->tyres.count < world->wheels.count)
        if (!ARRAY_PUSH(&stage->tyres, (Prop){0}))
            return false;
    for (int32_t id = 0; id < stage->tyres.count; id++) {
        if (!id_set_has(&world->wheel_ids, id))
            remove_prop(&stage->tyres.items[id]);
        else if (!place_tyre(stage, world, id))
            return false;
    }
    return true;
}

static bool draw_solid(Stage *stage, const PhysicsWorld *world, const View *view, int32_t marked_body, int32_t lines) {
    const World *core = world->core;
    while (stage->props.count < core->shapes.count)
        if (!ARRAY_PUSH(&stage->props, (Prop){0}))
            return false;
    for (int32_t id = 0; id < stage->props.count; id++) {
        if (!id_set_has(&core->shape_ids, id))
            remove_prop(&stage->props.items[id]);
        else if (!place_prop(stage, core, id, marked_body))
            return false;
    }
    if (!place_tyres(stage, core) || !soft_props_place(&stage->softs, core))
        return false;
    view_place_camera(view, stage->camera);
    if (lines)
        DrawPhysicsWorld(world->handle, lines);
    RenderWorld(1);
    return true;
}

static void draw_planar(const PhysicsWorld *world, const View *view, int32_t marked_body, int32_t lines) {
    Vec3 corner = view_point_at(view, 0, 0);
    float scale = view_scale(view);
    ClsColor(24, 28, 38);
    Cls();
    PhysicsWorldView(world->handle, corner.x * world->pixels_per_metre, corner.y * world->pixels_per_metre,
                     scale / world->pixels_per_metre);
    DrawPhysicsWorld(world->handle, lines | PHYSICS_DRAW_SHAPES);
    if (marked_body == NO_ID)
        return;
    Bounds bounds = body_bounds(world->core, marked_body);
    Vec3 low = vec3_scale(vec3_sub(bounds.min, corner), scale), high = vec3_scale(vec3_sub(bounds.max, corner), scale);
    const CanvasPoint box[] = {{low.x, low.y}, {high.x, low.y}, {high.x, high.y}, {low.x, high.y}};
    smooth_outline(display_canvas(), box, COUNT_OF(box), true, 2, PIXEL_OPAQUE | MARK);
}

bool stage_draw(Stage *stage, const PhysicsWorld *world, const View *view, int32_t marked_body, int32_t lines) {
    if (!world->core->planar)
        return draw_solid(stage, world, view, marked_body, lines);
    draw_planar(world, view, marked_body, lines);
    return true;
}
