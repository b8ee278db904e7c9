#include "commands/tools/editor/overlay.h"

#include "commands/graphics/display.h"
#include "commands/physics/marks.h"
#include "commands/tools/editor/adding.h"
#include "commands/tools/editor/lens.h"
#include "commands/tools/editor/model/game_screen.h"
#include "core/base/elementary.h"
#include "core/collision/planar/outline.h"
#include "core/dynamics/soft/soft.h"
#include "tumble/graphics.h"
#include "tumble/physics.h"
#include "tumble/scene.h"

#define GRID_COLOR 0x0EFFFFFFu
#define ORIGIN_COLOR 0x48FFFFFFu
#define HIDDEN_COLOR 0x50FFFFFFu
#define SCREEN_COLOR 0xC07BC4FFu
#define JOINT_COLOR 0xFFFF9A3Cu
#define LIMIT_COLOR 0xFFE070FFu
#define SOLID_SIDE_COLOR 0xFF7BD88Fu
#define RIM_COLOR 0xFF10131Au

enum { LEAST_GRID_PIXELS = 16, FLOOR_LINES = 10, ARC_STEPS = 32, TICK_PIXELS = 7, TICK_SPACING = 24, TICK_LIMIT = 200 };

static const float WHOLE_TURN = (float)(2 * PI_DOUBLE);
static const Pixel AXIS_COLORS[] = {0xFFFF5050u, 0xFF40D040u, 0xFF4070FFu};

static void draw_segment(const Editor *editor, Vec3 from, Vec3 to, float thickness, Pixel color) {
    CanvasPoint a, b;
    if (lens_project(editor, from, &a) && lens_project(editor, to, &b))
        smooth_line(display_canvas(), a, b, thickness * ui_scale(), color);
}

static void draw_dot(const Editor *editor, Vec3 point, float radius, bool is_square, Pixel color) {
    CanvasPoint at;
    if (!lens_project(editor, point, &at))
        return;
    for (int32_t layer = 1; layer >= 0; layer--) {
        float reach = (radius + (float)layer) * ui_scale();
        if (is_square)
            smooth_rect(display_canvas(), at.x - reach, at.y - reach, 2 * reach, 2 * reach, layer ? RIM_COLOR : color);
        else
            smooth_disc(display_canvas(), at, reach, layer ? RIM_COLOR : color);
    }
}

static void draw_arc(const Editor *editor, Vec3 centre, Vec3 axis, Vec3 arm, float angle, Pixel color) {
    Quat step = quat_from_axis_angle(axis, clamp_float(angle, -WHOLE_TURN, WHOLE_TURN) / ARC_STEPS);
    for (int32_t i = 0; i < ARC_STEPS; i++) {
        Vec3 next = quat_rotate(step, arm);
        draw_segment(editor, vec3_add(centre, arm), vec3_add(centre, next), 1.5f, color);
        arm = next;
    }
}

// The grid's step, or a multiple that is not too dense to look at.
static float visible_grid(const Editor *editor, float least_pixels) {
    float step = editor_grid(editor);
    for (int32_t i = 0; step < least_pixels * lens_pixel_size(editor); i++)
        step *= i % 2 ? 2 : 5;
    return step;
}

static void draw_planar_grid(const Editor *editor) {
    float step = visible_grid(editor, LEAST_GRID_PIXELS), pixel = lens_pixel_size(editor) / ui_scale();
    float width = (float)display_width(), height = (float)display_height();
    Vec3 corner = vec3_scale(view_point_at(&editor->view, 0, 0), model_scale(&editor->model));
    Vec3 first = snap_to_grid(corner, step);
    for (int32_t i = 0; (float)i * step < max_float(width, height) * pixel; i++) {
        float x = first.x + (float)i * step, y = first.y + (float)i * step;
        smooth_rect(display_canvas(), floorf((x - corner.x) / pixel + 0.01f), 0, 1, height,
                    fabsf(x) < step / 2 ? ORIGIN_COLOR : GRID_COLOR);
        smooth_rect(display_canvas(), 0, floorf((y - corner.y) / pixel + 0.01f), width, 1,
                    fabsf(y) < step / 2 ? ORIGIN_COLOR : GRID_COLOR);
    }
}

