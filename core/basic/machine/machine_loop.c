// The loop that runs instructions. Each one ends with its own jump to the next through a table of labels, which
// predicts far better than a switch. It is one function so that the banks and the position stay in registers.
#include "core/basic/machine/machine.h"

#pragma GCC diagnostic ignored "-Wpedantic" // labels as values, which gcc and clang both have

static inline bool has_room_for_call(const Machine *machine, const RunningFunction *function) {
    return machine->calls.top != machine->calls.end &&
           function->group_count <= machine->saved_numbers.end - machine->saved_numbers.top &&
           function->reference_count <= machine->saved_references.end - machine->saved_references.top;
}

// There are seldom more than two groups, so a call to memcpy would cost more than the copy. The empty asm keeps the
// compiler from making one.
static inline void copy_groups(void *to, const void *from, ptrdiff_t count) {
    for (ptrdiff_t i = 0; i < count; i++) {
        memcpy((NumberGroup *)to + i, (const NumberGroup *)from + i, sizeof(NumberGroup));
        __asm__("");
    }
}

static void pass_references(Machine *machine, const RunningFunction *function, ptrdiff_t first_argument) {
    Reference *slots = function->references;
    bool is_again = function->active_count > 1;
    for (ptrdiff_t i = 0; is_again && i < function->reference_count; i++)
        *machine->saved_references.top++ = slots[i];
    for (ptrdiff_t i = 0; i < function->reference_parameter_count; i++)
        slots[i] = heap_retain(machine->references[machine->argument_lists[first_argument + i]]);
    for (ptrdiff_t i = function->reference_parameter_count; is_again && i < function->reference_count; i++)
        slots[i] = NULL;
}

static inline void enter(Machine *machine, const Number *numbers, const Instruction *call, RunningFunction *function) {
    Number *slots = function->numbers;
    const int32_t *lists = machine->argument_lists;
    ptrdiff_t first_argument = call->c, group_count = function->group_count;
    *machine->calls.top++ = call;
    if (function->active_count++ > 0 && group_count > 0) {
        NumberGroup *saved = machine->saved_numbers.top;
        machine->saved_numbers.top = saved + group_count;
        copy_groups(saved, slots, group_count);
    }
    for (ptrdiff_t i = 0; i < function->number_parameter_count; i++)
        slots[i] = numbers[lists[first_argument + i]];
    if (function->reference_count > 0)
        pass_references(machine, function, first_argument + function->number_parameter_count);
}

static void drop_references(Machine *machine, const RunningFunction *function) {
    for (ptrdiff_t i = function->reference_count - 1; i >= 0; i--)
        heap_give(&machine->heap, &function->references[i],
                  function->active_count > 0 ? *--machine->saved_references.top : NULL);
}

// Returns the call that the function returns to.
static inline const Instruction *leave(Machine *machine, RunningFunction *function) {
    const Instruction *call = *--machine->calls.top;
    if (--function->active_count > 0 && function->group_count > 0) {
        machine->saved_numbers.top -= function->group_count;
        copy_groups(function->numbers, machine->saved_numbers.top, function->group_count);
    }
    if (function->reference_count > 0)
        drop_references(machine, function);
    return call;
}

static inline bool has_element(Reference array, Number index) {
    return array && index.u < ((HeapArray *)array)->length;
}

static inline Reference live_or_null(Reference object) {
    return heap_is_live(object) ? object : NULL;
}

#define DISPATCH() goto *labels[at->opcode] // NOLINT(bugprone-macro-parentheses): a statement
#define NEXT()                                                                                                         \
    at++;                                                                                                              \
    DISPATCH()
#define GO_TO(target)                                                                                                  \
    at = (target);                                                                                                     \
    if (__builtin_expect(--jumps_until_heartbeat == 0, 0))                                                             \
        goto heartbeat;                                                                                                \
    DISPATCH()
#define JUMP_IF(condition)                                                                                             \
    if (condition) {                                                                                                   \
        GO_TO(at + at->d);                                                                                             \
    }                                                                                                                  \
    NEXT()
#define REQUIRE(condition, failure)                                                                                    \
    if (__builtin_expect(!(condition), 0)) {                                                                           \
        failure;                                                                                                       \
        return;                                                                                                        \
    }
#define REQUIRE_DONE(step) REQUIRE(step, (void)0)
#define REQUIRE_HEAP(step) REQUIRE(step, machine_fail_heap(machine, at))
#define REQUIRE_LIVE(object) REQUIRE(heap_is_live(object), machine_fail_field(machine, at, object))
#define REQUIRE_ELEMENT(array, index)                                                                                  \
    REQUIRE(has_element(array, index), machine_fail_index(machine, at, array, (index).i))

// The operands, in one bank or the other.
#define NUMBER(operand) numbers[at->operand]
#define REFERENCE(operand) references[at->operand]
#define STRING(operand) heap_string_view(REFERENCE(operand))
#define ELEMENT(Item, array, index) ((Item *)heap_elements(REFERENCE(array)))[NUMBER(index).u] // NOLINT: a type
#define FIELD(Item, object, offset) (*(Item *)heap_field(REFERENCE(object), at->offset))       // NOLINT: a type

