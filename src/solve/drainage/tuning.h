/* The numbers that shape drained land, each with its unit and its reason. Those without a source
 * were chosen by eye, beside hillshades of real land. In a miniature world, every length here is
 * multiplied by nt_landform_scale. */
#ifndef NOISETILE_SOLVE_DRAINAGE_TUNING_H
#define NOISETILE_SOLVE_DRAINAGE_TUNING_H

// clang-format off
/* ---- The lattice ---- */
#define NT_FINEST_STREAM_CELL 30.0F    /* m: valleys lie no closer together */
#define NT_FINEST_CELL        0.5F     /* m: finer pixels only interpolate */
#define NT_PIXELS_PER_CELL    1.25     /* at most, so that a level shows no blur */
#define NT_POINT_JITTER       0.4F     /* cells: without it, streams are ruled lines */
#define NT_SLOPE_JITTER       0.3F     /* share of a slope: hides the eight directions */
#define NT_DIAGONAL_RUN       1.55F    /* cells: over √2, since diagonal streams capture more */
#define NT_BED_JITTER         0.2F     /* headwater rises: starts valleys on even slopes */
#define NT_EDGE_CLEARANCE     0.1F     /* cells: keeps streams off the lattice's edges */

/* ---- Streams and valleys ---- */
#define NT_LEAST_STEEPNESS    3.0F     /* m: even the flattest plain drains */
#define NT_GREATEST_STEEPNESS 600.0F   /* m: about the Himalaya's steepness index */
#define NT_TALUS              0.8F     /* slope: scree slides at about 38° */
#define NT_SPRING_LENGTH      450.0F   /* m: above its spring, a stream is a hillside */
#define NT_LEAST_GRADE        0.2F     /* share of a stream's slope: no valley is quite flat */
#define NT_FILL_GRADE         0.04F    /* share of that: a fill drains, and hardly rises */
#define NT_VALLEY_SIDES       1.25F    /* of steepness: a small valley has slopes of talus */
#define NT_VALLEY_LIMIT       0.34F    /* a valley deepens to about 4 steepnesses, */
#define NT_MOUNTAIN_VALLEYS   1.9F     /* and in high mountains to this many times more */
#define NT_BASIN_DEPTH        4.0F    /* steepnesses: great rivers also lie in wide basins, */
#define NT_BASIN_LENGTH       60.0F    /* which take this many valley lengths to form, */
#define NT_MOUNTAIN_BASINS    5.0F     /* and which mountains lack */
#define NT_PLAIN_MEMORY       0.65F    /* basin lengths to regain the ground: flat interfluves */
#define NT_HILL_MEMORY        3.0F     /* the same, with mountainousness: rounded ridges */
#define NT_MOUNTAIN_MEMORY    6.0F     /* the same, with its square: sharp ridges */
#define NT_LEAST_MEMORY       200.0F   /* m: no valley has a sheer side */
#define NT_GRADED_LENGTH      2000.0F  /* m: a longer stream grades the ground's slopes away */
#define NT_SHALLOWEST_VALLEY  0.3F     /* of the usual depth: leaves finer levels room to rise */
#define NT_STEEPEST_SIDE      0.83F    /* slope: a carved hillside stops at 40° */
#define NT_SLIDING_SIDE       0.75F     /* slope: the most that level 0 adds across a stream */
#define NT_SIDE_LENGTH        650.0F   /* m: a stream that drains more is gentler */
#define NT_HEADROOM           1.45F    /* valleys a level may rise by: great valleys stay wide */
#define NT_HEADROOM_LENGTH    2500.0F  /* m: the least basin length of those valleys */
#define NT_LEVEL_RISE         0.45F    /* headwater rises: the mean that one level adds */
#define NT_PLAIN_LEAN         0.1F     /* share of a bed from its parents: evens out divides */
#define NT_MOUNTAIN_LEAN      0.25F    /* the same in mountains, whose sides differ more */
#define NT_GULLY_LEAN         0.8F     /* the same at the finest, so that gullies fade */
#define NT_FLOODPLAIN_LEAN    0.7F     /* the same on floodplains, which are true already */
#define NT_COMING_LENGTH      1900.0F  /* m of cell at which half the relief is yet to come; */
#define NT_COMING_IN_RANGES   8000.0F  /* m more in high mountains. Both are fits. */
#define NT_COMING_DEPTH       4.4F     /* steepnesses: the most that is to come, a fit */
#define NT_COMING_IN_PEAKS    0.6F     /* and how much less in high mountains */
#define NT_COMING_IN_ROCK     1.7F     /* times as much more in hard rock, a fit, */
#define NT_COMING_BROOK       12.0F    /* half of that where a cell drains so many, */
#define NT_COMING_STEEP_ROCK  0.33F    /* and none from this mountainousness: it is all scree */
#define NT_COMING_CREPT       0.33F    /* share of it that creep takes away, a fit, */
#define NT_COMING_CREEP       130.0F   /* and half of that at these m of creep */
#define NT_COMING_RIVER       26.0F    /* cells drained: a river's valley floor gains half */

