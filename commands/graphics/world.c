// Drawing the scene. RenderWorld only gathers a draw list; the screen decides when, and whether, it is painted.
#include "generated/graphics/world.h"

#include "commands/graphics/state.h"
#include "commands/graphics/world.h"
#include "commands/scene/current.h"
#include "core/render/gather.h"
#include "core/render/painter.h"

/*: topic Cameras */

void world_begin_screen(int32_t width, int32_t height) {
    Scene *scene = scene_current();
    scene_reset(scene);
    scene->screen_width = width;
    scene->screen_height = height;
}

static bool paint_list(void *list, const RenderTarget *target) {
    asset_store_delete_retired(&graphics.mode.assets);
    return painter_paint(&graphics.display.painter, list, target);
}

static void release_list(void *list) {
    draw_list_free(list);
}

/*: RenderWorld(tween#=1)
    Draws what every camera sees onto the back buffer. Draw any 2D after it, and then Flip.
    tween: [any] 1 draws entities where they are, 0 where they were at CaptureWorld, and a fraction in between.
    @see CaptureWorld, Flip
 */
void do_RenderWorld(float tween) {
    orbit_follow_mouse();
    DrawList *list =
        gather_scene(&graphics.mode.gatherer, &graphics.mode.assets, scene_current(), isfinite(tween) ? tween : 1);
    if (!list) {
        command_fail_memory();
        return;
    }
    graphics.mode.triangle_count = list->triangle_count;
    if (list->shots.count == 0)
        draw_list_free(list);
    else
        display_paint_3d(list->covers_screen, (Painting){paint_list, release_list, list});
}

/*: TrisRendered() -> int
    How many triangles the cameras drew in the last RenderWorld.
 */
int32_t do_TrisRendered(void) {
    return graphics.mode.triangle_count < INT32_MAX ? (int32_t)graphics.mode.triangle_count : INT32_MAX;
}
