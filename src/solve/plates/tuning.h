/* The numbers that shape a planet, each with its unit and its reason. They were chosen by eye,
 * beside a map of the Earth. */
#ifndef NOISETILE_SOLVE_PLATES_TUNING_H
#define NOISETILE_SOLVE_PLATES_TUNING_H

/* A number that is drawn once; one that wanders along a line, changing about every `km`; and noise
 * over the sphere, whose standard deviation is about 1. */
#define NT_DRAWN(low, high) ((nt_interval){low, high})
#define NT_WANDERING(km, low, high) ((nt_wandering){km, {low, high}})
#define NT_NOISE(km, gain) ((nt_texture){km, gain})

// clang-format off
/* ---- The supercontinent ---- */
#define NT_TERRANES         600      /* on the whole sphere: each is about 1,000 km across */
#define NT_SHELVES          0.43F    /* crust per land and per ocean: some drowns, some piles up */
#define NT_LOBES            5        /* with bays between them, as the Tethys was */
#define NT_LOBE_SPREAD      1.7F     /* radians, on a planet that is all land */
#define NT_RIM              NT_DRAWN(0, 500)        /* km by which a terrane counts as farther out */
#define NT_BEND             400.0F   /* km by which noise moves the edges of terranes */
#define NT_BEND_NOISE       NT_NOISE(7000, 0.45F)

/* ---- Its rifts ---- */
#define NT_RIFT_COURSE      NT_WANDERING(2400, 0, 2600)  /* km aside: bights like Guinea's */
#define NT_GREAT_RIFTS      3        /* the first, which have had the longest to open */
#define NT_GREAT_OPENING    NT_DRAWN(4200, 5700)    /* km: the Atlantic's */
#define NT_GREAT_SHARE      NT_DRAWN(0.25F, 0.5F)   /* of a piece, that they cut off */
#define NT_LATER_OPENING    NT_DRAWN(-2400, 2800)   /* km: below 0, one side is driven under */
#define NT_LATER_SHARE      NT_DRAWN(0.04F, 0.5F)   /* down to a Madagascar */
#define NT_TWIST            0.35F    /* of its motion: an ocean opens wider at one end */
#define NT_ROOMY_OCEAN      0.7F     /* share of sea: with less, plates drift less far */

/* ---- Drift ---- */
#define NT_DRIFT_STEPS      30
#define NT_DRIFT_TIME       150.0F   /* million years, since Pangaea broke up */
#define NT_FREE_OVERLAP     350.0F   /* km of an outline that overlap before continents resist */
#define NT_COLLISION_DRAG   0.02F    /* share of the closing speed, for each contact and step */
#define NT_SLOWEST_PRESSING 400.0F   /* km in the whole drift: any less, and a belt is ageing */
#define NT_ATTITUDES        20       /* tried: so few still leave some land on a pole */

/* ---- Outlines, which belts and trenches follow ---- */
#define NT_LINE_STEP        40.0F    /* km between the points of any line */
#define NT_OUTLINE_BLUR     250.0F   /* km: a slab bridges bays, */
#define NT_WIDE_BLUR        0.07F    /* and by this much of its extent more on a great plate */
#define NT_OUTLINE_LEVEL    0.42F    /* of the blurred plate's peak: just offshore */

