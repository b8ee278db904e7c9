#include "commands/tools/editor/model/document.h"

#include <stdio.h>

#include "commands/tools/editor/model/variables.h"
#include "core/base/encoding.h"
#include "core/base/scalar.h"

const SceneLine *document_maker(const Document *document, int32_t object) {
    return object > 0 && object < document->makers.count ? document->makers.items[object] : NULL;
}

HandleKind document_kind(const Document *document, int32_t object) {
    const SceneLine *maker = document_maker(document, object);
    return maker ? maker->command->result_kind->base : KIND_NONE;
}

int32_t document_variable(const Document *document, const char *name) {
    const SceneLine *maker = document_maker(document, key_map_get(&document->variables, scene_variable_key(name)));
    return maker && ascii_compare_ignoring_case(maker->variable, name) == 0 ? maker->made : 0;
}

static bool is_free_for(const Document *document, const SceneLine *maker, const char *name) {
    int32_t holder = document_variable(document, name);
    return (!holder || holder == maker->made) && !variable_is_reserved(name);
}

// A name that is taken ends in the lowest number from 2 that makes it free.
static void choose_variable(Document *document, const SceneLine *maker, const char *wish, char name[VARIABLE_SIZE]) {
    size_t length = variable_spell(wish, maker->command->result_kind->name, name);
    if (is_free_for(document, maker, name))
        return;
    while (length > 1 && is_digit(name[length - 1]))
        length--;
    name[length] = '\0';
    uint64_t stem = scene_variable_key(name);
    int32_t number = max_int(key_map_get(&document->numbers, stem), 2);
    for (;; number++) {
        snprintf(name + length, VARIABLE_SIZE - length, "%d", number);
        if (is_free_for(document, maker, name))
            break;
    }
    document->has_failed |= !key_map_set(&document->numbers, stem, number);
}

int32_t document_next(const Document *document, HandleKind kind, int32_t subject, int32_t *at) {
    while (*at < document->lines.count) {
        const SceneLine *line = document->lines.items[(*at)++];
        if (line->made && line->command->result_kind->base == kind && (!subject || line_subject(line) == subject))
            return line->made;
    }
    return 0;
}

int32_t document_world(const Document *document) {
    return document_next(document, KIND_WORLD, 0, &(int32_t){0});
}

int32_t document_body_of(const Document *document, int32_t object) {
    HandleKind kind = document_kind(document, object);
    if (kind == KIND_SHAPE || kind == KIND_VEHICLE || kind == KIND_WHEEL)
        return document_body_of(document, line_subject(document_maker(document, object)));
    return kind == KIND_BODY ? object : 0;
}

const SceneLine *document_find(const Document *document, int32_t object, const char *command) {
    const CommandInfo *wanted = command_named(command);
    for (int32_t i = document->lines.count - 1; i >= 0; i--)
        if (document->lines.items[i]->command == wanted && line_subject(document->lines.items[i]) == object)
            return document->lines.items[i];
    return NULL;
}

int32_t document_index(const Document *document, const SceneLine *line) {
    int32_t index = document->lines.count - 1;
    while (index >= 0 && document->lines.items[index] != line)
        index--;
    return index;
}

static void index_maker(Document *document, const SceneLine *line) {
    if (!line->made)
        return;
    document->makers.items[line->made] = line;
    if (*line->variable && !key_map_set(&document->variables, scene_variable_key(line->variable), line->made))
        document->has_failed = true;
}

// Called whenever a variable may have become free.
static void forget_numbers(Document *document) {
    key_map_free(&document->numbers);
}

void document_reindex(Document *document) {
    forget_numbers(document);
    for (int32_t i = 0; i < document->makers.count; i++)
        document->makers.items[i] = NULL;
    for (int32_t i = 0; i < document->lines.count; i++)
        index_maker(document, document->lines.items[i]);
}

static const char *store_string(char **room, StringView string) {
    char *stored = *room;
    if (string.length)
        memcpy(stored, string.bytes, (size_t)string.length);
    *room += string.length + 1;
    return stored;
}

