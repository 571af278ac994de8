#include "planet.h"

void nt_fill_with_noise(nt_planet *planet, const nt_globe *globe, nt_texture texture, float *values)
{
    static const double deviations[] = {-4.6, 4.6};
    const nt_raster raster = globe->raster;
    const nt_fractal fractal = {.type = NT_SIMPLEX,
                                .frequency = NT_EQUATOR_METRES / 1000 / texture.km,
                                .lacunarity = 2.1,
                                .gain = texture.gain,
                                .smoothing = NT_SMOOTHER,
                                .max_octaves = 6};
    const nt_source source = {.seed = nt_roll_below(&planet->dice, 1 << 24)};
    for (int top = 0; top < raster.rows; top += NT_BLOCK) {
        for (int left = 0; left < raster.columns; left += NT_BLOCK) {
            const nt_block block =
                nt_raster_block(raster, left, top, false, planet->isa, &planet->points);
            nt_positions_place(planet->positions, &block);
            nt_fractal_sample(&fractal, &source, deviations, planet->positions, &planet->scratch,
                              &planet->samples);
            for (int row = 0; row < NT_BLOCK; row++) {
                memcpy(&values[(top + row) * raster.columns + left],
                       &planet->samples.channels[0].at[row * NT_BLOCK], NT_BLOCK * sizeof(float));
            }
        }
    }
}
