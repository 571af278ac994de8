
// ---- Hashes. Several lattice points go at once, one in each component. ----

const uint NT_MULTIPLIER = 0x6a09e667u;

// The rest of a scramble, after that multiplier.
uvec4 nt_fold(uvec4 x) {
    x = (x ^ (x >> uvec4(15u))) * uvec4(0xbb67ae85u);
    return x ^ (x >> uvec4(16u));
}

uvec4 nt_scramble(uvec4 x) { return nt_fold(x * uvec4(NT_MULTIPLIER)); }

// Whole coordinates along one axis, modulo its period if that is not 0.
uvec4 nt_hash_axis(float cell, vec4 steps, float period, uint multiplier, uint key) {
    ivec4 cells = ivec4(int(cell)) + ivec4(steps);
    if (period > 0.0) {
        cells -= int(period) * ivec4(floor((vec4(cell + 0.5) + steps) / period));
    }
    uvec4 x = uvec4(cells) * uvec4(multiplier) + uvec4(key);
    return (x ^ (x >> uvec4(16u))) * uvec4(multiplier * NT_MULTIPLIER);
}

// Of the points so many steps east and south of a cell.
uvec4 nt_hash(vec2 cell, vec4 east, vec4 south, vec2 period, uvec3 keys) {
    return nt_fold(uvec4(keys.z * NT_MULTIPLIER) +
                   nt_hash_axis(cell.x, east, NT_REPEATS_X ? period.x : 0.0, 0xa54ff53bu, keys.x) +
                   nt_hash_axis(cell.y, south, NT_REPEATS_Y ? period.y : 0.0, 0x510e527fu, keys.y));
}

// From -1/2 to 1/2.
vec4 nt_turns(uvec4 hash) { return vec4(ivec4(hash)) * 2.3283064365e-10; }

// From 0 to 1.
vec4 nt_fraction(uvec4 hash) { return vec4(hash >> uvec4(8u)) * 5.9604644775e-8; }

uvec4 nt_second_hash(uvec4 hash) { return hash * uvec4(0x9e3779b9u); }

// ---- Time turns each lattice point's vector, between random keyframes. ----

// The low 64 bits of a product. Each number is its low word and its high word.
uvec2 nt_multiply(uvec2 a, uvec2 b) {
    uvec2 low = uvec2(a.x, b.x) & uvec2(0xffffu);
    uvec2 high = uvec2(a.x, b.x) >> uvec2(16u);
    uint first = high.x * low.y + ((low.x * low.y) >> 16u);
    uint second = low.x * high.y + (first & 0xffffu);
    uint carried = high.x * high.y + (first >> 16u) + (second >> 16u);
    return uvec2(a.x * b.x, carried + a.x * b.y + a.y * b.x);
}

uint nt_keyframe(uvec2 stream, float frame) {
    if (NT_LOOP > 0.0) {
        frame -= NT_LOOP * floor((frame + 0.5) / NT_LOOP);
    }
    int count = int(frame) + 1;
    uvec2 x = nt_multiply(uvec2(uint(count), count < 0 ? 0xffffffffu : 0u), uvec2(0x7f4a7c15u, 0x9e3779b9u));
    x += stream;
    x.y += x.x < stream.x ? 1u : 0u;
    x = nt_multiply(uvec2(x.x ^ x.y, x.y), uvec2(0x84caa73bu, 0xbb67ae85u));
    x = nt_multiply(x ^ uvec2((x.x >> 29u) | (x.y << 3u), x.y >> 29u), uvec2(0xfe94f82bu, 0x3c6ef372u));
    return x.x ^ x.y;
}

// Two angles, in turns. Each point has a phase of its own, and eases the short way round.
void nt_pose(uvec4 hash, uvec2 stream, float time, out vec4 spin, out vec4 tilt) {
    float frame = floor(time);
    uint first = nt_keyframe(stream, frame);
    uint second = nt_keyframe(stream, frame + 1.0);
    uint third = nt_keyframe(stream, frame + 2.0);
    vec4 t = vec4(time - frame) + nt_fraction(nt_scramble(hash + uvec4(1u)));
    uvec4 is_next = uvec4(t);
    uvec4 from = nt_scramble(hash + uvec4(first) + is_next * uvec4(second - first));
    uvec4 change = nt_scramble(hash + uvec4(second) + is_next * uvec4(third - second)) - from;
    vec4 eased = smoothstep(0.0, 1.0, fract(t));
    spin = nt_turns(from) + eased * nt_turns(change);
    tilt = nt_turns(nt_second_hash(from)) + eased * nt_turns(nt_second_hash(change));
}

