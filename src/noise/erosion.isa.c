/* Eroded terrain: two octaves of simplex noise, cut by octaves of gullies.
 *
 * Gullies are stripes that run down the slope. Their walls turn the slope aside, so the next, finer
 * stripes run down those walls, and the pattern branches as rivers do. The slope that steers them
 * is a field in its own right, carried with its derivatives, so the result's are exact.
 * docs/maths.md has the formulas, and the constants were chosen by eye. */
#include "kernels.h"
#include "simplex.h"

enum { BASE_OCTAVES = 2 };

#define STRIPES_PER_CELL 0.85F
#define FORK_SOFTNESS 0.08F  /* stripes fade where the corners' waves cancel to less than this */
#define CREST_ROUNDING 0.18F /* of ridges and gully floors */
#define STEERING 5.0F        /* the slope of a gully's wall, per cell and unit of amplitude */
#define WALL_SOFTNESS 0.7F   /* walls steer more gently than they slope, lest stripes kink */
#define RECOVERY 0.5F        /* of sheltered ground, with each octave */
#define CREST_SHELTER 0.4F   /* how far ridges and floors are spared by finer gullies */
#define LEVEL_SLOPE 1.4F     /* gullies fade on ground flatter than this */
#define LEAST_EXPOSURE 0.15F /* at first, so that no summit is a bare dome */
#define PROFILE_SOFTNESS 1.25F

/* A slice through simplex noise in space is this much gentler than the noise on the plane. */
#define SLICE_GENTLENESS(dimensions) ((dimensions) == 3 ? 1.6F : 1)

/* Each step is a long chain of dependent operations. Taking it for a run of rows before the next
 * lets the processor overlap them. */
enum { RUN = 16 };

typedef struct {
    nt_dual xyz[3];
} dual_vector;

typedef struct {
    lattice_view view;
    corner_cache cache;
} octave_state;

/* A simplex's corners, as its points see them. */
typedef struct {
    vector3 offsets[4];
    nt_dual attenuation[4]; /* max(0, 1/2 - |d|²); its slopes hold only where it is not 0 */
} simplex_corners;

typedef struct {
    nt_dual sum;        /* in amplitudes of the first octave */
    dual_vector uphill; /* per cell of the first octave */
    nt_dual exposure;   /* from 0 to 1: how far the next gullies cut */
    nt_dual profile;    /* from -1 in a gully to 1 on a ridge: what sheltered ground gets instead */
    dual_vector up, contour;
    nt_dual wave[2]; /* cosine and sine */
} terrain;

/* Assigns the value and the slopes that are wanted, so that the others are never computed. */
NT_INLINE void assign(nt_dual *to, nt_dual x, int axes)
{
    to->value = x.value;
    NT_EACH_AXIS(axis, axes) {
        to->slope[axis] = x.slope[axis];
    }
}

NT_INLINE nt_dual square(nt_dual x)
{
    return nt_dual_chain(x, x.value * x.value, 2 * x.value);
}

/* 1 / sqrt(squared + softness²) */
NT_INLINE nt_dual soft_inverse_root(nt_dual squared, float softness)
{
    nt_floats inverse = 1 / nt_sqrt(squared.value + softness * softness);
    return nt_dual_chain(squared, inverse, -0.5F * inverse * inverse * inverse);
}

/* x / sqrt(x² + softness²): a smooth sign. */
NT_INLINE nt_dual soft_sign(nt_dual x, float softness)
{
    return nt_dual_multiply(x, soft_inverse_root(square(x), softness));
}

NT_INLINE nt_dual squared_length(dual_vector v, int dimensions)
{
    nt_dual sum = nt_dual_add(square(v.xyz[0]), square(v.xyz[1]));
    return dimensions == 3 ? nt_dual_add(sum, square(v.xyz[2])) : sum;
}

/* up x v, which runs along the contour. */
NT_INLINE dual_vector cross_up(dual_vector up, dual_vector v, int dimensions)
{
    if (dimensions == 2) {
        return (dual_vector){{nt_dual_scale(v.xyz[1], nt_splat(-1)), v.xyz[0]}};
    }
    dual_vector product;
    NT_EACH_AXIS(axis, 3) {
        const int a = (axis + 1) % 3;
        const int b = (axis + 2) % 3;
        product.xyz[axis] = nt_dual_subtract(nt_dual_multiply(up.xyz[a], v.xyz[b]),
                                             nt_dual_multiply(up.xyz[b], v.xyz[a]));
    }
    return product;
}

