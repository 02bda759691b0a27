// Seedscape's water for Godot 4.
shader_type spatial;
render_mode diffuse_lambert, specular_disabled, cull_disabled, depth_draw_always;

// Wind and rain, each 0 to 1.
uniform vec2 weather = vec2(1.0, 0.0);
// Whether it mirrors what is on the screen. Turn this off for speed.
uniform bool mirrors = true;
// What it reflects where the screen shows nothing.
uniform vec3 sky : source_color = vec3(0.62, 0.76, 0.89);
// It multiplies the water's colour.
uniform vec3 tint = vec3(1.0);
// From 0 to 1: how peaty it is, and how much duckweed it has.
uniform float stain = 0.0;
// Where its glints come from.
uniform vec3 to_sun = vec3(-0.56, 0.62, 0.55);
uniform sampler2D screen : hint_screen_texture, filter_linear, repeat_disable;
uniform sampler2D depths : hint_depth_texture, filter_nearest, repeat_disable;
varying vec3 place;

// A reflected ray is marched in steps that start at this many metres, and grow by this factor.
const float FIRST_STEP = 0.25;
const float STEP_GROWTH = 1.33;
const int STEPS = 26;
const int BISECTIONS = 4;

$colour
$matte
$shading
$noise
$water

vec2 on_screen(vec3 point, mat4 projection) {
	vec4 clip = projection * vec4(point, 1.0);
	return clip.xy / max(clip.w, 0.0001) * 0.5 + 0.5;
}

// How far a point in view space lies behind what the screen shows there, in metres.
float behind(vec3 point, mat4 projection, mat4 unprojection) {
	float depth = textureLod(depths, on_screen(point, projection), 0.0).r;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	depth = depth * 2.0 - 1.0;
#endif
	vec4 shown = unprojection * vec4(0.0, 0.0, depth, 1.0);
	return shown.z / shown.w - point.z;
}

// Screen-space reflection: the place on the screen where a ray first meets something, or the sky.
vec2 reflected(vec3 start, vec3 ray, mat4 projection, mat4 unprojection) {
	float near = 0.0;
	float far = FIRST_STEP;
	for (int index = 0; index < STEPS; index++) {
		float gap = behind(start + ray * far, projection, unprojection);
		// Further behind than this, the ray has only passed something that is nearer the camera.
		if (gap > 0.0 && gap < (far - near) * 2.0 + 0.5) {
			for (int halving = 0; halving < BISECTIONS; halving++) {
				float middle = (near + far) * 0.5;
				if (behind(start + ray * middle, projection, unprojection) > 0.0) {
					far = middle;
				} else {
					near = middle;
				}
			}
			break;
		}
		near = far;
		far *= STEP_GROWTH;
	}
	return on_screen(start + ray * far, projection);
}

void vertex() {
	place = VERTEX;
	NORMAL = seedscapeLevelled(NORMAL);
}

void fragment() {
	vec2 surface;
	vec4 water = seedscapeWater(place, UV, UV2, weather, TIME, surface);
	water.rgb *= mix(tint, vec3(1.0), surface.y);
	water = seedscapeDuckweed(water, place, UV, UV2, stain, surface);
	vec3 mirrored = vec3(0.0);
	float trust = 0.0;
	if (mirrors) {
		vec3 ray = reflect(-VIEW, VIEW_MATRIX[1].xyz);
		vec2 seen = reflected(VERTEX, ray, PROJECTION_MATRIX, INV_PROJECTION_MATRIX);
		seen += seedscapeWobble(surface, -VERTEX.z);
		vec2 margins = 0.5 - abs(seen - 0.5);
		// Broken water is not level enough to mirror anything.
		trust = smoothstep(-0.06, 0.0, margins.x) * smoothstep(0.0, 0.08, margins.y);
		trust *= (1.0 - smoothstep(0.3, 0.6, UV2.y)) * seedscapeSmoothness(surface) * seedscapeCalm(UV2.x, -VERTEX.z);
		mirrored = FROM_GODOT(textureLod(screen, seen, 0.0).rgb) * trust;
	}
	// The mirrored picture is lit already, so it is emitted. The rest is left for Godot to light.
	vec3 to_eye = mat3(INV_VIEW_MATRIX) * VIEW;
	vec3 unseen = FROM_GODOT(sky) * (1.0 - trust);
	vec4 unlit = seedscapeSheen(water, surface, to_eye, normalize(to_sun), unseen);
	vec4 whole = seedscapeSheen(water, surface, to_eye, normalize(to_sun), unseen + mirrored);
	vec3 peat = seedscapeStain(surface, stain);
	ALBEDO = TO_GODOT(unlit.rgb * peat);
	EMISSION = TO_GODOT((whole.rgb - unlit.rgb) * peat);
	ALPHA = whole.a;
	MATTE
}
