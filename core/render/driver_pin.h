// Keeping the OpenGL driver in memory. SDL and EGL unload it with the last context, but Mesa does not free all that it
// holds, so every unloading would leak, out of sight of a leak checker's list of known libraries.
#pragma once

// Call while a context exists.
void driver_pin(void);
