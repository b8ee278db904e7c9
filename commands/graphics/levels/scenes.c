// Adds a scene's file to a world. It is run twice: first in a world of its own, so that a bad line is found before the
// real one, or its log, has been touched.
#include "generated/graphics/levels/scenes.h"

#include "commands/gate.h"
#include "commands/graphics/levels/scene_line.h"
#include "commands/graphics/state.h"
#include "commands/physics/geometry.h"
#include "commands/physics/limits.h"
#include "commands/physics/world.h"
#include "core/base/encoding.h"
#include "core/basic/limits.h"
#include "core/dynamics/joints/joint.h"
#include "core/os/path.h"
#include "tumble/physics.h"

typedef struct {
    const char *name; // as the program wrote it
    char *path, *text;
    size_t length;
    Vec3 offset;       // in the world's own units
    IntArray pictures; // what each LoadImage gave in the first run
} SceneSource;

typedef struct {
    SceneSource *source;
    PhysicsWorld *world;
    IntArray handles; // by object, less 1
    KeyMap variables;
    int32_t line_number, picture_count;
} SceneRun;

static int32_t find_variable(const void *run, const char *name) {
    return key_map_get(&((const SceneRun *)run)->variables, scene_variable_key(name));
}

static bool call(const SceneRun *run, const CommandInfo *command, const Value *arguments, Value *result) {
    return command_try(command, arguments, result) ||
           command_fail("%s:%d: %s", run->source->name, run->line_number, command_last_error());
}

// Loading a level again, or another that has the same pictures, makes no more images.
static bool load_picture(const SceneRun *run, const CommandInfo *command, StringView name, Value *result) {
    char *path = path_find_beside(run->source->path, name.bytes, (size_t)name.length);
    if (!path || !ARRAY_RESERVE(&graphics.mode.scene_pictures, graphics.mode.scene_pictures.count + 1)) {
        memory_free(path);
        return command_fail_memory();
    }
    FileStatus file = file_status(path);
    ScenePicture *known = graphics.mode.scene_pictures.items, *end = known + graphics.mode.scene_pictures.count;
    while (known < end && !file_identity_equals(known->file.identity, file.identity))
        known++;
    bool is_current = known < end && known->file.modified == file.modified && known->file.size == file.size &&
                      handle_find(known->image).object;
    result->i = is_current ? known->image : 0;
    bool went_well = is_current || call(run, command, &(Value){.s = string_view(path)}, result);
    if (result->i) {
        *known = (ScenePicture){file, result->i};
        graphics.mode.scene_pictures.count += known == end;
    }
    memory_free(path);
    return went_well;
}

static bool take_picture(SceneRun *run, const SceneLine *line, Value *result) {
    IntArray *pictures = &run->source->pictures;
    if (run->picture_count++ < pictures->count) {
        result->i = pictures->items[run->picture_count - 1];
        return true;
    }
    return load_picture(run, line->command, line->arguments[0].s, result) &&
           (ARRAY_PUSH(pictures, result->i) || command_fail_memory());
}

// A scene that leaves gravity as it is at first says nothing about it.
static bool take_world(const SceneRun *run, const SceneLine *line, Value *result) {
    bool is_planar = command_is(line->command, "CreatePhysicsWorld2D"), has_gravity = false;
    if (is_planar != run->world->core->planar)
        return command_fail("%s:%d: this is a %s scene, so make the world with %s", run->source->name, run->line_number,
                            is_planar ? "2D" : "3D", line->command->name);
    Value gravity[4] = {{.i = run->world->handle}};
    for (int32_t first = command_parameter(line->command, "gx"), i = first; i < line->command->parameter_count; i++) {
        gravity[1 + i - first] = line->arguments[i];
        has_gravity |= line->arguments[i].f != line->command->parameters[i].default_value.f;
    }
    result->i = run->world->handle;
    return !has_gravity || call(run, library_command_named("PhysicsWorldGravity"), gravity, &(Value){0});
}

// A frame on a body moves with it. A path's points are in its first frame and have been moved already.
static Vec3 shift_of_frame(const SceneRun *run, const SceneLine *line) {
    HandleTarget target = handle_find(line->arguments[0].i);
    int32_t side = line->arguments[1].i;
    if (target.kind != KIND_JOINT || (side != 0 && side != 1))
        return VEC3_ZERO;
    const Joint *joint = world_joint(run->world->core, target.index);
    Vec3 offset = run->source->offset, shift = joint->body[side] == NO_ID ? offset : VEC3_ZERO;
    Quat turn = quat_from_euler(line->arguments[5].f, line->arguments[6].f, line->arguments[7].f);
    return joint->type == JOINT_PATH && side == 0 ? vec3_sub(shift, quat_rotate(turn, offset)) : shift;
}

