// Noise, in 0..1.

// A smooth step down, from 1 to 0.
float seedscapeFade(float start, float end, float at) {
  return 1.0 - smoothstep(start, end, at);
}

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

// The same noise in z, with its gradient in x and y.
vec3 seedscapeSlopedNoise(vec2 at) {
  vec2 cell = floor(at);
  vec2 within = fract(at);
  vec2 ease = within * within * (3.0 - 2.0 * within);
  float first = seedscapeHash(cell);
  vec2 rise = vec2(seedscapeHash(cell + vec2(1.0, 0.0)), seedscapeHash(cell + vec2(0.0, 1.0))) - first;
  float twist = seedscapeHash(cell + vec2(1.0)) - first - rise.x - rise.y;
  return vec3((rise + twist * ease.yx) * 6.0 * within * (1.0 - within), first + dot(rise, ease) + twist * ease.x * ease.y);
}

// Voronoi cells: a random fraction for the nearest, and about how far it is to its border.
vec2 seedscapeCells(vec2 at) {
  vec2 corner = floor(at - 0.5);
  vec2 gaps = vec2(9.0);
  float own = 0.0;
  for (int index = 0; index < 4; index++) {
    vec2 cell = corner + vec2(float(index / 2), float(index - index / 2 * 2));
    float random = seedscapeHash(cell);
    float gap = length(at - cell - 0.18 - 0.64 * fract(random * vec2(17.0, 43.0)));
    own = gap < gaps.x ? random : own;
    gaps = vec2(min(gaps.x, gap), clamp(gap, gaps.x, gaps.y));
  }
  return vec2(own, gaps.y - gaps.x);
}

// Noise that is made of flat planes: its gradient, and in w its value, about 0.
vec4 seedscapePlanes(vec3 at) {
  vec3 cell = floor(at);
  vec3 within = at - cell;
  // A cube is six tetrahedra. This one's corners lie along its axes, from the longest to the shortest.
  vec3 order = step(within.yzx, within);
  vec3 first = min(order, 1.0 - order.zxy);
  vec3 second = max(order, 1.0 - order.zxy);
  mat3 corners = mat3(cell + first, cell + second, cell + 1.0);
  float start = seedscapeHash(cell.xz + cell.y * 37.0);
  vec3 values = vec3(seedscapeHash(corners[0].xz + corners[0].y * 37.0), seedscapeHash(corners[1].xz + corners[1].y * 37.0), seedscapeHash(corners[2].xz + corners[2].y * 37.0));
  vec3 gradient = first * (values.x - start) + (second - first) * (values.y - values.x) + (1.0 - second) * (values.z - values.y);
  return vec4(gradient, start + dot(gradient, within) - 0.5);
}
