// Blitz3D's questions about the graphics card. Any size can be had on any machine, so the answers are fixed.
#include "generated/graphics/screen_queries.h"

#include "commands/graphics/display_state.h"
#include "core/base/memory.h"
#include "core/scene/brush.h"

/*: topic Display modes */

enum { VIDEO_MEMORY = 1 << 30 };

static const struct {
    int32_t width, height;
} listed_modes[] = {{640, 480}, {800, 600}, {1024, 768}, {1280, 720}, {1280, 1024}, {1600, 900}, {1920, 1080}};

/*: CountGfxModes{,3D}() -> int
    How many common screen sizes are listed: 7. Graphics takes any other size too.
    @see GfxModeWidth, GfxModeHeight
 */
int32_t do_CountGfxModes3D(int32_t which) {
    (void)which;
    return COUNT_OF(listed_modes);
}

/*: GfxMode{Width,Height,Depth}(mode) -> int
    A listed mode's size in pixels, or its bits to a pixel.
    mode: [1..7] Which one.
 */
int32_t do_GfxModeWidthHeightDepth(int32_t mode, int32_t which) {
    return which == 0 ? listed_modes[mode - 1].width : which == 1 ? listed_modes[mode - 1].height : DISPLAY_COLOR_DEPTH;
}

/*: GfxMode3D(mode) -> int
    Whether a listed mode can show 3D: always True.
    mode: [1..7] Which one.
 */
int32_t do_GfxMode3D(int32_t mode) {
    (void)mode;
    return true;
}

/*: GfxMode{Exists,3DExists}(width, height, depth) -> int
    Whether a screen of this size can be had.
    width, height: In pixels.
    depth: Bits to a pixel: 16, 24, 32, or 0 for any.
 */
int32_t do_GfxModeExists3DExists(int32_t width, int32_t height, int32_t depth, int32_t which) {
    (void)which;
    return width >= 1 && width <= PIXELS_SIDE_LIMIT && height >= 1 && height <= PIXELS_SIDE_LIMIT &&
           (depth == 0 || depth == 16 || depth == 24 || depth == DISPLAY_COLOR_DEPTH);
}

/*: Windowed3D() -> int
    Whether 3D can be shown in a window: always True.
 */
int32_t do_Windowed3D(void) {
    return true;
}

/*: CountGfxDrivers() -> int
    How many graphics drivers there are to choose from: always 1.
 */
int32_t do_CountGfxDrivers(void) {
    return 1;
}

/*: GfxDriverName(driver) -> string
    A graphics driver's name.
    driver: [1..1] Which one.
 */
StringView do_GfxDriverName(int32_t driver) {
    (void)driver;
    return string_view("OpenGL");
}

/*: GfxDriver3D(driver) -> int
    Whether a graphics driver can show 3D: always True.
    driver: [1..1] Which one.
 */
int32_t do_GfxDriver3D(int32_t driver) {
    (void)driver;
    return true;
}

/*: SetGfxDriver(driver)
    Has no effect, as there is one driver.
    driver: Ignored.
 */
void do_SetGfxDriver(int32_t driver) {
    (void)driver;
}

/*: TotalVidMem() -> int
    Bytes of video memory. OpenGL does not tell, so it is always 1073741824.
 */
int32_t do_TotalVidMem(void) {
    return VIDEO_MEMORY;
}

/*: AvailVidMem() -> int
    Bytes of unused video memory: always the same as TotalVidMem.
 */
int32_t do_AvailVidMem(void) {
    return VIDEO_MEMORY;
}

/*: HWTexUnits() -> int
    How many textures a brush can have: 8.
 */
int32_t do_HWTexUnits(void) {
    return BRUSH_LAYER_COUNT;
}

/*: HWMultiTex(enable)
    Has no effect: a brush's textures are always drawn together.
    enable: Ignored.
 */
void do_HWMultiTex(int32_t enable) {
    (void)enable;
}

/*: Dither(enable)
    Has no effect: 32-bit colour needs no dithering.
    enable: Ignored.
 */
void do_Dither(int32_t enable) {
    (void)enable;
}

/*: WBuffer(enable)
    Has no effect: depth always has 24 bits.
    enable: Ignored.
 */
void do_WBuffer(int32_t enable) {
    (void)enable;
}