static void shift_points(const SceneRun *run, SceneLine *line) {
    bool is_frame = command_is(line->command, "PhysicsJointFrame");
    Vec3 shift = is_frame ? shift_of_frame(run, line) : run->source->offset;
    for (int32_t i = 0; i < line->command->parameter_count; i++) {
        int32_t axis = is_frame && i >= 2 && i < 5 ? i - 2 : parameter_world_axis(line->command, i);
        if (axis >= 0)
            line->arguments[i].f += vec3_component(shift, axis);
    }
}

// A shape's geometry is local to its body. Any other, such as a path's, is in the world, and is moved for the call.
static bool call_with_shifted_geometry(const SceneRun *run, const SceneLine *line, Value *result) {
    const CommandInfo *command = line->command;
    Geometry *geometry = NULL;
    for (int32_t i = 0;
         command->result_kind && command->result_kind->base != KIND_SHAPE && i < command->parameter_count; i++)
        if (command->parameters[i].kinds[0] && handle_find(line->arguments[i].i).kind == KIND_GEOMETRY)
            geometry = handle_find(line->arguments[i].i).object;
    if (!geometry)
        return call(run, command, line->arguments, result);
    Vec3 *own = geometry->vertices.items,
         *shifted = memory_allocate_items((size_t)geometry->vertices.count, sizeof *own);
    if (!shifted)
        return command_fail_memory();
    for (int32_t i = 0; i < geometry->vertices.count; i++)
        shifted[i] = vec3_add(own[i], run->source->offset);
    geometry->vertices.items = shifted;
    bool went_well = call(run, command, line->arguments, result);
    geometry->vertices.items = own;
    memory_free(shifted);
    return went_well;
}

// The program has none of the scene's variables, so bodies and joints are named after them until a line says otherwise.
static bool settle(const SceneRun *run, const SceneLine *line, int32_t handle) {
    HandleKind kind = line->command->result_kind->base;
    Vec3 offset = run->source->offset;
    if (kind == KIND_BODY && command_parameter(line->command, "x") < 0 && !vec3_equal(offset, VEC3_ZERO) &&
        !call(run, library_command_named("PhysicsBodyPosition"),
              (Value[]){{.i = handle}, {.f = offset.x}, {.f = offset.y}, {.f = offset.z}}, &(Value){0}))
        return false;
    return (kind != KIND_BODY && kind != KIND_JOINT) || !*line->variable ||
           call(run, library_command_named(kind == KIND_BODY ? "PhysicsBodyName" : "PhysicsJointName"),
                (Value[]){{.i = handle}, {.s = string_view(line->variable)}}, &(Value){0});
}

static bool run_line(SceneRun *run, SceneLine line) {
    const CommandInfo *command = line.command;
    HandleKind made = command->result_kind ? command->result_kind->base : KIND_NONE;
    if (!ARRAY_RESERVE(&run->handles, run->handles.count + 1))
        return command_fail_memory();
    for (int32_t i = 0; i < command->parameter_count; i++)
        if (command->parameters[i].kinds[0] && line.arguments[i].i)
            line.arguments[i].i = run->handles.items[line.arguments[i].i - 1];
    shift_points(run, &line);
    Value result = {0};
    bool went_well = made == KIND_WORLD   ? take_world(run, &line, &result)
                     : made == KIND_IMAGE ? take_picture(run, &line, &result)
                                          : call_with_shifted_geometry(run, &line, &result);
    if (!went_well || made == KIND_NONE)
        return went_well;
    ARRAY_PUSH_RESERVED(&run->handles, result.i);
    return (!*line.variable || key_map_set(&run->variables, scene_variable_key(line.variable), run->handles.count) ||
            command_fail_memory()) &&
           settle(run, &line, result.i);
}

// After the first run only a lack of memory can make a line fail, and then the bodies are taken out again.
static void end_run(SceneRun *run) {
    for (int32_t i = run->handles.count - 1; i >= 0; i--) {
        int32_t kind = handle_find(run->handles.items[i]).kind;
        if (kind == KIND_GEOMETRY)
            FreePhysicsGeometry(run->handles.items[i]);
        if (kind == KIND_SOFT && command_has_failed())
            FreePhysicsSoft(run->handles.items[i]);
        if (kind == KIND_BODY && command_has_failed())
            FreePhysicsBody(run->handles.items[i]);
    }
    ARRAY_FREE(&run->handles);
    key_map_free(&run->variables);
}