/* Leaves in the memo the corners' gradients for the base, and their bearings for gullies. */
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

NT_INLINE void begin_terrain(terrain *land, const nt_block_positions *positions, int i,
                             int dimensions, int axes)
{
    assign(&land->sum, nt_dual_constant(0), axes);
    NT_EACH_AXIS(axis, dimensions) {
        /* On the sphere, up is the offset from its centre over its radius. The plane ignores it. */
        const float curvature = (float)positions->sphere.curvature;
        const float anchor = (float)(positions->anchor[axis][0] - positions->sphere.centre[axis]);
        nt_floats x = anchor + nt_load(&positions->rounded_offset[axis].at[i]);
        nt_dual up = {.value = curvature * x};
        up.slope[axis] = nt_splat(curvature);
        assign(&land->up.xyz[axis], up, axes);
        assign(&land->uphill.xyz[axis], nt_dual_constant(0), axes);
    }
}

/* Adds an octave of simplex noise, and `steepness` times its gradient per cell. */
NT_INLINE void add_base(terrain *land, const simplex_corners *around, const octave_state *octave,
                        float amplitude, float steepness, int dimensions, int axes)
{
    const float frequency = (float)octave->view.lattice.frequency;
    for (int corner = 0; corner <= dimensions; corner++) {
        const nt_floats *g = octave->cache.corners[corner].xyz;
        const nt_floats *d = around->offsets[corner].xyz;
        const nt_dual t = around->attenuation[corner];
        const nt_dual ramp = {dot(g, d, dimensions),
                              {frequency * g[0], frequency * g[1], frequency * g[2]}};
        const nt_dual cube = nt_dual_multiply(square(t), t);
        const nt_dual surflet = nt_dual_multiply(cube, nt_dual_multiply(t, ramp));
        assign(&land->sum, nt_dual_add(land->sum, nt_dual_scale(surflet, nt_splat(amplitude))),
               axes);
        NT_EACH_AXIS(axis, dimensions) {
            /* The gradient of t^4 (g . d) is t^3 (t g - 8 (g . d) d). */
            nt_dual radial = nt_dual_scale(ramp, 8 * d[axis]);
            radial.slope[axis] += 8 * frequency * ramp.value;
            nt_dual slope = nt_dual_multiply(nt_dual_scale(cube, nt_splat(steepness)),
                                             nt_dual_subtract(nt_dual_scale(t, g[axis]), radial));
            assign(&land->uphill.xyz[axis], nt_dual_add(land->uphill.xyz[axis], slope), axes);
        }
    }
}

/* After the base: level ground is sheltered, and there the gullies only heighten what it was. */
NT_INLINE void set_exposure(terrain *land, int dimensions, int axes)
{
    const nt_dual steep = squared_length(cross_up(land->up, land->uphill, dimensions), dimensions);
    const nt_dual sloping = nt_dual_multiply(steep, square(soft_inverse_root(steep, LEVEL_SLOPE)));
    assign(&land->exposure, nt_dual_affine(sloping, 1 - LEAST_EXPOSURE, LEAST_EXPOSURE), axes);
    assign(&land->profile, soft_sign(land->sum, PROFILE_SOFTNESS), axes);
}

/* Where the slope is slight beside the octave's own, its direction is unsteady. There the contour
 * shrinks, and stripes turn into blots. */
NT_INLINE void find_contour(terrain *land, float steepness, int dimensions, int axes)
{
    const dual_vector contour = cross_up(land->up, land->uphill, dimensions);
    const nt_dual unit = soft_inverse_root(squared_length(contour, dimensions),
                                           steepness > LEVEL_SLOPE ? steepness : LEVEL_SLOPE);
    NT_EACH_AXIS(axis, dimensions) {
        assign(&land->contour.xyz[axis], nt_dual_multiply(contour.xyz[axis], unit), axes);
    }
}

