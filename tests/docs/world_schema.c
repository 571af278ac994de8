/* Prints config/world.schema.json. */
#include "world/schema.h"

#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    nt_bytes text;
    nt_error error;
    if (!nt_world_schema(&text, &error)) {
        nt_log("%s", error.detail);
        return EXIT_FAILURE;
    }
    puts((const char *)text.data);
    free(text.data);
    return EXIT_SUCCESS;
}
