#include "core/basic/compiler/synonyms.h"

#include "core/base/encoding.h"
#include "core/basic/compiler/names.h"

enum { REPLACEMENT_LIMIT = 2 };

// A word, and ours for it. The likelier come first.
static const char *const synonyms[][2] = {
    {"Bounce", "Restitution"},
    {"Bounciness", "Restitution"},
    {"Elasticity", "Restitution"},
    {"Grip", "Friction"},
    {"Weight", "Mass"},
    {"Drag", "Damping"},
    {"Rectangle", "Rect"},
    {"Square", "Rect"},
    {"Cube", "Box"},
    {"Ball", "Sphere"},
    {"Disc", "Circle"},
    {"Rotation", "Angle"},
    {"Speed", "Velocity"},
    {"LinearVelocity", "Velocity"},
    {"Trigger", "Sensor"},
    {"Revolute", "Hinge"},
    {"Prismatic", "Slider"},
    {"Fixed", "Weld"},
    {"Spring", "Distance"},
    {"Spherical", "Ball"},
    {"Constraint", "Joint"},
    {"Colour", "Color"},
    {"Destroy", "Free"},
    {"Delete", "Free"},
    {"Remove", "Free"},
    {"New", "Create"},
    {"Make", "Create"},
    {"Add", "Create"},
    {"Add", "Apply"},
    {"Render", "Draw"},
    {"Simulate", "Step"},
    {"StepPhysicsWorld", "StepPhysics"},
    {"UpdatePhysicsWorld", "UpdatePhysics"},
    {"Set", ""},
    {"Get", ""},
    {"RigidBody", "PhysicsBody"},
    {"Body", "PhysicsBody"},
    {"Shape", "PhysicsShape"},
    {"World", "PhysicsWorld"},
    {"Force", "PhysicsForce"},
    {"Impulse", "PhysicsImpulse"},
    {"Torque", "PhysicsTorque"},
    {"Body", "Shape"},
    {"Shape", "Body"},
};

// In any letter case. NULL if it is not there.
static const char *find_word(const char *name, const char *word) {
    for (; *name; name++) {
        size_t i = 0;
        while (word[i] && ascii_lower(name[i]) == ascii_lower(word[i]))
            i++;
        if (!word[i])
            return name;
    }
    return NULL;
}

static const BasicCommand *find_after_replacing(Compiler *compiler, const char *name, int32_t count) {
    if (count == 0)
        return names_find(compiler, name, strlen(name))->command;
    const BasicCommand *command = NULL;
    for (int32_t i = 0; i < COUNT_OF(synonyms) && !command; i++) {
        const char *word = find_word(name, synonyms[i][0]);
        if (word)
            command = find_after_replacing(compiler,
                                           compiler_format(compiler, "%.*s%s%s", (int)(word - name), name,
                                                           synonyms[i][1], word + strlen(synonyms[i][0])),
                                           count - 1);
    }
    return command;
}

const BasicCommand *synonyms_find_command(Compiler *compiler, const char *name) {
    const BasicCommand *command = NULL;
    for (int32_t count = 1; count <= REPLACEMENT_LIMIT && !command; count++)
        command = find_after_replacing(compiler, name, count);
    return command;
}
