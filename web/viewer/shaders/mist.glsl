// Mist at the foot of a waterfall: puffs that face the camera. It needs noise.glsl before it.
// `fall` is the waterfall's width and height in metres. `index` counts its puffs, of which forty
// fill a disc along a golden-angle spiral. Of each five, three boil up from the pool, one is thrown
// spray, and one is a veil that drifts high.

// For each of those kinds: its radius and its rise, in sizes of the fall; its opacity; its lives a second.
const vec4 BOIL = vec4(0.75, 0.6, 0.62, 0.55);
const vec4 SPRAY = vec4(0.9, 1.0, 0.85, 0.8);
const vec4 VEIL = vec4(1.7, 2.2, 0.26, 0.14);
// In sRGB, by day.
const vec3 MIST_LIGHT = vec3(0.95, 0.98, 1.0);
const vec3 MIST_SHADE = vec3(0.74, 0.85, 0.92);

// The puff's offset from the foot. `look` is its radius, its age from 0 to 1, and its index.
vec3 seedscapePuff(float index, vec2 fall, float time, out vec3 look) {
  float turn = mod(index + 0.5, 5.0);
  vec4 kind = turn < 3.0 ? BOIL : turn < 4.0 ? SPRAY : VEIL;
  float size = min(0.3 + fall.y * 0.16, 0.6 + fall.x * 0.3);
  float age = fract(time * kind.w + index * 0.381);
  float angle = index * 2.39996;
  float reach = sqrt(fract((index + 0.5) / 40.0)) * fall.x * (0.36 + 0.2 * age);
  look = vec3(size * kind.x * (0.6 + age * 0.7), age, mod(index, 40.0));
  return vec3(cos(angle) * reach, (0.2 + sqrt(age) * 0.8) * kind.y * size, sin(angle) * reach);
}

// In sRGB. `corner` runs from -1 to 1 across the puff, and `height` is metres above the pool.
// `sky` is the linear colour of the sky, by which it dims at dusk.
vec4 seedscapeMist(vec2 corner, vec3 look, float height, vec3 sky) {
  float turn = mod(look.z + 0.5, 5.0);
  vec2 own = corner + round(look.z) * 7.3;
  float billows = seedscapeNoise(own * 2.2 - vec2(0.0, look.y)) * 0.6 + seedscapeNoise(own * 5.5) * 0.27 + seedscapeNoise(own * 13.0) * 0.13;
  float within = max(1.0 - length(corner), 0.0);
  // A boil is eaten away as it ages, and spray flies apart into drops.
  float boil = smoothstep(0.0, 0.5, within + (billows - 0.62) * 1.1 - look.y * 0.3) * BOIL.z;
  float drops = smoothstep(0.8, 0.9, seedscapeNoise(own * vec2(19.0, 12.0)) + (billows - 0.5) * 0.4 + within * 0.15 - 0.1) * SPRAY.z;
  float opacity = turn < 3.0 ? boil : turn < 4.0 ? drops : within * billows * 2.0 * VEIL.z;
  // It thins toward the pool, which would otherwise cut it off in a line.
  opacity *= smoothstep(0.0, 0.2, within) * sqrt(max(sin(look.y * 3.1416), 0.0)) * smoothstep(0.0, look.x * 0.4, height);
  vec3 colour = mix(MIST_SHADE, MIST_LIGHT, smoothstep(-0.5, 0.6, corner.y + (billows - 0.4) * 2.0));
  return vec4(colour * mix(sqrt(sky), vec3(1.0), min(sky.b * 1.3, 1.0)), opacity);
}
