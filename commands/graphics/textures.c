// Making textures, and the things that are made from a picture file.
#include "generated/graphics/textures.h"

#include "commands/graphics/display.h"
#include "commands/graphics/picture_files.h"
#include "commands/graphics/texture_filters.h"
#include "commands/scene/arguments.h"
#include "commands/scene/handles.h"
#include "core/media/picture.h"
#include "core/media/texture_pixels.h"
#include "core/os/path.h"

/*: topic Textures */

static void warn_of_cube_map(int32_t flags) {
    if (flags & TEXTURE_CUBE_MAP)
        command_warn("cube maps (flag 128) are not supported, so the texture is drawn as a sphere map");
}

// Gives up the caller's reference. NULL gives 0.
static int32_t publish_and_release(Texture *texture) {
    int32_t handle = texture ? texture_publish(texture) : 0;
    texture_release(texture);
    return handle;
}

static LoadResult cut_texture(Texture **texture, const PixelBuffer *picture, bool has_alpha, TextureCells cells,
                              int32_t flags) {
    LoadResult result = picture_check_cells(picture, cells);
    if (result.status != LOAD_DONE)
        return result;
    if (texture_pixel_count(cells.width, cells.height, cells.count) > TEXTURE_PIXEL_LIMIT)
        return load_refuse("has more in those cells than the %d pixels that a texture holds", TEXTURE_PIXEL_LIMIT);
    *texture = texture_from_picture(picture, has_alpha, cells, flags);
    return *texture ? LOADED : LOAD_LACKS_MEMORY;
}

// NULL if the file is of no use, or after refusing the command. NULL cells mean the whole picture.
static Texture *load_texture(StringView file, int32_t flags, const TextureCells *cells) {
    warn_of_cube_map(flags);
    char *path = path_find(file.bytes, (size_t)file.length);
    PixelBuffer picture = {0};
    bool has_alpha = false;
    Texture *texture = NULL;
    if (loading_report(file, path ? picture_load_texture(&picture, path, &has_alpha) : LOAD_LACKS_MEMORY))
        loading_report(file,
                       cut_texture(&texture, &picture, has_alpha, cells ? *cells : texture_whole_picture(&picture),
                                   flags | texture_filter_flags(file.bytes)));
    if (texture)
        texture->name = path_make_absolute(path);
    pixels_free(&picture);
    memory_free(path);
    if (!texture || texture->name)
        return texture;
    texture_release(texture);
    command_fail_memory();
    return NULL;
}

/*: LoadTexture(file$, flags=1) -> texture
    Loads a picture as a texture, stretched to sides that are powers of two. Returns 0 if it cannot be read.
    file: A BMP, PNG, JPEG, GIF, TGA, PCX or DDS file.
    flags: The sum of 1 colour, 2 alpha (from its brightness if the file has none), 4 black is transparent, 8 mipmaps,
    16 no repeat across, 32 no repeat down, 64 reflection map. 256 and 512 are accepted.
    @see EntityTexture, TextureFilter
 */
int32_t do_LoadTexture(StringView file, int32_t flags) {
    return publish_and_release(load_texture(file, flags, NULL));
}

/*: LoadAnimTexture(file$, flags, width, height, first, count) -> texture
    Loads a texture whose frames are cells of one picture. Returns 0 if it cannot be read or has too few cells.
    file: The picture.
    flags: As for LoadTexture.
    width, height: [1..] A cell's size in pixels.
    first: [0..] The first cell to take, counting along the rows from 0.
    count: [1..65536] How many to take.
 */
int32_t do_LoadAnimTexture(StringView file, int32_t flags, int32_t width, int32_t height, int32_t first,
                           int32_t count) {
    return publish_and_release(load_texture(file, flags, &(TextureCells){width, height, first, count}));
}

/*: CreateTexture(width, height, flags=0, frames=1) -> texture
    Makes a black texture, to draw on through TextureBuffer.
    width, height: [0..8192] Its size, which is rounded up to powers of two.
    flags: As for LoadTexture.
    frames: [0..65536] How many frames it has, 1 at the least.
 */
