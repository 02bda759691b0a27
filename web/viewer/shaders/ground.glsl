// The detail that the ground's map is too coarse to hold. It needs noise.glsl, joints.glsl, rock.glsl,
// relief.glsl and meadow.glsl before it. Places and normals are in world space, and colours are linear.
// A `cover` is the fractions of turf, of gravel, of sand or snow, and of rock. The rest is mud.

uniform vec3 stone_colour;
uniform vec3 cap_colour; // of moss or snow on ledges
uniform vec3 snow_colour;
uniform float snow_height;
uniform vec2 land_size;
uniform vec2 sunward; // x and z of the way to the sun; 0 leaves rock without bounce light

// Metres from the eye over which each kind of detail fades out, or comes in.
const vec2 GRIT_REACH = vec2(35.0, 110.0);
const vec2 BLADE_REACH = vec2(30.0, 90.0);
const vec2 SMALL_TUSSOCK_REACH = vec2(70.0, 160.0);
const vec2 TURF_REACH = vec2(300.0, 600.0);
const vec2 PILLOW_REACH = vec2(200.0, 500.0);
const vec2 SCRUB_DOT_REACH = vec2(900.0, 1600.0);
const vec2 KNOLL_REACH = vec2(1500.0, 2600.0);
const vec2 KNOLLS_SEEN_FROM = vec2(60.0, 200.0);
const vec2 SPURS_FROM = vec2(50.0, 130.0);
const vec2 SCRUB_FROM = vec2(60.0, 120.0);
// Slopes are lit as if they were this much steeper, which models gentle land.
const float STEEPENING = 1.45;
// Metres between the largest spurs: of the site's own mountains, and of those on the horizon.
const vec2 SPUR_SPACINGS = vec2(34.0, 260.0);
// Metres between the largest ridges on those spurs of the horizon.
const float RIDGE_SPACING = 210.0;
// Metres across the knolls beyond a site's edge, which lie askew to it; and over which they come in.
const float KNOLL_WIDTH = 48.0;
const mat2 KNOLL_SPACE = mat2(vec2(0.8, 0.6), vec2(-0.6, 0.8));
const vec2 KNOLLS_FROM = vec2(-30.0, 50.0);
const vec3 LUSH_HOLLOW = vec3(0.72, 0.84, 0.86);
const vec3 SANDY_HOLLOW = vec3(0.88, 0.84, 0.84);
const vec3 DRY_CREST = vec3(1.2, 1.1, 0.96);
// The tone of sheer rock, which is mostly the recesses between buttresses.
const float RECESS_TONE = 0.8;
// What multiplies a wall that faces away from the sun, for the light that sunlit land throws back at it;
// and one that faces the sun, which would otherwise lose its form in the glare.
const vec3 BOUNCE_LIGHT = vec3(1.55, 1.6, 1.4);
const vec3 SUNNY_WALL = vec3(0.92, 0.94, 1.0);
// The same for grey stone, which would be mud if it were as warm.
const vec3 GREY_BOUNCE = vec3(1.6, 1.55, 1.62);
const vec3 GREY_SUNNY_WALL = vec3(1.15, 1.27, 1.5);
// The one gives way to the other as the normal's part toward the sun runs over this range.
const vec2 BOUNCE_TO = vec2(-0.85, 0.3);
// How closely snow and scrub follow each facet of rock, near and far. Any closer, they would lie in shards.
const vec2 FACET_FOLLOWING = vec2(0.1, 0.55);
// Moss and scrub, beside the grass of the site.
const vec3 MOSS_TONE = vec3(0.45, 0.72, 0.8);
const float LEDGE_MOSS_TONE = 0.62; // beside other moss
const vec3 SCRUB_TONE = vec3(0.42, 0.52, 0.6);
// The darkest pebble and the palest, and the shade at the foot of each.
const vec3 DARK_PEBBLE = vec3(0.62, 0.68, 0.8);
const vec3 PALE_PEBBLE = vec3(1.35, 1.35, 1.4);
const float PEBBLE_SHADE = 0.25;
// How thickly they lie between their drifts, and in them.
const vec2 PEBBLE_DRIFTS = vec2(0.25, 1.5);
// Turf is darker by this near the eye, where blades hide it; and lighter by this on a tussock.
const float BLADE_SHADE = 0.16;
const vec3 TUSSOCK_LIGHT = vec3(0.12, 0.1, 0.06);
// What bare earth gains where it is dusty, and loses under the turf's lip.
const vec3 EARTH_DUST = vec3(0.14, 0.22, 0.34);
const vec3 EARTH_SHADE = vec3(0.4, 0.34, 0.3);
// What far grass gains in a glade, and loses in a thicket or a gully.
const vec3 GLADE_LIGHT = vec3(0.16, 0.12, 0.02);
const vec3 THICKET_SHADE = vec3(0.3, 0.2, 0.14);
const vec3 GULLY_SHADE = vec3(0.3, 0.24, 0.14);
// What sand and snow lose of their map's colour: all over, in a ripple's lee, and under a drift.
const vec3 SAND_DIMMING = vec3(0.11, 0.13, 0.11);
const vec3 SNOW_DIMMING = vec3(0.06);
const vec3 SAND_LEE = vec3(0.1, 0.15, 0.17);
const vec3 SNOW_LEE = vec3(0.2, 0.13, 0.03);
const vec3 DRIFT_SHADE = vec3(0.3, 0.2, 0.05);
// Beside those of sand. Any stronger, they would read as contour lines.
const float SNOW_RIPPLING = 0.4;
// Sand slides smooth over these slopes, and keeps this much of its ripples. More would look like wood grain.
const vec2 SLIP_FACE = vec2(0.2, 0.42);
const float STEEP_RIPPLING = 0.2;
// Sand is a dune over these slopes. Its crest is where it faces away from the sun by the first of the next,
// and its sides are turned apart by the second.
const vec2 DUNE_SLOPES = vec2(0.05, 0.16);
const float CREST_AT = 0.08;
const float CREST_TURN = 0.22;
// Metres up it from one ripple to the next, and from the eye over which they fade out.
const vec3 DUNE_RIPPLE = vec3(0.8, 130.0, 260.0);
const vec3 DUNE_GLOW = vec3(1.24, 1.1, 0.92);
// How far each channel of snow is spared a bank's shade.
const vec3 SNOW_BANK_BLUE = vec3(0.1, 0.4, 0.85);
// What a speck gains: a dark grain in sand, and a glint in snow.
const float GRAIN_LIGHT = -0.25;
const float GLINT_LIGHT = 0.3;
// Grit that the wind has stripped of sand.
const vec3 PAN_TONE = vec3(0.86, 0.78, 0.76);
// Sand buries thin rock, which would lie on it in flat patches.
const float SAND_OVER_ROCK = 0.6;
// How far distant sand takes the rock's colour.
const float FAR_SAND_STONINESS = 0.6;
// What rock loses under the lip of the turf, and far off among snow; and what it gains on a spur.
const float TURF_LIP_SHADE = 0.3;
const float SNOWY_ROCK_SHADE = 0.34;
const float SPUR_LIGHT = 0.18;
// Far planes are shaded as they face this way: rock by this much, and snow by this.
const vec3 FAR_SHADE_WAY = vec3(0.7, -0.45, -0.5);
const float FAR_ROCK_SHADE = 0.7;
const vec3 FAR_SNOW_SHADE = vec3(0.52, 0.42, 0.22);
// The haze would leave sunlit snow duller than the clouds.
const vec3 FAR_SNOW_GLARE = vec3(1.4, 1.3, 1.14);

