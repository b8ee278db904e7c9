#include "tests/unit/replay/script.h"

#include "commands/graphics/session.h"
#include "core/base/memory.h"
#include "tumble/graphics.h"
#include "tumble/physics.h"
#include "tumble/scene.h"

enum { BODY_LIMIT = 30, PIXELS_PER_METRE = 32 };

// What a call's arguments made, to be freed after it.
typedef struct {
    int geometry, material;
} Leftovers;

static bool is_one_of(const char *name, const char *names) {
    const char *found = strstr(names, name);
    for (; found; found = strstr(found + 1, name))
        if (found[-1] == ' ' && found[strlen(name)] == ' ')
            return true;
    return false;
}

static bool is_for_scripts(const CommandInfo *command) {
    if (!strstr(command->name, "Physics"))
        return is_one_of(command->name,
                         " PositionEntity MoveEntity TurnEntity RotateEntity TranslateEntity ScaleEntity "
                         "EntityParent EntityColor FreeEntity ");
    // The tests themselves step, record and roll back.
    return !strstr(command->name, "Replay") && !strstr(command->name, "Recording") &&
           !strstr(command->name, "Snapshot") &&
           !is_one_of(command->name, " CreatePhysicsWorld CreatePhysicsWorld2D FreePhysicsWorld CopyPhysicsWorld "
                                     "SavePhysicsWorld LoadPhysicsWorld PhysicsErrorMode PhysicsWorldThreads "
                                     "StepPhysics UpdatePhysics CreatePhysicsGeometry CreatePhysicsMaterial ");
}

bool script_may_call(const Script *script, const CommandInfo *command) {
    bool needs_entities =
        command->library != LIBRARY_PHYSICS || strstr(command->name, "Ragdoll") || strstr(command->name, "Entities");
    return command->worlds != (script->is_planar ? WORLDS_3D_ONLY : WORLDS_2D_ONLY) &&
           (script->uses_entities || !needs_entities) && is_for_scripts(command);
}

static int draw(Script *script, int low, int high) {
    return test_random_int(&script->random, low, high);
}

float script_length_scale(const Script *script) {
    return script->is_planar ? PIXELS_PER_METRE : 1;
}

static int pick_body(Script *script) {
    int count = CountPhysicsBodies(script->world);
    return count ? GetPhysicsBody(script->world, draw(script, 1, count)) : 0;
}

static int pick_shape(Script *script) {
    int body = pick_body(script), count = body ? CountPhysicsShapes(body) : 0;
    return count ? GetPhysicsShape(body, draw(script, 1, count)) : 0;
}

// One of the wanted family, if there is one.
static int pick_joint(Script *script, const KindInfo *kind) {
    int count = CountPhysicsJoints(script->world), first = draw(script, 0, 1000), joint = 0;
    for (int i = 0; i < count; i++) {
        joint = GetPhysicsJoint(script->world, 1 + (first + i) % count);
        HandleTarget target = handle_find(joint);
        if (kind->id == kind->base || kind_tests[kind->id]((Ref){.object = target.object, target.index, target.kind}))
            break;
    }
    return joint;
}

static int pick_vehicle(Script *script) {
    int count = CountPhysicsBodies(script->world), first = draw(script, 0, 1000), vehicle = 0;
    for (int i = 0; i < count && !vehicle; i++)
        vehicle = FindPhysicsVehicle(GetPhysicsBody(script->world, 1 + (first + i) % count));
    return vehicle;
}

static int pick_wheel(Script *script) {
    int vehicle = pick_vehicle(script), count = vehicle ? CountPhysicsWheels(vehicle) : 0;
    return count ? GetPhysicsWheel(vehicle, draw(script, 1, count)) : 0;
}

int script_make_geometry(Script *script) {
    int geometry = CreatePhysicsGeometry();
    float scale = script_length_scale(script), diameter = draw(script, 0, 3) || script->is_planar ? 0 : 0.3f;
    for (int i = 0; i < 6; i++) {
        int row = i / 3, column = script->is_planar && row ? 5 - i : i % 3;
        float height = test_random_float(&script->random, 0, 0.6f);
        if (script->is_planar)
            AddPhysicsVertex(geometry, (float)column * scale / 2, ((float)row + height) * scale, 0, 0);
        else
            AddPhysicsVertex(geometry, (float)column / 2, height, (float)row, diameter);
    }
    for (int i = 0; i < 2; i++) {
        AddPhysicsTriangle(geometry, i, i + 3, i + 4);
        AddPhysicsTriangle(geometry, i, i + 4, i + 1);
    }
    return geometry;
}

