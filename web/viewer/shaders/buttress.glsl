// Bedrock that stands out of the land, and what lies on it. It needs ground.glsl before it.
// Places and normals are in world space.

// The coolest buttress and the warmest. Each is lighter than the cliff behind it.
const vec3 COOL_BUTTRESS = vec3(1.2, 1.24, 1.32);
const vec3 WARM_BUTTRESS = vec3(1.56, 1.5, 1.41);
// It is pale at its brow, and darkens over so many times its radius down, as less of the sky reaches it.
const vec3 BROW_TONE = vec3(1.16, 1.14, 1.08);
const vec3 FLANK_TONE = vec3(0.62, 0.62, 0.72);
const float FLANK_DEPTH = 2.8;
// The most metres of its edges that are worn, how much lighter they are, and how far they turn up.
const float WORN_WIDTH = 0.26;
const float WORN_EDGE_LIGHT = 0.2;
const float WORN_LIFT = 0.22;
// Worn edges fade out over these metres from the eye.
const vec2 WORN_REACH = vec2(200.0, 450.0);
// The least and the most metres by which a cap hangs over its brow. Where that is negative, rock is bare.
const vec2 TURF_CAP = vec2(-0.6, 1.6);
const vec2 SNOW_CAP = vec2(0.0, 1.5);
// Metres by which the tufts at its edge differ in length.
const float TURF_FRINGE = 0.6;
// The metres of its lip, and how far that turns down.
const vec2 SNOW_LIP = vec2(0.55, 2.2);
// One of less than this radius has a thinner cap.
const float FULL_CAP_RADIUS = 4.5;
// Rock is darker by this fraction under the cap, for this many metres.
const vec2 CAP_SHADE = vec2(0.35, 0.5);
// Nothing grows on stone that is redder than this.
const float BARREN_REDNESS = 0.4;
// Nor outside these radii. A cobble or a crag would wear its turf as a shard.
const vec2 TURFED_RADII = vec2(1.05, 7.5);
// Turf grows in clumps: its tone between them and on them, beside the grass of the site.
const vec3 CAP_HOLLOW = vec3(0.5, 0.72, 0.8);
const vec3 CAP_CLUMP = vec3(1.15, 1.25, 1.0);

// Each is warmer or cooler than the next.
vec3 seedscapeButtressTone(vec3 foot) {
  return mix(COOL_BUTTRESS, WARM_BUTTRESS, seedscapeHash(floor(foot.xz)));
}

// It is rock, but for a cap on its top. This also shades its `tone`, and turns the cap's `normal` up.
// `below` is the distance under its top, in times its `radius`.
vec4 seedscapeButtressCover(vec3 at, float below, float radius, inout vec3 normal, inout vec3 tone) {
  float is_snow = max(step(cap_colour.g, cap_colour.b), step(snow_height, at.y));
  // Turf hangs in tatters, and snow in round lobes.
  float tatters = seedscapeNoise(at.zx * 1.9) * 0.72 + seedscapeNoise(at.xz * 9.0) * 0.28;
  float lobes = sqrt(abs(seedscapeNoise(at.zx * 0.7) - 0.5) * 2.0);
  float ragged = mix(seedscapeNoise(at.xz * 0.4), mix(tatters, lobes, is_snow), 0.36);
  float is_capped = max(is_snow, step(seedscapeRedness(stone_colour), BARREN_REDNESS) * step(radius, TURFED_RADII.y) * step(TURFED_RADII.x, radius));
  vec2 depths = mix(TURF_CAP, SNOW_CAP, is_snow);
  // It hangs lower over a shoulder than over a sheer side.
  float under = below * max(radius, FULL_CAP_RADIUS) - mix(depths.x, depths.y, ragged) * (1.0 + max(normal.y, 0.0));
  // Its edge is a fringe of tufts.
  under += (abs(seedscapeNoise(at.xz * 2.3 + at.y * 0.4) - 0.5) * 2.0 - 0.5) * TURF_FRINGE * (1.0 - is_snow);
  float cap = seedscapeFade(-0.08, 0.08, under) * is_capped;
  tone *= 1.0 - CAP_SHADE.x * seedscapeFade(0.0, CAP_SHADE.y, under) * is_capped;
  tone *= mix(BROW_TONE, FLANK_TONE, smoothstep(0.0, FLANK_DEPTH, below));
  // Snow turns under at its lip, which gives it a thickness.
  normal = normalize(normal + vec3(0.0, cap * (1.0 - SNOW_LIP.y * is_snow * smoothstep(-SNOW_LIP.x, 0.0, under)), 0.0));
  return vec4(cap * (1.0 - is_snow), 0.0, 0.0, 1.0 - cap);
}

// The colour of the turf or snow that would lie on it here.
vec3 seedscapeCap(vec3 at) {
  float clumps = seedscapeNoise(at.xz * 1.4 + at.y * vec2(1.9, -1.3)) * 0.65 + seedscapeNoise(at.zx * 5.5 + at.y * 2.5) * 0.35;
  vec3 turf = mix(CAP_HOLLOW, CAP_CLUMP, smoothstep(0.38, 0.58, clumps));
  return at.y > snow_height ? snow_colour : cap_colour * mix(turf, vec3(1.0), step(cap_colour.g, cap_colour.b));
}

// Weather rounds its edges and leaves them pale. This tilts the `normal`, and gives what multiplies
// the tone. `to_edges` is the metres to two of them.
float seedscapeWornEdges(vec2 to_edges, vec3 at, float range, inout vec3 normal) {
  float chips = seedscapeNoise(at.xz * 0.7 + at.y * 0.9) * 0.7 + seedscapeNoise(at.zx * 2.9 - at.y * 3.3) * 0.3;
  float width = smoothstep(0.3, 0.8, chips) * WORN_WIDTH;
  float worn = seedscapeFade(0.0, range * PIXEL * 1.5, min(to_edges.x, to_edges.y) - width);
  worn *= smoothstep(0.25, 0.45, chips) * seedscapeFade(WORN_REACH.x, WORN_REACH.y, range);
  normal = normalize(normal + vec3(0.0, worn * WORN_LIFT, 0.0));
  return 1.0 + worn * WORN_EDGE_LIGHT;
}
