// Relief that the land's mesh is too coarse to hold, as slopes. It needs noise.glsl before it.

// The slope of ridges that wind has raised, a unit apart: a long rise, and then a short, steep lee.
vec2 seedscapeRidging(vec2 at) {
  vec3 bend = seedscapeSlopedNoise(at * 0.45);
  float phase = fract(at.y + at.x * 0.45 + bend.z * 2.0 + seedscapeNoise(at * 1.9) * 0.3);
  float lee = smoothstep(0.6, 0.63, phase) * seedscapeFade(0.66, 1.0, phase);
  return (vec2(0.45, 1.0) + bend.xy) * (0.22 - lee * 1.25) * smoothstep(0.2, 0.6, seedscapeNoise(at.yx * 0.6 + 7.0));
}

// Spurs, a unit apart, that run `downhill` and branch: their slope, and in z their height, about 0.
// Each octave is a wave across the slope that those before it made, with flat sides and sharp crests.
vec3 seedscapeSpurs(vec2 at, vec2 downhill, int octaves) {
  vec3 total = vec3(0.0);
  float weight = 1.0;
  downhill = normalize(downhill + 0.0001);
  for (int octave = 0; octave < octaves; octave++) {
    vec2 across = normalize(downhill - total.xy * 0.55).yx * vec2(-1.0, 1.0);
    vec2 cell = floor(at);
    vec2 within = fract(at);
    vec4 starts = vec4(seedscapeHash(cell), seedscapeHash(cell + vec2(1.0, 0.0)), seedscapeHash(cell + vec2(0.0, 1.0)), seedscapeHash(cell + 1.0));
    vec4 phases = (dot(within, across) - vec4(0.0, across, across.x + across.y) + starts) * 6.2832;
    vec4 shares = vec4(1.0 - within.x, within.x, 1.0 - within.x, within.x) * vec4(vec2(1.0 - within.y), vec2(within.y));
    vec2 wave = vec2(dot(cos(phases), shares), dot(sin(phases), shares));
    total += vec3(-across * clamp(wave.y * 25.0, -1.0, 1.0), wave.x) * weight;
    at = at * 2.4 + 17.0;
    weight *= 0.62;
  }
  return total;
}

// The sharp ridges of a far mountain, a unit apart: their gradient, and in w their height, about 0.
// They fill space, so a steep face does not draw them out into streaks.
vec4 seedscapeRidges(vec3 at, int octaves) {
  vec4 total = vec4(0.0);
  float weight = 1.0;
  mat3 space = mat3(vec3(0.8, 0.1, 0.6), vec3(0.12, 0.55, -0.1), vec3(-0.6, 0.08, 0.8));
  for (int octave = 0; octave < octaves; octave++) {
    vec4 planes = seedscapePlanes(space * at * pow(2.5, float(octave)) + 7.3);
    total += vec4(planes.xyz * space * -sign(planes.w), (0.17 - abs(planes.w)) * 3.0) * weight;
    space = mat3(-space[2], space[1], space[0]);
    weight *= 0.62;
  }
  return total;
}