// How far they have turned since time 0.
void nt_turning(uvec4 hash, uvec2 stream, float time, out vec4 spin, out vec4 tilt) {
    vec4 first_spin;
    vec4 first_tilt;
    nt_pose(hash, stream, 0.0, first_spin, first_tilt);
    nt_pose(hash, stream, time, spin, tilt);
    spin -= first_spin;
    tilt -= first_tilt;
}

// ---- The random numbers at lattice points ----

// The cosine and sine of up to half a turn, as the tiles have them. A GPU's own may be out by 5e-4.
void nt_direction(vec4 turns, out vec4 x, out vec4 y) {
    vec4 q = vec4(0.25) - abs(turns);
    vec4 s = q * q;
    x = vec4(81.6009982) + s * (vec4(-76.5496568) + s * 39.5358137);
    y = vec4(64.9345816) + s * (vec4(-85.2401004) + s * 56.2405404);
    x = q * (vec4(6.28318516) + s * (vec4(-41.3416549) + s * x));
    y = vec4(0.999999953) + s * (vec4(-19.7391713) + s * y);
    y = mix(y, -y, lessThan(turns, vec4(0.0)));
}

void nt_rotate(inout vec4 x, inout vec4 y, vec4 turns) {
    vec4 cosine;
    vec4 sine;
    nt_direction(turns - round(turns), cosine, sine);
    vec4 turned = x * cosine - y * sine;
    y = x * sine + y * cosine;
    x = turned;
}

// Uniform on the unit sphere.
void nt_vectors(uvec4 hash, uvec2 stream, float time, out vec4 x, out vec4 y, out vec4 z) {
    z = 2.0 * nt_turns(nt_second_hash(hash));
    // Tiles keep 24 bits of z. That shows only in the radius, near the poles.
    vec4 kept = vec4(ivec4(nt_second_hash(hash)) >> ivec4(8)) * 1.1920928955e-7;
    vec4 radius = sqrt((vec4(1.0) - kept) * (vec4(1.0) + kept));
    nt_direction(nt_turns(hash), x, y);
    x *= radius;
    y *= radius;
    if (time != 0.0) {
        vec4 spin;
        vec4 tilt;
        nt_turning(hash, stream, time, spin, tilt);
        nt_rotate(y, z, tilt);
        nt_rotate(x, y, spin);
    }
}

void nt_gradients(uvec4 hash, uvec2 stream, float time, out vec4 x, out vec4 y) {
    vec4 turns = nt_turns(hash);
    if (time != 0.0) {
        vec4 spin;
        vec4 tilt;
        nt_turning(hash, stream, time, spin, tilt);
        turns += spin - round(turns + spin);
    }
    vec4 size = NT_VARIED ? nt_fraction(nt_scramble(hash + uvec4(2u))) : vec4(1.0);
    nt_direction(turns, x, y);
    x *= size;
    y *= size;
}

// ---- One octave. Each function gives a value, and its slopes for a cell. ----

// A weight, and its slope.
vec2 nt_fade(float t, int smoothing) {
    float rest = t * (1.0 - t);
    if (smoothing == NT_SMOOTHER) {
        return vec2(t * t * t * (10.0 + t * (6.0 * t - 15.0)), 30.0 * rest * rest);
    }
    if (smoothing == NT_SMOOTH) {
        return vec2(t * t * (3.0 - 2.0 * t), 6.0 * rest);
    }
    return smoothing == NT_LINEAR ? vec2(t, 1.0) : vec2(step(0.5, t), 0.0);
}

// The corners of a square.
const vec4 NT_EAST = vec4(0.0, 1.0, 0.0, 1.0);
const vec4 NT_SOUTH = vec4(0.0, 0.0, 1.0, 1.0);

uvec4 nt_hash_square(vec2 p, float frequency, uvec3 keys) {
    return nt_hash(floor(p), NT_EAST, NT_SOUTH, vec2(frequency), keys);
}

vec3 nt_blend(vec4 corners, vec2 within, int smoothing) {
    vec2 east = nt_fade(within.x, smoothing);
    vec2 south = nt_fade(within.y, smoothing);
    vec2 rises = corners.yw - corners.xz;
    vec2 rows = corners.xz + east.x * rises;
    return vec3(mix(rows.x, rows.y, south.x), east.y * mix(rises.x, rises.y, south.x), south.y * (rows.y - rows.x));
}

vec3 nt_value(vec2 p, float frequency, uvec3 keys, uvec2 stream, float time) {
    vec4 x;
    vec4 y;
    vec4 z;
    nt_vectors(nt_hash_square(p, frequency, keys), stream, time, x, y, z);
    return nt_blend(z, fract(p), NT_SMOOTHING);
}

