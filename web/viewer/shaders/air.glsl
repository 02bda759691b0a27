// What the air does to light. It needs noise.glsl before it.

// The fraction of the sun that a cloud stops: over most ground, and over sand, which shade turns muddy.
const vec2 CLOUD_DEPTHS = vec2(0.46, 0.28);
// What cloud loses round the clearing, where it would leave the foreground dull; and in it.
const float CLOUD_PARTING = 0.1;
const float CLOUD_CLEARING = 0.55;
// Over these radii of the clearing, shadows broaden; and they fade out, being too small to read as clouds.
const vec2 CLOUDS_BROADEN = vec2(1.2, 2.2);
const vec2 CLOUD_REACH = vec2(12.0, 20.0);

// The fraction of the sun that gets through the clouds. They keep clear of one place, whose x, z and
// radius are `clearing`. They are thinner over ground of a sandy `colour`.
float seedscapeSunlight(vec3 at, vec3 clearing, vec3 colour) {
  vec2 place = (at.xz + at.y) / clearing.z;
  float out_of_it = distance(at.xz, clearing.xy) / clearing.z;
  // Near it they are small and crisp. All over a sea or a plain, those would look like camouflage.
  float broad = smoothstep(CLOUDS_BROADEN.x, CLOUDS_BROADEN.y, out_of_it);
  float cloud = mix(seedscapeNoise(place * 0.62), seedscapeNoise(place.yx * 2.7), 0.42 - 0.24 * broad);
  cloud -= CLOUD_PARTING * seedscapeFade(1.1, 1.5, out_of_it) + CLOUD_CLEARING * seedscapeFade(0.5, 0.95, out_of_it);
  float depth = mix(CLOUD_DEPTHS.x, CLOUD_DEPTHS.y, smoothstep(0.1, 0.35, colour.r - colour.b));
  return 1.0 - depth * smoothstep(0.57 - 0.03 * broad, 0.62 + 0.08 * broad, cloud) * seedscapeFade(CLOUD_REACH.x, CLOUD_REACH.y, out_of_it);
}

// How much of the sun's glow lies this way, in the haze and in the low sky.
float seedscapeGlow(vec3 toward, vec3 toSun) {
  return smoothstep(-0.5, 0.95, dot(toward, toSun));
}
