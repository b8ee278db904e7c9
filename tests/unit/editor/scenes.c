#include "tests/unit/editor/scenes.h"

#include "commands/tools/editor/model/text.h"

Model model;
SceneFile scene_file;

bool open_path(const char *path, int32_t frame) {
    model_close(&model);
    scene_file_free(&scene_file);
    model = (Model){0};
    scene_file = (SceneFile){0};
    return scene_file_open(&scene_file, &model, path, frame);
}

void open_scene(const char *text) {
    ASSERT_THAT(open_path(scratch_write("scene.bb", text, strlen(text)), -1), "%s", model.message);
}

const char *scene_text(void) {
    ByteWriter out = {0};
    scene_text_write(&model.document, scene_file.ends_with_crlf, &out);
    put_u8(&out, 0);
    const char *text = test_format("%s", (const char *)out.bytes.items);
    byte_writer_free(&out);
    return text;
}

void commit(void) {
    ASSERT_THAT(model_commit(&model), "%s", model.message);
}

int32_t object_named(const char *variable) {
    int32_t object = document_variable(&model.document, variable);
    ASSERT_THAT(object, "no %s in:\n%s", variable, scene_text());
    return object;
}

int32_t handle_named(const char *variable) {
    return build_handle(&model.build, object_named(variable));
}

IntArray *selection_of(const char *variable) {
    static IntArray selection;
    selection.count = 0;
    ASSERT(ARRAY_PUSH(&selection, object_named(variable)));
    return &selection;
}

void drag_grip(const char *variable, GripKind kind, Vec3 from, Vec3 to, float grid) {
    Grips grips = {0};
    grips_list(&model, selection_of(variable), GRIPS_MOVE | GRIPS_TURN | GRIPS_SIZE, model_scale(&model), &grips);
    int32_t i = 0;
    while (i < grips.count && (grips.items[i].kind != kind || vec3_distance(grips.items[i].point, from) > 0.01f))
        i++;
    ASSERT_THAT(i < grips.count, "%s has no such grip at %g, %g, %g", variable, (double)from.x, (double)from.y,
                (double)from.z);
    grip_drag(&model, selection_of(variable), &grips.items[i], to, grid);
    ARRAY_FREE(&grips);
    commit();
}