vec3 nt_perlin(vec2 p, float frequency, uvec3 keys, uvec2 stream, float time) {
    vec4 x;
    vec4 y;
    nt_gradients(nt_hash_square(p, frequency, keys), stream, time, x, y);
    vec2 d = fract(p);
    vec4 ramps = x * (d.xxxx - NT_EAST) + y * (d.yyyy - NT_SOUTH);
    return nt_blend(ramps, d, NT_SMOOTHING) + vec3(0.0, nt_blend(x, d, NT_SMOOTHING).x, nt_blend(y, d, NT_SMOOTHING).x);
}

// To repeat, the triangles are stretched until whole rows and columns of them fit the map.
vec3 nt_simplex(vec2 uv, vec2 shift, float frequency, uvec3 keys, uvec2 stream, float time) {
    const float SKEW = 0.36602540378;
    const float UNSKEW = 0.21132486541;
    vec2 counts = max(vec2(1.0), floor(frequency * vec2(1.22474487139, 0.70710678119) + vec2(0.5)));
    vec2 p = shift + (NT_REPEATS_X ? vec2(dot(counts, uv), 2.0 * counts.y * uv.y) : frequency * (uv + vec2(SKEW * (uv.x + uv.y))));
    vec2 cell = floor(p);
    vec2 within = p - cell;
    float is_east = step(within.y, within.x);
    vec4 east = vec4(0.0, is_east, 1.0, 1.0);
    vec4 south = vec4(0.0, 1.0 - is_east, 1.0, 1.0);
    uvec4 hash = NT_REPEATS_X ? nt_hash(vec2(2.0 * cell.x - cell.y, cell.y), 2.0 * east - south, south, 2.0 * counts, keys)
                              : nt_hash(cell, east, south, counts, keys);
    vec4 x;
    vec4 y;
    nt_gradients(hash, stream, time, x, y);

    vec3 back = UNSKEW * (vec3(within.x + within.y) - vec3(0.0, 1.0, 2.0));
    vec3 dx = within.xxx - east.xyz - back;
    vec3 dy = within.yyy - south.xyz - back;
    vec3 ramps = x.xyz * dx + y.xyz * dy;
    vec3 t = max(vec3(0.5) - dx * dx - dy * dy, vec3(0.0));
    vec3 weights = t * t * (t * t);
    vec3 falls = 4.0 * t * (t * t);
    if (NT_SMOOTHING == NT_SMOOTH) {
        weights = t * t;
        falls = 2.0 * t;
    } else if (NT_SMOOTHING == NT_LINEAR) {
        weights = t;
        falls = sign(t);
    } else if (NT_SMOOTHING == NT_STEP) {
        weights = step(vec3(max(t.x, max(t.y, t.z))), t);
        weights /= weights.x + weights.y + weights.z;
        falls = vec3(0.0);
    }
    falls *= 2.0 * ramps;
    vec2 slope = vec2(dot(weights, x.xyz) - dot(falls, dx), dot(weights, y.xyz) - dot(falls, dy));
    if (NT_REPEATS_X) {
        slope -= vec2(UNSKEW * (slope.x + slope.y));
        slope = counts * vec2(slope.x, slope.x + 2.0 * slope.y) / frequency;
    }
    return vec3(dot(weights, ramps), slope);
}

// Each cell has a point within this of its middle.
const float NT_JITTER = 0.43;

// Looks at four cells' points, and keeps the nearest two: a squared distance, an offset and an id.
void nt_search(vec2 p, vec4 east, vec4 south, float frequency, uvec3 keys, uvec2 stream, float time,
               inout vec4 nearest, inout vec4 second) {
    vec2 within = fract(p) - vec2(0.5);
    east = within.x < 0.0 ? -east : east;
    south = within.y < 0.0 ? -south : south;
    vec4 x;
    vec4 y;
    vec4 z;
    nt_vectors(nt_hash(floor(p), east, south, vec2(frequency), keys), stream, time, x, y, z);
    x = within.xxxx - east - NT_JITTER * x;
    y = within.yyyy - south - NT_JITTER * y;
    for (int k = 0; k < 4; k++) {
        vec4 own = vec4(x.x * x.x + y.x * y.x, x.x, y.x, z.x);
        second = own.x < nearest.x ? nearest : (own.x < second.x ? own : second);
        nearest = own.x < nearest.x ? own : nearest;
        x = x.yzwx;
        y = y.yzwx;
        z = z.yzwx;
    }
}