static int pick_entity(Script *script, const KindInfo *kind) {
    if (strcmp(kind->name, "terrain") == 0)
        return CreateTerrain(2, 0);
    if (strcmp(kind->name, "camera") == 0)
        return CreateCamera(0);
    int body = pick_body(script), entity = body && draw(script, 0, 2) ? PhysicsBodyEntity(body) : 0;
    if (entity)
        return entity;
    entity = CreateCube(0);
    Vec3 place = test_random_vec3(&script->random, 3);
    PositionEntity(entity, place.x, place.y + 4, place.z, false);
    RotateEntity(entity, place.z * 30, place.y * 30, place.x * 30, false);
    return entity;
}

static int pick_image(void) {
    int image = CreateImage(16, 16, 1);
    for (int i = 0; i < 128; i++)
        WritePixel(i % 16, 4 + i / 16, -1, ImageBuffer(image, 0));
    return image;
}

static int pick_handle(Script *script, const ParameterInfo *parameter, Leftovers *leftovers) {
    const KindInfo *kind = parameter->kinds[parameter->kinds[1] ? draw(script, 0, 1) : 0];
    if (parameter->allows_no_handle && draw(script, 0, 4) == 0)
        return 0;
    switch (kind->base) {
    case KIND_WORLD: return script->world;
    case KIND_BODY: return pick_body(script);
    case KIND_SHAPE: return pick_shape(script);
    case KIND_JOINT: return pick_joint(script, kind);
    case KIND_VEHICLE: return pick_vehicle(script);
    case KIND_WHEEL: return pick_wheel(script);
    case KIND_SOFT:
        return CountPhysicsSofts(script->world)
                   ? GetPhysicsSoft(script->world, draw(script, 1, CountPhysicsSofts(script->world)))
                   : 0;
    case KIND_GEOMETRY: return leftovers->geometry = script_make_geometry(script);
    case KIND_MATERIAL: return leftovers->material = CreatePhysicsMaterial((float)draw(script, 0, 10) / 10, 0.25f);
    case KIND_ENTITY: return script->uses_entities ? pick_entity(script, kind) : 0;
    case KIND_IMAGE: return script->uses_entities ? pick_image() : 0;
    case KIND_MAP: return 0; // a map comes only from a file
    case KIND_RAGDOLL:
        return CountPhysicsBodies(script->world) < BODY_LIMIT
                   ? CreatePhysicsRagdoll(script->world, 0, 1, 0, 0, 1.8f, 70)
                   : 0;
    default: test_fail(__FILE__, __LINE__, "scripts do not know how to make %s", kind->noun);
    }
}

static Value pick_value(Script *script, const ParameterInfo *parameter) {
    static const char *const texts[] = {"", "head", "wheel", "a \"quoted\"\nline : End ; \xC3\xA9\xFF"};
    if (parameter->type == VALUE_STRING)
        return (Value){.s = string_view(texts[draw(script, 0, COUNT_OF(texts) - 1)])};
    if (script->is_planar && parameter->is_zero_in_2d)
        return (Value){.i = 0};
    if (parameter->has_default && draw(script, 0, 1))
        return parameter->default_value;
    if (strcmp(parameter->name, "columns") == 0)
        return (Value){.i = SCRIPT_GEOMETRY_COLUMNS};
    double low = parameter->has_range && parameter->low > -3 ? parameter->low : -3;
    double high = parameter->has_range && parameter->high < low + 6 ? parameter->high : low + 6;
    if (parameter->type == VALUE_INT)
        return (Value){.i = draw(script, parameter->has_range ? (int)low : 0, (int)high)};
    // Sizes and strengths start at 0, and are mostly wanted small.
    float value = test_random_float(&script->random, (float)low, (float)(low >= 0 && high > low + 2 ? low + 2 : high));
    return (Value){.f = parameter->unit && parameter->unit->is_pixels_in_2d ? value * script_length_scale(script)
                                                                            : value};
}

