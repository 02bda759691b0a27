// The sky's colour in a direction. It needs noise.glsl and air.glsl before it. Colours are linear.

uniform vec3 horizon_colour;
uniform vec3 middle_colour;
uniform vec3 zenith_colour;
uniform vec3 haze_colour; // what far land fades to
uniform vec3 cloud_light;
uniform vec3 cloud_shade;
uniform vec3 to_sun;
uniform vec3 to_moon; // zero by day
uniform bool has_clouds;
uniform float weather_seed; // from 0 to 1

float seedscapeFractalNoise(vec2 at) {
  return seedscapeNoise(at) * 0.53 + seedscapeNoise(at.yx * 2.3) * 0.27 + seedscapeNoise(at * 5.1) * 0.13 + seedscapeNoise(at.yx * 11.7) * 0.07;
}

// How much of a star or of the moon lies in a direction.
float seedscapeNightLights(vec3 toward) {
  vec2 grid = toward.xz / (abs(toward.y) + 1.0) * 150.0;
  float random = seedscapeHash(floor(grid));
  float gap = length(fract(grid) - 0.25 - 0.5 * fract(random * vec2(31.0, 57.0)));
  float star = step(0.9, random) * seedscapeFade(0.03, 0.14, gap) * fract(random * 93.0);
  float fromMoon = distance(toward, to_moon);
  float seas = 1.0 - 0.25 * smoothstep(0.45, 0.6, seedscapeNoise(grid * 0.9));
  float moon = seedscapeFade(0.034, 0.036, fromMoon) * seas;
  return max(star * smoothstep(0.04, 0.25, toward.y), moon) + 0.07 * exp(-fromMoon * 11.0);
}

// One row of clouds round the sky, each a heap of round puffs on a flat base: its cover and its light.
// `bearing` runs from 0 to 1. Row 0 is a bank on the horizon. Above that, higher rows are nearer, so
// their clouds are fewer and larger. The sun is toward `side`, which is from -1 to 1.
vec2 seedscapeCumulus(float bearing, float height, float row, float side) {
  float weather = weather_seed;
  float bank = step(row, 0.5);
  float count = mix(floor(26.0 / (1.0 + row * 0.6)), 8.0, bank);
  float place = fract(bearing + row * 0.37 + weather * 3.0) * count;
  float random = seedscapeHash(vec2(floor(place) * 7.0, row * 13.0 + floor(weather * 400.0)));
  // Each has its own size, place, height of heap and summit, so that some are rafts and some towers.
  vec4 own = fract(random * vec4(13.0, 47.0, 101.0, 173.0));
  float size = mix(0.32 + 0.6 * own.x, 0.6 + 0.3 * own.x, bank);
  float heap = mix(0.08 + 0.4 * own.z * own.z, 0.22 + 0.46 * own.z, bank);
  float base = mix(0.075 + row * (0.03 + row * 0.01) + fract(random * 7.0) * (0.02 + row * 0.02), 0.03, bank);
  float shift = (own.y * 2.0 - 1.0) * (0.92 - size);
  vec2 at = vec2(fract(place) * 2.0 - 1.0 - shift, (height - base) * count * 0.38) / size;
  vec2 cloud = vec2(0.0);
  // A sky has either a heavy bank or many loose clouds.
  float clear = mix(0.16 + 0.3 * weather, 0.6 - 0.55 * weather, bank);
  if (random < clear || at.y < -0.12 || at.y > 1.15 || abs(at.x) > 1.1) return cloud;
  vec2 grain = at * (9.0 + 7.0 * bank) + random * 50.0;
  at += (vec2(seedscapeFractalNoise(grain), seedscapeFractalNoise(grain.yx + 40.0)) - 0.5) * (0.12 - 0.03 * bank);
  float summit = (own.w - 0.5) * 0.9;
  for (float puff = 0.0; puff < 25.5; puff += 1.0) {
    float bulk = fract(random * 91.0 + puff * puff * 0.31);
    float level = (1.0 - puff / 25.0) * (1.0 - puff / 25.0);
    float across = mix((fract(random * 5.0 + puff * 0.618) * 2.0 - 1.0) * 0.9, summit, level * 0.8);
    float radius = (0.08 + 0.15 * bulk * bulk + heap * 0.1) * (1.2 - 0.75 * abs(across));
    vec2 within = (at - vec2(across, level * heap + radius * 0.25)) / radius * vec2(0.6 + heap * 0.4, 1.0);
    float outward = length(within);
    float light = 1.0 - 0.8 * smoothstep(0.5 - 0.25 * bank, 1.15, length(within - vec2(0.5 * side, 0.45)));
    cloud.y = mix(cloud.y, light, 1.0 - smoothstep(0.82, 1.05, outward) * cloud.x - step(1.05, outward) * (1.0 - cloud.x));
    cloud.x = max(cloud.x, 1.0 - smoothstep(0.95, 1.05, outward));
  }
  // The whole heap is darker underneath and away from the sun, and its base trails off in wisps.
  float form = smoothstep(-0.08, 0.16 + heap * 0.55, at.y + (at.x - summit) * 0.2 * side);
  float wisps = seedscapeNoise(grain * vec2(0.35, 3.0)) * 0.06;
  return cloud * vec2(smoothstep(-0.02, 0.03 + 0.1 * bank, at.y + wisps - 0.02), 0.1 + form * 0.92);
}

vec3 seedscapeSky(vec3 toward) {
  float height = max(toward.y, 0.0);
  float glow = seedscapeGlow(toward, to_sun);
  vec3 colour = mix(middle_colour, zenith_colour, smoothstep(0.08, 0.6 + 0.3 * glow, height));
  colour = mix(colour, horizon_colour, exp(-height * (12.5 - 6.5 * glow)));
  if (to_moon.y > 0.0) colour = mix(colour, vec3(0.95, 0.95, 0.85), seedscapeNightLights(toward));
  if (!has_clouds) return colour;
  // High cloud: patches on a ceiling, combed into streaks that are nearly level whichever way one looks.
  float patches = seedscapeNoise(toward.xz / (height + 0.1) * 0.55 + weather_seed * 70.0);
  float streaks = (height + toward.x * 0.12 + patches * 0.035) * 24.0;
  float cirrus = seedscapeFractalNoise(vec2((toward.x + toward.z * 1.3) * 2.0 + weather_seed * 70.0, streaks + toward.z * 2.0)) * 0.55 + patches * 0.3;
  // This breaks a streak that would otherwise ring the sky.
  cirrus += seedscapeNoise(toward.xz * 6.0 + height * 9.0 + 30.0) * 0.2 - 0.04;
  colour = mix(colour, cloud_light, smoothstep(0.57, 0.78, cirrus) * smoothstep(0.03, 0.2, height) * 0.36);
  float bearing = atan(toward.z, toward.x) / 6.283185 + 0.5;
  float side = toward.x * to_sun.z - toward.z * to_sun.x;
  for (float row = 0.0; row < 3.5; row += 1.0) {
    vec2 cloud = seedscapeCumulus(bearing, toward.y, row, side);
    colour = mix(colour, mix(cloud_shade, cloud_light, min(cloud.y, 1.0)), cloud.x * (0.8 + row * 0.05));
  }
  return mix(colour, haze_colour, seedscapeFade(-0.004, 0.0, toward.y));
}
