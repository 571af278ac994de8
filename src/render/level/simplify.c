/* meshoptimizer cannot report a failed allocation to C, so it gets memory that is already there. */
#include "simplify.h"

#include <meshoptimizer.h>
#include <stdalign.h>
#include <stddef.h>
#include <stdlib.h>

/* Empty outside nt_simplify_mesh, so a host's own calls of meshoptimizer get malloc's memory. */
static _Thread_local nt_bytes arena;
static _Thread_local size_t used;

static void *allocate(size_t size)
{
    if (size >= arena.size - used) {
        return malloc(size);
    }
    void *block = arena.data + used;
    used += size + -size % alignof(max_align_t);
    return block;
}

static void release(void *block)
{
    if ((uintptr_t)block - (uintptr_t)arena.data >= arena.size) {
        free(block);
    }
}

/* The hooks are global, so they are set before any thread starts. */
__attribute__((constructor)) static void set_hooks(void)
{
    meshopt_setAllocator(allocate, release);
}

void nt_simplify_mesh(const float (*positions)[3], size_t position_count, nt_triangles triangles,
                      float error, nt_bytes scratch, nt_triangles *fewer)
{
    arena = scratch;
    const float extent = meshopt_simplifyScale(*positions, position_count, sizeof *positions);
    fewer->count = meshopt_simplify(fewer->corners, triangles.corners, triangles.count, *positions,
                                    position_count, sizeof *positions, 0, error / extent,
                                    meshopt_SimplifyLockBorder, NULL);
    arena = (nt_bytes){0};
    used = 0;
}
