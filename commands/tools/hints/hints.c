// Hands each call that a program makes to the families of hint that care about it.
#include "commands/tools/hints/hints.h"

#include "commands/tools/hints/watching.h"

static void after_command(void *context, int32_t command, const Value *arguments, const Value *result, BasicSite site) {
    Hints *hints = context;
    WatchedCall call = {.command = all_commands[command], .arguments = arguments, .site = site};
    if (call.command->result_type != VALUE_NONE)
        call.result.i = result->i;
    for (int32_t family = 0; family < WATCHER_FAMILY_COUNT; family++)
        if (hints->watchers[command][family])
            hints->watchers[command][family](hints, &call);
}

static void choose_watchers(Hints *hints, int32_t command) {
    static Watcher *(*const families[WATCHER_FAMILY_COUNT])(const CommandInfo *) = {frames_watcher, units_watcher,
                                                                                    bodies_watcher};
    for (int32_t family = 0; family < WATCHER_FAMILY_COUNT; family++) {
        hints->watchers[command][family] = families[family](all_commands[command]);
        hints->is_watched[command] |= hints->watchers[command][family] != NULL;
    }
}

Hints *hints_begin(BasicProgram *program) {
    basic_print_compiler_hints(program, stderr);
    Hints *hints = memory_allocate_items(1, sizeof *hints);
    if (!hints)
        return NULL;
    hints->program = program;
    hints->is_watched = memory_allocate_items((size_t)all_command_count, sizeof *hints->is_watched);
    hints->watchers = memory_allocate_items((size_t)all_command_count, sizeof *hints->watchers);
    hints->has_had_angle = memory_allocate_items((size_t)basic_site_count(program), sizeof *hints->has_had_angle);
    if (!hints->is_watched || !hints->watchers || !hints->has_had_angle) {
        hints_end(hints);
        return NULL;
    }
    for (int32_t i = 0; i < all_command_count; i++)
        if (basic_command_use(program, i) != BASIC_NEVER_CALLED)
            choose_watchers(hints, i);
    basic_observe(program, (BasicObserver){hints->is_watched, after_command, hints});
    return hints;
}

void hints_end(Hints *hints) {
    if (!hints)
        return;
    basic_observe(hints->program, (BasicObserver){0});
    for (int32_t i = 0; i < WATCHED_WORLD_LIMIT; i++)
        ARRAY_FREE(&hints->worlds[i].births);
    memory_free(hints->is_watched);
    memory_free(hints->watchers);
    memory_free(hints->has_had_angle);
    memory_free(hints);
}
