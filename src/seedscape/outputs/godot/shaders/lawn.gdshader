// Grass round the camera. Each instance is a tuft, whose vertices are all placed here.
shader_type spatial;
render_mode diffuse_lambert, specular_disabled, cull_disabled;

uniform sampler2D land_colours : source_color, filter_linear, repeat_disable;
varying vec3 ground_normal;

$colour
$matte
$noise
$air
$clouded
$meadow
$lawn

void vertex() {
	mat4 camera = inverse(MODEL_MATRIX) * INV_VIEW_MATRIX;
	vec3 spot = seedscapeTuft(INSTANCE_ID, camera[3].xyz, -camera[2].xyz);
	vec3 colour = FROM_GODOT(textureLod(land_colours, spot.xy / land_size, 0.0).rgb);
	vec3 normal;
	VERTEX = seedscapeBlade(INSTANCE_ID, VERTEX_ID, spot, camera[3].xyz, TIME, 1.0, colour, normal);
	ground_normal = mat3(MODELVIEW_MATRIX) * normal;
	COLOR.rgb = clouded(colour, VERTEX);
}

void fragment() {
	ALBEDO = TO_GODOT(COLOR.rgb);
	// Both sides of a blade are lit as the ground is.
	NORMAL = normalize(ground_normal);
	MATTE
}
