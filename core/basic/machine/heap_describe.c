// What Str makes of an object: [1,2.5,"text",[NULL]].
#include "core/basic/machine/heap.h"

enum { DEPTH_LIMIT = 8 };

typedef struct {
    Heap *heap;
    Reference root, text;
    int32_t depth;
} Description;

static bool add(Description *description, const char *text) {
    return heap_append(description->heap, &description->text, string_view(text));
}

static bool add_object(Description *description, Reference object);

static bool add_value(Description *description, ValueType type, const void *values, int32_t index) {
    if (type == VALUE_INT || type == VALUE_FLOAT) {
        char text[NUMBER_TEXT_SIZE];
        Number number = ((const Number *)values)[index];
        if (type == VALUE_INT)
            number_write_int(number.i, text);
        else
            number_write_float(number.f, text);
        return add(description, text);
    }
    Reference item = ((const Reference *)values)[index];
    if (type == VALUE_NONE)
        return add_object(description, item);
    return add(description, "\"") && heap_append(description->heap, &description->text, heap_string_view(item)) &&
           add(description, "\"");
}

static bool add_field(Description *description, Reference object, const FieldLayout *field) {
    const void *value = heap_field(object, field->offset);
    if (field->array_length == 0)
        return add_value(description, field->type, value, 0);
    const void *elements = heap_elements(*(const Reference *)value);
    for (int32_t i = 0; i < field->array_length; i++)
        if (!add(description, i == 0 ? "[" : ",") || !add_value(description, field->type, elements, i))
            return false;
    return add(description, "]");
}

static bool add_object(Description *description, Reference object) {
    if (!heap_is_live(object))
        return add(description, "[NULL]");
    if (object == description->root && description->depth > 0)
        return add(description, "[ROOT]");
    if (description->depth == DEPTH_LIMIT)
        return add(description, "....");
    const BasicProgram *program = description->heap->program;
    const TypeLayout *layout = &program->types.items[((HeapObject *)object)->type];
    bool is_added = add(description, "[");
    description->depth++;
    for (int32_t i = 0; is_added && i < layout->field_count; i++)
        is_added = (i == 0 || add(description, ",")) &&
                   add_field(description, object, &program->fields.items[layout->first_field + i]);
    description->depth--;
    return is_added && add(description, "]");
}

bool heap_describe(Heap *heap, Reference *slot, Reference object) {
    Description description = {.heap = heap, .root = object};
    bool is_complete = add_object(&description, object);
    heap_give(heap, slot, description.text);
    return is_complete;
}
