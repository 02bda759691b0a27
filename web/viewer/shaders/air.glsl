// What the air does to light. It needs noise.glsl before it.

// The fraction of the sun that gets through the clouds. They keep clear of one place, whose x, z and
// radius are `clearing`.
float seedscapeSunlight(vec3 at, vec3 clearing) {
  vec2 place = (at.xz + at.y) / clearing.z;
  float cloud = seedscapeNoise(place * 0.62) * 0.75 + seedscapeNoise(place.yx * 2.3) * 0.25;
  float out_of_it = distance(at.xz, clearing.xy) / clearing.z;
  // They gather round it, which shades the foreground and so frames the view.
  cloud += 0.06 * seedscapeFade(1.1, 1.5, out_of_it) - 0.55 * seedscapeFade(0.65, 1.1, out_of_it);
  return 1.0 - 0.62 * smoothstep(0.58, 0.66, cloud);
}

// How much of the sun's glow lies this way, in the haze and in the low sky.
float seedscapeGlow(vec3 toward, vec3 toSun) {
  return smoothstep(-0.5, 0.95, dot(toward, toSun));
}
