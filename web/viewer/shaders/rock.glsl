// Bare rock. It needs noise.glsl before it. Normals are in world space.

// Land further off than this many metres is drawn as the mountains of the horizon.
const float RANGES_FROM = 900.0;

// Jointed rock, in units of one block: tall buttresses, each cut into beds, and each bed into blocks.
// It tilts the `normal` for each, and gives their brightness and how much of a ledge this is.
vec2 seedscapeJoints(vec3 at, float strength, inout vec3 normal) {
  vec2 lean = vec2(seedscapeNoise(at.xy * 0.7 + at.z * 0.4), seedscapeNoise(at.zy * 0.7 - at.x * 0.4)) - 0.5;
  vec2 buttress = seedscapeCells(at.xz * 0.5 + lean * 0.3);
  float level = at.y * (0.55 + 0.5 * fract(buttress.x * 7.0)) + buttress.x * 5.0 + lean.x * 0.3;
  level += dot(at.xz, fract(buttress.x * vec2(19.0, 29.0)) - 0.5) * 0.3;
  vec2 block = seedscapeCells(at.xz * 1.1 + lean * 0.35 + floor(level) * 17.3);
  float up = fract(level);
  float ledge = smoothstep(0.0, 0.025, up - 0.78 - 0.3 * fract(block.x * 13.0));
  vec3 tilt = fract(buttress.x * vec3(31.0, 57.0, 83.0)) + fract(block.x * vec3(31.0, 57.0, 83.0)) * 0.7 - 0.85;
  normal = normalize(normal + (tilt * vec3(1.0, 0.5, 1.0) + vec3(0.0, ledge * 0.7, 0.0)) * strength);
  float crevice = seedscapeFade(0.0, 0.07, buttress.y) * 0.45 + seedscapeFade(0.0, 0.05, block.y) * 0.2;
  float undercut = seedscapeFade(0.0, 0.3, up) * 0.45 * fract(block.x * 5.0);
  return vec2(1.0 + (0.2 * block.x + 0.05 - crevice - undercut) * strength, ledge * strength);
}

// The colour of `stone` here. Its ledges hold some of the `cap`, which is moss or snow.
vec3 seedscapeRock(vec3 stone, vec3 cap, vec3 at, float range, inout vec3 normal) {
  float sheer = seedscapeFade(0.45, 0.85, normal.y);
  // On a mere slope, beds would look like the contours of a map.
  float bedded = range < RANGES_FROM ? seedscapeFade(0.25, 0.55, normal.y) * (1.0 - 0.6 * smoothstep(100.0, 250.0, range)) : sheer;
  vec2 joints = vec2(1.0, 0.0);
  // Great blocks, and then small ones. Each size fades out before it would look like scales.
  for (float size = 13.0; size > 3.0 && range < size * 80.0; size *= 0.25) {
    vec2 own = seedscapeJoints(at / size, 0.65 * seedscapeFade(35.0, 80.0, range / size), normal);
    joints = vec2(joints.x * own.x, own.y);
  }
  float along = abs(normal.x) > abs(normal.z) ? at.z : at.x;
  // Close by, it is chipped into small, slanting flakes.
  for (float size = 0.9; size > 0.2 && range < size * 70.0; size *= 0.35) {
    vec2 flake = seedscapeCells(vec2(along + at.y * 0.35, at.y * 0.6 + (at.x - at.z) * 0.17) / size);
    float strength = seedscapeFade(30.0, 70.0, range / size);
    normal = normalize(normal + (fract(flake.x * vec3(31.0, 57.0, 83.0)) - 0.5) * 0.36 * strength);
    joints *= vec2(1.0 - seedscapeFade(0.0, 0.07, flake.y) * 0.3 * step(0.55, flake.x) * strength, 1.0 - step(0.7, flake.x) * strength);
  }
  float grain = seedscapeNoise(at.xy * 1.9 + at.z * 1.3) * 0.6 + seedscapeNoise(at.zy * 5.3 - at.x * 3.1) * 0.4;
  // Only the thickest beds show on the horizon.
  float bedding = range < RANGES_FROM ? 1.0 : 0.08;
  float strata = seedscapeNoise(vec2(at.y * 0.55 * bedding + seedscapeNoise(at.xz * 0.06 * bedding) * 1.5 + grain * 0.12, 3.0));
  vec3 beds = mix(vec3(0.9, 0.89, 0.94), vec3(1.22, 1.22, 1.16), mix(0.5, smoothstep(0.45, 0.52, strata), bedded));
  vec3 colour = stone * beds * joints.x * (0.92 + 0.22 * smoothstep(0.42, 0.58, grain) * seedscapeFade(40.0, 120.0, range));
  // A dark seam parts each bed from the next.
  colour *= 1.0 - 0.36 * bedded * seedscapeFade(0.012, 0.026, abs(strata - 0.44) + (grain - 0.5) * 0.05) * seedscapeFade(120.0, 300.0, range);
  // Rain leaves dark streaks down a sheer face.
  colour *= 1.0 - 0.13 * sheer * seedscapeFade(120.0, 300.0, range) * smoothstep(0.5, 0.75, seedscapeNoise(at.xz * 1.7 + at.y * 0.06) * 0.8 + grain * 0.2);
  // Faces differ even in the shade, where only the sky lights them.
  colour *= 0.8 + dot(normal, vec3(0.16, 0.26, 0.1));
  float overgrown = seedscapeNoise(at.xz * 0.21 + at.y * 0.17) * 0.5 + grain * 0.5;
  return mix(colour, cap, smoothstep(0.3, 0.5, joints.y) * smoothstep(0.62, 0.66, overgrown));
}

// A boulder's own `colour`, with chips, cracks and lichen. Its snow is left smooth.
vec3 seedscapeBoulder(vec3 colour, vec3 at, float range, inout vec3 normal) {
  float strength = seedscapeFade(60.0, 160.0, range) * seedscapeFade(0.45, 0.62, colour.b);
  float joints = seedscapeJoints(at * 1.1, strength * 0.6, normal).x;
  float lichen = seedscapeNoise(at.xy * 4.3 + at.z * 2.9) * 0.6 + seedscapeNoise(at.zy * 11.0 - at.x * 7.0) * 0.4;
  return colour * joints * (1.0 + strength * (smoothstep(0.55, 0.6, lichen) * vec3(0.2, 0.2, 0.12) - 0.16));
}
