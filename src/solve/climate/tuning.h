/* The numbers of the climate, each with its unit and its reason. Those marked "fit" are least
 * squares on the Earth's weather. The rest are round values, chosen beside that fit and pictures of
 * other planets. The width of a belt is where it falls to 1/e. */
#ifndef NOISETILE_SOLVE_CLIMATE_TUNING_H
#define NOISETILE_SOLVE_CLIMATE_TUNING_H

// clang-format off
/* ---- The open sea ---- */
#define NT_SHOWERS           425.0F   /* mm a year, fit: showers fall at every latitude */
#define NT_DOLDRUMS_RAIN     2230.0F  /* mm a year more, fit: the trades meet and rise */
#define NT_DOLDRUMS_WIDTH    15.3F    /* degrees, fit: that belt follows the sun */
#define NT_STORMS_RAIN       1660.0F  /* mm a year, fit: fronts in the westerlies */
#define NT_STORMS            52.0F    /* degrees: where warm air meets polar air */
#define NT_STORMS_WIDTH      16.2F    /* degrees, fit: storm tracks wander */
#define NT_POLAR_DRYING      1.3F     /* halvings of rain at a pole, fit: cold air holds less */
#define NT_TRADES_SHARE      0.5F     /* of the equator's showers: they come from the east */
#define NT_TRADES_WIDTH      35.0F    /* degrees: the trades end near the horse latitudes */
#define NT_EVEN_COOLING      0.42F    /* share of chill that goes as sunlight; ice makes the rest */

/* ---- Continents in summer ---- */
#define NT_HEATING_HEIGHT    0.25F    /* km that add a lowland's heat: high ground heats thin air */
#define NT_HEAT_SPREAD       3000.0F  /* km east and west, fit; rotation keeps it to half across */
#define NT_SUBTROPICS        23.2F    /* degrees, fit: where heat steers the highs */
#define NT_SUBTROPICS_WIDTH  8.46F    /* degrees, fit: between the doldrums and the storms */
#define NT_MONSOON           1190.0F  /* km, fit: air drawn polewards to heat is moist, and rises */
#define NT_DESCENT           16800.0F /* km, fit: air sinks west of heat, and rises east of it */
#define NT_SUMMER_CONVECTION 2.9F     /* ascent, fit: hot summers bring thunder to cool interiors */
#define NT_GREATEST_CHANGE   0.63F    /* fit: ascent or descent changes rain at most 4.5 times */
#define NT_WETTING_RAIN      470.0F   /* mm a year, fit: with less, land gives back under half */
#define NT_INLAND_SPREAD     1500.0F  /* km: how far the sea is felt, by some days of wind */
#define NT_INLAND_DRYING     0.8F     /* share of vapour lost where no sea is felt */

/* ---- Wind over relief ---- */
#define NT_FETCH             450.0F   /* km: air forgets the ground behind it in about a day */
#define NT_CLIMB_LENGTH      60.0F    /* km: clouds drift this far as they form and rain */
#define NT_UPSLOPE_GAIN      4.0F     /* times the sea's rain: the most that a climb adds */
#define NT_UPSLOPE_HEIGHT    0.3F     /* km of climb that add half of that */
#define NT_WRINGING_HEIGHT   0.45F    /* km, fit: a storm's moist layer is shallow */
#define NT_SINKING_HEIGHT    0.17F    /* km of descent that halve rain: it clears clouds */
#define NT_SHOWERS_FORCING   0.14F    /* share of the relief that showers feel: they are deep */

/* ---- Warmth, in shares of the difference between the equator and a pole ---- */
#define NT_INLAND_CHILL      0.24F    /* fit: snowy winters outweigh short summers */
#define NT_WEST_COAST_WARMTH 1500.0F  /* km, fit: westerlies and currents bring the sea's warmth */
#define NT_DESERT_WARMTH     0.155F   /* fit: no cloud shades dry land, and no water cools it */
#define NT_PLATEAU_WARMTH    0.053F   /* a km, fit: a plateau is warmer than a peak as high */
#define NT_PLATEAU_SPREAD    200.0F   /* km: narrower ground takes the free air's warmth */

/* ---- The raster ---- */
#define NT_MODEL_EQUATOR     40000.0  /* km: the Earth's, for which all of these hold */
#define NT_HIGHEST_GROUND    9.0F     /* km: there is no weather above */
#define NT_LEAST_STEP        4.0F     /* km: to the wind, a plane of finer cells is a miniature */
#define NT_DRIFT_CELLS       0.6F     /* cells of blur: hides the winds' four directions */
#define NT_EDGE_CELLS        12       /* over which a plane fades into what lies beyond */
// clang-format on

#endif
