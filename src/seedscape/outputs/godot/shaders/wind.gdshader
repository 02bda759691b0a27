// Seedscape's wind for a .glb in Godot 4. Each surface of a plant needs a material of its own.
shader_type spatial;
render_mode diffuse_lambert, specular_disabled, cull_disabled;

$colour
$matte
$wind

// The imported material's albedo texture, if it has one.
uniform sampler2D strokes : source_color, hint_default_white, filter_linear_mipmap;
// The mesh's extras.sway: about 0.02 of a tree's height, in metres.
uniform float sway = 0.3;
// Whether the imported material is double-sided, as those of petals and fronds are.
uniform bool both_sides = true;
// Whether it is unshaded, as the inked style's are.
uniform bool inked = false;

void vertex() {
	vec3 wind = seedscapeWind(UV2, VERTEX, NODE_POSITION_WORLD, sway, TIME);
	VERTEX += wind * sway * mat3(MODEL_MATRIX) / length(MODEL_MATRIX[0].xyz);
}

void fragment() {
	if (!FRONT_FACING) {
		if (!both_sides) {
			discard;
		}
		// Light comes through a leaf, so Godot's flipping of its normal is undone.
		NORMAL = -NORMAL;
	}
	vec4 texel = texture(strokes, UV);
	if (inked) {
		texel = texelFetch(strokes, ivec2(UV * vec2(textureSize(strokes, 0))), 0);
	}
	vec3 colour = TO_GODOT(FROM_GODOT(texel.rgb) * COLOR.rgb);
	ALBEDO = inked ? vec3(0.0) : colour;
	EMISSION = inked ? colour : vec3(0.0);
	ALPHA = texel.a;
	ALPHA_SCISSOR_THRESHOLD = 0.4;
	MATTE
}
