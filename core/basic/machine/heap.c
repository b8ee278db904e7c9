// Counts the heap's memory against its limit, makes arrays, and frees whatever is no longer referred to.
#include "core/basic/machine/heap.h"

#include "core/basic/limits.h"

static bool has_room(const Heap *heap, size_t old_size, size_t size) {
    return heap->size - old_size + size <= HEAP_SIZE_LIMIT;
}

// Counts a block, or notes why there is none.
static void *account_for(Heap *heap, void *block, size_t old_size, size_t size) {
    if (block)
        heap->size += size - old_size;
    else
        heap->failure = has_room(heap, old_size, size) ? HEAP_NO_MEMORY : HEAP_FULL;
    return block;
}

void *heap_resize(Heap *heap, void *block, size_t old_size, size_t size) {
    return account_for(heap, has_room(heap, old_size, size) ? memory_resize(block, size) : NULL, old_size, size);
}

static size_t array_size(uint32_t length, bool holds_references) {
    return sizeof(HeapArray) + length * (holds_references ? sizeof(Reference) : sizeof(Number));
}

Reference heap_new_array(Heap *heap, uint32_t length, bool holds_references) {
    size_t size = array_size(length, holds_references);
    // Asked for as zeroed memory, a large array costs nothing until it is used.
    HeapArray *array = account_for(heap, has_room(heap, 0, size) ? memory_allocate(size) : NULL, 0, size);
    if (!array)
        return NULL;
    *array = (HeapArray){{1, holds_references ? HEAP_REFERENCE_ARRAY : HEAP_NUMBER_ARRAY}, length};
    return &array->item;
}

static void destroy_array(Heap *heap, HeapArray *array) {
    bool holds_references = array->item.kind == HEAP_REFERENCE_ARRAY;
    Reference *elements = heap_elements(&array->item);
    for (uint32_t i = 0; holds_references && i < array->length; i++)
        heap_release(heap, elements[i]);
    heap->size -= array_size(array->length, holds_references);
    memory_free(array);
}

void heap_destroy(Heap *heap, Reference item) {
    if (item->kind == HEAP_STRING) {
        heap->size -= sizeof(HeapString) + (size_t)((HeapString *)item)->capacity + 1;
        memory_free(item);
    } else if (item->kind == HEAP_DELETED_OBJECT) {
        heap_recycle_object(heap, (HeapObject *)item);
    } else {
        destroy_array(heap, (HeapArray *)item);
    }
}