// Where to read the ground's maps: a little aside, which turns their blurred edges into ragged ones.
vec2 seedscapeRagged(vec3 at, vec2 size, vec2 texels) {
  vec2 place = at.xz + at.y * 0.6;
  vec2 broad = vec2(seedscapeNoise(place * 1.1), seedscapeNoise(place.yx * 1.1 + 40.0));
  place = at.xz + (broad - 0.5) * 0.7 + (fract(seedscapeCells(place * 3.3).x * vec2(7.0, 23.0)) - 0.5) * 0.55;
  // The land's corners lie at the middles of the corner texels.
  return (place / size * (texels - 1.0) + 0.5) / texels;
}

// The cover from TEXCOORD_1: the fraction of rock, and that of gravel less those of sand and snow.
vec4 seedscapeCover(vec2 held) {
  return vec4(1.0 - abs(held.y), max(held.y, 0.0), max(-held.y, 0.0), held.x);
}

// Round stones in a jittered grid, in this `share` of its cells. Each has a tone and a dark foot.
vec3 seedscapePebbles(vec2 at, float share, inout vec2 slope) {
  float random = seedscapeHash(floor(at));
  vec4 own = fract(random * vec4(7.0, 17.0, 53.0, 131.0));
  vec2 offset = (fract(at) - 0.38 - 0.24 * own.xy) / (0.13 + 0.17 * own.z * own.z + 0.06 * own.yw);
  float is_there = step(random, share);
  float stone = seedscapeFade(0.85, 1.0, length(offset)) * is_there;
  slope -= offset * stone * 0.9;
  float foot = seedscapeFade(1.0, 1.5, length(offset)) * is_there;
  return mix(vec3(1.0 - PEBBLE_SHADE * foot), mix(DARK_PEBBLE, PALE_PEBBLE, own.w), stone);
}

