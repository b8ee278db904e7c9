#include "commands/tools/history/wording.h"

#include <stdarg.h>
#include <stdio.h>

#include "core/base/encoding.h"
#include "core/desktop/input.h"
#include "core/desktop/keys.h"
#include "core/dynamics/soft/soft.h"

void phrase_add(Phrase *phrase, const char *format, ...) {
    size_t length = strlen(phrase->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(phrase->text + length, sizeof phrase->text - length, format, arguments);
    va_end(arguments);
}

Phrase word_number(float number) {
    Phrase phrase = {""};
    phrase_add(&phrase, fabsf(number) >= 1000 && fabsf(number) < 1e9f ? "%.0f" : "%.4g", (double)number);
    return phrase;
}

Phrase word_speed(const Subject *subject, float metres_a_second) {
    bool is_planar = subject->pixels_per_metre != 0;
    Phrase phrase = word_number(metres_a_second * (is_planar ? subject->pixels_per_metre : 1));
    phrase_add(&phrase, is_planar ? " px/s" : " m/s");
    return phrase;
}

Phrase word_limits(float force, float torque) {
    Phrase phrase = {""};
    if (force > 0)
        phrase_add(&phrase, "%s N%s", word_number(force).text, torque > 0 ? " or " : "");
    if (torque > 0)
        phrase_add(&phrase, "%s N m", word_number(torque).text);
    return phrase;
}

// From the constant that names it, such as PHYSICS_HINGE_JOINT.
static Phrase word_joint_type(int32_t type) {
    Phrase phrase = {""};
    for (int32_t i = 0; i < all_constant_count && !phrase.text[0]; i++) {
        const char *name = all_constants[i].name, *end = strrchr(name, '_');
        if (all_constants[i].value != type || !end || strcmp(end, "_JOINT") != 0)
            continue;
        for (const char *at = strchr(name, '_') + 1; at < end; at++)
            phrase_add(&phrase, "%c", ascii_lower(*at));
    }
    phrase_add(&phrase, " joint");
    return phrase;
}

Phrase word_kind(const Subject *subject) {
    static const char *const shapes[] = {[SHAPE_BOX] = "box",         [SHAPE_SPHERE] = "sphere",
                                         [SHAPE_CAPSULE] = "capsule", [SHAPE_CYLINDER] = "cylinder",
                                         [SHAPE_CONE] = "cone",       [SHAPE_HULL] = "hull",
                                         [SHAPE_MESH] = "mesh",       [SHAPE_HEIGHTFIELD] = "heightfield",
                                         [SHAPE_PLANE] = "plane",     [SHAPE_SPHERE_HULL] = "hull",
                                         [SHAPE_PARTS] = "mesh",      [SHAPE_RECT] = "rect",
                                         [SHAPE_CIRCLE] = "circle",   [SHAPE_CAPSULE_2D] = "capsule",
                                         [SHAPE_EDGE] = "edge",       [SHAPE_POLYGON] = "polygon",
                                         [SHAPE_CHAIN] = "chain"};
    if (subject->kind == KIND_JOINT)
        return word_joint_type(subject->type);
    if (subject->kind == KIND_SOFT)
        return subject->type == SOFT_ROPE    ? (Phrase){"rope"}
               : subject->type == SOFT_CLOTH ? (Phrase){"cloth"}
                                             : (Phrase){"soft body"};
    Phrase phrase = {""};
    bool is_shape = subject->kind == KIND_SHAPE && subject->type < COUNT_OF(shapes) && shapes[subject->type];
    phrase_add(&phrase, "%s", is_shape ? shapes[subject->type] : kinds[subject->kind].name);
    return phrase;
}

Phrase word_subject(const History *history, int32_t subject) {
    if (!subject)
        return (Phrase){"the world"};
    const Subject *known = subject_at(&history->subjects, subject);
    if (known->kind == KIND_WORLD)
        return (Phrase){"world"};
    Phrase phrase = {""};
    if (!known->name)
        phrase_add(&phrase, "%s %d", word_kind(known).text, known->number);
    else
        phrase_add(&phrase, "%s", subjects_text(&history->subjects, known->name));
    if (known->name && subjects_share_name(&history->subjects, subject))
        phrase_add(&phrase, " #%d", known->number);
    return phrase;
}

bool body_is_called(const History *history, int32_t body, const char *name) {
    const Subject *known = subject_at(&history->subjects, body);
    if (known->kind != KIND_BODY)
        return false;
    char numbered[32], *number = numbered + strlen("body ");
    snprintf(numbered, sizeof numbered, "body %d", known->number);
    char *wanted = encoding_to_utf8(name, strlen(name), &(size_t){0});
    const char *callings[] = {subjects_text(&history->subjects, known->name), numbered, number};
    bool is_called = wanted && ascii_compare_ignoring_case(word_subject(history, body).text, wanted) == 0;
    for (int32_t i = 0; wanted && wanted[0] && i < COUNT_OF(callings); i++)
        is_called |= ascii_compare_ignoring_case(callings[i], wanted) == 0;
    memory_free(wanted);
    return is_called;
}

// A shape is worth a word if it has a name.
static Phrase word_side(const History *history, const PastEvent *event, int32_t side) {
    Phrase phrase = word_subject(history, event->bodies[side]);
    int32_t name = event->shapes[side] ? subject_at(&history->subjects, event->shapes[side])->name : 0;
    if (name)
        phrase_add(&phrase, " (%s)", subjects_text(&history->subjects, name));
    return phrase;
}

static Phrase word_joint_event(const History *history, const PastEvent *event) {
    Phrase phrase = event->joint ? word_subject(history, event->joint) : (Phrase){"a joint"};
    if (event->joint && subject_at(&history->subjects, event->joint)->name)
        phrase_add(&phrase, " (%s)", word_kind(subject_at(&history->subjects, event->joint)).text);
    phrase_add(&phrase, " between %s and %s %s under %s N and %s N m", word_subject(history, event->bodies[0]).text,
               word_subject(history, event->bodies[1]).text,
               event->type == EVENT_JOINT_BREAK ? "breaks" : "is overloaded", word_number(event->force).text,
               word_number(event->torque).text);
    if (event->force_limit > 0 || event->torque_limit > 0)
        phrase_add(&phrase, "; its limit is %s", word_limits(event->force_limit, event->torque_limit).text);
    return phrase;
}

static Phrase word_breakage(const History *history, const PastEvent *event) {
    Phrase phrase = event->soft ? word_subject(history, event->soft) : word_side(history, event, 0);
    if (event->soft)
        phrase_add(&phrase, " tears");
    else if (!event->bodies[1])
        phrase_add(&phrase, " shatters in a blast");
    else
        phrase_add(&phrase, " shatters against %s at %s", word_side(history, event, 1).text,
                   word_speed(subject_at(&history->subjects, event->bodies[1]), event->speed).text);
    return phrase;
}

static Phrase word_event(const History *history, const PastEvent *event) {
    if (event_is_of_a_joint(event))
        return word_joint_event(history, event);
    if (event->type == EVENT_SHATTER)
        return word_breakage(history, event);
    bool is_hit = event->type == EVENT_CONTACT_BEGIN && event->speed > 0 && event->bodies[1];
    const char *verb = is_hit                               ? "hits"
                       : event->type == EVENT_CONTACT_BEGIN ? "touches"
                       : event->type == EVENT_CONTACT_END   ? "parts from"
                       : event->type == EVENT_SENSOR_BEGIN  ? "enters"
                                                            : "leaves";
    Phrase phrase = word_side(history, event, 1);
    // Of two that can move, an event does not tell which ran into which.
    if (is_hit && !event->is_a_static)
        phrase_add(&phrase, " and %s collide", word_side(history, event, 0).text);
    else
        phrase_add(&phrase, " %s %s", verb, word_side(history, event, 0).text);
    if (is_hit)
        phrase_add(&phrase, " at %s, impulse %s N s",
                   word_speed(subject_at(&history->subjects, event->bodies[1]), event->speed).text,
                   word_number(event->impulse).text);
    return phrase;
}

static bool is_default(const ParameterInfo *parameter, int32_t argument) {
    return parameter->has_default && parameter->type != VALUE_STRING && argument == parameter->default_value.i;
}

static Phrase word_argument(const History *history, const ParameterInfo *parameter, int32_t argument) {
    Phrase phrase = {""};
    if (parameter->kinds[0] && argument != 0)
        return argument < 0 ? (Phrase){"geometry"} : word_subject(history, argument);
    if (parameter->type == VALUE_STRING)
        phrase_add(&phrase, "\"%s\"", subjects_text(&history->subjects, argument));
    else if (parameter->type == VALUE_FLOAT)
        phrase_add(&phrase, "%.7g", (double)(Value){.i = argument}.f);
    else
        phrase_add(&phrase, "%d", argument);
    return phrase;
}

static Phrase word_command(const History *history, const PastCommand *command) {
    const CommandInfo *info = command->info;
    const int32_t *arguments = history->arguments.items + command->first_argument;
    int32_t count = info->parameter_count;
    while (count > 0 && is_default(&info->parameters[count - 1], arguments[count - 1]))
        count--;
    Phrase phrase = {""};
    if (command->made)
        phrase_add(&phrase, "%s = ", word_subject(history, command->made).text);
    phrase_add(&phrase, command->made ? "%s(" : "%s ", info->name);
    for (int32_t i = 0; i < count; i++)
        phrase_add(&phrase, "%s%s", i > 0 ? ", " : "", word_argument(history, &info->parameters[i], arguments[i]).text);
    phrase_add(&phrase, "%s", command->made ? ")" : "");
    return phrase;
}

// "pig hits ground at 4.2 m/s, impulse 31 N s", or a command as it could be written.
static Phrase word_entry(const History *history, const Entry *entry) {
    Phrase phrase = entry->kind == ENTRY_EVENT     ? word_event(history, &entry->event)
                    : entry->kind == ENTRY_COMMAND ? word_command(history, &entry->command)
                                                   : (Phrase){"RestorePhysicsSnapshot world"};
    if (entry->count > 1)
        phrase_add(&phrase, " (%d times)", entry->count);
    return phrase;
}

Phrase word_frames(int32_t first, int32_t last) {
    Phrase phrase = {""};
    if (last > first)
        phrase_add(&phrase, "frames %d-%d", first, last);
    else
        phrase_add(&phrase, "frame %d", first);
    return phrase;
}

// "game.bb:12", or "" if the log does not tell.
static Phrase word_place(const History *history, const Entry *entry) {
    Phrase phrase = {""};
    CommandPlace place = entry->kind == ENTRY_COMMAND ? entry->command.place : (CommandPlace){0};
    if (place.file > 0 && place.file <= history->files.count)
        phrase_add(&phrase, "%s:%d", subjects_text(&history->subjects, history->files.items[place.file - 1]),
                   place.line);
    return phrase;
}

Phrase word_line(const History *history, const Entry *entry) {
    Phrase phrase = word_frames(entry->frame, entry->last_frame), place = word_place(history, entry);
    if (history->replay->log.world_count > 1)
        phrase_add(&phrase, ", world %d", entry->world);
    phrase_add(&phrase, ": %s%s%s", place.text, place.text[0] ? ": " : "", word_entry(history, entry).text);
    return phrase;
}

Phrase word_press(const Press *press) {
    static const char *const buttons[] = {"Left mouse", "Right mouse", "Middle mouse"};
    Phrase phrase = {""};
    if (press->kind == INPUT_JOY_BUTTON)
        phrase_add(&phrase, "Joystick %d button %d", press->code / INPUT_BUTTON_COUNT,
                   press->code % INPUT_BUTTON_COUNT);
    else if (press->kind == INPUT_MOUSE && press->code >= 1 && press->code <= COUNT_OF(buttons))
        phrase_add(&phrase, "%s", buttons[press->code - 1]);
    else if (press->kind == INPUT_KEY && keys_name(press->code)[0])
        phrase_add(&phrase, "%s", keys_name(press->code));
    else
        phrase_add(&phrase, "%s %d", press->kind == INPUT_KEY ? "Key" : "Button", press->code);
    return phrase;
}
