// The place that no cloud shades: its x, z and radius. With a radius of 0 there are no clouds.
uniform vec3 clearing;

// A shader cannot dim the sun alone, so the shadows of clouds tint the ground.
vec3 clouded(vec3 colour, vec3 at) {
	if (clearing.z <= 0.0) {
		return colour;
	}
	return colour * mix(vec3(0.3, 0.4, 0.6), vec3(1.0), seedscapeSunlight(at, clearing, colour));
}
