vec3 to_linear(vec3 colour) {
	return mix(colour / 12.92, pow((colour + 0.055) / 1.055, vec3(2.4)), step(0.04045, colour));
}

vec3 to_srgb(vec3 colour) {
	return mix(colour * 12.92, 1.055 * pow(colour, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, colour));
}

// The Compatibility renderer gives and takes colours as sRGB, and the others as linear light.
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
#define FROM_GODOT(colour) to_linear(colour)
#define TO_GODOT(colour) to_srgb(max(colour, vec3(0.0)))
#else
#define FROM_GODOT(colour) (colour)
#define TO_GODOT(colour) (colour)
#endif
