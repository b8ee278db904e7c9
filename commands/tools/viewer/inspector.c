#include "commands/tools/viewer/inspector.h"

#include <stdarg.h>
#include <stdio.h>

#include "commands/tools/terminal/replay_messages.h"

__attribute__((format(printf, 2, 3))) static void add(Inspection *inspection, const char *format, ...) {
    size_t length = strlen(inspection->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(inspection->text + length, sizeof inspection->text - length, format, arguments);
    va_end(arguments);
}

static void add_vector(Inspection *inspection, const char *what, Vec3 v, bool is_planar, const char *unit) {
    add(inspection, "%-9s %9.3f %9.3f", what, (double)v.x, (double)v.y);
    if (!is_planar)
        add(inspection, " %9.3f", (double)v.z);
    add(inspection, " %s\n", unit);
}

static void add_heading(Inspection *inspection, const World *world, int32_t id) {
    int32_t place = 0;
    while (age_list_ids(&world->body_order)->items[place++] != id) {
    }
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%s", world_name(world, world_body(world, id)->name));
    replay_make_printable(name);
    add(inspection, "Body %d%s%s\n", place, name[0] ? ": " : "", name);
}

Inspection inspect_body(const PhysicsWorld *world, int32_t body, bool is_exact) {
    static const char *const types[] = {"static", "kinematic", "dynamic"};
    const Body *state = world_body(world->core, body);
    bool is_planar = world->core->planar;
    float scale = physics_length_scale(world);
    Inspection inspection = {""};
    add_heading(&inspection, world->core, body);
    add(&inspection, "%s", types[state->type]);
    if (state->type == BODY_DYNAMIC)
        add(&inspection, ", %.4g kg", (double)state->mass);
    if (!state->enabled || (is_exact && state->type != BODY_STATIC))
        add(&inspection, ", %s", !state->enabled ? "disabled" : state->awake ? "awake" : "asleep");
    add(&inspection, ", tag %d\n", state->tag);
    add_vector(&inspection, "position", vec3_scale(state->pose.position, scale), is_planar, is_planar ? "px" : "m");
    if (is_planar)
        add(&inspection, "%-9s %9.3f rad\n", "angle", (double)quat_to_rotation_vector(state->pose.rotation).z);
    else
        add_vector(&inspection, "rotation", quat_to_euler(state->pose.rotation), false, "deg");
    add_vector(&inspection, "velocity", vec3_scale(state->linear_velocity, scale), is_planar,
               is_planar ? "px/s" : "m/s");
    if (is_planar)
        add(&inspection, "%-9s %9.3f rad/s\n", "spin", (double)state->angular_velocity.z);
    else
        add_vector(&inspection, "spin", state->angular_velocity, false, "rad/s");
    const IntArray *contacts = is_exact ? contacts_of_body(world->core, body) : NULL;
    if (contacts)
        add(&inspection, "%-9s %9d\n", "contacts", contacts->count);
    else
        add(&inspection, "as seen, to 1 mm and 0.1 deg\n");
    return inspection;
}