static void add_strip(int32_t surface, Vec3 middle, Vec3 along, Vec3 across, Vec3 color) {
    for (int32_t corner = 0; corner < 4; corner++) {
        Vec3 at = vec3_add_scaled(vec3_add_scaled(middle, along, corner < 2 ? -1 : 1), across, corner % 3 ? 1 : -1);
        int32_t vertex = AddVertex(surface, at.x, at.y, at.z, 0, 0, 1);
        VertexColor(surface, vertex, color.x, color.y, color.z, 1);
        if (corner >= 2)
            AddTriangle(surface, vertex - corner, vertex - 1, vertex);
    }
}

// It is a mesh, because DrawPhysicsLine's lines show through what is in front of them.
void overlay_draw_floor(Editor *editor) {
    enum { UNLIT_COLORED_AND_TWO_SIDED = 1 + 2 + 16 };
    if (handle_find(editor->floor_grid).object)
        FreeEntity(editor->floor_grid);
    if (model_is_planar(&editor->model) || editor->running.world)
        return;
    editor->floor_grid = CreateMesh(0);
    int32_t surface = CreateSurface(editor->floor_grid, 0);
    EntityFX(editor->floor_grid, UNLIT_COLORED_AND_TWO_SIDED);
    EntityAlpha(editor->floor_grid, 0.8f);
    float step = visible_grid(editor, 4 * LEAST_GRID_PIXELS), reach = FLOOR_LINES * step, lift = step / 200;
    float half_width = 0.7f * lens_pixel_size(editor);
    Vec3 centre = snap_to_grid(editor->view.focus, step);
    for (int32_t i = -FLOOR_LINES; i <= FLOOR_LINES; i++) {
        float x = centre.x + (float)i * step, z = centre.z + (float)i * step;
        add_strip(surface, vec3(centre.x, lift, z), vec3(reach, 0, 0), vec3(0, 0, half_width),
                  vec3(fabsf(z) < step / 2 ? 210 : 130, 140, 155));
        add_strip(surface, vec3(x, lift, centre.z), vec3(0, 0, reach), vec3(half_width, 0, 0),
                  vec3(130, 140, fabsf(x) < step / 2 ? 240 : 155));
    }
}

typedef struct {
    const Editor *editor;
    Pose pose; // in metres
    Pixel color;
} Tracer;

static Vec3 traced_point(const Tracer *tracer, Vec3 local) {
    return vec3_scale(pose_apply(tracer->pose, local), model_scale(&tracer->editor->model));
}

static void trace_line(void *context, Vec3 from, Vec3 to) {
    const Tracer *tracer = context;
    draw_segment(tracer->editor, traced_point(tracer, from), traced_point(tracer, to), 1.5f, tracer->color);
}

static Vec3 outline_point(const Outline *outline, int32_t index) {
    return vec2_to_vec3(outline->points[index]);
}

static void trace_shape(Tracer tracer, const Shape *shape) {
    Vec3 rim[MARKS_MAX_RIM_POINTS];
    if (!shape_is_planar(shape->kind)) {
        float reach = tracer.editor->view.reach;
        if (shape->kind != SHAPE_PLANE)
            shape_visit_lines(
                shape, bounds_around(pose_unapply(tracer.pose, tracer.editor->view.focus), vec3(reach, reach, reach)),
                trace_line, &tracer);
    } else if (shape->kind == SHAPE_EDGE) {
        trace_line(&tracer, vec3(shape->edge.x1, shape->edge.y1, 0), vec3(shape->edge.x2, shape->edge.y2, 0));
    } else if (shape_data(shape)) {
        for (int32_t i = 0; i < outline_edge_count(shape->outline); i++)
            trace_line(&tracer, outline_point(shape->outline, i),
                       outline_point(shape->outline, outline_next(shape->outline, i)));
    } else {
        for (int32_t count = marks_rim(shape, ARC_STEPS, rim), i = 0; i < count; i++)
            trace_line(&tracer, rim[i], rim[(i + 1) % count]);
    }
}

