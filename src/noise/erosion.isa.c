/* The kernel of eroded fractals: takes a block's pixels through the steps of gullies.h. */
#include "fades.h"
#include "gullies.h"

enum { BASE_OCTAVES = 2 };

/* Each step of gullies.h is a long chain of dependent operations. Taking one step for this many
 * rows before the next step lets the processor overlap the chains. */
enum { RUN = 16 };

/* Also leaves in the cache each corner's gradient, for a base octave, or else its random phase. */
NT_INLINE void find_corners_as(simplex_corners *found, octave_state *octave, bool base,
                               const nt_block_positions *positions, int i, kernel_variant variant)
{
    const nt_octave_lattice *lattice = &octave->view.lattice;
    const cell_position at = locate(&octave->view, positions, i, variant);
    const simplex around = simplex_around(&at, variant.dimensions);
    if (cache_missed(&octave->cache, &at, around.simplex_id, variant)) {
        nt_words hashes[4];
        hash_corners(hashes, &octave->view, &at, &around, variant);
        for (int corner = 0; corner <= variant.dimensions; corner++) {
            if (base) {
                octave->cache.corners[corner] =
                    random_gradient(lattice, hashes[corner], variant.dimensions);
            } else {
                octave->cache.corners[corner].xyz[0] = random_angle(lattice, hashes[corner]);
            }
        }
    }
    NT_UNROLL
    for (int corner = 0; corner <= variant.dimensions; corner++) {
        const vector3 d = found->offsets[corner] =
            offset_from(corner, &at, &around, variant.dimensions);
        found->attenuation[corner].value =
            nt_max(0.5F - dot(d.xyz, d.xyz, variant.dimensions), nt_splat(0));
        NT_EACH_AXIS(axis, 3) {
            found->attenuation[corner].slope[axis] = -2 * (float)lattice->frequency * d.xyz[axis];
        }
    }
}

NT_INLINE simplex_corners find_corners(octave_state *octave, bool base,
                                       const nt_block_positions *positions, int i, int dimensions)
{
    simplex_corners found;
    if (octave->view.lattice.in_floats) {
        find_corners_as(&found, octave, base, positions, i,
                        (kernel_variant){dimensions, true, true});
    } else {
        find_corners_as(&found, octave, base, positions, i,
                        (kernel_variant){dimensions, true, false});
    }
    return found;
}

/* Computes every octave for up to RUN rows, one vector wide. */
NT_INLINE void erode_run(const nt_erosion *erosion, octave_state *octaves,
                         const nt_block_positions *positions, int column, nt_span rows,
                         nt_channel *sum, int dimensions, int axes)
{
#define EACH_ROW(step)                                  \
    for (int row = rows.first; row < rows.end; row++) { \
        terrain *land = &run[row - rows.first];         \
        const int i = row * NT_BLOCK + column;          \
        (void)i;                                        \
        step;                                           \
    }
    terrain run[RUN];
    const nt_octave_lattice *first = &erosion->lattices[0];
    EACH_ROW(begin_terrain(land, positions, i, dimensions, axes));
    for (int k = 0; k < erosion->count; k++) {
        const nt_octave_lattice *lattice = &erosion->lattices[k];
        const nt_fades *fades = &erosion->fades[k];
        const float size = lattice->amplitude / first->amplitude;
        const float steepness = size * (float)(lattice->frequency / first->frequency);
        simplex_corners around;
        if (k < BASE_OCTAVES) {
            const float scale = erosion->simplex_scale;
            EACH_ROW(around = find_corners(&octaves[k], true, positions, i, dimensions);
                     add_base(land, &around, &octaves[k], fade_at(fades, i) * scale * size,
                              SLICE_GENTLENESS(dimensions) * scale * steepness, dimensions, axes));
        } else {
            EACH_ROW(find_contour(land, steepness, dimensions, axes));
            EACH_ROW(around = find_corners(&octaves[k], false, positions, i, dimensions);
                     blend_waves(land, &around, &octaves[k], dimensions, axes));
            EACH_ROW(normalise_wave(land, axes));
            EACH_ROW(cut_gullies(land, fade_at(fades, i) * size, steepness, dimensions, axes));
        }
        if (k == BASE_OCTAVES - 1) {
            EACH_ROW(set_exposure(land, dimensions, axes));
        }
    }
    EACH_ROW(nt_dual_store(sum, i, axes, nt_dual_scale(land->sum, nt_splat(first->amplitude))));
#undef EACH_ROW
}

NT_INLINE void erode_block(const nt_erosion *erosion, const nt_block_positions *positions,
                           nt_channel *sum, int dimensions, int axes)
{
    const nt_span rows = positions->block.rows;
    octave_state octaves[NT_MAX_ERODED_OCTAVES];
    for (int k = 0; k < erosion->count; k++) {
        octaves[k].view = view_of(&erosion->lattices[k], dimensions);
        clear_cache(&octaves[k].cache);
    }
    for (int column = 0; column < NT_BLOCK; column += NT_LANES) {
        for (int row = rows.first; row < rows.end; row += RUN) {
            const nt_span run = {row, row + RUN < rows.end ? row + RUN : rows.end};
            erode_run(erosion, octaves, positions, column, run, sum, dimensions, axes);
        }
    }
}

static void erode(const nt_erosion *erosion, const nt_block_positions *positions, nt_channel *sum)
{
    if (positions->dimensions == 2 && positions->block.slopes) {
        erode_block(erosion, positions, sum, 2, 2);
    } else if (positions->dimensions == 2) {
        erode_block(erosion, positions, sum, 2, 0);
    } else if (positions->block.slopes) {
        erode_block(erosion, positions, sum, 3, 3);
    } else {
        erode_block(erosion, positions, sum, 3, 0);
    }
}

const nt_erosion_kernel NT_ISA_NAME(nt_erode) = erode;
