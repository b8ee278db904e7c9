// Hints about numbers that are in range, but in the wrong unit.
#include <string.h>

#include "commands/tools/hints/watching.h"
#include "tumble/physics.h"

static const float HALF_TURN = 3.14159265f;
// Nothing that is meant to be watched gains this many m/s at once, or falls under this many m/s^2.
static const float UNLIKELY_KICK = 100, UNLIKELY_GRAVITY = 200;
// With fewer pixels to the metre, the two units are too alike to tell apart.
static const float LEAST_TELLING_SCALE = 10;
// No frame takes this many seconds again and again, and nearly every frame takes this many milliseconds.
static const float UNLIKELY_FRAME = 4;
enum { LONG_UPDATE_PATIENCE = 10 };

static bool is_unit(const UnitInfo *unit, const char *name) {
    return unit && strcmp(unit->name, name) == 0;
}

static bool takes_degrees(const ParameterInfo *parameter) {
    return is_unit(parameter->unit, "degrees") || strcmp(parameter->name, "pitch") == 0 ||
           strcmp(parameter->name, "yaw") == 0 || strcmp(parameter->name, "roll") == 0;
}

static bool is_multiple(float value, float step) {
    return value != 0 && fmodf(value, step) == 0;
}

// An angle that grows passes through every round number, so only the first that a line gives can tell.
static void check_angle(Hints *hints, const WatchedCall *call, const ParameterInfo *parameter, float angle,
                        bool is_first) {
    const char *name = call->command->name;
    float size = fabsf(angle);
    if (takes_degrees(parameter)) {
        bool is_part_of_pi = size == HALF_TURN || size == HALF_TURN / 2 || size == HALF_TURN / 4;
        if ((is_first && is_part_of_pi) || (angle == hints->units.radians && !is_multiple(angle * 1024, 1)))
            hint_say(hints, HINT_RADIANS_FOR_DEGREES, call->site,
                     "%s takes %s in degrees, and %g looks like radians; convert it with PhysicsDegrees", name,
                     parameter->name, (double)angle);
    } else if (is_unit(parameter->unit, "radians")) {
        if ((is_first && size >= 15 && size <= 360 && is_multiple(size, 5)) ||
            (angle == hints->units.degrees && size > 2 * HALF_TURN))
            hint_say(hints, HINT_DEGREES_FOR_RADIANS, call->site,
                     "%s takes %s in radians, so %g is %.1f turns; for degrees, write PhysicsRadians(%g)", name,
                     parameter->name, (double)angle, (double)(size / (2 * HALF_TURN)), (double)angle);
    } else if (is_first && size <= 720 && is_multiple(size, 180)) {
        hint_say(hints, HINT_DEGREES_FOR_RADIANS, call->site,
                 "%s takes %s in radians a second, so %g is %.0f turns a second; for degrees, write PhysicsRadians(%g)",
                 name, parameter->name, (double)angle, (double)(size / (2 * HALF_TURN)), (double)angle);
    }
}

static uint32_t angle_parameters(const CommandInfo *command) {
    uint32_t bits = 0;
    for (int32_t i = 0; i < command->parameter_count; i++) {
        const ParameterInfo *parameter = &command->parameters[i];
        if (parameter->type == VALUE_FLOAT &&
            (takes_degrees(parameter) || is_unit(parameter->unit, "radians") || is_unit(parameter->unit, "spin")))
            bits |= 1U << i;
    }
    return bits;
}

static void after_angles_taken(Hints *hints, const WatchedCall *call) {
    bool is_first = !hints->has_had_angle[call->site];
    for (int32_t i = 0; i < call->command->parameter_count; i++) {
        float value = call->arguments[i].f;
        // Nearly every call ends here, before any names are compared.
        if (call->command->parameters[i].type != VALUE_FLOAT || value == 0 ||
            !(is_first || value == hints->units.degrees || value == hints->units.radians))
            continue;
        if (angle_parameters(call->command) & 1U << i) {
            hints->has_had_angle[call->site] = true;
            check_angle(hints, call, &call->command->parameters[i], value, is_first);
        }
    }
}

static void after_degrees_given(Hints *hints, const WatchedCall *call) {
    hints->units.degrees = call->result.f;
}

static void after_radians_given(Hints *hints, const WatchedCall *call) {
    hints->units.radians = call->result.f;
}

static void after_impulse(Hints *hints, const WatchedCall *call) {
    Ref ref = find_of_kind(call->arguments[0].i, KIND_BODY);
    if (!ref.world || ref.world->pixels_per_metre < LEAST_TELLING_SCALE || body_of(ref)->bullet)
        return;
    bool ignores_mass = call->arguments[call->command->parameter_count - 1].i & PHYSICS_IGNORE_MASS;
    float scale = ref.world->pixels_per_metre, size = vec3_length(vec3(call->arguments[1].f, call->arguments[2].f, 0));
    float kick = ignores_mass ? size : size * body_of(ref)->inverse_mass;
    if (kick >= UNLIKELY_KICK && !program_calls(hints, "PhysicsBodyBullet PhysicsBodyMaxSpeed"))
        hint_say(hints, HINT_PIXELS_FOR_METRES, call->site,
                 "this adds %.0f m/s, or %.0f pixels a second: impulses are in metres, even in 2D; %s by %g",
                 (double)kick, (double)(kick * scale),
                 ignores_mass ? "divide pixels" : "pass PHYSICS_IGNORE_MASS and a speed, dividing pixels",
                 (double)scale);
}

static void after_gravity(Hints *hints, const WatchedCall *call) {
    const PhysicsWorld *world =
        find_of_kind(call->command->result_kind ? call->result.i : call->arguments[0].i, KIND_WORLD).world;
    if (world && world->pixels_per_metre >= LEAST_TELLING_SCALE &&
        vec3_length(world->core->gravity) >= UNLIKELY_GRAVITY)
        hint_say(hints, HINT_PIXELS_FOR_METRES, call->site,
                 "gravity is in m/s^2, even in 2D, and the Earth's is 9.8, not %g; divide pixels by %g",
                 (double)vec3_length(world->core->gravity), (double)world->pixels_per_metre);
}

static void after_update(Hints *hints, const WatchedCall *call) {
    int32_t *count = &hints->units.long_update_count;
    *count = call->arguments[1].f >= UNLIKELY_FRAME ? min_int(*count + 1, LONG_UPDATE_PATIENCE) : 0;
    if (*count == LONG_UPDATE_PATIENCE && hints->frames.flip_count >= LONG_UPDATE_PATIENCE)
        hint_say(hints, HINT_MILLISECONDS, call->site,
                 "UpdatePhysics takes seconds, and %g looks like milliseconds; divide by 1000.0",
                 (double)call->arguments[1].f);
}

Watcher *units_watcher(const CommandInfo *command) {
    if (is_unit(command->result_unit, "degrees") || is_among(command, "ATan2 ATan ASin ACos"))
        return after_degrees_given;
    if (is_unit(command->result_unit, "radians"))
        return after_radians_given;
    return angle_parameters(command)                                        ? after_angles_taken
           : is_among(command, "ApplyPhysicsImpulse ApplyPhysicsImpulseAt") ? after_impulse
           : is_among(command, "CreatePhysicsWorld2D PhysicsWorldGravity")  ? after_gravity
           : is_among(command, "UpdatePhysics")                             ? after_update
                                                                            : NULL;
}
