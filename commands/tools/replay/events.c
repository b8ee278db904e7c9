// `tumble replay --events` and `--body`: what the viewer tells, as text.
#include <stdio.h>

#include "commands/tools/history/report.h"
#include "commands/tools/replay/jobs.h"

typedef struct {
    History history;
    Extract extract;
    const Press *presses; // from the first reading
    int32_t press_count, told_count;
} Listing;

static bool is_in_span(Extract extract, int32_t first, int32_t last) {
    return last >= extract.first_frame && (extract.last_frame < 0 || first <= extract.last_frame);
}

static void print_presses(Listing *listing, int32_t up_to_frame) {
    for (; listing->told_count < listing->press_count; listing->told_count++) {
        const Press *press = &listing->presses[listing->told_count];
        if (press->first_frame > up_to_frame)
            return;
        if (is_in_span(listing->extract, press->first_frame, press->last_frame))
            printf("%s: %s is held\n", word_frames(press->first_frame, press->last_frame).text, word_press(press).text);
    }
}

static void print_entry(void *context, const Entry *entry) {
    Listing *listing = context;
    print_presses(listing, entry->frame);
    if (is_in_span(listing->extract, entry->frame, entry->last_frame))
        puts(word_line(&listing->history, entry).text);
}

// The second reading knows every name, and prints as it goes, so that a log of any length will do.
static bool print_all_events(Listing *listing, Replay *replay) {
    History *history = &listing->history;
    History first = {.presses = {history->presses.items, history->presses.count, history->presses.capacity}};
    listing->presses = first.presses.items;
    listing->press_count = first.presses.count;
    history->presses.items = NULL;
    history->presses.count = history->presses.capacity = 0;
    history->watch_event = print_entry;
    history->context = listing;
    history_begin(history, replay);
    while (history_read_on(history)) {
    }
    print_presses(listing, replay->log.length);
    history_free(&first);
    return player_is_well(replay);
}

static void print_past(Listing *listing, int32_t body) {
    Past past = {.history = &listing->history, .body = body};
    for (const Entry *entry; (entry = past_next(&past));)
        print_entry(listing, entry);
    if (listing->history.full_frame)
        fprintf(stderr, "tumble: its past is too long to keep beyond frame %d; start later with --frame\n",
                listing->history.full_frame);
}

static bool print_report(const Listing *listing, Replay *replay, int32_t body) {
    int32_t frame = listing->extract.first_frame;
    player_follow_track(replay, false);
    if (!player_seek(replay, frame >= 0 ? frame : subjects_last_frame(&listing->history.subjects, body)))
        return false;
    Report report = {0};
    bool is_made = report_make(&report, &listing->history, body, replay, REPORT_WHOLE);
    for (int32_t i = 0; i < report.lines.count; i++) {
        const ReportLine *line = &report.lines.items[i];
        printf("%s%s\n", line->style == LINE_TITLE || line->style == LINE_HEADING ? "" : "  ",
               report_text(&report, line));
    }
    report_free(&report);
    return is_made || trouble_memory(&replay->trouble);
}

static int print_bodies(Listing *listing, Replay *replay) {
    History *history = &listing->history;
    if (!extract_want_bodies(history, listing->extract.body))
        return REPLAY_WRONG_USAGE;
    history->keeps = KEEP_WANTED;
    history->first_kept_frame = listing->extract.lists_events ? listing->extract.first_frame : 0;
    bool is_well = history_read(history, replay), is_first = true;
    for (int32_t body = 1; is_well && body <= history->subjects.list.count; body++) {
        if (!subject_at(&history->subjects, body)->is_wanted)
            continue;
        fputs(is_first ? "" : "\n", stdout);
        is_first = false;
        if (listing->extract.lists_events)
            print_past(listing, body);
        else
            is_well = print_report(listing, replay, body);
    }
    return is_well ? REPLAY_FINE : replay_report_trouble(replay);
}

int replay_explain(Replay *replay, Extract extract) {
    Listing listing = {.extract = extract};
    bool is_well = history_read(&listing.history, replay) && (extract.body || print_all_events(&listing, replay));
    int status = !is_well ? replay_report_trouble(replay) : extract.body ? print_bodies(&listing, replay) : REPLAY_FINE;
    history_free(&listing.history);
    return status;
}
