// Seedscape's water. It needs noise.glsl before it.
// `flow` is TEXCOORD_0: metres a second, east and south.
// `state` is TEXCOORD_1: the depth in metres, and how broken the water is, from 0 to 1; ice is -1.

// The most metres by which the water's edge is drawn back, so that it follows no triangle.
const float EDGE_WANDER = 0.9;
// What a fall's coordinates are multiplied by, which draws its ripples out into strands.
const vec3 STRAND_SPACE = vec3(1.7, 0.3, 1.7);
// Thick white water in its own shade.
const vec3 FOAM_SHADE = vec3(0.42, 0.62, 0.72);

// Shallows take this colour: over sand, in the sea; and over stones, in fresh water.
const vec3 LAGOON = vec3(0.05, 0.52, 0.5);
const vec3 SHOAL = vec3(0.04, 0.28, 0.25);
// The darkest and the palest stone on a stream's bed, how many lie in a metre, and the depth that hides them.
const vec3 DARK_BED_STONE = vec3(0.06, 0.2, 0.15);
const vec3 PALE_BED_STONE = vec3(0.3, 0.46, 0.27);
const float BED_STONES = 2.3;
const float CLEAR_DEPTH = 0.95;
const vec2 BANK_SHADE = vec2(0.3, 1.0); // metres from it
const float CREST_LIGHT = 0.16;
// The most metres of solid foam at the sea's edge, and the width of the scallops in which it runs up the sand.
const float SWASH_WIDTH = 0.55;
const float SCALLOP_WIDTH = 2.6;
// What multiplies a mirrored picture: its darks, and the brightness of its sky.
const vec3 MIRRORED_DARKS = vec3(0.5, 0.88, 1.05);
const vec3 MIRRORED_SKY = vec3(0.36, 0.9, 1.35);
// Over these metres from the eye, waves hide the image in water that is over these metres deep.
const vec2 MIRROR_REACH = vec2(110.0, 260.0);
const vec2 OPEN_DEPTHS = vec2(2.0, 3.5);
// What peat multiplies lit water by. Duckweed has two colours, and keeps to water that is shallower than the last.
const vec3 PEAT = vec3(1.1, 0.88, 0.56);
const vec3 DARK_WEED = vec3(0.1, 0.26, 0.05);
const vec3 PALE_WEED = vec3(0.24, 0.46, 0.08);
const float WEED_DEPTH = 1.6;

// Three octaves, stretched along one fixed direction and carried that way. With less `run` they
// are carried more down than along.
float seedscapeRipplesToward(float angle, vec3 at, float run, float time) {
  vec2 ahead = vec2(cos(angle), sin(angle));
  float across = dot(at.xz, vec2(-ahead.y, ahead.x)) * 0.7;
  float along = (dot(at.xz, ahead) * run - at.y) * 0.7;
  return 0.5 * seedscapeNoise(vec2(across * 2.1, (along - time) * 0.55))
    + 0.3 * seedscapeNoise(vec2(across * 4.7, (along - time * 1.6) * 1.3))
    + 0.2 * seedscapeNoise(vec2(across * 9.1, (along - time * 2.4) * 3.2));
}

// Blends the two nearest of sixteen directions. Turning one pattern with the flow would tear it
// at every bend and junction.
float seedscapeRipples(vec3 at, vec2 flow, float run, float time) {
  float turn = atan(flow.y, flow.x + 0.00001) * 2.54648 + 16.0;
  float fraction = smoothstep(0.0, 1.0, fract(turn));
  float first = seedscapeRipplesToward(floor(turn) * 0.392699, at, run, time);
  float second = seedscapeRipplesToward((floor(turn) + 1.0) * 0.392699, at, run, time);
  return 0.5 + (mix(first, second, fraction) - 0.5) / length(vec2(fraction, 1.0 - fraction));
}

float seedscapeRainRings(vec2 at, float time) {
  vec2 cell = floor(at);
  float random = seedscapeHash(cell);
  float age = fract(time * 0.9 + random * 7.0);
  float gap = length(fract(at) - vec2(0.35 + 0.3 * random, 0.35 + 0.3 * fract(random * 13.0)));
  return seedscapeFade(0.0, 0.035, abs(gap - age * 0.34)) * (1.0 - age);
}

