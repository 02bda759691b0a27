// Seedscape's wind for Godot 4. This file has not been run in Godot.
shader_type spatial;

uniform sampler2D strokes : source_color, hint_default_white, filter_linear_mipmap;
// The mesh's extras.sway: about 0.02 of a tree's height, in metres.
uniform float sway = 0.3;

$wind
void vertex() {
  vec3 wind = seedscapeWind(UV2, VERTEX, NODE_POSITION_WORLD, sway, TIME);
  VERTEX += wind * sway * mat3(MODEL_MATRIX);
}

void fragment() {
  vec4 colour = texture(strokes, UV) * COLOR;
  ALBEDO = colour.rgb;
  ALPHA = colour.a;
  ALPHA_SCISSOR_THRESHOLD = 0.4;
  ROUGHNESS = 1.0;
}
