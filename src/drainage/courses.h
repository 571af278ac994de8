/* The ways that one row of a level's streams take through the cells of the next.
 *
 * A stream cell's point stays in one of its four children. Its link to the next gains up to two
 * more: an exit among its own children, and an entry among its receiver's. */
#ifndef NOISETILE_DRAINAGE_COURSES_H
#define NOISETILE_DRAINAGE_COURSES_H

#include "draft.h"

/* The stops of a course. Some may lie in one cell. */
enum { NT_START, NT_EXIT, NT_ENTRY, NT_END };

typedef float nt_course_floats[NT_PARENTS_SIDE];
typedef int32_t nt_course_ints[NT_PARENTS_SIDE];

/* Each array has an item for each course. */
typedef struct {
    _Alignas(64) nt_course_ints cell[NT_END + 1]; /* of the draft */
    nt_course_floats point[NT_END][2], surface[NT_END], bed[NT_END];
    nt_course_floats flow, floodplain;
    nt_course_ints cells, in_lake, is_level;
    int count;
} nt_courses;

NT_INLINE int nt_parent_cell(const nt_sheet_draft *draft, int column, int row)
{
    return draft->corner + row * NT_SHEET_SIDE + column;
}

NT_INLINE int nt_first_child(int column, int row)
{
    return 2 * (row * NT_DRAFT_SIDE + column);
}

/* A row's courses need the knots of its own parents, and of the rows on each side. */
typedef struct {
    void (*find_knots)(nt_sheet_draft *draft, int row);
    void (*plot)(const nt_sheet_draft *draft, int row, nt_courses *courses);
} nt_course_plotter;

NT_DECLARE_PER_ISA(nt_course_plotter, nt_course_passes);

#endif
