/* The module has no environment. The C library's getenv would ask the host for one. */
#include <stdlib.h>

char *getenv(const char *name)
{
    (void)name;
    return NULL;
}