// Grass's `colour`, with its detail. Where blades give out, tussocks keep a hillside from being bald.
vec3 seedscapeTurf(vec3 colour, vec3 at, float range, float lumps, float grit, inout vec2 slope) {
  float rank;
  colour = seedscapeMeadow(colour, at.xz, rank);
  float distant = smoothstep(BLADE_REACH.x, BLADE_REACH.y, range);
  // Height shears them, so that they do not lie flat on a slope.
  vec3 tussocks = seedscapeSlopedNoise((at.xz + at.y * vec2(0.4, -0.5)) * 1.15);
  float lit = smoothstep(0.62, 0.68, tussocks.z) - seedscapeFade(0.2, 0.26, tussocks.z - rank * 0.16 + (lumps - 0.5) * 0.3) * 1.6;
  lit += (smoothstep(0.6, 0.68, grit) - seedscapeFade(0.25, 0.33, grit) * 1.5) * seedscapeFade(SMALL_TUSSOCK_REACH.x, SMALL_TUSSOCK_REACH.y, range);
  float seen = seedscapeFade(TURF_REACH.x, TURF_REACH.y, range);
  slope += (tussocks.xy * 0.12 * distant + seedscapeHummocks(at.xz).xy * 0.7) * seen;
  // Blades hide the ground near the eye, so it is darker there.
  return colour * (1.0 - BLADE_SHADE * (1.0 - distant) + lit * TUSSOCK_LIGHT * seen);
}

// What multiplies the colour of sand or snow: drifts, and ripples on those.
vec3 seedscapeDrifts(vec2 at, float range, float share, float snowy, float steep, inout vec2 slope) {
  // Sand is darker than its map, or the sun would leave it no form.
  vec3 tone = 1.0 - share * mix(SAND_DIMMING, SNOW_DIMMING, snowy);
  // Snow lies in pillows, with creases between them.
  vec3 pillows = seedscapeSlopedNoise(at * 0.16 + 5.0);
  float pillowed = snowy * seedscapeFade(PILLOW_REACH.x, PILLOW_REACH.y, range);
  slope += pillows.xy * clamp((pillows.z - 0.45) * 30.0, -1.0, 1.0) * 0.2 * pillowed;
  // A drift's lip is crisp, and the hollow under it is blue whichever way the sun is.
  float drift = seedscapeNoise(at * vec2(0.11, 0.2) + pillows.z) * 0.93 + seedscapeNoise(at * 1.1) * 0.07;
  tone *= 1.0 - DRIFT_SHADE * smoothstep(0.22, 0.45, drift) * seedscapeFade(0.45, 0.462, drift) * pillowed;
  // Loops, unlike branches, are skipped by software renderers too.
  for (int octave = 0; octave < 3 && share > 0.02; octave++) {
    float spacing = 11.0 * pow(0.25, float(octave));
    vec2 ridges = seedscapeRidging(at / spacing) * seedscapeFade(45.0, 110.0, range / spacing) * share;
    ridges *= mix(1.0, SNOW_RIPPLING, snowy) * mix(STEEP_RIPPLING, 1.0, seedscapeFade(SLIP_FACE.x, SLIP_FACE.y, steep));
    // Near ripples come in patches. Unbroken, they would look like wood grain.
    ridges *= octave == 0 ? 1.0 : smoothstep(0.42, 0.62, seedscapeNoise(at / spacing * vec2(0.8, 1.1) + 3.0));
    slope += ridges * (octave == 0 ? 0.22 : 0.09);
    // The lee is darker whichever way the sun is.
    tone *= 1.0 + ridges.y * mix(SAND_LEE, SNOW_LEE / float(1 + octave), snowy);
  }
  return tone;
}

