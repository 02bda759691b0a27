// Seedscape's wind. `motion` is TEXCOORD_1: the weight in x and the phase in y.
// `foot` is the plant's place in the world, which puts neighbours out of step.
// Multiply the result by the mesh's extras.sway, in metres, and add it in world space.
vec3 seedscapeWind(vec2 motion, vec3 local, vec3 foot, float size, float time) {
  float phase = motion.y * 6.2832 + dot(foot.xz, vec2(0.37, 0.23));
  float gust = 0.65 + 0.35 * sin(time * 0.43 + phase * 0.3);
  float swing = 0.7 * sin(time * 1.3 - phase) + 0.3 * sin(time * 2.3 - phase * 1.7);
  vec3 bend = vec3(0.9, 0.0, 0.45) * swing * gust;
  bend.z += 0.25 * sin(time * 1.7 - phase * 2.0);
  vec3 flutter = 0.12 * sin(time * 4.5 + local.yzx * (0.7 / max(size, 0.0001))) * gust;
  return (bend + flutter) * motion.x;
}