static bool run_scene(SceneSource *source, PhysicsWorld *world) {
    SceneRun run = {.source = source, .world = world};
    SceneReader reader = {.find_variable = find_variable, .context = &run};
    for (size_t at = 0; at < source->length && !command_has_failed();) {
        char *text = source->text + at, *end = memchr(text, '\n', source->length - at);
        int32_t length = (int32_t)(end ? (size_t)(end - text) : source->length - at);
        SceneLine line;
        run.line_number++;
        text[length] = '\0';
        const char *fault = scene_reader_line(&reader, text, length, &line);
        if (fault)
            command_fail("%s:%d: this line %s%s%s", source->name, run.line_number, fault, *reader.fault ? ": " : "",
                         reader.fault);
        else if (line.command)
            run_line(&run, line);
        text[length] = end ? '\n' : '\0';
        at += (size_t)length + 1;
    }
    if (!reader.has_world)
        command_fail("\"%s\" is not a scene, for it makes no world; save one from tumble edit", source->name);
    scene_reader_free(&reader);
    end_run(&run);
    return !command_has_failed();
}

static bool read_source(SceneSource *source, StringView file) {
    ByteArray bytes = {0};
    int32_t size = 0;
    source->path = path_find(file.bytes, (size_t)file.length);
    LoadResult result = source->path ? load_check_file(source->path, &size) : LOAD_LACKS_MEMORY;
    if (result.status == LOAD_DONE)
        result = size > SOURCE_SIZE_LIMIT ? load_refuse("is larger than %d MiB", SOURCE_SIZE_LIMIT >> 20)
                                          : load_bytes(&bytes, source->path);
    if (result.status == LOAD_DONE)
        source->text = encoding_read_text_file((const char *)bytes.items, (size_t)bytes.count, &source->length);
    ARRAY_FREE(&bytes);
    if (!source->text) {
        if (result.status == LOAD_REFUSED)
            command_fail("\"%s\" %s", file.bytes, result.fault);
        command_fail_memory();
        return false;
    }
    source->length = source_tidy_text(source->text, source->length);
    return true;
}

static bool has_room_for(const World *world, const World *scene) {
    return physics_check_room(world->body_ids.count + scene->body_ids.count - 1, WORLD_BODY_LIMIT, "bodies") &&
           physics_check_room(world->shape_ids.count + scene->shape_ids.count - 1, WORLD_SHAPE_LIMIT, "shapes") &&
           physics_check_room(world->joint_ids.count + scene->joint_ids.count - 1, WORLD_JOINT_LIMIT, "joints");
}

/*: topic Levels */

/*: LoadPhysicsScene(world:world, file$, x#=0, y#=0, z#=0) -> int
    Adds a scene from tumble edit to a world, with its pictures, and returns how many bodies it has. They come last in
    the world's list, and one that has no name is named after its variable. The world takes those of its own settings
    that the scene has changed, such as gravity.
    world: What to add it to. It keeps its own pixels to a metre.
    file: The scene. Its pictures are looked for beside it, and are read once however often it is loaded.
    x, y, z: [-1000000..1000000] {length} flat(z) How far to move all of it.
    @fails the file cannot be read, or is a 2D scene for a 3D world or the reverse
    @fails a line is other code than a scene's, or its command refuses it; the message has its number
    @changes
    @see FindPhysicsBody, GetPhysicsBody, CreatePhysicsEntities, LoadTileMap
 */
int32_t do_LoadPhysicsScene(Ref world, StringView file, float x, float y, float z) {
    // Pixels have been divided into metres. Whole and half ones are given back exactly.
    Vec3 offset = vec3_scale(vec3(x, y, z), physics_length_scale(world.world));
    if (world.world->core->planar)
        offset = vec3(roundf(offset.x * 256) / 256, roundf(offset.y * 256) / 256, 0);
    SceneSource source = {.name = file.bytes, .offset = offset};
    int32_t before = world.world->core->body_ids.count;
    int32_t trial = read_source(&source, file) ? gate_create_trial_world(world.world) : 0;
    if (trial) {
        PhysicsWorld *tried = handle_find(trial).object;
        bool is_sound = run_scene(&source, tried) && has_room_for(world.world->core, tried->core);
        FreePhysicsWorld(trial);
        if (is_sound)
            run_scene(&source, world.world);
    }
    memory_free(source.path);
    memory_free(source.text);
    ARRAY_FREE(&source.pictures);
    return world.world->core->body_ids.count - before;
}
