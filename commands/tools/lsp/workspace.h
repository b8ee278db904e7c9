// The files that the editor has open, as it has them, each compiled after every change.
#pragma once

#include "commands/tools/run/host.h"
#include "core/basic/program.h"

typedef struct {
    char *uri, *path, *text;
    BasicProgram *program;       // with this as the main file; NULL without memory
    BasicProgram *sound_program; // an earlier one without an error, or NULL: half a line hides the names below it
} Document;

typedef struct {
    HostedProgram hosted;
    ARRAY(Document) documents;
} Workspace;

// A document as part of the program that it belongs to: the largest open one that includes it, or else its own.
typedef struct {
    const Document *document;
    const BasicProgram *program, *sound_program; // either may be NULL
    int32_t file;                                // in `program`, from 1; 0 if it could not be read
} DocumentView;

// NULL if it is not open.
Document *workspace_find(const Workspace *workspace, const char *uri);
// Opens it, or replaces its text. False without memory.
bool workspace_put(Workspace *workspace, const char *uri, const char *text);
void workspace_close(Workspace *workspace, Document *document);
void workspace_compile(Workspace *workspace);
DocumentView workspace_view(const Workspace *workspace, const Document *document);
void workspace_free(Workspace *workspace);
