// Ropes are thick lines, and soft bodies are filled like shapes until they are cut.
#include "commands/graphics/physics/soft_painter.h"

#include "commands/physics/marks.h"
#include "core/collision/planar/outline.h"
#include "core/dynamics/soft/soft.h"

// In canvas pixels.
#define THINNEST_LINE 1.5f

static void paint_soft(const PlanarPainter *painter, const World *world, int32_t id) {
    const Soft *soft = world_soft(world, id);
    const SoftLink *links = soft_links(world, soft);
    CanvasPoint points[POLYGON_MAX_POINTS];
    int32_t count = min_int(soft->particles.count, POLYGON_MAX_POINTS);
    for (int32_t i = 0; i < count; i++)
        points[i] = planar_painter_point(painter, particle_draw_position(world, soft, &soft_particles(world, soft)[i]));
    uint32_t color = marks_soft_color(world, id);
    if (soft->kind == SOFT_BODY && soft->cut_count == 0) {
        smooth_polygon(painter->canvas, points, count, color | PIXEL_OPAQUE);
        color = marks_mix_colors(color, 0, 0.3f);
    }
    float thickness = max_float(2 * soft->radius * painter->scale, THINNEST_LINE);
    for (int32_t i = 0; i < soft->links.count && i < count; i++)
        if (!links[i].cut)
            smooth_line(painter->canvas, points[i], points[(i + 1) % count], thickness, color | PIXEL_OPAQUE);
}

void planar_painter_draw_softs(const PlanarPainter *painter, const World *world) {
    for (int32_t i = 0; i < world->soft_order.count; i++)
        paint_soft(painter, world, world->soft_order.items[i]);
}
