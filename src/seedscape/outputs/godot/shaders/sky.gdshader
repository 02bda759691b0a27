shader_type sky;

// The ambient light from above and from below.
uniform vec3 ambient : source_color;
uniform vec3 bounce : source_color;
uniform float strength = 0.5;

$colour
$noise
$air
$sky

void sky() {
	if (AT_CUBEMAP_PASS) {
		// Godot blurs this into the ambient light, which flattens it: so it starts steeper.
		float upward = smoothstep(-0.4, 0.4, EYEDIR.y);
		COLOR = TO_GODOT(mix(FROM_GODOT(bounce), FROM_GODOT(ambient), upward) * strength);
	} else {
		COLOR = TO_GODOT(seedscapeSky(EYEDIR));
	}
}
