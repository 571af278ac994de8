#include "painter.h"

const nt_painter *nt_painter_of(nt_layer_id layer, nt_isa isa)
{
    static const nt_painter *const painters[][NT_ISA_COUNT] = {
#define LAYER(ID, name, painter, ...) {NT_LIST_PER_ISA(painter)},
#include "request/layer_table.h"
    };
    return painters[layer][isa];
}
