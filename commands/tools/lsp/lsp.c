#include "commands/tools/lsp/lsp.h"

#include <string.h>

#include "commands/tools/lsp/answers.h"
#include "commands/tools/lsp/grammar.h"
#include "commands/tools/terminal/options.h"
#include "commands/tools/terminal/status.h"

// JSON-RPC's.
enum { ERROR_NOT_JSON = -32700, ERROR_UNKNOWN_METHOD = -32601 };

// A change sends the whole text.
static const char INTRODUCTION[] =
    "{\"serverInfo\": {\"name\": \"tumble\", \"version\": \"" TUMBLE_VERSION "\"}, \"capabilities\": {"
    "\"textDocumentSync\": {\"openClose\": true, \"change\": 1, \"save\": true},"
    "\"completionProvider\": {\"triggerCharacters\": [\"\\\\\"]},"
    "\"signatureHelpProvider\": {\"triggerCharacters\": [\"(\", \",\", \" \"]},"
    "\"hoverProvider\": true, \"definitionProvider\": true}}";

static const struct {
    const char *method;
    cJSON *(*answer)(const DocumentView *view, int32_t offset);
} questions[] = {{"textDocument/completion", answer_completion},
                 {"textDocument/hover", answer_hover},
                 {"textDocument/signatureHelp", answer_signature},
                 {"textDocument/definition", answer_definition}};

static void reply(const cJSON *id, const char *member, cJSON *value) {
    cJSON *message = protocol_new_message();
    cJSON_AddItemToObject(message, "id", id ? cJSON_Duplicate(id, true) : cJSON_CreateNull());
    cJSON_AddItemToObject(message, member, value ? value : cJSON_CreateNull());
    protocol_write(message);
}

static void refuse(const cJSON *id, int32_t code, const char *text) {
    cJSON *error = cJSON_CreateObject();
    cJSON_AddNumberToObject(error, "code", code);
    cJSON_AddStringToObject(error, "message", text);
    reply(id, "error", error);
}

static void publish(const char *uri, cJSON *diagnostics) {
    cJSON *message = protocol_new_message();
    cJSON_AddStringToObject(message, "method", "textDocument/publishDiagnostics");
    cJSON *parameters = cJSON_AddObjectToObject(message, "params");
    cJSON_AddStringToObject(parameters, "uri", uri);
    cJSON_AddItemToObject(parameters, "diagnostics", diagnostics);
    protocol_write(message);
}

static const char *uri_in(const cJSON *parameters) {
    const char *uri = cJSON_GetStringValue(protocol_member(parameters, "textDocument", "uri"));
    return uri ? uri : "";
}

static void take_notice(Workspace *workspace, const char *method, const cJSON *parameters) {
    const char *uri = uri_in(parameters), *text = NULL;
    if (strcmp(method, "textDocument/didOpen") == 0) {
        text = cJSON_GetStringValue(protocol_member(parameters, "textDocument", "text"));
    } else if (strcmp(method, "textDocument/didChange") == 0) {
        const cJSON *changes = protocol_member(parameters, "contentChanges", NULL);
        text = cJSON_GetStringValue(
            protocol_member(cJSON_GetArrayItem(changes, cJSON_GetArraySize(changes) - 1), "text", NULL));
    } else if (strcmp(method, "textDocument/didClose") == 0 && workspace_find(workspace, uri)) {
        workspace_close(workspace, workspace_find(workspace, uri));
        publish(uri, cJSON_CreateArray());
    } else if (strcmp(method, "textDocument/didSave") != 0) {
        return;
    }
    if (text && *uri && !workspace_put(workspace, uri, text))
        fputs("tumble lsp: there is not enough memory\n", stderr);
    // Any of them may include the one that changed.
    workspace_compile(workspace);
    for (int32_t i = 0; i < workspace->documents.count; i++) {
        DocumentView view = workspace_view(workspace, &workspace->documents.items[i]);
        publish(view.document->uri, answer_diagnostics(&view));
    }
}

static void answer_question(const Workspace *workspace, const cJSON *id, const char *method, const cJSON *parameters) {
    int32_t i = 0;
    while (i < COUNT_OF(questions) && strcmp(method, questions[i].method) != 0)
        i++;
    const Document *document = workspace_find(workspace, uri_in(parameters));
    if (i == COUNT_OF(questions)) {
        refuse(id, ERROR_UNKNOWN_METHOD, "tumble lsp does not have this method");
    } else if (document) {
        DocumentView view = workspace_view(workspace, document);
        int32_t offset = protocol_offset(document->text, protocol_member(parameters, "position", NULL));
        reply(id, "result", questions[i].answer(&view, offset));
    } else {
        reply(id, "result", NULL);
    }
}

// Whether the editor shut the server down before it ended.
static bool serve(Workspace *workspace) {
    bool is_shut_down = false, has_ended = false;
    for (cJSON *message; !has_ended && protocol_read(&message); cJSON_Delete(message)) {
        const char *method = cJSON_GetStringValue(protocol_member(message, "method", NULL));
        const cJSON *id = protocol_member(message, "id", NULL), *parameters = protocol_member(message, "params", NULL);
        if (!message)
            refuse(NULL, ERROR_NOT_JSON, "the message is not JSON");
        if (!method)
            continue;
        if (strcmp(method, "exit") == 0) {
            has_ended = true;
        } else if (!id) {
            take_notice(workspace, method, parameters);
        } else if (strcmp(method, "initialize") == 0) {
            reply(id, "result", cJSON_Parse(INTRODUCTION));
        } else if (strcmp(method, "shutdown") == 0) {
            is_shut_down = true;
            reply(id, "result", NULL);
        } else {
            answer_question(workspace, id, method, parameters);
        }
    }
    if (!is_shut_down)
        fputs("tumble lsp: the input ended before a shutdown request; this is for an editor to start\n", stderr);
    return is_shut_down;
}

int cli_lsp(int argc, char **argv) {
    const Usage usage = {.tool = "lsp", .synopsis = "[--grammar]"};
    bool prints_grammar = false, names_stdio = false; // many editors pass --stdio
    const Option known[] = {{"grammar", .flag = &prints_grammar}, {"stdio", .flag = &names_stdio}, {0}};
    Operands operands;
    OptionsResult result = options_read(usage, known, argc, argv, &operands);
    if (result == OPTIONS_READ && operands.count > 0)
        result = options_refuse(usage, "it takes no files: the editor sends them");
    if (result != OPTIONS_READ)
        return options_status(result);
    if (prints_grammar)
        return grammar_print() ? STATUS_FINE : STATUS_ERROR;
    Workspace workspace = {0};
    bool is_fine = cli_make_host(&workspace.hosted) && serve(&workspace);
    workspace_free(&workspace);
    return is_fine ? STATUS_FINE : STATUS_ERROR;
}
