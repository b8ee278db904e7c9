// Shapes are filled and outlined: static ones first, then moving ones, then sensors and water.
#include "commands/graphics/physics/painter.h"

#include "commands/graphics/physics/soft_painter.h"
#include "commands/physics/marks.h"
#include "core/collision/planar/outline.h"
#include "tumble/physics.h"

// In canvas pixels.
#define OUTLINE_WIDTH 1.5f
#define GROUND_WIDTH 3.0f
#define CHAIN_SHADE_DEPTH 9.0f
#define DOT_RADIUS 3.0f

typedef enum { LAYER_STATIC, LAYER_MOVING, LAYER_SENSORS, LAYER_LIMIT } PaintLayer;

typedef struct {
    const PlanarPainter *painter;
    Pose pose;
    Pixel fill, outline;
} Paint;

PlanarPainter planar_painter_for(const PhysicsWorld *world, const Canvas *canvas) {
    const PhysicsDisplay *display = &world->display;
    float zoom = physics_display_zoom(display);
    return (PlanarPainter){canvas, world->pixels_per_metre * zoom, {-display->view_x * zoom, -display->view_y * zoom}};
}

// What the canvas shows of the world, with room for outlines.
static Bounds visible_bounds(const PlanarPainter *painter) {
    PixelRect clip = painter->canvas->clip;
    Vec3 origin = {painter->origin.x + (float)painter->canvas->origin_x,
                   painter->origin.y + (float)painter->canvas->origin_y, 0};
    Bounds box =
        bounds_inflate((Bounds){{(float)clip.left, (float)clip.top, 0}, {(float)clip.right, (float)clip.bottom, 0}},
                       CHAIN_SHADE_DEPTH);
    return (Bounds){vec3_scale(vec3_sub(box.min, origin), 1 / painter->scale),
                    vec3_scale(vec3_sub(box.max, origin), 1 / painter->scale)};
}

static CanvasPoint place(const Paint *paint, Vec2 local) {
    return planar_painter_point(paint->painter, pose_apply(paint->pose, vec2_to_vec3(local)));
}

static void paint_area(const Paint *paint, const CanvasPoint *points, int32_t count) {
    smooth_polygon(paint->painter->canvas, points, count, paint->fill);
    smooth_outline(paint->painter->canvas, points, count, true, OUTLINE_WIDTH, paint->outline);
}

static int32_t place_rim(const Paint *paint, const Shape *shape, CanvasPoint points[MARKS_MAX_RIM_POINTS]) {
    Vec3 rim[MARKS_MAX_RIM_POINTS];
    float arc_steps = shape->kind == SHAPE_RECT ? 0 : 2.5f * sqrtf(shape->radius * paint->painter->scale);
    int32_t count = marks_rim(shape, (int32_t)clamp_float(arc_steps, 4, MARKS_MAX_ARC_STEPS), rim);
    for (int32_t i = 0; i < count; i++)
        points[i] = place(paint, vec2_from_vec3(rim[i]));
    return count;
}

static void paint_rim(const Paint *paint, const Shape *shape) {
    CanvasPoint points[MARKS_MAX_RIM_POINTS];
    paint_area(paint, points, place_rim(paint, shape, points));
}

void planar_painter_fill(const PlanarPainter *painter, const Shape *shape, Pose pose, const CanvasSprite *sprite) {
    if (shape->kind == SHAPE_EDGE || !bounds_overlap(shape_bounds(shape, pose), visible_bounds(painter)))
        return;
    Paint paint = {.painter = painter, .pose = pose};
    int32_t count = shape_data(shape) ? shape->outline->count : MARKS_MAX_RIM_POINTS;
    CanvasPoint *points = memory_allocate_items((size_t)count, sizeof *points);
    if (!points) {
        command_fail_memory();
        return;
    }
    for (int32_t i = 0; shape_data(shape) && i < count; i++)
        points[i] = place(&paint, shape->outline->points[i]);
    sprite_fill(painter->canvas, sprite, points, shape_data(shape) ? count : place_rim(&paint, shape, points));
    memory_free(points);
}

static void paint_polygon(const Paint *paint, const Outline *outline) {
    CanvasPoint points[POLYGON_MAX_POINTS];
    for (int32_t i = 0; i < outline->count; i++)
        points[i] = place(paint, outline->points[i]);
    paint_area(paint, points, outline->count);
}

static void paint_circle(const Paint *paint, float radius, bool shows_turning) {
    const Canvas *canvas = paint->painter->canvas;
    CanvasPoint center = place(paint, vec2(0, 0));
    smooth_disc(canvas, center, radius * paint->painter->scale, paint->fill);
    smooth_circle(canvas, center, radius * paint->painter->scale, OUTLINE_WIDTH, paint->outline);
    if (shows_turning)
        smooth_line(canvas, center, place(paint, vec2(radius, 0)), OUTLINE_WIDTH, paint->outline);
}

