// Grass that follows the camera, so that a site of any size needs the same number of blades.
// It needs noise.glsl and meadow.glsl before it. Each tuft has a place in a square tile that repeats
// over the land, and is drawn in the tile ahead of the camera. Tiles are of many sizes, so the grass
// thins with distance.

uniform sampler2D land_heights; // in red, between the two `land_levels`
uniform sampler2D land_covers;
uniform sampler2D land_reeds; // how thickly they stand
uniform vec2 land_levels;
uniform vec2 land_size;
uniform vec3 straw_colour;
uniform vec3 reed_colour;
// Of wildflowers. They are black where there are none.
uniform vec3 first_bloom;
uniform vec3 second_bloom;

// The least and the most metres that a tuft lasts to, and the height of short and of rank grass.
const vec2 TUFT_REACH = vec2(11.0, 170.0);
const vec2 BLADE_HEIGHTS = vec2(0.25, 0.62);
// The shortest and tallest reeds, in metres; and marram, which takes their place on sand.
const vec2 REED_HEIGHTS = vec2(0.6, 1.9);
const vec2 MARRAM_HEIGHTS = vec2(0.4, 1.0);
// Clumps to a metre, and how much of a bed is left open between them.
const float REED_CLUMPING = 0.9;
const float REED_GAPS = 0.68;
// How far each splays, and what marram's colour is beside straw.
const vec2 REED_SPLAYS = vec2(0.85, 1.5);
const vec3 MARRAM_TONE = vec3(0.95, 1.35, 0.85);
// What multiplies their colour at the root, and at the dullest and the brightest tip.
const vec3 REED_ROOT = vec3(0.16, 0.26, 0.32);
const vec3 DULL_REED_TIP = vec3(0.6, 0.8, 0.85);
const vec3 BRIGHT_REED_TIP = vec3(2.7, 2.0, 1.5);
// Half a reed's width in metres, and what that gains for each metre from the eye.
const vec2 REED_WIDTH = vec2(0.012, 0.0009);
// In each run of so many tufts, the first few make one bush, which lasts to this many metres.
const int BUSH_RUN = 24;
const int BUSH_TUFTS = 4;
const float BUSH_REACH = 330.0;
// The noise over which a thicket comes in, the least turf under it, and the least upward part of its land's normal.
const vec2 THICKETS_FROM = vec2(0.48, 0.58);
const float BUSH_TURF = 0.2;
const float BUSH_LEVEL = 0.75;
// What multiplies a bush's colour: on snow and on sand, beside straw; and at a shoot's root and tip.
const vec3 WINTER_BUSH = vec3(0.6, 0.56, 0.7);
const vec3 DESERT_BUSH = vec3(0.6, 0.85, 0.75);
const vec3 SHOOT_ROOT = vec3(0.26, 0.34, 0.42);
const vec3 SHOOT_TIP = vec3(1.5, 1.45, 1.2);
// What multiplies a blade's colour at the root, and at the dullest and the brightest tip.
const vec3 BLADE_ROOT = vec3(0.42, 0.55, 0.64);
const vec3 DULL_BLADE_TIP = vec3(0.95, 1.0, 0.95);
const vec3 BRIGHT_BLADE_TIP = vec3(1.7, 1.5, 1.15);
// Half a blade's width in metres, and what that gains for each metre from the eye.
const vec2 BLADE_WIDTH = vec2(0.014, 0.0015);
// Over these metres from the eye, a tuft on a slope grows into a tussock.
const vec2 TUSSOCKS_FROM = vec2(45.0, 130.0);
// The least turf that bears straw, and the noise over which that comes in.
const float STRAW_TURF = 0.14;
const vec2 STRAW_FROM = vec2(1.15, 1.35);
// The most of the tufts that are flowers, and a flower's radius in metres.
const float FLOWER_SHARE = 0.2;
const float FLOWER_RADIUS = 0.018;
// The way that the wind blows; and how far blades lean with it, and swing in a gust, beside their height.
const vec3 DOWNWIND = vec3(0.9, 0.0, 0.45);
const float LEAN = 0.2;
const float GUST = 0.16;

