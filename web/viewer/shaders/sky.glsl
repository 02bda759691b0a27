// The sky's colour in a direction. It needs noise.glsl before it.

float seedscapeFractalNoise(vec2 at) {
  return seedscapeNoise(at) * 0.57 + seedscapeNoise(at * 2.3) * 0.28 + seedscapeNoise(at * 5.9) * 0.15;
}

// How much of a star or of the moon lies in a direction.
float seedscapeNightLights(vec3 toward, vec3 toMoon) {
  vec2 grid = toward.xz / (abs(toward.y) + 1.0) * 150.0;
  float random = seedscapeHash(floor(grid));
  float gap = length(fract(grid) - 0.25 - 0.5 * fract(random * vec2(31.0, 57.0)));
  float star = step(0.9, random) * (1.0 - smoothstep(0.03, 0.14, gap)) * fract(random * 93.0);
  float fromMoon = distance(toward, toMoon);
  float seas = 1.0 - 0.25 * smoothstep(0.45, 0.6, seedscapeNoise(grid * 0.9));
  float moon = (1.0 - smoothstep(0.034, 0.036, fromMoon)) * seas;
  return max(star * smoothstep(0.04, 0.25, toward.y), moon) + 0.07 * exp(-fromMoon * 11.0);
}

// `toMoon` is zero by day.
// With `scenery`, it has clouds and two ranges of far hills, so that a site's edge is not the world's.
vec3 seedscapeSky(vec3 toward, vec3 horizon, vec3 zenith, bool scenery, vec3 toMoon) {
  vec3 colour = mix(zenith, horizon, exp(-max(toward.y, 0.0) * 6.5));
  if (toMoon.y > 0.0) colour = mix(colour, vec3(0.95, 0.95, 0.85), seedscapeNightLights(toward, toMoon));
  if (scenery) {
    vec2 aloft = toward.xz / (max(toward.y, 0.0) + 0.28) * 2.1;
    float cloud = seedscapeFractalNoise(aloft + 40.0) * 0.8 + seedscapeFractalNoise(aloft * 5.0) * 0.2;
    // A cloud is darker on its far side, which is its underside as seen from the ground.
    float under = smoothstep(-0.04, 0.1, cloud - seedscapeFractalNoise(aloft * 1.035 + 40.0) * 0.8 - 0.1);
    vec3 shaded = mix(vec3(1.0), vec3(0.76, 0.83, 0.92), under) * min(horizon * 1.4, 1.0);
    colour = mix(colour, shaded, smoothstep(0.56, 0.6, cloud) * smoothstep(0.05, 0.2, toward.y) * 0.92);
    for (float range = 1.0; range < 2.5; range += 1.0) {
      float crest = seedscapeFractalNoise(normalize(toward.xz) * 3.5 + range * 17.0) * 0.2 / range - 0.012;
      vec3 hill = mix(horizon, horizon * vec3(0.36, 0.5, 0.65), 0.3 * range * smoothstep(-0.1, crest, toward.y));
      colour = mix(hill, colour, smoothstep(crest - 0.001, crest + 0.001, toward.y));
    }
  }
  return colour;
}
