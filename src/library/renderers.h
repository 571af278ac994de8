/* Working memory for the calls on one terrain. Each borrows a renderer, so there are as many as
 * calls have ever run at once. They share their solved rivers. Thread-safe. */
#ifndef NOISETILE_LIBRARY_RENDERERS_H
#define NOISETILE_LIBRARY_RENDERERS_H

#include "render/render.h"

typedef struct nt_renderers nt_renderers;

nt_renderers *nt_renderers_create(size_t drainage_bytes, nt_error *error);
void nt_renderers_destroy(nt_renderers *all); /* once each is given back; it may be NULL */

typedef struct nt_loan {
    nt_renderer *renderer;
    struct nt_loan *next_idle;
} nt_loan;

nt_loan *nt_renderers_lend(nt_renderers *all, nt_error *error);
void nt_renderers_take_back(nt_renderers *all, nt_loan *loan);

#endif