// Four random fractions, by the PCG4D hash.
vec4 seedscapeDraws(uint seed) {
  uvec4 bits = uvec4(seed, seed + 1u, seed * 3u, 7u) * 1664525u + 1013904223u;
  for (int pass = 0; pass < 2; pass++) {
    bits.x += bits.y * bits.w;
    bits.y += bits.z * bits.x;
    bits.z += bits.x * bits.y;
    bits.w += bits.y * bits.z;
    bits ^= bits >> 16u;
  }
  return vec4(bits >> 8u) / 16777216.0;
}

// The land's gradient, and its height in z. It is bilinear by hand, since not every device filters floats.
vec3 seedscapeLand(vec2 fraction) {
  vec2 cells = vec2(textureSize(land_heights, 0) - 1);
  vec2 at = clamp(fraction, 0.0, 0.99999) * cells;
  ivec2 corner = ivec2(at);
  vec2 west = vec2(texelFetch(land_heights, corner, 0).r, texelFetch(land_heights, corner + ivec2(0, 1), 0).r);
  vec2 east = vec2(texelFetch(land_heights, corner + ivec2(1, 0), 0).r, texelFetch(land_heights, corner + 1, 0).r);
  vec2 between = mix(west, east, fract(at.x));
  vec2 rise = vec2(east.x - west.x, between.y - between.x) * cells / land_size;
  return vec3(rise, mix(between.x, between.y, fract(at.y))) * (land_levels.y - land_levels.x) + vec3(0.0, 0.0, land_levels.x);
}

// The tuft whose place this one takes: the first of its bush, or else itself.
int seedscapeLeader(int tuft) {
  return tuft % BUSH_RUN < BUSH_TUFTS ? tuft - tuft % BUSH_RUN : tuft;
}

// Where a tuft stands, and in z how much of its size it has. `gaze` is the camera's forward.
vec3 seedscapeTuft(int tuft, vec3 eye, vec3 gaze) {
  vec4 draws = seedscapeDraws(uint(seedscapeLeader(tuft)));
  float radius = 0.55 * TUFT_REACH.x * pow(TUFT_REACH.y / TUFT_REACH.x, sqrt(draws.z) * 0.5 + draws.z * 0.5);
  if (tuft % BUSH_RUN < BUSH_TUFTS) radius = 0.55 * BUSH_REACH * (0.3 + 0.7 * draws.z);
  vec2 middle = (eye.xz + gaze.xz * radius * 0.85) / (2.0 * radius);
  vec2 spot = draws.xy + round(middle - draws.xy);
  return vec3(spot * 2.0 * radius, 1.0 - smoothstep(0.4, 0.5, distance(spot, middle)));
}

// A corner of one of a bush's shoots, from its foot. They spread in a fan, as far as its `size`.
vec3 seedscapeShoot(int tuft, int corner, vec3 across, float size, float width) {
  vec4 draws = seedscapeDraws(uint(tuft * 4 + corner / 3) + 700000u);
  float angle = 0.25 + 2.64 * (float(tuft % BUSH_TUFTS * 4 + corner / 3) + draws.x) / float(BUSH_TUFTS * 4);
  vec3 ahead = vec3(across.z, 0.0, -across.x) * (draws.w - 0.5);
  vec3 way = across * cos(angle) + vec3(0.0, sin(angle) * 0.9, 0.0) + ahead;
  if (corner % 3 == 2) return way * size * (0.65 + 0.45 * draws.y);
  vec3 aside = across * sin(angle) - vec3(0.0, cos(angle), 0.0);
  return way * vec3(0.25, 0.0, 0.25) * size + aside * width * float(corner % 3 * 2 - 1);
}

