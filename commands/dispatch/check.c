#include "commands/dispatch/check.h"

#include <math.h>
#include <stdio.h>

#include "commands/physics/world.h"

_Static_assert((int)KIND_COUNT <= (int)HANDLE_KIND_LIMIT, "the handle table has room for every kind");

enum { LARGEST_EXACT_FLOAT = 1 << 24 };

static inline bool is_of_kind(Ref ref, const KindInfo *kind) {
    return ref.kind == (int32_t)kind->base && (kind->id == kind->base || kind_tests[kind->id](ref));
}

// "An entity" is enough where a body was wanted, but "a light" says more where a camera was.
static const char *noun_for(Ref ref, const KindInfo *wanted) {
    for (int32_t i = 1; ref.kind == (int32_t)wanted->base && i < KIND_COUNT; i++)
        if (kinds[i].id != kinds[i].base && is_of_kind(ref, &kinds[i]))
            return kinds[i].noun;
    return kinds[ref.kind].noun;
}

__attribute__((cold)) static bool refuse_handle(const ParameterInfo *parameter, int32_t handle, Ref found) {
    const char *name = parameter->name;
    const KindInfo *first = parameter->kinds[0], *second = parameter->kinds[1];
    char wanted[256];
    snprintf(wanted, sizeof wanted, "%s%s%s; pass the result of %s%s%s", first->noun, second ? " or " : "",
             second ? second->noun : "", first->makers, second ? ", or of " : "", second ? second->makers : "");
    int32_t issued_as = handle_issued_kind(handle);
    if (found.kind)
        return command_fail("%s is %s, not %s", name, noun_for(found, first), wanted);
    if (issued_as == (int32_t)first->base || (second && issued_as == (int32_t)second->base))
        return command_fail("%s (%d) is %s that has been freed; do not use a handle after freeing it or what it "
                            "belongs to",
                            name, handle, kinds[issued_as].noun);
    if (issued_as)
        return command_fail("%s (%d) is %s that has been freed, not %s", name, handle, kinds[issued_as].noun, wanted);
    if (handle > LARGEST_EXACT_FLOAT && handle % 2 == 0)
        return command_fail("%s is %d, not %s, and keep it in an int: a float rounds it", name, handle, wanted);
    return command_fail("%s is %d, not %s", name, handle, wanted);
}

static bool check_handle(const ParameterInfo *parameter, int32_t handle, Ref ref) {
    return is_of_kind(ref, parameter->kinds[0]) || (parameter->kinds[1] && is_of_kind(ref, parameter->kinds[1])) ||
           (handle == 0 && parameter->allows_no_handle) || refuse_handle(parameter, handle, ref);
}

// The usual reasons for a number that is far out.
static const char *hint_for(const ParameterInfo *parameter, double value) {
    const char *unit = parameter->unit ? parameter->unit->name : "";
    if (strcmp(unit, "radians") == 0)
        return "; it is in radians, so convert degrees with PhysicsRadians";
    if (strcmp(unit, "seconds") == 0 && value >= 0)
        return value == 0 ? "; 1/60 is 0 in BASIC, so write 1.0/60" : "; it is in seconds";
    return "";
}

// `scale` turns the declared bounds into the caller's units.
__attribute__((cold)) static bool refuse_range(const ParameterInfo *parameter, double value, double scale) {
    int digits = parameter->type == VALUE_INT ? 10 : 7;
    char low[32];
    // BASIC has no 1e-06.
    snprintf(low, sizeof low, parameter->low > 0 && parameter->low * scale < 1e-4 ? "%f" : "%.10g",
             parameter->low * scale);
    if (isinf(parameter->high))
        return command_fail("%s must be at least %s, not %.*g%s", parameter->name, low, digits, value,
                            hint_for(parameter, value));
    return command_fail("%s must be between %s and %.10g, not %.*g%s", parameter->name, low, parameter->high * scale,
                        digits, value, hint_for(parameter, value));
}

__attribute__((cold)) static bool refuse_off_plane(const CommandInfo *command, const ParameterInfo *parameter,
                                                   double value) {
    const char *name = parameter->name, *remedy = command->other_world_remedy;
    const char *rule = name[strlen(name) - 1] == 'z' ? "everything lies in the XY plane" : "bodies turn only about Z";
    if (remedy)
        return command_fail("%s must be 0 in a 2D world, not %.7g, because %s; use %s", name, value, rule, remedy);
    // A program that leaves a z out gives it the argument that was meant for the next place.
    const char *next = parameter + 1 < command->parameters + command->parameter_count ? parameter[1].name : NULL;
    return command_fail("%s must be 0 in a 2D world, not %.7g, because %s; pass 0 for it%s%s", name, value, rule,
                        next ? ", and then " : "", next ? next : "");
}

static inline bool is_in_range(const ParameterInfo *parameter, float value) {
    return value >= parameter->least && value <= parameter->most;
}

