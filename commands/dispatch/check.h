// Checks a call's arguments against the command's declaration, for BASIC, C and logs alike. It is in line so that,
// where the command is known, the compiler can reduce it to that command's few comparisons.
#pragma once

#include <math.h>
#include <string.h>

#include "commands/dispatch/refusals.h"
#include "commands/gate.h"

#define INLINE static inline __attribute__((always_inline))
#define RARELY(condition) __builtin_expect(!!(condition), 0)

_Static_assert((int)KIND_COUNT <= (int)HANDLE_KIND_LIMIT, "the handle table has room for every kind");
_Static_assert(sizeof(Ref) == sizeof(HandleTarget) && offsetof(Ref, id) == offsetof(HandleTarget, index) &&
                   offsetof(Ref, kind) == offsetof(HandleTarget, kind),
               "a handle's target can be copied into a Ref");

// The world that a call's handles are in. All zero if they are in none.
typedef struct {
    void *object;
    const char *parameter;  // the first that is in it
    float pixels_per_metre; // 0 unless it is 2D
} CallWorld;

// Shows the compiler that no call goes on from a refusal, or it would take what follows for as rare as one.
INLINE bool refused(bool result) {
    (void)result;
    return false;
}

INLINE bool check_handle(const CommandInfo *command, const ParameterInfo *parameter, int32_t handle, Ref *ref,
                         CallWorld *world) {
    HandleTarget target = handle_find(handle);
    // Whole, because reading two numbers as one word just after writing them apart stalls the processor.
    memcpy(ref, &target, sizeof target);
    if (!is_of_kind(*ref, parameter->kinds[0]) && !(parameter->kinds[1] && is_of_kind(*ref, parameter->kinds[1])))
        return (handle == 0 && parameter->allows_no_handle) ||
               refused(refuse_handle(command, parameter, world->pixels_per_metre != 0, handle, *ref));
    if (RARELY(!kinds[target.kind].is_in_world || target.object == world->object))
        return true;
    if (RARELY(world->object))
        return refused(command_fail("%s and %s are in different physics worlds; make both in the same one",
                                    world->parameter, parameter->name));
    world->object = target.object;
    world->parameter = parameter->name;
    Admission admission = gate_admit(world->object, command, parameter->name);
    world->pixels_per_metre = admission.pixels_per_metre;
    return admission.is_admitted;
}

INLINE bool check_float(const CommandInfo *command, const ParameterInfo *parameter, float pixels_per_metre, float given,
                        float *value) {
    bool is_2d = pixels_per_metre != 0, is_pixels = is_2d && parameter->unit && parameter->unit->is_pixels_in_2d;
    bool is_off_plane = is_2d && parameter->is_zero_in_2d && given != 0;
    *value = is_pixels ? given / pixels_per_metre : given;
    // Every range is finite, so this is the only test that a good number meets.
    if (!RARELY(is_off_plane || !(*value >= parameter->least && *value <= parameter->most)))
        return true;
    if (!isfinite(given))
        return parameter->allows_non_finite || refused(refuse_non_finite(parameter, given));
    return refused(is_off_plane ? refuse_off_plane(command, parameter, (double)given)
                                : refuse_range(parameter, (double)given, is_pixels ? (double)pixels_per_metre : 1));
}

INLINE bool check_int(const CommandInfo *command, const ParameterInfo *parameter, bool is_2d, int32_t given) {
    if (parameter->is_zero_in_2d && is_2d && given != 0)
        return refused(refuse_off_plane(command, parameter, given));
    return !parameter->has_range || (given >= parameter->low && given <= parameter->high) ||
           refused(refuse_range(parameter, given, 1));
}

// Only the member in use is copied: reading a whole union just after a narrow write stalls the processor.
INLINE bool check_argument(const CommandInfo *command, const ParameterInfo *parameter, const Value *given,
                           CheckedValue *checked, CallWorld *world) {
    if (parameter->kinds[0])
        return check_handle(command, parameter, given->i, &checked->ref, world);
    if (parameter->type == VALUE_FLOAT)
        return check_float(command, parameter, world->pixels_per_metre, given->f, &checked->value.f);
    if (parameter->type == VALUE_INT)
        return check_int(command, parameter, world->pixels_per_metre != 0, checked->value.i = given->i);
    // FreeBASIC and Gambas pass an empty string as NULL.
    checked->value.s = given->s.bytes ? given->s : string_view("");
    return true;
}

// False after command_fail. The generator sees to it that a world's handle comes before any number whose units it decides.
INLINE bool check_arguments(const CommandInfo *command, const Value *arguments, CheckedValue *checked,
                            CallWorld *world) {
    *world = (CallWorld){0};
#pragma GCC unroll 4
    for (int32_t i = 0; i < command->parameter_count; i++)
        if (!check_argument(command, &command->parameters[i], &arguments[i], &checked[i], world))
            return false;
    return true;
}
