// The detail that the ground's map is too coarse to hold. It needs noise.glsl, rock.glsl and
// meadow.glsl before it. Places and normals are in world space, and colours are linear.
// A `cover` is the fractions of turf, of gravel, of sand or snow, and of rock. The rest is mud.

uniform vec3 stone_colour;
uniform vec3 cap_colour; // of moss or snow on ledges
uniform vec3 snow_colour;
uniform float snow_height;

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

// A buttress is rock, but for some of its top.
vec4 seedscapeButtressCover(vec3 at, vec3 normal) {
  float ragged = seedscapeNoise(at.xz * 0.6) * 0.45 + seedscapeNoise(at.zx * 3.1) * 0.17 + seedscapeNoise(at.xz * 13.0) * 0.08;
  float is_snow = step(cap_colour.g, cap_colour.b);
  float cap = smoothstep(0.85, 1.2, normal.y + ragged + is_snow * 0.2 - 0.06);
  return vec4(cap * (1.0 - is_snow), 0.0, 0.0, 1.0 - cap);
}

// Each buttress is lighter than the cliff behind it, and warmer or cooler than the next.
vec3 seedscapeButtressTone(vec3 foot) {
  float own = seedscapeHash(floor(foot.xz));
  return mix(vec3(1.35, 1.42, 1.52), vec3(2.1, 2.0, 1.85), own);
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
  return mix(vec3(1.0 - 0.25 * foot), mix(vec3(0.62, 0.68, 0.8), vec3(1.35, 1.35, 1.4), own.w), stone);
}

// The slope of ridges that wind has raised, a unit apart: a long rise, and then a short, steep lee.
vec2 seedscapeRidging(vec2 at) {
  vec3 bend = seedscapeSlopedNoise(at * 0.45);
  float phase = fract(at.y + at.x * 0.45 + bend.z * 2.0 + seedscapeNoise(at * 1.9) * 0.3);
  float lee = smoothstep(0.58, 0.68, phase) * seedscapeFade(0.7, 1.0, phase);
  return (vec2(0.45, 1.0) + bend.xy) * (0.25 - lee * 1.25) * smoothstep(0.25, 0.7, seedscapeNoise(at.yx * 0.6 + 7.0));
}

// The slope of the spurs and gullies that far land's mesh is too coarse to hold: ridged noise.
vec3 seedscapeSpurs(vec2 at, int octaves) {
  vec3 total = vec3(0.0);
  float weight = 1.0;
  for (int octave = 0; octave < octaves; octave++) {
    vec3 wave = seedscapeSlopedNoise(at + total.xy * 0.12);
    total += vec3(wave.xy * sign(0.5 - wave.z), (0.25 - abs(wave.z - 0.5)) * weight) * weight;
    at = at * 2.3 + 17.0;
    weight *= 0.75;
  }
  return total;
}