int32_t do_CreateTexture(int32_t width, int32_t height, int32_t flags, int32_t frames) {
    if (texture_pixel_count(width, height, frames) > TEXTURE_PIXEL_LIMIT)
        return command_fail("%d frames of %d by %d are too many; a texture holds at most %d pixels", frames, width,
                            height, TEXTURE_PIXEL_LIMIT);
    warn_of_cube_map(flags);
    Texture *texture = texture_create_black(width, height, max_int(frames, 1), flags | texture_filter_flags(""));
    return texture ? publish_and_release(texture) : command_fail_memory();
}

/*: TextureBuffer(texture:texture, frame=0) -> buffer
    A texture's pixels, for SetBuffer, WritePixel and CopyRect. Changes show in the next RenderWorld.
    texture: Which one.
    frame: Which of its frames, from 0.
 */
int32_t do_TextureBuffer(Texture *texture, int32_t frame) {
    if (frame < 0 || frame >= texture->frame_count)
        return command_fail("frame must be between 0 and %d, not %d", texture->frame_count - 1, frame);
    texture->pixels->before_free = display_forget_buffer;
    return display_buffer_handle(&texture_frame(texture, frame)->buffer);
}

/*: topic Brushes */

/*: LoadBrush(file$, texture_flags=1, u_scale#=1, v_scale#=1) -> brush
    Makes a brush with a texture from a file. Returns 0 if it cannot be read.
    file: The picture.
    texture_flags: As for LoadTexture.
    u_scale, v_scale: [any] As for ScaleTexture.
 */
int32_t do_LoadBrush(StringView file, int32_t texture_flags, float u_scale, float v_scale) {
    Texture *texture = load_texture(file, texture_flags, NULL);
    if (!texture)
        return 0;
    texture->u_scale = finite_or_zero(u_scale);
    texture->v_scale = finite_or_zero(v_scale);
    Brush brush = BRUSH_PLAIN;
    brush_set_texture(&brush, 0, texture, 0);
    texture_release(texture);
    int32_t handle = brush_publish(&brush);
    brush_release(&brush);
    return handle;
}

/*: topic Sprites */

/*: LoadSprite(file$, texture_flags=1, parent:entity=0) -> sprite
    Makes a sprite with a texture from a file. Returns 0 if it cannot be read.
    file: The picture.
    texture_flags: As for LoadTexture. Without 2 or 4, the sprite is added to what is behind it, like a flame.
    parent: What it moves with.
 */
int32_t do_LoadSprite(StringView file, int32_t texture_flags, Entity *parent) {
    Texture *texture = load_texture(file, texture_flags, NULL);
    if (!texture)
        return 0;
    Entity *sprite = entity_create(scene_current(), ENTITY_SPRITE, parent);
    if (sprite) {
        brush_set_texture(&sprite->brush, 0, texture, 0);
        sprite->brush.blend = texture_flags & (TEXTURE_ALPHA | TEXTURE_MASKED) ? BLEND_AUTOMATIC : BLEND_ADD;
    }
    texture_release(texture);
    return entity_publish(sprite);
}

/*: topic Terrain */

// The brightest channel, which is the same as any other in a grey picture.
static float pixel_height(Pixel pixel) {
    return (float)max_int(pixel >> 16 & 255, max_int(pixel >> 8 & 255, pixel & 255)) / 255;
}

/*: LoadTerrain(heightmap_file$, parent:entity=0) -> terrain
    Makes a terrain from a picture: black is height 0 and white is 1. Returns 0 if it cannot be read.
    heightmap_file: A square picture whose side is a power of two, up to 4096. Its top is the far edge.
    parent: What it moves with.
    @see CreateTerrain
 */
int32_t do_LoadTerrain(StringView heightmap_file, Entity *parent) {
    PixelBuffer picture;
    if (!picture_file_load(&picture, heightmap_file, NULL))
        return 0;
    int32_t size = picture.width, height = picture.height;
    bool fits = size == height && size <= TERRAIN_SIZE_LIMIT && (size & (size - 1)) == 0;
    Terrain *terrain = fits ? terrain_create(size) : NULL;
    for (int32_t z = 0; terrain && z < size; z++)
        for (int32_t x = 0; x < size; x++)
            terrain->heights[z * size + x] = pixel_height(pixels_row(&picture, size - 1 - z)[x]);
    pixels_free(&picture);
    if (!fits)
        return command_fail(
            "heightmap_file \"%s\" is %d by %d pixels; it must be square, and its side a power of two up to %d",
            heightmap_file.bytes, size, height, TERRAIN_SIZE_LIMIT);
    return terrain_publish(terrain, parent);
}
