#include "matcher.h"

enum {
    KEY_SIZE = 8, /* and so the shortest match */
    MAX_DISTANCE = 32768,
    MATCH_BITS = 5,       /* about what a match costs, before the bits of its distance */
    SURE_LENGTH = 24,     /* from it on, a match pays even against literals of one bit */
    REMEMBERED_TAIL = 16, /* the positions at a match's end that later ones may start from */
};

static uint64_t key_at(const uint8_t *bytes)
{
    uint64_t key;
    memcpy(&key, bytes, sizeof key);
    return le64toh(key);
}

static uint16_t *slot_for(nt_matcher *matcher, const uint8_t *bytes)
{
    return &matcher->latest[key_at(bytes) * 0x9e3779b97f4a7c15 >> (64 - NT_MATCHER_HASH_BITS)];
}

/* At most `limit`, past which a key's worth of bytes must be readable. */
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
    for (size_t at = covered; at + 2 * KEY_SIZE <= size && count < NT_MATCHES_PER_BLOCK;) {
        uint16_t *slot = slot_for(matcher, bytes + at);
        uint16_t distance = (uint16_t)(at - *slot);
        *slot = (uint16_t)at;
        size_t length = 0;
        if (key_at(bytes + at - distance) == key_at(bytes + at) && distance - 1U < MAX_DISTANCE) {
            size_t room = size - KEY_SIZE - at;
            length = common_length(bytes + at, bytes + at - distance,
                                   room < NT_MAX_MATCH ? room : NT_MAX_MATCH);
        }
        if (length == 0 || !pays(costs, bytes + at, length, distance)) {
            at++;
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
            *slot_for(matcher, bytes + i) = (uint16_t)i;
        }
    }
    *start = count < NT_MATCHES_PER_BLOCK ? size : covered;
    return count;
}

void nt_matcher_put(nt_matcher *matcher, nt_bits *bits, const nt_image_kernels *kernels,
                    const nt_literal_codes *costs, const uint8_t *bytes, size_t size)
{
    memset(matcher->latest, 0, sizeof matcher->latest);
    for (size_t start = 0, end = 0; end < size; start = end) {
        size_t count = find_matches(matcher, costs, bytes, size, &end);
        nt_block_put_matches(bits, kernels, matcher->matches, count, bytes + start, end - start);
    }
}
