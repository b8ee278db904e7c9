// The middles of the dialogs in which something is picked with one click. Each is true once it has been, and sets
// `picked` in the editor's dialog.
#pragma once

#include "commands/tools/editor/editor.h"
#include "commands/tools/editor/model/game_screen.h"

// As 0xRRGGBB.
bool picker_show_colors(Editor *editor, const Pointer *pointer, PixelRect room);
// Those that the dialog's field can take; 0 is the world.
bool picker_show_objects(Editor *editor, const Pointer *pointer, PixelRect room);
// As an index of GAME_SCREENS.
bool picker_show_screens(Editor *editor, const Pointer *pointer, PixelRect room);
extern const GameScreen GAME_SCREENS[];
