// Families of entities, and what the scene tells physics of them.
#include "commands/scene/current.h"
#include "core/base/handle.h"
#include "core/scene/transform.h"
#include "tests/unit/scene/stage.h"

static bool exists(int32_t handle) {
    return handle_find(handle).object != NULL;
}

TEST(a_new_parent_keeps_the_world_pose_unless_told_not_to) {
    stage_begin();
    int32_t parent = placed(CreatePivot(0), 5, 0, 0), child = placed(CreatePivot(0), 1, 2, 3);
    RotateEntity(parent, 0, 90, 0, false);
    ScaleEntity(parent, 2, 3, 4, false);
    EntityParent(child, parent, true);
    ASSERT(GetParent(child) == parent && GetParent(parent) == 0);
    ASSERT_VEC3_NEAR(world_position(child), vec3(1, 2, 3), 1e-5f);
    ASSERT_VEC3_NEAR(world_vector(child, 1, 1, 1), vec3(1, 1, 1), 1e-5f);
    EntityParent(child, 0, true);
    ASSERT_VEC3_NEAR(world_vector(child, 1, 1, 1), vec3(1, 1, 1), 1e-5f);
    EntityParent(child, parent, false);
    ASSERT_VEC3_NEAR(world_position(child), vec3(-7, 6, 2), 1e-4f);
    screen_test_expect_errors();
    EntityParent(parent, child, true);
    ASSERT_REFUSED("descendants");
    EntityParent(child, child, true);
    ASSERT_REFUSED("itself");
}

TEST(children_count_from_one_and_go_with_their_parent) {
    stage_begin();
    int32_t parent = CreatePivot(0), children[9];
    for (int32_t i = 0; i < 9; i++)
        children[i] = CreateCube(parent);
    static const int32_t order[] = {1, 2, 7, 6, 9, 2, 8, 5};
    for (size_t i = 0; i < sizeof order / sizeof *order; i++)
        ASSERT(GetChild(parent, order[i]) == children[order[i] - 1]);
    FreeEntity(children[0]);
    ASSERT(CountChildren(parent) == 8 && GetChild(parent, 5) == children[5]);
    ASSERT(GetChild(parent, 0) == 0 && GetChild(parent, 9) == 0);
    int32_t grandchild = CreateSprite(children[4]), surface = GetSurface(children[2], 1);
    NameEntity(grandchild, "Spark");
    ASSERT(FindChild(parent, "Spark") == grandchild && FindChild(parent, "spark") == 0);
    ck_assert_str_eq(EntityName(grandchild), "Spark");
    ck_assert_str_eq(EntityClass(grandchild), "Sprite");
    FreeEntity(parent);
    FreeEntity(0);
    ASSERT(!exists(parent) && !exists(children[8]) && !exists(grandchild) && !exists(surface));
}

TEST(a_copy_has_the_children_shares_the_geometry_and_is_shown) {
    stage_begin();
    int32_t original = placed(CreateCube(0), 0, 0, 5), arm = placed(CreatePivot(original), 1, 0, 0);
    NameEntity(placed(CreateCone(8, true, arm), 0, 2, 0), "hand");
    NameEntity(CreatePivot(original), "tail");
    EntityPickMode(original, 2, true);
    HideEntity(original);
    int32_t copy = CopyEntity(original, 0);
    ASSERT(LinePick(0, 0, 0, 0, 0, 9, 0) == copy);
    ASSERT(CountChildren(copy) == 2 && GetParent(FindChild(copy, "tail")) == copy);
    ASSERT_VEC3_NEAR(world_position(FindChild(copy, "hand")), vec3(1, 2, 5), 0);
    ScaleMesh(original, 3, 1, 1);
    FreeEntity(original);
    ASSERT(MeshWidth(copy) == 6);
    int32_t inside_itself = CopyEntity(copy, FindChild(copy, "tail"));
    ASSERT(CountChildren(inside_itself) == 2 && CountChildren(FindChild(inside_itself, "tail")) == 0);
}

TEST(a_chain_of_parents_may_be_any_length) {
    enum { LENGTH = 100000 };
    stage_begin_screen();
    int32_t top = CreatePivot(0), end = top;
    for (int32_t i = 0; i < LENGTH; i++)
        end = placed(CreatePivot(end), 1, 0, 0);
    NameEntity(end, "end");
    placed(top, 0, 7, 0);
    ASSERT_VEC3_NEAR(world_position(end), vec3(LENGTH, 7, 0), 0);
    CaptureWorld();
    RenderWorld(0.5f);
    ASSERT_VEC3_NEAR(world_position(FindChild(CopyEntity(top, 0), "end")), vec3(LENGTH, 7, 0), 0);
    FreeEntity(top);
    ASSERT(!exists(end));
}

