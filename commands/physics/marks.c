// Drawing only reads a world.
#include "commands/physics/marks.h"

#include "core/base/elementary.h"
#include "core/collision/planar/outline.h"
#include "core/dynamics/joints/families.h"
#include "core/dynamics/joints/path.h"
#include "core/dynamics/soft/soft.h"
#include "core/dynamics/vehicle/vehicle.h"
#include "tumble/physics.h"

enum {
    COLOR_STATIC = 0x66758C,
    COLOR_KINEMATIC = 0x8F86E8,
    COLOR_SENSOR = 0xF2E85C,
    COLOR_WATER = 0x3E9BE8,
    COLOR_JOINT = 0xF4F1E8,
    COLOR_JOINT_ARM = 0x9AA5B5,
    COLOR_CONTACT = 0xFF4D4D,
    COLOR_BOUNDS = 0xD966D9,
    COLOR_CAST_HIT = 0x6BF06B,
    COLOR_CAST_MISS = 0x4DD2E6,
    RIM_ARC_STEPS = 12,
    PATH_STEPS = 8,
};

// In metres.
#define MARK_LENGTH 0.3f
#define CROSS_REACH 0.06f
#define PLANE_REACH 20.0f

uint32_t marks_mix_colors(uint32_t first, uint32_t second, float share) {
    uint32_t mixed = 0;
    for (uint32_t shift = 0; shift < 24; shift += 8)
        mixed |= (uint32_t)((float)(first >> shift & 255) * (1 - share) + (float)(second >> shift & 255) * share)
                 << shift;
    return mixed;
}

uint32_t marks_shape_color(const World *world, const BodyShape *shape) {
    static const uint32_t palette[] = {0xF2A541, 0xE8655A, 0x4DB6AC, 0x5C9DED, 0xA5CC5B, 0xE98AB8, 0xF0CF5A};
    const Body *body = world_body(world, shape->body);
    if (body->color)
        return body->color & 0xFFFFFF;
    if (shape->sensor)
        return shape->water_density > 0 ? COLOR_WATER : COLOR_SENSOR;
    if (body->type != BODY_DYNAMIC)
        return body->type == BODY_STATIC ? COLOR_STATIC : COLOR_KINEMATIC;
    return marks_mix_colors(palette[shape->body % COUNT_OF(palette)], COLOR_STATIC, body->awake ? 0 : 0.25f);
}

uint32_t marks_wheel_color(const Wheel *wheel, uint32_t gripping) {
    return marks_mix_colors(gripping, COLOR_CONTACT, wheel->skid);
}

Shape marks_wheel_shape(const Wheel *wheel) {
    return (Shape){SHAPE_CYLINDER, .radius = wheel->radius, .half_height = wheel->width / 2};
}

uint32_t marks_soft_color(const World *world, int32_t id) {
    static const uint32_t palette[] = {0x7BD389, 0xE97FA8, 0x6FB7F0, 0xF3C14B};
    const Soft *soft = world_soft(world, id);
    return soft->color ? soft->color & 0xFFFFFF : soft->kind == SOFT_ROPE ? 0xC9A26B : palette[id % COUNT_OF(palette)];
}

static void mark_soft(const World *world, int32_t id, const Marker *marker) {
    const Soft *soft = world_soft(world, id);
    const Particle *particles = soft_particles(world, soft);
    for (const SoftLink *link = soft_links(world, soft); link < soft_links(world, soft) + soft->links.count; link++)
        if (!link->cut)
            marker->line(marker->context, particle_draw_position(world, soft, &particles[link->ends[0]]),
                         particle_draw_position(world, soft, &particles[link->ends[1]]), marks_soft_color(world, id));
}

static void mark_pins(const World *world, const Soft *soft, const Marker *marker) {
    const Particle *particles = soft_particles(world, soft);
    for (int32_t i = 0; i < soft->particles.count; i++)
        if (particles[i].pinned)
            marker->dot(marker->context, particle_draw_position(world, soft, &particles[i]), COLOR_JOINT);
}

