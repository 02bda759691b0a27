// Mist at the foot of a waterfall: puffs that face the camera, and rise, swell and fade.
// `fall` is the waterfall's width and height in metres. `index` counts its puffs, of which forty
// fill a disc along a golden-angle spiral.

// The puff's offset from the foot. Also gives its radius and its opacity, as `look`.
vec3 seedscapePuff(float index, vec2 fall, float time, out vec2 look) {
  float size = min(0.5 + fall.y * 0.2, 0.4 + fall.x * 0.5);
  float age = fract(time * 0.22 + index * 0.381);
  float angle = index * 2.39996;
  float reach = sqrt(fract(index / 40.0)) * fall.x * 0.65;
  look = vec2(size * (0.55 + age * 0.75), sin(age * 3.1416) * (1.0 - age * 0.6) * 0.3);
  return vec3(cos(angle) * reach, (0.3 + age * 1.1) * size, sin(angle) * reach);
}

// In sRGB. `corner` runs from -1 to 1 across the puff.
vec4 seedscapeMist(vec2 corner, float opacity) {
  return vec4(0.96, 0.98, 1.0, (1.0 - smoothstep(0.1, 1.0, length(corner))) * opacity);
}