/* ---- Rock, soil and ice ---- */
#define NT_WIDEST_CANYON      1100.0F  /* m of cell at which hardness counts for half */
#define NT_HARD_MEMORY        0.35F    /* basin lengths: a caprock runs right to the canyon's rim */
#define NT_HARD_HEADROOM      0.5F     /* cells that a level may rise by, to narrow its valleys */
#define NT_HARD_FLOODPLAIN    0.3F     /* of its width in soft rock: meanders are incised */
#define NT_CLIFF_FORMING      0.75F    /* hardness: from here on, beds stand as cliffs */
#define NT_BED_THICKNESS      160.0F   /* m */
#define NT_CLIFF_SHARE        0.45F    /* of a bed's height: what each level makes a cliff of */
#define NT_BENCHING           0.8F     /* of the way to that, at each level */
#define NT_MOST_BENCHING      0.7F     /* of the climb from a receiver: what that may move it by */
#define NT_LEAST_BENCHED      5.0F     /* m of that climb: less would make a row of knobs */
#define NT_MOST_CREEP         0.5F     /* share of steepness: some is left, so that streams fall */
#define NT_CREEP_LEAN         0.72F    /* share of a bed from its parents, which rounds a ridge */
#define NT_MAX_CREEP          1e6F     /* m */
#define NT_ICE_FREE           2.0F     /* °C now: about 8 less, in an ice age, held glaciers */
#define NT_ICE_WORN           (-3.0F)  /* °C: from here down, ice has done all its work */
#define NT_ICE_CREEP          160.0F   /* m: a trough's walls have no gullies */
#define NT_LEAST_GLACIER      900.0F   /* m of basin length */
#define NT_GREATEST_GLACIER   12000.0F /* m: where a trough has half its greatest width */
#define NT_TROUGH             0.11F    /* basin lengths: its floor's half-width, at first */
#define NT_ICE_DAMS           40.0F    /* times as many more, by moraines and scoured rock */
#define NT_SCOURED_STEEPNESS  60.0F    /* m: where half of those are left */

/* ---- Dunes ---- */
#define NT_DUNE_CELLS         16       /* of the last level that starts streams: 600 m apart */
#define NT_SLIP_FACE          0.3F     /* of that */
#define NT_DUNE_SWAY          2.2F     /* dunes by which their crests wind, */
#define NT_DUNE_KINK          0.9F     /* and by which they break into crescents */
#define NT_TALLEST_DUNE       300.0F   /* m */

/* ---- Ground that is rugged already ---- */
#define NT_ROUGHNESS_SPAN     500.0F   /* m: finer texture says nothing of valleys */
#define NT_ASKED_ROUGHNESS    0.5F    /* of a hillside's rise: what carving itself gives */
#define NT_LEAST_ADDED        0.02F    /* share of the steepness asked: so that streams fall */
#define NT_HIDDEN_VALLEYS     0.7F     /* roughnesses: the depth of valleys within a cell */
#define NT_CARVED_HIDDEN      2.0F     /* times as deep in ground that is carved anyway */
#define NT_DEEPEST_HIDDEN     80.0F    /* m, with a steepness more: the most that they are */
#define NT_FRONT_SHARE        0.8F     /* of the way down to the lowest ground nearby */
#define NT_DEEPEST_STEP       0.7F     /* of its fall: the knot below may rise by the rest */
#define NT_SUMMIT_GAIN        4.0F     /* times its own detail: a summit regains its height */
#define NT_STEERING           0.7F     /* cells that a stream may slide down its ground */
#define NT_KNOWN_SLOPE        0.9F     /* of a slope that it slid down a level ago: no longer counts */
#define NT_STEADY_SLOPE       0.5F     /* of it, that damps: or streams would hug a cell's edge */
#define NT_RIDGE_RADIUS       6        /* cells: some ridge this near should reach the ground, */
#define NT_RIDGE_SHORTFALL    0.4F     /* to within this much of a valley of that length */
#define NT_ROOT_STEP          0.5F     /* of the way to balance, in a pass: damps captures */

/* ---- Bends ---- */
#define NT_BEND               0.11F    /* links: valleys of some kilometres are straightest */
#define NT_SHORT_BEND         0.14F    /* links more, in brooks */
#define NT_SHORT_LINK         800.0F   /* m: where half of that is left */
#define NT_LONG_BEND          0.12F    /* links more, in great rivers */
#define NT_LONG_LINK          25000.0F /* m: where half of that has come */
#define NT_HARD_BENDS         1.1F     /* times as much more in hard rock: incised meanders */
#define NT_SMOOTH_WIDTHS      4.0F     /* a river has no bends shorter than this, */
#define NT_BENT_WIDTHS        10.0F    /* and all of them from this */
#define NT_MEANDER            0.42F    /* links: a sinuosity of about 1.5 */
#define NT_MEANDER_WIDTHS     12.0F    /* their wavelength (Leopold and Wolman, 1960) */
#define NT_MEANDER_SLOPE      0.0375F  /* steeper rivers do not meander */

