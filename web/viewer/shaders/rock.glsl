// Bare rock. It needs noise.glsl and joints.glsl before it. Normals are in world space.

// Land further off than this many metres is drawn as the mountains of the horizon.
const float RANGES_FROM = 900.0;
// About how wide a pixel is, for each metre from the eye.
const float PIXEL = 0.0014;
// Metres from the eye over which each kind of detail fades out, or comes in.
const vec2 FINE_STREAK_REACH = vec2(80.0, 200.0);
const vec2 STREAK_REACH = vec2(300.0, 600.0);
const vec2 GRAIN_REACH = vec2(120.0, 260.0);
const vec2 LEDGE_REACH = vec2(80.0, 170.0);
// From the world to spaces that lean on no axis: one for tall joints, and one for level shelves.
const mat3 JOINT_SPACE = mat3(vec3(0.96, 0.16, 0.62), vec3(0.2, 0.3, -0.1), vec3(-0.6, 0.1, 1.03));
const mat3 SHELF_SPACE = mat3(vec3(0.42, 0.1, -0.38), vec3(0.5, 1.05, 0.4), vec3(0.36, -0.12, 0.45));
// Metres across the largest flakes, and the size of each kind beside the last.
const float LARGEST_FLAKE = 35.0;
const float FLAKE_RATIO = 0.4;
const float LARGEST_BOULDER_FLAKE = 5.5;
// How strongly a boulder's cracks show. Any more, they would look like mortar.
const float BOULDER_CRACKS = 0.5;
// A boulder is hewn into so many faces, and its normals turn this far toward theirs.
const int HEWN_FACES = 11;
const float HEWING = 0.8;
// Their edges are so wide, as a difference of cosines, and so much paler. Their tops are bleached by the last.
const float HEWN_BEVEL = 0.03;
const float HEWN_EDGE_LIGHT = 0.2;
const vec3 BLEACHED_TOP = vec3(0.42, 0.4, 0.34);
// Flakes fade out between these many times their size from the eye. At most so many sizes are drawn.
const vec2 FLAKE_REACH = vec2(20.0, 44.0);
const int FLAKE_SIZES = 6;
// The steps in the whole range of the noise.
const float FLAKE_STEPS = 3.0;
// How far the facets of a flake turn from the face.
const float FLAKE_TILT = 0.5;
// What a step multiplies the colour by: in the crack under it, and along its worn edge.
const vec3 CREVICE_TONE = vec3(0.36, 0.36, 0.44);
const vec3 WORN_TONE = vec3(1.3, 1.28, 1.22);
// The most by which one flake is brighter than the next, and warmer.
const vec2 FLAKE_VARIETY = vec2(0.2, 0.07);
// Metres from one bed to the next: on a site, and on the horizon.
const vec2 BED_THICKNESSES = vec2(5.5, 26.0);
// The darkest and the palest beds, and the shade under one that juts out.
const vec3 DARK_BED = vec3(0.8, 0.75, 0.78);
const vec3 PALE_BED = vec3(1.18, 1.24, 1.24);
const float UNDERCUT_SHADE = 0.34;
// How strong the beds of grey stone are. Any more, they would lie across its blocks like a veil.
const float GREY_BEDDING = 0.5;
// What rain leaves down a face: dark varnish, and pale crusts.
const vec3 VARNISH_TONE = vec3(0.84, 0.84, 0.88);
const vec3 CRUST_TONE = vec3(1.13, 1.12, 1.07);
// Whole faces have weathered to one of these, and lichen spots them.
const vec3 COOL_FACE = vec3(0.9, 0.97, 1.08);
const vec3 WARM_FACE = vec3(1.08, 1.02, 0.96);
const vec3 LICHEN_TONE = vec3(0.98, 1.02, 0.88);
const vec3 UNDER_MOSS = vec3(1.0, 0.97, 0.85); // beside the red of the moss
// Rock in the sea is wet to so many metres, with weed below that and a line of salt above.
const float WET_HEIGHT = 1.7;
const vec3 WET_TONE = vec3(0.42, 0.44, 0.47);
const vec3 WEED_TONE = vec3(0.75, 1.05, 0.5);
const float SALT_TONE = 1.35;
const vec3 SPUME = vec3(0.85, 0.92, 0.95);
// Facets differ even in the shade, where only the sky lights them: what each axis of a normal adds.
const vec3 SKY_LIGHT = vec3(0.3, 0.34, 0.2);
// So much of that is taken back for the face as a whole, or one side of every cliff would be black.
const vec3 SKY_EVENING = vec3(0.65, 0.25, 0.65);
const float ROCK_TONE = 0.96;
// A face is a jointed wall below the first of these upward parts of its normal, and a flaking slope above the second.
const vec2 WALL_TO = vec2(0.4, 0.62);
// Walls give way to flakes over these metres from the eye.
const vec2 WALL_REACH = vec2(450.0, 720.0);
// Metres by which joints wander, and by which the edges of slabs are chipped.
const float JOINT_WANDER = 2.2;
const float CHIPPING = 0.22;
// Metres across the facets of a wall, and how far they turn.
const vec2 CHISELLING = vec2(2.6, 0.28);