// What multiplies the colour of a dune. Its sides are turned apart, toward the sun and away, so that they
// meet in a crisp crest; and its shaded side glows with the light of the sand round it.
vec3 seedscapeCrest(vec3 at, vec3 normal, float share, float range, inout vec2 slope) {
  float sloping = smoothstep(DUNE_SLOPES.x, DUNE_SLOPES.y, length(normal.xz)) * share;
  float sunny = clamp((dot(normal.xz, sunward) + CREST_AT) / (0.006 + range * 0.00004), -1.0, 1.0);
  slope -= sunward * sunny * CREST_TURN * sloping;
  // Wind has combed both sides into long ripples, which climb aslant.
  float bend = seedscapeNoise(at.xz * 0.09) * 3.0 + seedscapeNoise(at.zx * 0.37) * 0.7;
  float ripple = fract((at.y + dot(at.xz, vec2(0.17, 0.11))) / DUNE_RIPPLE.x + bend * 1.6);
  float combed = smoothstep(0.3, 0.6, seedscapeNoise(at.xz * 0.13 + 4.0)) * seedscapeFade(DUNE_RIPPLE.y, DUNE_RIPPLE.z, range);
  float lee = smoothstep(0.0, 0.12, ripple) * seedscapeFade(0.15, 0.8, ripple) - 0.35;
  return mix(vec3(1.0), DUNE_GLOW, (0.5 - 0.5 * sunny) * sloping) * (1.0 - SAND_LEE * lee * combed * sloping * 1.5);
}

// From 0 on the site to 1 beyond its edge.
float seedscapeBeyond(vec3 at) {
  vec2 outside = abs(at.xz - land_size * 0.5) - land_size * 0.5;
  return smoothstep(KNOLLS_FROM.x, KNOLLS_FROM.y, max(outside.x, outside.y));
}

// What multiplies the colour of land that is too far off for turf to show: knolls with dry crests and lush
// hollows, and dots of scrub. The site has its own, so they come in beyond its edge.
vec3 seedscapeKnolls(vec3 at, float range, float turf, float snowy, inout vec2 slope) {
  vec3 broad = seedscapeSlopedNoise(KNOLL_SPACE * at.xz / KNOLL_WIDTH);
  vec3 fine = seedscapeSlopedNoise(at.xz / KNOLL_WIDTH * 2.9 + broad.z);
  float crease = clamp((broad.z + fine.z * 0.2 - 0.6) * 14.0, -1.0, 1.0);
  slope += broad.xy * KNOLL_SPACE * crease * 0.13 + fine.xy * 0.08;
  float grain = seedscapeNoise(at.xz * 0.21) * 0.6 + seedscapeNoise(at.zx * 0.55) * 0.4;
  float height = abs(broad.z + fine.z * 0.2 - 0.6) + fine.z * 0.25 + (grain - 0.5) * 0.3;
  float hollow = seedscapeFade(0.13, 0.17, height);
  vec3 tone = mix(vec3(1.0), mix(SANDY_HOLLOW, LUSH_HOLLOW, turf), hollow) * mix(vec3(1.0), DRY_CREST, smoothstep(0.42, 0.46, height) * turf);
  tone *= mix(vec3(1.0), SCRUB_TONE, smoothstep(0.76, 0.82, grain + hollow * 0.1) * seedscapeFade(SCRUB_DOT_REACH.x, SCRUB_DOT_REACH.y, range) * (0.6 + 0.4 * turf));
  return mix(tone, vec3(1.0), snowy * 0.7);
}

