// The physics commands for other dialects of BASIC. Only they are bound: the rest have names, such as Text and Line, that
// those dialects use themselves.
#include <stdlib.h>

#include "commands/generate/stages.h"
#include "commands/generate/text.h"

typedef struct {
    const char *file;
    const char *comment;     // what starts one
    const char *constant[2]; // what goes before a constant's name and before its value; NULLs if it cannot hold any
    const char *opening, *closing;
    const char *types[VALUE_STRING + 1];
    const char *(*parameter)(const char *name, const char *type, const char *default_value);
    void (*put_command)(Output *out, const Command *command, const char *parameters, const char *result);
    void (*put_more)(Output *out, const CommandModel *model); // or NULL
} Dialect;

// Every dialect has keywords of its own, such as name, step and type, so no parameter goes by its plain name.
static const char *safe_name(const Parameter *parameter) {
    return format("p_%s", parameter->name);
}

// Dialects disagree about True and about 1.0/60, so a default is given as a plain number.
static const char *plain_default(const CommandModel *model, const Parameter *parameter) {
    const char *text = parameter->default_text;
    if (!text || parameter->type == VALUE_STRING)
        return text;
    const char *slash = strchr(text, '/');
    if (slash)
        return format("%.9g", (double)(float)(strtod(text, NULL) / strtod(slash + 1, NULL)));
    return default_number(model, text);
}

static const char *argument_list(const Command *command) {
    const char *list = "";
    for (int32_t i = 0; i < command->parameter_count; i++)
        list = format("%s%s%s", list, i ? ", " : "", safe_name(&command->parameters[i]));
    return list;
}

static const char *after(const char *before, const char *text) {
    return text ? format("%s%s", before, text) : "";
}

static const char *blitz_parameter(const char *name, const char *type, const char *default_value) {
    (void)default_value;
    return format("%s%s", name, type);
}

static void put_blitz(Output *out, const Command *command, const char *parameters, const char *result) {
    put(out, "%s%s(%s)\n", command->name, result, parameters);
}

static const char *freebasic_parameter(const char *name, const char *type, const char *default_value) {
    return format("ByVal %s As %s%s", name, type, after(" = ", default_value));
}

static void put_freebasic(Output *out, const Command *command, const char *parameters, const char *result) {
    put(out, "Declare %s %s(%s)%s\n", result ? "Function" : "Sub", command->name, parameters, after(" As ", result));
}

static const char *qb64_parameter(const char *name, const char *type, const char *default_value) {
    (void)default_value;
    return format("%s%s%s", *type == '$' ? "" : "ByVal ", name, type);
}

static void put_qb64(Output *out, const Command *command, const char *parameters, const char *result) {
    put(out, "    %s %s%s%s\n", result ? "Function" : "Sub", command->name, after("", result),
        *parameters ? format(" (%s)", parameters) : "");
}

static const char *purebasic_parameter(const char *name, const char *type, const char *default_value) {
    return format("%s%s%s", name, strcmp(type, ".i") == 0 ? ".p-utf8" : type, after(" = ", default_value));
}

static void put_purebasic(Output *out, const Command *command, const char *parameters, const char *result) {
    const char *name = command->name;
    if (command->result_type != VALUE_STRING) {
        put(out, "Prototype%s Proto%s(%s)\nGlobal %s.Proto%s = GetFunction(TumbleLibrary, \"%s\")\n", after("", result),
            name, parameters, name, name, name);
        return;
    }
    Output plain = {0};
    put(&plain, "%s", "");
    for (int32_t i = 0; i < command->parameter_count; i++)
        put(&plain, "%s%s%s", i ? ", " : "", safe_name(&command->parameters[i]),
            (const char *[]){"", ".l", ".f", ".s"}[command->parameters[i].type]);
    put(out, "Prototype.i Proto%s(%s)\nGlobal Raw%s.Proto%s = GetFunction(TumbleLibrary, \"%s\")\n", name, parameters,
        name, name, name);
    put(out, "Procedure.s %s(%s)\n  ProcedureReturn PeekS(Raw%s(%s), -1, #PB_UTF8)\nEndProcedure\n", name, plain.items,
        name, argument_list(command));
}

