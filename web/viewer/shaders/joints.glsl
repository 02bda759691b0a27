// A wall of rock: upright joints part it into columns, which break into slabs. It needs noise.glsl before it.
// Places and normals are in world space.

// Metres across the largest slabs, and the size of each kind beside the last.
const float LARGEST_SLAB = 8.0;
const float SLAB_RATIO = 0.36;
// The height of a slab beside its width: in grey stone, and in sandstone.
const vec2 SLAB_HEIGHTS = vec2(1.9, 1.3);
// Slabs fade out between these many times their width from the eye. At most so many sizes are drawn.
// Each keeps between these fractions of the last one's strength, so that some slabs are left whole.
const vec2 SLAB_REACH = vec2(30.0, 70.0);
const int SLAB_SIZES = 3;
const vec2 SLAB_FADING = vec2(0.25, 0.95);
// How far a slab turns from the face, and the most by which it is brighter than the next, and warmer.
const float SLAB_TURN = 0.6;
const vec2 SLAB_VARIETY = vec2(0.2, 0.07);
// As fractions of a slab's width: an open joint, the lip of a bed, and the shade under one that juts out.
const float JOINT_WIDTH = 0.022;
const float LIP_HEIGHT = 0.035;
const float OVERHANG_HEIGHT = 0.13;
// How far from a joint its shade spreads, likewise; and how deep that is beside the joint's own.
const vec2 JOINT_ROUNDING = vec2(0.2, 0.45);
// What those multiply the colour by.
const vec3 JOINT_TONE = vec3(0.45, 0.43, 0.5);
const vec3 LIP_TONE = vec3(1.25, 1.23, 1.17);
const vec3 OVERHANG_TONE = vec3(0.58, 0.56, 0.63);

// Slabs about a unit wide and `tall` units high. It tilts the `normal`, and gives what multiplies the
// colour; and in w, how much of a ledge this is. `wear` is noise, by which a crack comes and goes along
// its length. `blur` is about the width of a pixel. Each slab changes the `seed`, so that the cracks of
// smaller ones end at its edge.
vec4 seedscapeSlabs(vec3 at, float tall, float wear, float blur, float strength, inout float seed, inout vec3 normal) {
  vec2 column = seedscapeCells(at.xz + seed * 17.0);
  // Columns break at heights of their own, or the wall would look like masonry.
  float level = at.y / tall + column.x * 9.0;
  level += sin(level * 2.3) * 0.27;
  seed = seedscapeHash(floor(vec2(level, column.x * 200.0)));
  vec4 own = fract(seed * vec4(7.0, 17.0, 53.0, 131.0)) - 0.5;
  float is_open = smoothstep(0.1, 0.4, abs(fract(wear) - 0.5));
  float joint = max(seedscapeFade(0.0, blur * 2.0, column.y - JOINT_WIDTH * is_open), seedscapeFade(0.0, JOINT_ROUNDING.x, column.y) * JOINT_ROUNDING.y) * is_open;
  float juts = smoothstep(-0.15, 0.15, own.z);
  float above = fract(level) * tall;
  float lip = seedscapeFade(0.0, blur, tall - above - LIP_HEIGHT * juts) * juts;
  float overhang = seedscapeFade(0.0, blur + OVERHANG_HEIGHT * 0.4, above - OVERHANG_HEIGHT * (own.w + 0.2)) * juts;
  vec2 turn = (own.xy + fract(column.x * vec2(23.0, 61.0)) - 0.5) * SLAB_TURN;
  normal = normalize(normal + vec3(turn.x, (lip - overhang) * 0.5, turn.y) * strength);
  vec3 tone = 1.0 + (own.w + fract(level) - 0.5) * SLAB_VARIETY.x + own.x * SLAB_VARIETY.y * vec3(1.0, 0.0, -1.0);
  tone *= mix(vec3(1.0), JOINT_TONE, joint) * mix(vec3(1.0), LIP_TONE, lip) * mix(vec3(1.0), OVERHANG_TONE, overhang);
  return vec4(mix(vec3(1.0), tone, strength), lip * strength);
}

// Slabs of every size that shows from this `range`, where a pixel is `pixel` metres wide.
vec4 seedscapeJoints(vec3 at, float redness, float wear, float range, float pixel, float strength, inout vec3 normal) {
  vec4 total = vec4(1.0, 1.0, 1.0, 0.0);
  float size = LARGEST_SLAB;
  float seed = 0.0;
  for (int index = 0; index < SLAB_SIZES && strength > 0.0 && range < size * SLAB_REACH.y; index++) {
    float seen = strength * seedscapeFade(SLAB_REACH.x, SLAB_REACH.y, range / size);
    vec4 slabs = seedscapeSlabs(at / size, mix(SLAB_HEIGHTS.x, SLAB_HEIGHTS.y, redness), wear * (1.0 + LARGEST_SLAB / size), pixel / size, seen, seed, normal);
    total = vec4(total.rgb * slabs.rgb, max(total.w, slabs.w * size / LARGEST_SLAB));
    size *= SLAB_RATIO;
    strength *= mix(SLAB_FADING.x, SLAB_FADING.y, seed);
  }
  return total;
}
