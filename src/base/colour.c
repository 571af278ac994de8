#include "colour.h"

#include <stdlib.h>
#include <string.h>

bool nt_read_colour(const char *text, uint8_t rgb[3])
{
    if (text == NULL || strlen(text) != 7 || text[0] != '#' ||
        strspn(text + 1, "0123456789abcdefABCDEF") != 6) {
        return false;
    }
    unsigned long bits = strtoul(text + 1, NULL, 16);
    for (int i = 0; i < 3; i++) {
        rgb[i] = (uint8_t)(bits >> (16 - 8 * i));
    }
    return true;
}
