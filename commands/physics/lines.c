// A world's picture as a list of lines, for hosts that draw for themselves.
#include "generated/physics/lines.h"

#include "commands/physics/colors.h"
#include "commands/physics/marks.h"

/*: topic Drawing physics */

/*: const PHYSICS_DRAW_SHAPES = 1    The shapes of enabled bodies. */
/*: const PHYSICS_DRAW_JOINTS = 2    Joints' anchors, cords and rails. */
/*: const PHYSICS_DRAW_CONTACTS = 4  Where shapes touch, with the normals. */
/*: const PHYSICS_DRAW_BOUNDS = 8    The box around each shape. */
/*: const PHYSICS_DRAW_CENTERS = 16  Each moving body's axes, at its centre of mass. */
/*: const PHYSICS_DRAW_CASTS = 32    The latest casts, up to what they hit. */

/*: PhysicsBodyColor(body:body, red, green, blue)
    Chooses the colour in which DrawPhysicsWorld and the replay viewer show a body. Its readers give 0 until it is set.
    body: Which one.
    red, green, blue: [0..255] As for Color.
    @log 640
    @readers
    @see DrawPhysicsWorld
 */
void do_PhysicsBodyColor(Ref body, int32_t red, int32_t green, int32_t blue) {
    body_of(body)->color = chosen_color(red, green, blue);
    body_of(body)->entity_color = 0;
}

void read_PhysicsBodyColor(Ref body, int32_t *red, int32_t *green, int32_t *blue) {
    split_color(body_of(body)->color, red, green, blue);
}

/*: CountPhysicsLines(world:world, flags=3) -> int
    Lists the lines that picture a world as it is now, and returns how many there are. The list lasts until the next call.
    world: Which one.
    flags: [0..63] What to show: a sum of PHYSICS_DRAW_SHAPES, _JOINTS, _CONTACTS, _BOUNDS, _CENTERS and _CASTS.
    @see PhysicsLineX, PhysicsLineColor, DrawPhysicsWorld
 */
int32_t do_CountPhysicsLines(Ref world, int32_t flags) {
    PhysicsLineArray *lines = &world.world->display.lines;
    return marks_list_lines(world.world, flags, lines) ? lines->count : command_fail_memory();
}

static const PhysicsLine *find_line(Ref world, int32_t i) {
    const PhysicsLineArray *lines = &world.world->display.lines;
    return physics_check_index("i", i, lines->count, "CountPhysicsLines") ? &lines->items[i - 1] : NULL;
}

/*: PhysicsLine{X,Y,Z}(world:world, i, side) -> float {length}
    Returns a coordinate of one end of a line that CountPhysicsLines listed.
    world: Which one.
    i: Which line, from 1.
    side: [0..1] Which end.
    @fails i is not in the list
    @see CountPhysicsLines
 */
float do_PhysicsLineXYZ(Ref world, int32_t i, int32_t side, int32_t which) {
    const PhysicsLine *line = find_line(world, i);
    return line ? vec3_component(side ? line->to : line->from, which) : 0;
}

/*: PhysicsLineColor(world:world, i) -> int
    Returns the colour of a line that CountPhysicsLines listed, as $RRGGBB.
    world: Which one.
    i: Which line, from 1.
    @fails i is not in the list
    @see CountPhysicsLines
 */
int32_t do_PhysicsLineColor(Ref world, int32_t i) {
    const PhysicsLine *line = find_line(world, i);
    return line ? (int32_t)line->color : 0;
}
