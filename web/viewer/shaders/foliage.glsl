// Form for plants that are near. Shade lights a whole crown alike, so it is painted into their colour.
// It needs noise.glsl before it. Places and normals are in world space.

// Metres from the eye over which it fades out.
const vec2 FOLIAGE_REACH = vec2(30.0, 110.0);
// The mipmap that holds a texture's mean, and the power by which differences from that are raised.
const float MEAN_MIPMAP = 5.0;
const float LEAF_CONTRAST = 1.5;
const float BARK_CONTRAST = 0.8;
// Leaves that are hidden from the sky, and those that are open to it.
const vec3 SHELTERED_LEAVES = vec3(0.56, 0.66, 0.74);
const vec3 OPEN_LEAVES = vec3(1.55, 1.45, 1.15);
const float UNDERSIDE_LIFT = 0.3;
// Bark: in its furrows, on its ridges, and where it turns away from the eye.
const vec3 FURROW_TONE = vec3(0.68, 0.68, 0.72);
const vec3 RIDGE_TONE = vec3(1.2, 1.18, 1.12);
const float TURNED_BARK = 0.62;

// What multiplies the colour of leaves. `contrast` is the texel over its texture's mean, `normal` is
// the crown's, and `facet` is the card's own, toward the eye.
vec3 seedscapeLeaves(float contrast, vec3 at, vec3 normal, vec3 facet, float range) {
  float dapple = seedscapeNoise(at.xz * 1.1 + at.y * vec2(1.3, -0.9)) - 0.5;
  float sky = 0.42 + normal.y * 0.3 + dot(facet, vec3(0.26, 0.42, 0.18)) + dapple * 0.7;
  vec3 tone = mix(SHELTERED_LEAVES, OPEN_LEAVES, clamp(sky, 0.0, 1.0)) * pow(clamp(contrast, 0.6, 1.3), LEAF_CONTRAST);
  // The underside of a crown is dark already, and would be a silhouette.
  tone *= 1.0 + UNDERSIDE_LIFT * seedscapeFade(-0.3, 0.5, normal.y);
  return mix(vec3(1.0), tone, seedscapeFade(FOLIAGE_REACH.x, FOLIAGE_REACH.y, range));
}

// What multiplies the `colour` of bark: cords that run up it, blotches, and a dark side. Snow has none.
vec3 seedscapeBark(vec3 colour, float contrast, vec3 at, vec3 normal, vec3 toEye, float range) {
  float blotches = seedscapeNoise(at.xz * 1.3 + at.y * vec2(0.7, -0.5));
  float cords = seedscapeNoise(at.xz * 5.0 + at.y * 0.3 + blotches * 0.6);
  vec3 tone = mix(FURROW_TONE, RIDGE_TONE, smoothstep(0.2, 0.6, cords * 0.6 + blotches * 0.4));
  tone *= mix(TURNED_BARK, 1.0, smoothstep(0.0, 0.8, dot(normal, toEye))) * pow(clamp(contrast, 0.5, 1.3), BARK_CONTRAST);
  // Snow hides the texture too.
  tone = mix(tone, vec3(1.0 / max(contrast, 0.5)), smoothstep(0.0, 0.04, colour.b - colour.r));
  return mix(vec3(1.0), tone, seedscapeFade(FOLIAGE_REACH.x, FOLIAGE_REACH.y, range));
}