TEST(clearing_the_world_frees_what_was_asked_and_a_new_screen_frees_all) {
    int32_t camera = stage_begin_screen(), brush = CreateBrush(1, 2, 3), texture = CreateTexture(4, 4, 0, 1);
    ClearWorld(true, false, false);
    ASSERT(!exists(camera) && exists(brush) && exists(texture));
    ClearWorld(false, true, false);
    ASSERT(!exists(brush) && exists(texture));
    int32_t cube = CreateCube(0), buffer = TextureBuffer(texture, 0);
    Graphics(8, 8, 0, 2);
    ASSERT(!exists(cube) && !exists(texture) && !exists(buffer));
}

TEST(a_texture_outlives_its_handle_while_it_is_worn) {
    stage_begin_screen();
    int32_t cube = CreateCube(0), texture = CreateTexture(16, 4, 0, 1);
    EntityTexture(cube, texture, 0, 3);
    int32_t brush = GetEntityBrush(cube);
    FreeTexture(GetBrushTexture(brush, 3));
    ASSERT(exists(texture) && GetBrushTexture(brush, 0) == 0);
    FreeTexture(texture);
    ASSERT(!exists(texture) && TextureWidth(GetBrushTexture(brush, 3)) == 16);
}

TEST(a_handle_of_the_wrong_kind_is_explained) {
    screen_test_expect_errors();
    CameraZoom(CreateCube(0), 2);
    ASSERT_REFUSED("CreateCamera");
    ASSERT(CountSurfaces(CreatePivot(0)) == 0);
    ASSERT_REFUSED("a mesh");
}

static int32_t changes[4], freed;

static void note_move(Entity *entity, int32_t change) {
    changes[entity->body] |= change;
}

static void note_free(Entity *entity) {
    freed += entity->body;
}

static Entity *with_body(int32_t handle, int32_t body) {
    scene_current()->observer = (SceneObserver){note_move, note_free, NULL};
    Entity *entity = handle_find(handle).object;
    entity_set_body(entity, body);
    return entity;
}

static bool heard(int32_t of_first, int32_t of_second) {
    bool matches = changes[1] == of_first && changes[2] == of_second;
    changes[1] = changes[2] = 0;
    return matches;
}

TEST(the_observer_hears_which_part_of_each_pose_was_edited) {
    stage_begin();
    int32_t top = CreatePivot(0), below = placed(CreatePivot(CreatePivot(top)), 1, 0, 0);
    with_body(top, 1);
    with_body(below, 2);
    MoveEntity(top, 1, 0, 0);
    ASSERT(heard(MOVED_POSITION, MOVED_POSITION));
    TurnEntity(top, 10, 20, 0, false);
    ASSERT(heard(MOVED_ROTATION, MOVED_POSITION | MOVED_ROTATION));
    ScaleEntity(top, 2, 2, 2, false);
    ASSERT(heard(0, MOVED_POSITION));
    MoveEntity(top, 0, 0, 0);
    TurnEntity(top, 0, 0, 0, false);
    TranslateEntity(below, 0, 0, 0, true);
    EntityParent(below, top, true);
    ASSERT(heard(0, 0));
    FreeEntity(CopyEntity(top, 0));
    ASSERT(freed == 0);
    FreeEntity(top);
    ASSERT(freed == 3);
}

TEST(following_a_body_is_silent_keeps_scale_and_leaves_other_bodies_where_they_are) {
    stage_begin();
    int32_t top = CreatePivot(0), rider = placed(CreatePivot(top), 0, 1, 0),
            free_body = placed(CreatePivot(rider), 1, 0, 0);
    ScaleEntity(top, 2, 2, 2, false);
    with_body(free_body, 2);
    entity_follow_body(with_body(top, 1), (Pose){{5, 0, 0}, quat_from_euler(0, 0, 90)});
    ASSERT(heard(0, 0));
    ASSERT_VEC3_NEAR(world_position(rider), vec3(3, 0, 0), 1e-5f);
    ASSERT_VEC3_NEAR(world_position(free_body), vec3(2, 2, 0), 1e-5f);
    ASSERT_NEAR(EntityRoll(free_body, true), 0, 1e-3f);
}
