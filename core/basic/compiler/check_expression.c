// Checks expressions: here those that name something, and through the other files operators and calls.
#include "core/basic/compiler/checker.h"
#include "core/basic/compiler/names.h"

void typecheck_require_variable_context(Checker *checker, const Expression *expression) {
    if (checker->constant_use)
        compiler_fail(checker->compiler, expression->place, "%s must be constant, but %s is not a Const%s",
                      checker->constant_use, expression->name->text,
                      expression->kind == EXPRESSION_VARIABLE && !expression->name->is_assigned ? " declared above"
                                                                                                : "");
}

static bool is_local_here(const Checker *checker, const Name *name) {
    return name->local && name->local->owner == checker->function;
}

// The value of a Const or a built-in constant, or NULL if the name means neither here.
static Expression *find_constant(Checker *checker, const Expression *mention) {
    const Name *name = mention->name;
    if (is_local_here(checker, name))
        return NULL;
    if (name->global && name->global->kind == VARIABLE_CONST) {
        typecheck_tag(checker, mention, name->global);
        compiler_link(checker->compiler, mention->place, name->global->place);
        Expression *value = compiler_allocate(checker->compiler, sizeof *value);
        *value = *name->global->value;
        value->place = mention->place;
        return value;
    }
    if (name->global || !name->constant || name->is_assigned)
        return NULL;
    return fold_constant(checker->compiler, &type_int, mention->place, (Number){.i = name->constant->value});
}

static Expression *resolve_variable(Checker *checker, Expression *mention) {
    mention->variable = typecheck_find_variable(checker, mention);
    compiler_link(checker->compiler, mention->place, mention->variable->place);
    mention->type = mention->variable->type;
    mention->is_harmless = true;
    return mention;
}

static Expression *check_variable(Checker *checker, Expression *mention) {
    Expression *constant = find_constant(checker, mention);
    if (constant)
        return constant;
    typecheck_require_variable_context(checker, mention);
    Variable *variable = resolve_variable(checker, mention)->variable;
    variable->is_read = true;
    variable->is_read_before_set |= !variable->is_set;
    return mention;
}

static const char *field_of_type(const Name *name, const void *type) {
    const Name *type_name = ((const Type *)type)->name;
    bool is_its_field = name->global && name->global->kind == VARIABLE_FIELD &&
                        strncmp(name->text, type_name->text, (size_t)type_name->length) == 0 &&
                        name->text[type_name->length] == '\\';
    return is_its_field ? name->global->name->text : NULL;
}

static Expression *check_field(Checker *checker, Expression *field) {
    Compiler *compiler = checker->compiler;
    const Expression *object = field->left = typecheck_value(checker, field->left);
    if (object->type->kind != TYPE_OBJECT)
        compiler_fail(compiler, object->place,
                      "this is %s, which has no fields; a variable that holds an object needs its Type, as in p.Ship%s",
                      type_describe(compiler, object->type),
                      checker->function->name ? ", and must be Global to be seen in a Function" : "");
    field->variable = names_find_field(compiler, object->type, field->name)->global;
    if (!field->variable)
        compiler_fail(compiler, field->place, "Type %s has no field %s%s", object->type->name->text, field->name->text,
                      names_suggest(compiler, field->name, field_of_type, object->type));
    compiler_link(compiler, field->place, field->variable->place);
    field->type = field->variable->type;
    field->calls_function = object->calls_function;
    return field;
}

static Expression *check_element(Checker *checker, Expression *element) {
    const Expression *array = element->left = typecheck_value(checker, element->left);
    if (array->type->kind != TYPE_ARRAY)
        compiler_fail(checker->compiler, element->place,
                      "this is %s, not an array; declare one with a size, as in Local v[10]",
                      type_describe(checker->compiler, array->type));
    element->right = typecheck_as(checker, element->right, &type_int);
    element->type = array->type->element;
    element->calls_function = array->calls_function || element->right->calls_function;
    return element;
}

