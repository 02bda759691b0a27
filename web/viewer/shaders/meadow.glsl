// What the grass and the ground under it share. It needs noise.glsl before it.

// A meadow's broad brushwork: swathes of warm light, and of cool, coarse growth.
// It also gives how `rank` the grass grows, from 0 to 1.
vec3 seedscapeMeadow(vec2 at, out float rank) {
  float dabs = seedscapeNoise(at * 0.9);
  float swathes = seedscapeNoise(at * 0.09) * 0.45 + seedscapeNoise(at.yx * 0.31) * 0.37 + dabs * 0.18;
  rank = seedscapeFade(0.38, 0.46, swathes);
  return mix(mix(vec3(1.0), vec3(1.25, 1.13, 0.98), smoothstep(0.55, 0.62, swathes)), vec3(0.64, 0.78, 0.84), rank);
}
