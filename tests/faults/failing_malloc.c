/* For LD_PRELOAD, with glibc. SIGUSR1 starts making allocations fail at random, and SIGUSR2 stops
 * it. The odds sweep from 1 in 2 to 1 in 2048, so that a failure strikes early and late alike. */
#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// NOLINTBEGIN(bugprone-reserved-identifier): glibc's names for its own allocator
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);
// NOLINTEND(bugprone-reserved-identifier)

static atomic_bool failing;
static atomic_uint_fast64_t calls;

static void switch_failures(int number)
{
    failing = number == SIGUSR1;
}

__attribute__((constructor)) static void watch_signals(void)
{
    struct sigaction action = {.sa_handler = switch_failures, .sa_flags = SA_RESTART};
    sigaction(SIGUSR1, &action, NULL);
    sigaction(SIGUSR2, &action, NULL);
}

static bool fails(void)
{
    if (!failing) {
        return false;
    }
    uint64_t call = calls++, mixed = call * 0x9E3779B97F4A7C15;
    mixed = (mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15;
    uint64_t odds = 2U << (call / 512 % 11);
    if ((mixed >> 40) % odds != 0) {
        return false;
    }
    errno = ENOMEM;
    return true;
}

void *malloc(size_t size)
{
    return fails() ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    return fails() ? NULL : __libc_calloc(count, size);
}

void *realloc(void *block, size_t size)
{
    return fails() ? NULL : __libc_realloc(block, size);
}

void *aligned_alloc(size_t alignment, size_t size)
{
    return fails() ? NULL : __libc_memalign(alignment, size);
}
