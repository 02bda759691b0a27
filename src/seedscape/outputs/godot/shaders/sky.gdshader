shader_type sky;

uniform vec3 horizon_colour : source_color;
uniform vec3 zenith_colour : source_color;
uniform vec3 haze_colour : source_color;
// Whether it has clouds and far hills.
uniform bool has_scenery = true;
// It seeds them, and a higher one gathers loose clouds into a bank on the horizon.
uniform float weather_seed : hint_range(0.0, 1.0) = 0.5;
// The way to the moon. At zero there is no moon, and there are no stars.
uniform vec3 to_moon = vec3(0.0);
// The ambient light from above and from below.
uniform vec3 ambient : source_color;
uniform vec3 bounce : source_color;
uniform float strength = 0.5;

$colour
$noise
$sky

void sky() {
	if (AT_CUBEMAP_PASS) {
		// Godot blurs this into the ambient light, which flattens it: so it starts steeper.
		float upward = smoothstep(-0.4, 0.4, EYEDIR.y);
		COLOR = TO_GODOT(mix(FROM_GODOT(bounce), FROM_GODOT(ambient), upward) * strength);
	} else {
		COLOR = TO_GODOT(seedscapeSky(EYEDIR, FROM_GODOT(horizon_colour), FROM_GODOT(zenith_colour), FROM_GODOT(haze_colour), has_scenery, weather_seed, to_moon));
	}
}