/* ---- The ocean floor ---- */
#define NT_LEAST_SPREAD     400.0F   /* km that two plates part by, to have a ridge between them, */
#define NT_OPEN_OCEAN       900.0F   /* unless it lies this many km from both: then it feeds trenches */
#define NT_SEGMENT          450.0F   /* km of ridge between transform faults */
#define NT_SEGMENT_SLIP     NT_WANDERING(760, 0, 1.3F)   /* segments: makes them uneven */
#define NT_RIDGE_OFFSET     NT_DRAWN(-260, 260)     /* km along such a fault */
#define NT_FLOW_LINES       NT_WANDERING(75, -260, 260)   /* m: lesser faults groove a ridge's flanks */
#define NT_FAULT_DEPTH      500.0F   /* m of its trough, */
#define NT_FAULT_WIDTH      60.0F    /* km to each side, */
#define NT_FAULT_LENGTH     2500.0F  /* and km from the ridge, by when mud has filled it */
#define NT_SPREADING_RATE   32.0F    /* km in a million years, to each side */
#define NT_RATE_SPREAD      0.3F     /* of that: slow ridges are steep, and fast ones broad */
#define NT_RATE_NOISE       NT_NOISE(12000, 0.3F)
#define NT_RIDGE_DEPTH      2000.0F  /* m */
#define NT_SUBSIDENCE       4900.0F  /* m more, that cooling floor tends to */
#define NT_COOLING_TIME     85.0F    /* million years: until then, depth goes as the root of age */
#define NT_SWELL            220.0F   /* m, over hot mantle */
#define NT_SWELL_NOISE      NT_NOISE(3200, 0.6F)
#define NT_BASALT_PLATEAU   1900.0F  /* m more, like Kerguelen, */
#define NT_BASALT_SWELLS    NT_DRAWN(1.4F, 2.7F)    /* which rises between these swells */

/* ---- Any belt ---- */
#define NT_BELT_REACH       300.0F   /* km outside its front that it is felt */
#define NT_STEEPEST_FRONT   70.0F    /* km in which a narrow belt rises, */
#define NT_GENTLEST_FRONT   160.0F   /* and a wide one; twice that once it has worn by half */
#define NT_FRAYING          0.22F    /* of its half-width: how far noise moves its front, */
#define NT_FRAYED           NT_DRAWN(20, 80)        /* within these km */
#define NT_FRAY_NOISE       NT_NOISE(600, 0.6F)
#define NT_MASSIFS          0.25F    /* of its height: how far noise moves that */
#define NT_MASSIF_NOISE     NT_NOISE(800, 0.7F)
#define NT_WEARING_TIME     170.0F   /* million years to lose half of its height */
#define NT_APRON            0.36F    /* of its height, spread over the land around, */
#define NT_APRON_WIDTH      500.0F   /* by this many km: high plains */

