/* One tree or boulder from above, and its shadow, under the sun of lighting.h. Lengths are in its
 * own radii, from its foot, to the east and south. */
#include "noise/lattice_hash.h"
#include "overlay.h"

#define DIAGONAL 0.70710678F /* each part of a unit step along the sun's rays, seen from above */

#define SHADOW_THICKNESS 0.4F /* added to the silhouette, since the sun looks down on it */
#define BRIGHTENING 1.1F      /* of its colour, for the same reason as `gain` */
#define SHADOW_DEPTH 0.85F    /* the share of sunlight that it stops */
#define PENUMBRA 0.12F
#define LEAST_SUN 0.25F /* of level ground's: things stand up into the light on a shaded slope */

/* By eye, but for `gain`. */
typedef struct {
    float waist, rise; /* the height at which it is widest, and from there to its top */
    float ragged;      /* how far noise moves its outline */
    float bumps;       /* how much noise tilts its surface */
    float mottling;    /* and darkens its hollows */
    float tint;        /* how much one differs from the next */
    float gain;        /* on its sunlight, fitted to give a stand back what its shadows take */
} look;

static const look looks[] = {
    [NT_THING_CROWN] = {1.0F, 0.9F, 0.30F, 0.27F, 0.42F, 0.15F, 1.35F},
    [NT_THING_CONE] = {0.4F, 2.9F, 0.36F, 0.26F, 0.42F, 0.12F, 1.7F},
    [NT_THING_ROCK] = {0.1F, 1.0F, 0.14F, 0.12F, 0.13F, 0.08F, 1.25F},
};

enum { FACETS = 7, MOST_OCTAVES = 6, SHADOW_OCTAVES = 3 };

typedef struct {
    nt_overlay *overlay;
    nt_thing_shape shape;
    look look;
    uint32_t dice;
    float offset[2], per_offset; /* its own, and the radii in a unit of those */
    float radius;                /* in metres */
    float pixel;                 /* in radii */
    float fade, sun;
    float rgb[3];
    float facets[FACETS][3]; /* a rock's height is the least of [2] - [0] x - [1] y */
} figure;

typedef struct {
    nt_floats x, y;
} points;

/* A value, how it falls towards the sun, and its finer parts alone. */
typedef struct {
    nt_floats value, facing, speckle;
} relief;

/* From -1 to 1. */
NT_INLINE float draw_for(uint32_t dice, uint32_t purpose)
{
    return 2 * as_turns(scramble((nt_words){0} + dice + purpose * 0x9e3779b9U))[0];
}

/* Value noise from -1 to 1, and its slope along `way`. */
NT_INLINE relief value_noise(points at, const float way[2], uint32_t key)
{
    const uint32_t right = 0xa54ff53bU;
    const uint32_t down = 0x510e527fU;
    const points cell = {nt_round(at.x - 0.5F), nt_round(at.y - 0.5F)};
    const nt_words hash = (nt_words)NT_CONVERT(nt_ints, cell.x) * right +
                          (nt_words)NT_CONVERT(nt_ints, cell.y) * down + key;
    const nt_floats a = as_turns(scramble(hash));
    const nt_floats b = as_turns(scramble(hash + right)) - a;
    const nt_floats c = as_turns(scramble(hash + down)) - a;
    const nt_floats d = as_turns(scramble(hash + right + down)) - a - b - c;
    const points t = {at.x - cell.x, at.y - cell.y};
    const points s = {t.x * t.x * (3 - 2 * t.x), t.y * t.y * (3 - 2 * t.y)};
    return (relief){
        2 * (a + b * s.x + (c + d * s.x) * s.y),
        12 * (way[0] * t.x * (1 - t.x) * (b + d * s.y) + way[1] * t.y * (1 - t.y) * (c + d * s.x)),
        {0}};
}

/* Boughs, twigs and leaves: each octave is turned, and fades in as its cells pass a pixel. */
NT_INLINE relief foliage(const figure *it, points at, int octaves)
{
    const float turn[] = {0.8F, 0.6F};
    const float lacunarity = 2.2F;
    const float gain = 0.72F;
    float way[] = {DIAGONAL, DIAGONAL};
    float frequency = 1.8F;
    float amplitude = 1;
    relief sum = {0};
    for (int i = 0; i < octaves && frequency * it->pixel < 1; i++) {
        const float spare = 2 - 2 * frequency * it->pixel;
        const float weight = spare < 1 ? spare : 1;
        const points cell = {frequency * at.x + draw_for(it->dice, 0), frequency * at.y + 0.3F};
        const relief own = value_noise(cell, way, it->dice + (uint32_t)i);
        sum.value += weight * amplitude * own.value;
        sum.speckle += weight * (1.2F - amplitude) * own.value;
        sum.facing += weight * own.facing;
        at = (points){turn[0] * at.x - turn[1] * at.y, turn[1] * at.x + turn[0] * at.y};
        const float east = turn[0] * way[0] - turn[1] * way[1];
        way[1] = turn[1] * way[0] + turn[0] * way[1];
        way[0] = east;
        frequency *= lacunarity;
        amplitude *= gain;
    }
    return sum;
}

