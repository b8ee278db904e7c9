#include "commands/tools/viewer/inquiry.h"

#include "core/os/clock.h"

static const int64_t READING_TIME = 8 * CLOCK_MILLISECOND; // of each tick

bool inquiry_open(Inquiry *inquiry, Replay *replay) {
    inquiry->marks.length = inquiry->own_marks.length = replay->log.length;
    inquiry->history = (History){.keeps = KEEP_ALL, .watch_event = timeline_mark, .context = &inquiry->marks};
    ByteReader bytes = byte_reader(replay->log.container.bytes, replay->log.container.size);
    Replay *own = player_open(replay->path, &bytes, &replay->trouble);
    if (own)
        history_begin(&inquiry->history, own);
    return own != NULL;
}

void inquiry_close(Inquiry *inquiry) {
    if (inquiry->history.replay)
        player_free(inquiry->history.replay);
    history_free(&inquiry->history);
    report_free(&inquiry->inspector.report);
}

// Where the log is damaged the history just ends: the viewer reports that if it gets there.
static void read_on(History *history, int32_t needed_frame) {
    int64_t deadline = clock_system_time() + READING_TIME;
    while ((history->replay->frame < needed_frame || clock_system_time() < deadline) && history_read_on(history)) {
    }
}

// A log with more entries than can be kept is read again for one body.
static void focus_on(History *history, int32_t body) {
    if (subject_at(&history->subjects, body)->is_wanted || (history->keeps == KEEP_ALL && !history->full_frame))
        return;
    for (int32_t i = 1; i <= history->subjects.list.count; i++)
        subject_at(&history->subjects, i)->is_wanted = i == body;
    history->keeps = KEEP_WANTED;
    history_begin(history, history->replay);
}

static void mark_own_events(Inquiry *inquiry) {
    memset(inquiry->own_marks.bins, 0, sizeof inquiry->own_marks.bins);
    Past past = {.history = &inquiry->history, .body = inquiry->body};
    for (const Entry *entry; (entry = past_next(&past));)
        timeline_mark(&inquiry->own_marks, entry);
}

static int32_t find_selected(const History *history, const Showing *showing) {
    return subjects_find(&history->subjects, showing->selected.world, KIND_BODY, showing->selected.serial);
}

bool inquiry_keep_up(Inquiry *inquiry, Showing *showing) {
    History *history = &inquiry->history;
    const Replay *replay = showing->replay;
    bool is_unknown = showing->selected.world && !find_selected(history, showing);
    read_on(history, is_unknown ? replay->frame + 1 : 0);
    int32_t body = inquiry->body = find_selected(history, showing);
    if (!body)
        return true;
    focus_on(history, body);
    bool is_other = inquiry->reported.body != body;
    bool has_news = !inquiry->reported.is_complete || !history->is_complete;
    if (is_other)
        inquiry->inspector.scroll = 0;
    if (is_other || has_news)
        mark_own_events(inquiry);
    else if (inquiry->reported.frame == replay->frame && inquiry->reported.follows_track == replay->follows_track)
        return true;
    inquiry->reported.body = body;
    inquiry->reported.frame = replay->frame;
    inquiry->reported.follows_track = replay->follows_track;
    inquiry->reported.is_complete = history->is_complete;
    return report_make(&inquiry->inspector.report, history, body, replay, REPORT_BRIEF) ||
           showing_fail(showing, "there is not enough memory to describe the body");
}
