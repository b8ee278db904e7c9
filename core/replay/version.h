// The two versions that every file carries. docs/file-format.md says when each must rise.
#pragma once

// Every release reads every format up to its own.
#define FORMAT_VERSION 2

// Rises whenever the same commands would give other bits. The golden hashes record the version that made them.
#define SIMULATION_VERSION 2
