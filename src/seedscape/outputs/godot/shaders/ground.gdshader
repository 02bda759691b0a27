// The ground, the land beyond it and the buttresses on it. Their files differ only in the first lines.
shader_type spatial;
render_mode diffuse_lambert, specular_disabled;
#define $source

uniform sampler2D land_colours : source_color, filter_linear_mipmap_anisotropic, repeat_disable;
uniform sampler2D land_covers : filter_linear_mipmap, repeat_disable;
varying vec3 on_land;
varying float rock_radius;

$colour
$matte
$noise
$air
$clouded
$joints
$rock
$relief
$meadow
$ground
$buttress

void vertex() {
#ifdef BUTTRESS
	on_land = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
#else
	on_land = VERTEX;
#endif
	COLOR.rgb = to_linear(COLOR.rgb);
#ifdef BUTTRESS
	COLOR.rgb *= seedscapeButtressTone(MODEL_MATRIX[3].xyz);
	rock_radius = length(MODEL_MATRIX[0].xyz);
	UV2 *= rock_radius;
#endif
}

void fragment() {
	vec3 normal = NORMAL * mat3(VIEW_MATRIX);
	vec3 tone = vec3(1.0);
#if defined(GROUND)
	vec2 texel = seedscapeRagged(on_land, land_size, vec2(textureSize(land_colours, 0)));
	vec3 colour = FROM_GODOT(textureGrad(land_colours, texel, dFdx(UV), dFdy(UV)).rgb);
	vec4 cover = vec4(textureGrad(land_covers, texel, dFdx(UV), dFdy(UV)).rgb, UV2.x);
#elif defined(OUTLAND)
	vec3 colour = COLOR.rgb;
	vec4 cover = seedscapeCover(UV2);
#else
	tone = COLOR.rgb;
	vec4 cover = seedscapeButtressCover(on_land, UV.x, rock_radius, normal, tone);
	vec3 colour = seedscapeCap(on_land);
	tone *= seedscapeWornEdges(UV2, on_land, length(VERTEX), normal);
#endif
	ALBEDO = TO_GODOT(clouded(seedscapeGround(colour, tone, on_land, cover, length(VERTEX), normal), on_land));
	NORMAL = mat3(VIEW_MATRIX) * normal;
	MATTE
}