/* ---- Leading margins ---- */
#define NT_FULL_ADVANCE     1000.0F  /* km over the ocean floor, for a full-grown belt */
#define NT_HEAD_ON          NT_DRAWN(0, 0.5F)       /* cosine: any more oblique, it only slides */
#define NT_SLAB_GAPS        NT_WANDERING(2200, -0.2F, 5)  /* eased: as at the San Andreas fault */
#define NT_SLAB_ROOM        900.0F   /* km ahead that must be no greater plate's */
#define NT_RIFT_WIDTH       400.0F   /* km out, at which to find a margin's first neighbour */
#define NT_TAPER            520.0F   /* km along a margin, over which a belt dies out */
#define NT_FOREARC          NT_WANDERING(950, 110, 230)   /* km from a trench to the mountains */
#define NT_TRENCH_WIDTH     NT_WANDERING(1100, 82, 110)   /* km from the coast to its floor, */
#define NT_DYING_TRENCH     0.5F     /* of that, towards its ends */
#define NT_ARC_TRENCH       15.0F    /* and km more before an arc, where the slab is steep */
#define NT_TRENCH_SLOPE     78.0F    /* m a km: so trenches are 7 to 10 km deep */
#define NT_TRENCH_BOTTOM    25.0F    /* km over which that rounds off */
#define NT_TRENCH_FRAYING   6.0F     /* km by which noise moves its sides */
#define NT_BELT_AGE_NOW     NT_WANDERING(4000, 5, 30)     /* million years, while it still rises */
#define NT_RANGE_HEIGHT     NT_WANDERING(2500, 2400, 4600) /* m */
#define NT_RANGE_RADIUS     NT_WANDERING(600, 60, 190)    /* km */
#define NT_RANGE_PEAKS      NT_WANDERING(380, 0.45F, 1.15F) /* of its height: saddles and knots */
#define NT_SUTURE_COURSE    NT_WANDERING(800, -220, 120)  /* km aside: an indenter's corners */
#define NT_FLAT_SLAB        1100.0F  /* km of highland behind a coast range: the Rockies' */
#define NT_LEAST_CRUMPLE    500.0F   /* km of highland behind any suture, */
#define NT_CRUMPLING        2.0F     /* and more for each km of overlap: Tibet's */
#define NT_CRUMPLE_LENGTH   1500.0F  /* km along a suture that it spreads, or it would be round */
#define NT_DEEPEST_OVERLAP  0.4F     /* of the extent of the plate that is driven under */
#define NT_HIGHLAND_WIDTH   NT_WANDERING(2600, 0.05F, 1)  /* eased, as a share of those */
#define NT_WIDEST_HIGHLAND  0.25F     /* of the plate's extent */
#define NT_THICKENING       NT_DRAWN(1.4F, 5)        /* m a km of width: by a slab; by a collision */
#define NT_SUTURE_HEIGHT    0.6F     /* of a cordillera's, before that: it has no volcanoes */
#define NT_STRONGEST_CRUST  5300.0F  /* m: towards this, a belt flows apart, so it is flat on top */
#define NT_PLATEAU_HEIGHT   NT_WANDERING(2000, 0.2F, 0.75F) /* of the range's, */
#define NT_HIGH_PLATEAU     0.32F    /* and more behind a collision */
#define NT_HINTERLAND       0.7F     /* of its height: older ground behind it, like the Gobi */
#define NT_BACK_COURSE      NT_WANDERING(700, 0.8F, 1.15F) /* of the width: a range behind it */
#define NT_BACK_RADIUS      NT_WANDERING(500, 30, 160)    /* km */
#define NT_BACK_HEIGHT      NT_WANDERING(750, 0.45F, 1)   /* of the range's */
#define NT_OUTLIERS         NT_WANDERING(1200, -1, 1.5F)  /* eased: ranges like the Tian Shan */
#define NT_OUTLIER_COURSE   NT_WANDERING(1500, 150, 900)  /* km behind the highland */
#define NT_OUTLIER_RADIUS   NT_DRAWN(-30, 140)      /* km */
#define NT_OUTLIER_HEIGHT   0.6F     /* of the range's */

/* ---- Island arcs: where a slab rolls back, and opens a sea behind ---- */
#define NT_ROLLBACK         NT_WANDERING(7000, -1.6F, 2.4F) /* eased: from a cordillera to an arc */
#define NT_BACKING          550.0F   /* km behind a margin: without crust there, it is an arc too */
#define NT_BACK_ARC         380.0F   /* km that it moves out to sea */
#define NT_ARC_LENGTH       2900.0F  /* km from cusp to cusp */
#define NT_ARC_SLIP         NT_WANDERING(4000, 0, 0.8F)   /* arcs: makes them uneven */
#define NT_ARC_BOW          NT_DRAWN(100, 1100)     /* km; a cordillera has the least */
#define NT_REMNANT_RADIUS   NT_WANDERING(450, -130, -50)  /* km: a drowned arc, left behind */
#define NT_ARC_HEIGHT       1000.0F  /* m */
#define NT_OCEAN_ARCS       4        /* tried on the whole sphere: the Marianas, far from any land */
#define NT_OCEAN_ARC_RADIUS NT_DRAWN(1700, 2800)    /* km */
#define NT_OCEAN_ARC_ANGLE  NT_DRAWN(1.3F, 2.2F)    /* radians round its centre */
#define NT_SINKING_FLOOR    NT_DRAWN(-3500, -4300)  /* m: shallower floor is too young to sink */
#define NT_ISLETS           NT_WANDERING(170, -75, 30)    /* km of radius: the Kurils, */
#define NT_GREAT_ISLANDS    NT_WANDERING(650, -190, 190)  /* and more where positive: Honshu */

