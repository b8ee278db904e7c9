#include "commands/physics/display_versions.h"

#include <stdint.h>
#include <string.h>

#include "core/base/memory.h"

struct DisplayVersion {
    int32_t references;   // of snapshots, of other versions, and of the world
    DisplayVersion *next; // NULL for the present
    DisplayEdit *edit;    // which makes this one of the next
};

DisplayVersion *display_version_keep(DisplayVersion **present) {
    if (!*present && (*present = memory_allocate(sizeof **present)))
        (*present)->references = 1;
    if (*present)
        (*present)->references++;
    return *present;
}

void display_version_release(DisplayVersion *version) {
    while (version && --version->references == 0) {
        DisplayVersion *next = version->next;
        memory_free(version->edit);
        memory_free(version);
        version = next;
    }
}

bool display_version_is_kept(const DisplayVersion *present) {
    return present && present->references > 1;
}

bool display_version_note(DisplayVersion **present, const DisplayEdit *undoing, size_t size) {
    DisplayVersion *old = *present;
    if (!display_version_is_kept(old))
        return true;
    DisplayVersion *fresh = memory_allocate(sizeof *fresh);
    DisplayEdit *edit = fresh ? memory_allocate(size) : NULL;
    if (!edit) {
        memory_free(fresh);
        return false;
    }
    fresh->references = 2;
    *old = (DisplayVersion){old->references - 1, fresh, memcpy(edit, undoing, size)};
    *present = fresh;
    return true;
}

void display_version_restore(DisplayVersion **present, DisplayVersion *version) {
    DisplayVersion *old = *present;
    if (version == old)
        return;
    // Both the world and the way that is turned round will end at the other version.
    version->references += 2;
    old->references--;
    for (DisplayVersion *at = version, *before = NULL; at;) {
        DisplayVersion *next = at->next;
        at->next = before;
        before = at;
        at = next;
    }
    for (DisplayVersion *at = old; at->next; at = at->next) {
        at->edit = at->next->edit;
        at->next->edit = NULL;
        at->edit->exchange(at->edit);
    }
    *present = version;
    display_version_release(old);
}
