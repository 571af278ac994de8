/* A seeded spread of requests, over everything that bears on their time. Each function appends to
 * a query, or to the nodes of a world as text_of_nodes takes them. */
#ifndef TESTS_BENCH_RANDOM_REQUESTS_H
#define TESTS_BENCH_RANDOM_REQUESTS_H

#include <stdint.h>
#include <stdio.h>

void write_random_noise(FILE *query, uint64_t *state);
void write_random_tile(FILE *query, uint64_t *state); /* its place, size, time and seed */
void write_random_layer(FILE *query, uint64_t *state);

/* Up to a few dozen nodes, with no masks among them. */
void write_random_nodes(FILE *nodes, uint64_t *state);

/* The sum of 64 cellular nodes of 32 octaves. */
void write_costly_nodes(FILE *nodes);

#endif
