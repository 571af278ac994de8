
// ---- For a level mesh with many vertices, such as a subdivided PlaneMesh ----

uniform float map_width = 2.0; // the mesh's units that the map's square covers
uniform vec2 centre = vec2(0.5, 0.5); // the u and v at the mesh's origin
uniform float bump = 0.1; // how tall a height of 1 stands, in widths of the map
uniform float vertex_spacing = 0.01; // in the mesh's units; finer octaves only shade
uniform float speed = 0.0; // units of time in a second
uniform vec3 colour = vec3(0.3, 0.36, 0.2);

varying vec2 map_uv;
varying vec3 view_east;
varying vec3 view_up;
varying vec3 view_south;

void vertex() {
    map_uv = centre + VERTEX.xz / map_width;
    VERTEX.y += bump * map_width * noisetile(map_uv, speed * TIME, vertex_spacing / map_width).x;
    view_east = (MODELVIEW_MATRIX * vec4(1.0, 0.0, 0.0, 0.0)).xyz;
    view_up = (MODELVIEW_MATRIX * vec4(0.0, 1.0, 0.0, 0.0)).xyz;
    view_south = (MODELVIEW_MATRIX * vec4(0.0, 0.0, 1.0, 0.0)).xyz;
}

void fragment() {
    vec3 land = noisetile(map_uv, speed * TIME, max(length(dFdx(map_uv)), length(dFdy(map_uv))));
    NORMAL = normalize(view_up - bump * (land.y * view_east + land.z * view_south));
    ALBEDO = colour;
    ROUGHNESS = 1.0;
}
