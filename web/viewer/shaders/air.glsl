// What the air does to light. It needs noise.glsl before it.

// The fraction of the sun that gets through the clouds. They keep clear of one place, whose x, z and
// radius are `clearing`. They are thinner over ground of a sandy `colour`, which shade turns muddy.
float seedscapeSunlight(vec3 at, vec3 clearing, vec3 colour) {
  vec2 place = (at.xz + at.y) / clearing.z;
  float out_of_it = distance(at.xz, clearing.xy) / clearing.z;
  // Near it they are small and crisp. All over a sea or a plain, those would look like camouflage.
  float broad = smoothstep(1.2, 2.2, out_of_it);
  float cloud = mix(seedscapeNoise(place * 0.62), seedscapeNoise(place.yx * 2.7), 0.42 - 0.24 * broad);
  // They gather round it, which shades the foreground and so frames the view.
  cloud += 0.085 * seedscapeFade(1.1, 1.5, out_of_it) - 0.55 * seedscapeFade(0.5, 0.95, out_of_it);
  float depth = 0.62 - 0.22 * smoothstep(0.15, 0.45, colour.r - colour.b);
  // On the horizon they would be too small to read as clouds.
  return 1.0 - depth * smoothstep(0.57 - 0.03 * broad, 0.62 + 0.08 * broad, cloud) * seedscapeFade(12.0, 20.0, out_of_it);
}

// How much of the sun's glow lies this way, in the haze and in the low sky.
float seedscapeGlow(vec3 toward, vec3 toSun) {
  return smoothstep(-0.5, 0.95, dot(toward, toSun));
}
