// Seedscape's water. `river` is TEXCOORD_0: metres across and along the river.
// `state` is TEXCOORD_1: depth in metres, and fall strength from 0 to 1.

float seedscapeHash(vec2 cell) {
  vec2 folded = fract(cell * vec2(0.3183, 0.3679)) * 37.0 + 11.0;
  return fract(folded.x * folded.y * (folded.x + folded.y) * 0.01);
}

float seedscapeNoise(vec2 at) {
  vec2 cell = floor(at);
  vec2 ease = smoothstep(0.0, 1.0, fract(at));
  float near = mix(seedscapeHash(cell), seedscapeHash(cell + vec2(1.0, 0.0)), ease.x);
  float far = mix(seedscapeHash(cell + vec2(0.0, 1.0)), seedscapeHash(cell + 1.0), ease.x);
  return mix(near, far, ease.y);
}

// Stretched along the flow, and carried by it.
float seedscapeRipples(vec2 river, float time) {
  vec2 at = river * 0.4;
  return 0.5 * seedscapeNoise(vec2(at.x * 2.1, (at.y - time * 0.6) * 0.55))
    + 0.3 * seedscapeNoise(vec2(at.x * 4.7, (at.y - time * 0.96) * 1.3))
    + 0.2 * seedscapeNoise(vec2(at.x * 9.1, (at.y - time * 1.44) * 3.2));
}

vec4 seedscapeWater(vec2 river, vec2 state, vec3 toEye, vec3 sky, float time) {
  float depth = state.x;
  float ripples = seedscapeRipples(river, time);
  vec3 colour = mix(vec3(0.16, 0.46, 0.42), vec3(0.025, 0.19, 0.32), smoothstep(0.0, 1.3, depth));
  float glance = pow(1.0 - max(toEye.y, 0.0), 4.0);
  colour = mix(colour, sky, 0.1 + glance * 0.45 + smoothstep(0.55, 0.7, ripples) * 0.16);
  float shore = 1.0 - smoothstep(0.02, 0.3, depth);
  float foam = smoothstep(0.76, 0.84, ripples + shore * 0.3 + state.y * 0.4);
  float alpha = max(mix(0.45, 0.94, smoothstep(0.0, 0.9, depth)), foam * 0.9);
  return vec4(mix(colour, vec3(0.9, 0.95, 0.95), foam * 0.85), alpha * smoothstep(0.0, 0.05, depth));
}
