// The tables that span all sources: kinds of handle, every command and constant, and the commands that logs hold.
#include <stdlib.h>

#include "commands/generate/stages.h"
#include "commands/generate/text.h"
#include "core/base/encoding.h"

static Output start_table(void) {
    Output out = {0};
    put(&out, "// Generated from the declarations.\n#include \"commands/table.h\"\n\n");
    return out;
}

static int by_constant_name(const void *a, const void *b) {
    return ascii_compare_ignoring_case(((const Constant *)a)->name, ((const Constant *)b)->name);
}

static void put_constants(Output *out, const CommandModel *model) {
    Constant *sorted = copy_of(model->constants.items, (size_t)model->constants.count * sizeof *sorted);
    qsort(sorted, (size_t)model->constants.count, sizeof *sorted, by_constant_name);
    put(out, "const ConstantInfo all_constants[] = {\n");
    for (int32_t i = 0; i < model->constants.count; i++)
        put(out, "    {\"%s\", %s, %d},\n", sorted[i].name, c_string(sorted[i].help), sorted[i].value);
    put(out, "    {NULL, NULL, 0},\n};\nconst int32_t all_constant_count = %d;\n", model->constants.count);
}

static void write_kinds(const CommandModel *model, const char *folder) {
    Output header = {0}, table = start_table(), tests = start_table(), test_entries = {0};
    put(&header, "// Generated from the declarations.\n#pragma once\n\ntypedef enum {\n    KIND_NONE,\n");
    put(&table, "const KindInfo kinds[KIND_COUNT] = {\n");
    put(&test_entries, "    NULL,\n");
    for (int32_t i = 0; i < model->kinds.count; i++) {
        const Kind *kind = &model->kinds.items[i], *base = base_kind(model, kind);
        const char *upper = upper_case(kind->name);
        put(&header, "    KIND_%s,\n", upper);
        put(&table, "    [KIND_%s] = {\"%s\", %s, %s, KIND_%s, KIND_%s, %d},\n", upper, kind->name,
            c_string(kind->noun), c_string(kind->makers), upper, upper_case(base->name), base->is_in_world);
        if (kind == base)
            continue;
        put(&tests, "bool accepts_%s(Ref ref);\n", kind->name);
        put(&test_entries, "    [KIND_%s] = accepts_%s,\n", upper, kind->name);
    }
    put(&header, "    KIND_COUNT\n} HandleKind;\n");
    put(&table, "};\n");
    put_constants(&table, model);
    put(&tests, "bool (*const kind_tests[KIND_COUNT])(Ref ref) = {\n%s};\n", test_entries.items);
    save(&header, format("%s/kinds.h", folder));
    save(&table, format("%s/kinds.c", folder));
    save(&tests, format("%s/kind_tests.c", folder));
}

static int by_name(const void *a, const void *b) {
    return ascii_compare_ignoring_case((*(Command *const *)a)->name, (*(Command *const *)b)->name);
}

static int by_log_number(const void *a, const void *b) {
    return (*(Command *const *)a)->log_number - (*(Command *const *)b)->log_number;
}

typedef enum { TABLE_OF_ALL, TABLE_OF_LOGGED, TABLE_OF_LIBRARY } TableKind;

static void put_commands(Output *out, const CommandModel *model, const char *name, TableKind kind) {
    bool only_logged = kind == TABLE_OF_LOGGED;
    Command **sorted = copy_of(model->commands.items, (size_t)model->commands.count * sizeof *sorted);
    qsort(sorted, (size_t)model->commands.count, sizeof *sorted, only_logged ? by_log_number : by_name);
    Output entries = {0};
    int32_t count = 0;
    for (int32_t i = 0; i < model->commands.count; i++) {
        if ((only_logged && !sorted[i]->log_number) ||
            (kind == TABLE_OF_LIBRARY && sorted[i]->source->library != LIBRARY_PHYSICS))
            continue;
        put(out, "extern const CommandInfo command_%s;\n", sorted[i]->name);
        put(&entries, "    &command_%s,\n", sorted[i]->name);
        count++;
    }
    put(&entries, "    NULL,\n");
    put(out, "const CommandInfo *const %s_commands[] = {\n%s};\nconst int32_t %s_command_count = %d;\n", name,
        entries.items, name, count);
}

void write_tables(const CommandModel *model, const char *folder) {
    write_kinds(model, folder);
    Output all = start_table(), logged = start_table();
    put_commands(&all, model, "all", TABLE_OF_ALL);
    save(&all, format("%s/all_commands.c", folder));
    put_commands(&logged, model, "logged", TABLE_OF_LOGGED);
    put_commands(&logged, model, "library", TABLE_OF_LIBRARY);
    save(&logged, format("%s/logged_commands.c", folder));
}