// The spurs of a slope: bold on rock and on the horizon, and faint on a hill. See relief.glsl.
vec3 seedscapeRibbing(vec3 at, vec3 normal, vec4 cover, float range, float far, float lumps, float sandy) {
  float sloping = smoothstep(0.12, 0.5, length(normal.xz));
  // Each kind fades out where it would meet the other.
  float ribbed = smoothstep(SPURS_FROM.x, SPURS_FROM.y, range) * smoothstep(0.0, 110.0, abs(range - RANGES_FROM)) * sloping;
  // They would be stripes on a sheer face, or on a dune.
  ribbed *= max(max(far, cover.w * 0.55) * smoothstep(0.25, 0.6, normal.y), 0.3 * (1.0 - sandy) + 0.25 * seedscapeBeyond(at));
  bool is_range = range > RANGES_FROM;
  vec4 ridges = seedscapeRidges(at / RIDGE_SPACING, far * sloping > 0.0 ? 3 : 0) * far * sloping;
  vec2 wander = is_range ? ridges.w * vec2(0.1, -0.08) : (lumps - 0.5) * vec2(0.02, -0.03);
  // Sand and snow smother all but the largest.
  int octaves = cover.z * (1.0 - max(far, cover.w)) > 0.66 ? 1 + int(seedscapeBeyond(at)) : 3 - int(max(far, cover.w) > 0.5);
  vec3 spurs = seedscapeSpurs(at.xz / (is_range ? SPUR_SPACINGS.y : SPUR_SPACINGS.x) + wander, normal.xz, ribbed > 0.0 ? octaves : 0);
  return spurs * ribbed * (1.0 - 0.15 * far) + vec3(ridges.xz + ridges.y * normal.xz, ridges.w * 0.6) * mix(0.7, 1.3, cover.w);
}

// A face of rock, with what lies on it. `edge` is noise, and `spur` the height of the spurs, each about 0.
vec3 seedscapeFace(vec3 tone, vec3 at, float range, float far, float edge, float spur, inout vec3 normal) {
  float is_winter = step(cap_colour.g, cap_colour.b);
  float snowy = max(is_winter, smoothstep(-6.0 - 200.0 * far, 4.0, at.y - snow_height));
  // Far rock is darker among snow, to stand out of it.
  tone *= mix(RECESS_TONE, 1.0, mix(smoothstep(0.35, 0.7, normal.y) * 0.8, 0.0, far)) * (1.0 + spur * (SPUR_LIGHT + 0.1 * far) - SNOWY_ROCK_SHADE * far * snowy);
  float upward = normal.y;
  vec4 rock = seedscapeRock(stone_colour * tone, at, range, normal);
  float sunny = dot(normal.xz, sunward);
  float walled = dot(normal.xz, normal.xz) * (1.0 - far) * float(sunward != vec2(0.0));
  float redness = seedscapeRedness(stone_colour);
  vec3 colour = rock.rgb * mix(vec3(1.0), mix(mix(GREY_BOUNCE, BOUNCE_LIGHT, redness), mix(GREY_SUNNY_WALL, SUNNY_WALL, redness), smoothstep(BOUNCE_TO.x, BOUNCE_TO.y, sunny)), walled);
  upward = mix(upward, normal.y, mix(FACET_FOLLOWING.x, FACET_FOLLOWING.y, far));
  // In a green land, scrub climbs the gullies and shelves of a mountain, well short of its snow.
  float lush = smoothstep(1.0, 1.8, cap_colour.g / (cap_colour.r + 0.001)) * smoothstep(0.0, 45.0, snow_height - at.y);
  float scrub = smoothstep(0.0, 0.03, upward * 0.9 - spur * 0.18 + edge * 0.5 + lush * 0.36 - 1.02) * step(0.01, lush);
  colour = mix(colour, cap_colour * SCRUB_TONE * (1.0 + edge * 2.0), scrub * smoothstep(SCRUB_FROM.x, SCRUB_FROM.y, range));
  // Moss takes hold on the ledges of damp faces, in tufts.
  float tufts = seedscapeNoise(at.xz * 4.3 + at.y * 3.7) - 0.5;
  float moss = smoothstep(0.0, 0.12, rock.w * (0.9 + edge * 2.5) + tufts * 0.6 - 0.5) * smoothstep(0.0, 0.3, lush);
  colour = mix(colour, cap_colour * MOSS_TONE * (LEDGE_MOSS_TONE + tufts * 0.7), moss);
  // Snow lies on whatever part of it is not too steep.
  float drifted = smoothstep(0.0, 0.02, upward + rock.w * 0.8 + edge * 0.2 - spur * 0.12 - 0.04 * far - 2.1 + 1.47 * max(is_winter, snowy * (1.0 - far)));
  return mix(colour, mix(snow_colour, cap_colour, is_winter), drifted);
}

