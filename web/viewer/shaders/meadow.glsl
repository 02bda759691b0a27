// What the grass and the ground under it share. It needs noise.glsl before it.

// The steps in which grass is painted, in stops: of its red beside its green, and of its brightness.
const vec2 MEADOW_STEPS = vec2(0.4, 0.3);

// A meadow's brushwork, over the `colour` of its map: swathes of warm light, and of cool, coarse growth.
// It also gives how `rank` the grass grows, from 0 to 1.
vec3 seedscapeMeadow(vec3 colour, vec2 at, out float rank) {
  float dabs = seedscapeNoise(at * 0.9);
  float patches = seedscapeNoise(at.yx * 0.31);
  float swathes = seedscapeNoise(at * 0.09) * 0.45 + patches * 0.37 + dabs * 0.18;
  rank = seedscapeFade(0.39, 0.41, swathes);
  // The map's soft blends would look like stains, so they are cut into steps with ragged edges.
  vec2 own = log2(vec2(colour.r / (colour.g + 0.001), colour.g) + 0.001) / MEADOW_STEPS;
  vec2 change = (floor(own + dabs * 0.6 + vec2(patches, 1.0 - patches) * 0.4) - own) * MEADOW_STEPS;
  colour *= exp2(vec3(change.x * 0.8, 0.0, 0.0) + change.y * 0.7);
  return colour * mix(mix(vec3(1.0), vec3(1.2, 1.12, 0.98), smoothstep(0.575, 0.595, swathes)), vec3(0.68, 0.79, 0.84), rank);
}

// Turf lies in hummocks, each with a lit side and a shaded one: their slope, and in z their height.
vec3 seedscapeHummocks(vec2 at) {
  vec3 broad = seedscapeSlopedNoise(at * 0.13 + 31.0);
  vec3 fine = seedscapeSlopedNoise(at * 0.55 + broad.z);
  return vec3(broad.xy * 0.16 + fine.xy * 0.2, fine.z);
}

// A bank is darker than level ground, or one that faces a low sun would burn out.
float seedscapeBankTone(vec3 normal) {
  return 1.0 - 0.2 * smoothstep(0.08, 0.4, length(normal.xz));
}
