/* The keys at the top level of a world file. Each option's record is an nt_world. */
#ifndef NOISETILE_WORLD_KEYS_H
#define NOISETILE_WORLD_KEYS_H

#include "base/json_object.h"

extern const nt_object_form nt_world_form, nt_view_form;
extern const nt_option nt_bump_option; /* apart, since its default comes from other keys */

#endif
