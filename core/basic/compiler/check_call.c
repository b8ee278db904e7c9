// Checks calls of the program's functions and the host's commands, and fills in the arguments that were left out.
#include "core/base/encoding.h"
#include "core/basic/compiler/checker.h"
#include "core/basic/compiler/names.h"
#include "core/basic/compiler/synonyms.h"

static const char *describe_default(Compiler *compiler, const Expression *value) {
    char text[NUMBER_TEXT_SIZE] = "Null";
    if (!value)
        return "";
    if (value->type == &type_string)
        return compiler_format(compiler, "=\"%.*s\"", value->string.length, value->string.bytes);
    if (value->type == &type_int)
        number_write_int(value->number.i, text);
    if (value->type == &type_float)
        number_write_float(value->number.f, text);
    return compiler_format(compiler, "=%s", text);
}

static const char *function_signature(Compiler *compiler, const Function *function) {
    const char *list = "";
    for (int32_t i = 0; i < function->parameters.count && strlen(list) < MESSAGE_SIZE / 2; i++) {
        const Variable *parameter = function->parameters.items[i];
        list = compiler_format(compiler, "%s%s%s%s%s", list, i > 0 ? ", " : "", parameter->name->text,
                               type_tag(compiler, parameter->type), describe_default(compiler, parameter->value));
    }
    return compiler_format(compiler, "%s%s(%s)", function->name->text, type_tag(compiler, function->result), list);
}

static _Noreturn void fail_argument_count(Compiler *compiler, const Expression *call, int32_t least, int32_t most,
                                          const char *signature) {
    const char *count = most == 0       ? "no"
                        : least == most ? compiler_format(compiler, "%d", most)
                                        : compiler_format(compiler, "%d to %d", least, most);
    compiler_fail(compiler, call->place, "%s takes %s argument%s, not %d: %s", call->name->text, count,
                  least == 1 && most == 1 ? "" : "s", call->arguments.count, signature);
}

static void check_result_tag(Compiler *compiler, const Expression *call) {
    if (call->tag && call->tag != call->type)
        compiler_fail(compiler, call->place, "%s gives %s, but the tag here says %s", call->name->text,
                      type_describe(compiler, call->type), type_describe(compiler, call->tag));
}

static Expression *check_function_call(Checker *checker, Expression *call, const Function *function) {
    Compiler *compiler = checker->compiler;
    compiler_link(compiler, call->place, function->place);
    int32_t given = call->arguments.count;
    if (given < function->required_count || given > function->parameters.count)
        fail_argument_count(compiler, call, function->required_count, function->parameters.count,
                            function_signature(compiler, function));
    for (int32_t i = 0; i < function->parameters.count; i++) {
        const Variable *parameter = function->parameters.items[i];
        if (i < given) {
            typecheck_hint_at_fraction(compiler, parameter, call->arguments.items[i]);
            call->arguments.items[i] = typecheck_as(checker, call->arguments.items[i], parameter->type);
        } else {
            SYNTAX_PUSH(compiler, &call->arguments, parameter->value);
        }
    }
    call->function = function;
    call->type = function->result;
    call->calls_function = true;
    check_result_tag(compiler, call);
    return call;
}

static Expression *default_argument(Compiler *compiler, SourcePlace place, const BasicParameter *parameter) {
    Expression *value = fold_constant(compiler, type_of_value(parameter->type), place, (Number){0});
    if (parameter->type == VALUE_STRING)
        value->string = parameter->default_value.s;
    else if (parameter->type == VALUE_FLOAT)
        value->number.f = parameter->default_value.f;
    else
        value->number.i = parameter->default_value.i;
    return value;
}

// It is never folded: as in Blitz3D, a command's result does not count as a constant.
static Expression *make_intrinsic(Expression *call, BasicIntrinsic intrinsic) {
    static const Opcode opcodes[] = {[BASIC_SQUARE_ROOT] = OP_SQUARE_ROOT,
                                     [BASIC_SINE] = OP_SINE,
                                     [BASIC_COSINE] = OP_COSINE,
                                     [BASIC_FLOOR] = OP_FLOOR,
                                     [BASIC_STRING_LENGTH] = OP_STRING_LENGTH};
    call->kind = EXPRESSION_OPERATION;
    call->opcode = opcodes[intrinsic];
    call->left = call->arguments.items[0];
    call->is_harmless = call->left->is_harmless;
    call->tag = NULL;
    return call;
}

// A command that sets something is easily taken for the one that reads it.
static const char *reader_hint(Compiler *compiler, const Expression *call, const BasicCommand *command) {
    const char *text = compiler_format(compiler, "Get%s", command->name);
    const BasicCommand *reader = names_find(compiler, text, strlen(text))->command;
    bool is_likely = reader && command->result_type == VALUE_NONE && call->arguments.count <= reader->parameter_count;
    return is_likely ? compiler_format(compiler, "; to read the value, use %s", reader->signature) : "";
}

static void note_use(const Checker *checker, const BasicCommand *command) {
    BasicProgram *program = checker->compiler->program;
    uint8_t *use = &program->command_uses.items[command - program->host->commands];
    bool may_repeat = checker->loop_depth > 0 || checker->function->name || checker->function->labels.count > 0;
    *use = may_repeat || *use == BASIC_MAY_REPEAT ? BASIC_MAY_REPEAT : BASIC_RUNS_ONCE;
}