// A copy that owns its strings, or NULL.
static const SceneLine *store(Document *document, SceneLine line) {
    const char **texts[] = {&line.variable, &line.opening, &line.comment, &line.text};
    size_t size = sizeof line;
    for (int32_t i = 0; i < COUNT_OF(texts); i++)
        size += (size_t)string_view(*texts[i]).length + 1;
    for (int32_t i = 0; i < line_argument_count(&line); i++)
        size += line.command->parameters[i].type == VALUE_STRING ? (size_t)line.arguments[i].s.length + 1 : 0;
    SceneLine *stored = memory_allocate(size);
    if (!stored || !ARRAY_PUSH(&document->pool, stored)) {
        memory_free(stored);
        document->has_failed = true;
        return NULL;
    }
    char *room = (char *)(stored + 1);
    for (int32_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = store_string(&room, string_view(*texts[i]));
    for (int32_t i = 0; i < line_argument_count(&line); i++)
        if (line.command->parameters[i].type == VALUE_STRING)
            line.arguments[i].s.bytes = store_string(&room, line.arguments[i].s);
    *stored = line;
    return stored;
}

static void name_what_is_mentioned(Document *document, const SceneLine *line) {
    for (int32_t i = 0; i < line_argument_count(line); i++) {
        const SceneLine *maker = document_maker(document, line_object(line, i));
        if (!maker || *maker->variable)
            continue;
        const SceneLine *owner = document_maker(document, line_subject(maker));
        char wish[2 * VARIABLE_SIZE];
        snprintf(wish, sizeof wish, "%s %s", owner ? owner->variable : "", maker->command->result_kind->name);
        document_rename(document, maker->made, wish);
    }
}

int32_t document_insert(Document *document, int32_t index, SceneLine line) {
    char variable[VARIABLE_SIZE] = "";
    line.made = line.command && line.command->result_kind ? document->last_object + 1 : 0;
    if (line.made && line.variable && *line.variable && !line.text) {
        choose_variable(document, &line, line.variable, variable);
        line.variable = variable;
    }
    while (document->makers.count <= line.made && !document->has_failed)
        document->has_failed = !ARRAY_PUSH(&document->makers, NULL);
    document->has_failed |= !ARRAY_RESERVE(&document->lines, document->lines.count + 1);
    const SceneLine *stored = document->has_failed ? NULL : store(document, line);
    if (!stored)
        return 0;
    const SceneLine **place = &document->lines.items[index];
    memmove((void *)(place + 1), (void *)place, (size_t)(document->lines.count++ - index) * sizeof(void *));
    *place = stored;
    document->last_object = max_int(document->last_object, line.made);
    index_maker(document, stored);
    name_what_is_mentioned(document, stored);
    return line.made;
}

int32_t document_append(Document *document, SceneLine line) {
    return document_insert(document, document->lines.count, line);
}

static bool is_empty_line(const SceneLine *line) {
    return !line->command && !line->text[strspn(line->text, " \t")];
}

void document_end_paragraph(Document *document) {
    if (document->lines.count > 0 && !is_empty_line(document->lines.items[document->lines.count - 1]))
        document_append(document, (SceneLine){0});
}

static void replace_at(Document *document, int32_t index, SceneLine line) {
    line.text = NULL;
    const SceneLine *stored = store(document, line);
    if (!stored)
        return;
    document->lines.items[index] = stored;
    index_maker(document, stored);
}

static bool says_the_same(const SceneLine *a, const SceneLine *b) {
    for (int32_t i = 0; i < line_argument_count(a); i++) {
        const Value *first = &a->arguments[i], *second = &b->arguments[i];
        if (a->command->parameters[i].type == VALUE_STRING ? strcmp(first->s.bytes, second->s.bytes) != 0
                                                           : first->i != second->i)
            return false;
    }
    return true;
}

void document_replace(Document *document, const SceneLine *old, SceneLine line) {
    int32_t index = document_index(document, old);
    if (index >= 0 && !says_the_same(old, &line)) {
        replace_at(document, index, line);
        name_what_is_mentioned(document, &line);
    }
}

void document_rename(Document *document, int32_t object, const char *wish) {
    const SceneLine *maker = document_maker(document, object);
    char variable[VARIABLE_SIZE] = "";
    bool frees_variable = *maker->variable != '\0';
    if (frees_variable)
        forget_numbers(document);
    choose_variable(document, maker, wish, variable);
    if (frees_variable)
        forget_numbers(document);
    if (strcmp(variable, maker->variable) == 0)
        return;
    for (int32_t i = document_index(document, maker); i < document->lines.count; i++) {
        SceneLine line = *document->lines.items[i];
        if (line.made == object)
            line.variable = variable;
        if (line.made == object || line_mentions(&line, object))
            replace_at(document, i, line);
    }
}

typedef struct {
    bool is_renamed;
    const char *opening; // from an earlier line that made its variable global, which its own line must now do
} Separation;

void document_separate_variables(Document *document) {
    Separation *objects = memory_allocate_items((size_t)document->last_object + 1, sizeof *objects);
    document->has_failed |= !objects;
    for (int32_t i = 0; objects && !document->has_failed && i < document->lines.count; i++) {
        SceneLine line = *document->lines.items[i];
        char variable[VARIABLE_SIZE];
        int32_t keeper = *line.variable ? document_variable(document, line.variable) : line.made;
        if (keeper != line.made) {
            if (ascii_contains_ignoring_case(line.opening, "global"))
                objects[keeper].opening = line.opening;
            choose_variable(document, &line, line.variable, variable);
            line.variable = variable;
            objects[line.made].is_renamed = true;
        }
        if (objects[line.made].opening)
            line.opening = objects[line.made].opening;
        bool is_changed = objects[line.made].is_renamed || objects[line.made].opening;
        for (int32_t n = 0; n < line_argument_count(&line); n++)
            is_changed |= objects[line_object(&line, n)].is_renamed;
        if (is_changed)
            replace_at(document, i, line);
    }
    memory_free(objects);
}

static bool mentions_what_is_gone(const Document *document, const SceneLine *line) {
    for (int32_t i = 0; i < line_argument_count(line); i++)
        if (line_object(line, i) && !document_maker(document, line_object(line, i)))
            return true;
    return false;
}

void document_remove_each(Document *document, bool (*goes)(void *context, const SceneLine *line), void *context) {
    SceneLines *lines = &document->lines;
    int32_t kept = 0;
    bool follows_removed = false;
    for (int32_t i = 0; i < lines->count; i++) {
        const SceneLine *next = lines->items[i];
        bool doubles_gap = follows_removed && is_empty_line(next) && kept > 0 && is_empty_line(lines->items[kept - 1]);
        follows_removed = doubles_gap || goes(context, next) || mentions_what_is_gone(document, next);
        if (!follows_removed)
            lines->items[kept++] = next;
        else if (next->made)
            document->makers.items[next->made] = NULL;
    }
    lines->count = kept - (follows_removed && kept > 0 && is_empty_line(lines->items[kept - 1]));
    forget_numbers(document);
}

static bool is_the_line(void *wanted, const SceneLine *line) {
    return line == *(const SceneLine **)wanted;
}

void document_remove(Document *document, const SceneLine *line) {
    if (line)
        document_remove_each(document, is_the_line, (void *)&line);
}

void document_put_after_makers(Document *document, const SceneLine *line) {
    SceneLines *lines = &document->lines, moved = {0};
    int32_t start = document_index(document, line), kept = start;
    bool is_early = false;
    for (int32_t i = 0; start >= 0 && i < line_argument_count(line); i++)
        is_early |=
            line_object(line, i) && document_index(document, document_maker(document, line_object(line, i))) > start;
    if (!is_early)
        return;
    // While they are on their way they count as gone, which picks out all that needs them.
    for (int32_t i = start; i < lines->count; i++) {
        const SceneLine *next = lines->items[i];
        bool doubles_gap = is_empty_line(next) && kept > 0 && is_empty_line(lines->items[kept - 1]);
        if (next == line || mentions_what_is_gone(document, next)) {
            document->has_failed |= !ARRAY_PUSH(&moved, next);
            document->makers.items[next->made] = NULL;
        } else if (!doubles_gap) {
            lines->items[kept++] = next;
        }
    }
    lines->count = kept;
    if (line->made)
        document_end_paragraph(document);
    for (int32_t i = 0; i < moved.count; i++)
        document->has_failed |= !ARRAY_PUSH(lines, moved.items[i]);
    ARRAY_FREE(&moved);
    document_reindex(document);
}

void document_clear(Document *document) {
    document->lines.count = 0;
    document_reindex(document);
}