int32_t marks_rim(const Shape *shape, int32_t arc_steps, Vec3 points[MARKS_MAX_RIM_POINTS]) {
    if (shape->kind == SHAPE_RECT) {
        for (int32_t i = 0; i < 4; i++)
            points[i] = vec3_mul(shape->half_size, vec3(i % 3 ? 1 : -1, i / 2 ? 1 : -1, 0));
        return 4;
    }
    float half_height = shape->kind == SHAPE_CIRCLE ? 0 : shape->half_height;
    int32_t count = arc_steps + (half_height > 0);
    for (int32_t i = 0; i < count; i++) {
        SineCosine turn = exact_sincos_degrees(180.0 * i / arc_steps);
        points[i] = vec3(shape->radius * (float)turn.cosine, shape->radius * (float)turn.sine + half_height, 0);
        points[i + count] = vec3(-points[i].x, -points[i].y, 0);
    }
    return 2 * count;
}

// A marker that takes points in some pose's space.
typedef struct {
    const Marker *marker;
    Pose pose;
    uint32_t color;
} PosedMarker;

static void pen_line(void *context, Vec3 from, Vec3 to) {
    const PosedMarker *pen = context;
    pen->marker->line(pen->marker->context, pose_apply(pen->pose, from), pose_apply(pen->pose, to), pen->color);
}

static void mark_shape(PosedMarker *pen, const Shape *shape) {
    if (!shape_is_planar(shape->kind)) {
        float reach = shape->kind == SHAPE_PLANE ? PLANE_REACH : SHAPE_MAX_COORDINATE;
        shape_visit_lines(shape, bounds_around(VEC3_ZERO, vec3(reach, reach, reach)), pen_line, pen);
    } else if (shape->kind == SHAPE_EDGE) {
        pen_line(pen, vec3(shape->edge.x1, shape->edge.y1, 0), vec3(shape->edge.x2, shape->edge.y2, 0));
    } else if (shape->kind == SHAPE_POLYGON || shape->kind == SHAPE_CHAIN) {
        const Outline *outline = shape->outline;
        for (int32_t i = 0; i < outline_edge_count(outline); i++)
            pen_line(pen, vec2_to_vec3(outline->points[i]), vec2_to_vec3(outline->points[outline_next(outline, i)]));
    } else {
        Vec3 rim[MARKS_MAX_RIM_POINTS];
        int32_t count = marks_rim(shape, RIM_ARC_STEPS, rim);
        for (int32_t i = 0; i < count; i++)
            pen_line(pen, rim[i], rim[(i + 1) % count]);
        if (shape->kind == SHAPE_CIRCLE)
            pen_line(pen, VEC3_ZERO, vec3(shape->radius, 0, 0));
    }
}

static void mark_bounds(const World *world, const Marker *marker, Bounds box) {
    PosedMarker pen = {marker, POSE_IDENTITY, COLOR_BOUNDS};
    for (int32_t corner = 0; corner < (world->planar ? 4 : 8); corner++) {
        Vec3 from = {corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                     corner & 4 ? box.max.z : box.min.z};
        if (!(corner & 1))
            pen_line(&pen, from, vec3(box.max.x, from.y, from.z));
        if (!(corner & 2))
            pen_line(&pen, from, vec3(from.x, box.max.y, from.z));
        if (!(corner & 4) && !world->planar)
            pen_line(&pen, from, vec3(from.x, from.y, box.max.z));
    }
}

// The body's axes at its centre of mass: X red, Y green, Z blue.
static void mark_center(const World *world, const Marker *marker, Pose pose, Vec3 local_center) {
    static const uint32_t colors[] = {0xFF5050, 0x50E050, 0x5080FF};
    for (int32_t axis = 0; axis < (world->planar ? 2 : 3); axis++) {
        Vec3 tip = vec3_add_scaled(local_center, vec3(axis == 0, axis == 1, axis == 2), MARK_LENGTH);
        pen_line(&(PosedMarker){marker, pose, colors[axis]}, local_center, tip);
    }
}

// A tyre with one spoke, how far its spring has moved, and where it presses on the ground.
static void mark_wheel(const Wheel *wheel, Pose chassis, float fraction, int32_t flags, const Marker *marker) {
    Pose local = wheel_local_pose(wheel, fraction);
    PosedMarker pen = {marker, pose_mul(chassis, local), marks_wheel_color(wheel, COLOR_JOINT_ARM)};
    if (flags & PHYSICS_DRAW_SHAPES) {
        pen_line(&pen, VEC3_ZERO, vec3(0, wheel->radius, 0));
        pen.pose = pose_mul(pen.pose, MARKS_WHEEL_OFFSET);
        Shape tyre = marks_wheel_shape(wheel);
        mark_shape(&pen, &tyre);
    }
    if (flags & PHYSICS_DRAW_JOINTS) {
        pen_line(&(PosedMarker){marker, chassis, COLOR_JOINT_ARM}, wheel->hub, local.position);
        marker->dot(marker->context, pose_apply(chassis, local.position), COLOR_JOINT);
    }
    if (flags & PHYSICS_DRAW_CONTACTS && wheel->load > 0) {
        Vec3 tread = vec3_sub(local.position, vec3(0, wheel->radius, 0));
        pen_line(&(PosedMarker){marker, chassis, COLOR_CONTACT}, tread, vec3_add(tread, vec3(0, MARK_LENGTH, 0)));
        marker->dot(marker->context, pose_apply(chassis, tread), COLOR_CONTACT);
    }
}