// A corner of one of a tuft's reeds, from its foot. `growth` runs from 0 at the edge of their bed to 1.
vec3 seedscapeReed(int tuft, int corner, vec3 across, vec3 bend, float range, float growth, float is_marram, out vec3 colour) {
  vec4 draws = seedscapeDraws(uint(tuft * 4 + corner / 3) + 300000u);
  vec3 splay = vec3(draws.x - 0.5, 0.0, draws.y - 0.5);
  float width = REED_WIDTH.x + range * REED_WIDTH.y;
  vec3 root = splay * width * 10.0;
  colour = mix(reed_colour, straw_colour * MARRAM_TONE, is_marram);
  if (corner % 3 < 2) {
    colour *= REED_ROOT;
    return root + across * width * float(corner % 3 * 2 - 1);
  }
  colour *= mix(DULL_REED_TIP, BRIGHT_REED_TIP, draws.w * (0.3 + 0.7 * growth));
  vec2 heights = mix(REED_HEIGHTS, MARRAM_HEIGHTS, is_marram);
  vec3 way = vec3(0.0, 1.0, 0.0) + splay * mix(REED_SPLAYS.x, REED_SPLAYS.y, is_marram) + bend * 0.5;
  return root + way * mix(heights.x, heights.y, growth * (0.4 + 0.6 * draws.z));
}

