#include "commands/tools/viewer/inspector.h"

enum { PADDING = 8, LINE_INDENT = 1, WRAP_INDENT = 3 };

static const Pixel STYLE_COLORS[] = {[LINE_TITLE] = 0xFFFFD640u,
                                     [LINE_HEADING] = WIDGET_ACCENT,
                                     [LINE_PLAIN] = WIDGET_TEXT,
                                     [LINE_FAINT] = WIDGET_FAINT,
                                     [LINE_ALERT] = 0xFFFF8A80u};

// The start of the text that fits so many columns, broken at a space if it has one.
static StringView take_row(const char **text, int32_t columns) {
    const char *start = *text;
    int32_t length = 0, last_space = 0;
    for (; start[length] && (columns > 0 || (start[length] & 0xC0) == 0x80); length++) {
        columns -= (start[length] & 0xC0) != 0x80;
        last_space = start[length] == ' ' ? length : last_space;
    }
    if (start[length] && start[length] != ' ' && last_space > 0)
        length = last_space;
    *text += length + (start[length] == ' ');
    return (StringView){start, length};
}

const ReportLine *inspector_show(Inspector *inspector, Pointer *pointer, PixelRect rect) {
    widget_panel(pointer, rect);
    const Report *report = &inspector->report;
    int32_t height = widget_line_height(), advance = max_int(widget_label_width("m"), 1);
    int32_t columns = (rect.right - rect.left - 2 * PADDING) / advance, row = 0;
    int32_t visible = (rect.bottom - rect.top - 2 * PADDING) / height;
    const ReportLine *clicked = NULL;
    for (int32_t i = 0; i < report->lines.count; i++) {
        const ReportLine *line = &report->lines.items[i];
        bool is_heading = line->style == LINE_TITLE || line->style == LINE_HEADING;
        row += line->style == LINE_HEADING;
        int32_t indent = is_heading ? 0 : LINE_INDENT;
        for (const char *rest = report_text(report, line); *rest; row++, indent = WRAP_INDENT) {
            StringView text = take_row(&rest, max_int(columns - indent, 1));
            if (row < inspector->scroll || row >= inspector->scroll + visible)
                continue;
            PixelRect place = pixel_rect(rect.left, rect.top + PADDING + (row - inspector->scroll) * height,
                                         rect.right - rect.left, height);
            if ((line->frame >= 0 || line->body) && widget_row(pointer, place, false))
                clicked = line;
            place.left += PADDING + indent * advance;
            widget_text_within(place, STYLE_COLORS[line->style], text);
        }
    }
    inspector->scroll = widget_scroll(pointer, rect, inspector->scroll, visible, row);
    return clicked;
}
