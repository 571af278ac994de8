/* The links of the streams that a map shows. */
#include "coverage.h"
#include "reading.h"

enum { BUFFER_CELLS = 12 }; /* a cell is at least 0.625 pixels wide */

typedef struct {
    const nt_land *land;
    const nt_sheet *sheet;
    nt_sheet_address address;
} placed_sheet;

static void locate_end(const placed_sheet *in, int cell, double at[2])
{
    const int64_t across = (int64_t)NT_SHEET << in->address.level;
    const int64_t x = in->address.x * NT_SHEET + cell % NT_SHEET_SIDE - NT_APRON;
    const int64_t y = in->address.y * NT_SHEET + cell / NT_SHEET_SIDE - NT_APRON;
    at[0] = ((double)x + nt_point_in(in->sheet, cell).x) / (double)across;
    at[1] = ((double)y + nt_point_in(in->sheet, cell).y) / (double)across;
}

static nt_stream_link link_from(const placed_sheet *in, int cell, float scale)
{
    const nt_sheet *sheet = in->sheet;
    const int to = cell + nt_offset(sheet->receiver[cell], NT_SHEET_SIDE);
    nt_stream_link link = {
        .flow = nt_square_kilometres(sheet->flow[cell]),
        .width = 2 * nt_tidal_half_width(sheet->flow[cell], sheet->surface[cell], scale)};
    locate_end(in, cell, link.ends[0]);
    locate_end(in, to, link.ends[1]);
    return link;
}

/* The sheet's own columns or rows from `from` to `to`, and at either end of those the buffer. */
static nt_span cells_of(int64_t sheet, nt_sheet_span sheets, int level, double from, double to)
{
    const double first = (ldexp(from, level) - (double)sheet) * NT_SHEET;
    const double end = (ldexp(to, level) - (double)sheet) * NT_SHEET + 1;
    return (nt_span){NT_APRON + (int)fmax(first, 0) - (sheet == sheets.first) * BUFFER_CELLS,
                     NT_APRON + (int)fmin(end, NT_SHEET) + (sheet == sheets.last) * BUFFER_CELLS};
}

bool nt_list_streams(nt_drainer *drainer, const nt_land *land, const double box[4], double detail,
                     nt_buffer *links, nt_error *error)
{
    const int level = nt_level_for(land, detail);
    const float scale = nt_landform_scale(land->ground.width);
    const nt_sheet_span across =
        nt_sheets_between(land, level, 0, box[0], nextafter(box[2], box[0]));
    const nt_sheet_span down = nt_sheets_between(land, level, 1, box[1], nextafter(box[3], box[1]));
    for (int64_t y = down.first; y <= down.last; y++) {
        for (int64_t x = across.first; x <= across.last; x++) {
            placed_sheet in = {land, .address = {level, x, y}};
            if ((in.sheet = nt_get_sheet(drainer, land, in.address, error)) == NULL) {
                return false;
            }
            const nt_span columns = cells_of(x, across, level, box[0], box[2]);
            const nt_span rows = cells_of(y, down, level, box[1], box[3]);
            for (int row = rows.first; row < rows.end; row++) {
                for (int column = columns.first; column < columns.end; column++) {
                    if (in.sheet->is_drawn[row * NT_SHEET_SIDE + column]) {
                        const nt_stream_link link =
                            link_from(&in, row * NT_SHEET_SIDE + column, scale);
                        nt_append(links, &link, sizeof link);
                    }
                }
            }
        }
    }
    return !links->failed || nt_fail_memory(error);
}
