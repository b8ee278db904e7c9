#include "commands/tools/history/entries.h"

// A repeat is looked for among this many of a body's latest entries.
enum { REPEAT_REACH = 16 };

static bool is_kept(const History *history, int32_t owner) {
    if (!owner || history->keeps == KEEP_NOTHING || history->full_frame)
        return false;
    const Subject *subject = subject_at(&history->subjects, owner);
    return history->keeps == KEEP_ALL || subject->is_wanted || subject->kind == KIND_WORLD;
}

static bool is_same_call(const Entry *a, const Entry *b) {
    if (a->kind == ENTRY_EVENT && b->kind == ENTRY_EVENT)
        return a->event.soft && a->event.soft == b->event.soft;
    if (a->kind != b->kind || a->kind != ENTRY_COMMAND)
        return a->kind == b->kind && a->kind == ENTRY_RESTORE;
    return a->command.info == b->command.info && a->command.target == b->command.target &&
           a->command.place.file == b->command.place.file && a->command.place.line == b->command.place.line;
}

// Counts the entry in with its like from this step or the one before, if it has one.
static bool note_repeat(History *history, int32_t owner, const Entry *entry, const int32_t *arguments) {
    const IntArray *own = &subject_at(&history->subjects, owner)->entries;
    for (int32_t i = own->count - 1; i >= max_int(own->count - REPEAT_REACH, 0); i--) {
        Entry *earlier = &history->entries.items[own->items[i]];
        if (!is_same_call(earlier, entry))
            continue;
        if (earlier->last_step + 1 < entry->last_step || earlier->count == INT32_MAX)
            return false;
        if (arguments && (earlier->command.made != entry->command.made ||
                          memcmp(arguments, history->arguments.items + earlier->command.first_argument,
                                 (size_t)entry->command.info->parameter_count * sizeof *arguments) != 0))
            return false;
        earlier->count++;
        earlier->last_frame = entry->frame;
        earlier->last_step = entry->last_step;
        return true;
    }
    return false;
}

// Adds the entry, unless it is the latest already, and lists it with its owner. Returns its place.
static int32_t give_entry(History *history, int32_t owner, const Entry *entry, const int32_t *arguments,
                          int32_t place) {
    bool *has_failed = &history->subjects.has_failed;
    if (place == NO_ID) {
        if (!ARRAY_PUSH(&history->entries, *entry)) {
            *has_failed = true;
            return NO_ID;
        }
        place = history->entries.count - 1;
        if (arguments)
            history->entries.items[place].command.first_argument = history->arguments.count;
        for (int32_t i = 0; arguments && i < entry->command.info->parameter_count; i++)
            *has_failed |= !ARRAY_PUSH(&history->arguments, arguments[i]);
    }
    IntArray *own = &subject_at(&history->subjects, owner)->entries;
    if (!*has_failed && (own->count == 0 || own->items[own->count - 1] != place))
        *has_failed |= !ARRAY_PUSH(own, place);
    return place;
}

void entries_keep(HistoryScope scope, const int32_t *owners, int32_t owner_count, Entry entry,
                  const int32_t *arguments) {
    History *history = scope.history;
    int32_t world = scope_meet(scope, KIND_WORLD, 0), place = NO_ID;
    entry.frame = entry.last_frame = scope.frame;
    entry.world = scope.number;
    entry.count = 1;
    entry.last_step = world ? subject_at(&history->subjects, world)->step_count : 0;
    for (int32_t i = 0; i < owner_count && scope.frame >= history->first_kept_frame; i++) {
        if (!is_kept(history, owners[i]))
            continue;
        // What a command does to many bodies may reach others the next time.
        if (place == NO_ID && owner_count <= 2 && note_repeat(history, owners[i], &entry, arguments))
            return;
        place = give_entry(history, owners[i], &entry, arguments, place);
    }
    if (history->entries.count >= HISTORY_ENTRY_LIMIT && !history->full_frame)
        history->full_frame = max_int(scope.frame, 1);
    if (entry.kind == ENTRY_EVENT && history->watch_event)
        history->watch_event(history->context, &entry);
}

const Entry *past_next(Past *past) {
    const Subjects *subjects = &past->history->subjects;
    const Subject *body = subject_at(subjects, past->body);
    int32_t world = subjects_find(subjects, body->world, KIND_WORLD, 0);
    const IntArray *own = &body->entries, *shared = world ? &subject_at(subjects, world)->entries : NULL;
    int32_t next_own = past->own_count < own->count ? own->items[past->own_count] : INT32_MAX;
    int32_t next_shared = shared && past->world_count < shared->count ? shared->items[past->world_count] : INT32_MAX;
    if (next_own == next_shared)
        return NULL;
    ++*(next_own < next_shared ? &past->own_count : &past->world_count);
    return &past->history->entries.items[min_int(next_own, next_shared)];
}
