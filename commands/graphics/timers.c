// The clock, pauses and timers.
#include "generated/graphics/timers.h"

#include "commands/graphics/polling.h"
#include "commands/graphics/session.h"
#include "commands/graphics/state.h"
#include "core/os/clock.h"

/*: topic Time */

/*: kind timer struct Timer *
    @noun a timer
    @from CreateTimer
 */

typedef struct Timer {
    int64_t period, next_tick; // in nanoseconds
} Timer;

static const OwnedKind TIMER_KIND = {KIND_TIMER, memory_free};

/*: MilliSecs() -> int
    A clock in milliseconds. Only the difference between two readings means anything.
    @see Delay, CreateTimer
 */
int32_t do_MilliSecs(void) {
    return session_milliseconds();
}

/*: Delay(milliseconds)
    Pauses the program.
    milliseconds: For how long. 0 or less does not pause.
 */
void do_Delay(int32_t milliseconds) {
    session_wait_until(session_time() + milliseconds * CLOCK_MILLISECOND);
}

/*: CreateTimer(hertz) -> timer
    Makes a timer that ticks steadily, for WaitTimer.
    hertz: [1..1000000] Ticks a second.
 */
int32_t do_CreateTimer(int32_t hertz) {
    int64_t period = (CLOCK_SECOND + hertz - 1) / hertz;
    return owned_add(&graphics.display.owned, &TIMER_KIND,
                     memory_duplicate(&(Timer){period, session_time() + period}, sizeof(Timer)));
}

/*: WaitTimer(timer:timer) -> int
    Waits until a timer has ticked since the last wait, and returns how many times it has.
    timer: The timer.
 */
int32_t do_WaitTimer(Timer *timer) {
    session_wait_until(timer->next_tick);
    int64_t late = session_time() - timer->next_tick, ticks = 1 + (late > 0 ? late / timer->period : 0);
    timer->next_tick += ticks * timer->period;
    return session_reading(ticks < INT32_MAX ? (int32_t)ticks : INT32_MAX);
}

/*: FreeTimer(timer)
    Frees a timer.
    timer: A timer. 0, or one that is already freed, is ignored.
 */
void do_FreeTimer(int32_t timer) {
    owned_free(&TIMER_KIND, timer);
}
