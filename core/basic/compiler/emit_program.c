// Lays out Types, globals and functions, and emits each body. The main program comes first, at instruction 0.
#include "core/basic/compiler/emitter.h"

static ValueType value_type(const Type *type) {
    const Type *held = type->kind == TYPE_ARRAY ? type->element : type;
    return type_is_object(held) ? VALUE_NONE : (ValueType)held->kind;
}

static void lay_out_type(Compiler *compiler, const Type *type) {
    TypeLayout layout = {.first_field = compiler->program->fields.count, .field_count = type->fields.count};
    for (int32_t i = 0; i < type->fields.count; i++)
        layout.reference_count += !type_is_number(type->fields.items[i]->type);
    int32_t reference_end = 0;
    layout.size = layout.reference_count * (int32_t)sizeof(void *);
    for (int32_t i = 0; i < type->fields.count; i++) {
        Variable *field = type->fields.items[i];
        int32_t *end = type_is_number(field->type) ? &layout.size : &reference_end;
        field->slot = *end;
        *end += (int32_t)(type_is_number(field->type) ? sizeof(Number) : sizeof(void *));
        layout.has_arrays |= field->type->kind == TYPE_ARRAY;
        PROGRAM_PUSH(compiler, fields, (FieldLayout){field->slot, value_type(field->type), field->type->length});
    }
    PROGRAM_PUSH(compiler, types, layout);
}

static void place_variables(Emitter *emitter, const Variables *variables) {
    for (int32_t i = 0; i < variables->count; i++) {
        Variable *variable = variables->items[i];
        const Type *type = variable->type;
        variable->slot = emit_new_slot(emitter, variable->kind == VARIABLE_DIM ? &type_null : type);
        variable->shape_slot = emitter->top.numbers;
        for (int32_t k = 2; k < 2 * variable->rank; k++)
            emit_new_slot(emitter, &type_int);
        if (type->kind == TYPE_ARRAY && variable->kind != VARIABLE_PARAMETER)
            emit(emitter, variable->place,
                 (Instruction){OP_NEW_ARRAY, .a = variable->slot, .b = type->length,
                               .d = !type_is_number(type->element)});
    }
}

static Emitter start_emitter(Compiler *compiler, const Function *function) {
    const BasicProgram *program = compiler->program;
    return (Emitter){.compiler = compiler,
                     .function = function,
                     .layout = {program->code.count,
                                {.first = program->number_slot_count},
                                {.first = program->reference_slot_count}},
                     .top = {program->number_slot_count, program->reference_slot_count}};
}

static void emit_main(Compiler *compiler) {
    Emitter emitter = start_emitter(compiler, &compiler->main);
    place_variables(&emitter, &compiler->globals);
    place_variables(&emitter, &compiler->main.locals);
    emitter.first_temporary = emitter.top;
    emit_block(&emitter, &compiler->main.body);
    emit(&emitter, compiler->main.place, (Instruction){.opcode = OP_END});
    for (int32_t i = 0; i < compiler->data.count; i++) {
        const Expression *item = compiler->data.items[i];
        int32_t slot = emit_constant(&emitter, item);
        PROGRAM_PUSH(compiler, data, (DataItem){value_type(item->type), slot});
    }
}

static void emit_function(Compiler *compiler, const Function *function) {
    Emitter emitter = start_emitter(compiler, function);
    FunctionSlots *numbers = &emitter.layout.numbers, *references = &emitter.layout.references;
    place_variables(&emitter, &function->parameters);
    SlotCounts first_local = emitter.top;
    numbers->parameter_count = first_local.numbers - numbers->first;
    references->parameter_count = first_local.references - references->first;
    place_variables(&emitter, &function->locals);
    emitter.first_temporary = emitter.top;
    // The references need no clearing: a call finds them empty.
    if (emitter.top.numbers > first_local.numbers)
        emit(&emitter, function->place,
             (Instruction){OP_CLEAR_NUMBERS, .a = first_local.numbers, .b = emitter.top.numbers - first_local.numbers});
    emit_block(&emitter, &function->body);
    emit_return(&emitter, function->place, NULL);
    while ((compiler->program->number_slot_count - numbers->first) % NUMBER_GROUP_SIZE != 0)
        compiler->program->number_slot_count++;
    numbers->count = compiler->program->number_slot_count - numbers->first;
    references->count = compiler->program->reference_slot_count - references->first;
    PROGRAM_PUSH(compiler, functions, emitter.layout);
}

static void emit_mentions(Compiler *compiler) {
    for (int32_t i = 0; i < compiler->readings.count; i++) {
        const Reading *reading = &compiler->readings.items[i];
        const Variable *field = reading->field;
        PROGRAM_PUSH(compiler, mentions,
                     (Mention){reading->place, field ? reading->field_place.offset : 0, reading->variable->slot,
                               field ? field->slot : 0, value_type(field ? field->type : reading->variable->type)});
    }
}

void emit_program(Compiler *compiler) {
    for (int32_t i = 0; i < compiler->types.count; i++)
        lay_out_type(compiler, compiler->types.items[i]);
    emit_main(compiler);
    for (int32_t i = 0; i < compiler->functions.count; i++)
        emit_function(compiler, compiler->functions.items[i]);
    emit_mentions(compiler);
}
