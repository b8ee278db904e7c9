#include "commands/tools/editor/model/settings.h"

#include "commands/physics/marks.h"
#include "commands/tools/editor/model/ropes.h"
#include "commands/tools/editor/model/tuning.h"
#include "core/base/encoding.h"
#include "tumble/physics.h"

static bool is_capital(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

SettingTitle setting_title(const CommandInfo *command) {
    static const char *const prefixes[] = {"Create", "Add", "Physics", "World", "Body", "Shape", "Vehicle", "Soft"};
    const char *name = command->name, *joint = strstr(name, "Joint");
    for (int32_t i = 0; i < COUNT_OF(prefixes); i++)
        if (strncmp(name, prefixes[i], strlen(prefixes[i])) == 0 && is_capital(name[strlen(prefixes[i])]))
            name += strlen(prefixes[i]);
    if (joint && !command->result_kind && joint[strlen("Joint")])
        name = joint + strlen("Joint");
    if (command->parameter_count > 0 && command->parameters[0].kinds[0] == &kinds[KIND_WHEEL] &&
        strncmp(name, "Wheel", strlen("Wheel")) == 0)
        name += strlen("Wheel");
    SettingTitle title = {""};
    for (size_t length = 0; *name && strcmp(name, "2D") != 0 && strncmp(name, "Physics", strlen("Physics")) != 0 &&
                            length + 2 < sizeof title.text;
         name++) {
        if (length > 0 && is_capital(*name))
            title.text[length++] = ' ';
        title.text[length] = length > 0 ? ascii_lower(*name) : *name;
        length++;
    }
    return title;
}

// In the order in which they are shown.
static const char *const COMMON_SETTINGS[] = {
    "PhysicsBodyPosition",     "PhysicsBodyRotation",      "PhysicsShapeOffset",  "PhysicsBodyColor",
    "PinPhysicsSoft",          "PhysicsSoftColor",         "PhysicsBodyFriction", "PhysicsBodyRestitution",
    "PhysicsBodyMass",         "PhysicsBodyFixedRotation", "PhysicsBodyVelocity", "PhysicsShapeFriction",
    "PhysicsShapeRestitution", "PhysicsShapeSensor",       "PhysicsShapeOneWay"};
enum { RANK_NAME, RANK_MAKER, RANK_COMMON, RANK_FAMILY = RANK_COMMON + COUNT_OF(COMMON_SETTINGS), RANK_REST };

static int32_t rank_of(const CommandInfo *command) {
    if (command->parameter_count == 2 && command_parameter(command, "name") == 1)
        return RANK_NAME;
    if (command->result_kind)
        return RANK_MAKER;
    for (int32_t i = 0; i < COUNT_OF(COMMON_SETTINGS); i++)
        if (command_is(command, COMMON_SETTINGS[i]))
            return RANK_COMMON + i;
    // What is special to a family matters more than what all joints have.
    const KindInfo *kind = command->parameters[0].kinds[0];
    return kind->id != kind->base ? RANK_FAMILY : RANK_REST;
}

static void add(ShownSettings *settings, ShownSetting shown) {
    int32_t at = settings->count;
    if (!ARRAY_PUSH(settings, shown))
        return;
    for (; at > 0 && rank_of(settings->items[at - 1].line.command) > rank_of(shown.line.command); at--)
        settings->items[at] = settings->items[at - 1];
    settings->items[at] = shown;
}

// A body or a rope that has no colour of its own is given one for its kind, which the readers do not tell.
static void read_drawn_color(const Model *model, int32_t object, Value *channels) {
    const World *world = model->build.world->core;
    HandleTarget target = handle_find(build_handle(&model->build, object));
    const Body *body = target.kind == KIND_BODY ? world_body(world, target.index) : NULL;
    uint32_t color = !body               ? marks_soft_color(world, target.index)
                     : body->shape_count ? marks_shape_color(world, world_shape(world, body->first_shape))
                                         : 0;
    for (int32_t i = 0; i < 3; i++)
        channels[i].i = (int32_t)(color >> (16 - 8 * i) & 255);
}

// The scene's own digits are shown, unless a later line has overruled them.
static bool find_setter(const Model *model, int32_t object, const CommandInfo *setting, ShownSetting *found) {
    const Document *document = &model->document;
    ShownSetting shown = {.line.command = setting};
    if (!setting_read(setting, build_handle(&model->build, object), shown.line.arguments))
        return false;
    shown.stored = document_find(document, object, setting->name);
    if (!shown.stored &&
        setting_is_redundant(setting, document_maker(document, object)->command, model_is_planar(model)))
        return false;
    shown.line.arguments[0].i = object;
    if (!shown.stored && (command_is(setting, "PhysicsBodyColor") || command_is(setting, "PhysicsSoftColor")))
        read_drawn_color(model, object, shown.line.arguments + 1);
    for (int32_t n = 1; n < setting->parameter_count; n++)
        if (setting->parameters[n].type == VALUE_STRING)
            shown.line.arguments[n].s = shown.stored ? shown.stored->arguments[n].s : string_view("");
    if (shown.stored && setting_values_agree(setting, shown.stored->arguments, shown.line.arguments))
        shown.line = *shown.stored;
    *found = shown;
    return true;
}

void settings_list(const Model *model, int32_t object, ShownSettings *settings) {
    const Document *document = &model->document;
    const CommandInfo *setting;
    settings->count = 0;
    add(settings, (ShownSetting){*document_maker(document, object), .stored = document_maker(document, object)});
    ShownSetting shown;
    for (int32_t at = 0; (setting = setting_next(&at));)
        if (find_setter(model, object, setting, &shown))
            add(settings, shown);
    for (int32_t i = 0; i < document->lines.count; i++) {
        const SceneLine *line = document->lines.items[i];
        if (!line->made && line_subject(line) == object && !command_is_setting(line->command))
            add(settings, (ShownSetting){*line, .stored = line});
    }
    // A body with one shape is shown with it, and the shape's surface is the one that counts.
    static const char *const surfaces[] = {"PhysicsBodyFriction", "PhysicsBodyRestitution", NULL};
    bool has_sole_shape = edit_sole_shape(model, object) != 0;
    for (int32_t i = 0; i < settings->count; i++) {
        ShownSetting *item = &settings->items[i];
        item->is_leading = rank_of(item->line.command) < RANK_REST &&
                           !(has_sole_shape && command_is_among(item->line.command, surfaces));
    }
}

void settings_change(Model *model, const SceneLine *stored, SceneLine line) {
    int32_t object = line.made ? line.made : line_subject(&line);
    int32_t index = command_is_setting(line.command) ? -1 : document_index(&model->document, stored);
    if (index >= 0) {
        edit_replace_line(model, stored, line);
        document_put_after_makers(&model->document, model->document.lines.items[index]);
    } else if (command_is_setting(line.command)) {
        edit_set(model, line);
    }
    // A rotation has three spellings, of which the last would win.
    static const char *const rotations[] = {"PhysicsBodyRotation", "PhysicsBodyAngle", "PhysicsBodyQuat", NULL};
    for (int32_t i = 0; command_is_among(line.command, rotations) && rotations[i]; i++)
        if (!command_is(line.command, rotations[i]))
            document_remove(&model->document, document_find(&model->document, object, rotations[i]));
}

bool settings_find(const Model *model, int32_t object, const CommandInfo *command, ShownSetting *shown) {
    const Document *document = &model->document;
    if (command_is_setting(command))
        return find_setter(model, object, command, shown);
    const SceneLine *line =
        command->result_kind ? document_maker(document, object) : document_find(document, object, command->name);
    if (!line || (command->result_kind && command->result_kind->base != document_kind(document, object)))
        return false;
    *shown = (ShownSetting){*line, .stored = line};
    return true;
}

bool settings_change_like(Model *model, ShownSetting shown, const SceneLine *wanted, int32_t first, int32_t count) {
    for (int32_t i = first; i < first + count; i++) {
        const char *name = wanted->command->parameters[i].name;
        int32_t own = command_parameter(shown.line.command, name);
        if (own < 0)
            return false;
        bool is_switched_on = strcmp(name, "enable") == 0 && wanted->arguments[i].i && !shown.line.arguments[own].i;
        shown.line.arguments[own] = wanted->arguments[i];
        if (is_switched_on)
            tuning_fill_in(model, &shown.line, shown.stored != NULL);
    }
    settings_change(model, shown.stored, shown.line);
    return true;
}

static int32_t another_body(const Document *document, int32_t body) {
    int32_t at = 0, other = document_next(document, KIND_BODY, 0, &at);
    return other != body ? other : document_next(document, KIND_BODY, 0, &at);
}

bool settings_can_add(const Model *model, int32_t object, const char *command) {
    const Document *document = &model->document;
    HandleKind kind = document_kind(document, object);
    if (command_named(command)->parameters[0].kinds[0]->base != kind)
        return false;
    if (kind == KIND_JOINT)
        return !document_find(document, object, command) &&
               !command_is(document_maker(document, object)->command, "CreatePhysicsGearJoint");
    return kind != KIND_BODY || another_body(document, object);
}

static void add_frames(Model *model, SceneLine line) {
    const Joint *joint = build_joint(&model->build, line_subject(&line));
    for (int32_t side = 0; side < 2; side++) {
        line.arguments[1].i = side;
        line_set_vector(&line, 2, edit_round(model, vec3_scale(joint->frames[side].position, model_scale(model))));
        line_set_rotation(&line, 5, joint->frames[side].rotation, model_is_planar(model));
        edit_add_setting(model, line);
    }
}

// The new line says what already holds, since it would overrule an earlier one about the same pair or layer.
void settings_add(Model *model, int32_t object, const char *command) {
    const Document *document = &model->document;
    const SceneLine *last = document_find(document, object, command);
    SceneLine line = line_about(command, object);
    if (document_kind(document, object) == KIND_JOINT) {
        add_frames(model, line);
        return;
    }
    if (document_kind(document, object) == KIND_BODY) {
        int32_t other = line.arguments[1].i = another_body(document, object);
        line.arguments[2].i =
            GetPhysicsBodyIgnore(build_handle(&model->build, object), build_handle(&model->build, other));
    } else if (last) {
        memcpy(line.arguments, last->arguments, sizeof line.arguments);
    } else if (document_kind(document, object) == KIND_VEHICLE) {
        line.arguments[1].i = 1;
        line.arguments[2].f = GetPhysicsVehicleGearRatio(build_handle(&model->build, object), 1);
    } else if (command_is(line.command, "PhysicsLayerCollision")) {
        line.arguments[3].i = true;
    }
    edit_add_setting(model, line);
}
