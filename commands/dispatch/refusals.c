#include "commands/dispatch/refusals.h"

#include <math.h>
#include <stdio.h>

#include "commands/dispatch/call.h"

enum { LARGEST_EXACT_FLOAT = 1 << 24 };

// "An entity" is enough where a body was wanted, but "a light" says more where a camera was.
static const char *noun_for(Ref ref, const KindInfo *wanted) {
    for (int32_t i = 1; ref.kind == (int32_t)wanted->base && i < KIND_COUNT; i++)
        if (kinds[i].id != kinds[i].base && is_of_kind(ref, &kinds[i]))
            return kinds[i].noun;
    return kinds[ref.kind].noun;
}

static bool was_taken_by_restore(int32_t handle) {
    for (int32_t i = 0; i < this_thread.taken_count; i++)
        if (this_thread.taken_handles[i] == handle)
            return true;
    return false;
}

bool refuse_handle(const CommandInfo *command, const ParameterInfo *parameter, bool is_2d, int32_t handle, Ref found) {
    const char *name = parameter->name;
    const KindInfo *first = parameter->kinds[0], *second = parameter->kinds[1];
    char wanted[256];
    snprintf(wanted, sizeof wanted, "%s%s%s; pass the result of %s%s%s", first->noun, second ? " or " : "",
             second ? second->noun : "", first->makers, second ? ", or of " : "", second ? second->makers : "");
    int32_t issued_as = handle_issued_kind(handle);
    if (is_2d && first->base == KIND_ENTITY && command->other_world_remedy && !issued_as)
        return command_fail("%s is %d, not %s; in a 2D world, use %s", name, handle, first->noun,
                            command->other_world_remedy);
    if (found.kind)
        return command_fail("%s is %s, not %s", name, noun_for(found, first), wanted);
    if (was_taken_by_restore(handle))
        return command_fail("%s (%d) is %s that was freed by restoring a snapshot that did not hold it; make it again, "
                            "or check PhysicsExists first",
                            name, handle, kinds[issued_as].noun);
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

// The usual reasons for a number that is far out.
static const char *hint_for(const ParameterInfo *parameter, double value) {
    const char *unit = parameter->unit ? parameter->unit->name : "";
    if (strcmp(unit, "radians") == 0)
        return "; it is in radians, so convert degrees with PhysicsRadians";
    if (strcmp(unit, "seconds") == 0 && value >= 0)
        return value == 0 ? "; 1/60 is 0 in BASIC, so write 1.0/60" : "; it is in seconds";
    return "";
}

bool refuse_range(const ParameterInfo *parameter, double value, double scale) {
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

bool refuse_off_plane(const CommandInfo *command, const ParameterInfo *parameter, double value) {
    const char *name = parameter->name, *remedy = command->other_world_remedy;
    const char *rule = name[strlen(name) - 1] == 'z' ? "everything lies in the XY plane" : "bodies turn only about Z";
    if (remedy)
        return command_fail("%s must be 0 in a 2D world, not %.7g, because %s; use %s", name, value, rule, remedy);
    // A program that leaves a z out gives it the argument that was meant for the next place.
    const char *next = parameter + 1 < command->parameters + command->parameter_count ? parameter[1].name : NULL;
    return command_fail("%s must be 0 in a 2D world, not %.7g, because %s; pass 0 for it%s%s", name, value, rule,
                        next ? ", and then " : "", next ? next : "");
}

bool refuse_non_finite(const ParameterInfo *parameter, float value) {
    const char *shown = isnan(value) ? "NaN" : value > 0 ? "Infinity" : "-Infinity";
    return command_fail("%s must be a finite number, not %s; look for a division by zero", parameter->name, shown);
}
