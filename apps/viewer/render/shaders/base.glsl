// The pad, its road and the runway, which are painted on the ground.
uniform vec3 pad;  // m from the eye, in the axes that turn with the body
uniform vec3 runway;
uniform bool has_pad;
uniform bool has_runway;

#ifdef FRAGMENT
// In m east and north.
vec2 on_map(vec3 offset, vec3 up) {
  vec3 east = normalize(vec3(-up.y, up.x + 1e-9, 0.0));
  return offset * mat2x3(east, cross(up, east));
}

void pave(inout Cover cover, vec3 albedo, float share) {
  cover.albedo = mix(cover.albedo, albedo, share);
  cover.normal = normalize(mix(cover.normal, normalize(eye), 0.9 * share));
  cover.wetness *= 1.0 - share;
}

void add_pad(inout Cover cover, vec2 place, vec2 blur, float stain) {
  float soft = max(blur.x, blur.y);
  float radius = length(place);
  float octagon = max(max(abs(place.x), abs(place.y)), (abs(place.x) + abs(place.y)) * 0.7071);
  float road = stripe(place.y, 12.0, blur.y) * stripe(place.x + 400.0, 800.0, blur.x);
  pave(cover, vec3(0.17, 0.16, 0.14) * stain, max(road, stripe(octagon, 60.0, soft)));
  float joints = max(stripes(place.x, 4.0, 0.07, blur.x), stripes(place.y, 4.0, 0.07, blur.y));
  float slab = 1.0 + 0.06 * scatter(ivec3(floor(place / 4.0), 0), 0).x / (1.0 + soft);
  vec3 concrete = vec3(0.31, 0.305, 0.29) * stain * slab * (1.0 - 0.5 * joints);
  concrete = mix(concrete, vec3(0.6, 0.42, 0.04), stripe(radius - 9.0, 0.45, soft));
  concrete = mix(concrete, vec3(0.62), stripe(octagon - 23.0, 0.3, soft));
  concrete *= 1.0 - 0.72 * exp(-square(radius / (4.5 * stain)));
  pave(cover, concrete, stripe(octagon, 48.0, soft));
}

void add_runway(inout Cover cover, vec2 place, vec2 blur, float stain) {
  float from_middle = abs(place.x - 1150.0);
  float dashes = stripe(place.y, 0.9, blur.y) * stripes(place.x, 50.0, 28.0, blur.x);
  float edges = stripe(abs(place.y) - 27.0, 0.9, blur.y);
  float bars = stripe(from_middle - 1215.0, 35.0, blur.x) * stripes(place.y, 5.0, 2.2, blur.y) *
               stripe(place.y, 48.0, blur.y);
  pave(cover, mix(vec3(0.06, 0.062, 0.068) * stain, vec3(0.7), max(max(dashes, edges), bars)),
       stripe(from_middle, 2500.0, blur.x) * stripe(place.y, 60.0, blur.y));
}

// `blur` is the size of a pixel there, in m east and north.
void add_base(inout Cover cover, Spot spot, vec3 sight, vec3 up, vec2 blur) {
  if (!has_pad || length(sight - pad) > 1e4) return;
  float stain = 1.0 + (0.1 * noise(spot, 8, 300).w + 0.06 * noise(spot, 5, 300).w) / (1.0 + blur.x);
  add_pad(cover, on_map(sight - pad, up), blur, stain);
  if (has_runway) add_runway(cover, on_map(sight - runway, up), blur, stain);
}
#endif