/* The share of a pixel that lies inside an outline, from how far its centre does. Any `blur`
 * lies inside the outline. */
NT_INLINE nt_floats coverage(const figure *it, nt_floats inside, float blur)
{
    return it->fade * nt_clamp((inside + it->pixel / 2) / (it->pixel + blur), 0, 1);
}

NT_INLINE void blend(nt_channel *channel, int pixel, nt_floats share, nt_floats value)
{
    nt_store(&channel->at[pixel], (1 - share) * nt_load(&channel->at[pixel]) + share * value);
}

/* ---- Its shadow: that of its silhouette, standing square to the sun ---- */

NT_INLINE void cast_shadow(const figure *it, points at, int pixel)
{
    const look *own = &it->look;
    const nt_floats behind = DIAGONAL * (at.x + at.y);
    const nt_floats aside = DIAGONAL * (at.x - at.y);
    const nt_floats up = nt_load(&it->overlay->tops.at[pixel]) / it->radius + behind - own->waist;
    const nt_floats along = up / (own->rise + SHADOW_THICKNESS);
    const nt_floats away = it->shape == NT_THING_CONE ? nt_abs(aside) + nt_abs(along)
                                                      : nt_sqrt(aside * aside + along * along);
    const nt_ints near = (away < 1 + own->ragged + it->pixel) & (behind > 0);
    if (nt_any(near)) {
        const nt_floats noise = foliage(it, (points){aside, up}, SHADOW_OCTAVES).value;
        const nt_floats inside = 1 + own->ragged * nt_clamp(noise, -1, 1) - away;
        const nt_floats shade =
            nt_where(near, SHADOW_DEPTH * coverage(it, inside, PENUMBRA + it->pixel / 2));
        blend(&it->overlay->sun, pixel, shade, nt_splat(0));
        blend(&it->overlay->own_sun, pixel, shade, nt_splat(0));
    }
}

/* ---- Its body ---- */

/* The height of a convex block with a flat top, as a share of its rise. It is 0 at the outline. */
NT_INLINE relief rock_at(const figure *it, points at)
{
    relief top = {.value = nt_splat(INFINITY)};
    for (int i = 0; i < FACETS; i++) {
        const float *facet = it->facets[i];
        const nt_floats height = facet[2] - facet[0] * at.x - facet[1] * at.y;
        top.facing =
            nt_select(height < top.value, nt_splat(-DIAGONAL * (facet[0] + facet[1])), top.facing);
        top.value = nt_min(top.value, height);
    }
    return top;
}

NT_INLINE void draw_body(const figure *it, points at, int pixel)
{
    const look *own = &it->look;
    const nt_floats away = nt_sqrt(at.x * at.x + at.y * at.y) + 0x1p-10F;
    if (!nt_any(away < 1 + own->ragged + it->pixel)) {
        return;
    }
    /* A conifer's boughs radiate, so its noise changes faster round it than outwards. */
    const nt_floats zoom = it->shape == NT_THING_CONE ? 0.9F + 0.9F / (away + 0.15F) : nt_splat(1);
    const relief noise = foliage(it, (points){zoom * at.x, zoom * at.y}, MOST_OCTAVES);
    const nt_floats edge = 1 + own->ragged * nt_clamp(noise.value, -1, 1);
    const nt_floats sunward = -DIAGONAL * (at.x + at.y);
    nt_floats inside = edge - away;
    nt_floats height = nt_max(inside / edge, nt_splat(0));
    nt_floats light = 0.6F + 0.75F * sunward / away;
    if (it->shape == NT_THING_CROWN) {
        height = nt_sqrt(height * (2 - height));
        light = 0.25F + 0.75F * height + 0.6F * sunward / edge;
    } else if (it->shape == NT_THING_ROCK) {
        const relief rock = rock_at(it, at);
        height = nt_max(rock.value, nt_splat(0));
        inside = nt_min(inside, rock.value / 2 + (edge - 1));
        light = (1 + rock.facing) / nt_sqrt(1 + rock.facing * rock.facing);
    }
    const nt_floats share = coverage(it, inside, 0);
    light = it->sun * nt_max(light + own->bumps * noise.facing, nt_splat(0));
    const nt_floats tone = nt_clamp(1 + own->mottling * noise.speckle, 0.3F, 1.7F);
    NT_UNROLL
    for (int c = 0; c < 3; c++) {
        blend(&it->overlay->colours[c], pixel, share, it->rgb[c] * tone);
    }
    blend(&it->overlay->open, pixel, share, nt_splat(0));
    blend(&it->overlay->sun, pixel, share, nt_splat(0));
    blend(&it->overlay->own_sun, pixel, share, light);
    blend(&it->overlay->tops, pixel, share, it->radius * (own->waist + own->rise * height));
}

