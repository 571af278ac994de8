/* What a graph may hold. docs/world-format.md lists them for authors. */
#ifndef NOISETILE_GRAPH_CAPACITY_H
#define NOISETILE_GRAPH_CAPACITY_H

enum {
    NT_MAX_NODES = 1024,     /* named ones, and also the steps of a plan */
    NT_FEATURE_NODES = 5,    /* of those, the most that features add */
    NT_MAX_SPACES = 32,      /* in a plan, besides the surface itself */
    NT_MAX_INPUTS = 16,      /* in a list */
    NT_MAX_PLATES_NODES = 4, /* so that a request can hold all their solutions */
    NT_MAX_NODE_NAME = 63,
};

#define NT_MAX_MAGNITUDE 1e9 /* of an elevation, and of any number in a world file */
#define NT_MAX_VALUE 1e12    /* of any node: the product of two still fits a float */
#define NT_MIN_GAP 1e-6      /* between two numbers whose difference divides */
#define NT_MIN_FREQUENCY 0x1p-10
#define NT_MAX_FREQUENCY 0x1p24
#define NT_MIN_WIDTH 1e-3 /* of the ground, in metres; the most is NT_MAX_MAGNITUDE */

/* An option's min and max. */
#define NT_ANY_NUMBER -NT_MAX_MAGNITUDE, NT_MAX_MAGNITUDE

#endif