// The ground's `colour` and `normal`, with their detail. `tone` multiplies the colour of rock.
// `range` is the distance from the eye.
vec3 seedscapeGround(vec3 colour, vec3 tone, vec3 at, vec4 cover, float range, inout vec3 normal) {
  // Multisampling reads past the edges of a thin triangle, where its colour may be negative.
  colour = clamp(colour, 0.0, 1.0);
  cover = clamp(cover, 0.0, 1.0);
  float near = seedscapeFade(GRIT_REACH.x, GRIT_REACH.y, range);
  float far = smoothstep(450.0, RANGES_FROM, range);
  float turf = smoothstep(0.35, 0.65, cover.x);
  float snowy = smoothstep(0.0, 0.08, colour.b - colour.r) * cover.z;
  float steep = length(normal.xz);
  vec3 lumps = seedscapeSlopedNoise(at.xz * 0.33);
  vec3 grit = seedscapeSlopedNoise((at.xz + at.y * 0.5) * 2.9);
  vec2 slope = lumps.xy * 0.06 * (1.0 - far) * (1.0 - cover.z + snowy) + grit.xy * 0.07 * near;
  for (float share = turf * (1.0 - far); share > 0.0; share = 0.0) {
    colour = mix(colour, seedscapeTurf(colour, at, range, lumps.z, grit.z, slope) * seedscapeBankTone(normal), share);
  }
  // Bare earth is lumpy, and the turf round it has a lip that shades it.
  float bared = (1.0 - turf) * (1.0 - cover.z) * seedscapeFade(SMALL_TUSSOCK_REACH.x, SMALL_TUSSOCK_REACH.y, range);
  float lip = smoothstep(0.16, 0.2, cover.x + (grit.z - 0.5) * 0.2);
  colour *= 1.0 + bared * (smoothstep(0.5, 0.54, lumps.z * 0.6 + grit.z * 0.4) * EARTH_DUST - lip * EARTH_SHADE);
  float beyond = seedscapeBeyond(at);
  // Far grass has thickets, where it has no knolls.
  for (float share = turf * (1.0 - beyond) * smoothstep(TURF_REACH.x, TURF_REACH.y, range) * seedscapeFade(KNOLL_REACH.x, KNOLL_REACH.y, range); share > 0.0; share = 0.0) {
    float thicket = seedscapeNoise(at.xz * 0.021 + at.y * 0.03) * 0.5 + seedscapeNoise(at.zx * 0.085) * 0.33 + lumps.z * 0.17;
    colour *= 1.0 + share * (seedscapeFade(0.3, 0.42, thicket) * GLADE_LIGHT - smoothstep(0.58, 0.63, thicket) * THICKET_SHADE);
  }
  for (float share = beyond * smoothstep(KNOLLS_SEEN_FROM.x, KNOLLS_SEEN_FROM.y, range) * seedscapeFade(KNOLL_REACH.x, KNOLL_REACH.y, range); share > 0.0; share = 0.0) {
    vec2 knolls = vec2(0.0);
    colour *= mix(vec3(1.0), seedscapeKnolls(at, range, turf, snowy, knolls), share);
    slope += knolls * share;
  }
  float pan = 0.0;
  for (bool is_loose = cover.z > 0.01; is_loose; is_loose = false) {
    colour *= seedscapeDrifts(at.xz + at.y * 0.8, range, cover.z, snowy, steep, slope);
    colour *= seedscapeCrest(at, normal, (cover.z - snowy) * (1.0 - far), range, slope);
    // A bank of snow keeps its blue.
    colour *= mix(vec3(1.0), vec3(seedscapeBankTone(normal)), (cover.z - snowy * SNOW_BANK_BLUE) * (1.0 - far));
    colour *= 1.0 + step(0.994, seedscapeHash(floor(at.xz * 16.0))) * near * near * mix(GRAIN_LIGHT, GLINT_LIGHT, snowy) * cover.z;
    // The wind strips level sand down to pans of grit.
    pan = seedscapeNoise(at.xz * vec2(0.05, 0.085) + 9.0) * 0.76 + lumps.z * 0.17 + grit.z * 0.07 - steep * 0.9;
    pan = smoothstep(0.52, 0.54, pan) * (cover.z - snowy) * smoothstep(0.1, 0.2, cover.x) * (1.0 - far);
    colour *= mix(vec3(1.0), PAN_TONE * (0.86 + 0.28 * grit.z), pan);
  }
  // Far sand takes after the rock, or the haze would make snow of it.
  colour = mix(colour, stone_colour, far * (cover.z - snowy) * smoothstep(0.1, 0.3, steep) * FAR_SAND_STONINESS);
  float stony = (cover.y * 0.85 + pan * 0.3 + 0.1 * (1.0 - turf) * smoothstep(0.5, 0.8, lumps.z) + 0.15 * max(1.0 - turf - cover.z, 0.0)) * (1.0 - snowy);
  for (float scale = 2.1; scale < 5.0 && stony * near > 0.01; scale += 2.6) {
    colour *= mix(vec3(1.0), seedscapePebbles((at.xz + lumps.xy * 0.5 + grit.z * 0.06) * scale, stony * mix(PEBBLE_DRIFTS.x, PEBBLE_DRIFTS.y, smoothstep(0.4, 0.7, lumps.z)), slope), near);
  }

  // Only a buttress has a tone of its own, and it has no spurs.
  vec3 spurs = vec3(0.0);
  for (bool is_land = tone == vec3(1.0); is_land; is_land = false) {
    spurs = seedscapeRibbing(at, normal, cover, range, far, lumps.z, cover.z - snowy);
  }
  vec3 bare = normalize(normal - vec3(spurs.x, 0.0, spurs.y) * 0.5);
  float upward = mix(normal.y, bare.y, 0.6);
  slope += spurs.xy * 0.5;
  normal = normalize(vec3(normal.xz * STEEPENING - slope, normal.y).xzy);
  // Less of the sky reaches a gully.
  colour *= 1.0 + min(spurs.z, 0.3) * (1.0 - cover.z * 0.5) * GULLY_SHADE * (1.0 - snowy * 0.6);

  float edge = (seedscapeNoise(at.xz * 0.5 + at.y * 0.45) * 0.6 + grit.z * 0.15 + lumps.z * 0.25 - 0.5) * (1.0 - far);
  float rock = cover.w + edge * 0.5 + spurs.z * 0.4 * min(cover.w * 5.0, 1.0) - 0.27;
  rock -= SAND_OVER_ROCK * cover.z * (1.0 - snowy) * (1.0 - far);
  for (float share = smoothstep(0.0, 0.025, rock); share > 0.0; share = 0.0) {
    // Turf overhangs the rock a little.
    float rim = 1.0 - TURF_LIP_SHADE * seedscapeFade(0.0, 0.2, rock) * near;
    colour = mix(colour, seedscapeFace(tone * rim, at, range, far, edge, spurs.z, bare), share);
    normal = normalize(mix(normal, bare, share));
  }
  // Snow caps far summits and runs down their gullies. The higher it is, the steeper it can lie.
  float lying = (at.y - snow_height) / (20.0 + range * 0.03) - spurs.z * 0.7;
  // Under a sun that is behind the eye, far planes would all be lit alike.
  float turned = smoothstep(-0.5, 0.9, dot(spurs, FAR_SHADE_WAY)) * far;
  colour *= 1.0 + (0.35 * far - turned) * FAR_ROCK_SHADE * cover.w;
  return mix(colour, snow_colour * mix(FAR_SNOW_GLARE, 1.0 - FAR_SNOW_SHADE, smoothstep(0.12, 0.62, turned)), far * smoothstep(0.0, 0.04, min(lying * 0.4, upward - 0.7 - spurs.z * 0.15 + min(lying, 3.2) * 0.075)));
}
