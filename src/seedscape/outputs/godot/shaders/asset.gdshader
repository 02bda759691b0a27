// Plants, animals, stones and buildings. Each file of this kind differs only in its first lines.
shader_type spatial;
render_mode $modes;
$features

uniform sampler2D picture : source_color, hint_default_white, $sampling;
// How far the top swings in the wind, in metres.
uniform float sway = 0.0;
// 1 gives each plant a height, lean and tint of its own, by where it stands.
uniform float variety = 0.0;
// 1 to idle, 2 to swim and 3 to hover; and the radius of the circle that it moves round.
uniform float gait_kind = 0.0;
uniform float roam_radius = 0.0;
// The light in a building's windows. Where walls share the surface, UV2.y is 1 on the windows.
uniform vec3 lamps : source_color = vec3(0.0);
uniform bool has_walls = false;

$colour
$matte
$shading
$wind
$variety
$gait
#ifdef STONE
$noise
$rock
#endif

void vertex() {
	vec3 foot = MODEL_MATRIX[3].xyz;
	if (gait_kind > 0.0) {
		vec3 normal = NORMAL;
		VERTEX = seedscapeGait(VERTEX, UV2.x, gait_kind, roam_radius, foot, TIME, normal);
		NORMAL = normal;
	}
	if (sway > 0.0) {
		vec3 wind = seedscapeWind(UV2, VERTEX, foot, sway, TIME);
		VERTEX += seedscapeOwnShape(VERTEX, foot, variety);
		VERTEX += wind * sway * mat3(MODEL_MATRIX) / length(MODEL_MATRIX[0].xyz);
	}
	COLOR.rgb = to_linear(COLOR.rgb) * seedscapeOwnTint(foot, variety);
}

void fragment() {
	vec4 texel = texture(picture, UV);
	ALBEDO = TO_GODOT(FROM_GODOT(texel.rgb) * COLOR.rgb);
	EMISSION = has_walls ? lamps * UV2.y : lamps;
#ifdef STONE
	vec3 facing = NORMAL * mat3(VIEW_MATRIX);
	vec3 stone = seedscapeBoulder(FROM_GODOT(ALBEDO), (INV_VIEW_MATRIX * vec4(VERTEX, 1.0)).xyz, length(VERTEX), facing);
	ALBEDO = TO_GODOT(stone);
	NORMAL = mat3(VIEW_MATRIX) * facing;
#endif
#ifdef CUT_OUT
	ALPHA = texel.a;
	ALPHA_SCISSOR_THRESHOLD = $cutoff;
#endif
#ifdef TRANSLUCENT
	NORMAL = seedscapeTranslucent(NORMAL, VIEW_MATRIX[1].xyz);
#endif
	MATTE
}
