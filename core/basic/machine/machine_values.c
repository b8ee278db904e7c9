// After an error, writes down what the variables on its line hold. It allocates nothing, as memory may have run out.
#include <string.h>

#include "core/base/number.h"
#include "core/basic/machine/machine.h"

enum { SHOWN_VALUE_LIMIT = 12, SHOWN_STRING_LIMIT = 40, VALUE_TEXT_SIZE = SHOWN_STRING_LIMIT + NUMBER_TEXT_SIZE };

static void write_string(StringView string, char *text) {
    int32_t length = 0;
    while (length < string.length && length < SHOWN_STRING_LIMIT && (uint8_t)string.bytes[length] >= ' ')
        length++;
    // Not in the middle of a UTF-8 character.
    while (length > 0 && length < string.length && (string.bytes[length] & 0xC0) == 0x80)
        length--;
    snprintf(text, VALUE_TEXT_SIZE, "\"%.*s\"%s", length, string.bytes, length < string.length ? "..." : "");
}

// False where there is nothing worth showing: an object that is there, or the field of one that is not.
static bool write_value(const Machine *machine, const Mention *mention, char *text) {
    bool is_number = mention->type == VALUE_INT || mention->type == VALUE_FLOAT;
    const void *held;
    if (mention->field_position == 0)
        held = is_number ? (void *)&machine->numbers[mention->slot] : (void *)&machine->references[mention->slot];
    else if (heap_is_live(machine->references[mention->slot]))
        held = heap_field(machine->references[mention->slot], mention->field_offset);
    else
        return false;
    switch (mention->type) {
    case VALUE_INT: number_write_int(((const Number *)held)->i, text); return true;
    case VALUE_FLOAT: number_write_float(((const Number *)held)->f, text); return true;
    case VALUE_STRING: write_string(heap_string_view(*(const Reference *)held), text); return true;
    default: snprintf(text, VALUE_TEXT_SIZE, "Null"); return !heap_is_live(*(const Reference *)held);
    }
}

static bool is_same(const Mention *a, const Mention *b) {
    return a->slot == b->slot && a->type == b->type && !a->field_position == !b->field_position &&
           a->field_offset == b->field_offset;
}

static void append_value(BasicProgram *program, const Mention *mention, const char *value) {
    SourceName name = source_name_at(&program->files, mention->place), field = {0, ""};
    if (mention->field_position)
        field = source_name_at(&program->files, (SourcePlace){mention->place.file, mention->field_position});
    char *values = program->error.values;
    size_t length = strlen(values);
    snprintf(values + length, MESSAGE_SIZE - length, "%s%.*s%s%.*s=%s", length ? ", " : "", name.length, name.bytes,
             field.length ? "\\" : "", field.length, field.bytes, value);
}

void machine_record_values(const Machine *machine) {
    BasicProgram *program = machine->program;
    SourcePlace place = program->error.message.place;
    if (place.file == 0)
        return;
    const SourceFile *file = &program->files.items[place.file - 1];
    int32_t start = place.offset, end = place.offset, count = 0;
    while (start > 0 && file->text[start - 1] != '\n')
        start--;
    while (end < file->length && file->text[end] != '\n')
        end++;
    const Mention *shown[SHOWN_VALUE_LIMIT];
    for (int32_t i = 0; i < program->mentions.count && count < SHOWN_VALUE_LIMIT; i++) {
        const Mention *mention = &program->mentions.items[i];
        bool is_wanted =
            mention->place.file == place.file && mention->place.offset >= start && mention->place.offset < end;
        for (int32_t k = 0; k < count && is_wanted; k++)
            is_wanted = !is_same(shown[k], mention);
        char value[VALUE_TEXT_SIZE];
        if (is_wanted && write_value(machine, mention, value)) {
            append_value(program, mention, value);
            shown[count++] = mention;
        }
    }
}
