// A document's commits, undoing and redoing. A revision keeps only the run of lines that differs.
#include "commands/tools/editor/model/document.h"

static void copy_lines(const SceneLine **to, const SceneLine *const *from, int32_t count) {
    if (count > 0)
        memmove((void *)to, (const void *)from, (size_t)count * sizeof(void *));
}

static bool take_run(SceneLines *run, const SceneLines *lines, int32_t start, int32_t count) {
    *run = (SceneLines){0};
    if (!ARRAY_RESIZE(run, count))
        return false;
    if (count > 0)
        copy_lines(run->items, lines->items + start, count);
    return true;
}

// `to` has had room for them.
static void overwrite(SceneLines *to, const SceneLines *from) {
    copy_lines(to->items, from->items, from->count);
    to->count = from->count;
}

static void drop_revisions(Document *document, int32_t kept) {
    for (; document->revisions.count > kept; document->revisions.count--)
        ARRAY_FREE(&document->revisions.items[document->revisions.count - 1].other);
    document->done = kept;
}

static void drop_lines(Document *document, int32_t kept) {
    while (document->pool.count > kept)
        memory_free(document->pool.items[--document->pool.count]);
}

void document_revert(Document *document) {
    overwrite(&document->lines, &document->committed);
    drop_lines(document, document->committed_pool);
    document->last_object = document->committed_object;
    document->has_failed = false;
    document_reindex(document);
}

static bool add_revision(Document *document) {
    const SceneLines *now = &document->lines, *before = &document->committed;
    int32_t start = 0, end = now->count, end_before = before->count;
    while (start < end && start < end_before && now->items[start] == before->items[start])
        start++;
    for (; start < end && start < end_before && now->items[end - 1] == before->items[end_before - 1]; end--)
        end_before--;
    if (start == end && start == end_before)
        return true;
    Revision revision = {.start = start, .count = end - start};
    if (!ARRAY_RESERVE(&document->revisions, document->done + 1) ||
        !take_run(&revision.other, before, start, end_before - start))
        return false;
    drop_revisions(document, document->done);
    ARRAY_PUSH_RESERVED(&document->revisions, revision);
    document->done++;
    return true;
}

bool document_commit(Document *document) {
    if (document->has_failed || !ARRAY_RESERVE(&document->committed, document->lines.count) ||
        !add_revision(document)) {
        document_revert(document);
        return false;
    }
    overwrite(&document->committed, &document->lines);
    document->committed_pool = document->pool.count;
    document->committed_object = document->last_object;
    return true;
}

void document_forget_history(Document *document) {
    drop_revisions(document, 0);
}

// Both arrays of lines have been as long as the result before, so they have room.
static bool swap(Document *document, Revision *revision) {
    SceneLines *lines = &document->committed, taken;
    if (!take_run(&taken, lines, revision->start, revision->count))
        return false;
    const SceneLine **run = lines->items + revision->start;
    copy_lines(run + revision->other.count, run + revision->count, lines->count - revision->start - revision->count);
    copy_lines(run, revision->other.items, revision->other.count);
    lines->count += revision->other.count - revision->count;
    revision->count = revision->other.count;
    ARRAY_FREE(&revision->other);
    revision->other = taken;
    document_revert(document);
    return true;
}

bool document_undo(Document *document) {
    bool is_undone = document->done > 0 && swap(document, &document->revisions.items[document->done - 1]);
    document->done -= is_undone;
    return is_undone;
}

bool document_redo(Document *document) {
    bool is_redone =
        document->done < document->revisions.count && swap(document, &document->revisions.items[document->done]);
    document->done += is_redone;
    return is_redone;
}

void document_free(Document *document) {
    drop_revisions(document, 0);
    drop_lines(document, 0);
    ARRAY_FREE(&document->revisions);
    ARRAY_FREE(&document->pool);
    ARRAY_FREE(&document->lines);
    ARRAY_FREE(&document->committed);
    ARRAY_FREE(&document->makers);
    key_map_free(&document->variables);
    key_map_free(&document->numbers);
    *document = (Document){0};
}
