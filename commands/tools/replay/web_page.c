// `tumble replay --web`: the viewer and the log, as one page.
#include "commands/tools/bundle/packer.h"
#include "commands/tools/replay/jobs.h"

int replay_save_page(const Replay *replay, const char *path) {
    Packer packer;
    bool is_begun = packer_begin(&packer, "replay", TARGET_WEB, path);
    Bundle *bundle = &packer.bundle;
    bundle->kind = BUNDLE_LOG;
    snprintf(bundle->folder, sizeof bundle->folder, "replay");
    // The viewer shows the log's name, and the page should not tell where it was.
    snprintf(bundle->start, sizeof bundle->start, BUNDLE_FILES "%s.tumble", bundle->name);
    if (!bundle_name_is_safe(bundle->start))
        snprintf(bundle->start, sizeof bundle->start, BUNDLE_FILES "log.tumble");
    bool is_saved = is_begun && packer_add_file(&packer, bundle->start, replay->path) &&
                    packer_add_fonts(&packer, false) && packer_write(&packer);
    packer_free(&packer);
    return is_saved ? REPLAY_FINE : REPLAY_FAILED;
}
