// The grain that the ground's texture is too coarse to hold. It needs noise.glsl before it.
// `cover` is TEXCOORD_1: the fraction of rock, and that of gravel less those of sand and snow.

// Rounded stones in a jittered grid, each of its own tone, with dark gaps between.
vec3 seedscapePebbles(vec2 at) {
  vec2 corner = floor(at - 0.5);
  float nearest = 9.0;
  float tone = 0.0;
  for (int index = 0; index < 4; index++) {
    vec2 cell = corner + vec2(float(index / 2), float(index - index / 2 * 2));
    float random = seedscapeHash(cell);
    float gap = length(at - cell - vec2(0.2) - 0.6 * vec2(random, fract(random * 17.0))) / (0.6 + 0.5 * fract(random * 7.0));
    tone = gap < nearest ? fract(random * 29.0) : tone;
    nearest = min(nearest, gap);
  }
  // Only some cells hold a stone: all of them would make a pavement.
  float stone = (1.0 - smoothstep(0.36, 0.44, nearest)) * step(0.25, tone);
  float gap = (1.0 - smoothstep(0.44, 0.62, nearest)) * step(0.25, tone);
  return mix(vec3(1.0 - 0.22 * gap), mix(vec3(0.62, 0.68, 0.78), vec3(1.4, 1.36, 1.28), tone), stone);
}

// Tiers of buttresses, one in each cell of a jittered grid, with the lower ones in front. Each has
// a bright top and a shaded side, darkens toward its foot, and casts a shadow on those behind.
vec3 seedscapeButtresses(vec3 at) {
  vec3 colour = vec3(0.72, 0.74, 0.8);
  float front = 9999.0;
  float shadow = 9999.0;
  for (int index = 0; index < 12; index++) {
    vec2 cell = floor(at.xz - 0.5) + vec2(float(index / 2 - index / 4 * 2), float(index - index / 2 * 2));
    float tier = floor(at.y) + float(index / 4);
    float own = seedscapeHash(cell + tier * vec2(37.0, 11.0));
    vec4 random = fract(own * vec4(7.0, 17.0, 53.0, 131.0));
    vec2 offset = at.xz - cell - 0.3 - 0.4 * random.xy;
    float top = tier + random.z;
    float radius = 0.44 + 0.22 * random.w + (top - at.y) * 0.06;
    float outward = length(offset) / radius;
    float below = top - at.y - dot(offset, random.yw - 0.5) * 0.5 - max(outward - 0.65, 0.0) * 0.4;
    float aside = dot(offset, vec2(0.7)) / radius;
    if (below > 0.0 && outward < 1.2 && aside > -0.1 && outward > 1.0) shadow = min(shadow, top);
    if (below > 0.0 && outward < 1.0 && top < front) {
      front = top;
      colour = mix(vec3(1.24, 1.2, 1.14), vec3(0.7, 0.74, 0.84), step(0.3, aside));
      colour *= 1.1 - 0.42 * smoothstep(0.1, 1.4, below);
      colour = mix(colour, vec3(1.75, 1.68, 1.52), step(below, 0.11)) * (0.92 + 0.16 * own);
    }
  }
  return shadow < front ? colour * vec3(0.5, 0.53, 0.62) : colour;
}

// The two sides of ribs of rock, one warm and one cool, and the dark gullies between them.
vec3 seedscapeSpurs(vec2 at, float range) {
  at = at * 0.05 + (seedscapeNoise(at * 0.3) - 0.5) * 0.3;
  float here = abs(seedscapeNoise(at) - 0.5);
  float side = smoothstep(-0.004, 0.004, here - abs(seedscapeNoise(at + 0.06) - 0.5));
  vec3 colour = mix(vec3(0.62, 0.68, 0.84), vec3(1.22, 1.15, 1.04), side) * (0.8 + 0.25 * smoothstep(0.0, 0.12, here));
  return mix(vec3(1.0), colour, smoothstep(130.0, 240.0, range));
}

// A meadow's broad brushwork: patches of warm light and of cool shade, with ragged edges.
vec3 seedscapeMeadow(vec2 at, float dabs) {
  float patches = seedscapeNoise(at * 0.11) * 0.55 + seedscapeNoise(at.yx * 0.37) * 0.3 + dabs * 0.15;
  vec3 colour = mix(vec3(0.74, 0.85, 0.92), vec3(1.0), smoothstep(0.38, 0.43, patches));
  colour = mix(colour, vec3(1.3, 1.2, 1.04), smoothstep(0.55, 0.61, patches));
  // Tussocks, which gather in drifts: each is light on one side and dark on the other.
  float drifts = smoothstep(0.35, 0.65, seedscapeNoise(at * 0.17 + 31.0));
  float tussocks = smoothstep(0.55, 0.7, seedscapeNoise(at * 1.7)) - smoothstep(0.55, 0.7, seedscapeNoise(at * 1.7 + 0.4));
  // Swathes of dark, coarse growth, such as rushes or low scrub.
  float coarse = smoothstep(0.6, 0.64, seedscapeNoise(at.yx * 0.075 + 57.0) * 0.62 + seedscapeNoise(at * 0.5) * 0.2 + dabs * 0.18);
  colour *= mix(vec3(1.0), vec3(0.6, 0.72, 0.78), coarse);
  return colour * (1.0 + tussocks * (0.35 + 0.65 * max(drifts, coarse)) * vec3(0.42, 0.34, 0.18));
}