static const char *gambas_parameter(const char *name, const char *type, const char *default_value) {
    return format("%s%s As %s%s", default_value ? "Optional " : "", name, type, after(" = ", default_value));
}

// An Extern takes no defaults, and does not copy a returned string unless something is added to it, so each is wrapped.
// A module holds at most 256 of them, so they are dealt out by the length of their names.
enum { GAMBAS_MODULE_COUNT = 4 };

static int32_t gambas_module_of(const Command *command) {
    return (int32_t)(strlen(command->name) % GAMBAS_MODULE_COUNT);
}

// Gambas passes a substring's address without ending it, and makes the call from the script's hidden project folder.
static const char *gambas_arguments(const Command *command) {
    const char *list = "";
    for (int32_t i = 0; i < command->parameter_count; i++) {
        const Parameter *parameter = &command->parameters[i];
        const char *argument = safe_name(parameter);
        if (strcmp(parameter->name, "file") == 0)
            argument = format("If(%s = \"\" Or %s Begins \"/\", \"\", Application.Dir & \"/\") & %s", argument,
                              argument, argument);
        list = format("%s%s%s%s", list, i ? ", " : "", argument, parameter->type == VALUE_STRING ? " & Chr$(0)" : "");
    }
    return list;
}

static void put_gambas(Output *out, const Command *command, const char *parameters, const char *result) {
    put(out, "Public Sub %s(%s)%s\n  %sTumbleLibrary%d.%s(%s)%s\nEnd\n", command->name, parameters,
        after(" As ", result), result ? "Return " : "", gambas_module_of(command), command->name,
        gambas_arguments(command), command->result_type == VALUE_STRING ? " & \"\"" : "");
}

static void put_gambas_externs(Output *out, const CommandModel *model) {
    static const char *const types[] = {NULL, "Integer", "Single", "String"};
    for (int32_t module = 0; module < GAMBAS_MODULE_COUNT; module++) {
        put(out, "Module TumbleLibrary%d\nLibrary \"libtumble:1\"\n", module);
        for (int32_t i = 0; i < model->commands.count; i++) {
            const Command *command = model->commands.items[i];
            if (command->source->library != LIBRARY_PHYSICS || gambas_module_of(command) != module)
                continue;
            put(out, "Public Extern %s(", command->name);
            for (int32_t p = 0; p < command->parameter_count; p++)
                put(out, "%s%s As %s", p ? ", " : "", safe_name(&command->parameters[p]),
                    types[command->parameters[p].type]);
            put(out, ")%s\n", after(" As ", types[command->result_type]));
        }
        put(out, "End Module\n");
    }
}

static const Dialect dialects[] = {
    {"blitz3d/tumble.decls",
     ";",
     {NULL},
     ".lib \"tumble.dll\"\n",
     "",
     {"", "%", "#", "$"},
     blitz_parameter,
     put_blitz,
     NULL},
    {"blitz3d/tumble.bb", ";", {"Const ", "="}, "", "", {NULL}, NULL, NULL, NULL},
    {"freebasic/tumble.bi",
     "'",
     {"Const ", " = "},
     "#pragma once\n#inclib \"tumble\"\n#ifdef __FB_WIN32__\nExtern \"Windows-MS\"\n#else\nExtern \"C\"\n#endif\n",
     "End Extern\n",
     {NULL, "Long", "Single", "Const ZString Ptr"},
     freebasic_parameter,
     put_freebasic,
     NULL},
    {"qb64/tumble.bi",
     "'",
     {"Const ", " = "},
     "' Strings that are passed in must end with + Chr$(0).\nDeclare Dynamic Library \"tumble\"\n",
     "End Declare\n",
     {NULL, "&", "!", "$"},
     qb64_parameter,
     put_qb64,
     NULL},
    {"purebasic/tumble.pbi",
     ";",
     {"#", " = "},
     "CompilerIf #PB_Compiler_OS = #PB_OS_Windows\n  Global TumbleLibrary = OpenLibrary(#PB_Any, \"tumble.dll\")\n"
     "CompilerElse\n  Global TumbleLibrary = OpenLibrary(#PB_Any, \"libtumble.so.1\")\nCompilerEndIf\n"
     "If TumbleLibrary = 0\n  MessageRequester(\"Tumble\", \"The Tumble library was not found.\")\n  End\nEndIf\n",
     "",
     {NULL, ".l", ".f", ".i"},
     purebasic_parameter,
     put_purebasic,
     NULL},
    {"gambas/tumble.gbs",
     "'",
     {"Public Const ", " As Integer = "},
     "",
     "",
     {NULL, "Integer", "Single", "String"},
     gambas_parameter,
     put_gambas,
     put_gambas_externs},
};

