#include "commands/tools/editor/model/game_screen.h"

#include <stdio.h>

#include "core/base/number.h"

#define OPENING "; The game's screen is "

// NULL if there is none. It comes before the world.
static const SceneLine *find_comment(const Document *document) {
    for (int32_t i = 0; i < document->lines.count && !document->lines.items[i]->command; i++)
        if (strncmp(document->lines.items[i]->text, OPENING, strlen(OPENING)) == 0)
            return document->lines.items[i];
    return NULL;
}

GameScreen game_screen_of(const Document *document) {
    const SceneLine *line = find_comment(document);
    const char *width = line ? line->text + strlen(OPENING) : "", *height = width + strcspn(width, " x");
    height += strcspn(height, "0123456789");
    GameScreen screen = {number_read_int(width, strlen(width)), number_read_int(height, strlen(height))};
    return screen.width > 0 && screen.height > 0 ? screen : (GameScreen){800, 600};
}

void game_screen_set(Document *document, GameScreen screen) {
    char text[sizeof OPENING + 32];
    int32_t at = 0;
    snprintf(text, sizeof text, OPENING "%d by %d.", screen.width, screen.height);
    document_remove(document, find_comment(document));
    while (!document->lines.items[at]->command)
        at++;
    document_insert(document, at, (SceneLine){.text = text});
}
