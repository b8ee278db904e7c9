// What the page gives the program. commands/install/ports/page-library.js defines these.
#pragma once

#include <stdbool.h>

// These two let the browser run, and return later: ASYNCIFY saves the program's stack meanwhile.
void page_wait(double milliseconds);
void page_wait_for_monitor(void);
// Since either last returned.
double page_busy_milliseconds(void);
// Shows how the program ended.
void page_end(int status);

// WebGL has these two only as extensions. The second is false if this browser lacks it.
void page_gl_provoking_vertex(unsigned convention);
bool page_gl_polygon_mode(unsigned mode);
bool page_gl_is_software(void);
