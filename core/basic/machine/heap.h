// A running program's strings, arrays and objects. Each counts the slots, fields and elements that refer to it, and
// goes when the last of them lets go. No reference at all, NULL, stands for "", for Null, and for an array before
// its Dim.
//
// Cycles cannot leak and freeing never recurses far: a live object is held by its list, and Delete empties its fields.
#pragma once

#include "core/basic/program.h"

typedef enum {
    HEAP_OBJECT,
    HEAP_DELETED_OBJECT, // still referred to, so it keeps its place in the list
    HEAP_LIST_END,
    HEAP_STRING,
    HEAP_NUMBER_ARRAY,
    HEAP_REFERENCE_ARRAY,
} HeapKind;

typedef struct {
    int32_t reference_count;
    HeapKind kind;
} HeapItem;

typedef HeapItem *Reference;

typedef struct {
    HeapItem item;
    int32_t length, capacity; // neither counts the NUL that follows
    char bytes[];
} HeapString;

// The elements follow.
typedef struct {
    _Alignas(void *) HeapItem item;
    uint32_t length;
} HeapArray;

// A Type's objects are on two rings, in one order. Were there only the second, each step along a list would have to
// pass all the deleted objects that an array still refers to.
typedef enum { RING_OF_LIVE, RING_OF_ALL, RING_COUNT } Ring;

typedef struct {
    struct HeapObject *previous, *next;
} RingLinks;

// The fields follow.
typedef struct HeapObject {
    HeapItem item;
    int32_t type, handle;
    RingLinks links[RING_COUNT];
} HeapObject;

typedef struct {
    HeapObject end;     // both rings pass through this
    HeapObject *spares; // freed objects, chained as on RING_OF_ALL
} ObjectList;

typedef struct {
    int32_t handle;
    HeapObject *object; // NULL once deleted
} HandleEntry;

// Why a function here returned false or NULL.
typedef enum { HEAP_NO_MEMORY, HEAP_FULL, HEAP_STRING_TOO_LONG, HEAP_NO_HANDLES } HeapFailure;

typedef struct {
    const BasicProgram *program;
    size_t size;
    HeapFailure failure;
    ObjectList *lists;          // one for each Type
    ARRAY(HandleEntry) handles; // by rising handle
    int32_t last_handle, deleted_handle_count;
} Heap;

// heap.c
void *heap_resize(Heap *heap, void *block, size_t old_size, size_t size);
void heap_destroy(Heap *heap, Reference item);
Reference heap_new_array(Heap *heap, uint32_t length, bool holds_references);

static inline Reference heap_retain(Reference item) {
    if (item)
        item->reference_count++;
    return item;
}

static inline void heap_release(Heap *heap, Reference item) {
    if (item && --item->reference_count == 0)
        heap_destroy(heap, item);
}

// Hands a reference that the caller holds over to a slot.
static inline void heap_give(Heap *heap, Reference *slot, Reference item) {
    Reference old = *slot;
    *slot = item;
    heap_release(heap, old);
}

static inline void heap_assign(Heap *heap, Reference *slot, Reference item) {
    heap_give(heap, slot, heap_retain(item));
}

static inline void *heap_elements(Reference array) {
    return (HeapArray *)array + 1;
}

static inline void *heap_field(Reference object, int32_t offset) {
    return (char *)((HeapObject *)object + 1) + offset;
}

// heap_string.c
bool heap_set_string(Heap *heap, Reference *slot, StringView text);
// The text must not lie in the slot's own string.
bool heap_append(Heap *heap, Reference *slot, StringView text);
// *slot = *left + right. With `may_empty_left`, *left gives up its string, which can then often grow in place.
bool heap_join(Heap *heap, Reference *slot, Reference *left, Reference right, bool may_empty_left);
int32_t heap_order_strings(StringView a, StringView b);

static inline StringView heap_string_view(const HeapItem *item) {
    const HeapString *string = (const HeapString *)item;
    return string ? (StringView){string->bytes, string->length} : (StringView){"", 0};
}

// heap_object.c
bool heap_open_lists(Heap *heap);
// Deletes every object. All other references must have been released.
void heap_close_lists(Heap *heap);
Reference heap_new_object(Heap *heap, int32_t type);
void heap_delete(Heap *heap, Reference object);
void heap_delete_each(Heap *heap, int32_t type);
void heap_recycle_object(Heap *heap, HeapObject *object);
void heap_insert(Reference moved, Reference anchor, bool after);
bool heap_handle_of(Heap *heap, Reference object, int32_t *handle);
Reference heap_find_object(Heap *heap, int32_t type, int32_t handle);

// heap_describe.c: an object's fields in brackets.
bool heap_describe(Heap *heap, Reference *slot, Reference object);

static inline bool heap_is_live(const HeapItem *object) {
    return object && object->kind == HEAP_OBJECT;
}

// The nearest live object or list's end in one direction. `from` may be either, or deleted.
static inline HeapObject *heap_step(HeapObject *from, bool after) {
    if (from->item.kind != HEAP_DELETED_OBJECT)
        return after ? from->links[RING_OF_LIVE].next : from->links[RING_OF_LIVE].previous;
    while (from->item.kind == HEAP_DELETED_OBJECT)
        from = after ? from->links[RING_OF_ALL].next : from->links[RING_OF_ALL].previous;
    return from;
}

// The same with NULL for a list's end.
static inline Reference heap_neighbour(Reference from, bool after) {
    HeapObject *object = heap_step((HeapObject *)from, after);
    return object->item.kind == HEAP_OBJECT ? &object->item : NULL;
}
