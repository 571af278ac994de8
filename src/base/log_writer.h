/* Where the log's lines go: straight to standard error or, while the writer thread runs, through a
 * bounded queue, so that a reader that stalls holds up nothing else. */
#ifndef NOISETILE_BASE_LOG_WRITER_H
#define NOISETILE_BASE_LOG_WRITER_H

#include "common.h"

/* The longest line, with its newline. It is also the most that a pipe takes in one piece. */
enum { NT_LOG_LINE_SIZE = 4096 };

/* Takes one whole line. Thread-safe. */
void nt_log_write(const char *line, size_t size);

/* Once in a process. False, with errno set, if the thread cannot start. */
bool nt_log_writer_start(void);

/* Waits for the queue to empty, but for a second at most. */
void nt_log_writer_stop(void);

/* The lines lost to a full queue or a failed write. */
uint64_t nt_log_dropped(void);

#endif
