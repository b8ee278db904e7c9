// Making, naming, parenting and freeing entities.
#include "generated/scene/entities.h"

#include "commands/scene/arguments.h"
#include "commands/scene/handles.h"
#include "core/scene/morph.h"

/*: topic Entities */

/*: kind entity struct Entity *
    @noun an entity
    @from CreateCube, CreatePivot or LoadMesh
 */

/*: CreatePivot(parent:entity=0) -> entity
    Makes an invisible point in space, for other entities to hang from or aim at.
    parent: What it moves with. It starts at the parent's origin.
 */
int32_t do_CreatePivot(Entity *parent) {
    return entity_handle_new(ENTITY_PIVOT, parent);
}

/*: CreatePlane(segments=1, parent:entity=0) -> entity
    Makes an endless flat ground at y=0, seen only from above. A texture repeats once a unit.
    segments: How finely it is divided for lights that have a position. At least 16 are always used.
    parent: What it moves with.
 */
int32_t do_CreatePlane(int32_t segments, Entity *parent) {
    Entity *plane = entity_create(scene_current(), ENTITY_PLANE, parent);
    if (plane)
        plane->plane_segments = segments;
    return entity_publish(plane);
}

/*: CreateMirror(parent:entity=0) -> entity
    Makes an endless invisible ground at y=0 that reflects all else. Lay a see-through plane over it for a shiny floor.
    parent: What it moves with.
    @see CreatePlane
 */
int32_t do_CreateMirror(Entity *parent) {
    return entity_handle_new(ENTITY_MIRROR, parent);
}

/*: CopyEntity(entity:entity, parent:entity=0) -> entity
    Copies an entity and its descendants. The copies are shown, share the originals' geometry, and have no bodies.
    entity: What to copy.
    parent: What the copy moves with.
    @see CopyMesh
 */
int32_t do_CopyEntity(Entity *entity, Entity *parent) {
    if (!entity_check_room(entity_count_within(entity)))
        return 0;
    Entity *copy = entity_copy(entity, parent);
    if (copy)
        entity_forget_motion(copy);
    return entity_publish(copy);
}

/*: FreeEntity(entity:entity?)
    Frees an entity, its descendants and their physics bodies.
    entity: What to free. 0 does nothing.
    @frees
 */
void do_FreeEntity(Entity *entity) {
    if (entity)
        entity_free(entity);
}

/*: ClearWorld(entities=True, brushes=True, textures=True)
    Frees everything of the chosen kinds.
    entities, brushes, textures: Whether to free all of these.
 */
void do_ClearWorld(int32_t entities, int32_t brushes, int32_t textures) {
    if (entities)
        scene_free_entities(scene_current());
    if (brushes)
        scene_free_brushes(scene_current());
    if (textures)
        scene_free_textures(scene_current());
}

/*: CaptureWorld()
    Remembers where every entity is, so that RenderWorld can draw a moment between then and now.
    @see RenderWorld
 */
void do_CaptureWorld(void) {
    scene_capture(scene_current());
}

/*: HideEntity(entity:entity)
    Takes an entity and its descendants out of drawing, picking and Collisions. Physics bodies carry on.
    entity: What to hide.
    @see ShowEntity, EntityAlpha
 */
void do_HideEntity(Entity *entity) {
    entity->is_hidden = true;
}

/*: ShowEntity(entity:entity)
    Undoes HideEntity. Its next collisions are measured from where it is now.
    entity: What to show.
 */
void do_ShowEntity(Entity *entity) {
    if (entity->is_hidden)
        entity_forget_motion(entity);
    else
        entity_reset_collider(entity);
    entity->is_hidden = false;
}

/*: EntityParent(entity:entity, parent:entity?, global=True)
    Makes an entity move with another.
    entity: The child.
    parent: Its new parent, or 0 for none.
    global: True keeps its place in the world. False keeps its own coordinates, which then count from the new parent;
    that jump hits nothing on the way.
 */
void do_EntityParent(Entity *entity, Entity *parent, int32_t global) {
    if (parent && entity_is_within(parent, entity)) {
        command_fail("parent is the entity itself or one of its descendants; an entity cannot hang from itself");
        return;
    }
    bool jumps = !global && parent != entity->parent;
    entity_set_parent(entity, parent, space_from_flag(global));
    if (jumps)
        entity_reset_collider(entity);
}

/*: GetParent(entity:entity) -> entity
    An entity's parent, or 0.
    entity: The child.
 */
int32_t do_GetParent(Entity *entity) {
    return entity_handle(entity->parent);
}

/*: CountChildren(entity:entity) -> int
    How many entities have this one as their parent.
    entity: The parent.
 */
int32_t do_CountChildren(Entity *entity) {
    return entity->children.count;
}

/*: GetChild(entity:entity, index) -> entity
    One of an entity's children, oldest first, or 0 if it has no such child.
    entity: The parent.
    index: From 1 to CountChildren.
 */
int32_t do_GetChild(Entity *entity, int32_t index) {
    return index >= 1 && index <= entity->children.count ? entity_handle(entity_child(entity, index - 1)) : 0;
}

/*: FindChild(entity:entity, name$) -> entity
    The first entity with a name, among an entity and all its descendants, or 0.
    entity: Where to start.
    name: The name, in the same letter case.
 */
int32_t do_FindChild(Entity *entity, StringView name) {
    for (Entity *at = entity; at; at = entity_next(at, entity))
        if (strcmp(at->name ? at->name : "", name.bytes) == 0)
            return entity_handle(at);
    return 0;
}

/*: NameEntity(entity:entity, name$)
    Gives an entity a name, for EntityName and FindChild.
    entity: What to name.
    name: Any text.
 */
void do_NameEntity(Entity *entity, StringView name) {
    char *copy = memory_duplicate_string(name.bytes);
    if (!copy) {
        command_fail_memory();
        return;
    }
    memory_free(entity->name);
    entity->name = copy;
}

/*: EntityName(entity:entity) -> string
    The name from NameEntity, or from the model file.
    entity: Whose name.
 */
StringView do_EntityName(Entity *entity) {
    return string_view(entity->name ? entity->name : "");
}

/*: EntityClass(entity:entity) -> string
    What an entity is: "Pivot", "Mesh", "Camera", "Light", "Sprite", "Plane", "Mirror", "Terrain", "MD2" or "Listener".
    entity: Which one.
 */
StringView do_EntityClass(Entity *entity) {
    static const char *const names[] = {
        [ENTITY_PIVOT] = "Pivot",   [ENTITY_MESH] = "Mesh",       [ENTITY_CAMERA] = "Camera",
        [ENTITY_LIGHT] = "Light",   [ENTITY_SPRITE] = "Sprite",   [ENTITY_PLANE] = "Plane",
        [ENTITY_MIRROR] = "Mirror", [ENTITY_TERRAIN] = "Terrain", [ENTITY_LISTENER] = "Listener"};
    return string_view(entity_is_morphed(entity) ? "MD2" : names[entity->kind]);
}
