#include "commands/tools/history/report.h"

#include "commands/tools/history/report_writing.h"

enum { BRIEF_LIST_LENGTH = 40 };

static void add_entry(const Writing *writing, const Entry *entry) {
    bool is_alert =
        entry->kind == ENTRY_EVENT && (event_is_of_a_joint(&entry->event) || entry->event.type == EVENT_SHATTER);
    add_line(writing, (ReportLine){is_alert ? LINE_ALERT : LINE_PLAIN, .frame = entry->frame},
             word_line(writing->history, entry).text);
}

typedef ARRAY(const Entry *) Entries;

static bool is_hit(const Entry *entry) {
    return entry->kind == ENTRY_EVENT && entry->event.type == EVENT_CONTACT_BEGIN;
}

// What is most likely to be the cause, from the whole log: each break, and the hardest hit.
static void add_highlights(const Writing *writing) {
    const Entry *hardest = NULL;
    int32_t count = 0;
    Past past = {.history = writing->history, .body = writing->body};
    for (const Entry *entry; (entry = past_next(&past));) {
        if (is_hit(entry) && entry->event.impulse > (hardest ? hardest->event.impulse : 0))
            hardest = entry;
        if (entry->kind != ENTRY_EVENT || entry->event.type != EVENT_JOINT_BREAK)
            continue;
        if (count == 0)
            add(writing, LINE_HEADING, "Joints that break");
        if (count++ < writing->list_limit)
            add_entry(writing, entry);
    }
    add_remainder(writing, count, "more");
    if (hardest) {
        add(writing, LINE_HEADING, "Hardest hit");
        add_entry(writing, hardest);
    }
}

static void add_newest_first(const Writing *writing, const char *heading, const Entries *entries) {
    if (entries->count > 0)
        add(writing, LINE_HEADING, heading);
    for (int32_t i = 0; i < min_int(entries->count, writing->list_limit); i++)
        add_entry(writing, entries->items[entries->count - 1 - i]);
    add_remainder(writing, entries->count, "earlier");
}

static WideKey call_key(const Entry *entry) {
    if (entry->kind != ENTRY_COMMAND)
        return (WideKey){0};
    const PastCommand *command = &entry->command;
    const int32_t call[] = {command->info->log_number, command->place.file, command->place.line, command->made};
    return (WideKey){bytes_hash(call, sizeof call), (uint32_t)command->target};
}

// A force that is given in every step would otherwise bury the one command that matters.
static bool keep_latest_of_each(Entries *commands) {
    KeyMap seen = {0};
    int32_t first = commands->count;
    bool has_room = true;
    for (int32_t i = commands->count - 1; has_room && i >= 0; i--) {
        WideKey key = call_key(commands->items[i]);
        if (!key_map_get_wide(&seen, key))
            commands->items[--first] = commands->items[i];
        has_room = key_map_set_wide(&seen, key, 1);
    }
    commands->count -= first;
    for (int32_t i = 0; i < commands->count; i++)
        commands->items[i] = commands->items[first + i];
    key_map_free(&seen);
    return has_room;
}

static void add_past(const Writing *writing, int32_t last_frame, ReportLength length) {
    Entries events = {0}, commands = {0};
    bool has_room = true;
    Past past = {.history = writing->history, .body = writing->body};
    for (const Entry *entry; (entry = past_next(&past)) && entry->frame <= last_frame;) {
        Entries *list = entry->kind == ENTRY_EVENT ? &events : &commands;
        bool is_parting = entry->kind == ENTRY_EVENT && entry->event.type == EVENT_CONTACT_END;
        has_room &= is_parting || ARRAY_PUSH(list, entry);
    }
    has_room = has_room && (length == REPORT_WHOLE || keep_latest_of_each(&commands));
    add_newest_first(writing, length == REPORT_WHOLE ? "Commands" : "Commands: the latest from each line", &commands);
    add_newest_first(writing, "Hits and other events", &events);
    writing->report->texts.has_failed |= !has_room;
    ARRAY_FREE(&events);
    ARRAY_FREE(&commands);
}

static void add_title(const Writing *writing) {
    const Subject *body = subject_at(&writing->history->subjects, writing->body);
    Phrase phrase = {""};
    phrase_add(&phrase, "Body %d", body->number);
    if (writing->replay->log.world_count > 1)
        phrase_add(&phrase, " of world %d", body->world);
    if (body->name)
        phrase_add(&phrase, ": %s", subjects_text(&writing->history->subjects, body->name));
    add(writing, LINE_TITLE, phrase.text);
    phrase = (Phrase){""};
    phrase_add(&phrase, "%s frame %d", writing->core ? "At" : "Not in the world at", writing->replay->frame);
    add(writing, LINE_FAINT, phrase.text);
}

bool report_make(Report *report, const History *history, int32_t body, const Replay *replay, ReportLength length) {
    report->lines.count = 0;
    byte_writer_clear(&report->texts);
    Subject subject = *subject_at(&history->subjects, body);
    const ReplayWorld *played = player_live_world(replay, subject.world);
    int32_t id = played ? contents_find_body(played->world->core, subject.serial) : NO_ID;
    Writing writing = {report,
                       history,
                       replay,
                       body,
                       subject.world,
                       id != NO_ID ? played->world->core : NULL,
                       id,
                       length == REPORT_BRIEF ? BRIEF_LIST_LENGTH : INT32_MAX};
    add_title(&writing);
    if (writing.core)
        report_add_present(&writing);
    add_highlights(&writing);
    // At a body's last frame, the command that frees it is the one that is looked for.
    add_past(&writing, replay->frame + (replay->frame == subject.last_frame), length);
    Phrase gap = {""};
    if (history->full_frame)
        phrase_add(&gap, "Its past is too long to keep beyond frame %d.", history->full_frame);
    else if (!history->is_complete)
        phrase_add(&gap, "Reading the log: at frame %d so far.", history->replay->frame);
    if (gap.text[0])
        add(&writing, LINE_ALERT, gap.text);
    if (report->texts.has_failed)
        report->lines.count = 0;
    return report->lines.count > 0;
}

void report_free(Report *report) {
    ARRAY_FREE(&report->lines);
    byte_writer_free(&report->texts);
}
