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
// Programs look for a depth of 16, and come with settings that name a mode far down the list.
static const int32_t listed_depths[] = {DISPLAY_COLOR_DEPTH, 16, 24};

/*: CountGfxModes{,3D}() -> int
    How many modes are listed: seven common sizes, at 32, then 16, then 24 bits to a pixel. Graphics takes any other size too.
    @see GfxModeWidth, GfxModeHeight
 */
int32_t do_CountGfxModes3D(int32_t which) {
    (void)which;
    return COUNT_OF(listed_modes) * COUNT_OF(listed_depths);
}

/*: GfxMode{Width,Height,Depth}(mode) -> int
    A listed mode's size in pixels, or its bits to a pixel.
    mode: [1..21] Which one.
 */
int32_t do_GfxModeWidthHeightDepth(int32_t mode, int32_t which) {
    int32_t size = (mode - 1) % COUNT_OF(listed_modes), depth = (mode - 1) / COUNT_OF(listed_modes);
    return which == 0 ? listed_modes[size].width : which == 1 ? listed_modes[size].height : listed_depths[depth];
}

/*: GfxMode3D(mode) -> int
    Whether a listed mode can show 3D: always True.
    mode: [1..21] Which one.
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

/*: GfxDriverCaps3D() -> int
    Blitz3D's grade for the graphics card: always 100, which is that of one without cube maps.
 */
int32_t do_GfxDriverCaps3D(void) {
    return 100;
}

/*: GraphicsLost() -> int
    Whether the display's contents must be loaded again: always False.
 */
int32_t do_GraphicsLost(void) {
    return false;
}

/*: BufferDirty(buffer)
    Has no effect: changes to a buffer are noticed without it.
    buffer: Ignored.
 */
void do_BufferDirty(int32_t buffer) {
    (void)buffer;
}

/*: SetCube{Face,Mode}(texture, value)
    Has no effect: a cube map is one picture, and is drawn as a reflection map.
    texture, value: Ignored.
 */
void do_SetCubeFaceMode(int32_t texture, int32_t value, int32_t which) {
    (void)texture, (void)value, (void)which;
}

/*: SetGamma(red, green, blue, dest_red#, dest_green#, dest_blue#)
    Has no effect, as in Blitz3D when it runs in a window.
    red, green, blue, dest_red, dest_green, dest_blue: [any] Ignored.
 */
void do_SetGamma(int32_t red, int32_t green, int32_t blue, float dest_red, float dest_green, float dest_blue) {
    (void)red, (void)green, (void)blue, (void)dest_red, (void)dest_green, (void)dest_blue;
}

/*: UpdateGamma(calibrate=0)
    Has no effect, as in Blitz3D when it runs in a window.
    calibrate: Ignored.
 */
void do_UpdateGamma(int32_t calibrate) {
    (void)calibrate;
}

/*: Gamma{Red,Green,Blue}(level) -> float
    What a level of a colour is shown as: always itself.
    level: Only its lowest 8 bits count.
 */
float do_GammaRedGreenBlue(int32_t level, int32_t which) {
    (void)which;
    return (float)(level & 255);
}
