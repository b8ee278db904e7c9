// The commands that draw a world: at once in 2D, and in the next RenderWorld in 3D.
#include "generated/graphics/physics/drawing.h"

#include "commands/graphics/display.h"
#include "commands/graphics/physics/painter.h"
#include "commands/physics/geometry.h"
#include "commands/physics/marks.h"
#include "commands/scene/current.h"

/*: topic Drawing physics */

static void queue_lines(const PhysicsWorld *world, int32_t flags) {
    Scene *scene = scene_current();
    PhysicsLineArray lines = {0};
    int32_t old_count = scene->lines.count;
    bool worked = marks_list_lines(world, flags, &lines);
    for (int32_t i = 0; worked && i < lines.count; i++)
        worked = scene_add_line(scene, lines.items[i].from, lines.items[i].to, lines.items[i].color);
    if (!worked) {
        scene->lines.count = old_count;
        command_fail_memory();
    }
    ARRAY_FREE(&lines);
}

/*: DrawPhysicsWorld(world:world, flags=3)
    Draws a world. A 2D one is drawn at once, with filled shapes; a 3D one shows as lines in the next RenderWorld.
    world: Which one.
    flags: [0..63] What to show: a sum of PHYSICS_DRAW_SHAPES, _JOINTS, _CONTACTS, _BOUNDS, _CENTERS and _CASTS.
    @see PhysicsBodyColor, PhysicsWorldView, DrawPhysicsImages, CountPhysicsLines
 */
void do_DrawPhysicsWorld(Ref world, int32_t flags) {
    if (!world.world->core->planar) {
        queue_lines(world.world, flags);
        return;
    }
    const Canvas *canvas = display_canvas();
    if (canvas) {
        PlanarPainter painter = planar_painter_for(world.world, canvas);
        planar_painter_draw_world(&painter, world.world, flags);
    }
}

/*: DrawPhysicsLine(x1#, y1#, z1#, x2#, y2#, z2#)
    Draws a line in the colour that Color chose. In a 3D program, which has a camera or other entities, it shows in the
    next RenderWorld. Otherwise it is drawn at once, smoothly, in the screen's pixels.
    x1, y1, z1, x2, y2, z2: Its ends. On a 2D screen z is ignored.
    @see DrawPhysicsLine2D, DrawPhysicsWorld
 */
void do_DrawPhysicsLine(float x1, float y1, float z1, float x2, float y2, float z2) {
    if (scene_first_shown(scene_current())) {
        if (!scene_add_line(scene_current(), vec3(x1, y1, z1), vec3(x2, y2, z2), display_color() & PIXEL_RGB))
            command_fail_memory();
        return;
    }
    const Canvas *canvas = display_canvas();
    if (canvas)
        smooth_line(canvas, (CanvasPoint){x1, y1}, (CanvasPoint){x2, y2}, 1.5f, display_color() | PIXEL_OPAQUE);
}

/*: DrawPhysicsLine2D(world:world, x1#, y1#, x2#, y2#, thickness#=1.5)
    Draws a smooth line between two points of a 2D world, through its view, in the colour that Color chose.
    world: Which one.
    x1, y1, x2, y2: {length} Its ends, which are round.
    thickness: [0..10000] In the screen's pixels.
    @2d DrawPhysicsLine
    @see PhysicsWorldView
 */
void do_DrawPhysicsLine2D(Ref world, float x1, float y1, float x2, float y2, float thickness) {
    const Canvas *canvas = display_canvas();
    if (!canvas)
        return;
    PlanarPainter painter = planar_painter_for(world.world, canvas);
    smooth_line(canvas, planar_painter_point(&painter, vec3(x1, y1, 0)),
                planar_painter_point(&painter, vec3(x2, y2, 0)), thickness, display_color() | PIXEL_OPAQUE);
}

/*: DrawPhysicsPolygon(world:world, geometry:geometry)
    Fills an outline smoothly, through the world's view, in the colour that Color chose.
    world: Which one.
    geometry: Its corners in order, as points of the world. It may be concave.
    @2d CreateMesh
    @see AddPhysicsVertex, PhysicsShapeVertexX, DrawPhysicsLine2D
 */
void do_DrawPhysicsPolygon(Ref world, Geometry *geometry) {
    const Canvas *canvas = display_canvas();
    CanvasPoint *points = canvas ? memory_allocate_items((size_t)geometry->vertices.count, sizeof *points) : NULL;
    if (!points) {
        command_fail_memory();
        return;
    }
    PlanarPainter painter = planar_painter_for(world.world, canvas);
    painter.scale = physics_display_zoom(&world.world->display); // a geometry is in pixels
    for (int32_t i = 0; i < geometry->vertices.count; i++)
        points[i] = planar_painter_point(&painter, geometry->vertices.items[i]);
    smooth_polygon(canvas, points, geometry->vertices.count, display_color() | PIXEL_OPAQUE);
    memory_free(points);
}
