// Moves a prop's vertex. `gait` is 1 to idle, 2 to swim and 3 to hover; `roam` is the radius of
// its circle; `wag` is TEXCOORD_1's U. `turned` is the same motion for its normal.
vec3 seedscapeGait(vec3 local, float wag, float gait, float roam, vec3 foot, float time, inout vec3 turned) {
  float own = time + dot(foot.xz, vec2(1.7, 2.3));
  if (gait > 2.5) {
    local.y += wag * sin(own * 38.0) + 0.12 * sin(own * 1.9);
  } else {
    local += wag * vec3(sin(own * 2.1), 0.3 * sin(own * 4.2), sin(own * 3.7));
    local.y += gait > 1.5 ? 0.012 * sin(own * 2.3 + local.x) : 0.008 * sin(own * 1.6) * local.y;
  }
  float circling = own * (gait > 2.5 ? 0.9 : 0.2) + 0.5 * sin(own * 0.37);
  float angle = roam > 0.0 ? circling : 0.14 * sin(own * 0.31);
  mat2 spin = mat2(vec2(cos(angle), sin(angle)), vec2(-sin(angle), cos(angle)));
  local.xz = spin * (local.xz - vec2(0.0, roam));
  turned.xz = spin * turned.xz;
  return local;
}
