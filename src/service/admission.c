#include "admission.h"

#include "graph/sheet_cost.h"
#include "render/cost.h"

/* Ordinary requests reach to a map's @2x tile of any built-in world. The dearest is the moon's,
 * with slopes and in motion. The size also bounds what an ordinary worker keeps in memory. */
#define ORDINARY_TIME 3e8
enum { ORDINARY_SIZE = 513 };

enum { DOCUMENT_BYTES = 16 << 10 };

/* Enough for the sheets that such a tile lacks when a map pans or zooms to it. */
#define ORDINARY_SHEET_TIME 1e9

/* A new seed starts from the root, so a client that keeps asking for one stays out of the way. */
static bool lacks_many_sheets(const nt_field *field, const nt_window *window,
                              nt_shared_store *sheets)
{
    const nt_missing_sheets missing = nt_find_missing_sheets(field, window, sheets);
    return missing.from_root || missing.time > ORDINARY_SHEET_TIME;
}

nt_demand nt_demand_of_tile(const nt_spec *spec, nt_shared_store *sheets)
{
    bool large = spec->window.size > ORDINARY_SIZE || spec->window.height > ORDINARY_SIZE ||
                 nt_painting_time(spec) + nt_encoding_time(spec) > ORDINARY_TIME ||
                 lacks_many_sheets(&spec->field, &spec->window, sheets);
    return (nt_demand){large ? NT_LANE_LARGE : NT_LANE_ORDINARY, nt_file_size_bound(spec)};
}

nt_demand nt_demand_of_document(const nt_document_request *request, nt_shared_store *sheets)
{
    const nt_field heights = nt_spec_of_heights(&request->spec).field;
    const nt_field *channels = &request->spec.field;
    const bool large =
        request->time > ORDINARY_TIME || lacks_many_sheets(&heights, &request->sampled, sheets) ||
        (channels->channel_count > 0 && lacks_many_sheets(channels, &request->sampled, sheets));
    return (nt_demand){large ? NT_LANE_LARGE : NT_LANE_ORDINARY, DOCUMENT_BYTES + request->bytes};
}

size_t nt_admission_queued(const nt_admission *admission, nt_lane lane)
{
    size_t jobs = admission->jobs[lane];
    return jobs > admission->threads ? jobs - admission->threads : 0;
}

size_t nt_admission_running(const nt_admission *admission, nt_lane lane)
{
    return admission->jobs[lane] - nt_admission_queued(admission, lane);
}

/* Large requests leave half of the queue and a quarter of the memory to ordinary ones. */
static bool has_queue_room(const nt_admission *admission, nt_lane lane)
{
    if (admission->jobs[lane] < admission->threads) {
        return true;
    }
    size_t large = nt_admission_queued(admission, NT_LANE_LARGE);
    return large + nt_admission_queued(admission, NT_LANE_ORDINARY) < admission->queue_limit &&
           (lane == NT_LANE_ORDINARY || large < admission->queue_limit / 2);
}

static size_t budget_of(const nt_admission *admission, nt_lane lane)
{
    return lane == NT_LANE_ORDINARY ? admission->reply_budget : admission->reply_budget / 4 * 3;
}

nt_outcome nt_admission_check(const nt_admission *admission, nt_demand demand, size_t held_bytes,
                              nt_error *error)
{
    size_t budget = budget_of(admission, demand.lane);
    if (demand.bytes > budget) {
        nt_refuse(error, "size",
                  "this tile may take %.1f MiB, and the server's reply_mb allows it %.1f MiB; "
                  "lower size or depth",
                  (double)demand.bytes / 0x1p20, (double)budget / 0x1p20);
        return NT_OUTCOME_FAILED;
    }
    if (!has_queue_room(admission, demand.lane)) {
        nt_fail(error, NT_FAULT_SYSTEM, "the render queue is full; try again shortly");
        return NT_OUTCOME_OVERLOADED;
    }
    if (held_bytes + admission->reserved_bytes + demand.bytes > budget) {
        nt_fail(error, NT_FAULT_MEMORY, "the memory for replies is all in use; try again shortly");
        return NT_OUTCOME_OVERLOADED;
    }
    return NT_OUTCOME_PENDING;
}

void nt_admission_enter(nt_admission *admission, nt_demand demand)
{
    admission->jobs[demand.lane]++;
    admission->reserved_bytes += demand.bytes;
}

void nt_admission_leave(nt_admission *admission, nt_demand demand)
{
    admission->jobs[demand.lane]--;
    admission->reserved_bytes -= demand.bytes;
}