static void mark_body(const World *world, int32_t id, int32_t flags, const Marker *marker) {
    const Body *body = world_body(world, id);
    Pose pose = body_draw_pose(world, id);
    for (int32_t i = body->first_shape; i != NO_ID; i = world_shape(world, i)->next) {
        const BodyShape *shape = world_shape(world, i);
        PosedMarker pen = {marker, pose_mul(pose, shape->offset), marks_shape_color(world, shape)};
        if (flags & PHYSICS_DRAW_SHAPES)
            mark_shape(&pen, &shape->geometry);
        if (flags & PHYSICS_DRAW_BOUNDS && shape->geometry.kind != SHAPE_PLANE)
            mark_bounds(world, marker, shape_bounds(&shape->geometry, pen.pose));
    }
    if (flags & PHYSICS_DRAW_CENTERS && body->type != BODY_STATIC)
        mark_center(world, marker, pose, body->local_center);
}

static Vec3 drawn_anchor(const World *world, const Joint *joint, int32_t side) {
    Vec3 anchor = joint_world_frame(world, joint, side).position;
    int32_t body = joint->body[side];
    return body == NO_ID ? anchor
                         : pose_apply(body_draw_pose(world, body), pose_unapply(world_body(world, body)->pose, anchor));
}

// A slider's or a wheel's line of travel.
static void mark_rail(const World *world, const Joint *joint, const Marker *marker) {
    const JointLimit *limit = &joint_detail(world, joint)->linear.limit;
    Pose frame = {drawn_anchor(world, joint, 0), joint_world_frame(world, joint, 0).rotation};
    if (limit->enabled)
        pen_line(&(PosedMarker){marker, frame, COLOR_JOINT_ARM}, vec3(limit->lower, 0, 0), vec3(limit->upper, 0, 0));
}

static void mark_path(const World *world, const Joint *joint, const Marker *marker) {
    Pose carrier = joint->body[0] == NO_ID ? POSE_IDENTITY : body_draw_pose(world, joint->body[0]);
    PosedMarker pen = {marker, pose_mul(carrier, joint->frames[0]), COLOR_JOINT};
    int32_t first = joint_detail(world, joint)->first_knot, knot = first;
    do {
        for (int32_t i = 0; i < PATH_STEPS; i++)
            pen_line(&pen, path_point(world, (PathPlace){knot, (float)i / PATH_STEPS}),
                     path_point(world, (PathPlace){knot, (float)(i + 1) / PATH_STEPS}));
        knot = world_knot(world, knot)->next;
    } while (knot != first && world_knot(world, knot)->next != NO_ID);
}

static void mark_joint(const World *world, const Joint *joint, const Marker *marker) {
    Vec3 path[4] = {drawn_anchor(world, joint, 0)};
    int32_t count = 1;
    for (int32_t i = 0; i < 2 && joint->type == JOINT_PULLEY; i++)
        path[count++] = joint_detail(world, joint)->ground[i];
    path[count++] = drawn_anchor(world, joint, 1);
    if (joint->type == JOINT_SLIDER || joint->type == JOINT_WHEEL)
        mark_rail(world, joint, marker);
    if (joint->type == JOINT_PATH)
        mark_path(world, joint, marker);
    bool is_cord = joint->type == JOINT_DISTANCE || joint->type == JOINT_PULLEY || joint->type == JOINT_MOUSE;
    for (int32_t i = 1; i < count; i++)
        marker->line(marker->context, path[i - 1], path[i], is_cord ? COLOR_JOINT : COLOR_JOINT_ARM);
    for (int32_t i = is_cord ? 0 : count - 1; i < count && joint->type != JOINT_GEAR; i++)
        marker->dot(marker->context, path[i], COLOR_JOINT);
}

