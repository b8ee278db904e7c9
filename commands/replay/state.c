#include "commands/replay/state.h"

RecordingState recording_state = {.lock = ATOMIC_FLAG_INIT};
_Thread_local char recording_thread_mark;