/* ---- Within plates ---- */
#define NT_OLD_BELTS        18       /* on the whole sphere, of which those on crust show */
#define NT_OLD_AGE          NT_DRAWN(180, 450)      /* million years */
#define NT_OLD_HEIGHT       5600.0F  /* m, when it was new */
#define NT_OLD_RADIUS       NT_WANDERING(420, 20, 260)    /* km, of each of its two strands, */
#define NT_OLD_SPLAY        NT_WANDERING(1100, -330, 330) /* which stray by these km */
#define NT_FAILED_RIFTS     6        /* likewise: a valley between two shoulders */
#define NT_RIFT_AGE         25.0F    /* million years */
#define NT_SHOULDER_HEIGHT  1700.0F  /* m */
#define NT_SHOULDER_RADIUS  NT_WANDERING(400, 70, 130)    /* km */
#define NT_GRABEN           25.0F    /* km from its middle to a shoulder */
#define NT_LINE_LENGTH      NT_DRAWN(1800, 5500)    /* km, of either */
#define NT_LINE_CURVATURE   NT_WANDERING(600, -0.0011F, 0.0011F) /* radians a km */
#define NT_LINE_HEIGHT      NT_WANDERING(330, 0.2F, 1)    /* of the whole: it is a row of massifs */
#define NT_HOT_SPOTS        26       /* on the whole sphere */
#define NT_CHAIN_LENGTH     NT_DRAWN(600, 4000)     /* km */
#define NT_CHAIN_SPEED      60.0F    /* km in a million years */
#define NT_VOLCANO_GAP      NT_DRAWN(60, 260)       /* km */
#define NT_VOLCANO_ASTRAY   60.0F    /* km */
#define NT_PLUME            NT_DRAWN(10, 70)        /* km: the radius of its newest island, */
#define NT_VOLCANO_LUCK     NT_DRAWN(-60, 0)        /* each of which has its own, */
#define NT_DROWNING         110.0F   /* and is this much less at the chain's end */
#define NT_VOLCANO_HEIGHT   2000.0F  /* m */

/* ---- Shelves and plains ---- */
#define NT_SHELF_DEPTH      140.0F   /* m at its edge: the sea's level in an ice age */
#define NT_SLOPE_WIDTH      125.0F   /* km of a continent's slope, */
#define NT_ARC_SLOPE_WIDTH  85.0F    /* and of a belt's, */
#define NT_RISE_WIDTH       4.0F     /* each over a rise of mud this many times as wide, */
#define NT_RISE_SHARE       0.24F     /* which has this much of the height */
#define NT_ARC_SHELF        20.0F    /* km, before a belt */
#define NT_NARROW_SHELF     35.0F    /* km, where the crust stands high, */
#define NT_WIDE_SHELF       190.0F   /* and km more for each square of its sag: seas like the Baltic */
#define NT_SAG_NOISE        NT_NOISE(4500, 0.55F)
#define NT_LEAST_SAG        0.6F     /* of that noise: half of all coasts have some */
#define NT_RAGGED_EDGE      25.0F    /* km by which noise moves the shelf's edge, */
#define NT_RAGGED_COAST     180.0F   /* and the coast, for each unit of sag: archipelagos */
#define NT_RAGGED_NOISE     NT_NOISE(1300, 0.6F)
#define NT_LOWLAND          130.0F   /* m: the lowest plains */
#define NT_UPLAND           235.0F   /* m more, times the square of how high the crust stands */
#define NT_UPLAND_SPREAD    0.5F     /* of that, from its own noise, */
#define NT_UPLAND_SAG       0.33F    /* and from the sag's */
#define NT_UPLAND_NOISE     NT_NOISE(3000, 0.55F)
#define NT_TABLELAND        300.0F   /* m more, behind a scarp, */
#define NT_TABLELAND_EDGE   NT_DRAWN(1.25F, 1.33F)  /* where it stands this high */
#define NT_ESCARPMENT       90.0F    /* km, with the shelf's width, to reach half of that height */
#define NT_SEDIMENT_GRADE   0.06F    /* m a km: twice the Amazon's */
#define NT_FILL             0.8F     /* of a basin's depth: the rest is for lakes and gorges */
// clang-format on

#endif
