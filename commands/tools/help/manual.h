// Searches the manual's pages, apart from the reference, which says no more than the declarations.
#pragma once

#include <stdint.h>

// Prints each page that mentions the text, with the headings under which it does. Returns how many pages there were.
int32_t manual_list_mentions(const char *text);
