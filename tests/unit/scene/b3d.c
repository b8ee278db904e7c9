// What only .b3d files have.
#include "commands/scene/current.h"
#include "tests/unit/scene/model_samples.h"

TEST(a_b3d_files_flags_blends_and_scales_are_kept) {
    stage_begin_screen();
    ASSERT(LoadMesh(write_sample(SAMPLE_B3D), 0));
    const Brush *brush = &scene_current()->roots.last->mesh->surfaces.items[0]->brush;
    const Texture *texture = brush->textures[0];
    ASSERT(brush->blend == BLEND_ADD && brush->effects == (FX_FULL_BRIGHT | FX_NO_FOG));
    ASSERT((texture->flags & TEXTURE_MASKED) && texture->blend == LAYER_MULTIPLY_TWICE && texture->v_scale == 0.25f);
}

static void put_texture(const char *name, int32_t flags) {
    put(name, strlen(name) + 1);
    PUT(int32_t, flags, LAYER_MULTIPLY);
    PUT(float, 0, 0, 1, 1, 0);
}

// A square in front of the camera, with vertex colours. Its first coordinates lie on the left of a texture and its
// second on the right. One triangle has a brush of its own, and the other the mesh's.
static const char *write_lit_square(void) {
    enum { HAS_COLORS = 2, SECOND_COORDINATES = 65536 };
    write_picture("wall.bmp", 2, 1, (const uint32_t[]){0xFFFFFF00, 0xFF000000});
    write_picture("light.bmp", 2, 1, (const uint32_t[]){0xFF000000, 0xFF808080});
    open_chunk("BB3D", 4);
    PUT(int32_t, 1);
    open_chunk("TEXS", 4);
    put_texture("wall.bmp", 1);
    put_texture("light.bmp", 1 + SECOND_COORDINATES);
    close_chunks(1, 0);
    open_chunk("BRUS", 4);
    PUT(int32_t, 2);
    for (int32_t effects = FX_FULL_BRIGHT; effects <= FX_FULL_BRIGHT + FX_VERTEX_COLORS; effects += FX_VERTEX_COLORS) {
        put("", 1);
        PUT(float, 1, 1, 1, 1, 0);
        PUT(int32_t, 1, effects, 0, 1);
    }
    close_chunks(1, 0);
    open_b3d_node("room", 0, 0, 4);
    open_chunk("MESH", 4);
    PUT(int32_t, 0);
    open_chunk("VRTS", 4);
    PUT(int32_t, HAS_COLORS, 2, 2);
    for (int32_t corner = 0; corner < 4; corner++)
        PUT(float, corner & 1 ? 4 : -4, corner & 2 ? 4 : -4, 0, 0, 1, 1, 1, 0.25f, 0.5f, 0.75f, 0.5f);
    close_chunks(1, 0);
    open_chunk("TRIS", 4);
    PUT(int32_t, -1, 0, 2, 3);
    close_chunks(1, 0);
    open_chunk("TRIS", 4);
    PUT(int32_t, 1, 0, 3, 1);
    close_chunks(4, 0);
    return scratch_write("room.b3d", binary.bytes, binary.size);
}

TEST(a_light_map_and_vertex_colours_are_drawn) {
    stage_begin_screen();
    int32_t room = LoadMesh(write_lit_square(), 0);
    ASSERT(CountSurfaces(room) == 2 && CountVertices(GetSurface(room, 2)) == 3);
    RenderWorld(1);
    ASSERT_PIXEL(10, 10, 0x808000);
    ASSERT_PIXEL(54, 54, 0x008000);
}

TEST(a_part_is_scaled_and_turned_as_blitz3d_does) {
    stage_begin_screen();
    open_chunk("BB3D", 4);
    PUT(int32_t, 1);
    open_b3d_node("top", 0, 0, 0);
    open_chunk("NODE", 4);
    put("arm", 4);
    PUT(float, 1, 2, 3, 2, 2, 2, 0.8f, 0, 0.6f, 0);
    close_chunks(3, 0);
    int32_t arm = FindChild(LoadAnimMesh(scratch_write("arm.b3d", binary.bytes, binary.size), 0), "arm");
    ASSERT_VEC3_NEAR(world_position(arm), vec3(1, 2, 3), 1e-5f);
    ASSERT_VEC3_NEAR(world_vector(arm, 0, 0, 1), vec3(-1.92f, 0, 0.56f), 1e-5f);
}