// Ticks stand on the side from which a chain is solid.
static void draw_solid_side(Tracer tracer, const Outline *chain) {
    float pixel = 1 / view_scale(&tracer.editor->view);
    for (int32_t i = 0; i < outline_edge_count(chain); i++) {
        Vec3 from = outline_point(chain, i), to = outline_point(chain, outline_next(chain, i));
        Vec3 out = vec3_scale(vec3(chain->normals[i].x, chain->normals[i].y, 0), TICK_PIXELS * pixel);
        int32_t count = (int32_t)clamp_float(vec3_distance(from, to) / (TICK_SPACING * pixel), 1, TICK_LIMIT);
        for (int32_t n = 0; n < count; n++) {
            Vec3 foot = vec3_lerp(from, to, ((float)n + 0.5f) / (float)count);
            draw_segment(tracer.editor, traced_point(&tracer, foot), traced_point(&tracer, vec3_add(foot, out)), 1,
                         SOLID_SIDE_COLOR);
        }
    }
}

static void draw_shapes(const Editor *editor) {
    const World *world = editor_shown(editor)->world->core;
    for (int32_t id = id_set_next(&world->shape_ids, NO_ID); id != NO_ID; id = id_set_next(&world->shape_ids, id)) {
        const BodyShape *shape = world_shape(world, id);
        Tracer tracer = {editor, body_shape_pose(world, shape),
                         editor_has_selected(editor, shape) ? EDITOR_MARK : HIDDEN_COLOR};
        if (shape->geometry.kind == SHAPE_CHAIN && !editor->running.world)
            draw_solid_side(tracer, shape->geometry.outline);
        if (tracer.color == EDITOR_MARK ||
            (!editor->running.world && marks_hide_body(editor->model.build.world, shape->body)))
            trace_shape(tracer, &shape->geometry);
    }
}

static void draw_selected_softs(const Editor *editor) {
    const Build *build = editor_shown(editor);
    Tracer tracer = {editor, POSE_IDENTITY, EDITOR_MARK};
    SelectionCursor cursor = {0};
    for (int32_t object; (object = editor_next_selected(editor, KIND_SOFT, &cursor));) {
        const Soft *soft = world_soft(build->world->core, handle_find(build_handle(build, object)).index);
        const Particle *particles = soft_particles(build->world->core, soft);
        const SoftLink *links = soft_links(build->world->core, soft);
        for (int32_t i = 0; i < soft->links.count; i++)
            if (!links[i].cut)
                trace_line(&tracer, particles[links[i].ends[0]].position, particles[links[i].ends[1]].position);
    }
}

static void draw_joint_line(void *context, Vec3 from, Vec3 to, uint32_t color) {
    const Tracer *tracer = context;
    draw_segment(tracer->editor, traced_point(tracer, from), traced_point(tracer, to), 1.5f, PIXEL_OPAQUE | color);
}

static void draw_joint_dot(void *context, Vec3 point, uint32_t color) {
    const Tracer *tracer = context;
    draw_dot(tracer->editor, traced_point(tracer, point), 2, false, PIXEL_OPAQUE | color);
}

// They show through bodies, since most anchors are inside one. A selected joint points to what it joins.
static void draw_joints(const Editor *editor) {
    const Document *document = &editor->model.document;
    marks_visit(editor_shown(editor)->world, PHYSICS_DRAW_JOINTS,
                &(Marker){draw_joint_line, draw_joint_dot, &(Tracer){editor, POSE_IDENTITY, 0}});
    for (int32_t at = 0, joint; !editor->running.world && (joint = document_next(document, KIND_JOINT, 0, &at));) {
        Vec3 mark = lens_joint_mark(editor, joint);
        bool is_selected = objects_include(&editor->selection, joint);
        int32_t ends[2];
        edit_joint_ends(document_maker(document, joint), ends);
        for (int32_t side = 0; is_selected && side < 2; side++)
            if (document_kind(document, ends[side]) == KIND_BODY)
                draw_segment(editor, mark, edit_pose(&editor->model, ends[side]).position, 1, JOINT_COLOR);
        draw_dot(editor, mark, 4, false, is_selected ? EDITOR_MARK : JOINT_COLOR);
    }
}

