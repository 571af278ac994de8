/* Errors and the log. A function that can fail returns false or NULL, and fills its last
 * argument. */
#ifndef NOISETILE_BASE_ERROR_H
#define NOISETILE_BASE_ERROR_H

#include "common.h"

typedef enum {
    NT_FAULT_INPUT, /* the caller asked for something wrong, or past a limit */
    NT_FAULT_MEMORY,
    NT_FAULT_SYSTEM,
    NT_FAULT_CANCELLED,
} nt_fault;

typedef struct {
    nt_fault fault;
    char parameter[64]; /* the one at fault, or empty */
    char detail[512];   /* the cause and what is allowed: one line of valid UTF-8 */
} nt_error;

/* These return false, so that a failure is one statement. `parameter` may be NULL. */
bool nt_refuse(nt_error *error, const char *parameter, const char *format, ...) NT_PRINTF(3);
bool nt_fail(nt_error *error, nt_fault fault, const char *format, ...) NT_PRINTF(3);
bool nt_fail_memory(nt_error *error);
bool nt_fail_errno(nt_error *error, const char *format, ...) NT_PRINTF(2); /* adds errno's text */

/* Says where a failure happened, by putting "PLACE: " before its detail. */
bool nt_fail_within(nt_error *error, const char *format, ...) NT_PRINTF(2);

/* Writes one line to standard error, with control characters escaped. Thread-safe. */
void nt_log(const char *format, ...) NT_PRINTF(1);

#endif