static bool check_float(const CommandInfo *command, const ParameterInfo *parameter, float pixels_per_metre,
                        float *value) {
    float given = *value, scale = 1;
    if (!isfinite(given))
        return parameter->allows_non_finite ||
               command_fail("%s must be a finite number, not %s; look for a division by zero", parameter->name,
                            isnan(given) ? "NaN"
                            : given > 0  ? "Infinity"
                                         : "-Infinity");
    if (pixels_per_metre != 0) {
        if (parameter->is_zero_in_2d && given != 0)
            return refuse_off_plane(command, parameter, (double)given);
        if (parameter->unit && parameter->unit->is_pixels_in_2d)
            *value = given / (scale = pixels_per_metre);
    }
    return is_in_range(parameter, *value) || refuse_range(parameter, (double)given, (double)scale);
}

// Only the member in use is copied: reading a whole union just after a narrow write stalls the processor.
static bool check_value(const CommandInfo *command, const ParameterInfo *parameter, float pixels_per_metre,
                        const Value *given, Value *value) {
    if (parameter->type == VALUE_FLOAT) {
        value->f = given->f;
        return (pixels_per_metre == 0 && is_in_range(parameter, given->f)) ||
               check_float(command, parameter, pixels_per_metre, &value->f);
    }
    if (parameter->type == VALUE_STRING) {
        value->s = given->s;
        return given->s.bytes || command_fail("%s must be a string, not NULL", parameter->name);
    }
    value->i = given->i;
    if (parameter->is_zero_in_2d && pixels_per_metre != 0 && value->i != 0)
        return refuse_off_plane(command, parameter, value->i);
    return !parameter->has_range || (value->i >= parameter->low && value->i <= parameter->high) ||
           refuse_range(parameter, value->i, 1);
}

static bool check_world(const CommandInfo *command, const PhysicsWorld *world, const char *name) {
    bool is_2d = world->pixels_per_metre != 0;
    const char *remedy = command->other_world_remedy;
    if (command->worlds == (is_2d ? WORLDS_3D_ONLY : WORLDS_2D_ONLY))
        return command_fail("%s belongs to %s physics, and this command is only for %s worlds%s%s", name,
                            is_2d ? "2D" : "3D", is_2d ? "3D" : "2D", remedy ? "; use " : "", remedy ? remedy : "");
    if (world->replay && !world->is_replaying && command->changes_world)
        return command_fail("%s is part of a replay, which cannot be changed; take it over with CopyPhysicsWorld",
                            name);
    if (world->is_broken && !(command->frees && command->parameters[0].kinds[0]->id == KIND_WORLD))
        return command_fail("%s cannot be used, because its world ran out of memory; free it with FreePhysicsWorld",
                            name);
    return true;
}

__attribute__((noinline)) static bool check_fully(const CommandInfo *command, const Value *arguments,
                                                  CheckedValue *checked, PhysicsWorld **found) {
    // The generator sees to it that a world's handle comes before any number whose units it decides.
    PhysicsWorld *world = NULL;
    const char *first_in_world = NULL;
    float pixels_per_metre = 0;
    const ParameterInfo *parameter = command->parameters;
    for (int32_t left = command->parameter_count; left; left--, parameter++, arguments++, checked++) {
        if (!parameter->kinds[0]) {
            if (!check_value(command, parameter, pixels_per_metre, arguments, &checked->value))
                return false;
            continue;
        }
        HandleTarget target = handle_find(arguments->i);
        Ref ref = checked->ref = (Ref){.object = target.object, .id = target.index, .kind = target.kind};
        if (!check_handle(parameter, arguments->i, ref))
            return false;
        if (!kinds[ref.kind].is_in_world || ref.world == world)
            continue;
        if (world)
            return command_fail("%s and %s are in different physics worlds; make both in the same one", first_in_world,
                                parameter->name);
        world = ref.world;
        first_in_world = parameter->name;
        pixels_per_metre = world->pixels_per_metre;
        if (!check_world(command, world, first_in_world))
            return false;
    }
    *found = world;
    return true;
}

// Most calls give one thing in a sound world, then only floats that need no converting. Those pass here, in a fraction
// of the instructions, and whatever does not is checked again in full.
bool check_arguments(const CommandInfo *command, const Value *arguments, CheckedValue *checked, PhysicsWorld **found) {
    const ParameterInfo *parameters = command->parameters;
    const KindInfo *kind = command->parameter_count ? parameters->kinds[0] : NULL;
    if (!kind || !kind->is_in_world || command->worlds == WORLDS_2D_ONLY)
        return check_fully(command, arguments, checked, found);
    for (int32_t i = 1; i < command->parameter_count; i++) {
        if (parameters[i].type != VALUE_FLOAT || !is_in_range(&parameters[i], arguments[i].f))
            return check_fully(command, arguments, checked, found);
        checked[i].value.f = arguments[i].f;
    }
    HandleTarget target = handle_find(arguments->i);
    PhysicsWorld *world = target.object;
    if (target.kind != (int32_t)kind->id || world->pixels_per_metre != 0 || world->replay || world->is_broken)
        return check_fully(command, arguments, checked, found);
    checked->ref = (Ref){.object = world, .id = target.index, .kind = target.kind};
    *found = world;
    return true;
}