// The four nearest cells mostly settle it. The others' middles are a whole cell away, or more.
vec3 nt_cellular(vec2 p, float frequency, uvec3 keys, uvec2 stream, float time) {
    vec4 nearest = vec4(9.0);
    vec4 second = nearest;
    nt_search(p, NT_EAST, NT_SOUTH, frequency, keys, stream, time, nearest, second);
    vec2 within = abs(fract(p) - vec2(0.5));
    float bound = length(vec2(1.0 + min(within.x, within.y), max(within.x, within.y))) - NT_JITTER;
    if (NT_CELL == NT_EDGE || nearest.x > bound * bound) {
        nt_search(p, vec4(-1.0, -1.0, 0.0, 1.0), vec4(0.0, 1.0, -1.0, -1.0), frequency, keys, stream, time, nearest, second);
    }
    if (NT_CELL == NT_EDGE) {
        nt_search(p, vec4(-1.0, 2.0, 2.0, 0.0), vec4(-1.0, 0.0, 1.0, 2.0), frequency, keys, stream, time, nearest, second);
    }
    if (NT_CELL == NT_ID) {
        return vec3(nearest.w, 0.0, 0.0);
    }
    nearest *= inversesqrt(max(nearest.x, 1e-18));
    second *= inversesqrt(second.x);
    vec3 far = NT_CELL == NT_EDGE ? second.xyz - nearest.xyz : nearest.xyz / (0.70710678119 + NT_JITTER);
    vec2 faded = nt_fade(min(far.x, 1.0), NT_SMOOTHING);
    return vec3(2.0 * faded.x - 1.0, 2.0 * faded.y * step(far.x, 1.0) * far.yz);
}

vec3 nt_octave(vec2 uv, vec2 shift, float frequency, uvec3 keys, uvec2 stream, float time) {
    vec2 p = frequency * uv + shift;
    vec3 n = vec3(0.0);
    if (NT_TYPE == NT_PERLIN) {
        n = nt_perlin(p, frequency, keys, stream, time);
    } else if (NT_TYPE == NT_SIMPLEX) {
        n = nt_simplex(uv, shift, frequency, keys, stream, time);
    } else if (NT_TYPE == NT_CELLULAR) {
        n = nt_cellular(p, frequency, keys, stream, time);
    }
    n *= NT_OWN_SHARE;
    if (NT_VALUE_SHARE > 0.0) {
        n += NT_VALUE_SHARE * nt_value(p, frequency, keys, stream, time);
    }
    if (NT_FRACTAL == NT_RIDGED || NT_FRACTAL == NT_BILLOW) {
        n = (NT_FRACTAL == NT_BILLOW ? 1.0 : -1.0) * ((n.x < 0.0 ? -2.0 : 2.0) * n - vec3(1.0, 0.0, 0.0));
    }
    return vec3(n.x - NT_MEAN, frequency * n.yz);
}

// ---- The fractal ----

// The height h from 0 to 1, then dh/du and dh/dv. The map's square runs from 0 to 1, with v southwards.
// With octaves=auto, `pitch` is the width of a pixel in u: 1.0 / 256.0 gives the tile at zoom 0.
vec3 noisetile(vec2 uv, float time, float pitch) {
    // For the warp, and then for each octave: its frequency, amplitude and shift; the keys of its
    // hash; and the stream of its keyframes.
@TABLES
    vec3 moved_u = vec3(uv.x, 1.0, 0.0);
    vec3 moved_v = vec3(uv.y, 0.0, 1.0);
    if (NT_WARPS) {
        vec4 lattice = lattices[0];
        vec2 p = lattice.x * uv + lattice.zw;
        vec4 x;
        vec4 y;
        vec4 z;
        nt_vectors(nt_hash_square(p, lattice.x, keys[0]), streams[0], time, x, y, z);
        vec3 scale = lattice.y * vec3(1.0, lattice.xx);
        moved_u += scale * nt_blend(x, fract(p), NT_SMOOTHER);
        moved_v += scale * nt_blend(y, fract(p), NT_SMOOTHER);
    }
    vec3 sum = vec3(0.0);
    vec3 weight = vec3(1.0, 0.0, 0.0);
    float amplitudes = 0.0;
    for (int k = 1; k <= NT_OCTAVES; k++) {
        vec4 lattice = lattices[k];
        float shown = NT_FADES ? min(-log2(max(pitch * lattice.x, 0.25)) - 1.0, 1.0) : 1.0;
        if (shown <= 0.0) {
            break;
        }
        vec3 n = nt_octave(vec2(moved_u.x, moved_v.x), lattice.zw, lattice.x, keys[k], streams[k], time);
        if (NT_FRACTAL == NT_HYBRID) {
            sum += shown * lattice.y * (weight.x * n + vec3(0.0, n.x * weight.yz));
            amplitudes += lattice.y;
            vec2 eased = nt_fade(clamp(0.5 + sum.x / amplitudes, 0.0, 1.0), NT_SMOOTH);
            weight = vec3(eased.x, eased.y * sum.yz / amplitudes);
        } else {
            sum += shown * lattice.y * n;
        }
    }
    return 0.5 * vec3(1.0 + NT_MEAN + sum.x, sum.y * moved_u.yz + sum.z * moved_v.yz);
}
