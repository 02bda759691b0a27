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

// One row of clouds round the sky, each a heap of round puffs on a flat base: its cover and its light.
// `bearing` runs from 0 to 1. Row 0 is a bank on the horizon. Above that, higher rows are nearer, so
// their clouds are fewer and larger.
vec2 seedscapeCumulus(float bearing, float height, float row) {
  float bank = step(row, 0.5);
  float count = mix(floor(40.0 / (1.0 + row * 0.8)), 8.0, bank);
  float place = fract(bearing + row * 0.37) * count;
  float random = seedscapeHash(vec2(floor(place) * 7.0, row * 13.0 + 3.0));
  // Each has its own size, place, height of heap and summit, so that some are rafts and some towers.
  vec4 own = fract(random * vec4(13.0, 47.0, 101.0, 173.0));
  float size = mix(0.3 + 0.62 * own.x, 0.66 + 0.26 * own.x, bank);
  float heap = mix(0.08 + 0.5 * own.z * own.z, 0.3 + 0.36 * own.z, bank);
  float base = mix(0.04 + row * (0.04 + row * 0.012) + fract(random * 7.0) * (0.02 + row * 0.02), 0.012, bank);
  float shift = (own.y * 2.0 - 1.0) * (0.92 - size);
  vec2 at = vec2(fract(place) * 2.0 - 1.0 - shift, (height - base) * count * 0.4) / size;
  vec2 cloud = vec2(0.0);
  if (random < 0.5 - 0.22 * bank || at.y < -0.06 || at.y > 1.0 || abs(at.x) > 1.1) return cloud;
  at += (vec2(seedscapeNoise(at * 13.0 + random * 50.0), seedscapeNoise(at.yx * 15.0 + 40.0)) - 0.5) * 0.045;
  float summit = own.w - 0.5;
  for (float puff = 0.0; puff < 21.5; puff += 1.0) {
    float bulk = fract(random * 91.0 + puff * puff * 0.31);
    float level = (1.0 - puff / 21.0) * (1.0 - puff / 21.0);
    float across = mix((fract(random * 5.0 + puff * 0.618) * 2.0 - 1.0) * 0.88, summit, level * 0.85);
    float radius = (0.1 + 0.13 * bulk + heap * 0.1) * (1.15 - 0.6 * abs(across));
    vec2 within = (at - vec2(across, level * heap + radius * 0.25)) / radius * vec2(0.6 + heap * 0.5, 1.0);
    float cover = 1.0 - smoothstep(0.94, 1.02, length(within));
    float light = 1.0 - 0.6 * smoothstep(0.8, 1.1, length(within - vec2(-0.3, 0.38)));
    cloud = mix(cloud, vec2(1.0, light), cover);
  }
  return cloud * smoothstep(vec2(-0.015, -0.04), vec2(0.015, 0.05 + heap * 0.3), at.yy);
}

// The height of a range of far mountains, at a point on a circle round the eye.
float seedscapeCrest(vec2 around) {
  return (0.75 - abs(seedscapeFractalNoise(around * 1.6) - 0.5) * 2.0) * seedscapeNoise(around * 0.7) * 0.2;
}

// With `scenery`, it has clouds and two ranges of far mountains, whose feet are lost in the `haze`
// that far land fades to. `toMoon` is zero by day.
vec3 seedscapeSky(vec3 toward, vec3 horizon, vec3 zenith, vec3 haze, bool scenery, vec3 toMoon) {
  vec3 colour = mix(zenith, horizon, exp(-max(toward.y, 0.0) * 6.5));
  if (toMoon.y > 0.0) colour = mix(colour, vec3(0.95, 0.95, 0.85), seedscapeNightLights(toward, toMoon));
  if (scenery) {
    float bearing = atan(toward.z, toward.x) / 6.283185 + 0.5;
    // Cirrus: noise drawn out along one way, on a ceiling.
    vec2 ceiling = toward.xz / (max(toward.y, 0.0) + 0.12);
    float cirrus = seedscapeFractalNoise(ceiling * vec2(0.7, 1.5) + seedscapeNoise(ceiling * 0.6) * 1.5);
    colour = mix(colour, min(horizon * 1.3, 1.0), smoothstep(0.52, 0.8, cirrus) * smoothstep(0.03, 0.2, toward.y) * 0.6);
    for (float row = 0.0; row < 3.5; row += 1.0) {
      vec2 cloud = seedscapeCumulus(bearing, toward.y, row);
      vec3 shaded = mix(vec3(0.66, 0.75, 0.9), vec3(1.0), cloud.y) * min(horizon * 1.4, 1.0);
      colour = mix(colour, shaded, cloud.x * min(0.78 + row * 0.06, 0.97));
    }
    for (float range = 1.0; range < 2.5; range += 1.0) {
      vec2 around = normalize(toward.xz) * 3.5 + range * 17.0;
      float crest = max(seedscapeCrest(around) / range, 0.0);
      if (toward.y > crest + 0.001) continue;
      // Each summit parts a lit face from a shaded one, along a spur that zigzags down.
      vec2 right = normalize(vec2(-toward.z, toward.x));
      vec2 spur = around + right * (seedscapeNoise(around * 3.0 + toward.y * 14.0) - 0.5) * (crest - toward.y) * 3.5;
      float sunlit = smoothstep(-0.0005, 0.0005, seedscapeCrest(spur + right * 0.16) - seedscapeCrest(spur - right * 0.16));
      float bulk = (0.3 + 0.3 * range - 0.3 * sunlit) * smoothstep(0.0, 0.03 / range, toward.y);
      vec3 hill = mix(haze, haze * vec3(0.5, 0.6, 0.74), bulk);
      colour = mix(hill, colour, smoothstep(crest - 0.001, crest + 0.001, toward.y));
    }
  }
  return colour;
}
