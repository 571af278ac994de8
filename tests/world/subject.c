#include "subject.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

nt_world subject;
nt_error subject_error;

bool parse_subject(const char *top, const char *nodes)
{
    char text[2048];
    snprintf(text, sizeof text,
             "{'version': 1, %s, 'elevation': [-999, 999], 'output': 'out', 'nodes': {%s}}", top,
             nodes);
    for (char *quote = text; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    nt_world_clear(&subject);
    return nt_world_parse(&subject, "test", nt_text_of(text), &subject_error);
}

nt_field field_of_node(const char *node)
{
    return (nt_field){subject.graph, .surface = subject.surface, .channel_count = 1,
                      .channels = {nt_graph_find(subject.graph, node, &subject_error)}};
}

nt_sample *sample_node(const char *node, nt_window window)
{
    const nt_field field = field_of_node(node);
    return sample_tile(nt_isa_best(), &field, &window, true);
}

double slope_error(const char *node, nt_window window)
{
    const int size = (int)window.size;
    nt_sample *at = sample_node(node, window);
    double error_sum = 0;
    double slope_sum = 0;
    for (int i = size + 1; i < size * (size - 1) - 1; i++) {
        if (i % size != 0 && i % size != size - 1) {
            const double per_unit = nt_window_resolution(&window) / 2;
            error_sum += hypot(at[i].du - (at[i + 1].h - at[i - 1].h) * per_unit,
                               at[i].dv - (at[i + size].h - at[i - size].h) * per_unit);
            slope_sum += hypot(at[i].du, at[i].dv);
        }
    }
    free(at);
    return error_sum / slope_sum;
}