// A smooth `normal`, turned to the nearest of a few directions, so that a round stone has flat faces with
// crisp edges. `seed` picks the directions. In w: how near this is to such an edge, from 0 to 1.
vec4 seedscapeHewn(vec3 normal, float seed) {
  vec3 first = normal;
  vec3 second = normal;
  vec2 matches = vec2(-2.0);
  for (int index = 0; index < HEWN_FACES; index++) {
    // They lie on a jittered Fibonacci spiral, from the top to a little under the middle.
    float rise = 1.0 - (float(index) + 0.3) / float(HEWN_FACES) * 1.35;
    float turn = float(index) * 2.4 + seed * 6.3 + sin(seed * 40.0 + float(index) * 3.1) * 0.35;
    vec3 way = vec3(vec2(cos(turn), sin(turn)) * sqrt(1.0 - rise * rise), rise).xzy;
    float match = dot(way, normal);
    second = match > matches.x ? first : match > matches.y ? way : second;
    first = match > matches.x ? way : first;
    matches = vec2(max(matches.x, match), clamp(match, matches.y, matches.x));
  }
  float edge = seedscapeFade(0.0, HEWN_BEVEL, matches.x - matches.y);
  return vec4(normalize(mix(first, second, edge * 0.5)), edge);
}

// Rock that has spalled off in flakes about a unit wide, which are terraces of faceted noise.
// It tilts the `normal`, and gives what multiplies the colour; and in w, how much of a ledge this is.
// `wear` is noise, by which a step comes and goes along its length. `blur` is about the width of a pixel.
// Each flake changes the `seed`, so that the cracks of smaller ones end at its edge and do not cross it.
vec4 seedscapeFlakes(vec3 at, mat3 space, float wear, float blur, float strength, vec3 face, inout float seed, inout vec3 normal) {
  vec4 planes = seedscapePlanes(space * at + seed);
  vec3 rise = planes.xyz * space;
  rise -= face * dot(rise, face);
  float steepness = length(rise) + 0.02;
  vec3 outward = rise / steepness;
  float level = planes.w * FLAKE_STEPS;
  float nearest = round(level);
  // From the nearest step: it is positive on the flake that stands proud.
  float across = (level - nearest) / (steepness * FLAKE_STEPS);
  float depth = smoothstep(0.1, 0.45, abs(fract(wear + nearest * 0.37) - 0.5) * 1.3) * strength;
  depth *= seedscapeFade(0.3, 0.5, abs(level - nearest));
  float is_proud = smoothstep(-blur, blur, across);
  float riser = seedscapeFade(0.0, blur * 2.0, across - 0.028 * depth) * is_proud * depth;
  // A step that faces down throws a longer shadow than one that faces up.
  float shade = seedscapeFade(0.0, blur * 2.0 + 0.075 + 0.055 * outward.y, -across) * 0.6 + seedscapeFade(0.0, blur * 2.5 + 0.006, -across) * 0.45;
  shade *= (1.0 - is_proud) * depth * (0.85 + 0.3 * outward.y);
  normal = normalize(normal - rise * FLAKE_TILT * strength - outward * riser * 0.9);
  seed += floor(level) * 3.37 + 7.3;
  vec3 own = sin((floor(level) + 0.5) * vec3(2.1, 4.7, 3.7)) * 0.45 * strength;
  normal = normalize(normal + own.zxy * FLAKE_TILT);
  own.xy *= FLAKE_VARIETY;
  vec3 tone = (1.0 + own.x + own.y * vec3(1.0, 0.0, -1.0)) * mix(vec3(1.0), CREVICE_TONE, min(shade, 1.0));
  return vec4(tone * mix(vec3(1.0), WORN_TONE, riser * (0.45 - 0.55 * outward.y)), seedscapeFade(0.0, 0.07, abs(across - 0.01)) * depth * max(-outward.y, 0.0));
}

