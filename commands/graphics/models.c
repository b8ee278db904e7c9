// Loading model files.
#include "generated/graphics/models.h"

#include "commands/graphics/loading.h"
#include "commands/graphics/state.h"
#include "commands/graphics/texture_filters.h"
#include "commands/scene/handles.h"
#include "core/media/model/md2_file.h"
#include "core/media/model/model.h"
#include "core/os/path.h"
#include "core/scene/animator.h"
#include "core/scene/morph.h"

/*: topic Meshes */

static ModeState *const mode = &graphics.mode;

// The number of rules if there is none for it.
static int32_t find_rule(const char *path) {
    int32_t index = 0;
    while (index < mode->loader_rules.count && !path_has_extension(path, mode->loader_rules.items[index].extension))
        index++;
    return index;
}

static void report_texture(const char *model, const char *name, const char *fault) {
    char shown[256] = {0};
    for (size_t i = 0; i + 1 < sizeof shown && name[i]; i++)
        shown[i] = (unsigned char)name[i] < ' ' ? '?' : name[i];
    command_warn("\"%s\" has a texture \"%s\", which %s", model, shown, fault);
}

// NULL if it cannot be read.
static Entity *read_model(StringView file, bool keeps_parts) {
    char *path = path_find(file.bytes, (size_t)file.length);
    if (!path) {
        command_fail_memory();
        return NULL;
    }
    int32_t rule = find_rule(path);
    Entity *model = NULL;
    ModelRequest request = {path,
                            keeps_parts,
                            rule < mode->loader_rules.count ? &mode->loader_rules.items[rule].matrix : NULL,
                            texture_filter_flags,
                            report_texture,
                            &graphics.display.model_reader};
    LoadResult result = model_load(scene_current(), &request, &model);
    memory_free(path);
    return loading_report(file, result) ? model : NULL;
}

static int32_t load_model(StringView file, Entity *parent, bool keeps_parts) {
    Entity *model = read_model(file, keeps_parts);
    if (!model)
        return 0;
    entity_relink(model, parent);
    return entity_publish(model);
}

/*: LoadMesh(file$, parent:entity=0) -> mesh
    Loads a model, with its colours and textures, as one mesh. Returns 0 if it cannot be read.
    file: A .x, .3ds, .b3d, .obj, .gltf or .glb file.
    parent: What it moves with.
    @see LoadAnimMesh, LoaderMatrix, TextureFilter
 */
int32_t do_LoadMesh(StringView file, Entity *parent) {
    return load_model(file, parent, false);
}

/*: LoadAnimMesh(file$, parent:entity=0) -> mesh
    Loads a model as a tree of named meshes, one for each of its parts and bones, with its skins and animations.
    Returns 0 if it cannot be read.
    file: As for LoadMesh.
    parent: What it moves with.
    @see FindChild, Animate
 */
int32_t do_LoadAnimMesh(StringView file, Entity *parent) {
    return load_model(file, parent, true);
}

/*: LoaderMatrix(file_ext$, xx#, xy#, xz#, yx#, yy#, yz#, zx#, zy#, zz#)
    Chooses how a format's axes become Tumble's. At first .x and .b3d are kept, .3ds swaps Y and Z, and the rest negate Z.
    file_ext: The ending of the files' names, with or without its dot.
    xx, xy, xz: Where the file's X axis goes.
    yx, yy, yz: Where its Y axis goes.
    zx, zy, zz: Where its Z axis goes.
 */
void do_LoaderMatrix(StringView file_ext, float xx, float xy, float xz, float yx, float yy, float yz, float zx,
                     float zy, float zz) {
    const char *letters = file_ext.bytes + (file_ext.bytes[0] == '.');
    size_t length = strlen(letters);
    if (length == 0 || length > EXTENSION_LIMIT) {
        command_fail("file_ext must be the ending of a file's name, such as \"3ds\"");
        return;
    }
    LoaderRule rule = {".", {{xx, xy, xz}, {yx, yy, yz}, {zx, zy, zz}}};
    memcpy(rule.extension + 1, letters, length + 1);
    if (!ARRAY_RESERVE(&mode->loader_rules, mode->loader_rules.count + 1)) {
        command_fail_memory();
        return;
    }
    int32_t index = find_rule(rule.extension);
    mode->loader_rules.items[index] = rule;
    mode->loader_rules.count += index == mode->loader_rules.count;
}

/*: topic Animation */

/*: LoadAnimSeq(entity:entity, file$) -> int
    Adds a model file's sequences to a model that has parts of the same names. Returns the number of the first, or -1 if
    the file cannot be read or the entity has no animation.
    entity: A model from LoadAnimMesh.
    file: As for LoadMesh. Its meshes are not used.
    @fails entity has 65536 sequences
 */
int32_t do_LoadAnimSeq(Entity *entity, StringView file) {
    Rig *rig = entity->rig;
    Entity *source = rig && rig->is_animator ? read_model(file, true) : NULL;
    if (!source)
        return -1;
    int32_t first = rig->sequences.count;
    if (source->rig->sequences.count > SEQUENCE_LIMIT - first)
        command_fail("entity may have at most %d sequences", SEQUENCE_LIMIT);
    else if (!animator_adopt_sequences(rig, source->rig))
        command_fail_memory();
    entity_free(source);
    return first;
}

/*: LoadMD2(file$, parent:entity=0) -> entity
    Loads a Quake II model, which has a whole shape for each frame, without its texture. Returns 0 if it cannot be read.
    file: An .md2 file.
    parent: What it moves with.
    @see AnimateMD2, EntityTexture
 */
int32_t do_LoadMD2(StringView file, Entity *parent) {
    char *path = path_find(file.bytes, (size_t)file.length);
    Mesh *mesh = mesh_create();
    ByteArray bytes = {0};
    LoadResult result = path && mesh ? load_bytes(&bytes, path) : LOAD_LACKS_MEMORY;
    if (result.status == LOAD_DONE)
        result = md2_file_read(&bytes, mesh);
    ARRAY_FREE(&bytes);
    memory_free(path);
    Entity *entity = loading_report(file, result) ? entity_create(scene_current(), ENTITY_MESH, parent) : NULL;
    if (entity) {
        entity->mesh = mesh;
        morph_apply(entity);
    } else {
        mesh_release(mesh);
    }
    return result.status == LOAD_DONE ? entity_publish(entity) : 0;
}
