// Choosing the screen's size, and showing frames.
#include "generated/graphics/screen_modes.h"

#include "commands/graphics/display_state.h"
#include "commands/graphics/polling.h"
#include "commands/graphics/sound/sounds.h"
#include "core/base/encoding.h"
#include "core/base/memory.h"

/*: topic Screen */

enum { MODE_FULL_SCREEN = 1 };

static bool start_graphics(DisplayMode mode) {
    Window *window = session_window();
    if (!window)
        return false;
    // So that it opens at its right size.
    if (!window_is_open(window))
        window_set_mode(window, mode.width, mode.height, mode.is_full_screen);
    if (!session_open_window())
        return false;
    if (mode.draws_on_back && !session_is_headless() && !window_has_gl(window))
        return command_fail("%s", window_error(window));
    return display_set_mode(mode);
}

/*: Graphics(width, height, depth=0, mode=0)
    Opens a window for 2D drawing, and frees all images, entities and textures. Drawing goes to the front buffer, so
    it shows without Flip.
    width, height: [1..16384] The screen's size in pixels. The picture is scaled to fit if the window is resized.
    depth: Ignored: there are always 32 bits to a pixel.
    mode: 1 fills the display, and any other gives a window.
    @see Graphics3D, SetBuffer, EndGraphics
 */
void do_Graphics(int32_t width, int32_t height, int32_t depth, int32_t mode) {
    (void)depth;
    start_graphics((DisplayMode){width, height, mode == MODE_FULL_SCREEN, false});
}

/*: Graphics3D(width, height, depth=0, mode=0)
    Opens a window for 3D and 2D drawing, and frees all images, entities and textures. Drawing goes to the back buffer,
    which Flip shows.
    width, height: [1..16384] The screen's size in pixels. The picture is scaled to fit if the window is resized.
    depth: Ignored: there are always 32 bits to a pixel.
    mode: 1 fills the display, and any other gives a window.
    @see Graphics, Flip, EndGraphics
 */
void do_Graphics3D(int32_t width, int32_t height, int32_t depth, int32_t mode) {
    (void)depth;
    start_graphics((DisplayMode){width, height, mode == MODE_FULL_SCREEN, true});
}

/*: EndGraphics()
    Returns to the 400 by 300 screen that programs start with, and frees all images, entities and textures.
 */
void do_EndGraphics(void) {
    display_set_mode(DISPLAY_DEFAULT_MODE);
}

/*: Flip(vwait=1)
    Copies the back buffer to the front, which is shown. In a program that has never drawn on the back buffer, it
    shows the front one as it is.
    vwait: Whether to keep to 60 frames a second, whatever the monitor's rate. With 0 it does not wait.
    @see BackBuffer, VWait
 */
void do_Flip(int32_t vwait) {
    Screen *screen = display_screen();
    if (!screen)
        return;
    screen_flip(screen);
    sounds_follow_entities();
    session_flip(vwait);
}

/*: VWait(frames=1)
    Waits for the next of the 60 frames that there are in a second.
    frames: How many to wait for.
 */
void do_VWait(int32_t frames) {
    for (int32_t i = 0; i < frames && !session_is_over(); i++)
        session_wait_for_frame();
}

/*: AppTitle(title$, close_prompt$="")
    Names the window.
    title: The text of its title bar.
    close_prompt: A question to ask when the user closes it, or "" for none.
 */
void do_AppTitle(StringView title, StringView close_prompt) {
    Window *window = session_window();
    char *name = encoding_to_utf8(title.bytes, (size_t)title.length, NULL);
    char *question = encoding_to_utf8(close_prompt.bytes, (size_t)close_prompt.length, NULL);
    if (window && name && question) {
        window_set_title(window, name);
        window_set_close_question(window, question);
    } else {
        command_fail_memory();
    }
    memory_free(name);
    memory_free(question);
}

/*: GraphicsWidth() -> int
    The screen's width in pixels, however the window has been resized.
 */
int32_t do_GraphicsWidth(void) {
    return display_width();
}

/*: GraphicsHeight() -> int
    The screen's height in pixels, however the window has been resized.
 */
int32_t do_GraphicsHeight(void) {
    return display_height();
}

/*: GraphicsDepth() -> int
    Bits to a pixel: always 32.
 */
int32_t do_GraphicsDepth(void) {
    return DISPLAY_COLOR_DEPTH;
}

/*: AntiAlias(enable)
    Chooses whether the edges of 3D shapes are smoothed, by 4x multisampling. At first they are, unless there is
    no graphics card and that keeps the window under 60 frames a second.
    enable: True or False.
 */
void do_AntiAlias(int32_t enable) {
    display_set_multisampling(enable);
}