/* ---- The whole ---- */

/* The sides face all round, each turned and moved a little. The last is the top. */
static void cut_facets(figure *it)
{
    float way[] = {draw_for(it->dice, 4), 0.3F};
    for (uint32_t i = 0; i < FACETS; i++) {
        const float step = 1.7F + 0.9F * draw_for(it->dice, 5 + 2 * i); /* the tangent of a turn */
        const float east = way[0] - step * way[1];
        const float south = way[1] + step * way[0];
        const float length = sqrtf(east * east + south * south);
        const float reach = 0.8F + 0.22F * draw_for(it->dice, 6 + 2 * i);
        const float steepness = i < FACETS - 1 ? 1.6F : 0.25F;
        way[0] = east / length;
        way[1] = south / length;
        memcpy(it->facets[i],
               (float[]){steepness * way[0], steepness * way[1],
                         i < FACETS - 1 ? steepness * reach : 0.6F},
               sizeof it->facets[i]);
    }
}

/* Each is lighter or darker than its layer, and yellower or bluer. */
static void tint(figure *it, const uint8_t rgb[3])
{
    static const float yellow[] = {0.8F, 0.35F, -0.1F};
    const float lighter = draw_for(it->dice, 1);
    const float yellower = it->shape == NT_THING_ROCK ? 0 : draw_for(it->dice, 2);
    for (int c = 0; c < 3; c++) {
        it->rgb[c] = BRIGHTENING / 255 * (float)rgb[c] *
                     (1 + it->look.tint * (lighter + yellower * yellow[c]));
    }
}

/* As on the ground at its foot, so that a forest keeps the shading of its hills. */
static float sun_on(const nt_thing *thing)
{
    const float *slope = thing->slope;
    const float light = (1 + DIAGONAL * (slope[0] + slope[1])) /
                        sqrtf(1 + slope[0] * slope[0] + slope[1] * slope[1]);
    return light > LEAST_SUN ? light : LEAST_SUN;
}

static void draw(nt_overlay *overlay, const nt_thing *thing, const float offset[2], double pitch)
{
    const nt_scatter *scatter = &thing->layer->scatter;
    const float radius = thing->size / 2;
    figure it = {overlay,
                 scatter->shape,
                 looks[scatter->shape],
                 thing->dice,
                 {offset[0], offset[1]},
                 thing->scale / radius,
                 radius,
                 (float)pitch / radius,
                 .fade = nt_scatter_fade(scatter, pitch),
                 .sun = looks[scatter->shape].gain * sun_on(thing)};
    const float body = 1 + it.look.ragged + it.pixel;
    const float shadow = DIAGONAL * (it.look.waist + body * (it.look.rise + SHADOW_THICKNESS + 1));
    const float reach[] = {body / it.per_offset, shadow / it.per_offset};
    tint(&it, thing->layer->rgb);
    if (it.shape == NT_THING_ROCK) {
        cut_facets(&it);
    }
    for (int row = overlay->piece.rows.first; it.fade > 0 && row < overlay->piece.rows.end; row++) {
        const float *box = overlay->row_boxes[row];
        if (box[3] < offset[1] - reach[0] || box[1] > offset[1] + reach[1] ||
            box[2] < offset[0] - reach[0] || box[0] > offset[0] + reach[1]) {
            continue;
        }
        for (int pixel = row * NT_BLOCK; pixel < (row + 1) * NT_BLOCK; pixel += NT_LANES) {
            const points at = {
                (nt_load(&overlay->offsets[0].at[pixel]) - offset[0]) * it.per_offset,
                (nt_load(&overlay->offsets[1].at[pixel]) - offset[1]) * it.per_offset};
            if (nt_any((at.x > -body) & (at.x < shadow))) {
                cast_shadow(&it, at, pixel);
                draw_body(&it, at, pixel);
            }
        }
    }
}

const nt_thing_drawer NT_ISA_NAME(nt_draw_thing) = draw;
