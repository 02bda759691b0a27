// The ground: one painted texture, with a grain of grass, gravel and rock added near the camera.
shader_type spatial;
render_mode diffuse_lambert, specular_disabled;

uniform sampler2D picture : source_color, filter_linear_mipmap_anisotropic, repeat_disable;
varying vec3 place;

$colour
$matte
$shading
$noise
$ground

void vertex() {
	place = VERTEX;
}

void fragment() {
	ALBEDO = TO_GODOT(seedscapeGround(FROM_GODOT(texture(picture, UV).rgb), place, UV2, length(VERTEX)));
	vec3 facet = normalize(cross(dFdx(VERTEX), dFdy(VERTEX)));
	// Which way is up the screen differs between renderers.
	NORMAL = seedscapeFaceted(NORMAL, facet * sign(dot(facet, VIEW)), UV2.x);
	MATTE
}