static const CommandInfo *pick_command(Script *script) {
    // Readers outnumber the rest, so most calls go to commands that change something.
    bool wants_change = draw(script, 0, 3) > 0;
    for (;;) {
        const CommandInfo *command = all_commands[draw(script, 0, all_command_count - 1)];
        bool is_change = command->changes_world || command->library == LIBRARY_SCENE;
        if (is_change != wants_change || !script_may_call(script, command))
            continue;
        bool makes_bodies = command->result_kind && strncmp(command->name, "Create", 6) == 0 &&
                            command->result_kind->base != KIND_JOINT && command->result_kind->base != KIND_SOFT;
        if (!makes_bodies || CountPhysicsBodies(script->world) < BODY_LIMIT)
            return command;
    }
}

void script_try(Script *script, const CommandInfo *command) {
    script->last_command = command;
    Value arguments[COMMAND_PARAMETER_LIMIT], result;
    Leftovers leftovers = {0};
    for (int32_t i = 0; i < command->parameter_count; i++) {
        const ParameterInfo *parameter = &command->parameters[i];
        arguments[i] = parameter->kinds[0] ? (Value){.i = pick_handle(script, parameter, &leftovers)}
                                           : pick_value(script, parameter);
    }
    script->was_done = command_try(command, arguments, &result);
    if (PhysicsExists(leftovers.geometry))
        FreePhysicsGeometry(leftovers.geometry);
    if (PhysicsExists(leftovers.material))
        FreePhysicsMaterial(leftovers.material);
    PhysicsError();
}

void script_call(Script *script) {
    // Some commands need a rare mix of arguments, so a refusal usually gets another try.
    bool tries_again =
        script->last_command && script->last_command->log_number && !script->was_done && draw(script, 0, 3) > 0;
    script_try(script, tries_again ? script->last_command : pick_command(script));
}

int script_step(Script *script) {
    if (draw(script, 0, 2) == 0) {
        // Random step rates are low, and would leave little to test.
        PhysicsWorldStepRate(script->world, 60, 4);
        return UpdatePhysics(script->world, test_random_float(&script->random, 0, 0.05f));
    }
    int substeps = draw(script, 1, 4);
    StepPhysics(script->world, test_random_float(&script->random, 0.005f, 0.03f), substeps);
    return 1;
}

int script_add_box(Script *script, int type, float x, float height, float width) {
    int body = CreatePhysicsBody(script->world, 0, type);
    float scale = script_length_scale(script);
    PhysicsBodyPosition(body, x * scale, (script->is_planar ? -height : height) * scale, 0);
    if (script->is_planar)
        PhysicsBodyRect(body, width * scale, scale, 10);
    else
        PhysicsBodyBox(body, width, 1, width, 20);
    return body;
}

int script_add_cart(Script *script) {
    int cart = CreatePhysicsVehicle(script_add_box(script, PHYSICS_DYNAMIC, -3, 0.7f, 1), PHYSICS_CAR);
    for (int i = 0; i < 4; i++)
        AddPhysicsWheel(cart, 0, i % 2 ? 0.5f : -0.5f, -0.5f, i < 2 ? 0.5f : -0.5f, 0.4f, 0.1f, i < 2 ? 3 : 5);
    return cart;
}

Script script_begin(uint64_t seed, bool is_planar, bool uses_entities) {
    PhysicsErrorMode(2);
    if (uses_entities)
        ASSERT(!session_begin(&(SessionOptions){.is_headless = true}));
    int world = is_planar ? CreatePhysicsWorld2D(PIXELS_PER_METRE, 0, 9.8f) : CreatePhysicsWorld(0, -9.81f, 0);
    Script script = {.random = {seed}, .world = world, .is_planar = is_planar, .uses_entities = uses_entities};
    script_add_box(&script, PHYSICS_STATIC, 0, -0.5f, 40);
    for (int i = 0; i < 8; i++)
        script_add_box(&script, PHYSICS_DYNAMIC, (float)(i % 4) * 1.5f, i < 4 ? 0.5f : 1.7f, 1);
    if (!is_planar)
        script_add_cart(&script);
    PinPhysicsSoft(CreatePhysicsRope(world, 0, 0, 0, script_length_scale(&script), 0, 0, 0, 0.05f, 1), 1, 0);
    CreatePhysicsCharacter(world, 0, 0.6f * script_length_scale(&script), 1.8f * script_length_scale(&script));
    return script;
}
