/* Requests written as queries, without escapes. */
#ifndef TESTS_QUERY_H
#define TESTS_QUERY_H

#include "request/spec.h"

typedef struct {
    nt_argument items[64];
    size_t count;
} argument_list;

argument_list split_query(const char *query);

/* A server's default limits, with the worlds in tests/support/worlds. */
const nt_limits *server_limits(void);

bool parse_query(nt_spec *spec, const char *query, nt_error *error);

/* Fails the test if the query is refused. */
nt_spec spec_of_query(const char *query);

#endif
