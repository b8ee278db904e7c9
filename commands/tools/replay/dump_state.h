// What the parts of a dump share while it is being written.
#pragma once

#include "commands/tools/history/history.h"
#include "commands/tools/replay/basic_writer.h"

// A world's commands that are waiting to be written as one string.
typedef struct {
    ByteWriter commands;
    int32_t first_frame, step_count;
} Batch;

typedef struct {
    BasicWriter out;
    Trouble *trouble;
    History history;
    int32_t frame; // that the commands being written lead to

    // dump_variables.c
    KeyMap taken_names; // by a hash in lower case
    KeyMap names;       // by object: the place in `name_texts`, plus 1
    ByteWriter name_texts;
    KeyMap assigned; // by object: the generation of its world in which its variable was set
    KeyMap generations;

    // dump_data.c
    KeyMap geometry_uses;    // by content: how many are left, plus 1
    KeyMap geometry_numbers; // by content: of those that have a variable
    int32_t geometry_count;
    ARRAY(Batch) batches;
    KeyMap batch_places; // by world, from 1
} Dump;
