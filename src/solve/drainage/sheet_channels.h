/* Where a sheet has channels. Many turn out to have none, and the rest have few. */
#ifndef NOISETILE_SOLVE_DRAINAGE_SHEET_CHANNELS_H
#define NOISETILE_SOLVE_DRAINAGE_SHEET_CHANNELS_H

#include "lattice.h"

enum { NT_STRIP = 16 }; /* cells of a row */

_Static_assert(NT_SHEET_SIDE / NT_STRIP < 32 && NT_STRIP % NT_LANES == 0,
               "a word has a bit for each");

/* Sets those of `count` cells in a row, which must be whole strips. `has_channels` starts false. */
NT_INLINE void nt_put_channels(nt_sheet *sheet, int first, int count, const float *channel,
                               const float *depth, const float *flow)
{
    uint32_t strips = 0;
    for (int i = 0; i < count; i += NT_LANES) {
        const bool any = nt_any((nt_load(&channel[i]) != NT_NO_CHANNEL) |
                                (nt_load(&depth[i]) != 0) | (nt_load(&flow[i]) != 0));
        const int strip = (first % NT_SHEET_SIDE + i) / NT_STRIP;
        strips |= (uint32_t)any << strip;
    }
    if (strips == 0) {
        return;
    }
    if (!sheet->has_channels) {
        NT_EACH_AT_ONCE(i, 0, NT_SHEET_CELLS) {
            sheet->channel[i] = NT_NO_CHANNEL;
            sheet->channel_depth[i] = sheet->channel_flow[i] = 0;
        }
        memset(sheet->channel_strips, 0, sizeof sheet->channel_strips);
        sheet->has_channels = true;
    }
    sheet->channel_strips[first / NT_SHEET_SIDE] |= strips;
    memcpy(&sheet->channel[first], channel, (size_t)count * sizeof(float));
    memcpy(&sheet->channel_depth[first], depth, (size_t)count * sizeof(float));
    memcpy(&sheet->channel_flow[first], flow, (size_t)count * sizeof(float));
}

/* Whether any may lie in `count` cells of a row, or next to them. */
NT_INLINE bool nt_has_channels_near(const nt_sheet *sheet, int first, int count)
{
    const uint32_t *strips = &sheet->channel_strips[first / NT_SHEET_SIDE];
    const int first_strip = (first % NT_SHEET_SIDE - 1) / NT_STRIP;
    const int last_strip = (first % NT_SHEET_SIDE + count) / NT_STRIP;
    const uint32_t near = (2U << last_strip) - (1U << first_strip);
    return sheet->has_channels && ((strips[-1] | strips[0] | strips[1]) & near) != 0;
}

#endif