// Falling water: its colour, and in w how white it is. It is glassy where it is thin, between
// ropes of foam that break up into beads. `strands` is how thick it is, about 0.5.
vec4 seedscapeFall(vec3 at, vec2 flow, float broken, float time, out float strands) {
  float ropes = seedscapeRipples(at * STRAND_SPACE * vec3(0.45, 0.6, 0.45), flow, 0.2, time * 0.8);
  strands = seedscapeRipples(at * STRAND_SPACE * vec3(1.5, 2.6, 1.5), flow, 0.2, time * 3.2) * 0.6 + ropes * 0.4;
  float white = smoothstep(0.36, 0.48, strands + broken * 0.02) * 0.4 + smoothstep(0.54, 0.62, strands + broken * 0.05) * 0.6;
  vec3 colour = mix($deep * 0.8, $churned * FOAM_SHADE, smoothstep(0.28, 0.5, strands));
  return vec4(mix(colour, $foam * mix(FOAM_SHADE, vec3(1.0), smoothstep(0.3, 0.62, ropes)), white), white * 0.72);
}

// The `colour` of fresh water, with the bed that shows through it. `bend` is how its ripples refract them.
vec3 seedscapeBed(vec3 colour, vec2 at, float depth, vec2 bend, float stony) {
  vec2 stone = seedscapeCells((at + bend * (0.1 + depth)) * BED_STONES);
  vec3 bed = mix(DARK_BED_STONE, PALE_BED_STONE, stone.x * stone.x) * (0.45 + 0.65 * smoothstep(0.0, 0.3, stone.y));
  bed = mix(SHOAL, bed, stony);
  return mix(colour, bed, seedscapeFade(-0.1, CLEAR_DEPTH + 0.25 * stone.x * stony, depth) * (0.6 + 0.4 * stony));
}

