// The list of every body that a world ever has, with a box to search it.
#pragma once

#include "commands/tools/history/history.h"
#include "commands/tools/stage/widgets.h"

enum { BODY_LIST_WIDTH = 190 };

// Zeroed at first.
typedef struct {
    char search[64];
    bool is_typing;
    IntArray matches;       // subjects
    int32_t world;          // that they were found in, or 0 if they are to be found again
    int32_t subject_count;  // and among how many
    bool was_complete;      // the history, then
    int32_t scroll;         // in rows
    bool takes_first_match; // Enter was pressed
} BodyList;

// A character that was typed, or a ControlCharacter. A slash starts a search.
void body_list_type(BodyList *list, int32_t character);
// Returns the body that was chosen, or 0. Those that `played` lacks at present are faint.
int32_t body_list_show(BodyList *list, Pointer *pointer, PixelRect rect, const History *history,
                       const ReplayWorld *played, int32_t selected);
void body_list_free(BodyList *list);
