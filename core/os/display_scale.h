// The desktop's own setting for the size of things, which SDL2 does not tell.
#pragma once

// 1 for 100%, and also if it is not known. The user's setting counts, not the monitor's density.
float display_scale(void);
