#include "commands/physics/tile_versions.h"

#include "core/base/memory.h"

struct TileVersion {
    int32_t references; // of snapshots, of other versions, and of the world
    TileVersion *next;  // NULL for the present
    TileEdit edit;      // which makes this one of the next
};

TileVersion *tile_version_keep(TileVersion **present) {
    if (!*present && (*present = memory_allocate(sizeof **present)))
        (*present)->references = 1;
    if (*present)
        (*present)->references++;
    return *present;
}

void tile_version_release(TileVersion *version) {
    while (version && --version->references == 0) {
        TileVersion *next = version->next;
        memory_free(version);
        version = next;
    }
}

bool tile_version_note(TileVersion **present, TileEdit undoing) {
    TileVersion *old = *present;
    if (!old || old->references == 1)
        return true;
    TileVersion *fresh = memory_allocate(sizeof *fresh);
    if (!fresh)
        return false;
    fresh->references = 2;
    *old = (TileVersion){old->references - 1, fresh, undoing};
    *present = fresh;
    return true;
}

void tile_version_restore(TileVersion **present, TileVersion *version) {
    TileVersion *old = *present;
    if (version == old)
        return;
    // Both the world and the way that is turned round will end at the other version.
    version->references += 2;
    old->references--;
    for (TileVersion *at = version, *before = NULL; at;) {
        TileVersion *next = at->next;
        at->next = before;
        before = at;
        at = next;
    }
    for (TileVersion *at = old; at->next; at = at->next) {
        at->edit = at->next->edit;
        at->edit.cell = at->edit.exchange(at->edit);
    }
    *present = version;
    tile_version_release(old);
}