static Expression *check_command_call(Checker *checker, Expression *call, const BasicCommand *command) {
    Compiler *compiler = checker->compiler;
    int32_t given = call->arguments.count;
    if (given < command->required_count || given > command->parameter_count)
        fail_argument_count(
            compiler, call, command->required_count, command->parameter_count,
            compiler_format(compiler, "%s%s", command->signature, reader_hint(compiler, call, command)));
    for (int32_t i = 0; i < command->parameter_count; i++) {
        const BasicParameter *parameter = &command->parameters[i];
        if (i < given)
            call->arguments.items[i] = typecheck_as(checker, call->arguments.items[i], type_of_value(parameter->type));
        else
            SYNTAX_PUSH(compiler, &call->arguments, default_argument(compiler, call->place, parameter));
        call->calls_function |= call->arguments.items[i]->calls_function;
    }
    note_use(checker, command);
    call->kind = EXPRESSION_COMMAND;
    call->command = command;
    call->type = type_of_value(command->result_type);
    check_result_tag(compiler, call);
    return command->intrinsic == BASIC_NOT_INTRINSIC ? call : make_intrinsic(call, command->intrinsic);
}

static const char *callable_name(const Name *name, const void *context) {
    (void)context;
    return name->function || name->command || name->first_dim.file != 0 || name->token != TOKEN_NAME ? name->text
                                                                                                     : NULL;
}

// What to write in place of a word from another language, or NULL.
static const char *local_equivalent(const Name *name) {
    static const char *const words[][2] = {
        {"Break", "Exit"},
        {"Call", "the Function's name alone"},
        {"Do", "Repeat and Until, or While and Wend"},
        {"Elif", "ElseIf"},
        {"Inkey", "GetKey()"},
        {"LCase", "Lower"},
        {"Let", "the assignment alone"},
        {"Loop", "Until, Forever or Wend"},
        {"Pow", "x ^ y"},
        {"Random", "Rand or Rnd"},
        {"Randomize", "SeedRnd"},
        {"Rem", "; before a comment"},
        {"Round", "Int"},
        {"Sleep", "Delay"},
        {"Sub", "Function"},
        {"Switch", "Select"},
        {"UCase", "Upper"},
        {"Val", "Int or Float"},
        {"Var", "Local"},
        {"Wait", "Delay or WaitKey"},
    };
    for (int32_t i = 0; i < COUNT_OF(words); i++)
        if (ascii_compare_ignoring_case(name->text, words[i][0]) == 0)
            return words[i][1];
    return NULL;
}

static _Noreturn void fail_unknown(Checker *checker, const Expression *call) {
    Compiler *compiler = checker->compiler;
    const Name *name = call->name;
    if (name->first_dim.file != 0) {
        compiler_note(compiler, name->first_dim, "the first Dim is here");
        compiler_fail(compiler, call->place, "the array %s is used above its first Dim", name->text);
    }
    const char *equivalent = local_equivalent(name);
    const BasicCommand *meant = synonyms_find_command(compiler, name->text);
    const char *hint = equivalent ? compiler_format(compiler, "; in this BASIC, write %s", equivalent)
                       : meant    ? compiler_format(compiler, "; did you mean %s?", meant->name)
                                  : names_suggest(compiler, name, callable_name, NULL);
    const Variable *variable = name->local && name->local->owner == checker->function ? name->local : name->global;
    if (variable)
        hint = variable->type->kind == TYPE_ARRAY
                   ? "; that array takes square brackets"
                   : "; it is a variable, so an = after it, or a + or a comma before it, is missing";
    compiler_fail(compiler, call->place, "there is no command or Function called %s%s", name->text, hint);
}

// It becomes a call that stops the program, so one that never gets there still runs.
static Expression *check_unsupported_call(Checker *checker, Expression *call) {
    Compiler *compiler = checker->compiler;
    const char *name = call->name->unsupported_command;
    int32_t length = (int32_t)strcspn(name, "$#");
    const char *message =
        compiler_format(compiler, "%.*s is a Blitz3D command that Tumble does not support", length, name);
    const BasicCommand *stop = compiler->program->host->stop_command;
    if (!stop)
        compiler_fail(compiler, call->place, "%s", message);
    compiler_warn(compiler, call->place, "%s; the program stops if it gets here", message);
    for (int32_t i = 0; i < call->arguments.count; i++)
        typecheck_value(checker, call->arguments.items[i]);
    Expression *text = fold_constant(compiler, &type_string, call->place, (Number){0});
    char *lasting = arena_allocate(&compiler->program->built_strings, strlen(message) + 1);
    if (!lasting)
        compiler_fail_memory(compiler);
    text->string = string_view(memcpy(lasting, message, strlen(message) + 1));
    call->arguments.count = 0;
    SYNTAX_PUSH(compiler, &call->arguments, text);
    call->kind = EXPRESSION_COMMAND;
    call->command = stop;
    call->type = name[length] == '$' ? &type_string : name[length] == '#' ? &type_float : &type_int;
    return call;
}

Expression *typecheck_call(Checker *checker, Expression *call) {
    typecheck_require_variable_context(checker, call);
    if (call->name->function)
        return check_function_call(checker, call, call->name->function);
    if (call->name->command)
        return check_command_call(checker, call, call->name->command);
    if (call->name->unsupported_command)
        return check_unsupported_call(checker, call);
    fail_unknown(checker, call);
}