// The ground's `colour` and `normal`, with their detail. `tone` multiplies the colour of rock.
// `range` is the distance from the eye.
vec3 seedscapeGround(vec3 colour, vec3 tone, vec3 at, vec4 cover, float range, inout vec3 normal) {
  cover = clamp(cover, 0.0, 1.0);
  float near = seedscapeFade(35.0, 110.0, range);
  float far = smoothstep(250.0, 700.0, range);
  float turf = smoothstep(0.35, 0.65, cover.x);
  float snowy = smoothstep(0.0, 0.08, colour.b - colour.r) * cover.z;
  vec3 lumps = seedscapeSlopedNoise(at.xz * 0.33);
  vec3 grit = seedscapeSlopedNoise((at.xz + at.y * 0.5) * 2.9);
  vec2 slope = lumps.xy * 0.1 * (1.0 - far) + grit.xy * 0.07 * near;
  float rank;
  colour *= mix(vec3(1.0), seedscapeMeadow(at.xz, rank), turf * (1.0 - far));
  // Blades hide the ground near the eye, so it is darker there, and further off it is dabbed as they are.
  float dabs = seedscapeNoise(at.xz * 1.6 + grit.z) - 0.5;
  colour *= 1.0 + turf * (dabs * 0.3 * (1.0 - far) - 0.16 * near);
  // Where blades give out, hummocks and patches of low scrub keep a hillside from being bald.
  float distant = turf * smoothstep(35.0, 75.0, range) * (1.0 - far);
  vec3 hummocks = seedscapeSlopedNoise(at.xz * 0.1 + lumps.z * 0.25);
  vec3 bushes = seedscapeSlopedNoise((at.xz + at.y * vec2(0.4, -0.5)) * 0.75);
  float scrub = smoothstep(0.0, 0.04, bushes.z * 0.42 + lumps.z * 0.23 - hummocks.z * 0.45 + length(normal.xz) * 0.2 - 0.27) * distant;
  slope += hummocks.xy * (0.26 * distant + 0.2 * snowy * (1.0 - far)) + bushes.xy * (0.1 * distant + 0.3 * scrub);
  colour *= mix(vec3(1.0), vec3(0.42, 0.66, 0.58) * (0.75 + 0.5 * bushes.z), scrub);
  // Loops, unlike branches, are skipped by software renderers too.
  for (int octave = 0; octave < 3 && cover.z > 0.02; octave++) {
    float spacing = 9.0 * pow(0.28, float(octave));
    vec2 ridges = seedscapeRidging(at.xz / spacing) * seedscapeFade(45.0, 110.0, range / spacing) * cover.z;
    slope += ridges * (octave == 0 ? 0.2 : 0.09 + 0.07 * float(octave - 1) * (1.0 - snowy));
    // The lee is darker whichever way the sun is.
    colour *= 1.0 + ridges.y * mix(vec3(0.06, 0.085, 0.11), vec3(0.07, 0.05, 0.01), snowy);
  }
  colour *= 1.0 - 0.05 * cover.z;
  slope += lumps.xy * 0.16 * snowy * (1.0 - far);
  colour *= 1.0 + step(0.994, seedscapeHash(floor(at.xz * 16.0))) * near * near * mix(-0.25, 0.6, snowy) * cover.z;
  float stony = (cover.y * 0.85 + 0.1 * (1.0 - turf) * smoothstep(0.5, 0.8, lumps.z) + 0.15 * max(1.0 - turf - cover.z, 0.0)) * (1.0 - snowy);
  for (float scale = 2.1; scale < 5.0 && stony * near > 0.01; scale += 2.6) {
    colour *= mix(vec3(1.0), seedscapePebbles((at.xz + lumps.xy * 0.5 + grit.z * 0.06) * scale, stony * (0.45 + 0.6 * lumps.z), slope), near);
  }
  float ribbed = max(far, smoothstep(70.0, 160.0, range) * smoothstep(0.45, 0.6, normal.y) * cover.w);
  vec3 spurs = seedscapeSpurs(at.xz * 0.011, ribbed > 0.0 ? 4 : 0) * ribbed;
  slope += spurs.xy * min(length(normal.xz) * 1.1, 0.5);
  vec3 bare = normalize(normal - vec3(spurs.x, 0.0, spurs.y) * 0.5);
  normal = normalize(normal - vec3(slope.x, 0.0, slope.y) * normal.y);

  float edge = seedscapeNoise(at.xz * 0.5 + at.y * 0.45) * 0.6 + grit.z * 0.15 + lumps.z * 0.25 - 0.5;
  float rock = cover.w + edge * 0.5 * (1.0 - far) + spurs.z * 0.9 * min(cover.w * 5.0, 1.0) - 0.27;
  // Turf overhangs the rock a little.
  float rim = 1.0 - 0.3 * seedscapeFade(0.0, 0.2, rock) * near;
  // Each buttress has joints of its own.
  vec3 shift = vec3(0.0, floor(tone.b / tone.r * 200.0) * 0.37, 0.0);
  // Sheer rock is mostly the recesses between buttresses.
  tone *= mix(0.7, 1.0, max(smoothstep(0.5, 0.85, bare.y) * 0.6, far));
  for (float share = smoothstep(0.0, 0.025, rock); share > 0.0; share = 0.0) {
    colour = mix(colour, seedscapeRock(stone_colour * tone, at.y > snow_height ? snow_colour : cap_colour, at + shift, range, bare) * rim, share);
    // In winter, snow lies on whatever part of the rock is not too steep.
    float drifted = step(cap_colour.g, cap_colour.b) * smoothstep(0.0, 0.04, bare.y * 0.5 + normal.y * 0.5 + edge * 0.2 - spurs.z * 0.3 - 0.63);
    colour = mix(colour, cap_colour, drifted * share);
    normal = normalize(mix(normal, bare, share * (1.0 - 0.5 * drifted)));
  }
  // Far summits keep their snow in the gullies, and on what is not too steep.
  float lying = (at.y - snow_height) / (20.0 + range * 0.04) - spurs.z * 3.0;
  return mix(colour, snow_colour, far * smoothstep(0.0, 0.08, min(lying, normal.y - 0.6 + lying * 0.02)));
}
