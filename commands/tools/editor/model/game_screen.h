// The size of the game's screen, whose outline the editor shows. A scene keeps it in a comment.
#pragma once

#include "commands/tools/editor/model/document.h"

typedef struct {
    int32_t width, height;
} GameScreen;

// 800 by 600 unless the scene says otherwise.
GameScreen game_screen_of(const Document *document);
// Pending until model_commit.
void game_screen_set(Document *document, GameScreen screen);
