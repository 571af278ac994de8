/* Dunes lie on the drained land, and change none of its streams. Levels that start streams add them
 * to what pixels read, and finer ones inherit that. */
#include "coverage.h"
#include "draft.h"

/* From 0 to 1. The trade winds build them from the east, so their slip faces look west. */
static float dune_at(const nt_probe *probe, double spacing)
{
    const float sway = nt_feature_noise(probe, 4 * spacing, 1).value;
    const float kink = nt_feature_noise(probe, spacing, 2).value;
    const double waves = probe->at[0] / spacing + NT_DUNE_SWAY * sway + NT_DUNE_KINK * kink;
    const float part = (float)(waves - floor(waves));
    const float profile =
        nt_smaller(part / NT_SLIP_FACE, nt_eased((1 - part) / (1 - NT_SLIP_FACE)));
    return profile * (0.7F + 0.6F * kink);
}

static float tallest_at(const nt_sheet_draft *draft, int column, int row)
{
    if (draft->level == 0) {
        return draft->scratch[NT_INPUT_DUNES][row * NT_DRAFT_SIDE + column];
    }
    const float *near = &draft->samples[NT_INPUT_DUNES][row / 2 * NT_PARENTS_SIDE + column / 2];
    const float *far = near + (row % 2 ? NT_PARENTS_SIDE : -NT_PARENTS_SIDE);
    const int aside = column % 2 ? 1 : -1;
    return nt_between(nt_between(near[0], near[aside], 0.25F),
                      nt_between(far[0], far[aside], 0.25F), 0.25F);
}

void nt_add_dunes(const nt_sheet_draft *draft, const nt_problem *problem, nt_sheet *sheet)
{
    const double across = ldexp(NT_SHEET, draft->level);
    const double spacing = ldexp((double)NT_DUNE_CELLS / NT_SHEET,
                                 -nt_last_level(problem->ground.width, NT_FINEST_STREAM_CELL));
    const float shown = nt_ramp((float)(spacing * across), 2, 8);
    const float unit = nt_floodplain_unit(0, draft->scale);
    for (int row = draft->rows.first + NT_HALO; shown > 0 && row < draft->rows.end - NT_HALO;
         row++) {
        for (int column = draft->columns.first + NT_HALO; column < draft->columns.end - NT_HALO;
             column++) {
            const int cell = row * NT_DRAFT_SIDE + column;
            const float tallest = tallest_at(draft, column, row);
            if (tallest > 0 && draft->depth[cell] <= 0 &&
                draft->flow[cell] < nt_least_stream(draft->scale)) {
                const double u = ((double)(draft->origin[0] + column) + 0.5) / across;
                const nt_probe probe = {{draft->on_sphere ? u - floor(u) : u,
                                         ((double)(draft->origin[1] + row) + 0.5) / across},
                                        0,
                                        problem->seed};
                sheet->height[(row - NT_HALO) * NT_SHEET_SIDE + column - NT_HALO] +=
                    nt_smaller(tallest, NT_TALLEST_DUNE) *
                    nt_eased(1 - draft->floodplain[cell] / unit) * shown * dune_at(&probe, spacing);
            }
        }
    }
}
