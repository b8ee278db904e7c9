#include "commands/tools/lsp/workspace.h"

#include <string.h>

#include "commands/tools/lsp/protocol.h"

Document *workspace_find(const Workspace *workspace, const char *uri) {
    for (int32_t i = 0; i < workspace->documents.count; i++)
        if (strcmp(workspace->documents.items[i].uri, uri) == 0)
            return &workspace->documents.items[i];
    return NULL;
}

static void free_document(const Document *document) {
    memory_free(document->uri);
    memory_free(document->path);
    memory_free(document->text);
    basic_free(document->program);
    basic_free(document->sound_program);
}

bool workspace_put(Workspace *workspace, const char *uri, const char *text) {
    Document fresh = {.text = memory_duplicate_string(text)}, *open = workspace_find(workspace, uri);
    if (!fresh.text)
        return false;
    // As the compiler will, so that the two agree on offsets.
    source_tidy_text(fresh.text, strlen(text));
    if (open) {
        memory_free(open->text);
        open->text = fresh.text;
        return true;
    }
    fresh.uri = memory_duplicate_string(uri);
    fresh.path = protocol_path_of(uri);
    if (fresh.uri && fresh.path && ARRAY_PUSH(&workspace->documents, fresh))
        return true;
    free_document(&fresh);
    return false;
}

void workspace_close(Workspace *workspace, Document *document) {
    free_document(document);
    *document = workspace->documents.items[--workspace->documents.count];
}

void workspace_compile(Workspace *workspace) {
    int32_t count = workspace->documents.count;
    BasicDraft *drafts = memory_allocate_items((size_t)count + 1, sizeof *drafts);
    for (int32_t i = 0; drafts && i < count; i++)
        drafts[i] = (BasicDraft){workspace->documents.items[i].path, workspace->documents.items[i].text};
    for (int32_t i = 0; i < count; i++) {
        Document *document = &workspace->documents.items[i];
        if (document->program && !basic_has_error(document->program)) {
            basic_free(document->sound_program);
            document->sound_program = document->program;
        } else {
            basic_free(document->program);
        }
        document->program = drafts ? basic_analyse(&workspace->hosted.host, document->path, drafts) : NULL;
    }
    memory_free(drafts);
}

static int32_t file_number(const BasicProgram *program, const char *path) {
    for (int32_t i = 0; program && i < program->files.count; i++)
        if (source_is_same_path(program->files.items[i].path, path))
            return i + 1;
    return 0;
}

DocumentView workspace_view(const Workspace *workspace, const Document *document) {
    const Document *root = document;
    for (int32_t i = 0; i < workspace->documents.count; i++) {
        const Document *other = &workspace->documents.items[i];
        if (file_number(other->program, document->path) > 1 &&
            (!root->program || other->program->files.count > root->program->files.count))
            root = other;
    }
    bool is_sound = root->program && !basic_has_error(root->program);
    return (DocumentView){document, root->program, is_sound ? NULL : root->sound_program,
                          file_number(root->program, document->path)};
}

void workspace_free(Workspace *workspace) {
    for (int32_t i = 0; i < workspace->documents.count; i++)
        free_document(&workspace->documents.items[i]);
    ARRAY_FREE(&workspace->documents);
    cli_free_program(&workspace->hosted);
}
