// Declares variables and labels, and finds what a name means. There are two scopes: the program, and the function
// being checked, for which the main program counts as one.
#include "core/basic/compiler/checker.h"
#include "core/basic/compiler/names.h"

static bool is_local_kind(VariableKind kind) {
    return kind == VARIABLE_IMPLICIT || kind == VARIABLE_LOCAL || kind == VARIABLE_PARAMETER;
}

static Variable *find_local(const Checker *checker, const Name *name) {
    return name->local && name->local->owner == checker->function ? name->local : NULL;
}

static _Noreturn void fail_duplicate(Compiler *compiler, const Variable *variable, const Variable *earlier) {
    static const char *const words[] = {
        [VARIABLE_LOCAL] = "Local", [VARIABLE_GLOBAL] = "Global", [VARIABLE_DIM] = "Dim"};
    if (earlier->kind == VARIABLE_IMPLICIT) {
        compiler_note(compiler, earlier->place, "it is first used here");
        compiler_fail(compiler, variable->place, "duplicate name: %s is used above its %s line; move this line up",
                      variable->name->text, words[variable->kind]);
    }
    compiler_note(compiler, earlier->place, "the other declaration is here");
    compiler_fail(compiler, variable->place, "duplicate name: %s is already declared", variable->name->text);
}

void typecheck_declare(Checker *checker, Variable *variable) {
    Compiler *compiler = checker->compiler;
    Name *name = variable->name;
    const Variable *earlier = find_local(checker, name);
    if (!earlier && !is_local_kind(variable->kind))
        earlier = name->global;
    if (earlier)
        fail_duplicate(compiler, variable, earlier);
    if (!is_local_kind(variable->kind)) {
        name->global = variable;
        if (variable->kind != VARIABLE_CONST)
            SYNTAX_PUSH(compiler, &compiler->globals, variable);
        return;
    }
    name->local = variable;
    variable->owner = checker->function;
    if (checker->function == &compiler->main)
        name->main_local = variable;
    if (variable->kind != VARIABLE_PARAMETER)
        SYNTAX_PUSH(compiler, &checker->function->locals, variable);
}

void typecheck_array_type(Checker *checker, Variable *variable) {
    if (!variable->upper_bound)
        return;
    int32_t bound =
        typecheck_constant(checker, variable->upper_bound, &type_int, "a size in square brackets")->number.i;
    if (bound < 0 || bound >= ELEMENT_LIMIT)
        compiler_fail(checker->compiler, variable->place, "the size of %s must be between 0 and %d, not %d",
                      variable->name->text, ELEMENT_LIMIT - 1, bound);
    variable->type =
        COMPILER_NEW(checker->compiler, Type, .kind = TYPE_ARRAY, .element = variable->type, .length = bound + 1);
}

void typecheck_tag(Checker *checker, const Expression *mention, const Variable *variable) {
    Compiler *compiler = checker->compiler;
    const Type *type = variable->type->kind == TYPE_ARRAY ? variable->type->element : variable->type;
    if (!mention->tag || mention->tag == type)
        return;
    compiler_note(compiler, variable->place, "it got its type here");
    compiler_fail(compiler, mention->place, "%s is %s, so it cannot also be %s; a name has one type",
                  mention->name->text, type_describe(compiler, type), type_describe(compiler, mention->tag));
}

Variable *typecheck_find_variable(Checker *checker, const Expression *mention) {
    Variable *variable = find_local(checker, mention->name);
    if (!variable)
        variable = mention->name->global;
    if (!variable) {
        variable = COMPILER_NEW(checker->compiler, Variable, .kind = VARIABLE_IMPLICIT, .name = mention->name,
                                .place = mention->place, .type = mention->tag ? mention->tag : &type_int);
        typecheck_declare(checker, variable);
    }
    if (variable->kind == VARIABLE_DIM) {
        compiler_note(checker->compiler, variable->place, "its first Dim is here");
        compiler_fail(checker->compiler, mention->place, "%s is an array, so it needs an index in round brackets",
                      mention->name->text);
    }
    typecheck_tag(checker, mention, variable);
    return variable;
}

void typecheck_declare_labels(Checker *checker) {
    const Function *function = checker->function;
    for (int32_t i = 0; i < function->labels.count; i++) {
        Label *label = function->labels.items[i];
        Name *name = label->name;
        if (name->label && name->label->owner == function) {
            compiler_note(checker->compiler, name->label->place, "the first is here");
            compiler_fail(checker->compiler, label->place, "there is already a label called %s", name->text);
        }
        name->label = label;
        if (function == &checker->compiler->main)
            name->main_label = label;
    }
}

static Label *label_in(const Name *name, const Function *function) {
    if (!function->name)
        return name->main_label;
    return name->label && name->label->owner == function ? name->label : NULL;
}

static const char *label_name(const Name *name, const void *function) {
    return label_in(name, function) ? name->text : NULL;
}

Label *typecheck_find_label(Checker *checker, const Statement *jump) {
    Compiler *compiler = checker->compiler;
    const Function *scope = jump->kind == STATEMENT_RESTORE ? &compiler->main : checker->function;
    Label *label = label_in(jump->name, scope);
    if (label)
        return label;
    compiler_fail(compiler, jump->place, "there is no label .%s in %s%s", jump->name->text,
                  scope->name ? "this Function" : "the main program",
                  jump->name->main_label ? "; Goto cannot leave a Function"
                                         : names_suggest(compiler, jump->name, label_name, scope));
}
