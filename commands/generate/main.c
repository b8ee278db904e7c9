// generate code BUILD SOURCES...        writes BUILD/generated, BUILD/include and BUILD/bindings
// generate reference FOLDER SOURCES...  writes the reference pages
#include <stdio.h>
#include <stdlib.h>

#include "commands/generate/stages.h"
#include "commands/generate/text.h"

int main(int argc, char **argv) {
    if (argc < 4) {
        fputs("usage: generate code|reference FOLDER SOURCES...\n", stderr);
        return EXIT_FAILURE;
    }
    const char *folder = argv[2];
    CommandModel model = {0};
    for (int i = 3; i < argc; i++)
        parse_source(&model, argv[i]);
    verify_model(&model);
    if (strcmp(argv[1], "reference") == 0) {
        write_reference(&model, folder);
        return EXIT_SUCCESS;
    }
    for (int32_t i = 0; i < model.sources.count; i++)
        write_handlers(&model, model.sources.items[i], format("%s/generated", folder));
    write_tables(&model, format("%s/generated", folder));
    write_headers(&model, format("%s/include/tumble", folder));
    write_bindings(&model, format("%s/bindings", folder));
    return EXIT_SUCCESS;
}
