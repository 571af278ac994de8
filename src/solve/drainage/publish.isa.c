/* From a draft to its sheet. */
#include "draft.h"
#include "sheet_channels.h"

/* Whether a pixel's own ground, whatever detail it adds, will stand above half of this height. */
NT_INLINE bool is_inland(const float *ground, int cell, float height)
{
    const nt_extremes around = nt_extremes_around(ground, cell);
    return around.lowest - 2 * (around.highest - around.lowest) > 0.55F * height + 1;
}

/* The sheet's own, that the draft has. */
NT_INLINE nt_span sheet_columns(const nt_sheet_draft *draft)
{
    return (nt_span){nt_draft_columns(draft).first, nt_draft_columns(draft).end - 2 * NT_HALO};
}

static void add_relief(const nt_sheet_draft *draft, int from, float size, float *heights)
{
    const float scale = draft->scale;
    _Alignas(64) float cells[NT_SHEET_SIDE], is_dry[NT_SHEET_SIDE];
    NT_EACH_IN(i, sheet_columns(draft)) {
        cells[i] = draft->cells[from + i];
        is_dry[i] = draft->depth[from + i] > 0 ? 0.0F : 1.0F;
    }
    NT_EACH_IN(i, sheet_columns(draft)) {
        const float relief =
            nt_relief_to_come(nt_added_steepness(draft, from + i), draft->hidden[from + i],
                              draft->hardness[from + i] / nt_hard_share(size),
                              draft->creep[from + i], size - draft->floodplain[from + i], cells[i],
                              draft->ground[from + i] - heights[i], scale);
        heights[i] += is_dry[i] * relief;
    }
}

static void publish_row(const nt_sheet_draft *draft, nt_sheet *sheet, int row)
{
    const int from = (row + NT_HALO) * NT_DRAFT_SIDE + NT_HALO;
    const int to = row * NT_SHEET_SIDE;
    const float size = sheet->cell_size[row];
    const float per_metre = 1 / nt_floodplain_unit(size, draft->scale);
    NT_EACH_IN(i, sheet_columns(draft)) {
        sheet->surface[to + i] = draft->surface[from + i];
        sheet->depth[to + i] = draft->depth[from + i];
        sheet->height[to + i] = nt_bed(draft->surface[from + i], draft->depth[from + i]);
        sheet->ground[to + i] = draft->ground[from + i];
        sheet->flow[to + i] = draft->flow[from + i];
        sheet->floodplain[to + i] = per_metre * draft->floodplain[from + i];
    }
    if (draft->starts_streams) {
        add_relief(draft, from, size, &sheet->height[to]);
    }
    const float least = nt_least_stream(draft->scale);
    _Alignas(64) int32_t marks[4][NT_SHEET_SIDE];
    NT_EACH_IN(i, sheet_columns(draft)) {
        marks[0][i] = (int32_t)nt_within(256 * draft->point[0][from + i], 0, 255);
        marks[1][i] = (int32_t)nt_within(256 * draft->point[1][from + i], 0, 255);
        marks[2][i] = is_inland(draft->ground, from + i, sheet->height[to + i]);
        marks[3][i] = draft->flow[from + i] >= least;
    }
    NT_EACH_IN(i, sheet_columns(draft)) {
        sheet->point[0][to + i] = (uint8_t)marks[0][i];
        sheet->point[1][to + i] = (uint8_t)marks[1][i];
        sheet->is_inland[to + i] = (uint8_t)marks[2][i] | draft->is_inland[from + i];
        sheet->is_drawn[to + i] =
            (uint8_t)(marks[3][i] & (draft->cells[from + i] >= NT_LEAST_DRAWN_CELLS) &
                      nt_is_link(draft->receiver[from + i]));
        sheet->is_newborn[to + i] = draft->round[from + i] != 0;
        sheet->cells[to + i] = draft->cells[from + i];
        sheet->receiver[to + i] = draft->receiver[from + i];
    }
}

static void publish(const nt_sheet_draft *draft, nt_sheet *sheet)
{
    const nt_span columns = sheet_columns(draft);
    memcpy(sheet->cell_size, &draft->cell_size[NT_HALO], sizeof sheet->cell_size);
    sheet->has_channels = false;
    for (int row = draft->rows.first; row < draft->rows.end - 2 * NT_HALO; row++) {
        publish_row(draft, sheet, row);
        const int from = (row + NT_HALO) * NT_DRAFT_SIDE + NT_HALO + columns.first;
        if (draft->has_channels) {
            nt_put_channels(sheet, row * NT_SHEET_SIDE + columns.first, columns.end - columns.first,
                            &draft->channel[from], &draft->channel_depth[from],
                            &draft->channel_flow[from]);
        }
    }
}

const nt_draft_publisher NT_ISA_NAME(nt_publish_draft) = publish;
