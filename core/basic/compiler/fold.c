// Makes operations, and works out at once those whose operands are constant.
#include "core/basic/compiler/checker.h"
#include "core/basic/machine/heap.h"

Expression *fold_constant(Compiler *compiler, const Type *type, SourcePlace place, Number number) {
    return COMPILER_NEW(compiler, Expression, .kind = EXPRESSION_CONSTANT, .type = type, .place = place,
                        .number = number, .is_harmless = true);
}

// False unless the opcode is one on numbers alone.
static bool fold_numbers(Opcode opcode, Number x, Number y, Number *result) {
#define FOLD(name, member, formula)                                                                                    \
    case OP_##name: result->member = (formula); return true;
    // clang-format off
    switch (opcode) {
    UNARY_OPERATIONS(FOLD)
    BINARY_OPERATIONS(FOLD)
    DIVIDING_OPERATIONS(FOLD)
    COMPARISONS(FOLD)
    default: return false;
    }
    // clang-format on
}

static StringView build_string(Compiler *compiler, SourcePlace place, StringView first, StringView second) {
    size_t length = (size_t)first.length + (size_t)second.length;
    compiler->built_string_size += length;
    if (compiler->built_string_size > SOURCE_SIZE_LIMIT)
        compiler_fail(compiler, place, "the program's constant strings are too long: the limit is %d MiB",
                      SOURCE_SIZE_LIMIT / MEBIBYTE);
    char *bytes = arena_allocate(&compiler->program->built_strings, length);
    if (!bytes)
        compiler_fail_memory(compiler);
    if (first.length > 0)
        memcpy(bytes, first.bytes, (size_t)first.length);
    if (second.length > 0)
        memcpy(bytes + first.length, second.bytes, (size_t)second.length);
    return (StringView){bytes, (int32_t)length};
}

static StringView number_as_string(Compiler *compiler, const Expression *constant) {
    char text[NUMBER_TEXT_SIZE];
    size_t length = constant->type == &type_int ? number_write_int(constant->number.i, text)
                                                : number_write_float(constant->number.f, text);
    return build_string(compiler, constant->place, (StringView){text, (int32_t)length}, (StringView){0});
}

// Sets the value of an operation whose operands are constant, unless it has to wait until the program runs.
static bool fold(Compiler *compiler, Expression *operation) {
    const Expression *x = operation->left, *y = operation->right ? operation->right : x;
    switch (operation->opcode) {
    case OP_INT_TO_STRING:
    case OP_FLOAT_TO_STRING: operation->string = number_as_string(compiler, x); return true;
    case OP_STRING_TO_INT:
        operation->number.i = number_read_int(x->string.bytes, (size_t)x->string.length);
        return true;
    case OP_STRING_TO_FLOAT:
        operation->number.f = number_read_float(x->string.bytes, (size_t)x->string.length);
        return true;
    case OP_JOIN: operation->string = build_string(compiler, operation->place, x->string, y->string); return true;
    case OP_ORDER_STRINGS: operation->number.i = heap_order_strings(x->string, y->string); return true;
    default: return fold_numbers(operation->opcode, x->number, y->number, &operation->number);
    }
}

static bool is_constant(const Expression *operand) {
    return operand->kind == EXPRESSION_CONSTANT;
}

static bool cannot_fail(Opcode opcode) {
    return opcode == OP_OBJECTS_DIFFER || opcode == OP_ORDER_STRINGS ||
           (opcode >= OP_COPY_NUMBER && opcode != OP_DIVIDE_INT && opcode != OP_MODULO_INT);
}

Expression *fold_operation(Compiler *compiler, Opcode opcode, const Type *type, SourcePlace place, Expression *left,
                           Expression *right) {
    Expression *operation = COMPILER_NEW(compiler, Expression, .kind = EXPRESSION_OPERATION, .opcode = opcode,
                                         .type = type, .place = place, .left = left, .right = right);
    if (!left)
        return operation;
    const Expression *other = right ? right : left;
    operation->calls_function = left->calls_function || other->calls_function;
    operation->is_harmless = cannot_fail(opcode) && left->is_harmless && other->is_harmless;
    operation->is_boolean = opcode_is_comparison(opcode) ||
                            ((opcode == OP_AND || opcode == OP_OR) && left->is_boolean && other->is_boolean);
    if (is_constant(left) && is_constant(other) && fold(compiler, operation)) {
        operation->kind = EXPRESSION_CONSTANT;
        operation->is_harmless = true;
    }
    return operation;
}