// One of a tuft's twelve corners: four blades or reeds, or a flower's hexagon. `colour` comes in as the ground's.
vec3 seedscapeBlade(int tuft, int corner, vec3 spot, vec3 eye, float time, float breeze, inout vec3 colour, out vec3 normal) {
  vec2 fraction = spot.xy / land_size;
  vec3 cover = textureLod(land_covers, fraction, 0.0).rgb;
  float turf = cover.r;
  vec3 land = seedscapeLand(fraction);
  vec3 foot = vec3(spot.x, land.z, spot.y);
  normal = normalize(vec3(-land.x, 1.0, -land.y));
  float range = distance(foot, eye);
  vec4 own = seedscapeDraws(uint(seedscapeLeader(tuft)) + 500000u);
  float clump = seedscapeNoise(spot.xy * 1.6);
  vec3 across = normalize(cross(vec3(0.0, 1.0, 0.0), eye - foot));
  float gust = sin(time * 1.4 - dot(spot.xy, vec2(0.31, 0.15)) + clump * 2.0) * GUST * breeze;
  vec3 bend = DOWNWIND * (LEAN + gust);
  float reeds = smoothstep(0.0, 0.55, textureLod(land_reeds, fraction, 0.0).g * (0.35 + seedscapeNoise(spot.xy * REED_CLUMPING)) - REED_GAPS);
  if (reeds > 0.0 && fraction == clamp(fraction, 0.0, 1.0)) {
    float is_marram = step(0.5, cover.b) * step(colour.b, colour.r);
    normal = vec3(0.0, 1.0, 0.0);
    return foot + seedscapeReed(tuft, corner, across, bend, range, reeds, is_marram, colour) * spot.z;
  }
  // Where there is only a trace of turf, as on sand and snow, straw stands in a few tussocks.
  float is_straw = step(turf, 0.45 + 0.25 * own.x);
  float tussock = smoothstep(STRAW_FROM.x, STRAW_FROM.y, seedscapeNoise(spot.xy * 1.3) * 0.75 + seedscapeNoise(spot.yx * 0.15));
  float size = spot.z * mix(1.0, tussock * step(STRAW_TURF, turf), is_straw) * seedscapeFade(0.7, 1.0, range / TUFT_REACH.y);
  // Bushes gather in thickets on slopes, where they keep far land from being bald.
  bool is_bush = tuft % BUSH_RUN < BUSH_TUFTS;
  float is_sand = is_straw * step(colour.b, colour.r);
  if (is_bush) {
    float thicket = seedscapeNoise(spot.xy * 0.045) * 0.6 + seedscapeNoise(spot.yx * 0.17) * 0.4;
    thicket += min(length(normal.xz), 0.3) * mix(0.7, -0.9, is_sand) - (is_straw - is_sand) * 0.15;
    size = spot.z * smoothstep(THICKETS_FROM.x, THICKETS_FROM.y, thicket) * step(BUSH_TURF, turf) * step(BUSH_LEVEL, normal.y) * seedscapeFade(0.7, 1.0, (eye.y - foot.y) / TUFT_REACH.y);
  }
  if (size <= 0.0 || fraction != clamp(fraction, 0.0, 1.0)) return foot;

  float rank;
  colour = mix(seedscapeMeadow(colour, spot.xy, rank) * seedscapeBankTone(normal), straw_colour, is_straw);
  vec3 hummock = seedscapeHummocks(spot.xy);
  normal = normalize(normal - vec3(hummock.x, 0.0, hummock.y) * (1.0 - is_straw));
  float height = mix(BLADE_HEIGHTS.x, BLADE_HEIGHTS.y, max(rank, is_straw)) * (0.2 + 1.05 * clump * clump + 0.2 * own.z + 0.5 * hummock.z) * size;
  // On far slopes, where they are few, each stands for a tussock.
  height *= 1.0 + smoothstep(TUSSOCKS_FROM.x, TUSSOCKS_FROM.y, range) * (1.0 - is_straw) * min(length(normal.xz) * 3.0, 1.2);
  // No blade is thinner than about a pixel.
  float width = (BLADE_WIDTH.x + range * BLADE_WIDTH.y) * size * (1.0 - 0.5 * is_straw);
  int blade = corner / 3;
  int point = corner - blade * 3;

  if (is_bush) {
    float distant = smoothstep(15.0, 90.0, range);
    colour = mix(colour * vec3(0.5 + 0.4 * own.w, 0.8, 0.8), straw_colour * mix(WINTER_BUSH, DESERT_BUSH, is_sand), is_straw);
    colour *= point == 2 ? SHOOT_TIP : SHOOT_ROOT;
    float radius = (0.6 + own.z * own.z * (1.1 - 0.5 * is_straw)) * (0.55 + 0.55 * distant) * size;
    return foot + seedscapeShoot(tuft, corner, across, radius, min(width * (1.0 + 1.2 * distant), radius * 0.45));
  }

  float drift = seedscapeNoise(spot.xy * 0.17 + 71.0) + clump * 0.2 - 0.1;
  vec3 bloom = drift > 0.5 ? first_bloom : second_bloom;
  if (own.y < smoothstep(0.24, 0.4, abs(drift - 0.5)) * FLOWER_SHARE * (1.0 - is_straw) && bloom.r > 0.0) {
    float angle = point == 0 ? 0.0 : float(blade + point) * 1.0472;
    colour = bloom;
    return foot + (vec3(0.0, 1.0 + own.z * 0.3, 0.0) + bend) * height + (across * cos(angle) + vec3(0.0, sin(angle) * 0.75, 0.0)) * (FLOWER_RADIUS * size + width * 0.8);
  }
  vec4 draws = seedscapeDraws(uint(tuft * 4 + blade) + 900000u);
  vec3 splay = vec3(draws.x - 0.5, 0.0, draws.y - 0.5);
  vec3 root = foot + splay * (0.12 + width * 5.0) * size;
  colour *= (0.86 + 0.24 * own.w) * (point == 2 ? mix(DULL_BLADE_TIP, BRIGHT_BLADE_TIP, clump * (0.4 + draws.w)) : BLADE_ROOT);
  if (point < 2) return root + across * width * float(point * 2 - 1) - vec3(0.0, 0.03, 0.0);
  return root + (vec3(0.0, 1.0, 0.0) + splay * (0.9 + is_straw) + bend) * height * (0.65 + 0.6 * draws.z);
}