/* ---- Rivers and floodplains ---- */
#define NT_RIVER_HALF_WIDTH   0.001F   /* basin lengths: width grows as the root of flow */
#define NT_NARROWEST_CHANNEL  0.6F     /* cells: the half-width from which a stream has one */
#define NT_BANK_FRAYING       1.0F     /* cells that each level moves a bank by, at most */
#define NT_ISLAND_CHANCE      0.35F    /* for a stretch of a width or two */
#define NT_ISLAND_ASIDE       0.55F    /* half-widths from the river's middle */
#define NT_ISLAND_WIDTH       0.65F    /* half-widths to each side, shallows and all */
#define NT_ISLAND_HEIGHT      0.5F     /* of the river's depth, for each cell of a link */
#define NT_RIVER_DEPTH        0.25F    /* √m: and depth as the root of width */
#define NT_ESTUARY_WIDTH      3.0F     /* widths more, at sea level */
#define NT_TIDE               1.0F     /* m: the height over which that fades */
#define NT_LEAST_STREAM       5e5F     /* m²: less has no water in it */
#define NT_FLOODPLAIN         0.012F   /* basin lengths: its half-width in mountains */
#define NT_PLAIN_FLOODPLAIN   0.03F    /* basin lengths more, on plains */
#define NT_PINCHING           0.7F     /* of that width, by which a level or two vary it */
#define NT_PLAIN_STEEPNESS    20.0F    /* m: where half of that is left */
#define NT_BROOK_FLOODPLAIN   150.0F   /* m: a narrower one hardly counts as a floodplain */
#define NT_DESERT_FLOODS      0.3F     /* share of its area that shapes a dry valley's floor */
#define NT_LEVELLED_BANK      1.6F     /* cells: undoes the blur of interpolation */
#define NT_SHORE_STEEPENING   4.0F     /* times the ground: the most that a coast is raised */
#define NT_DEEPEST_MOUTH      (-20.0F) /* m: rivers cut no deeper sea bed */

/* ---- Climate ---- */
#define NT_EVAPORATION        60.0F    /* mm a year for each °C: 2000 in the tropics */
#define NT_NO_EVAPORATION     (-6.0F)  /* °C: where that would reach 0 */
#define NT_LEAST_EVAPORATION  50.0F    /* mm a year: ice sublimes */
#define NT_ARID               0.05F    /* rain over evaporation: UNEP's hyper-arid limit */
#define NT_HUMID              0.65F    /* the same: its humid limit */
#define NT_LEAST_WETNESS      0.002F   /* share of a desert's rain that runs off */
#define NT_LAKE_LOSS          3.0F     /* a `flow` counts rain, of which a third runs off */
#define NT_RIVER_LOSS         0.2F     /* halves a river like the Nile in 2,500 km of desert */

/* ---- Lakes and seas ---- */
#define NT_BREACH             0.3F     /* of a small valley: a lower dam is cut through */
#define NT_HIDDEN_GORGE       5.0F     /* hidden valleys more: it may have a gorge already */
#define NT_BREACH_LENGTH      2000.0F  /* m: that valley's basin length */
#define NT_DEEPEST_GORGE      2.0F     /* valleys: so that ranges and rims stand */
#define NT_DAM_CHANCE         0.03F    /* for a young stream, as by a moraine or landslide */
#define NT_DAM_CELL           3000.0F  /* m: dams come in cells from a tenth to 4 times this */
#define NT_LOWEST_DAM         20.0F    /* m: a lower one would be a lagoon */
#define NT_OPEN_LAKE          0.7F     /* share of its parents that are lake: no stream fills it */
#define NT_SETTLED_SLOPE      1e-3F    /* of a flood's usual slope: only enough to order its cells */
#define NT_AWASH              0.05F    /* m: more than that slope adds up to across any lake */
#define NT_LEAST_OCEAN        0.05F    /* share of the plane's map: a smaller hollow is a lake */
#define NT_LEAST_GLOBE_SEA    0.005F   /* the same, of the sphere: the Mediterranean's */
#define NT_FREEBOARD          0.05F    /* m: land is never quite awash */

/* ---- Drawn rivers and lakes ---- */
#define NT_GUIDED_CELLS       200      /* along a river: in finer ones it bends as it will */
#define NT_POND_CELLS         24       /* across half a lake: a wider one keeps its shape unaided */
#define NT_DRAWN_BASIN        0.2F     /* lengths squared: the area that such a river drains */
#define NT_DRAWN_HEADWATERS   0.25     /* lengths: it starts as large as if it had come so far */
#define NT_DRAWN_GRADE        2e-5F    /* slope: the least of a gorge; the Amazon's */
#define NT_DRAWN_LAKE_DEPTH   0.6F     /* √m: times the root of its half-width */
#define NT_DRAWN_SHORE        0.02F    /* slope: the least that its shore rises */

/* ---- Lines on a map ---- */
#define NT_LEAST_DRAWN_CELLS  40       /* drained by a line: fewer would make a mesh */
#define NT_FAINTEST_RANK      3.0F     /* the fourth root of the cells that it drains */
#define NT_BOLDEST_RANK       9.0F     /* the same, for a line at full strength */
#define NT_WIDEST_LINE        1.25F    /* pixels on each side */
// clang-format on

#endif
