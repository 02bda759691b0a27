// A matte finish that is lit alike in every renderer. Each fragment() ends with MATTE.
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
// This renderer draws a sun that casts shadows in a pass of its own, and adds that to the picture
// after both are encoded as sRGB, which burns out all that the sun reaches. So light() gives that
// pass only what the sum lacks. It knows the pass by its SPECULAR_LIGHT, which starts at zero: in
// the first pass it holds this reflection, which is too faint to see.
#define MATTE ROUGHNESS = 1.0; SPECULAR = 0.05; RADIANCE = vec4(0.1, 0.1, 0.1, 1.0);

// The ambient light that it assumes, as a fraction of the sun's, up to a sun of this strength.
const vec3 DAYLIGHT_AMBIENT = vec3(0.56, 0.62, 0.72);
const float MILD_SUN = 0.75;

void light() {
	vec3 direct = max(dot(NORMAL, LIGHT), 0.0) * ATTENUATION * LIGHT_COLOR / PI;
	if (LIGHT_IS_DIRECTIONAL && SPECULAR_LIGHT.g == 0.0) {
		vec3 albedo = max(ALBEDO, vec3(0.001));
		vec3 ambient = DAYLIGHT_AMBIENT * min(max(LIGHT_COLOR.r, LIGHT_COLOR.b) / PI, MILD_SUN);
		vec3 lacking = to_srgb(albedo * (ambient + direct)) - to_srgb(albedo * ambient);
		// The inverse of this renderer's encoding, which has no straight part near black.
		direct = pow((lacking + 0.055) / 1.055, vec3(2.4)) / albedo;
	}
	DIFFUSE_LIGHT += direct;
}
#else
#define MATTE ROUGHNESS = 1.0; SPECULAR = 0.0;
#endif
