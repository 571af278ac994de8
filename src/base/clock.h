/* The time, for deadlines and durations. */
#ifndef NOISETILE_BASE_CLOCK_H
#define NOISETILE_BASE_CLOCK_H

/* Seconds on a clock that never steps. */
double nt_now(void);

#endif