// The water's own colour and opacity. `windAndRain` is each 0 to 1. Also gives the
// ripples, about 0.5, and the foam, for whatever is added after lighting.
vec4 seedscapeWater(vec3 at, vec2 flow, vec2 state, vec2 windAndRain, float time, out vec2 surface) {
  float depth = state.x;
  float broken = max(state.y, 0.0);
  vec3 facet = normalize(cross(dFdx(at), dFdy(at)));
  float falling = max(seedscapeFade(0.55, 0.95, abs(facet.y)) * smoothstep(0.15, 0.4, broken), smoothstep(0.5, 1.0, broken) * 0.8);
  float pixel = length(fwidth(at.xz)) + 0.00001; // in metres
  // Metres to the bank. By depth alone, the water's edge would spread all over a flat shallow.
  float inshore = depth / max(fwidth(depth) / pixel, 0.004);
  float wander = seedscapeNoise(at.xz * 0.6) * 0.7 + seedscapeNoise(at.zx * 2.1) * 0.3;
  float ebb = min(wander * wander * EDGE_WANDER / max(inshore, 0.001), 1.0) * seedscapeFade(0.1, 0.3, broken) * seedscapeFade(0.1, 0.25, depth);
  inshore *= 1.0 - ebb;
  depth *= 1.0 - ebb;
  float calm = 0.6 * seedscapeNoise(at.xz * 0.7 + vec2(time * 0.13, time * 0.09))
    + 0.4 * seedscapeNoise(at.xz * 1.9 - vec2(time * 0.1, time * 0.22));
  float running = smoothstep(0.08, 0.55, length(flow));
  float ripples = 0.5 + (calm - 0.5) * 0.55;
  // Loops, unlike branches, are skipped by software renderers too.
  for (float share = running; share > 0.0; share = 0.0) {
    ripples = mix(ripples, seedscapeRipples(at, flow, 1.0, time * 0.55), share);
  }
  for (float share = smoothstep(0.1, 0.5, broken) * running; share > 0.0; share = 0.0) {
    float torrent = seedscapeRipples(at * vec3(1.6, 0.3, 1.6), flow, 1.0, time * 2.2);
    ripples = mix(ripples, torrent, share);
  }
  if (windAndRain.x > 0.0) {
    float gust = smoothstep(0.5, 0.8, seedscapeNoise(at.xz * 0.06 - vec2(time * 0.2, time * 0.1)));
    ripples += (seedscapeNoise(at.xz * vec2(6.0, 3.0) - vec2(time * 2.0, 0.0)) - 0.5) * gust * windAndRain.x * 0.45;
  }
  for (float rain = windAndRain.y; rain > 0.0; rain = 0.0) {
    ripples += (seedscapeRainRings(at.xz * 1.1, time) + seedscapeRainRings(at.zx * 0.8 + vec2(9.3), time)) * rain * 0.45;
  }

  // Deep water has long waves, which break up its mirror even from afar.
  float swell = seedscapeNoise(at.xz * vec2(0.16, 0.42) + vec2(calm * 0.6, time * 0.12)) - 0.5;
  ripples += swell * 0.42 * smoothstep(0.3, 2.6, depth) * (1.0 - running);

  // From high up, only a longer swell shows.
  ripples += (seedscapeNoise(at.xz * vec2(0.035, 0.11) + vec2(swell * 0.5, time * 0.05)) - 0.5) * 0.3 * smoothstep(0.4, 1.2, pixel) * smoothstep(1.0, 3.0, depth);

  // Wavelets, which are what breaks up the mirror close by.
  float wavelets = seedscapeNoise(at.xz * 3.1 + vec2(calm * 2.0, time * 0.5)) - 0.5;
  // Wind ruffles open water in long bands.
  float ruffled = smoothstep(0.25, 0.75, seedscapeNoise(at.xz * vec2(0.012, 0.05) + swell * 0.3)) * smoothstep(0.8, 2.6, depth);
  float chop = seedscapeNoise(at.zx * vec2(1.3, 0.7) + vec2(time * 0.4, wavelets * 0.5)) - 0.5;
  ripples += wavelets * (0.08 + 0.04 * running) + chop * (0.1 * smoothstep(0.2, 1.0, depth) + 0.3 * ruffled);

  // Water that is at all broken though it does not run is the sea.
  float salt = smoothstep(0.008, 0.025, broken) * (1.0 - running);
  vec3 colour = mix($deep * vec3(0.75, 0.95, 1.0), $abyss * vec3(0.7, 1.45, 2.0), smoothstep(0.9, 4.0, depth));
  colour = mix(colour, LAGOON, salt * seedscapeFade(0.0, 1.8, depth + swell * 0.9 * depth));
  for (bool is_clear = salt < 1.0 && depth < CLEAR_DEPTH + 0.25; is_clear; is_clear = false) {
    colour = mix(seedscapeBed(colour, at.xz, depth, vec2(ripples - 0.5, wavelets * 0.3), running * seedscapeFade(0.15, 0.6, pixel)), colour, salt);
  }
  // Caustics: a net of light on the bed of the shallows.
  float net = seedscapeFade(0.0, 0.07, abs(seedscapeNoise(at.zx * 1.7 + calm * 2.2) - 0.5));
  // Troughs are a step darker, which draws each wave as a shape.
  colour *= 0.66 + (ripples - 0.5) * 0.6 + smoothstep(0.43, 0.46, ripples) * 0.08 + ruffled * 0.04 + net * 0.3 * seedscapeFade(0.2, 0.9, depth) * (1.0 - running);
  colour = mix(colour, $churned, smoothstep(0.1, 0.8, broken) * 0.85);
  // The sea comes ashore in lines of surf.
  float wave = fract(sqrt(max(depth, 0.0)) * 4.2 + time * 0.12 + swell * 0.6 + calm * 0.22);
  float surf = smoothstep(0.0, 0.03, wave) * pow(1.0 - wave, 2.6) * seedscapeFade(0.2, 1.0, depth + swell * 0.6);
  float scallop = abs(seedscapeNoise(at.xz / SCALLOP_WIDTH + time * 0.05) - 0.5) * 2.0;
  float swash = inshore - (1.0 - scallop) * (1.0 - scallop) * SWASH_WIDTH * 1.5;
  surf = min(surf, 0.62 + pixel * 2.0) * mix(1.0, 0.6, seedscapeFade(0.03, 0.1, depth));
  surf = max(surf, seedscapeFade(0.0, SWASH_WIDTH + pixel * 3.0, swash) * (0.8 + calm)) * salt;
  // Behind its crest, a line of surf opens into lace.
  float lace = abs(seedscapeNoise(at.xz * 3.1 + calm * 2.0) - 0.5) + abs(seedscapeNoise(at.zx * 7.9) - 0.5) * 0.5;
  // Broken water is lace too, which closes up as it thickens. Round a rock it spreads in rings.
  float rings = sin(broken * 34.0 + time * 1.1 + calm * 5.0) * 0.1 * (1.0 - running);
  float froth = broken * 0.62 + (ripples - 0.56) * 0.9 + rings;
  float foam = smoothstep(-0.04, 0.14, froth - lace * 0.7) * smoothstep(0.035, 0.14, broken) * (0.55 + 0.45 * smoothstep(0.1, 0.45, froth));
  // The current's crests catch the sky, and the open sea's break white.
  colour += $deep * CREST_LIGHT * smoothstep(0.6, 0.63, ripples) * running;
  foam = max(foam, smoothstep(0.41, 0.44, swell * 0.6 + chop * 0.45 + wavelets * 0.14) * salt * smoothstep(0.8, 2.0, depth) * smoothstep(0.15, 0.5, pixel) * 0.7);
  foam = max(foam, smoothstep(0.0, 0.22, surf * 0.65 - lace - 0.02) * (0.6 + 0.4 * surf));
  float opacity = max(mix(0.7 - 0.15 * salt, 0.97, smoothstep(0.0, 0.4, depth + broken * 2.0)), foam * 0.92);
  // It is dark under its bank, where it mirrors no sky. That gives the bank a height.
  float banked = seedscapeFade(BANK_SHADE.x, BANK_SHADE.y, inshore + wavelets * 0.3) * seedscapeFade(0.3, 0.5, depth + broken * 0.5) * (1.0 - salt);
  colour *= 1.0 - 0.7 * banked;
  colour = mix(colour, $foam, foam);
  for (float share = falling; share > 0.0; share = 0.0) {
    float strands;
    vec4 fall = seedscapeFall(at, flow, broken, time, strands);
    colour = mix(colour, fall.rgb, share);
    foam = mix(foam, 0.2 + fall.a, share);
    ripples = mix(ripples, strands, share);
  }
  for (bool is_icy = state.y < 0.0; is_icy; is_icy = false) {
    // Ice is still, and darker over deep water. It has cracked into plates, and wind combs snow over it.
    float frost = seedscapeNoise(at.xz * vec2(0.09, 0.3)) * 0.62 + seedscapeNoise(at.xz * vec2(0.4, 2.2)) * 0.26 + wavelets * 0.12 + 0.06;
    vec2 plate = seedscapeCells(at.xz * 0.22 + seedscapeNoise(at.zx * 0.8) * 0.12);
    // Cracks show only in patches, as a whole net of them would look like a wireframe.
    float cracked = smoothstep(0.52, 0.7, seedscapeNoise(at.xz * 0.17 + 9.0));
    float crack = seedscapeFade(0.004, 0.04, plate.y) * (0.75 - frost * 0.6) * cracked;
    float white = max(smoothstep(0.4, 0.9, frost + 0.4 * seedscapeFade(0.0, 0.45, depth)), crack);
    float ice = smoothstep(0.45, 0.55, frost * 0.4 - 0.2 - state.y);
    vec3 clear = mix($ice, $deep, 0.4 + 0.4 * smoothstep(0.1, 1.4, depth) + 0.16 * plate.x);
    colour = mix(colour, mix(clear, $ice * vec3(1.3, 1.0, 1.0), white), ice);
    ripples = mix(ripples, 0.48 + plate.x * 0.04, ice);
    foam = mix(foam, 0.1 + white * 0.65, ice);
    opacity = mix(opacity, 1.0, ice);
  }
  // Ruffled water mirrors less, as foam does.
  // From afar, its glints would be static.
  surface = vec2(min(ripples, 1.0 - 0.31 * smoothstep(0.1, 0.9, pixel)), max(foam, max(max(ruffled * 0.3, banked * 0.5), smoothstep(0.8, 3.0, depth) * smoothstep(0.1, 2.0, pixel) * 0.45)));
  // A fall frays into strands at its sides, where the grid would cut it off in steps.
  float fraying = smoothstep(0.5, 0.9, broken) * max(0.72 - ripples, 0.0) * 2.2;
  opacity *= mix(1.0, smoothstep(0.0, 0.03 + pixel, swash), salt * seedscapeFade(0.1, 0.3, broken));
  return vec4(colour, opacity * smoothstep(0.0, 0.05 + fraying * 0.5, max(depth, inshore * step(broken, 0.1) * 0.5) - fraying * 0.35));
}

