// The sky's colour in a direction. It needs noise.glsl before it.

float seedscapeFractalNoise(vec2 at) {
  return seedscapeNoise(at) * 0.57 + seedscapeNoise(at * 2.3) * 0.28 + seedscapeNoise(at * 5.9) * 0.15;
}

// With `scenery`, it has clouds and two ranges of far hills, so that a site's edge is not the world's.
vec3 seedscapeSky(vec3 toward, vec3 horizon, vec3 zenith, bool scenery) {
  vec3 colour = mix(zenith, horizon, exp(-max(toward.y, 0.0) * 6.5));
  if (scenery) {
    vec2 aloft = toward.xz / (max(toward.y, 0.0) + 0.28) * 2.1;
    float cloud = seedscapeFractalNoise(aloft + 40.0) * 0.8 + seedscapeFractalNoise(aloft * 5.0) * 0.2;
    // A cloud is darker on its far side, which is its underside as seen from the ground.
    float under = smoothstep(-0.04, 0.1, cloud - seedscapeFractalNoise(aloft * 1.035 + 40.0) * 0.8 - 0.1);
    vec3 shaded = mix(vec3(1.0), vec3(0.76, 0.83, 0.92), under) * min(horizon * 1.4, 1.0);
    colour = mix(colour, shaded, smoothstep(0.56, 0.6, cloud) * smoothstep(0.05, 0.2, toward.y) * 0.92);
    for (float range = 1.0; range < 2.5; range += 1.0) {
      float crest = seedscapeFractalNoise(normalize(toward.xz) * 3.5 + range * 17.0) * 0.2 / range - 0.012;
      vec3 hill = mix(horizon, vec3(0.26, 0.42, 0.56), 0.3 * range * smoothstep(-0.1, crest, toward.y));
      colour = mix(hill, colour, smoothstep(crest - 0.001, crest + 0.001, toward.y));
    }
  }
  return colour;
}
