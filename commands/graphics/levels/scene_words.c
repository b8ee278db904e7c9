#include "commands/graphics/levels/scene_words.h"

#include <string.h>

#include "core/base/encoding.h"
#include "core/base/memory.h"
#include "core/basic/source.h"

const char *const REPEATED_SETTINGS[] = {"PhysicsLayerCollision", "PhysicsLayerName",        "PhysicsBodyIgnore",
                                         "PhysicsJointFrame",     "PhysicsVehicleGearRatio", NULL};

const ConstantInfo *constant_named(const char *name) {
    for (int32_t i = 0; i < all_constant_count; i++)
        if (ascii_compare_ignoring_case(name, all_constants[i].name) == 0)
            return &all_constants[i];
    return NULL;
}

bool command_is(const CommandInfo *command, const char *name) {
    return command && strcmp(command->name, name) == 0;
}

bool command_is_among(const CommandInfo *command, const char *const *names) {
    while (*names && !command_is(command, *names))
        names++;
    return *names != NULL;
}

int32_t command_parameter(const CommandInfo *command, const char *name) {
    for (int32_t i = 0; i < command->parameter_count; i++)
        if (strcmp(command->parameters[i].name, name) == 0)
            return i;
    return -1;
}

bool command_belongs_in_scene(const CommandInfo *command) {
    static const char *const others[] = {"AddPhysicsVertex",
                                         "AddPhysicsTriangle",
                                         "CreatePhysicsWorld",
                                         "CreatePhysicsWorld2D",
                                         "CreatePhysicsGeometry",
                                         "FreePhysicsGeometry",
                                         "LoadImage",
                                         "PhysicsBodyImage",
                                         "PhysicsShapeImage",
                                         "PhysicsBodyPlanar",
                                         "PinPhysicsSoft",
                                         "ShiftPhysicsVehicle",
                                         NULL};
    return command_is_among(command, others) || (command->log_number && command->result_kind) ||
           command_is_among(command, REPEATED_SETTINGS) || command_is_setting(command);
}

// The view is the editor's own, and a scene has no materials.
bool command_is_setting(const CommandInfo *command) {
    if (!command->readers)
        return false;
    for (int32_t i = 1; i < command->parameter_count; i++)
        if (command->parameters[i].kinds[0])
            return false;
    const KindInfo *kind = command->parameter_count ? command->parameters[0].kinds[0] : NULL;
    return kind && kind->is_in_world && kind->id != KIND_RAGDOLL && !command_is(command, "PhysicsWorldView");
}

extern const CommandInfo command_LoadImage, command_PhysicsBodyImage, command_PhysicsBodyImageAlpha,
    command_PhysicsBodyImageOrder, command_PhysicsBodyImageScale, command_PhysicsShapeImage,
    command_PhysicsWorldSmoothImages;

const CommandInfo *scene_command_named(const char *name) {
    static const CommandInfo *const of_graphics[] = {&command_LoadImage,
                                                     &command_PhysicsBodyImage,
                                                     &command_PhysicsBodyImageAlpha,
                                                     &command_PhysicsBodyImageOrder,
                                                     &command_PhysicsBodyImageScale,
                                                     &command_PhysicsShapeImage,
                                                     &command_PhysicsWorldSmoothImages};
    const CommandInfo *command = library_command_named(name);
    for (int32_t i = 0; !command && i < COUNT_OF(of_graphics); i++)
        if (ascii_compare_ignoring_case(name, of_graphics[i]->name) == 0)
            command = of_graphics[i];
    return command && command_belongs_in_scene(command) ? command : NULL;
}

// A maker's points are named x, ax, gax or x1, and so on.
int32_t parameter_world_axis(const CommandInfo *command, int32_t index) {
    static const char *const placers[] = {"PhysicsBodyPosition", "PhysicsMouseJointTarget", NULL};
    const ParameterInfo *parameter = &command->parameters[index];
    size_t length = strlen(parameter->name);
    char letter = parameter->name[length - 1 - is_digit(parameter->name[length - 1])];
    bool is_point = parameter->unit && strcmp(parameter->unit->name, "length") == 0 && length <= 3 && letter >= 'x';
    return is_point && (strncmp(command->name, "Create", strlen("Create")) == 0 || command_is_among(command, placers))
               ? letter - 'x'
               : -1;
}
