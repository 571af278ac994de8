/* Each layer's PNG sizes against libpng's defaults, as a table. An argument picks other tiles. */
#include "base/common.h"
#include "png/sizes.h"

#include <stdio.h>
#include <stdlib.h>

static const char *const fields[] = {"type=perlin", "frequency=2&octaves=6", "smoothing=step",
                                     "world=earth"};

int main(int argc, char **argv)
{
    uint64_t random = argc > 1 ? strtoull(argv[1], NULL, 10) : 0;
    puts(
        "| size over libpng's | total | worst tile that is 1 kB over | aim |\n|---|---:|---:|---|");
    for (size_t layer = 0; layer < LAYER_COUNT; layer++) {
        size_tally tally = {0};
        for (size_t field = 0; field < NT_COUNT(fields); field++) {
            tally_zooms(&tally, fields[field], layer_queries[layer], 1, &random);
        }
        printf("| `%s` | %.3fx | ", layer_queries[layer], tally.ours / tally.libpng);
        printf(tally.worst > 0 ? "%.2fx" : "none", tally.worst);
        printf(" | %s |\n",
               total_is_within_aim(tally) && each_is_within_aim(tally) ? "met" : "missed");
    }
    return EXIT_SUCCESS;
}
