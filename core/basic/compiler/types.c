// The built-in types, and how to speak of types in messages.
#include "core/basic/compiler/checker.h"

const Type type_none = {.kind = TYPE_NONE};
const Type type_int = {.kind = TYPE_INT};
const Type type_float = {.kind = TYPE_FLOAT};
const Type type_string = {.kind = TYPE_STRING};
const Type type_null = {.kind = TYPE_NULL};

const Type *type_of_value(ValueType type) {
    static const Type *const types[] = {
        [VALUE_NONE] = &type_none, [VALUE_INT] = &type_int, [VALUE_FLOAT] = &type_float, [VALUE_STRING] = &type_string};
    return types[type];
}

bool type_equals(const Type *a, const Type *b) {
    return a == b ||
           (a->kind == TYPE_ARRAY && b->kind == TYPE_ARRAY && a->element == b->element && a->length == b->length);
}

const char *type_describe(Compiler *compiler, const Type *type) {
    static const char *const nouns[] = {[TYPE_NONE] = "nothing",
                                        [TYPE_INT] = "an int",
                                        [TYPE_FLOAT] = "a float",
                                        [TYPE_STRING] = "a string",
                                        [TYPE_NULL] = "Null"};
    if (type->kind == TYPE_OBJECT)
        return compiler_format(compiler, "an object of Type %s", type->name->text);
    if (type->kind == TYPE_ARRAY)
        return compiler_format(compiler, "an array %s", type_tag(compiler, type));
    return nouns[type->kind];
}

const char *type_tag(Compiler *compiler, const Type *type) {
    switch (type->kind) {
    case TYPE_FLOAT: return "#";
    case TYPE_STRING: return "$";
    case TYPE_OBJECT: return compiler_format(compiler, ".%s", type->name->text);
    case TYPE_ARRAY: return compiler_format(compiler, "%s[%d]", type_tag(compiler, type->element), type->length - 1);
    default: return "";
    }
}
