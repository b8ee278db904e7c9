// What the server says about a document. `offset` is the cursor's, and NULL means that there is nothing to say.
#pragma once

#include "commands/tools/lsp/protocol.h"
#include "commands/tools/lsp/workspace.h"

cJSON *answer_diagnostics(const DocumentView *view);
cJSON *answer_completion(const DocumentView *view, int32_t offset);
cJSON *answer_hover(const DocumentView *view, int32_t offset);
cJSON *answer_signature(const DocumentView *view, int32_t offset);
cJSON *answer_definition(const DocumentView *view, int32_t offset);
