// Shows a program's error in its window, in place of its picture. Without an open window these do nothing.
#pragma once

#include "core/basic/basic.h"

// It stays until the next run draws.
void error_page_show(const BasicProgram *program);
// It stays until Esc is pressed or the window is closed, but not for ever, since nobody may be there.
void error_page_show_and_wait(const BasicProgram *program);
