// The public C headers, one for each library folder. They read as a cheat sheet.
#include "commands/generate/stages.h"
#include "commands/generate/text.h"

enum { COMMENT_WIDTH = 116 };

const char *c_parameter_name(const Parameter *parameter) {
    // Words that C, C++ or windows.h have taken.
    static const char taken[] = " near far small int float short long char double default switch class new delete "
                                "this template signed auto case operator public private ";
    return strstr(taken, format(" %s ", parameter->name)) ? format("%s_", parameter->name) : parameter->name;
}

const char *c_prototype(const Command *command, const char *calling_convention) {
    static const char *const types[] = {"void ", "int ", "float ", "const char *"};
    const char *list = "";
    for (int32_t i = 0; i < command->parameter_count; i++) {
        const Parameter *parameter = &command->parameters[i];
        list = format("%s%s%s%s", list, i ? ", " : "", types[parameter->type], c_parameter_name(parameter));
    }
    return format("%s%s %s(%s)", types[command->result_type], calling_convention, command->name, *list ? list : "void");
}

static void put_comment(Output *out, const char *text) {
    while (*text) {
        const char *line = take_until(&text, " ");
        while (*text && strlen(line) + strcspn(text, " ") < COMMENT_WIDTH)
            line = format("%s %s", line, take_until(&text, " "));
        put(out, "// %s\n", line);
    }
}

static void put_commands(Output *out, const CommandModel *model, CommandLibrary library, const char *convention) {
    const char *topic = "";
    for (int32_t i = 0; i < model->commands.count; i++) {
        const Command *command = model->commands.items[i];
        if (command->source->library != library)
            continue;
        if (strcmp(topic, command->topic) != 0)
            put(out, "\n// ---- %s ----\n", topic = command->topic);
        if (command->reading == READS_NTH_VALUE)
            put_comment(out, format("n is %s", command->parameters[1].help));
        if (!command->setter && !command->which) {
            put(out, "\n");
            put_comment(out, command->help);
        }
        put(out, "%s;\n", c_prototype(command, convention));
    }
}

static void write_header(const CommandModel *model, CommandLibrary library, const char *name, const char *summary,
                         const char *folder) {
    const char *convention = format("TUMBLE_%s_CALL", upper_case(name));
    Output out = {0};
    put_comment(&out, format("%s A C function takes every argument; `tumble help NAME` gives the defaults, ranges and "
                             "units. A refused command returns 0 or \"\", and PhysicsError says why.",
                             summary));
    put(&out, "#ifndef TUMBLE_%s_H\n#define TUMBLE_%s_H\n\n", upper_case(name), upper_case(name));
    put(&out, "#ifdef _WIN32\n#define %s __stdcall\n#else\n#define %s\n#endif\n\n", convention, convention);
    for (int32_t i = 0; i < model->constants.count; i++) {
        const Constant *constant = &model->constants.items[i];
        if (constant->source->library == library)
            put(&out, "#define %s %s // %s\n", constant->name,
                format(constant->value < 0 ? "(%d)" : "%d", constant->value), constant->help);
    }
    put(&out, "\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n");
    put_commands(&out, model, library, convention);
    put(&out, "\n#ifdef __cplusplus\n}\n#endif\n#endif\n");
    save(&out, format("%s/%s.h", folder, name));
}

void write_headers(const CommandModel *model, const char *folder) {
    write_header(model, LIBRARY_PHYSICS, "physics", "Tumble's physics commands. Link with -ltumble.", folder);
    write_header(model, LIBRARY_SCENE, "scene", "Tumble's entities and meshes. Link with -ltumble.", folder);
    write_header(model, LIBRARY_GRAPHICS, "graphics",
                 "Tumble's window, drawing, input and sound. Link with -ltumble_graphics -ltumble.", folder);
}
