/* Finds the level and the sheets that a block of pixels needs, and reads them one at a time. */
#include "coverage.h"
#include "sheets.h"

static bool in_one_sheet(const nt_block_cells *cells, int a, int b)
{
    return cells->sheet[0][a] == cells->sheet[0][b] && cells->sheet[1][a] == cells->sheet[1][b];
}

static bool lie_in_one_sheet(const nt_block_cells *cells, int first, int end)
{
    const size_t size = (size_t)(end - first - 1) * sizeof(int32_t);
    return memcmp(&cells->sheet[0][first], &cells->sheet[0][first + 1], size) == 0 &&
           memcmp(&cells->sheet[1][first], &cells->sheet[1][first + 1], size) == 0;
}

static int list_runs(const nt_pixels *pixels, nt_block_cells *cells)
{
    int count = 0;
    for (int row = pixels->rows.first; row < pixels->rows.end; row++) {
        const int end = row * NT_BLOCK + pixels->columns.end;
        for (int first = row * NT_BLOCK + pixels->columns.first, next; first < end; first = next) {
            next = lie_in_one_sheet(cells, first, end) ? end : first + 1;
            while (next < end && in_one_sheet(cells, first, next)) {
                next++;
            }
            cells->runs[count++] = (nt_run){(int16_t)first, (int16_t)next, false};
        }
    }
    return count;
}

/* Offshore, the lattice changes nothing so deep. */
static bool is_deep_sea(const nt_pixels *pixels, nt_run run)
{
    const float *ground = pixels->ground(pixels->context)->channels[0].at;
    for (int i = run.first; i < run.end; i++) {
        if (ground[i] > NT_DEEPEST_MOUTH) {
            return false;
        }
    }
    return true;
}

static void copy_ground(const nt_reading *read, nt_run run)
{
    const nt_samples *ground = read->pixels->ground(read->pixels->context);
    for (int channel = 0; channel < (read->pixels->slopes ? 3 : 1); channel++) {
        memcpy(&read->out->channels[channel].at[run.first],
               &ground->channels[channel].at[run.first],
               (size_t)(run.end - run.first) * sizeof(float));
    }
}

bool nt_is_offshore(const nt_sheet *parent, nt_address at)
{
    const int corner = (int)((at.y & 1) * NT_SHEET_SIDE + (at.x & 1)) * (NT_SHEET / 2);
    bool is_sea = true;
    for (int i = 0; !parent->is_offshore && is_sea && i < NT_SHEET / 2 * NT_SHEET / 2; i++) {
        const int cell =
            corner + (NT_HALO + i / (NT_SHEET / 2)) * NT_SHEET_SIDE + NT_HALO + i % (NT_SHEET / 2);
        is_sea = parent->receiver[cell] == NT_OUTLET && !parent->is_inland[cell];
    }
    return is_sea;
}

/* It builds only the sheets above that hold some land. */
static bool find_offshore(const nt_problem *problem, nt_address at, bool *is_offshore,
                          nt_error *error)
{
    nt_entry *built = nt_peek_solution(problem, at);
    *is_offshore = built != NULL && ((const nt_sheet *)nt_entry_value(built))->is_offshore;
    nt_entry_release(built);
    if (built != NULL || at.level == 0) {
        return true;
    }
    if (!find_offshore(problem, nt_above(at, 1), is_offshore, error)) {
        return false;
    }
    const nt_sheet *parent = *is_offshore ? NULL : nt_solution(problem, nt_above(at, 1), error);
    *is_offshore |= parent != NULL && nt_is_offshore(parent, at);
    return *is_offshore || parent != NULL;
}

/* Whether it is worth looking for deep sea that needs no sheet. One whose middle is land is not. */
static bool probe(const nt_problem *problem, nt_address at, nt_drainage_workspace *room,
                  nt_error *error)
{
    const nt_solution_key key = nt_solution_key_of(problem, at);
    if (memcmp(&key, &room->probed, sizeof key) == 0) {
        return true;
    }
    float ground[NT_BLOCK];
    const nt_patch middle = {nt_zoom_in_blocks(at.level),
                             at.x * NT_SHEET + NT_SHEET / 2,
                             at.y * NT_SHEET + NT_SHEET / 2,
                             NT_BLOCK,
                             .rows = 1,
                             .input_count = 1,
                             {ground}};
    bool is_offshore = false;
    if (!problem->sample(problem->context, &middle, error) ||
        (ground[0] < 0 && !find_offshore(problem, at, &is_offshore, error))) {
        return false;
    }
    room->probed = key;
    room->probed_offshore = is_offshore;
    return true;
}

/* Reads those of the runs that lie in the first one's sheet. */
static bool read_sheet(const nt_problem *problem, nt_drainage_workspace *room, int level,
                       nt_reading *read, nt_run *runs, int count, nt_error *error)
{
    static const nt_run_reader *const readers[] = {NT_LIST_PER_ISA(nt_interpolate_run)};
    const nt_block_cells *cells = read->cells;
    const nt_address at = {level, cells->sheet[0][runs->first], cells->sheet[1][runs->first]};
    const bool is_beyond = at.x == NT_NO_SHEET || at.y == NT_NO_SHEET;
    read->sheet = NULL;
    if (!is_beyond && !probe(problem, at, room, error)) {
        return false;
    }
    for (nt_run *run = runs; run < runs + count; run++) {
        if (!in_one_sheet(cells, runs->first, run->first)) {
            continue;
        }
        run->is_read = true;
        if (is_beyond || (room->probed_offshore && is_deep_sea(read->pixels, *run))) {
            if (read->quantity == NT_DRAINED_HEIGHT) {
                copy_ground(read, *run);
            }
        } else if (read->sheet != NULL || (read->sheet = nt_solution(problem, at, error)) != NULL) {
            (*readers[problem->isa])(read, *run);
        } else {
            return false;
        }
    }
    return true;
}

/* Columns that are not wanted become 0. */
bool nt_read_sheets(const nt_problem *problem, const nt_pixels *pixels, int quantity,
                    nt_samples *out, nt_error *error)
{
    static const nt_cell_finder *const finders[] = {NT_LIST_PER_ISA(nt_find_cells)};
    const int level = nt_level_for(problem, pixels->detail);
    const float across = ldexpf(NT_SHEET, level);
    nt_drainage_workspace *room = nt_workspace(problem, error);
    if (room == NULL) {
        return false;
    }
    nt_block_cells *cells = &room->cells;
    nt_reading read = {pixels,
                       cells,
                       (nt_drained_quantity)quantity,
                       out,
                       nt_landform_scale(problem->ground.width),
                       across,
                       .pixel_cells = across / (float)pixels->detail};
    for (int channel = 0; channel < (pixels->slopes ? 3 : 1); channel++) {
        memset(&out->channels[channel].at[pixels->rows.first * NT_BLOCK], 0,
               (size_t)(pixels->rows.end - pixels->rows.first) * NT_BLOCK * sizeof(float));
    }
    if (cells->serial != pixels->serial) { /* all drains of a field have one level there */
        (*finders[problem->isa])(pixels, problem->ground.surface, level, cells);
        cells->run_count = list_runs(pixels, cells);
        cells->serial = pixels->serial;
    }
    const int count = cells->run_count;
    for (int k = 0; k < count; k++) {
        cells->runs[k].is_read = false;
    }
    for (int k = 0; k < count; k++) {
        if (!cells->runs[k].is_read &&
            !read_sheet(problem, room, level, &read, &cells->runs[k], count - k, error)) {
            return false;
        }
    }
    return true;
}
