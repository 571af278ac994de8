#include "matcher.h"

enum {
    KEY_SIZE = 8, /* and so the shortest match */
    LONG_KEY_SIZE = 3 * KEY_SIZE,
    MAX_DISTANCE = 32768,
    MATCH_BITS = 5,         /* about what a match costs, before the bits of its distance */
    SURE_LENGTH = 24,       /* from it on, a match pays even against literals of one bit */
    REMEMBERED_TAIL = 16,   /* the positions at a match's end that later ones may start from */
    LITERALS_PER_SKIP = 32, /* the longer the search has failed, the wider its strides */
};

static uint64_t key_at(const uint8_t *bytes)
{
    uint64_t key;
    memcpy(&key, bytes, sizeof key);
    return le64toh(key);
}

static inline size_t slot_of(const uint8_t *bytes, size_t size, size_t slots)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < size; i += KEY_SIZE) {
        hash = (hash + key_at(bytes + i)) * 0x9e3779b97f4a7c15;
    }
    return hash / (UINT64_MAX / slots + 1); /* its top bits, which are the best mixed */
}

/* Of two places that start with the same key. A key's worth of bytes past `limit` is readable. */
static size_t common_length(const uint8_t *here, const uint8_t *earlier, size_t limit)
{
    for (size_t length = KEY_SIZE; length < limit; length += KEY_SIZE) {
        uint64_t difference = key_at(here + length) ^ key_at(earlier + length);
        if (difference != 0) {
            length += (size_t)__builtin_ctzll(difference) / 8;
            return length < limit ? length : limit;
        }
    }
    return limit;
}

/* Matches `at` against the place that `slot` holds, and then puts `at` there. The length is 0 if
 * their keys differ. */
static inline nt_match try_slot(uint16_t *slot, const uint8_t *bytes, size_t at, size_t size)
{
    uint16_t distance = (uint16_t)(at - *slot);
    *slot = (uint16_t)at;
    if (key_at(bytes + at - distance) != key_at(bytes + at) || distance - 1U >= MAX_DISTANCE) {
        return (nt_match){0};
    }
    size_t room = size - KEY_SIZE - at;
    size_t limit = room < NT_MAX_MATCH ? room : NT_MAX_MATCH;
    return (nt_match){0, (uint16_t)common_length(bytes + at, bytes + at - distance, limit),
                      distance};
}

/* On smooth ground a short key recurs so often that its latest place is seldom its best. A long key
 * recurs less, and leads to longer matches. */
static inline nt_match match_at(nt_matcher *matcher, const uint8_t *bytes, size_t at, size_t size)
{
    nt_match match = try_slot(&matcher->latest[slot_of(bytes + at, KEY_SIZE, NT_MATCHER_SLOTS)],
                              bytes, at, size);
    if (match.length == 0 || match.length == NT_MAX_MATCH) {
        return match;
    }
    nt_match other =
        try_slot(&matcher->latest_long[slot_of(bytes + at, LONG_KEY_SIZE, NT_MATCHER_LONG_SLOTS)],
                 bytes, at, size);
    return other.length > match.length ? other : match;
}

/* Whether a match is shorter to write than the literals that it replaces. */
static bool pays(const nt_literal_codes *costs, const uint8_t *here, size_t length,
                 unsigned distance)
{
    if (length >= SURE_LENGTH) {
        return true;
    }
    unsigned bits = 0;
    for (size_t i = 0; i < length; i++) {
        bits += nt_code_length(costs->of[here[i]]);
    }
    return bits > MATCH_BITS + 31 - (unsigned)__builtin_clz(distance);
}

/* Takes the first match that pays, each time, from `*start` until the list is full or the bytes
 * end. Moves `*start` there, and returns the count. */
static size_t find_matches(nt_matcher *matcher, const nt_literal_codes *costs, const uint8_t *bytes,
                           size_t size, size_t *start)
{
    size_t count = 0;
    size_t covered = *start;
    for (size_t at = covered; at + LONG_KEY_SIZE <= size && count < NT_MATCHES_PER_BLOCK;) {
        nt_match match = match_at(matcher, bytes, at, size);
        size_t length = match.length;
        uint16_t distance = match.distance;
        if (length == 0 || !pays(costs, bytes + at, length, distance)) {
            at += 1 + (at - covered) / LITERALS_PER_SKIP;
            continue;
        }
        size_t unseen = at + 1;
        /* The match may have begun before the key that found it. */
        for (; at > covered && at > distance && length < NT_MAX_MATCH &&
               bytes[at - 1] == bytes[at - 1 - distance];
             at--) {
            length++;
        }
        matcher->matches[count++] =
            (nt_match){(uint32_t)(at - covered), (uint16_t)length, distance};
        at = covered = at + length;
        for (size_t i = at - unseen > REMEMBERED_TAIL ? at - REMEMBERED_TAIL : unseen; i < at;
             i++) {
            matcher->latest[slot_of(bytes + i, KEY_SIZE, NT_MATCHER_SLOTS)] = (uint16_t)i;
        }
    }
    *start = count < NT_MATCHES_PER_BLOCK ? size : covered;
    return count;
}

void nt_matcher_put(nt_matcher *matcher, nt_bits *bits, const nt_image_kernels *kernels,
                    const nt_literal_codes *costs, const uint8_t *bytes, size_t size)
{
    memset(matcher->latest, 0, sizeof matcher->latest);
    memset(matcher->latest_long, 0, sizeof matcher->latest_long);
    for (size_t start = 0, end = 0; end < size; start = end) {
        size_t count = find_matches(matcher, costs, bytes, size, &end);
        nt_block_put_matches(bits, kernels, matcher->matches, count, bytes + start, end - start);
    }
}
