// Bare rock. It needs noise.glsl before it. Normals are in world space.

// Land further off than this many metres is drawn as the mountains of the horizon.
const float RANGES_FROM = 900.0;
// About how wide a pixel is, for each metre from the eye.
const float PIXEL = 0.0012;
// From the world to the space in which slabs are round. It makes them tall, and lean on no axis.
const mat3 SLAB_SPACE = mat3(vec3(0.8, 0.16, 0.52), vec3(0.27, 0.36, -0.14), vec3(-0.5, 0.1, 0.86));

// Rock that has split into slabs, about a unit wide, each proud of the next or set back from it.
// It tilts the `normal` for each, and gives their brightness and a random fraction.
// `blur` is about the width of a pixel.
vec2 seedscapeSlabs(vec3 at, float blur, float strength, inout vec3 normal) {
  at = SLAB_SPACE * at;
  vec3 corner = floor(at - 0.5);
  vec2 gaps = vec2(9.0);
  vec2 own = vec2(0.0); // of the nearest slab, and of the next
  for (int index = 0; index < 8; index++) {
    vec3 cell = corner + vec3(float(index & 1), float((index >> 1) & 1), float(index >> 2));
    float random = seedscapeHash(cell.xz + cell.y * vec2(37.0, 17.0));
    vec3 offset = at - cell - 0.15 - 0.7 * fract(random * vec3(17.0, 43.0, 71.0));
    float gap = dot(offset, offset);
    own = gap < gaps.x ? vec2(random, own.x) : vec2(own.x, gap < gaps.y ? random : own.y);
    gaps = vec2(min(gaps.x, gap), clamp(gap, gaps.x, gaps.y));
  }
  float border = gaps.y - gaps.x;
  normal = normalize(normal + (fract(own.x * vec3(31.0, 57.0, 83.0)) - 0.5) * strength);
  // Only a deep step is drawn. An outline round every slab would make paving of them.
  float recess = smoothstep(0.2, 0.45, own.y - own.x) * (seedscapeFade(0.0, 0.4, border) * 0.42 + seedscapeFade(0.02, 0.04 + blur * 2.0, border) * 0.26) * smoothstep(-blur, blur, border);
  float rim = smoothstep(0.2, 0.45, own.x - own.y) * seedscapeFade(0.02, 0.08 + blur * 2.0, border) * 0.18 * smoothstep(0.0, blur * 2.0, border);
  return vec2(1.0 + (0.3 * own.x - 0.1 + rim - recess) * strength, own.x);
}

// Level beds, about a unit thick. It tilts the `normal` into their ledges, and gives what multiplies
// their colour. `wear` is noise, by which a ledge comes and goes along its length.
vec3 seedscapeBeds(float level, float wear, float blur, float strength, inout vec3 normal) {
  level += sin(level * 2.3) * 0.27 + sin(level * 0.9) * 0.5;
  float own = seedscapeHash(vec2(floor(level), 3.0));
  float up = fract(level);
  float proud = smoothstep(0.15, 0.4, abs(fract(wear + own * 5.0) - 0.5) * 1.3) * strength;
  proud *= smoothstep(0.0, blur, min(up, 1.0 - up));
  float ledge = smoothstep(0.0, blur * 2.0, up - 0.9 + blur + 0.1 * own) * proud;
  float undercut = seedscapeFade(0.0, 0.03 + blur * 2.0, up - 0.17 * proud * fract(own * 7.0)) * proud;
  normal = normalize(normal + vec3(0.0, ledge * 0.6 - undercut * 0.7 - 0.12 * strength, 0.0));
  return mix(vec3(1.0), mix(vec3(0.84, 0.8, 0.83), vec3(1.15, 1.18, 1.16), own), strength * strength) * (1.0 - undercut * 0.3);
}

// From 0 for grey stone to 1 for red, which is sandstone and so has bold beds.
float seedscapeRedness(vec3 stone) {
  return smoothstep(1.5, 2.6, stone.r / (stone.b + 0.001));
}

// The colour of `stone` here.
vec3 seedscapeRock(vec3 stone, vec3 at, float range, inout vec3 normal) {
  float sheer = seedscapeFade(0.45, 0.85, normal.y);
  float redness = seedscapeRedness(stone);
  float grain = seedscapeNoise(at.xy * 1.9 + at.z * 1.3) * 0.6 + seedscapeNoise(at.zy * 5.3 - at.x * 3.1) * 0.4;
  vec3 slabs = vec3(1.0);
  float fault = 0.0;
  // Great slabs, and then small ones. Each size fades out before it would look like scales.
  for (float size = 11.0; size > 0.5 && range < size * 80.0; size *= 0.27) {
    float strength = (0.36 + size * 0.048) * mix(0.2 + size * 0.04, 1.0, sheer) * seedscapeFade(35.0, 80.0, range / size);
    // Small ones between bold beds would look like bricks.
    strength *= 1.0 - 0.65 * redness * step(size, 5.0) * smoothstep(50.0, 110.0, range);
    vec2 own = seedscapeSlabs((at + grain * 0.14) / size, range * PIXEL / size, strength, normal);
    // Weather has stained some warm, and left others cool.
    slabs *= own.x * (1.0 + (fract(own.y * 9.0) - 0.5) * vec3(0.13, 0.02, -0.14) * strength);
    fault += own.y * size * strength * 0.05;
  }
  // Only the thickest beds show on the horizon.
  float thickness = range < RANGES_FROM ? 5.8 : 26.0;
  float wear = seedscapeNoise(at.xz / thickness * 0.3);
  // On a mere slope, beds would look like the contours of a map.
  float bedded = mix(seedscapeFade(0.3, 0.6, normal.y) * (range < RANGES_FROM ? 0.62 : 0.15), sheer, redness);
  vec3 beds = seedscapeBeds((at.y + fault + grain * 0.14) / thickness + wear * 0.3, wear * 1.6 + fault, range * PIXEL / thickness, bedded, normal);
  vec3 colour = stone * beds * slabs * (0.98 + 0.14 * (smoothstep(0.42, 0.58, grain) - 0.5) * seedscapeFade(40.0, 120.0, range));
  // Faces differ even in the shade, where only the sky lights them.
  return colour * (0.86 + dot(normal, vec3(0.24, 0.3, 0.14)));
}

// A boulder's own `colour`, with fractures, beds and lichen. Its snow is left smooth.
vec3 seedscapeBoulder(vec3 colour, vec3 at, float range, inout vec3 normal) {
  float strength = seedscapeFade(90.0, 220.0, range) * seedscapeFade(0.45, 0.62, colour.b);
  float lichen = seedscapeNoise(at.xy * 2.3 + at.z * 1.5) * 0.6 + seedscapeNoise(at.zy * 9.0 - at.x * 6.0) * 0.4;
  vec2 slabs = seedscapeSlabs((at + lichen * 0.05) * 0.45, range * PIXEL * 0.45, strength * 0.9, normal);
  slabs.x *= seedscapeSlabs(at * 1.5, range * PIXEL * 1.5, strength * 0.4, normal).x;
  float bedded = strength * (0.3 + 0.4 * seedscapeRedness(colour)) * seedscapeFade(0.4, 0.7, normal.y);
  colour *= slabs.x * seedscapeBeds(at.y * 0.7 + slabs.y * 0.14 + lichen * 0.07, slabs.y * 3.0, range * PIXEL, bedded, normal);
  return colour * (1.0 + strength * (smoothstep(0.58, 0.62, lichen) * vec3(0.12, 0.12, 0.07) - 0.1 + dot(normal, vec3(0.14, 0.1, 0.1))));
}
