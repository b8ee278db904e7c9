#include "commands/tools/viewer/body_list.h"

#include "commands/tools/history/wording.h"
#include "core/base/encoding.h"
#include "core/desktop/input.h"

enum { PADDING = 8, BOX_HEIGHT = 24, ROW_GAP = 3 };

void body_list_type(BodyList *list, int32_t character) {
    size_t length = strlen(list->search);
    if (!list->is_typing) {
        list->is_typing = character == '/';
        length = list->is_typing ? 0 : length;
    } else if (character == CHARACTER_ENTER || character == CHARACTER_ESCAPE) {
        list->is_typing = false;
        list->takes_first_match = character == CHARACTER_ENTER;
        length = character == CHARACTER_ESCAPE ? 0 : length;
    } else if (character == CHARACTER_BACKSPACE) {
        while (length > 0 && (list->search[--length] & 0xC0) == 0x80) {
        }
    } else if (character >= ' ' && length + UTF8_LENGTH_LIMIT < sizeof list->search) {
        length += encoding_write_utf8((uint32_t)character, list->search + length);
    }
    if (length != strlen(list->search) || list->is_typing)
        list->world = 0;
    list->search[length] = '\0';
}

// Without memory the list is short.
static void find_matches(BodyList *list, const History *history, int32_t world) {
    int32_t count = history->subjects.list.count;
    // A body is named after it is made, so the list is made once more when all names are known.
    bool is_stale = list->world != world || list->was_complete != history->is_complete;
    if (is_stale)
        list->matches.count = list->subject_count = 0;
    for (int32_t body = list->subject_count + 1; body <= count; body++) {
        const Subject *subject = subject_at(&history->subjects, body);
        if (subject->kind == KIND_BODY && subject->world == world &&
            (!list->search[0] || ascii_contains_ignoring_case(word_subject(history, body).text, list->search)))
            (void)ARRAY_PUSH(&list->matches, body);
    }
    list->world = world;
    list->subject_count = count;
    list->was_complete = history->is_complete;
}

static void show_search_box(BodyList *list, const Pointer *pointer, PixelRect box) {
    bool is_pressed = widget_button(pointer, box, "", list->is_typing);
    list->is_typing = pointer->was_pressed ? is_pressed : list->is_typing;
    Phrase text = {""};
    phrase_add(&text, "%s%s", list->search, list->is_typing ? "_" : list->search[0] ? "" : "/ Search bodies");
    box.left += PADDING / 2;
    widget_text_within(box, list->is_typing || list->search[0] ? WIDGET_TEXT : WIDGET_FAINT, string_view(text.text));
}

// One whose name is all of the search comes before one whose name only holds it.
static int32_t best_match(const BodyList *list, const History *history) {
    for (int32_t i = 0; i < list->matches.count; i++)
        if (body_is_called(history, list->matches.items[i], list->search))
            return list->matches.items[i];
    return list->matches.count > 0 ? list->matches.items[0] : 0;
}

int32_t body_list_show(BodyList *list, Pointer *pointer, PixelRect rect, const History *history,
                       const ReplayWorld *played, int32_t selected) {
    widget_panel(pointer, rect);
    show_search_box(
        list, pointer,
        (PixelRect){rect.left + PADDING, rect.top + PADDING, rect.right - PADDING, rect.top + PADDING + BOX_HEIGHT});
    find_matches(list, history, played->number);
    rect.top += BOX_HEIGHT + 2 * PADDING;
    int32_t height = widget_line_height() + ROW_GAP, visible = (rect.bottom - rect.top) / height;
    int32_t chosen = list->takes_first_match ? best_match(list, history) : 0;
    list->takes_first_match = false;
    list->scroll = widget_scroll(pointer, rect, list->scroll, visible, list->matches.count);
    for (int32_t row = 0; row < min_int(visible, list->matches.count - list->scroll); row++) {
        int32_t body = list->matches.items[list->scroll + row];
        PixelRect place = pixel_rect(rect.left, rect.top + row * height, rect.right - rect.left, height);
        if (widget_row(pointer, place, body == selected))
            chosen = body;
        bool is_there = contents_find_body(played->world->core, subject_at(&history->subjects, body)->serial) != NO_ID;
        place.left += PADDING;
        widget_text_within(place, is_there ? WIDGET_TEXT : 0xFF7C8496u, string_view(word_subject(history, body).text));
    }
    if (list->matches.count == 0)
        widget_label(rect.left + PADDING, rect.top, WIDGET_FAINT, "No such body");
    return chosen;
}

void body_list_free(BodyList *list) {
    ARRAY_FREE(&list->matches);
}
