// The mesh of the ground under the eye. Vectors are in the axes that turn with the body.
uniform float body_radius;  // m
uniform vec3 anchor;        // m, from the eye
uniform ivec3 anchor_whole;
uniform vec3 anchor_rest;
uniform vec3 pad;  // m, from the anchor
uniform vec3 runway;
uniform bool has_runway;

VARYING vec3 from_anchor;
VARYING vec3 normal;
VARYING float height;

#ifdef VERTEX
layout(location = 0) in vec3 vertex;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in float vertex_height;

void main() {
  from_anchor = vertex;
  normal = vertex_normal;
  height = vertex_height;
  gl_Position = project((anchor + vertex) * to_body);
}
#else
out vec4 colour;

// In m east and north of a site.
vec2 place_from(vec3 site, vec3 up) {
  vec3 east = normalize(vec3(-up.y, up.x + 1e-9, 0.0));
  return (from_anchor - site) * mat2x3(east, cross(up, east));
}

void pave(inout Cover cover, vec3 albedo, float share) {
  cover.albedo = mix(cover.albedo, albedo, share);
  cover.normal = normalize(mix(cover.normal, normal, 0.9 * share));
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

void main() {
  vec3 sight = anchor + from_anchor;
  float range = length(sight) / body_radius;
  vec3 ray = normalize(sight);
  vec3 up = normalize(eye + ray * range);
  vec2 from_pad = place_from(pad, up);
  vec2 blur = fwidth(from_pad) + 1e-4;
  float footprint = range / focal_length / pow(max(abs(dot(ray, normal)), 0.01), 0.6);
  Spot spot = Spot(anchor_whole, anchor_rest + skew(from_anchor) * (exp2(float(top_level)) / body_radius));
  Cover cover = cover_at(spot, up, normalize(normal), height / body_radius, footprint);
  if (length(from_anchor - pad) < 1e4) {
    float stain = 1.0 + (0.1 * noise(spot, 8, 300).w + 0.06 * noise(spot, 5, 300).w) / (1.0 + blur.x);
    add_pad(cover, from_pad, blur, stain);
    if (has_runway) add_runway(cover, place_from(runway, up), blur, stain);
  }
  vec3 position = sight * to_body;
  vec3 light = light_on(cover, up, ray, sun_share(position, up * to_body)) +
               cover.albedo * flamelight(position, cover.normal * to_body);
  Veil veil = veil_along(ray, range);
  colour = vec4(expose(veil.light + veil.share * light), 1.0);
}
#endif
