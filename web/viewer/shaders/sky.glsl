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
// their clouds are fewer and larger. `weather`, from 0 to 1, seeds them and sets how many there are.
vec2 seedscapeCumulus(float bearing, float height, float row, float weather) {
  float bank = step(row, 0.5);
  float count = mix(floor(34.0 / (1.0 + row * 0.7)), 9.0, bank);
  float place = fract(bearing + row * 0.37 + weather * 3.0) * count;
  float random = seedscapeHash(vec2(floor(place) * 7.0, row * 13.0 + floor(weather * 400.0)));
  // Each has its own size, place, height of heap and summit, so that some are rafts and some towers.
  vec4 own = fract(random * vec4(13.0, 47.0, 101.0, 173.0));
  float size = mix(0.32 + 0.6 * own.x, 0.6 + 0.3 * own.x, bank);
  float heap = mix(0.14 + 0.46 * own.z, 0.22 + 0.46 * own.z, bank);
  float base = mix(0.07 + row * (0.035 + row * 0.012) + fract(random * 7.0) * (0.02 + row * 0.02), 0.012, bank);
  float shift = (own.y * 2.0 - 1.0) * (0.92 - size);
  vec2 at = vec2(fract(place) * 2.0 - 1.0 - shift, (height - base) * count * 0.38) / size;
  vec2 cloud = vec2(0.0);
  // A sky has either a heavy bank or many loose clouds.
  float clear = mix(0.3 + 0.5 * weather, 0.85 - 0.75 * weather, bank);
  if (random < clear || at.y < -0.06 || at.y > 1.0 || abs(at.x) > 1.1) return cloud;
  vec2 grain = at * (9.0 + 7.0 * bank) + random * 50.0;
  at += (vec2(seedscapeFractalNoise(grain), seedscapeFractalNoise(grain.yx + 40.0)) - 0.5) * (0.085 - 0.03 * bank);
  float summit = (own.w - 0.5) * 0.9;
  for (float puff = 0.0; puff < 25.5; puff += 1.0) {
    float bulk = fract(random * 91.0 + puff * puff * 0.31);
    float level = (1.0 - puff / 25.0) * (1.0 - puff / 25.0);
    float across = mix((fract(random * 5.0 + puff * 0.618) * 2.0 - 1.0) * 0.9, summit, level * 0.8);
    float radius = (0.08 + 0.15 * bulk * bulk + heap * 0.1) * (1.2 - 0.75 * abs(across));
    vec2 within = (at - vec2(across, level * heap + radius * 0.25)) / radius * vec2(0.6 + heap * 0.4, 1.0);
    float cover = 1.0 - smoothstep(0.92, 1.02, length(within));
    float light = 1.0 - 0.62 * smoothstep(0.6, 1.15, length(within - vec2(-0.35, 0.45)));
    cloud = mix(cloud, vec2(1.0, light), cover);
  }
  // The whole heap is darker underneath, and on its side away from the sun.
  float form = smoothstep(-0.12, 0.2 + heap * 0.2, at.y - (at.x - summit) * 0.16);
  return cloud * vec2(smoothstep(-0.02, 0.03, at.y), 0.25 + 0.85 * form);
}

// Ridged noise, in 0..1: sharp crests over round hollows.
float seedscapeRidges(vec2 at) {
  vec3 octaves = vec3(seedscapeNoise(at), seedscapeNoise(at.yx * 2.7 + 9.0), seedscapeNoise(at * 7.3));
  return 1.0 - dot(abs(octaves * 2.0 - 1.0), vec3(0.66, 0.25, 0.09));
}

// Three ranges of far mountains, over the sky's `colour`. Their feet are lost in the haze.
vec3 seedscapeRanges(vec3 colour, vec3 toward, vec3 haze, float weather) {
  vec2 way = normalize(toward.xz);
  for (float range = 1.0; range < 3.5; range += 1.0) {
    vec2 around = way * (3.2 + range) + range * 17.0 + weather * 90.0;
    float bulk = (0.04 + 0.15 * seedscapeNoise(around * 0.55)) / range;
    if (toward.y > bulk) continue;
    float crest = (seedscapeRidges(around) - 0.15) * bulk;
    // Spurs zigzag down from each summit, with a lit face and a shaded one.
    vec2 right = vec2(-way.y, way.x);
    float below = crest - toward.y;
    vec2 spur = around + right * (seedscapeNoise(around * 4.0 + toward.y * 22.0) - 0.5) * below * 6.0 + way * below * 4.0;
    float sunlit = smoothstep(-0.012, 0.012, seedscapeRidges(spur + right * 0.05) - seedscapeRidges(spur - right * 0.05));
    vec3 face = mix(vec3(0.54, 0.62, 0.76), vec3(0.88, 0.83, 0.84), sunlit * (1.2 - range * 0.25)) * (1.08 - range * 0.08);
    vec3 hill = haze * mix(vec3(1.0), face, smoothstep(0.0, 0.035 / range, toward.y));
    colour = mix(colour, hill, smoothstep(-0.0007, 0.0007, below));
  }
  return colour;
}

// With `scenery`, it has clouds and far mountains, which its `weather` seeds. `haze` is what far
// land fades to. `toMoon` is zero by day.
vec3 seedscapeSky(vec3 toward, vec3 horizon, vec3 zenith, vec3 haze, bool scenery, float weather, vec3 toMoon) {
  vec3 colour = mix(zenith, horizon, exp(-max(toward.y, 0.0) * 6.5));
  if (toMoon.y > 0.0) colour = mix(colour, vec3(0.95, 0.95, 0.85), seedscapeNightLights(toward, toMoon));
  if (!scenery) return colour;
  float bearing = atan(toward.z, toward.x) / 6.283185 + 0.5;
  // Cirrus: patches on a ceiling, combed into fine streaks.
  vec2 ceiling = toward.xz / (max(toward.y, 0.0) + 0.12) + weather * 70.0;
  float patches = seedscapeNoise(ceiling * 0.7);
  float cirrus = seedscapeFractalNoise(ceiling * vec2(1.3, 4.5) + patches * 1.4) * 0.55 + patches * 0.45;
  colour = mix(colour, min(horizon * 1.3, 1.0), smoothstep(0.55, 0.8, cirrus) * smoothstep(0.03, 0.2, toward.y) * 0.45);
  for (float row = 0.0; row < 3.5; row += 1.0) {
    vec2 cloud = seedscapeCumulus(bearing, toward.y, row, weather);
    vec3 shaded = mix(vec3(0.46, 0.56, 0.76), vec3(1.0, 0.98, 0.93), min(cloud.y, 1.0)) * min(horizon * 1.4, 1.0);
    colour = mix(colour, shaded, cloud.x * min(0.8 + row * 0.06, 0.97));
  }
  return seedscapeRanges(colour, toward, haze, weather);
}
