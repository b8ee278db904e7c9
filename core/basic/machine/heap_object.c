// Objects, their lists and their handles.
#include "core/basic/machine/heap.h"

static const TypeLayout *layout_of(const Heap *heap, int32_t type) {
    return &heap->program->types.items[type];
}

bool heap_open_lists(Heap *heap) {
    heap->lists = memory_allocate_items((size_t)heap->program->types.count, sizeof *heap->lists);
    for (int32_t i = 0; heap->lists && i < heap->program->types.count; i++) {
        HeapObject *end = &heap->lists[i].end;
        *end = (HeapObject){.item = {1, HEAP_LIST_END}, .links = {{end, end}, {end, end}}};
    }
    return heap->lists != NULL;
}

void heap_close_lists(Heap *heap) {
    int32_t type_count = heap->lists ? heap->program->types.count : 0;
    for (int32_t i = 0; i < type_count; i++)
        heap_delete_each(heap, i);
    for (int32_t i = 0; i < type_count; i++)
        for (HeapObject *spare = heap->lists[i].spares, *next; spare; spare = next) {
            next = spare->links[RING_OF_ALL].next;
            memory_free(spare);
        }
    memory_free(heap->lists);
    ARRAY_FREE(&heap->handles);
}

static void link_beside(Ring ring, HeapObject *object, HeapObject *anchor, bool after) {
    RingLinks links =
        after ? (RingLinks){anchor, anchor->links[ring].next} : (RingLinks){anchor->links[ring].previous, anchor};
    object->links[ring] = links;
    links.previous->links[ring].next = object;
    links.next->links[ring].previous = object;
}

static void unlink_object(Ring ring, const HeapObject *object) {
    RingLinks links = object->links[ring];
    links.previous->links[ring].next = links.next;
    links.next->links[ring].previous = links.previous;
}

static bool make_arrays(Heap *heap, Reference object, const TypeLayout *layout) {
    for (int32_t i = 0; i < layout->field_count; i++) {
        const FieldLayout *field = &heap->program->fields.items[layout->first_field + i];
        if (field->array_length == 0)
            continue;
        Reference *slot = heap_field(object, field->offset);
        *slot =
            heap_new_array(heap, (uint32_t)field->array_length, field->type != VALUE_INT && field->type != VALUE_FLOAT);
        if (!*slot)
            return false;
    }
    return true;
}

Reference heap_new_object(Heap *heap, int32_t type) {
    const TypeLayout *layout = layout_of(heap, type);
    ObjectList *list = &heap->lists[type];
    HeapObject *object = list->spares;
    if (object)
        list->spares = object->links[RING_OF_ALL].next;
    else if (!(object = heap_resize(heap, NULL, 0, sizeof *object + (size_t)layout->size)))
        return NULL;
    *object = (HeapObject){.item = {1, HEAP_OBJECT}, .type = type};
    memset(object + 1, 0, (size_t)layout->size);
    link_beside(RING_OF_LIVE, object, &list->end, false);
    link_beside(RING_OF_ALL, object, &list->end, false);
    return !layout->has_arrays || make_arrays(heap, &object->item, layout) ? &object->item : NULL;
}

void heap_recycle_object(Heap *heap, HeapObject *object) {
    ObjectList *list = &heap->lists[object->type];
    unlink_object(RING_OF_ALL, object);
    object->links[RING_OF_ALL].next = list->spares;
    list->spares = object;
}

static HandleEntry *find_handle(const Heap *heap, int32_t handle) {
    int32_t low = 0, high = heap->handles.count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        HandleEntry *entry = &heap->handles.items[middle];
        if (entry->handle == handle)
            return entry;
        if (entry->handle < handle)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

static void forget_handle(Heap *heap, int32_t handle) {
    find_handle(heap, handle)->object = NULL;
    if (++heap->deleted_handle_count <= heap->handles.count / 2)
        return;
    int32_t kept = 0;
    for (int32_t i = 0; i < heap->handles.count; i++)
        if (heap->handles.items[i].object)
            heap->handles.items[kept++] = heap->handles.items[i];
    heap->handles.count = kept;
    heap->deleted_handle_count = 0;
}

void heap_delete(Heap *heap, Reference object) {
    if (!heap_is_live(object))
        return;
    const HeapObject *header = (HeapObject *)object;
    object->kind = HEAP_DELETED_OBJECT;
    unlink_object(RING_OF_LIVE, header);
    if (header->handle != 0)
        forget_handle(heap, header->handle);
    Reference *fields = heap_field(object, 0);
    for (int32_t i = layout_of(heap, header->type)->reference_count - 1; i >= 0; i--)
        heap_release(heap, fields[i]);
    heap_release(heap, object);
}

void heap_delete_each(Heap *heap, int32_t type) {
    // The next live object is held by the list, so deleting this one cannot free it.
    for (Reference object = heap_neighbour(&heap->lists[type].end.item, true), next; object; object = next) {
        next = heap_neighbour(object, true);
        heap_delete(heap, object);
    }
}

void heap_insert(Reference moved, Reference anchor, bool after) {
    if (moved == anchor)
        return;
    HeapObject *object = (HeapObject *)moved, *beside = (HeapObject *)anchor;
    unlink_object(RING_OF_ALL, object);
    if (heap_is_live(moved)) {
        unlink_object(RING_OF_LIVE, object);
        link_beside(RING_OF_LIVE, object, heap_is_live(anchor) ? beside : heap_step(beside, !after), after);
    }
    link_beside(RING_OF_ALL, object, beside, after);
}

bool heap_handle_of(Heap *heap, Reference object, int32_t *handle) {
    HeapObject *live = heap_is_live(object) ? (HeapObject *)object : NULL;
    if (live && live->handle == 0) {
        heap->failure = heap->last_handle == INT32_MAX ? HEAP_NO_HANDLES : HEAP_NO_MEMORY;
        if (heap->last_handle == INT32_MAX || !ARRAY_PUSH(&heap->handles, (HandleEntry){heap->last_handle + 1, live}))
            return false;
        live->handle = ++heap->last_handle;
    }
    *handle = live ? live->handle : 0;
    return true;
}

Reference heap_find_object(Heap *heap, int32_t type, int32_t handle) {
    const HandleEntry *entry = find_handle(heap, handle);
    return entry && entry->object && entry->object->type == type ? &entry->object->item : NULL;
}
