// Seedscape's wind for Godot 4. Each surface of a plant needs a material of its own.
shader_type spatial;
render_mode cull_disabled;

$wind

// The imported material's albedo texture, if it has one.
uniform sampler2D strokes : source_color, hint_default_white, filter_linear_mipmap;
// The mesh's extras.sway: about 0.02 of a tree's height, in metres.
uniform float sway = 0.3;
// Whether the imported material is double-sided, as those of petals and fronds are.
uniform bool both_sides = true;
// Whether it is unshaded, as the inked style's are.
uniform bool inked = false;

void vertex() {
  vec3 wind = seedscapeWind(UV2, VERTEX, NODE_POSITION_WORLD, sway, TIME);
  VERTEX += wind * sway * mat3(MODEL_MATRIX) / length(MODEL_MATRIX[0].xyz);
}

void fragment() {
  if (!FRONT_FACING) {
    if (!both_sides) {
      discard;
    }
    // Light comes through a leaf, so Godot's flipping of its normal is undone.
    NORMAL = -NORMAL;
  }
  vec4 texel = texture(strokes, UV);
  if (inked) {
    texel = texelFetch(strokes, ivec2(UV * vec2(textureSize(strokes, 0))), 0);
  }
  // Vertex colours are linear, but the Compatibility renderer takes ALBEDO as sRGB.
  vec3 colour = texel.rgb * (OUTPUT_IS_SRGB ? pow(COLOR.rgb, vec3(1.0 / 2.2)) : COLOR.rgb);
  ALBEDO = inked ? vec3(0.0) : colour;
  EMISSION = inked ? colour : vec3(0.0);
  SPECULAR = inked ? 0.0 : 0.5;
  ALPHA = texel.a;
  ALPHA_SCISSOR_THRESHOLD = 0.4;
  ROUGHNESS = 1.0;
}
