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
// A rock whose foot is below this has a wet band.
uniform float sea_level = -1000000.0;
varying flat float foot_level;

$colour
$matte
$shading
$wind
$variety
$gait
$noise
$air
$clouded
$foliage
#ifdef STONE
$joints
$rock
#endif

void vertex() {
	vec3 foot = MODEL_MATRIX[3].xyz;
	foot_level = foot.y;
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
#ifdef IMPOSTOR
	if (IN_SHADOW_PASS) {
		VERTEX = seedscapeSetBack(VERTEX, INV_VIEW_MATRIX[2].xyz * mat3(MODEL_MATRIX));
	}
#endif
	COLOR.rgb = to_linear(COLOR.rgb) * seedscapeOwnTint(foot, variety);
	COLOR.rgb = clouded(COLOR.rgb, (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz);
}

void fragment() {
	vec4 texel = texture(picture, UV);
	vec3 colour = FROM_GODOT(texel.rgb) * COLOR.rgb;
	vec3 at = (INV_VIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;
	vec3 facing = NORMAL * mat3(VIEW_MATRIX);
	EMISSION = has_walls ? lamps * UV2.y : lamps;
#if defined(LEAVES) || defined(BARK)
	float contrast = FROM_GODOT(texel.rgb).g / (FROM_GODOT(textureLod(picture, UV, MEAN_MIPMAP).rgb).g + 0.001);
#endif
#ifdef LEAVES
	// Renderers differ in which way is up the screen.
	vec3 facet = normalize(cross(dFdx(VERTEX), dFdy(VERTEX)));
	colour *= seedscapeLeaves(contrast, at, facing, facet * sign(dot(facet, VIEW)) * mat3(VIEW_MATRIX), length(VERTEX));
#endif
#ifdef BARK
	// Multisampling reads past the edges of a twig, where its colour runs out of range and sparkles.
	colour = FROM_GODOT(texel.rgb) * clamp(COLOR.rgb, 0.0, 1.0);
	colour *= seedscapeBark(colour, contrast, at, facing, VIEW * mat3(VIEW_MATRIX), length(VERTEX));
#endif
#ifdef STONE
	colour = seedscapeAwash(seedscapeBoulder(colour, at, foot_level, length(VERTEX), facing), at, foot_level, sea_level);
	NORMAL = mat3(VIEW_MATRIX) * facing;
#endif
	ALBEDO = TO_GODOT(colour);
#ifdef CUT_OUT
	ALPHA = texel.a;
	ALPHA_SCISSOR_THRESHOLD = $cutoff;
#endif
#ifdef TRANSLUCENT
	NORMAL = seedscapeTranslucent(NORMAL, VIEW_MATRIX[1].xyz);
#endif
	MATTE
}