// Level beds, about a unit thick. It tilts the `normal` into their ledges, and gives what multiplies
// their colour. `wear` is noise, by which a ledge comes and goes along its length.
vec3 seedscapeBeds(float level, float wear, float blur, float strength, inout vec3 normal) {
  level += sin(level * 2.3) * 0.27 + sin(level * 0.9) * 0.5;
  float own = seedscapeHash(vec2(floor(level), 3.0));
  float up = fract(level);
  float proud = smoothstep(0.15, 0.4, abs(fract(wear + own * 5.0) - 0.5) * 1.3) * strength;
  proud *= smoothstep(0.0, blur, min(up, 1.0 - up));
  float ledge = smoothstep(0.0, blur * 2.0, up - 0.94 + blur + 0.06 * own) * proud;
  float undercut = seedscapeFade(0.0, 0.03 + blur * 2.0 + 0.14 * proud * fract(own * 7.0), up) * proud;
  normal = normalize(normal + vec3(0.0, ledge * 0.6 - undercut * 0.7 - 0.12 * strength, 0.0));
  return mix(vec3(1.0), mix(DARK_BED, PALE_BED, own), strength * strength) * (1.0 - undercut * UNDERCUT_SHADE);
}

// From 0 for grey stone to 1 for red, which is sandstone and so has bold beds.
float seedscapeRedness(vec3 stone) {
  return smoothstep(1.5, 2.6, stone.r / (stone.b + 0.001));
}

// The light of the sky on a facet with this `normal`, which is part of a larger `face`.
float seedscapeSkyLight(vec3 normal, vec3 face) {
  return ROCK_TONE + dot(normal - face * SKY_EVENING, SKY_LIGHT);
}

// What weather multiplies a face's colour by. `grain` is fine noise.
vec3 seedscapeStains(vec3 at, float range, float sheer, float redness, float grain) {
  float broad = seedscapeNoise(at.xz * 0.07 + at.y * 0.06);
  float patches = seedscapeNoise(at.zx * 0.23 + at.y * vec2(0.13, -0.2));
  float streaks = seedscapeNoise(at.xz * 0.55 + at.y * 0.03) * 0.4 + mix(seedscapeNoise(at.zx * 2.3 + at.y * 0.08), 0.5, smoothstep(FINE_STREAK_REACH.x, FINE_STREAK_REACH.y, range)) * 0.18 + patches * 0.22 + broad * 0.2;
  vec3 tone = mix(COOL_FACE, WARM_FACE, smoothstep(0.25, 0.75, broad));
  sheer *= seedscapeFade(STREAK_REACH.x, STREAK_REACH.y, range);
  tone *= mix(vec3(1.0), VARNISH_TONE, smoothstep(0.55, 0.68, streaks) * sheer);
  tone *= mix(vec3(1.0), CRUST_TONE, seedscapeFade(0.3, 0.4, streaks) * sheer);
  return tone * mix(vec3(1.0), LICHEN_TONE, smoothstep(0.62, 0.68, patches * 0.6 + grain * 0.4) * (1.0 - redness) * seedscapeFade(GRAIN_REACH.x, GRAIN_REACH.y, range));
}

// The colour of `stone` here; and in w, how much of a ledge this is, on which moss or snow can lie.
vec4 seedscapeRock(vec3 stone, vec3 at, float range, inout vec3 normal) {
  vec3 face = normal;
  float sheer = seedscapeFade(0.45, 0.85, normal.y);
  float redness = seedscapeRedness(stone);
  float grain = seedscapeNoise(at.xy * 1.9 + at.z * 1.3) * 0.6 + seedscapeNoise(at.zy * 5.3 - at.x * 3.1) * 0.4;
  float wear = seedscapeNoise(at.xz * 0.11 + at.y * 0.09);
  float wall = seedscapeFade(WALL_TO.x, WALL_TO.y, face.y) * seedscapeFade(WALL_REACH.x, WALL_REACH.y, range);
  vec4 joints = seedscapeJoints(at + grain * CHIPPING + wear * JOINT_WANDER + seedscapeNoise(at.xz * 0.4 + at.y * 0.45) * CHIPPING * 2.5, redness, wear, range, range * PIXEL, wall, normal);
  stone *= joints.rgb;
  // A wall is chiselled too, or its slabs would be the flat sides of boxes.
  normal = normalize(normal + seedscapePlanes(SHELF_SPACE * (at + grain * 0.9) / CHISELLING.x).xyz * CHISELLING.y * wall);
  float ledge = joints.w;
  float seed = 0.0;
  float size = LARGEST_FLAKE;
  for (int index = 0; index < FLAKE_SIZES && wall < 1.0 && range < size * FLAKE_REACH.y; index++) {
    float strength = (1.0 - wall) * min(1.15 - 0.15 * float(index), smoothstep(-40.0, 160.0, range) + float(index)) * mix(0.75, 1.0, sheer) * seedscapeFade(FLAKE_REACH.x, FLAKE_REACH.y, range / size);
    vec4 flakes = seedscapeFlakes((at + grain * 0.1) / size, index == 2 || index == 4 ? SHELF_SPACE : JOINT_SPACE, wear * (1.0 + 9.0 / size), range * PIXEL / size, strength, face, seed, normal);
    // On a mere slope, cracks would look like worm casts.
    stone *= mix(vec3(1.0), flakes.rgb, 0.45 + 0.55 * seedscapeFade(0.3, 0.6, face.y));
    ledge = max(ledge, flakes.w * min(size * 0.25, 1.0));
    size *= FLAKE_RATIO;
  }
  // Only the thickest beds show on the horizon.
  float thickness = range < RANGES_FROM ? BED_THICKNESSES.x : BED_THICKNESSES.y;
  // On a mere slope, beds would look like the contours of a map.
  float bedded = mix(seedscapeFade(0.3, 0.6, face.y) * GREY_BEDDING, sheer, redness);
  float sag = seedscapeNoise(at.xz / thickness * 0.3);
  stone *= seedscapeBeds((at.y + grain * 0.14 + dot(normal - face, vec3(0.5))) / thickness + sag * 0.3, sag * 1.6 + wear, range * PIXEL / thickness, bedded, normal);
  stone *= seedscapeStains(at, range, sheer, redness, grain);
  return vec4(stone * seedscapeSkyLight(normal, face), ledge * seedscapeFade(LEDGE_REACH.x, LEDGE_REACH.y, range));
}