/* Each corner has a wave along the contour, with a phase of its own. */
NT_INLINE void blend_waves(terrain *land, const simplex_corners *around, const octave_state *octave,
                           int dimensions, int axes)
{
    const float frequency = (float)octave->view.lattice.frequency;
    nt_dual wave[2] = {0};
    NT_UNROLL
    for (int corner = 0; corner <= dimensions; corner++) {
        nt_dual turns = {.value = octave->cache.corners[corner].xyz[0]};
        NT_EACH_AXIS(axis, dimensions) {
            const nt_dual rate = nt_dual_scale(land->contour.xyz[axis], nt_splat(STRIPES_PER_CELL));
            turns = nt_dual_add(turns, nt_dual_scale(rate, around->offsets[corner].xyz[axis]));
            turns.slope[axis] += frequency * rate.value;
        }
        const sine_cosine at = sincos_any_turns(turns.value);
        const nt_dual weight = square(around->attenuation[corner]);
        const nt_dual cosine = nt_dual_chain(turns, at.cosine, (float)(-2 * M_PI) * at.sine);
        const nt_dual sine = nt_dual_chain(turns, at.sine, (float)(2 * M_PI) * at.cosine);
        wave[0] = nt_dual_add(wave[0], nt_dual_multiply(weight, cosine));
        wave[1] = nt_dual_add(wave[1], nt_dual_multiply(weight, sine));
    }
    assign(&land->wave[0], wave[0], axes);
    assign(&land->wave[1], wave[1], axes);
}

NT_INLINE void normalise_wave(terrain *land, int axes)
{
    const nt_dual unit =
        soft_inverse_root(nt_dual_add(square(land->wave[0]), square(land->wave[1])), FORK_SOFTNESS);
    assign(&land->wave[0], nt_dual_multiply(land->wave[0], unit), axes);
    assign(&land->wave[1], nt_dual_multiply(land->wave[1], unit), axes);
}

NT_INLINE void cut_gullies(terrain *land, float amplitude, float steepness, int dimensions,
                           int axes)
{
    /* cos / (1 + (pi/2 - 1) |sin|) is close to a triangle wave: straight walls, sharp crests. */
    const float straightening = (float)(M_PI / 2 - 1);
    const nt_dual sine = land->wave[1];
    const nt_dual wall = soft_sign(sine, WALL_SOFTNESS);
    const nt_floats root = nt_sqrt(sine.value * sine.value + CREST_ROUNDING * CREST_ROUNDING);
    const nt_floats inverse = 1 / (1 + straightening * root);
    const nt_floats shrink = (1 + straightening * CREST_ROUNDING) * inverse;
    const nt_dual triangle = nt_dual_multiply(
        land->wave[0],
        nt_dual_chain(sine, shrink, -straightening * sine.value / root * shrink * inverse));

    const nt_dual exposure = land->exposure;
    const nt_dual change = nt_dual_multiply(exposure, nt_dual_subtract(triangle, land->profile));
    assign(&land->profile, nt_dual_add(land->profile, change), axes);
    assign(&land->sum, nt_dual_add(land->sum, nt_dual_scale(land->profile, nt_splat(amplitude))),
           axes);
    const nt_dual recovered =
        nt_dual_multiply(exposure, nt_dual_affine(exposure, -RECOVERY, 1 + RECOVERY));
    const nt_dual spared = nt_dual_affine(
        square(wall), CREST_SHELTER * (1 + WALL_SOFTNESS * WALL_SOFTNESS), 1 - CREST_SHELTER);
    assign(&land->exposure, nt_dual_multiply(recovered, spared), axes);
    const nt_dual fall =
        nt_dual_scale(nt_dual_multiply(exposure, wall), nt_splat(STEERING * steepness));
    NT_EACH_AXIS(axis, dimensions) {
        nt_dual *uphill = &land->uphill.xyz[axis];
        assign(uphill, nt_dual_subtract(*uphill, nt_dual_multiply(fall, land->contour.xyz[axis])),
               axes);
    }
}

/* One vector's width of up to RUN rows. */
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
        const float *fades = erosion->row_fades[k];
        const float size = lattice->amplitude / first->amplitude;
        const float steepness = size * (float)(lattice->frequency / first->frequency);
        simplex_corners around;
        if (k < BASE_OCTAVES) {
            const float scale = erosion->simplex_scale;
            EACH_ROW(around = find_corners(&octaves[k], true, positions, i, dimensions);
                     add_base(land, &around, &octaves[k], fades[row] * scale * size,
                              SLICE_GENTLENESS(dimensions) * scale * steepness, dimensions, axes));
        } else {
            EACH_ROW(find_contour(land, steepness, dimensions, axes));
            EACH_ROW(around = find_corners(&octaves[k], false, positions, i, dimensions);
                     blend_waves(land, &around, &octaves[k], dimensions, axes));
            EACH_ROW(normalise_wave(land, axes));
            EACH_ROW(cut_gullies(land, fades[row] * size, steepness, dimensions, axes));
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
