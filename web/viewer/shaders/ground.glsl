// The grain that the ground's texture is too coarse to hold. It needs noise.glsl before it.
// `cover` is TEXCOORD_1: the fractions of rock and of gravel. Multiply the colour by the result.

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

vec3 seedscapeGround(vec3 at, vec2 cover, float range) {
  float dabs = seedscapeNoise(at.xz * 0.9) * 0.55 + seedscapeNoise(at.zx * 2.7) * 0.45;
  vec3 grain = mix(vec3(0.9, 0.94, 0.94), vec3(1.1, 1.06, 0.98), smoothstep(0.36, 0.64, dabs));
  if (cover.y > 0.02) {
    vec3 pebbles = seedscapePebbles(at.xz * 3.1) * mix(vec3(1.0), seedscapePebbles(at.zx * 8.3), 0.6);
    grain = mix(grain, pebbles, cover.y * (1.0 - smoothstep(30.0, 90.0, range)));
  }
  if (cover.x > 0.02) {
    // Tall, leaning slabs in a few flat tones, with faint beds across them.
    vec2 face = vec2(at.x + at.z * 0.8 + at.y * 0.25, at.y + (at.z - at.x) * 0.2);
    float slabs = seedscapeNoise(face * vec2(0.8, 0.3)) * 0.55 + seedscapeNoise(face * vec2(2.4, 1.1)) * 0.3 + dabs * 0.15;
    float tone = 0.5 + 0.23 * floor(slabs * 5.0) - 0.26 * (1.0 - smoothstep(0.0, 0.14, fract(slabs * 5.0)));
    tone += 0.14 * smoothstep(0.5, 0.6, seedscapeNoise(face * vec2(0.3, 2.4)));
    grain = mix(grain, vec3(0.98, 1.0, 1.03) * tone, smoothstep(0.1, 0.5, cover.x));
  }
  return grain;
}
