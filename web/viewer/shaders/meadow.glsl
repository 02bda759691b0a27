// What the grass and the ground under it share. It needs noise.glsl before it.

// A meadow's broad brushwork: swathes of warm light, and of cool, coarse growth.
// It also gives how `rank` the grass grows, from 0 to 1.
vec3 seedscapeMeadow(vec2 at, out float rank) {
  float dabs = seedscapeNoise(at * 0.9);
  float swathes = seedscapeNoise(at * 0.09) * 0.58 + seedscapeNoise(at.yx * 0.31) * 0.3 + dabs * 0.12;
  rank = smoothstep(0.47, 0.36, swathes);
  return mix(mix(vec3(1.0), vec3(1.2, 1.12, 0.98), smoothstep(0.55, 0.62, swathes)), vec3(0.74, 0.86, 0.9), rank);
}
