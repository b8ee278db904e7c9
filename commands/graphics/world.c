// Drawing the scene. RenderWorld only gathers a draw list; the screen decides when, and whether, it is painted.
#include "generated/graphics/world.h"

#include "commands/graphics/world.h"
#include "commands/scene/current.h"
#include "core/render/gather.h"
#include "core/render/painter.h"

/*: topic Cameras */

static struct {
    AssetStore assets;
    Gatherer gatherer;
    Painter painter;
    int64_t triangle_count;
} renderer;

void world_begin_screen(int32_t width, int32_t height) {
    Scene *scene = scene_current();
    scene_reset(scene);
    scene->screen_width = width;
    scene->screen_height = height;
}

// The screen has let go of its draw lists by now.
static void reset_renderer(DisplayReset why) {
    asset_store_free(&renderer.assets);
    gatherer_free(&renderer.gatherer);
    renderer.triangle_count = 0;
    if (why == DISPLAY_CLOSES)
        painter_free(&renderer.painter);
}

static bool paint_list(void *list, const RenderTarget *target) {
    asset_store_delete_retired(&renderer.assets);
    return painter_paint(&renderer.painter, list, target);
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
    display_on_reset(reset_renderer);
    DrawList *list = gather_scene(&renderer.gatherer, &renderer.assets, scene_current(), isfinite(tween) ? tween : 1);
    if (!list) {
        command_fail_memory();
        return;
    }
    renderer.triangle_count = list->triangle_count;
    if (list->shots.count == 0)
        draw_list_free(list);
    else
        display_paint_3d(list->covers_screen, (Painting){paint_list, release_list, list});
}

/*: TrisRendered() -> int
    How many triangles the cameras drew in the last RenderWorld.
 */
int32_t do_TrisRendered(void) {
    return renderer.triangle_count < INT32_MAX ? (int32_t)renderer.triangle_count : INT32_MAX;
}