static void mark_contact(const World *world, const Contact *contact, const Marker *marker) {
    Vec3 center = world_body(world, contact->ends[1].body)->center;
    for (int32_t id = contact->first_patch; id != NO_ID; id = world->patches.items[id].next) {
        const Patch *patch = &world->patches.items[id];
        for (int32_t i = 0; i < patch->count; i++) {
            Vec3 point = vec3_add(center, patch->points[i].anchor);
            marker->line(marker->context, point, vec3_add_scaled(point, patch->normal, MARK_LENGTH), COLOR_CONTACT);
            marker->dot(marker->context, point, COLOR_CONTACT);
        }
    }
}

static void mark_cast(const CastTrace *cast, const Marker *marker) {
    marker->line(marker->context, cast->from, cast->to, cast->has_hit ? COLOR_CAST_HIT : COLOR_CAST_MISS);
    if (cast->has_hit)
        marker->dot(marker->context, cast->to, COLOR_CAST_HIT);
}

void marks_visit(const PhysicsWorld *world, int32_t flags, const Marker *marker) {
    const World *core = world->core;
    const IntArray *bodies = age_list_ids(&core->body_order);
    if (flags & (PHYSICS_DRAW_SHAPES | PHYSICS_DRAW_BOUNDS | PHYSICS_DRAW_CENTERS))
        for (int32_t i = 0; i < bodies->count; i++)
            if (world_body(core, bodies->items[i])->enabled)
                mark_body(core, bodies->items[i],
                          marks_hide_body(world, bodies->items[i]) ? flags & ~PHYSICS_DRAW_SHAPES : flags, marker);
    for (int32_t id = NO_ID; (id = id_set_next(&core->wheel_ids, id)) != NO_ID;) {
        int32_t body = world_vehicle(core, world_wheel(core, id)->vehicle)->body;
        if (world_body(core, body)->enabled)
            mark_wheel(world_wheel(core, id), body_draw_pose(core, body), body_draw_fraction(core, body),
                       marks_hide_body(world, body) ? flags & ~PHYSICS_DRAW_SHAPES : flags, marker);
    }
    for (int32_t i = 0; i < core->soft_order.count && flags & PHYSICS_DRAW_SHAPES; i++)
        mark_soft(core, core->soft_order.items[i], marker);
    for (int32_t i = 0; i < core->soft_order.count && flags & PHYSICS_DRAW_JOINTS; i++)
        mark_pins(core, world_soft(core, core->soft_order.items[i]), marker);
    const IntArray *joints = age_list_ids(&core->joint_order);
    for (int32_t i = 0; i < joints->count && flags & PHYSICS_DRAW_JOINTS; i++)
        mark_joint(core, world_joint(core, joints->items[i]), marker);
    for (int32_t i = 0; i < core->contacts.count && flags & PHYSICS_DRAW_CONTACTS; i++)
        if (core->contacts.items[i].alive && core->contacts.items[i].touching)
            mark_contact(core, &core->contacts.items[i], marker);
    // A program may cast either before or after its step.
    bool casts_are_fresh = world->cast_step == core->step_count || world->cast_step == core->step_count - 1;
    for (int32_t i = 0; i < world->casts.count && flags & PHYSICS_DRAW_CASTS && casts_are_fresh; i++)
        mark_cast(&world->casts.items[i], marker);
}

typedef struct {
    PhysicsLineArray *lines;
    bool is_planar, has_failed;
} Lister;

static void list_line(void *context, Vec3 from, Vec3 to, uint32_t color) {
    Lister *lister = context;
    if (!lister->has_failed)
        lister->has_failed = !ARRAY_PUSH(lister->lines, (PhysicsLine){from, to, color});
}

static void list_dot(void *context, Vec3 point, uint32_t color) {
    const Lister *lister = context;
    for (int32_t axis = 0; axis < (lister->is_planar ? 2 : 3); axis++) {
        Vec3 reach = vec3_scale(vec3(axis == 0, axis == 1, axis == 2), CROSS_REACH);
        list_line(context, vec3_sub(point, reach), vec3_add(point, reach), color);
    }
}

bool marks_list_lines(const PhysicsWorld *world, int32_t flags, PhysicsLineArray *lines) {
    Lister lister = {.lines = lines, .is_planar = world->core->planar};
    lines->count = 0;
    marks_visit(world, flags, &(Marker){list_line, list_dot, &lister});
    if (lister.has_failed)
        lines->count = 0;
    return !lister.has_failed;
}
