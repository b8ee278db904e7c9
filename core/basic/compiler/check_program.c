// Checks a whole program. The order is what hoists declarations: constants, Types and the functions' parameters come
// first, then the main program with its globals, and only then the functions' bodies.
#include "core/basic/compiler/checker.h"
#include "core/basic/compiler/names.h"

static void check_constant(Checker *checker, Variable *constant) {
    if (type_is_object(constant->type))
        compiler_fail(checker->compiler, constant->place, "a Const is a number or a string, not an object");
    typecheck_hint_at_fraction(checker->compiler, constant, constant->value);
    constant->value = typecheck_constant(checker, constant->value, constant->type, "the value of a Const");
    typecheck_declare(checker, constant);
}

static const char *declared_type_name(const Name *name, const void *context) {
    (void)context;
    return name->type && name->type->is_declared ? name->text : NULL;
}

static void require_declared(Compiler *compiler, const Type *type) {
    if (type->is_declared)
        return;
    const char *suggestion = names_suggest(compiler, type->name, declared_type_name, NULL);
    compiler_fail(compiler, type->place, "there is no Type called %s%s", type->name->text,
                  *suggestion ? suggestion : "; a dot gives a variable's Type, and a field follows a backslash: p\\x");
}

static void check_field(Checker *checker, const Type *type, Variable *field) {
    Name *name = names_find_field(checker->compiler, type, field->name);
    if (name->global)
        compiler_fail(checker->compiler, field->place, "Type %s already has a field called %s", type->name->text,
                      field->name->text);
    name->global = field;
    typecheck_array_type(checker, field);
    if (field->value)
        compiler_warn(checker->compiler, field->value->place,
                      "a Field's value is ignored: a new object starts with zeros, so set %s after New",
                      field->name->text);
}

static void check_parameters(Checker *checker, Function *function) {
    if (function->parameters.count > PARAMETER_LIMIT)
        compiler_fail(checker->compiler, function->place, "%s has too many parameters: the limit is %d",
                      function->name->text, PARAMETER_LIMIT);
    for (int32_t i = 0; i < function->parameters.count; i++) {
        Variable *parameter = function->parameters.items[i];
        typecheck_array_type(checker, parameter);
        parameter->is_set = true;
        if (parameter->value)
            parameter->value = typecheck_constant(checker, parameter->value, parameter->type, "a parameter's default");
        else
            function->required_count = i + 1;
    }
}

static Expression *check_data_item(Checker *checker, Expression *item) {
    item = typecheck_constant(checker, item, NULL, "Data");
    if (item->type == &type_null)
        compiler_fail(checker->compiler, item->place, "Data holds numbers and strings, not Null");
    return item;
}

static void check_body(Compiler *compiler, Function *function) {
    Checker checker = {.compiler = compiler, .function = function};
    for (int32_t i = 0; i < function->parameters.count; i++)
        typecheck_declare(&checker, function->parameters.items[i]);
    typecheck_declare_labels(&checker);
    typecheck_block(&checker, &function->body);
    typecheck_warn_of_locals(compiler, function);
}

void typecheck_program(Compiler *compiler) {
    Checker checker = {.compiler = compiler, .function = &compiler->main};
    for (int32_t i = 0; i < compiler->types.count; i++)
        require_declared(compiler, compiler->types.items[i]);
    for (int32_t i = 0; i < compiler->constants.count; i++)
        check_constant(&checker, compiler->constants.items[i]);
    for (int32_t i = 0; i < compiler->types.count; i++)
        for (int32_t k = 0; k < compiler->types.items[i]->fields.count; k++)
            check_field(&checker, compiler->types.items[i], compiler->types.items[i]->fields.items[k]);
    for (int32_t i = 0; i < compiler->functions.count; i++)
        check_parameters(&checker, compiler->functions.items[i]);
    for (int32_t i = 0; i < compiler->data.count; i++)
        compiler->data.items[i] = check_data_item(&checker, compiler->data.items[i]);
    check_body(compiler, &compiler->main);
    for (int32_t i = 0; i < compiler->functions.count; i++)
        check_body(compiler, compiler->functions.items[i]);
    typecheck_warn_of_globals(compiler);
}
