/* The network of one level as a whole, and the way into it from finer ones. */
#include "coverage.h"
#include "sheets.h"

bool nt_read_network(const nt_problem *problem, int level, nt_network_cell *cells, nt_error *error)
{
    const float least_flow = nt_least_stream(nt_landform_scale(problem->ground.width));
    const int sheets = 1 << level;
    for (int k = 0; k < sheets * sheets; k++) {
        const nt_address at = {level, k % sheets, k / sheets};
        const nt_sheet *sheet = nt_solution(problem, at, error);
        if (sheet == NULL) {
            return false;
        }
        for (int row = 0; row < NT_SHEET; row++) {
            nt_network_cell *to = &cells[((at.y * NT_SHEET + row) * sheets + at.x) * NT_SHEET];
            for (int column = 0; column < NT_SHEET; column++) {
                const int i = (row + NT_HALO) * NT_SHEET_SIDE + column + NT_HALO;
                const int way = sheet->receiver[i];
                to[column] = (nt_network_cell){sheet->flow[i],
                                               {(int8_t)nt_step_x[way], (int8_t)nt_step_y[way]},
                                               {sheet->point[0][i], sheet->point[1][i]},
                                               sheet->cells[i],
                                               sheet->flow[i] >= least_flow};
            }
        }
    }
    return true;
}

/* New links lead to an inherited one within a few cells, and so within the halo. That lies in one
 * of the two cells of the link that it came from, so the level above can carry on from there. */
bool nt_follow_water(const nt_problem *problem, int level, nt_water_trail *trail, nt_error *error)
{
    const int finest = nt_last_level(problem->ground.width, NT_FINEST_STREAM_CELL);
    const int shown = nt_level_for(problem, trail->detail);
    for (int own = shown < finest ? shown : finest; own > level && !trail->has_ended; own--) {
        const double across = ldexp(NT_SHEET, own);
        const int64_t x = (int64_t)floor(trail->at[0] * across);
        const int64_t y = (int64_t)floor(fmin(fmax(trail->at[1] * across, 0), across - 1));
        const nt_address at = {own, (int64_t)floor((double)x / NT_SHEET), y / NT_SHEET};
        const nt_sheet *sheet = nt_solution(problem, at, error);
        if (sheet == NULL) {
            return false;
        }
        int cell =
            (int)((y - at.y * NT_SHEET + NT_HALO) * NT_SHEET_SIDE + x - at.x * NT_SHEET + NT_HALO);
        for (; nt_is_link(sheet->receiver[cell]) && sheet->is_newborn[cell];
             cell += nt_offset(sheet->receiver[cell], NT_SHEET_SIDE)) {
            trail->at[0] += nt_step_x[sheet->receiver[cell]] / across;
            trail->at[1] += nt_step_y[sheet->receiver[cell]] / across;
        }
        trail->has_ended = !nt_is_link(sheet->receiver[cell]) && !sheet->is_inland[cell];
    }
    return true;
}
