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

// Tall slabs, each a flat plane in warm light or cool shade: Worley noise.
vec3 seedscapeSlabs(vec3 point) {
  vec3 at = point * vec3(1.0, 0.5, 1.0);
  float nearest = 9.0;
  float second = 9.0;
  float tone = 0.0;
  for (int index = 0; index < 8; index++) {
    vec3 cell = floor(at - 0.5) + vec3(float(index / 4), float(index / 2 - index / 4 * 2), float(index - index / 2 * 2));
    float random = seedscapeHash(cell.xz + cell.y * vec2(37.0, 11.0));
    vec3 offset = at - cell - 0.15 - 0.7 * fract(random * vec3(1.0, 17.0, 53.0));
    float gap = length(offset);
    // Each is lighter toward its top.
    tone = gap < nearest ? fract(random * 29.0) + offset.y * 0.3 : tone;
    second = min(second, max(nearest, gap));
    nearest = min(nearest, gap);
  }
  float joint = (1.0 - smoothstep(0.008, 0.03, second - nearest)) * step(tone, 0.5);
  return mix(vec3(0.6, 0.64, 0.78), vec3(1.34, 1.28, 1.18), tone) * (1.0 - 0.35 * joint);
}

// The two sides of ribs of rock, one warm and one cool, and the dark gullies between them.
vec3 seedscapeSpurs(vec2 at, float range) {
  at = at * 0.05 + (seedscapeNoise(at * 0.3) - 0.5) * 0.3;
  float here = abs(seedscapeNoise(at) - 0.5);
  float side = smoothstep(-0.004, 0.004, here - abs(seedscapeNoise(at + 0.06) - 0.5));
  vec3 colour = mix(vec3(0.62, 0.68, 0.84), vec3(1.22, 1.15, 1.04), side) * (0.8 + 0.25 * smoothstep(0.0, 0.12, here));
  return mix(vec3(1.0), colour, 0.35 + 0.65 * smoothstep(50.0, 180.0, range));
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
    // From afar small slabs would blur to a grain like bark's, so larger ones take over.
    vec3 small = mix(seedscapeSlabs(at * 0.5), vec3(1.0), 0.4 + 0.6 * smoothstep(60.0, 240.0, range));
    // Strata: each bed has its own tone, a lit lip, and a dark seam under it here and there.
    float level = at.y * 0.36 + seedscapeNoise(at.xz * 0.08) * 1.1 + dabs * 0.08;
    float ledge = smoothstep(0.4, 0.6, seedscapeNoise(at.xz * 0.2 + floor(level) * 13.0));
    float beds = 0.95 + 0.3 * seedscapeHash(vec2(floor(level), 5.0));
    beds *= 1.0 + ledge * (0.25 * smoothstep(0.7, 0.95, fract(level)) - 0.4 * smoothstep(0.16, 0.04, fract(level)));
    beds = mix(beds, 1.0, smoothstep(110.0, 200.0, range));
    // Farther off, those would look like scales. Spurs and gullies, which run down the slope, remain.
    vec3 slabs = mix(seedscapeSlabs(at * 0.14), vec3(1.0), 0.15 + 0.55 * smoothstep(70.0, 200.0, range));
    grain = mix(grain, slabs * small * beds * seedscapeSpurs(at.xz, range), smoothstep(0.1, 0.5, cover.x));
  }
  // The shadows of clouds.
  float clouded = smoothstep(0.58, 0.63, seedscapeNoise(at.xz * 0.022) * 0.8 + seedscapeNoise(at.zx * 0.13) * 0.2);
  vec3 sunlit = mix(vec3(1.1, 1.04, 0.98), vec3(1.0, 0.93, 0.82), sandy);
  // Snow stays white even where the sun only grazes it.
  sunlit = mix(sunlit, vec3(1.14, 1.2, 1.28), smoothstep(0.0, 0.1, colour.b - colour.r) * max(-cover.y, 0.0));
  return colour * grain * mix(sunlit, shade * 0.92, clouded * (1.0 - sandy));
}
