// Each puff is a quad at a fall's foot. UV is its corner, and UV2 the fall's width and height.
shader_type spatial;
render_mode unshaded, cull_disabled, skip_vertex_transform, depth_draw_never;

// It dims with the sky.
uniform vec3 sky_colour : source_color = vec3(1.0);
varying vec3 puff_look;
varying float above_pool;

$colour
$noise
$mist

void vertex() {
	vec3 look;
	vec3 offset = seedscapePuff(float(VERTEX_ID / 4), UV2, TIME, look);
	VERTEX = (MODELVIEW_MATRIX * vec4(VERTEX + offset, 1.0)).xyz + vec3(UV * look.x, 0.0);
	puff_look = look;
	above_pool = offset.y + UV.y * look.x * VIEW_MATRIX[1].y;
}

void fragment() {
	vec4 mist = seedscapeMist(UV, puff_look, above_pool, FROM_GODOT(sky_colour));
	ALBEDO = TO_GODOT(to_linear(mist.rgb));
	ALPHA = mist.a;
}