// The `water` of a swamp, with rafts of duckweed where it is still. `murk` runs from 0 for none to 1.
vec4 seedscapeDuckweed(vec4 water, vec3 at, vec2 flow, vec2 state, float murk, inout vec2 surface) {
  for (float share = murk * seedscapeFade(0.1, 0.45, length(flow)) * step(abs(state.y), 0.1); share > 0.0; share = 0.0) {
    float leaves = seedscapeNoise(at.xz * 5.0);
    float rafts = seedscapeNoise(at.xz * 0.16) * 0.6 + seedscapeNoise(at.zx * 0.7) * 0.28 + leaves * 0.12;
    float thickness = rafts - 0.4 * min(state.x / WEED_DEPTH, 1.0) - (1.0 - share) * 0.6 - 0.4;
    float weed = smoothstep(0.0, 0.012, thickness) * smoothstep(0.02, 0.1, state.x);
    water = mix(water, vec4(mix(DARK_WEED, PALE_WEED, smoothstep(0.3, 0.7, leaves + thickness)), 1.0), weed);
    surface = mix(surface, vec2(0.5, 1.0), weed);
  }
  return water;
}

// What multiplies lit water, with its mirror. Foam and duckweed keep their colours.
vec3 seedscapeStain(vec2 surface, float murk) {
  return mix(vec3(1.0), PEAT, murk * seedscapeFade(0.5, 0.9, surface.y));
}

