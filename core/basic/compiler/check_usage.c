// Warns of variables that are legal but almost surely a slip: in BASIC a misspelt name is just a new variable.
#include "core/basic/compiler/checker.h"
#include "core/basic/compiler/names.h"

enum { GUESSED_WARNING_LIMIT = 20 }; // each guess at a misspelling looks at every name

static const char *set_variable_or_constant(const Name *name, const void *function) {
    const Variable *variable = name->local && name->local->owner == function ? name->local : name->global;
    bool has_value = variable && (variable->is_set || variable->kind == VARIABLE_CONST);
    return has_value || name->constant ? name->text : NULL;
}

static const char *built_in_constant(const Name *name, const void *context) {
    (void)context;
    return name->constant ? name->text : NULL;
}

static const char *empty_value(const Type *type) {
    return type_is_number(type) ? "0" : type == &type_string ? "\"\"" : "Null";
}

static void warn_if_never_set(Compiler *compiler, const Variable *variable) {
    BasicProgram *program = compiler->program;
    if (!variable->is_read || variable->is_set || variable->type->kind == TYPE_ARRAY ||
        program->warnings.count == WARNING_LIMIT)
        return;
    const Name *name = variable->name;
    bool lacks_brackets = variable->kind == VARIABLE_IMPLICIT && (name->command || name->function);
    const char *hint = "";
    if (lacks_brackets)
        hint = compiler_format(compiler, "; to call it, write %s()", name->text);
    else if (variable->kind == VARIABLE_IMPLICIT && program->warnings.count < GUESSED_WARNING_LIMIT)
        hint = names_suggest(compiler, name, set_variable_or_constant, variable->owner);
    compiler_warn(compiler, variable->place, "%s is read but never set, so it is always %s%s", name->text,
                  empty_value(variable->type), hint);
    Warning *warning = &program->warnings.items[program->warnings.count - 1];
    warning->reaches_far = lacks_brackets;
    // As 0, a misspelt constant is most often another valid choice.
    warning->is_urgent = *hint && !lacks_brackets && *names_suggest(compiler, name, built_in_constant, NULL);
}

// A function that sets a variable and then reads it, such as a loop's counter, only happens to share its name.
static bool misses_main_variable(const Variable *local) {
    const Variable *in_main = local->name->main_local;
    return local->kind == VARIABLE_IMPLICIT && in_main && in_main != local &&
           ((local->is_read_before_set && in_main->is_set) || (!local->is_read && in_main->is_read));
}

void typecheck_warn_of_locals(Compiler *compiler, const Function *function) {
    for (int32_t i = 0; i < function->locals.count; i++) {
        const Variable *local = function->locals.items[i];
        if (misses_main_variable(local))
            compiler_warn(compiler, local->place,
                          "this %s is not the main program's %s, which Functions cannot see; declare it Global",
                          local->name->text, local->name->text);
        else
            warn_if_never_set(compiler, local);
    }
}

void typecheck_warn_of_globals(Compiler *compiler) {
    for (int32_t i = 0; i < compiler->globals.count; i++)
        warn_if_never_set(compiler, compiler->globals.items[i]);
}
