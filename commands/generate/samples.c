// Examples for the reference. They are paragraphs of real programs, which the tests run.
#include <ctype.h>

#include "commands/generate/stages.h"
#include "commands/generate/text.h"
#include "core/os/folder.h"
#include "core/os/path.h"

static bool uses(const char *paragraph, const char *name) {
    for (const char *at = paragraph; (at = strstr(at, name)); at++)
        if (!isalnum((unsigned char)at[strlen(name)]) && (at == paragraph || !isalnum((unsigned char)at[-1])))
            return true;
    return false;
}

SampleArray read_samples(void) {
    SampleArray samples = {0};
    NameArray names = {0};
    if (!folder_list("examples/reference", &names))
        fail_at((Place){"examples/reference", 0}, "has no programs");
    for (int32_t i = 0; i < names.count; i++) {
        char *path = format("examples/reference/%s", names.items[i]);
        const char *text = path_has_extension(path, ".bb") ? read_file(path) : NULL;
        while (text && *text) {
            const char *gap = strstr(text, "\n\n");
            size_t length = gap ? (size_t)(gap - text) + 1 : strlen(text);
            // Those without a comment only set the scene.
            if (*text == ';')
                need_memory(ARRAY_PUSH(&samples, (Sample){path, format("%.*s", (int)length, text)}));
            text += length + (gap != NULL);
        }
    }
    folder_free_names(&names);
    return samples;
}

const Sample *find_sample(const SampleArray *samples, const CommandModel *model, const Command *command) {
    const Sample *shortest = NULL;
    for (int32_t c = 0; c < model->commands.count; c++) {
        const Command *variant = model->commands.items[c];
        if (variant->setter || strcmp(variant->handler, command->handler) != 0)
            continue;
        for (int32_t i = 0; i < samples->count; i++) {
            const Sample *sample = &samples->items[i];
            if (uses(strchr(sample->text, '\n'), variant->name) &&
                (!shortest || strlen(sample->text) < strlen(shortest->text)))
                shortest = sample;
        }
    }
    return shortest;
}
