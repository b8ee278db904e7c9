#include "commands/tools/help/help.h"

#include <math.h>

#include "commands/table.h"
#include "commands/tools/help/manual.h"
#include "core/base/encoding.h"
#include "core/base/scalar.h"

enum { LINE_WIDTH = 100, SEARCH_TEXT_SIZE = 128 };

static bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

void cli_print_usage(FILE *stream) {
    fputs("Tumble: rigid-body physics for BASIC\n"
          "\n"
          "  tumble run PROGRAM.bb [options] [-- ARGS]   run a program; `run` may be left out\n"
          "      --record LOG        record its worlds, keys, mouse and clock\n"
          "      --replay LOG        run it again from such a log\n"
          "      --headless          open no window, and never wait\n"
          "      --frames N          end at the Nth Flip\n"
          "      --keys SCRIPT       200:60-240,1:300 holds Up from frame 60 to 240 and taps Esc at 300\n"
          "      --screenshot PNG    save the last frame\n"
          "      --watch             run it again each time it is saved\n"
          "      --no-hints          say nothing of likely mistakes\n"
          "  tumble check PROGRAM.bb                     find mistakes without running it\n"
          "  tumble replay LOG [option]                  watch a log\n"
          "      --verify            simulate it again and compare every step\n"
          "      --info              summarise it\n"
          "      --dump              print it as a BASIC program\n"
          "      --events            list its hits, breaks and keys\n"
          "      --body NAME         describe one body, and the commands that changed it; in a picture, follow it\n"
          "      --gif FILE          save it as a moving picture\n"
          "      --screenshot PNG    save one frame\n"
          "      --frame N, --to N   where to start, and where --events or --gif ends\n"
          "      --draw FLAGS        also draw 2 joints, 4 contacts, 8 bounds, 16 centres\n"
          "      --web HTML          save it and the viewer as one web page\n"
          "  tumble pack PROGRAM.bb -o FILE [options]    make one file that runs without Tumble\n"
          "      --windows, --linux, --web\n"
          "      --add PATH          a file or folder that the program does not name\n"
          "      --icon PNG          a square picture\n"
          "  tumble edit SCENE.bb [option]               build a scene with the mouse, or from a saved world or a log\n"
          "      --2d, --3d          the kind of a new scene\n"
          "      --frame N           which frame of a log\n"
          "      --screenshot PNG    save a picture of the window on closing\n"
          "  tumble examples [NAME [options]]            list the examples, or run one\n"
          "      --copy FOLDER       copy it there instead, to change it\n"
          "  tumble lsp [--grammar]                      serve a text editor, or print a grammar for one\n"
          "  tumble --version\n"
          "  tumble help WORD                            describe a command, or search them and the manual\n",
          stream);
}

// Wraps at spaces. The first line goes on from column `indent`.
static void print_wrapped(const char *text, int32_t indent, const char *ending) {
    for (int32_t column = indent; *text; text += strspn(text, " ")) {
        int32_t length = (int32_t)strcspn(text, " ");
        if (column > indent && column + length >= LINE_WIDTH)
            column = printf("\n%*s", indent, "") - 1;
        column += printf("%s%.*s", column > indent ? " " : "", length, text);
        text += length;
    }
    puts(ending);
}

static void print_unit(const CommandInfo *command, const UnitInfo *unit) {
    bool has_two_worlds = command->worlds == WORLDS_ANY && strstr(command->name, "Physics");
    if (has_two_worlds && strcmp(unit->in_3d, unit->in_2d) != 0)
        printf("%s in 3D, %s in 2D", unit->in_3d, unit->in_2d);
    else
        printf("%s", command->worlds == WORLDS_2D_ONLY ? unit->in_2d : unit->in_3d);
}

