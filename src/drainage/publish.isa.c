/* From a draft to its sheet. */
#include "draft.h"

enum { LEAST_DRAWN_CELLS = 40 };

/* Whether a pixel's own ground, whatever detail it adds, will stand above half of this height. */
NT_INLINE bool is_inland(const float *ground, int cell, float height)
{
    const nt_extremes around = nt_extremes_around(ground, cell);
    return around.lowest - 2 * (around.highest - around.lowest) > 0.55F * height + 1;
}

static void add_relief(const nt_sheet_draft *draft, int from, float size, float *heights)
{
    const float scale = draft->scale;
    NT_EACH_AT_ONCE(i, 0, NT_SHEET_SIDE) {
        const float relief =
            nt_relief_to_come(draft->steepness[from + i], size - draft->floodplain[from + i],
                              draft->cells[from + i], draft->ground[from + i] - heights[i], scale);
        heights[i] += draft->depth[from + i] > 0 ? 0 : relief;
    }
}

static void publish_row(const nt_sheet_draft *draft, nt_sheet *sheet, int row)
{
    const int from = (row + NT_APRON) * NT_DRAFT_SIDE + NT_APRON;
    const int to = row * NT_SHEET_SIDE;
    const float size = sheet->cell_size[row] = draft->cell_size[row + NT_APRON];
    const float per_metre = 1 / nt_floodplain_unit(size, draft->scale);
    NT_EACH_AT_ONCE(i, 0, NT_SHEET_SIDE) {
        sheet->surface[to + i] = draft->surface[from + i];
        sheet->depth[to + i] = draft->depth[from + i];
        sheet->height[to + i] =
            nt_larger(nt_bed(draft->surface[from + i], draft->depth[from + i]), 0);
        sheet->ground[to + i] = draft->ground[from + i];
        sheet->flow[to + i] = draft->flow[from + i];
        sheet->floodplain[to + i] = per_metre * draft->floodplain[from + i];
    }
    if (draft->starts_streams) {
        add_relief(draft, from, size, &sheet->height[to]);
    }
    const float least = nt_least_stream(draft->scale);
    int32_t marks[4][NT_SHEET_SIDE];
    NT_EACH_AT_ONCE(i, 0, NT_SHEET_SIDE) {
        marks[0][i] = (int32_t)nt_within(256 * draft->point[0][from + i], 0, 255);
        marks[1][i] = (int32_t)nt_within(256 * draft->point[1][from + i], 0, 255);
        marks[2][i] = is_inland(draft->ground, from + i, sheet->height[to + i]);
        marks[3][i] = draft->flow[from + i] >= least;
    }
    NT_EACH_AT_ONCE(i, 0, NT_SHEET_SIDE) {
        sheet->point[0][to + i] = (uint8_t)marks[0][i];
        sheet->point[1][to + i] = (uint8_t)marks[1][i];
        sheet->is_inland[to + i] = (uint8_t)marks[2][i];
        sheet->is_drawn[to + i] =
            (uint8_t)(marks[3][i] & (draft->cells[from + i] >= LEAST_DRAWN_CELLS) &
                      nt_is_link(draft->receiver[from + i]));
        sheet->is_newborn[to + i] = draft->round[from + i] != 0;
        sheet->cells[to + i] = draft->cells[from + i];
        sheet->receiver[to + i] = draft->receiver[from + i];
    }
}

static bool has_channels(const nt_sheet_draft *draft)
{
    for (int row = NT_APRON; draft->has_channels && row < NT_DRAFT_SIDE - NT_APRON; row++) {
        for (int i = NT_APRON; i < NT_DRAFT_SIDE - NT_APRON; i += NT_LANES) {
            const int cell = row * NT_DRAFT_SIDE + i;
            if (nt_any((nt_load(&draft->channel[cell]) != NT_NO_CHANNEL) |
                       (nt_load(&draft->channel_flow[cell]) != 0) |
                       (nt_load(&draft->channel_depth[cell]) != 0))) {
                return true;
            }
        }
    }
    return false;
}

static void publish(const nt_sheet_draft *draft, nt_sheet *sheet)
{
    sheet->has_channels = has_channels(draft);
    for (int row = 0; row < NT_SHEET_SIDE; row++) {
        publish_row(draft, sheet, row);
        const int from = (row + NT_APRON) * NT_DRAFT_SIDE + NT_APRON;
        const int to = row * NT_SHEET_SIDE;
        const size_t size = sheet->has_channels ? NT_SHEET_SIDE * sizeof(float) : 0;
        memcpy(&sheet->channel[to], &draft->channel[from], size);
        memcpy(&sheet->channel_depth[to], &draft->channel_depth[from], size);
        memcpy(&sheet->channel_flow[to], &draft->channel_flow[from], size);
    }
}

const nt_draft_publisher NT_ISA_NAME(nt_publish_draft) = publish;
