#include "log_writer.h"

#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

typedef struct {
    size_t size;
    uint64_t overflow; /* the lines that came after these, and did not fit */
    char text[1 << 20];
} batch;

/* Lines are added to one batch while the thread writes the other. */
static batch batches[2];
static batch *filling; /* NULL unless the thread is running */
static bool stopping;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* for all of the above */
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static pthread_t thread;
static atomic_uint_least64_t dropped;

static void count_dropped(const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        dropped += text[i] == '\n';
    }
}

/* Each write ends with a line, so that processes that share a pipe never mix theirs. It avoids
 * stdio, whose lock a blocked write would hold at exit. */
static void write_lines(const char *text, size_t size)
{
    while (size > 0) {
        const char *last = memrchr(text, '\n', size < NT_LOG_LINE_SIZE ? size : NT_LOG_LINE_SIZE);
        ssize_t written = write(STDERR_FILENO, text, (size_t)(last + 1 - text));
        if (written < 0) {
            count_dropped(text, size);
            return;
        }
        text += written;
        size -= (size_t)written;
    }
}

static void write_batch(batch *full)
{
    write_lines(full->text, full->size);
    if (full->overflow > 0) {
        char line[80];
        snprintf(line, sizeof line, "dropped %" PRIu64 " lines: the log was not being read\n",
                 full->overflow);
        write_lines(line, strlen(line));
    }
    full->size = 0;
    full->overflow = 0;
}

/* NULL once the writer is stopping and nothing is left. */
static batch *await_batch(void)
{
    pthread_mutex_lock(&lock);
    while (filling->size == 0 && !stopping) {
        pthread_cond_wait(&changed, &lock);
    }
    batch *full = filling->size > 0 ? filling : NULL;
    filling = full ? &batches[full == &batches[0]] : NULL;
    pthread_mutex_unlock(&lock);
    return full;
}

static void *run_writer(void *unused)
{
    for (batch *full; (full = await_batch());) {
        write_batch(full);
    }
    return unused;
}

void nt_log_write(const char *line, size_t size)
{
    pthread_mutex_lock(&lock);
    if (!filling) {
        fwrite(line, 1, size, stderr);
    } else if (filling->overflow == 0 && filling->size + size <= sizeof filling->text) {
        memcpy(filling->text + filling->size, line, size);
        filling->size += size;
    } else {
        filling->overflow++;
        dropped++;
    }
    pthread_mutex_unlock(&lock);
    pthread_cond_signal(&changed);
}

bool nt_log_writer_start(void)
{
    pthread_mutex_lock(&lock);
    int failure = pthread_create(&thread, NULL, run_writer, NULL);
    if (failure == 0) {
        filling = &batches[0];
        pthread_setname_np(thread, "log");
    }
    pthread_mutex_unlock(&lock);
    errno = failure;
    return failure == 0;
}

void nt_log_writer_stop(void)
{
    pthread_mutex_lock(&lock);
    stopping = true;
    pthread_mutex_unlock(&lock);
    pthread_cond_signal(&changed);
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += 1;
    pthread_timedjoin_np(thread, NULL, &deadline);
}

uint64_t nt_log_dropped(void)
{
    return dropped;
}
