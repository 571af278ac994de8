/* /world.schema.json */
#include "describe.h"
#include "world/schema.h"

static bool write_schema(const nt_description *job, nt_bytes *text, nt_error *error)
{
    (void)job;
    return nt_world_schema(text, error);
}

const nt_document nt_world_schema_document = {
    .media_type = "application/json",
    .write = write_schema,
};
