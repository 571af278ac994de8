#include "progress.h"
#include "base/clock.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#define ERASE_REST_OF_LINE "\033[K"

const char *nt_duration_format(double seconds, char out[NT_DURATION_SIZE])
{
    double whole = ceil(seconds);
    if (whole < 60) {
        snprintf(out, NT_DURATION_SIZE, "%.0f s", whole);
    } else if (whole < 3600) {
        snprintf(out, NT_DURATION_SIZE, "%.0f min %.0f s", floor(whole / 60), fmod(whole, 60));
    } else if (whole < 2 * 86400) {
        snprintf(out, NT_DURATION_SIZE, "%.0f h %.0f min", floor(whole / 3600),
                 floor(fmod(whole, 3600) / 60));
    } else {
        snprintf(out, NT_DURATION_SIZE, "%.0f days", whole / 86400);
    }
    return out;
}

static void draw(const nt_progress *progress, double elapsed)
{
    static const char full[] = "########################";
    const int width = sizeof full - 1;
    double share = (double)progress->done / (double)progress->total;
    /* What was skipped took no time, so it says nothing of the pace. */
    double made = (double)(progress->done - progress->skipped);
    double left = elapsed / fmax(made, 1) * (double)(progress->total - progress->done);
    fprintf(stderr, "\r[%-*.*s] %3d%%  %" PRIu64 "/%" PRIu64 "  %s%s" ERASE_REST_OF_LINE, width,
            (int)(share * width), full, (int)(share * 100), progress->done, progress->total,
            made > 0 ? nt_duration_format(left, (char[NT_DURATION_SIZE]){0}) : "",
            made > 0 ? " left" : "");
}

void nt_progress_bar_update(void *context, const nt_progress *progress)
{
    nt_progress_bar *bar = context;
    if (bar->latest.total == 0) {
        bar->start = nt_now();
    }
    bar->latest = *progress;
    if (progress->done == progress->total) {
        nt_progress_bar_erase(bar);
    } else if (bar->visible) {
        draw(progress, nt_now() - bar->start);
        bar->drawn = true;
    }
}

void nt_progress_bar_erase(nt_progress_bar *bar)
{
    if (bar->drawn) {
        fputs("\r" ERASE_REST_OF_LINE, stderr);
        bar->drawn = false;
    }
}