#define PLAIN_LABEL(name) [OP_##name] = &&name, // NOLINT(bugprone-macro-parentheses): a label
#define OPERATION_LABEL(name, member, formula) PLAIN_LABEL(name)
#define COMPARISON_LABELS(name, member, formula)                                                                       \
    PLAIN_LABEL(name) PLAIN_LABEL(JUMP_IF_##name) PLAIN_LABEL(JUMP_UNLESS_##name)

// clang-format off
#define RUN_UNARY(name, member, formula)                                                                               \
    name: { Number x = NUMBER(b); NUMBER(a).member = (formula); NEXT(); }
#define RUN_BINARY(name, member, formula)                                                                              \
    name: { Number x = NUMBER(b), y = NUMBER(c); NUMBER(a).member = (formula); NEXT(); }
#define RUN_DIVIDING(name, member, formula)                                                                            \
    name: {                                                                                                            \
        Number x = NUMBER(b), y = NUMBER(c);                                                                           \
        REQUIRE(y.i != 0, machine_fail(machine, at, "division by zero"));                                              \
        NUMBER(a).member = (formula);                                                                                  \
        NEXT();                                                                                                        \
    }
#define RUN_COMPARISON(name, member, formula)                                                                          \
    RUN_BINARY(name, member, formula)                                                                                  \
    JUMP_IF_##name: { Number x = NUMBER(b), y = NUMBER(c); JUMP_IF(formula); }                                         \
    JUMP_UNLESS_##name: { Number x = NUMBER(b), y = NUMBER(c); JUMP_IF(!(formula)); }

void machine_execute(Machine *machine) {
    static const void *const labels[] = {
        OTHER_OPCODES(PLAIN_LABEL)
        UNARY_OPERATIONS(OPERATION_LABEL)
        BINARY_OPERATIONS(OPERATION_LABEL)
        DIVIDING_OPERATIONS(OPERATION_LABEL)
        COMPARISONS(COMPARISON_LABELS)
    };
    Number *const numbers = machine->numbers;
    Reference *const references = machine->references;
    Heap *const heap = &machine->heap;
    const Instruction *at = machine->program->code.items;
    int32_t jumps_until_heartbeat = machine->program->host->heartbeat_period;
    DISPATCH();

heartbeat:
    if (!machine->program->host->heartbeat())
        return;
    jumps_until_heartbeat = machine->program->host->heartbeat_period;
    DISPATCH();

UNARY_OPERATIONS(RUN_UNARY)
BINARY_OPERATIONS(RUN_BINARY)
DIVIDING_OPERATIONS(RUN_DIVIDING)
COMPARISONS(RUN_COMPARISON)

// Control
END:
    return;
JUMP:
    GO_TO(at + at->d);
COUNT_UP:
    NUMBER(a).u += NUMBER(c).u;
    JUMP_IF(NUMBER(a).i <= NUMBER(b).i);
COUNT_DOWN:
    NUMBER(a).u += NUMBER(c).u;
    JUMP_IF(NUMBER(a).i >= NUMBER(b).i);
NEXT_OBJECT: {
    REQUIRE(REFERENCE(a), machine_fail(machine, at, "For Each cannot go on: its variable was set to Null in the loop"));
    Reference next = heap_neighbour(REFERENCE(a), true);
    heap_assign(heap, &REFERENCE(a), next);
    JUMP_IF(next);
}
GOSUB:
    REQUIRE_DONE(machine->calls.top != machine->calls.end || machine_make_room_for_call(machine, at, NULL));
    *machine->calls.top++ = at;
    goto JUMP;
RETURN_FROM_GOSUB:
    if (machine->calls.top == machine->calls.base)
        return;
    at = *--machine->calls.top;
    NEXT();
CALL: {
    RunningFunction *function = &machine->functions[at->b];
    REQUIRE_DONE(has_room_for_call(machine, function) || machine_make_room_for_call(machine, at, function));
    enter(machine, numbers, at, function);
    GO_TO(function->entry);
}
CALL_COMMAND:
    REQUIRE_DONE(machine_call_command(machine, at));
    NEXT();
CLEAR_NUMBERS:
    memset(&NUMBER(a), 0, (size_t)at->b * sizeof(Number));
    NEXT();
RETURN_NUMBER: {
    Number result = NUMBER(b);
    at = leave(machine, &machine->functions[at->c]);
    NUMBER(a) = result;
    NEXT();
}
RETURN_REFERENCE: {
    Reference result = heap_retain(REFERENCE(b));
    at = leave(machine, &machine->functions[at->c]);
    heap_give(heap, &REFERENCE(a), result);
    NEXT();
}
COPY_REFERENCE:
    heap_assign(heap, &REFERENCE(a), REFERENCE(b));
    NEXT();

// Strings
INT_TO_STRING:
FLOAT_TO_STRING:
    REQUIRE_DONE(machine_number_to_string(machine, at));
    NEXT();
OBJECT_TO_STRING:
    REQUIRE_HEAP(heap_describe(heap, &REFERENCE(a), REFERENCE(b)));
    NEXT();
STRING_TO_INT:
    NUMBER(a).i = number_read_int(STRING(b).bytes, (size_t)STRING(b).length);
    NEXT();
STRING_TO_FLOAT:
    NUMBER(a).f = number_read_float(STRING(b).bytes, (size_t)STRING(b).length);
    NEXT();
STRING_LENGTH:
    NUMBER(a).i = STRING(b).length;
    NEXT();
ORDER_STRINGS:
    NUMBER(a).i = heap_order_strings(STRING(b), STRING(c));
    NEXT();
JOIN:
    REQUIRE_HEAP(heap_join(heap, &REFERENCE(a), &REFERENCE(b), REFERENCE(c), at->d != 0));
    NEXT();
JOIN_INTO_FIELD:
    REQUIRE_LIVE(REFERENCE(a));
    REQUIRE_HEAP(heap_join(heap, &FIELD(Reference, a, d), &REFERENCE(b), REFERENCE(c), true));
    NEXT();
JOIN_INTO_ELEMENT:
    REQUIRE_ELEMENT(REFERENCE(a), NUMBER(d));
    REQUIRE_HEAP(heap_join(heap, &ELEMENT(Reference, a, d), &REFERENCE(b), REFERENCE(c), true));
    NEXT();

// Arrays
NEW_ARRAY:
    REQUIRE_DONE(machine_new_array(machine, at, at->b));
    NEXT();
DIM:
    REQUIRE_DONE(machine_dim(machine, at));
    NEXT();
FLATTEN_INDEX: {
    const Number *shape = &NUMBER(d);
    REQUIRE(NUMBER(b).u < shape[0].u && NUMBER(c).u < shape[1].u, machine_fail_dimension(machine, at));
    NUMBER(a).u = NUMBER(b).u * shape[1].u + NUMBER(c).u;
    NEXT();
}
GET_ELEMENT_NUMBER:
    REQUIRE_ELEMENT(REFERENCE(b), NUMBER(c));
    NUMBER(a) = ELEMENT(Number, b, c);
    NEXT();
GET_ELEMENT_REFERENCE:
    REQUIRE_ELEMENT(REFERENCE(b), NUMBER(c));
    heap_assign(heap, &REFERENCE(a), ELEMENT(Reference, b, c));
    NEXT();
SET_ELEMENT_NUMBER:
    REQUIRE_ELEMENT(REFERENCE(b), NUMBER(c));
    ELEMENT(Number, b, c) = NUMBER(a);
    NEXT();
SET_ELEMENT_REFERENCE:
    REQUIRE_ELEMENT(REFERENCE(b), NUMBER(c));
    heap_assign(heap, &ELEMENT(Reference, b, c), REFERENCE(a));
    NEXT();

// Objects
GET_FIELD_NUMBER:
    REQUIRE_LIVE(REFERENCE(b));
    NUMBER(a) = FIELD(Number, b, c);
    NEXT();
GET_FIELD_REFERENCE:
    REQUIRE_LIVE(REFERENCE(b));
    heap_assign(heap, &REFERENCE(a), FIELD(Reference, b, c));
    NEXT();
SET_FIELD_NUMBER:
    REQUIRE_LIVE(REFERENCE(b));
    FIELD(Number, b, c) = NUMBER(a);
    NEXT();
SET_FIELD_REFERENCE:
    REQUIRE_LIVE(REFERENCE(b));
    heap_assign(heap, &FIELD(Reference, b, c), REFERENCE(a));
    NEXT();
NEW_OBJECT: {
    Reference object = heap_new_object(heap, at->d);
    REQUIRE_HEAP(object);
    heap_assign(heap, &REFERENCE(a), object);
    NEXT();
}
FIRST:
LAST:
    heap_assign(heap, &REFERENCE(a), heap_neighbour(&heap->lists[at->d].end.item, at->opcode == OP_FIRST));
    NEXT();
AFTER:
BEFORE:
    REQUIRE(REFERENCE(b), machine_fail(machine, at, "Before and After need an object, but this one is Null"));
    heap_assign(heap, &REFERENCE(a), heap_neighbour(REFERENCE(b), at->opcode == OP_AFTER));
    NEXT();
FIND_OBJECT:
    heap_assign(heap, &REFERENCE(a), heap_find_object(heap, at->d, NUMBER(b).i));
    NEXT();
DELETE:
    heap_delete(heap, REFERENCE(b));
    NEXT();
DELETE_EACH:
    heap_delete_each(heap, at->d);
    NEXT();
INSERT_AFTER:
INSERT_BEFORE:
    REQUIRE_DONE(machine_insert(machine, at));
    NEXT();
HANDLE:
    REQUIRE_HEAP(heap_handle_of(heap, REFERENCE(b), &NUMBER(a).i));
    NEXT();
OBJECTS_DIFFER:
    NUMBER(a).i = live_or_null(REFERENCE(b)) != live_or_null(REFERENCE(c));
    NEXT();

// Data
READ_INT:
READ_FLOAT:
READ_STRING:
    REQUIRE_DONE(machine_read(machine, at));
    NEXT();
RESTORE:
    machine->next_data = at->b;
    NEXT();
}
// clang-format on
