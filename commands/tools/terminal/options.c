#include "commands/tools/terminal/options.h"

#include <assert.h>
#include <errno.h>
#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "commands/tools/help/help.h"
#include "commands/tools/terminal/status.h"

// What getopt_long returns. An option of ours is FIRST_OPTION plus its index.
enum { OPERAND = 1, HELP = 'h', LACKS_VALUE = ':', UNKNOWN = '?', FIRST_OPTION = 256 };
enum { OPTION_LIMIT = 32 };

OptionsResult options_refuse(Usage usage, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "tumble %s: ", usage.tool);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, "\nusage: tumble %s %s\n", usage.tool, usage.synopsis);
    return OPTIONS_WRONG;
}

int options_status(OptionsResult result) {
    return result == OPTIONS_WRONG ? STATUS_WRONG_USAGE : STATUS_FINE;
}

static OptionsResult store_number(Usage usage, const Option *option, const char *text) {
    char *end;
    errno = 0;
    long long number = strtoll(text, &end, 10);
    if (errno != 0 || *end || number < option->least || number > INT32_MAX)
        return options_refuse(usage, "--%s needs a whole number from %d up, not \"%s\"", option->name, option->least,
                              text);
    *option->number = (int32_t)number;
    return OPTIONS_READ;
}

// `word` is the option as it was typed, and `value` is NULL if it has none.
static OptionsResult store(Usage usage, const Option *option, const char *word, const char *value, bool *was_given) {
    const char *equals = strchr(word, '=');
    if (option->flag && equals)
        return options_refuse(usage, "--%s takes no value", option->name);
    if (option->flag) {
        *option->flag = true;
        return OPTIONS_READ;
    }
    // In `--record --headless` the log's name was forgotten.
    if (!value || !*value || (!equals && strncmp(value, "--", 2) == 0))
        return options_refuse(usage, "--%s needs a value", option->name);
    if (option->texts)
        return ARRAY_PUSH(option->texts, value) ? OPTIONS_READ : options_refuse(usage, "there is not enough memory");
    if (*was_given)
        return options_refuse(usage, "--%s is given twice", option->name);
    *was_given = true;
    if (option->number)
        return store_number(usage, option, value);
    *option->text = value;
    return OPTIONS_READ;
}

OptionsResult options_read(Usage usage, const Option *options, int argc, char **argv, Operands *operands) {
    struct option known[OPTION_LIMIT + 2] = {{"help", no_argument, NULL, HELP}};
    bool was_given[OPTION_LIMIT] = {0};
    // The leading dash hands over operands in their turn, and the colon leaves the complaints to us.
    char letters[2 * OPTION_LIMIT + sizeof "-:h"] = "-:h";
    for (int i = 0; options[i].name; i++) {
        assert(i < OPTION_LIMIT);
        known[i + 1] =
            (struct option){options[i].name, options[i].flag ? no_argument : required_argument, NULL, FIRST_OPTION + i};
        if (options[i].letter)
            sprintf(letters + strlen(letters), "%c:", options[i].letter);
    }
    *operands = (Operands){.items = argv + 1};
    optind = 0;
    for (int at = 1, code; (code = getopt_long(argc, argv, letters, known, NULL)) != -1; at = optind) {
        if (code == OPERAND) {
            operands->items[operands->count++] = optarg;
            continue;
        }
        if (code == HELP) {
            cli_print_usage(stdout);
            return OPTIONS_ASK_FOR_HELP;
        }
        const char *word = argv[at];
        int found = code == LACKS_VALUE || code == UNKNOWN ? optopt : code, index = found - FIRST_OPTION;
        for (int i = 0; options[i].name; i++)
            index = options[i].letter && options[i].letter == found ? i : index;
        // An abbreviation would stop working as soon as another option began alike.
        if (index < 0 || (found >= FIRST_OPTION && strcspn(word, "=") != strlen("--") + strlen(options[index].name)))
            return options_refuse(usage, "there is no option %s%s", word,
                                  usage.unknown_option_hint ? usage.unknown_option_hint : "");
        if (store(usage, &options[index], word, code == LACKS_VALUE ? NULL : optarg, &was_given[index]) != OPTIONS_READ)
            return OPTIONS_WRONG;
    }
    operands->before_dashes = operands->count;
    while (optind < argc)
        operands->items[operands->count++] = argv[optind++];
    return OPTIONS_READ;
}
