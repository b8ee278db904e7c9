// A model that cannot be read gives 0 and a warning with its name, whatever it does to assimp.
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "core/media/model/assimp_process.h"
#include "core/os/child.h"
#include "tests/unit/scene/model_samples.h"

static void begin(void) {
    stage_begin_screen();
    screen_test_expect_errors();
}

// Loads it and returns whether that worked. If not, the message must name it.
static bool loads_or_is_named(const char *path) {
    int32_t mesh = LoadAnimMesh(path, 0);
    const char *message = screen_test_take_error();
    if (!mesh)
        ASSERT_CONTAINS(message, path);
    FreeEntity(mesh);
    return mesh != 0;
}

TEST(each_fault_has_its_own_words) {
    begin();
    ASSERT(!LoadMesh("absent.x", 0));
    ASSERT_REFUSED("LoadMesh: \"absent.x\" does not exist");
    ASSERT(!LoadMesh(write_text("junk.b3d", "not a model"), 0));
    ASSERT_REFUSED("junk.b3d\" is not a .b3d file");
    ASSERT(!LoadMesh(write_text("wild.obj", "v 0 0 0\nf 1 2 900\n"), 0));
    ASSERT_REFUSED("wild.obj\" is damaged, cut short or of another kind (OBJ: vertex index out of range)");
    const char *path = write_sample(SAMPLE_OBJ);
    ASSERT(unlink(scratch_path("skin.bmp")) == 0);
    int32_t surface = GetSurface(LoadMesh(path, 0), 1);
    ASSERT_REFUSED("fin.obj\" has a texture \"skin.bmp\", which does not exist");
    ASSERT(GetBrushTexture(GetSurfaceBrush(surface), 0) == 0);
}

TEST_EACH(a_file_that_is_cut_short_is_refused, 4) {
    static const SampleFormat formats[] = {SAMPLE_X, SAMPLE_3DS, SAMPLE_B3D, SAMPLE_GLTF};
    begin();
    size_t size;
    const char *path = write_sample(formats[_i]), *bytes = read_whole_file(path, &size);
    for (size_t cut = 0; cut < size - 2; cut += formats[_i] == SAMPLE_B3D ? 1 : size / 7)
        ASSERT_THAT(!loads_or_is_named(scratch_write(strrchr(path, '/') + 1, bytes, cut)), "%zu bytes loaded", cut);
}

TEST(any_byte_of_a_b3d_file_may_be_wrong) {
    begin();
    write_sample(SAMPLE_B3D);
    int32_t refusals = 0;
    for (size_t at = 0; at < 2 * binary.size; at++) {
        BinaryFile changed = binary;
        changed.bytes[at / 2] = at % 2 ? 0x7F : 0xFF;
        refusals += !loads_or_is_named(scratch_write("fin.b3d", changed.bytes, changed.size));
    }
    ASSERT(refusals > 100);
}

TEST(frames_nested_too_deeply_for_assimps_stack_are_refused) {
    enum { DEPTH = 300000 };
    begin();
    FILE *file = fopen(scratch_path("deep.x"), "w");
    ASSERT(file);
    fputs("xof 0302txt 0032\n", file);
    for (int32_t i = 0; i < 2 * DEPTH; i++)
        fputs(i < DEPTH ? "Frame a {\n" : "}\n", file);
    ASSERT(fclose(file) == 0);
    ASSERT(!loads_or_is_named(scratch_path("deep.x")));
    ASSERT(loads_or_is_named(write_sample(SAMPLE_X)));
}

static void crash(FILE *requests, FILE *answers) {
    (void)requests;
    (void)answers;
    raise(SIGSEGV);
}

TEST(a_crash_in_assimp_is_survived) {
    ModelData data = {0};
    Child child;
    ASSERT(child_start(&child, crash));
    LoadResult result = model_stream_read(child.answers, &data);
    child_end(&child);
    ASSERT(result.status == LOAD_REFUSED);
    ASSERT_CONTAINS(result.fault, "assimp crashed");
}

// The child's work, done in this process where the sanitizers can see it.
TEST_EACH(only_a_whole_and_sound_stream_is_believed, 2) {
    static const SampleFormat formats[] = {SAMPLE_3DS, SAMPLE_OBJ};
    char *bytes;
    size_t size;
    FILE *stream = open_memstream(&bytes, &size);
    ASSERT(stream);
    assimp_import(&(AssimpJob){assimp_library(), write_sample(formats[_i]), NULL}, stream);
    fclose(stream);
    for (size_t cut = 1; cut <= size; cut++) {
        ModelData data = {0};
        stream = fmemopen(bytes, cut, "rb");
        ASSERT(stream && (model_stream_read(stream, &data).status == LOAD_DONE) == (cut == size));
        fclose(stream);
        if (cut == size) {
            ASSERT(model_data_is_sound(&data) && data.vertices.count == 3 && data.textures.count == 1);
            int32_t *const indices[] = {&data.nodes.items->parent,          &data.nodes.items->name.count,
                                        &data.pieces.items->node,           &data.pieces.items->material,
                                        &data.pieces.items->vertex_count,   &data.triangles.items->corners[2],
                                        &data.textures.items->picture.first};
            for (int32_t i = 0; i < COUNT_OF(indices); i++) {
                *indices[i] += 10000;
                ASSERT(!model_data_is_sound(&data));
                *indices[i] -= 10000;
            }
        }
        model_data_free(&data);
    }
    free(bytes);
}