// How much of a mirrored picture the waves of open water leave, at this depth and distance.
float seedscapeCalm(float depth, float range) {
  return 1.0 - smoothstep(MIRROR_REACH.x, MIRROR_REACH.y, range) * smoothstep(OPEN_DEPTHS.x, OPEN_DEPTHS.y, depth);
}

// How far the ripples shift a mirrored picture, as a fraction of the screen, at this distance.
vec2 seedscapeWobble(vec2 surface, float range) {
  return (surface.x - 0.5) * vec2(0.3, 0.4) / (5.0 + range * 0.2);
}

// How much of a mirrored picture shows. Far waves show only the sky.
float seedscapeSmoothness(vec2 surface) {
  return seedscapeFade(0.15, 0.45, surface.y);
}

// Adds the sky or mirrored banks at low angles, and the sun's glints, to the lit water.
vec4 seedscapeSheen(vec4 lit, vec2 surface, vec3 toEye, vec3 toSun, vec3 mirrored) {
  float glance = pow(1.0 - clamp(toEye.y + (surface.x - 0.5) * 0.5, 0.0, 1.0), 2.9);
  float fraction = (0.09 + glance * 0.82) * seedscapeFade(0.1, 1.0, surface.y) * smoothstep(0.0, 0.5, lit.a);
  float toward = pow(max(dot(reflect(-toEye, vec3(0.0, 1.0, 0.0)), toSun), 0.0), 5.0);
  float crest = smoothstep(0.68, 0.8, surface.x) * toward * 0.6;
  // The low sky and its clouds are warm, and would turn the water muddy. Bright leaves would be oil.
  vec3 image = mix(mirrored * MIRRORED_DARKS, mirrored.g * MIRRORED_SKY * (0.62 + 0.4 * mirrored.r), smoothstep(0.2, 0.6, mirrored.b) * 0.9);
  // Foam scatters light, so it is bright even in the shade.
  lit.rgb += (1.0 - min(lit.rgb, 1.0)) * min(lit.b * 1.3, 0.65) * smoothstep(0.5, 1.0, surface.y);
  return vec4(mix(lit.rgb, image, fraction) + vec3(crest * (1.0 - surface.y)), mix(lit.a, 1.0, fraction));
}
