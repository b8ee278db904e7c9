#include "core/render/draw_list.h"

static void count_users(const DrawStyle *style, int32_t change) {
    style->geometry->users += change;
    for (int32_t i = 0; i < style->layer_count; i++)
        style->layers[i].picture->users += change;
}

bool draw_list_add_style(DrawList *list, const DrawStyle *style) {
    if (!ARRAY_PUSH(&list->styles, *style))
        return false;
    count_users(style, 1);
    return true;
}

void draw_list_free(DrawList *list) {
    if (!list)
        return;
    for (int32_t i = 0; i < list->styles.count; i++)
        count_users(&list->styles.items[i], -1);
    ARRAY_FREE(&list->shots);
    ARRAY_FREE(&list->passes);
    ARRAY_FREE(&list->batches);
    ARRAY_FREE(&list->styles);
    ARRAY_FREE(&list->instances);
    ARRAY_FREE(&list->bones);
    ARRAY_FREE(&list->lines);
    memory_free(list);
}
