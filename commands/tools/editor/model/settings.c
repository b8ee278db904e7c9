#include "commands/tools/editor/model/settings.h"

#include "core/base/encoding.h"
#include "tumble/physics.h"

static bool is_capital(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

SettingTitle setting_title(const CommandInfo *command) {
    static const char *const prefixes[] = {"Create", "Physics", "World", "Body", "Shape"};
    const char *name = command->name, *joint = strstr(name, "Joint");
    for (int32_t i = 0; i < COUNT_OF(prefixes); i++)
        if (strncmp(name, prefixes[i], strlen(prefixes[i])) == 0 && is_capital(name[strlen(prefixes[i])]))
            name += strlen(prefixes[i]);
    if (joint && !command->result_kind && joint[strlen("Joint")])
        name = joint + strlen("Joint");
    SettingTitle title = {""};
    for (size_t length = 0; *name && strcmp(name, "2D") != 0 && length + 2 < sizeof title.text; name++) {
        if (length > 0 && is_capital(*name))
            title.text[length++] = ' ';
        title.text[length] = length > 0 ? ascii_lower(*name) : *name;
        length++;
    }
    return title;
}

static int32_t rank_of(const CommandInfo *command) {
    static const char *const poses[] = {"PhysicsBodyPosition", "PhysicsBodyRotation", "PhysicsShapeOffset", NULL};
    if (command->parameter_count == 2 && command_parameter(command, "name") == 1)
        return 0;
    if (command->result_kind)
        return 1;
    // What is special to a family matters more than what all joints have.
    const KindInfo *kind = command->parameters[0].kinds[0];
    return command_is_among(command, poses) || kind->id != kind->base ? 2 : 3;
}

static void add(ShownSettings *settings, ShownSetting shown) {
    int32_t at = settings->count;
    shown.is_leading = rank_of(shown.line.command) < 3;
    if (!ARRAY_PUSH(settings, shown))
        return;
    for (; at > 0 && rank_of(settings->items[at - 1].line.command) > rank_of(shown.line.command); at--)
        settings->items[at] = settings->items[at - 1];
    settings->items[at] = shown;
}

// The scene's own digits are shown, unless a later line has overruled them.
static void add_setter(const Model *model, int32_t object, const CommandInfo *setting, ShownSettings *settings) {
    const Document *document = &model->document;
    ShownSetting shown = {.line.command = setting};
    if (!setting_read(setting, build_handle(&model->build, object), shown.line.arguments))
        return;
    shown.stored = document_find(document, object, setting->name);
    if (!shown.stored &&
        setting_is_redundant(setting, document_maker(document, object)->command, model_is_planar(model)))
        return;
    shown.line.arguments[0].i = object;
    for (int32_t n = 1; n < setting->parameter_count; n++)
        if (setting->parameters[n].type == VALUE_STRING)
            shown.line.arguments[n].s = shown.stored ? shown.stored->arguments[n].s : string_view("");
    if (shown.stored && setting_values_agree(setting, shown.stored->arguments, shown.line.arguments))
        shown.line = *shown.stored;
    add(settings, shown);
}

void settings_list(const Model *model, int32_t object, ShownSettings *settings) {
    const Document *document = &model->document;
    const CommandInfo *setting;
    settings->count = 0;
    add(settings, (ShownSetting){*document_maker(document, object), .stored = document_maker(document, object)});
    for (int32_t at = 0; (setting = setting_next(&at));)
        add_setter(model, object, setting, settings);
    for (int32_t i = 0; i < document->lines.count; i++) {
        const SceneLine *line = document->lines.items[i];
        if (!line->made && line_subject(line) == object && !command_is_setting(line->command))
            add(settings, (ShownSetting){*line, .stored = line});
    }
}

void settings_change(Model *model, const SceneLine *stored, SceneLine line) {
    int32_t object = line.made ? line.made : line_subject(&line);
    if (!command_is_setting(line.command))
        document_replace(&model->document, stored, line);
    else
        edit_set(model, line);
    // A rotation has three spellings, of which the last would win.
    static const char *const rotations[] = {"PhysicsBodyRotation", "PhysicsBodyAngle", "PhysicsBodyQuat", NULL};
    for (int32_t i = 0; command_is_among(line.command, rotations) && rotations[i]; i++)
        if (!command_is(line.command, rotations[i]))
            document_remove(&model->document, document_find(&model->document, object, rotations[i]));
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
    } else if (command_is(line.command, "PhysicsLayerCollision")) {
        line.arguments[3].i = true;
    }
    edit_add_setting(model, line);
}
