/* A watershed of any values, flooded from the top down, in which only persistent hills stay apart
 * (Edelsbrunner, Letscher and Zomorodian, "Topological persistence and simplification", 2002). */
#include "survey.h"

#include <string.h>

enum { GRADES = 1 << 14 };

static int grade_of(float value, float highest)
{
    return (int)((GRADES - 1) * (1 - value / highest));
}

/* A counting sort of the cells above 0, the highest first. Returns how many there are. */
static int sort_cells(nt_survey *survey, const float *values)
{
    int32_t *starts = memset(survey->counts, 0, sizeof(int32_t[GRADES + 1]));
    float highest = 0;
    for (int i = 0; i < NT_SURVEY_CELLS; i++) {
        highest = values[i] > highest ? values[i] : highest;
    }
    for (int i = 0; i < NT_SURVEY_CELLS; i++) {
        if (values[i] > 0) {
            starts[grade_of(values[i], highest) + 1]++;
        }
    }
    for (int grade = 0; grade < GRADES; grade++) {
        starts[grade + 1] += starts[grade];
    }
    for (int i = 0; i < NT_SURVEY_CELLS; i++) {
        if (values[i] > 0) {
            survey->order[starts[grade_of(values[i], highest)]++] = i;
        }
    }
    return starts[GRADES];
}

/* Union-find's `find`, with path halving. */
static int top_of(int32_t *links, int cell)
{
    while (links[cell] != cell) {
        cell = links[cell] = links[links[cell]];
    }
    return cell;
}

static int list_flooded_beside(const nt_survey *survey, int cell, int found[4])
{
    static const int steps[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    int count = 0;
    for (int k = 0; k < 4; k++) {
        found[count] = nt_cell_beside(survey->all, cell, steps[k][0], steps[k][1]);
        count += found[count] >= 0 && survey->links[found[count]] >= 0;
    }
    return count;
}

void nt_divide_hills(nt_survey *survey, const float *values, float pass_share, int least_cells)
{
    const int count = sort_cells(survey, values);
    int32_t *links = memset(survey->links, -1, sizeof survey->links);
    int32_t *sizes = memset(survey->counts, 0, sizeof survey->counts);
    for (const int32_t *cell = survey->order; cell < survey->order + count; cell++) {
        int beside[4];
        const int flooded = list_flooded_beside(survey, *cell, beside);
        int uphill = flooded > 0 ? beside[0] : *cell;
        for (int k = 1; k < flooded; k++) {
            uphill = values[beside[k]] > values[uphill] ? beside[k] : uphill;
        }
        links[*cell] = uphill;
        sizes[top_of(links, *cell)]++;
        for (int k = 0; k < flooded; k++) {
            const int own = top_of(links, *cell);
            const int other = top_of(links, beside[k]);
            const int lower = values[own] < values[other] ? own : other;
            const int higher = own + other - lower;
            if (own != other &&
                (values[*cell] > pass_share * values[lower] || sizes[lower] < least_cells)) {
                links[lower] = higher;
                sizes[higher] += sizes[lower];
            }
        }
    }
    for (const int32_t *cell = survey->order; cell < survey->order + count; cell++) {
        links[*cell] = top_of(links, *cell);
    }
}
