#include "layer.h"

const nt_layer nt_layers[NT_LAYER_COUNT] = {
#define LAYER(ID, name, painter, ...) {name, __VA_ARGS__},
#include "layer_table.h"
};

const nt_choice nt_layer_choices[] = {
#define LAYER(ID, name, ...) {name, NT_LAYER_##ID},
#include "layer_table.h"
    {0},
};
