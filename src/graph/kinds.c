#include "kinds.h"

#define DECLARE_ONE(ID, name) extern const nt_node_kind nt_##name##_kind;
#define DECLARE_EACH(ID, name) NT_DECLARE_PER_ISA(nt_node_kind, nt_##name##_kind);
NT_NODE_KINDS(DECLARE_ONE, DECLARE_EACH)

const nt_node_kind *nt_kind_for(nt_kind_id id, nt_isa isa)
{
#define LIST_ONE(ID, name) {&nt_##name##_kind},
#define LIST_EACH(ID, name) {NT_LIST_PER_ISA(nt_##name##_kind)},
    static const nt_node_kind *const kinds[][NT_ISA_COUNT] = {NT_NODE_KINDS(LIST_ONE, LIST_EACH)};
    return kinds[id][isa] != NULL ? kinds[id][isa] : kinds[id][0];
}