// A point of the shade, which is mitred at corners.
static CanvasPoint place_behind(const Paint *paint, const Outline *chain, int32_t point) {
    bool is_first = !chain->is_closed && point == 0, is_last = !chain->is_closed && point == chain->count - 1;
    Vec2 arriving = chain->normals[is_first ? point : outline_previous(chain, point)];
    Vec2 leaving = is_last ? arriving : chain->normals[point];
    float depth = CHAIN_SHADE_DEPTH / paint->painter->scale / max_float(1 + vec2_dot(arriving, leaving), 0.5f);
    return place(paint, vec2_add_scaled(chain->points[point], vec2_add(arriving, leaving), -depth));
}

// A shade behind the line shows which side is solid.
static void paint_chain(const Paint *paint, const Outline *chain) {
    const Canvas *canvas = paint->painter->canvas;
    Bounds box = bounds_at_pose(visible_bounds(paint->painter), pose_relative(paint->pose, POSE_IDENTITY));
    for (int32_t pass = 0; pass < 2; pass++) {
        TreeQuery query;
        tree_query_begin(&query, &chain->tree, box);
        for (int32_t edge; (edge = tree_query_next(&query)) != TREE_NONE;) {
            int32_t end = outline_next(chain, edge);
            CanvasPoint shade[] = {place(paint, chain->points[edge]), place(paint, chain->points[end]),
                                   place_behind(paint, chain, end), place_behind(paint, chain, edge)};
            if (pass == 0)
                smooth_polygon(canvas, shade, COUNT_OF(shade), (paint->fill & PIXEL_RGB) | 0x60000000);
            else
                smooth_line(canvas, shade[0], shade[1], GROUND_WIDTH, paint->outline);
        }
    }
}

static void paint_shape(const Paint *paint, const Shape *shape, bool can_turn) {
    switch (shape->kind) {
    case SHAPE_CIRCLE: paint_circle(paint, shape->radius, can_turn); break;
    case SHAPE_POLYGON: paint_polygon(paint, shape->outline); break;
    case SHAPE_CHAIN: paint_chain(paint, shape->outline); break;
    case SHAPE_EDGE:
        smooth_line(paint->painter->canvas, place(paint, vec2(shape->edge.x1, shape->edge.y1)),
                    place(paint, vec2(shape->edge.x2, shape->edge.y2)), GROUND_WIDTH, paint->outline);
        break;
    default: paint_rim(paint, shape);
    }
}

// Lighter than a dark fill and darker than a light one, so that it shows on any background.
static Pixel outline_color(uint32_t fill) {
    uint32_t brightness = (3 * (fill >> 16) + 6 * (fill >> 8 & 255) + (fill & 255)) / 10;
    return (brightness > 140 ? marks_mix_colors(fill, 0, 0.4f) : marks_mix_colors(fill, 0xFFFFFF, 0.35f)) |
           PIXEL_OPAQUE;
}

static void paint_body(const PlanarPainter *painter, const World *world, int32_t id, PaintLayer layer) {
    const Body *body = world_body(world, id);
    for (int32_t i = body->first_shape; i != NO_ID && body->enabled; i = world_shape(world, i)->next) {
        const BodyShape *shape = world_shape(world, i);
        if (layer != (shape->sensor ? LAYER_SENSORS : body->type == BODY_STATIC ? LAYER_STATIC : LAYER_MOVING))
            continue;
        Pose pose = pose_mul(body_draw_pose(world, id), shape->offset);
        if (!bounds_overlap(shape_bounds(&shape->geometry, pose), visible_bounds(painter)))
            continue;
        uint32_t color = marks_shape_color(world, shape);
        bool is_see_through = shape->sensor && (!body->color || shape->water_density > 0);
        Paint paint = {painter, pose, color | (is_see_through ? 0x68000000 : PIXEL_OPAQUE), outline_color(color)};
        paint_shape(&paint, &shape->geometry, body->type != BODY_STATIC && !(body->rotation_locks & AXIS_Z));
    }
}

static void paint_line(void *context, Vec3 from, Vec3 to, uint32_t color) {
    const PlanarPainter *painter = context;
    smooth_line(painter->canvas, planar_painter_point(painter, from), planar_painter_point(painter, to), OUTLINE_WIDTH,
                color | PIXEL_OPAQUE);
}

static void paint_dot(void *context, Vec3 point, uint32_t color) {
    const PlanarPainter *painter = context;
    smooth_disc(painter->canvas, planar_painter_point(painter, point), DOT_RADIUS + 1, 0xA0000000);
    smooth_disc(painter->canvas, planar_painter_point(painter, point), DOT_RADIUS, color | PIXEL_OPAQUE);
}

void planar_painter_draw_world(const PlanarPainter *painter, const PhysicsWorld *world, int32_t flags) {
    const IntArray *bodies = age_list_ids(&world->core->body_order);
    for (PaintLayer layer = 0; layer < LAYER_LIMIT && flags & PHYSICS_DRAW_SHAPES; layer++)
        for (int32_t i = 0; i < bodies->count; i++)
            if (!marks_hide_body(world, bodies->items[i]))
                paint_body(painter, world->core, bodies->items[i], layer);
    if (flags & PHYSICS_DRAW_SHAPES)
        planar_painter_draw_softs(painter, world->core);
    PlanarPainter context = *painter;
    marks_visit(world, flags & ~PHYSICS_DRAW_SHAPES, &(Marker){paint_line, paint_dot, &context});
}