// Ridges that wind has raised in sand or snow, each a lit crest over a crescent of shade.
vec3 seedscapeDrifts(vec2 at, float dabs, vec3 shade) {
  float phase = fract((at.y + at.x * 0.45) * 0.13 + seedscapeNoise(at * 0.09) * 2.2 + dabs * 0.02);
  float height = smoothstep(0.3, 0.7, seedscapeNoise(at.yx * 0.12));
  float lee = smoothstep(0.0, 0.02, phase) * (1.0 - smoothstep(0.08, 0.45, phase));
  return mix(vec3(1.0 + 0.1 * height * smoothstep(0.6, 0.98, phase)), shade, lee * height);
}

// The ground's `colour`, with its grain.
vec3 seedscapeGround(vec3 colour, vec3 at, vec2 cover, float range) {
  // Shade is blue on snow, but on sand it is warmed by the sand round it.
  float sandy = smoothstep(0.0, 0.1, colour.r - colour.b) * max(-cover.y, 0.0);
  vec3 shade = mix(vec3(0.68, 0.76, 0.92), vec3(0.84, 0.72, 0.62), sandy);
  float dabs = seedscapeNoise(at.xz * 0.9) * 0.55 + seedscapeNoise(at.zx * 2.7) * 0.45;
  vec3 grain = mix(vec3(0.9, 0.94, 0.94), vec3(1.1, 1.06, 0.98), smoothstep(0.36, 0.64, dabs));
  grain *= mix(seedscapeMeadow(at.xz, dabs), vec3(1.0), min(abs(cover.y) * 1.5, 1.0));
  if (cover.y < -0.02) {
    // Wind ripples, in patches.
    float ripples = fract(at.z * 1.1 + at.x * 0.35 + seedscapeNoise(at.xz * 0.45) * 2.4 + dabs * 0.25);
    float strength = smoothstep(0.5, 0.7, seedscapeNoise(at.zx * 0.2) * 0.5 + seedscapeNoise(at.xz * vec2(0.9, 1.8)) * 0.5) * (1.0 - smoothstep(25.0, 70.0, range));
    vec3 crests = mix(shade * 1.08, vec3(1.06), smoothstep(0.0, 0.45, ripples) * smoothstep(1.0, 0.92, ripples));
    grain = mix(grain, mix(mix(vec3(1.0), grain, 0.5), crests, strength) * seedscapeDrifts(at.xz, dabs, shade), -cover.y);
  }
  if (cover.y > 0.02) {
    vec3 pebbles = seedscapePebbles(at.xz * 3.1) * mix(vec3(1.0), seedscapePebbles(at.zx * 8.3), 0.6);
    grain = mix(grain, pebbles, cover.y * (1.0 - smoothstep(30.0, 90.0, range)));
  }
  if (cover.x > 0.02) {
    // Strata are bands of warm and cool stone, and each juts a little.
    float level = at.y * 0.9 + seedscapeNoise(at.xz * 0.07) * 2.0;
    float bed = seedscapeHash(vec2(floor(level), 5.0));
    float chips = seedscapeNoise(at.xy * 1.3 + at.zy * 1.1);
    vec3 beds = mix(vec3(0.98, 1.0, 1.02), vec3(1.14, 1.11, 1.07), bed) * (0.95 + 0.1 * smoothstep(0.45, 0.55, chips));
    vec3 buttresses = seedscapeButtresses((at + vec3(bed, chips, bed) * 0.3) * 0.16);
    // Farther off, they would look like scales. Spurs and gullies, which run down the slope, remain.
    vec3 rock = mix(buttresses * beds, vec3(1.0), 0.8 * smoothstep(120.0, 260.0, range));
    grain = mix(grain, rock * seedscapeSpurs(at.xz, range), smoothstep(0.1, 0.5, cover.x));
  }
  // The shadows of clouds.
  float clouded = smoothstep(0.58, 0.63, seedscapeNoise(at.xz * 0.022) * 0.8 + seedscapeNoise(at.zx * 0.13) * 0.2);
  vec3 sunlit = mix(vec3(1.1, 1.04, 0.98), vec3(1.0, 0.93, 0.82), sandy);
  // Snow stays white even where the sun only grazes it.
  sunlit = mix(sunlit, vec3(1.14, 1.2, 1.28), smoothstep(0.0, 0.1, colour.b - colour.r) * max(-cover.y, 0.0));
  return colour * grain * mix(sunlit, shade * 0.92, clouded * (1.0 - sandy));
}
