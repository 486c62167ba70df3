// One chunk of the ground; see chunk.hpp. Vectors are in the axes that turn with the body.
uniform vec3 origin;         // m, from the eye
uniform ivec3 origin_whole;  // the same as a Spot
uniform vec3 origin_rest;
uniform int quadrant;  // of its parent
uniform float parent_share;
uniform float skirt;  // m deep

// At the centroid, or a pixel that a sliver barely touches would be shaded for a place far off it.
centroid VARYING vec3 from_origin;
centroid VARYING vec4 texel;  // in its own textures, and in its parent's
VARYING vec3 smooth_from_origin;  // for derivatives

#ifdef VERTEX
layout(location = 0) in vec3 vertex;

void main() {
  const int cells = 32;
  // The skirt repeats the texels of the edge that it hangs from.
  ivec2 place = ivec2(gl_VertexID % (cells + 3), gl_VertexID / (cells + 3)) - 1;
  ivec2 corner = clamp(place, 0, cells);
  texel = (vec4(2 * corner, corner + cells * ivec2(quadrant & 1, quadrant >> 1)) + 0.5) / float(2 * cells + 1);
  vec3 drop = place == corner ? vec3(0.0) : normalize(eye + (origin + vertex) / body_radius) * skirt;
  from_origin = smooth_from_origin = vertex - drop;
  gl_Position = project((origin + from_origin) * to_body);
}
#else
uniform sampler2D relief;
uniform sampler2D colours;
uniform sampler2D parent_relief;
uniform sampler2D parent_colours;
out vec4 colour;

vec4 faded(sampler2D own, sampler2D parent) {
  vec4 value = texture(own, texel.xy);
  return parent_share > 0.0 ? mix(value, texture(parent, texel.zw), parent_share) : value;
}

Site site_at(vec3 up, vec3 ray, float range) {
  const float half_height_code = 200.0;
  vec4 shape = faded(relief, parent_relief);
#ifndef GL_ES
  shape = (shape * 65535.0 - 32768.0) / 32767.0;  // see upload_relief
#endif
  vec4 paint = faded(colours, parent_colours);
  Site site;
  site.spot = Spot(origin_whole, origin_rest + skew(from_origin) * (exp2(float(top_level)) / body_radius));
  site.up = up;
  site.normal = normalize(shape.xyz);
  site.height = half_height_code * shape.w / max(1.0 - abs(shape.w), 1e-4);
  site.height_blur = fwidth(site.height);
  site.colour = paint.rgb * paint.rgb;
  site.iciness = paint.a * paint.a;
  float facing = abs(dot(ray, has_sea && site.height < 0.0 ? up : site.normal));
  site.footprint = range / focal_length / pow(max(facing, 0.01), 0.6);
  return site;
}

// From afar a mesh may stray by more than the air is deep, and its facets would show in the haze.
float true_range(Site site, vec3 ray, float range) {
  float surface = 1.0 + (has_sea ? max(site.height, 0.0) : site.height) / body_radius;
  float excess = (length(eye + ray * range) - surface) / max(-dot(ray, site.up), 0.1);
  return range + clamp(excess, -0.03 * range, 0.03 * range);
}

void main() {
  vec3 sight = origin + from_origin;
  float range = length(sight) / body_radius;
  vec3 ray = normalize(sight);
  vec3 up = normalize(eye + ray * range);
  vec2 blur = abs(on_map(dFdx(smooth_from_origin), up)) + abs(on_map(dFdy(smooth_from_origin), up)) + 1e-4;
  Site site = site_at(up, ray, range);
  Cover cover = cover_at(site);
  add_base(cover, site.spot, sight, up, blur);
  vec3 position = sight * to_body;
  vec3 light = light_on(cover, up, ray, range, sun_share(position, site.normal * to_body)) +
               cover.albedo * flamelight(position, cover.normal * to_body);
  Veil veil = veil_along(ray, true_range(site, ray, range));
  colour = vec4(expose(veil.light + veil.share * light), 1.0);
}
#endif