static Pixel color_of(const Editor *editor, const Grip *grip) {
    if (grip->kind == GRIP_TRAVEL || grip->kind == GRIP_SWING)
        return LIMIT_COLOR;
    if (grip->kind == GRIP_AXIS)
        return WIDGET_ACCENT;
    if ((grip->kind == GRIP_ARROW || grip->kind == GRIP_TURN) && !model_is_planar(&editor->model))
        return AXIS_COLORS[grip->axis.x != 0 ? 0 : grip->axis.y != 0 ? 1 : 2];
    return grip->kind == GRIP_TURN ? WIDGET_ACCENT : WIDGET_TEXT;
}

static void draw_grip(const Editor *editor, const Grip *grip) {
    Pixel color = color_of(editor, grip);
    bool is_square =
        grip->kind == GRIP_SIZE || grip->kind == GRIP_PICTURE || grip->kind == GRIP_VERTEX || grip->kind == GRIP_POINT;
    if (grip->kind == GRIP_TURN && !model_is_planar(&editor->model))
        draw_arc(editor, grip->origin, grip->axis, vec3_sub(grip->point, grip->origin), WHOLE_TURN, color);
    else if (!is_square)
        draw_segment(editor, grip->origin, grip->point, grip->kind == GRIP_ARROW ? 2.5f : 1.5f, color);
    if (grip->kind == GRIP_SWING)
        draw_arc(editor, grip->origin, grip->axis, grip->zero, grip->line->arguments[grip->parameter].f, color);
    bool is_pointed = lens_pixels_to(editor, grip->point) <= GRIP_PIXELS;
    draw_dot(editor, grip->point, is_square ? 3.5f : 5, is_square, is_pointed ? EDITOR_MARK : color);
}

static void draw_box(const Editor *editor, Vec3 a, Vec3 b, Pixel color) {
    const Vec3 corners[] = {a, {b.x, a.y, 0}, b, {a.x, b.y, 0}};
    for (int32_t i = 0; i < COUNT_OF(corners); i++)
        draw_segment(editor, corners[i], corners[(i + 1) % COUNT_OF(corners)], 1, color);
}

static void draw_tool(const Editor *editor) {
    const Tool *tool = &editor->tool;
    Vec3 start = editor->drag.grip.point, point;
    lens_pick(editor, &point);
    if (editor->drag.kind == DRAG_BAND)
        draw_box(editor, start, point, WIDGET_ACCENT);
    if (tool->kind == TOOL_SELECT)
        return;
    point = tool->kind == TOOL_SHAPE ? adding_point(editor) : point;
    draw_dot(editor, point, 2.5f, false, EDITOR_MARK);
    for (int32_t i = 0; i < tool->points.count; i++) {
        draw_segment(editor, tool->points.items[i], i + 1 < tool->points.count ? tool->points.items[i + 1] : point,
                     1.5f, EDITOR_MARK);
        draw_dot(editor, tool->points.items[i], 3, true, WIDGET_TEXT);
    }
    if (editor->drag.kind != DRAG_SHAPE)
        return;
    if (tool->shape->drawing == DRAWN_AS_BOX)
        draw_box(editor, start, point, EDITOR_MARK);
    else if (tool->shape->drawing == DRAWN_FROM_CENTRE)
        draw_arc(editor, start, vec3(0, 0, 1), vec3_sub(point, start), WHOLE_TURN, EDITOR_MARK);
    else
        draw_segment(editor, start, point, 1.5f, EDITOR_MARK);
}

void overlay_draw(const Editor *editor) {
    if (model_is_planar(&editor->model)) {
        DrawPhysicsImages(editor_shown(editor)->world->handle);
        draw_planar_grid(editor);
        GameScreen screen = game_screen_of(&editor->model.document);
        draw_box(editor, VEC3_ZERO, vec3((float)screen.width, (float)screen.height, 0), SCREEN_COLOR);
    }
    draw_shapes(editor);
    draw_selected_softs(editor);
    draw_joints(editor);
    for (int32_t i = 0; i < editor->grips.count; i++)
        draw_grip(editor, &editor->grips.items[i]);
    draw_tool(editor);
}
