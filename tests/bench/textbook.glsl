
// Noise as tutorials teach it, with no gradient: the yardstick for a shader from /shader, which
// comes before this and sets the type and the octaves. Value and cellular noise hash with a sine.
// Perlin and simplex noise use the permutation polynomial of McEwan, Sheets, Gustavson and
// Richardson, "Efficient computational noise in GLSL" (2012).

float sine_hash(vec2 cell) { return fract(sin(dot(cell, vec2(127.1, 311.7))) * 43758.5453); }

float textbook_value(vec2 p) {
    vec2 cell = floor(p);
    vec2 t = fract(p);
    t = t * t * t * (10.0 + t * (6.0 * t - 15.0));
    return 2.0 * mix(mix(sine_hash(cell), sine_hash(cell + vec2(1, 0)), t.x),
                     mix(sine_hash(cell + vec2(0, 1)), sine_hash(cell + vec2(1, 1)), t.x), t.y) - 1.0;
}

float textbook_cellular(vec2 p) {
    vec2 cell = floor(p);
    float least = 9.0;
    for (int row = -1; row <= 1; row++) {
        for (int column = -1; column <= 1; column++) {
            vec2 away = vec2(column, row);
            vec2 d = away + vec2(sine_hash(cell + away), sine_hash((cell + away).yx)) - fract(p);
            least = min(least, dot(d, d));
        }
    }
    return 2.0 * sqrt(least) - 1.0;
}

vec4 permute(vec4 x) { return mod((34.0 * x + 1.0) * x, 289.0); }

// The ramps of up to four corners. Their gradients lie round a diamond, and are then normalised.
vec4 ramps(vec4 columns, vec4 rows, vec4 dx, vec4 dy) {
    vec4 x = 2.0 * fract(permute(permute(columns) + rows) / 41.0) - 1.0;
    vec4 y = abs(x) - 0.5;
    x -= floor(x + 0.5);
    return (x * dx + y * dy) * (1.7928429 - 0.8537347 * (x * x + y * y));
}

float textbook_perlin(vec2 p) {
    const vec4 EAST = vec4(0, 1, 0, 1);
    const vec4 SOUTH = vec4(0, 0, 1, 1);
    vec2 cell = mod(floor(p), 289.0);
    vec2 d = fract(p);
    vec4 corners = ramps(cell.x + EAST, cell.y + SOUTH, d.x - EAST, d.y - SOUTH);
    vec2 t = d * d * d * (10.0 + d * (6.0 * d - 15.0));
    vec2 rows = mix(corners.xz, corners.yw, t.x);
    return 2.3 * mix(rows.x, rows.y, t.y);
}

float textbook_simplex(vec2 p) {
    const float UNSKEW = 0.21132487;
    vec2 cell = floor(p + 0.3660254 * (p.x + p.y));
    vec2 d = p - cell + UNSKEW * (cell.x + cell.y);
    vec4 east = vec4(0, d.x > d.y, 1, 1);
    vec4 south = vec4(0, d.x <= d.y, 1, 1);
    vec4 dx = d.x - east + UNSKEW * vec4(0, 1, 2, 2);
    vec4 dy = d.y - south + UNSKEW * vec4(0, 1, 2, 2);
    vec3 t = max(0.5 - dx * dx - dy * dy, 0.0).xyz;
    t *= t;
    cell = mod(cell, 289.0);
    return 130.0 * dot(t * t, ramps(cell.x + east, cell.y + south, dx, dy).xyz);
}

float textbook(vec2 uv) {
    vec2 p = 4.0 * uv;
    float amplitude = 0.25;
    float sum = 0.5;
    for (int k = 0; k < NT_OCTAVES; k++) {
        sum += amplitude * (NT_TYPE == NT_VALUE     ? textbook_value(p)
                            : NT_TYPE == NT_PERLIN  ? textbook_perlin(p)
                            : NT_TYPE == NT_SIMPLEX ? textbook_simplex(p)
                                                    : textbook_cellular(p));
        p = 2.0 * p + 17.3;
        amplitude *= 0.5;
    }
    return sum;
}
