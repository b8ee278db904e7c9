// A scene's line is one command whose arguments are literals, constants, or variables that earlier lines set. The
// compiler's parser reads it, so it means what it does in a program. Anything else is other code.
//
// Whatever a line makes is an object, numbered from 1, and a handle argument holds that number.
#pragma once

#include "commands/graphics/levels/scene_words.h"
#include "core/basic/compiler/line_parser.h"

enum { VARIABLE_SIZE = 96 };

// Its strings may be NULL until it is in a document.
typedef struct {
    const CommandInfo *command; // NULL for a comment or an empty line
    int32_t made;               // the object, or 0
    int32_t number;             // in the file that it was read from, or 0
    const char *variable;       // that holds what it makes, or ""
    const char *opening;        // indentation, and Global or Local
    const char *comment;        // with the spaces before it
    const char *text;           // all of it as it was read, or "" once it has been edited
    Value arguments[COMMAND_PARAMETER_LIMIT];
} SceneLine;

// A call with its defaults filled in.
SceneLine line_of_command(const CommandInfo *command);
// The same for a variable in any letter case.
uint64_t scene_variable_key(const char *name);

// The rest is zeroed at first.
typedef struct {
    int32_t (*find_variable)(const void *context, const char *name); // its object, or 0
    const void *context;
    LineParser parser;
    ARRAY(char) room;
    bool has_world, lacks_memory;
    char fault[200]; // more about why the last line is other code, or ""
} SceneReader;

// `text` is as for line_parse_statement. Returns NULL, or what is wrong, to follow "the line". The line's strings last
// until the next is read.
const char *scene_reader_line(SceneReader *reader, const char *text, int32_t length, SceneLine *line);
// A number or a variable, as an argument. False if it is not one.
bool scene_reader_value(SceneReader *reader, const ParameterInfo *parameter, const char *text, Value *value);
void scene_reader_free(SceneReader *reader);
