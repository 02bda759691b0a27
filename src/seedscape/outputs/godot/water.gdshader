// Seedscape's water for Godot 4.
shader_type spatial;
render_mode cull_disabled, depth_draw_always;

$noise
$water

// Wind and rain, each 0 to 1.
uniform vec2 weather = vec2(1.0, 0.0);
varying vec3 place;

void vertex() {
  place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
}

void fragment() {
  vec2 surface;
  vec4 water = seedscapeWater(place, UV, UV2, weather, TIME, surface);
  // The Compatibility renderer takes ALBEDO as sRGB.
  ALBEDO = OUTPUT_IS_SRGB ? pow(water.rgb, vec3(1.0 / 2.2)) : water.rgb;
  ALPHA = water.a;
  ROUGHNESS = mix(0.08, 0.9, surface.y);
}