// A boulder's own `colour`, with fractures, beds and lichen. Its snow is left smooth.
vec3 seedscapeBoulder(vec3 colour, vec3 at, float foot, float range, inout vec3 normal) {
  vec3 face = normal;
  float strength = seedscapeFade(GRAIN_REACH.x, GRAIN_REACH.y, range) * seedscapeFade(0.45, 0.62, colour.b);
  float lichen = seedscapeNoise(at.xy * 2.3 + at.z * 1.5) * 0.6 + seedscapeNoise(at.zy * 9.0 - at.x * 6.0) * 0.4;
  float seed = 0.0;
  float wear = seedscapeNoise(at.xz * 0.5 + at.y * 0.4);
  float bedded = strength * 0.55 * seedscapeRedness(colour) * seedscapeFade(0.4, 0.7, normal.y);
  // Moss comes from the vertices as a blur, so it is cut into cushions with crisp edges.
  float green = max(1.0 - colour.r / (colour.g + 0.001), 0.0);
  float moss = smoothstep(0.0, 0.03, green + (lichen - 0.5) * 0.4 - 0.16);
  colour = mix(colour, mix(colour.rrr * UNDER_MOSS, colour * (0.55 + lichen * 0.7), moss), smoothstep(0.0, 0.08, green) * strength * step(colour.b, colour.r));
  vec4 hewn = seedscapeHewn(normalize(normal + (lichen - 0.5) * 0.14), fract(foot * 3.7));
  normal = normalize(mix(normal, hewn.xyz, HEWING * strength));
  colour *= 1.0 + (hewn.w * HEWN_EDGE_LIGHT * smoothstep(0.3, 0.6, lichen) + BLEACHED_TOP * max(hewn.y, -0.3)) * strength * (1.0 - moss);
  for (float size = LARGEST_BOULDER_FLAKE; size > 0.5 && range < size * FLAKE_REACH.y; size *= FLAKE_RATIO) {
    float own = strength * (0.75 - size * 0.04) * seedscapeFade(FLAKE_REACH.x, FLAKE_REACH.y, range / size);
    vec4 flakes = seedscapeFlakes((at + lichen * 0.12) / size, SHELF_SPACE, wear * (1.0 + 2.0 / size), range * PIXEL / size, own, face, seed, normal);
    colour *= mix(vec3(1.0), flakes.rgb, BOULDER_CRACKS);
  }
  colour *= seedscapeBeds(at.y * 0.7 + wear * 0.2 + lichen * 0.07, wear * 3.0, range * PIXEL, bedded, normal);
  colour *= mix(vec3(1.0), LICHEN_TONE, smoothstep(0.6, 0.64, lichen) * strength * 0.5);
  return colour * mix(1.0, seedscapeSkyLight(normal, face), strength);
}

// The `colour` of a rock, where its `foot` is below the sea's `level`. Waves reach higher in deeper water.
vec3 seedscapeAwash(vec3 colour, vec3 at, float foot, float level) {
  if (foot >= level) return colour;
  float ragged = seedscapeNoise(at.xz * 0.9) * 0.6 + seedscapeNoise(at.zx * 3.7 + at.y) * 0.4;
  float height = (at.y - level) / min(WET_HEIGHT, (level - foot) * 3.5) / (0.6 + ragged * 0.8);
  colour *= mix(WET_TONE, vec3(mix(SALT_TONE, 1.0, smoothstep(1.1, 1.9, height))), smoothstep(0.9, 1.05, height));
  colour *= mix(WEED_TONE, vec3(1.0), smoothstep(0.4, 0.65, height));
  return mix(colour, SPUME, seedscapeFade(0.0, 0.05, abs(height) - (ragged - 0.35) * 0.5) * smoothstep(0.25, 0.6, level - foot));
}
