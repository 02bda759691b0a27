// What the air does to light. It needs noise.glsl before it.

// The fraction of the sun that gets through the clouds. They keep clear of one place, whose x, z and
// radius are `clearing`.
float seedscapeSunlight(vec3 at, vec3 clearing) {
  vec2 place = (at.xz + at.y) / clearing.z;
  float cloud = seedscapeNoise(place * 0.62) * 0.75 + seedscapeNoise(place.yx * 2.3) * 0.25;
  cloud -= 0.4 * (1.0 - smoothstep(0.6, 1.5, distance(at.xz, clearing.xy) / clearing.z));
  return 1.0 - 0.72 * smoothstep(0.52, 0.62, cloud);
}

// How much of the sun's glow lies this way, in the haze and in the low sky.
float seedscapeGlow(vec3 toward, vec3 toSun) {
  return smoothstep(-0.5, 0.95, dot(toward, toSun));
}
