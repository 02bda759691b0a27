// Value noise in 0..1.

float seedscapeHash(vec2 cell) {
  vec2 folded = fract(mod(cell, 512.0) * vec2(0.3183, 0.3679)) * 37.0 + 11.0;
  return fract(folded.x * folded.y * (folded.x + folded.y) * 0.01);
}

float seedscapeNoise(vec2 at) {
  vec2 cell = floor(at);
  vec2 ease = smoothstep(vec2(0.0), vec2(1.0), fract(at));
  float near = mix(seedscapeHash(cell), seedscapeHash(cell + vec2(1.0, 0.0)), ease.x);
  float far = mix(seedscapeHash(cell + vec2(0.0, 1.0)), seedscapeHash(cell + vec2(1.0)), ease.x);
  return mix(near, far, ease.y);
}