static Expression *check_dim_element(Checker *checker, Expression *element) {
    typecheck_require_variable_context(checker, element);
    Variable *array = element->variable = element->name->global;
    if (!array || array->kind != VARIABLE_DIM)
        compiler_fail(checker->compiler, element->place,
                      "there is no array %s; an array needs a Dim above its first use", element->name->text);
    compiler_link(checker->compiler, element->place, array->place);
    typecheck_tag(checker, element, array);
    if (element->arguments.count != array->rank) {
        compiler_note(checker->compiler, array->place, "its first Dim is here");
        compiler_fail(checker->compiler, element->place, "the array %s has %d dimension%s, not %d", array->name->text,
                      array->rank, array->rank == 1 ? "" : "s", element->arguments.count);
    }
    for (int32_t i = 0; i < array->rank; i++) {
        element->arguments.items[i] = typecheck_as(checker, element->arguments.items[i], &type_int);
        element->calls_function |= element->arguments.items[i]->calls_function;
    }
    element->type = array->type;
    return element;
}

static Expression *note_reading(Checker *checker, Expression *read) {
    bool is_field = read->kind == EXPRESSION_FIELD;
    const Expression *named = is_field ? read->left : read;
    if (named->kind == EXPRESSION_VARIABLE && read->type->kind != TYPE_ARRAY)
        SYNTAX_PUSH(checker->compiler, &checker->compiler->readings,
                    (Reading){named->place, read->place, named->variable, is_field ? read->variable : NULL});
    return read;
}

Expression *typecheck_any(Checker *checker, Expression *expression) {
    switch (expression->kind) {
    case EXPRESSION_VARIABLE: return note_reading(checker, check_variable(checker, expression));
    case EXPRESSION_FIELD: return note_reading(checker, check_field(checker, expression));
    case EXPRESSION_ELEMENT: return check_element(checker, expression);
    case EXPRESSION_DIM_ELEMENT: return check_dim_element(checker, expression);
    case EXPRESSION_CALL: return typecheck_call(checker, expression);
    case EXPRESSION_OPERATOR: return typecheck_operator(checker, expression);
    default: expression->is_harmless = true; return expression;
    }
}

Expression *typecheck_value(Checker *checker, Expression *expression) {
    Expression *checked = typecheck_any(checker, expression);
    if (checked->type == &type_none)
        compiler_fail(checker->compiler, checked->place, "%s gives no value, so it can only be a statement of its own",
                      checked->name->text);
    return checked;
}

Expression *typecheck_as(Checker *checker, Expression *expression, const Type *type) {
    return typecheck_convert(checker, typecheck_value(checker, expression), type);
}

Expression *typecheck_constant(Checker *checker, Expression *expression, const Type *type, const char *use) {
    checker->constant_use = use;
    expression = type ? typecheck_as(checker, expression, type) : typecheck_value(checker, expression);
    checker->constant_use = NULL;
    if (expression->kind != EXPRESSION_CONSTANT)
        compiler_fail(checker->compiler, expression->place, "%s must be constant", use);
    return expression;
}

Expression *typecheck_target(Checker *checker, Expression *target) {
    if (target->kind == EXPRESSION_VARIABLE && find_constant(checker, target)) {
        compiler_note(checker->compiler, target->name->global->place, "it is declared here");
        compiler_fail(checker->compiler, target->place, "%s is a Const, so it cannot be changed", target->name->text);
    }
    target = target->kind == EXPRESSION_VARIABLE ? resolve_variable(checker, target) : typecheck_any(checker, target);
    if (target->type->kind == TYPE_ARRAY)
        compiler_fail(checker->compiler, target->place,
                      "%s is an array, which cannot be assigned whole; name one element, as in %s[0]",
                      target->name->text, target->name->text);
    return target;
}

void typecheck_mark_set(Expression *target) {
    if (target->kind == EXPRESSION_VARIABLE)
        target->variable->is_set = true;
}
