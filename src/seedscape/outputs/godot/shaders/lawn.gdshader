// Grass that follows the camera, so that a site of any size needs the same number of tufts.
// Each instance has a place in a square tile that repeats over the land, and is drawn in the tile
// nearest the camera. Tiles are of many sizes, so the grass thins with distance.
shader_type spatial;
render_mode diffuse_lambert, specular_disabled, cull_disabled;

// The ground's colours; and its heights in red, with how much grass grows in green.
uniform sampler2D picture : source_color, filter_linear, repeat_disable;
uniform sampler2D land : filter_nearest, repeat_disable;
uniform vec2 land_size;
// The nearest and the furthest that a tuft lasts to, in metres from the camera.
uniform vec2 reach = vec2(9.0, 60.0);
// The least and the greatest scale of a tuft.
uniform vec2 scales;
uniform float sway;
varying vec3 ground_normal;

$colour
$matte
$shading
$wind

// Four random fractions, by the PCG4D hash.
vec4 random(uint seed) {
	uvec4 bits = uvec4(seed, seed + 1u, seed * 3u, 7u) * 1664525u + 1013904223u;
	for (int pass = 0; pass < 2; pass++) {
		bits.x += bits.y * bits.w;
		bits.y += bits.z * bits.x;
		bits.z += bits.x * bits.y;
		bits.w += bits.y * bits.z;
		bits ^= bits >> 16u;
	}
	return vec4(bits >> 8u) / 16777216.0;
}

// Bilinear by hand, since not every device filters textures of floats.
vec2 land_at(vec2 fraction) {
	vec2 cells = vec2(textureSize(land, 0) - 1);
	vec2 at = clamp(fraction, 0.0, 0.99999) * cells;
	ivec2 corner = ivec2(at);
	vec2 across = fract(at);
	vec4 north = mix(texelFetch(land, corner, 0), texelFetch(land, corner + ivec2(1, 0), 0), across.x);
	vec4 south = mix(texelFetch(land, corner + ivec2(0, 1), 0), texelFetch(land, corner + 1, 0), across.x);
	return mix(north, south, across.y).rg;
}

void vertex() {
	vec4 draws = random(uint(INSTANCE_ID));
	vec3 camera = (inverse(MODEL_MATRIX) * vec4(CAMERA_POSITION_WORLD, 1.0)).xyz;
	float range = mix(reach.x, reach.y, draws.z);
	vec2 spot = (draws.xy + round(camera.xz / (2.0 * range) - draws.xy)) * 2.0 * range;
	vec2 fraction = spot / land_size;
	vec2 ground = land_at(fraction);
	vec3 foot = vec3(spot.x, ground.x, spot.y);

	float scale = mix(scales.x, scales.y, fract(draws.w * 61.0));
	scale *= 1.0 - smoothstep(0.75 * range, range, distance(foot, camera));
	scale *= smoothstep(0.5, 0.9, ground.y) * float(fraction == clamp(fraction, 0.0, 1.0));
	vec3 wind = seedscapeWind(UV2, VERTEX, foot, sway, TIME) * sway;
	float turn = draws.w * TAU;
	VERTEX.xz = mat2(vec2(cos(turn), sin(turn)), vec2(-sin(turn), cos(turn))) * VERTEX.xz;
	VERTEX = foot + (VERTEX + wind) * scale;
	ground_normal = mat3(MODELVIEW_MATRIX) * NORMAL;
	COLOR.rgb = seedscapeGrass(to_linear(COLOR.rgb), FROM_GODOT(textureLod(picture, fraction, 0.0).rgb));
}

void fragment() {
	ALBEDO = TO_GODOT(COLOR.rgb);
	// Both sides of a blade are lit as the ground is.
	NORMAL = normalize(ground_normal);
	MATTE
}
