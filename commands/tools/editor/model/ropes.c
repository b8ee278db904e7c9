#include "commands/tools/editor/model/ropes.h"

#include "commands/gate.h"

static const float ROPE_THICKNESS = 0.1f, SOLID_ROPE_THICKNESS = 0.05f; // metres

// By making one in a world of its own. 0 if the line would be refused.
static int32_t count_particles(const Model *model, SceneLine rope) {
    Value made = {0}, count = {0};
    rope.arguments[0].i = gate_create_trial_world(model->build.world);
    if (command_try(rope.command, rope.arguments, &made))
        command_try(command_named("CountPhysicsParticles"), &made, &count);
    command_try(command_named("FreePhysicsWorld"), rope.arguments, &made);
    return count.i;
}

static bool is_pin_of(const SceneLine *line, int32_t rope) {
    return line_subject(line) == rope && command_is(line->command, "PinPhysicsSoft");
}

int32_t edit_add_rope(Model *model, const int32_t ends[2], const Vec3 points[2]) {
    Document *document = &model->document;
    SceneLine line = line_about("CreatePhysicsRope", document_world(document));
    line.variable = "rope1";
    line_set_named_vector(&line, "x1", points[0]);
    line_set_named_vector(&line, "x2", points[1]);
    line.arguments[command_parameter(line.command, "diameter")].f =
        model_is_planar(model) ? ROPE_THICKNESS * model_scale(model) : SOLID_ROPE_THICKNESS;
    document_end_paragraph(document);
    int32_t rope = document_append(document, line), count = count_particles(model, line);
    for (int32_t side = 0; rope && side < 2; side++) {
        line = line_about("PinPhysicsSoft", rope);
        line.arguments[1].i = side ? count : 1;
        line.arguments[2].i = ends[side];
        document_append(document, line);
    }
    return rope;
}

void edit_replace_line(Model *model, const SceneLine *old, SceneLine line) {
    Document *document = &model->document;
    bool is_rope = command_is(line.command, "CreatePhysicsRope");
    int32_t before = is_rope ? count_particles(model, *old) : 0, after = is_rope ? count_particles(model, line) : 0;
    document_replace(document, old, line);
    for (int32_t i = 0; before > 1 && after > 1 && i < document->lines.count; i++) {
        SceneLine pin = *document->lines.items[i];
        if (!is_pin_of(&pin, line.made))
            continue;
        pin.arguments[1].i = 1 + ((pin.arguments[1].i - 1) * (after - 1) + (before - 1) / 2) / (before - 1);
        document_replace(document, document->lines.items[i], pin);
    }
}

void rope_end_pins(const Model *model, int32_t rope, const SceneLine *pins[2]) {
    const Document *document = &model->document;
    int32_t count = count_particles(model, *document_maker(document, rope));
    pins[0] = pins[1] = NULL;
    for (int32_t i = 0; i < document->lines.count; i++) {
        const SceneLine *line = document->lines.items[i];
        if (is_pin_of(line, rope) && (line->arguments[1].i == 1 || line->arguments[1].i == count))
            pins[line->arguments[1].i != 1] = line;
    }
}
