// Strings. One that is shared never changes; one with a single holder is rewritten and extended in place.
#include "core/base/scalar.h"
#include "core/basic/limits.h"
#include "core/basic/machine/heap.h"

// The least capacity fills the allocator's smallest useful block, and holds any number.
enum { LEAST_CAPACITY = 23, REUSED_WASTE_LIMIT = 256 };

static HeapString *unshared(Reference item) {
    return item && item->kind == HEAP_STRING && item->reference_count == 1 ? (HeapString *)item : NULL;
}

// Gives `string`, or a new one if it is NULL, room for `length` bytes and `spare` more.
static HeapString *reserve(Heap *heap, HeapString *string, int64_t length, int32_t spare) {
    if (length > STRING_LENGTH_LIMIT) {
        heap->failure = HEAP_STRING_TOO_LONG;
        return NULL;
    }
    int32_t capacity = clamp_int((int32_t)length + spare, LEAST_CAPACITY, STRING_LENGTH_LIMIT);
    size_t old_size = string ? sizeof *string + (size_t)string->capacity + 1 : 0;
    HeapString *resized = heap_resize(heap, string, old_size, sizeof *string + (size_t)capacity + 1);
    if (!resized)
        return NULL;
    if (old_size == 0)
        *resized = (HeapString){.item = {1, HEAP_STRING}};
    resized->capacity = capacity;
    return resized;
}

static void put(HeapString *string, int32_t position, StringView text) {
    if (text.length == 1)
        string->bytes[position] = text.bytes[0];
    else if (text.length > 0)
        memmove(string->bytes + position, text.bytes, (size_t)text.length);
    string->length = position + text.length;
    string->bytes[string->length] = '\0';
}

// The two texts may lie in the slot's string only if `may_reuse` is false.
static bool set_pair(Heap *heap, Reference *slot, StringView first, StringView second, bool may_reuse) {
    int64_t length = (int64_t)first.length + second.length;
    HeapString *string = may_reuse ? unshared(*slot) : NULL;
    bool reuses = string && string->capacity >= length && string->capacity - length <= REUSED_WASTE_LIMIT;
    if (!reuses && length == 0) {
        heap_give(heap, slot, NULL);
        return true;
    }
    if (!reuses && !(string = reserve(heap, NULL, length, 0)))
        return false;
    put(string, 0, first);
    put(string, first.length, second);
    if (!reuses)
        heap_give(heap, slot, &string->item);
    return true;
}

bool heap_set_string(Heap *heap, Reference *slot, StringView text) {
    // A text inside the slot's string is safe here, since it is moved before anything else is written.
    return set_pair(heap, slot, text, (StringView){0}, true);
}

bool heap_append(Heap *heap, Reference *slot, StringView text) {
    HeapString *string = unshared(*slot);
    if (!string)
        return set_pair(heap, slot, heap_string_view(*slot), text, false);
    if (text.length > string->capacity - string->length) {
        string = reserve(heap, string, (int64_t)string->length + text.length, string->length / 2);
        if (!string)
            return false;
        *slot = &string->item;
    }
    put(string, string->length, text);
    return true;
}

bool heap_join(Heap *heap, Reference *slot, Reference *left, Reference right, bool may_empty_left) {
    if (*slot == right || *left == right)
        return set_pair(heap, slot, heap_string_view(*left), heap_string_view(right), false);
    if (*slot != *left)
        return set_pair(heap, slot, heap_string_view(*left), heap_string_view(right), true);
    if (slot != left && may_empty_left)
        heap_give(heap, left, NULL);
    return heap_append(heap, slot, heap_string_view(right));
}

int32_t heap_order_strings(StringView a, StringView b) {
    int32_t shared = min_int(a.length, b.length);
    if (shared > 0 && a.bytes[0] != b.bytes[0])
        return (uint8_t)a.bytes[0] - (uint8_t)b.bytes[0];
    int order = shared > 1 ? memcmp(a.bytes, b.bytes, (size_t)shared) : 0;
    return order != 0 ? order : a.length - b.length;
}