static Output start_binding(const CommandModel *model, const char *comment, const char *const around[2]) {
    Output out = {0};
    put(&out, "%s Tumble's physics commands, generated from their declarations. `tumble help NAME` describes each.\n",
        comment);
    for (int32_t i = 0; around[0] && i < model->constants.count; i++) {
        const Constant *constant = &model->constants.items[i];
        if (constant->source->library == LIBRARY_PHYSICS)
            put(&out, "%s%s%s%d\n", around[0], constant->name, around[1], constant->value);
    }
    return out;
}

static void write_dialect(const CommandModel *model, const Dialect *dialect, const char *folder) {
    Output out = start_binding(model, dialect->comment, dialect->constant);
    put(&out, "%s", dialect->opening);
    for (int32_t i = 0; dialect->put_command && i < model->commands.count; i++) {
        const Command *command = model->commands.items[i];
        const char *list = "";
        if (command->source->library != LIBRARY_PHYSICS)
            continue;
        for (int32_t p = 0; p < command->parameter_count; p++) {
            const Parameter *parameter = &command->parameters[p];
            list = format("%s%s%s", list, p ? ", " : "",
                          dialect->parameter(safe_name(parameter), dialect->types[parameter->type],
                                             plain_default(model, parameter)));
        }
        dialect->put_command(&out, command, list, dialect->types[command->result_type]);
    }
    put(&out, "%s", dialect->closing);
    if (dialect->put_more)
        dialect->put_more(&out, model);
    save(&out, format("%s/%s", folder, dialect->file));
}

// yabasic declares nothing: each subroutine spells out its call. It has no void type, so those pretend to give an int.
static void put_yabasic(Output *out, const CommandModel *model, const Command *command) {
    static const char *const types[] = {"int", "int", "float", "string"};
    const char *sigil = command->result_type == VALUE_STRING ? "$" : "", *names = "", *defaults = "", *arguments = "";
    for (int32_t i = 0; i < command->parameter_count; i++) {
        const Parameter *parameter = &command->parameters[i];
        const char *name = format("%s%s", safe_name(parameter), parameter->type == VALUE_STRING ? "$" : "");
        names = format("%s%s%s", names, i ? ", " : "", name);
        arguments = format("%s, \"%s\", %s", arguments, types[parameter->type], name);
        if (parameter->default_text)
            defaults =
                format("%s  if (numparams < %d) %s = %s\n", defaults, i + 1, name, plain_default(model, parameter));
        // Its bitwise functions give unsigned numbers, which the call would turn into the lowest int.
        if (parameter->type == VALUE_INT && !parameter->kinds[0])
            defaults = format("%s  if (%s > 2147483647) %s = %s - 4294967296\n", defaults, name, name, name);
    }
    put(out,
        "export sub %s%s(%s)\n%s  return frnfn_call%s(\"libtumble.so.1\", \"%s\", \"%s\"%s, \"options\", \"%s\")\nend "
        "sub\n",
        command->name, sigil, names, defaults, sigil, types[command->result_type], command->name, arguments,
        *sigil ? "copy_string_result" : "error");
}

void write_bindings(const CommandModel *model, const char *folder) {
    for (int32_t i = 0; i < COUNT_OF(dialects); i++)
        write_dialect(model, &dialects[i], folder);
    Output yabasic = start_binding(model, "//", (const char *[]){"", " = "});
    for (int32_t i = 0; i < model->commands.count; i++)
        if (model->commands.items[i]->source->library == LIBRARY_PHYSICS)
            put_yabasic(&yabasic, model, model->commands.items[i]);
    save(&yabasic, format("%s/yabasic/tumble.yab", folder));
}
