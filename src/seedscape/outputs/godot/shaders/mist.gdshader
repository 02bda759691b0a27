// Each puff is a quad at a fall's foot. UV is its corner, and UV2 the fall's width and height.
shader_type spatial;
render_mode unshaded, cull_disabled, skip_vertex_transform, depth_draw_never;

varying float puff_opacity;

$colour
$mist

void vertex() {
	vec2 look;
	vec3 centre = VERTEX + seedscapePuff(float(VERTEX_ID / 4), UV2, TIME, look);
	VERTEX = (MODELVIEW_MATRIX * vec4(centre, 1.0)).xyz + vec3(UV * look.x, 0.0);
	puff_opacity = look.y;
}

void fragment() {
	vec4 mist = seedscapeMist(UV, puff_opacity);
	ALBEDO = TO_GODOT(to_linear(mist.rgb));
	ALPHA = mist.a;
}