static void print_accepted_values(const CommandInfo *command, const ParameterInfo *parameter) {
    static const char *const types[] = {[VALUE_INT] = "int", [VALUE_FLOAT] = "float", [VALUE_STRING] = "string"};
    if (parameter->unit)
        print_unit(command, parameter->unit);
    else
        printf("%s", parameter->kinds[0] ? parameter->kinds[0]->noun : types[parameter->type]);
    if (parameter->kinds[1])
        printf(" or %s", parameter->kinds[1]->noun);
    if (parameter->allows_no_handle)
        printf(", or 0");
    if (parameter->has_range && parameter->low > -PHYSICS_NUMBER_LIMIT) {
        printf("; %.10g ", parameter->low);
        printf(isinf(parameter->high) ? "or more" : "to %.10g", parameter->high);
        if (parameter->unit && parameter->unit->is_pixels_in_2d && command->worlds != WORLDS_3D_ONLY)
            printf(" %s", parameter->unit->in_3d);
    }
    printf("%s\n", parameter->is_zero_in_2d ? "; 0 in 2D" : "");
}

static void print_command(const CommandInfo *command) {
    printf("%s\n\n  ", command->signature);
    print_wrapped(command->help, 2, "");
    int32_t name_width = 0;
    for (int32_t i = 0; i < command->parameter_count; i++)
        name_width = max_int(name_width, (int32_t)strlen(command->parameters[i].name));
    for (int32_t i = 0; i < command->parameter_count; i++) {
        const ParameterInfo *parameter = &command->parameters[i];
        printf("%s  %-*s  ", i ? "" : "\n", name_width, parameter->name);
        print_accepted_values(command, parameter);
        printf("%*s", name_width + 4, "");
        print_wrapped(parameter->help, name_width + 4, "");
    }
    putchar('\n');
    if (command->result_unit) {
        printf("  The result is in ");
        print_unit(command, command->result_unit);
        printf(".\n");
    }
    if (command->worlds != WORLDS_ANY)
        printf("  %s worlds only%s%s.\n", command->worlds == WORLDS_3D_ONLY ? "3D" : "2D",
               command->other_world_remedy ? "; otherwise use " : "",
               command->other_world_remedy ? command->other_world_remedy : "");
    if (command->refusals) {
        printf("  Refused if ");
        print_wrapped(command->refusals, (int32_t)strlen("  Refused if "), ".");
    }
    if (*command->see_also)
        printf("  See also %s.\n", command->see_also);
}

static int32_t list_matches(const char *word, bool searches_help) {
    int32_t count = 0;
    for (int32_t i = 0; i < all_command_count; i++) {
        const CommandInfo *command = all_commands[i];
        if (ascii_contains_ignoring_case(command->name, word) || ascii_contains_ignoring_case(command->topic, word) ||
            (searches_help && ascii_contains_ignoring_case(command->help, word)))
            count += puts(command->signature) >= 0;
    }
    for (int32_t i = 0; i < all_constant_count; i++)
        if (ascii_contains_ignoring_case(all_constants[i].name, word))
            count += printf("%s = %d: %s\n", all_constants[i].name, all_constants[i].value, all_constants[i].help) > 0;
    return count;
}

static void list_topics(void) {
    puts("\nTopics, for `tumble help TOPIC`:");
    // Each pass finds the next topic in alphabetical order.
    for (const char *last = "", *next; true; last = next) {
        next = NULL;
        for (int32_t i = 0; i < all_command_count; i++) {
            const char *topic = all_commands[i]->topic;
            if (strcmp(topic, last) > 0 && (!next || strcmp(topic, next) < 0))
                next = topic;
        }
        if (!next)
            return;
        printf("  %s\n", next);
    }
}

int cli_help(int argc, char **argv) {
    if (argc == 1 || asks_for_help(argv[1])) {
        cli_print_usage(stdout);
        list_topics();
        return 0;
    }
    char word[SEARCH_TEXT_SIZE] = "";
    for (int i = 1; i < argc; i++)
        snprintf(word + strlen(word), sizeof word - strlen(word), "%s%s", i > 1 ? " " : "", argv[i]);
    word[strcspn(word, "#$%(")] = '\0';
    for (int32_t i = 0; i < all_command_count; i++) {
        if (ascii_compare_ignoring_case(all_commands[i]->name, word) == 0) {
            print_command(all_commands[i]);
            return 0;
        }
    }
    bool has_commands = list_matches(word, false) || list_matches(word, true);
    if ((*word && manual_list_mentions(word)) || has_commands)
        return 0;
    fprintf(stderr, "tumble help: no command, constant or topic mentions \"%s\"; `tumble help` lists the topics\n",
            word);
    return 1;
}
