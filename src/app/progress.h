/* A progress bar on standard error. */
#ifndef NOISETILE_APP_PROGRESS_H
#define NOISETILE_APP_PROGRESS_H

#include "export/export.h"

/* Starts zeroed, but for `visible`. */
typedef struct {
    bool visible;
    bool drawn;
    double start; /* when it was first updated */
    nt_progress latest;
} nt_progress_bar;

/* Suits nt_run_options's `report`, with the bar as its context. */
void nt_progress_bar_update(void *context, const nt_progress *progress);
void nt_progress_bar_erase(nt_progress_bar *bar);

/* As "42 s" or "3 h 20 min". Returns `out`. */
enum { NT_DURATION_SIZE = 32 };
const char *nt_duration_format(double seconds, char out[NT_DURATION_SIZE]);

#endif
