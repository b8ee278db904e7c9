// A handle's bits, from the top: shelf, block in the shelf, slot in the block, and a 1. A block has a page of slots, and
// a shelf its list of pages, only while some handle in it lives. Both are recycled and never given back, and each slot
// repeats its handle, so a lookup needs no lock: at worst it reads a slot that belongs to another number, and sees that.
#include "core/base/handle.h"

#include <assert.h>
#include <stdatomic.h>

#include "core/base/memory.h"

enum {
    SLOTS_PER_BLOCK = 1 << 7,
    BLOCKS_PER_SHELF = 1 << 11,
    SHELF_COUNT = 1 << 12,
    NUMBERS_PER_BLOCK = 2 * SLOTS_PER_BLOCK,
    FIRST_BLOCK = 400, // so that a count or a coordinate passed by mistake is not a handle
};

typedef struct {
    _Atomic int32_t handle;
    int32_t index;
    void *object;
} HandleSlot;

typedef struct Page {
    _Atomic int32_t kind;
    int32_t live_count;
    struct Page *next_spare;
    HandleSlot slots[SLOTS_PER_BLOCK];
} Page;

typedef struct Shelf {
    int32_t page_count;
    struct Shelf *next_spare;
    Page *_Atomic pages[BLOCKS_PER_SHELF];
} Shelf;

static Shelf *_Atomic shelves[SHELF_COUNT];
// The rest is used under the lock. Each block's kind is all that stays of it for good.
static atomic_flag table_lock = ATOMIC_FLAG_INIT;
static uint8_t *block_kinds[SHELF_COUNT];
static Shelf *spare_shelves;
static Page *spare_pages;
static int32_t next_block = FIRST_BLOCK;
static int32_t last_issued[HANDLE_KIND_LIMIT];

static void lock_table(void) {
    while (atomic_flag_test_and_set_explicit(&table_lock, memory_order_acquire)) {
    }
}

static void unlock_table(void) {
    atomic_flag_clear_explicit(&table_lock, memory_order_release);
}

static uint32_t slot_of(int32_t handle) {
    return (uint32_t)handle / 2 % SLOTS_PER_BLOCK;
}

static uint32_t block_of(int32_t handle) {
    return (uint32_t)handle / NUMBERS_PER_BLOCK % BLOCKS_PER_SHELF;
}

static uint32_t shelf_of(int32_t handle) {
    return (uint32_t)handle / NUMBERS_PER_BLOCK / BLOCKS_PER_SHELF;
}

static Page *find_page(int32_t handle) {
    Shelf *shelf = handle > 0 ? atomic_load_explicit(&shelves[shelf_of(handle)], memory_order_acquire) : NULL;
    return shelf ? atomic_load_explicit(&shelf->pages[block_of(handle)], memory_order_acquire) : NULL;
}

// The first handle of a new block, or 0.
static int32_t open_block(int32_t kind) {
    if (next_block == SHELF_COUNT * BLOCKS_PER_SHELF)
        return 0;
    int32_t handle = next_block * NUMBERS_PER_BLOCK + 1;
    uint8_t **kinds = &block_kinds[shelf_of(handle)];
    if (!*kinds)
        *kinds = memory_allocate(BLOCKS_PER_SHELF);
    if (!*kinds)
        return 0;
    (*kinds)[block_of(handle)] = (uint8_t)kind;
    next_block++;
    return handle;
}

// NULL without memory.
static Page *add_page(int32_t handle) {
    Shelf *shelf = shelves[shelf_of(handle)];
    if (!shelf && !spare_shelves)
        spare_shelves = memory_allocate(sizeof(Shelf));
    if (!spare_pages)
        spare_pages = memory_allocate(sizeof(Page));
    Page *page = spare_pages;
    if (!page || !(shelf || spare_shelves))
        return NULL;
    if (!shelf) {
        shelves[shelf_of(handle)] = shelf = spare_shelves;
        spare_shelves = shelf->next_spare;
    }
    spare_pages = page->next_spare;
    page->kind = block_kinds[shelf_of(handle)][block_of(handle)];
    shelf->pages[block_of(handle)] = page;
    shelf->page_count++;
    return page;
}

static void remove_page(int32_t handle, Page *page) {
    Shelf *shelf = shelves[shelf_of(handle)];
    shelf->pages[block_of(handle)] = NULL;
    page->next_spare = spare_pages;
    spare_pages = page;
    if (--shelf->page_count > 0)
        return;
    shelves[shelf_of(handle)] = NULL;
    shelf->next_spare = spare_shelves;
    spare_shelves = shelf;
}

static bool bind_slot(int32_t handle, void *object, int32_t index) {
    assert(handle > 0 && block_kinds[shelf_of(handle)]);
    Page *page = find_page(handle);
    if (!page)
        page = add_page(handle);
    if (!page)
        return false;
    HandleSlot *slot = &page->slots[slot_of(handle)];
    page->live_count += slot->handle != handle;
    slot->object = object;
    slot->index = index;
    atomic_store_explicit(&slot->handle, handle, memory_order_release);
    return true;
}

int32_t handle_create(int32_t kind, void *object, int32_t index) {
    assert(kind > 0 && kind < HANDLE_KIND_LIMIT);
    lock_table();
    int32_t last = last_issued[kind];
    int32_t handle = last && slot_of(last) < SLOTS_PER_BLOCK - 1 ? last + 2 : open_block(kind);
    if (handle && bind_slot(handle, object, index))
        last_issued[kind] = handle;
    else
        handle = 0;
    unlock_table();
    return handle;
}

HandleTarget handle_find(int32_t handle) {
    Page *page = find_page(handle);
    HandleSlot *slot = page ? &page->slots[slot_of(handle)] : NULL;
    if (!slot || atomic_load_explicit(&slot->handle, memory_order_acquire) != handle)
        return (HandleTarget){0};
    return (HandleTarget){slot->object, slot->index, atomic_load_explicit(&page->kind, memory_order_relaxed)};
}

int32_t handle_issued_kind(int32_t handle) {
    lock_table();
    const uint8_t *kinds = handle > 0 && handle % 2 ? block_kinds[shelf_of(handle)] : NULL;
    int32_t kind = kinds ? kinds[block_of(handle)] : 0;
    if (handle > last_issued[kind])
        kind = 0;
    unlock_table();
    return kind;
}

void handle_free(int32_t handle) {
    lock_table();
    Page *page = find_page(handle);
    if (page && page->slots[slot_of(handle)].handle == handle) {
        page->slots[slot_of(handle)].handle = 0;
        if (--page->live_count == 0)
            remove_page(handle, page);
    }
    unlock_table();
}

bool handle_rebind(int32_t handle, void *object, int32_t index) {
    lock_table();
    bool bound = bind_slot(handle, object, index);
    unlock_table();
    return bound;
}

int32_t handle_next(int32_t kind, int32_t after) {
    lock_table();
    int64_t last = last_issued[kind];
    unlock_table();
    for (int64_t handle = ((int64_t)after + 1) | 1; handle <= last; handle += 2)
        if (handle_find((int32_t)handle).kind == kind)
            return (int32_t)handle;
    return 0;
}
