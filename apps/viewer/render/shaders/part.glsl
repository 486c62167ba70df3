// Parts are plain shapes in plain colours, so their seams, cells and windows are drawn here.
VARYING vec3 position;
VARYING vec3 normal;
VARYING vec3 local;  // m, in the shape's own axes
VARYING vec3 local_normal;
flat VARYING vec4 ink;
flat VARYING vec4 look;

#ifdef VERTEX
void main() {
  position = placed(vertex);
  normal = turned(vertex_normal / instance_scale);
  local = vertex * instance_scale;
  local_normal = vertex_normal;
  ink = instance_ink;
  look = instance_look;
  gl_Position = project(position);
}
#else
out vec4 colour;

const int paint = 0, tank = 1, metal = 2, cells = 3, canopy = 4, cabin = 5, flat_finish = 6, rough = 7;
const vec3 glass = vec3(0.01, 0.025, 0.05);
const float pi = 3.14159265;

struct Material {
  vec3 albedo;
  float gloss;  // from 0 to 1
};

void add_seams(inout Material material, int finish, float radius, float height, float blur) {
  float around = atan(local.y, local.x) * radius;
  float from_end = height / 2.0 - abs(local.z);
  if (abs(local_normal.z) > 0.95) {
    float from_axis = length(local.xy);
    material.albedo *= 1.0 - 0.75 * stripe(from_axis, 1.1 * radius, blur) * float(finish == metal);
    material.albedo *= 1.0 - 0.5 * stripe(from_axis - 0.8 * radius, 0.04 * radius, blur);
    return;
  }
  material.albedo *= 1.0 - 0.6 * stripe(from_end, 0.03, blur);
  if (finish == metal) {
    material.albedo *= 1.0 - 0.35 * stripes(around, pi * radius / 12.0, 0.03 * radius, blur);
  } else if (finish == tank) {
    float band = min(0.12 * radius, 0.08 * height);
    float is_long = step(2.2 * radius, height);
    float checker = stripes(around, pi * radius, pi * radius / 2.0, blur) *
                    stripe(local.z - height / 2.0 + 0.75 * radius, 0.8 * radius, blur);
    float dark = max(stripe(from_end, 2.0 * band, blur) * 0.8, checker * is_long);
    material.albedo = mix(material.albedo, vec3(0.025, 0.028, 0.035), dark);
    material.albedo *= 1.0 - 0.25 * stripes(around, pi * radius / 3.0, 0.012, blur);
    material.albedo *= 1.0 - 0.25 * stripes(local.z, max(radius, 0.3), 0.012, blur) * is_long;
  } else if (finish == cabin) {
    float window = stripes(around - pi * radius / 6.0, pi * radius * 2.0 / 3.0, 0.45 * radius, blur) *
                   stripe(local.z - 0.1 * height, min(0.2 * height, 0.4 * radius), blur);
    material.albedo *= 1.0 - 0.85 * stripe(local.z + height / 2.0, 0.25 * min(height, radius), blur);
    material.albedo = mix(material.albedo, glass, window);
    material.gloss = mix(material.gloss, 1.0, window);
  }
}

// Lines at every `period` across a flat face.
float grid(vec3 face, float period, float width, float blur) {
  vec3 lines = vec3(stripes(local.x + period / 2.0, period, width, blur),
                    stripes(local.y + period / 2.0, period, width, blur),
                    stripes(local.z + period / 2.0, period, width, blur));
  return min(dot(lines, step(abs(face), vec3(0.5))), 1.0);
}

void add_plates(inout Material material, int finish, vec3 face, float height, float blur) {
  material.albedo *= 1.0 - 0.3 * grid(face, 0.8, 0.015, blur);
  if (abs(face.z) > 0.95) return;
  material.albedo *= 1.0 - 0.6 * stripe(height / 2.0 - abs(local.z), 0.04, blur);
  if (finish != cabin || local.y > 0.0) return;
  float window = stripes(local.x + 0.25, 0.5, 0.42, blur) * stripe(local.x, 2.0, blur) *
                 stripe(local.z - 0.2 * height, min(0.2 * height, 0.7), blur);
  material = Material(mix(material.albedo, glass, window), mix(material.gloss, 1.0, window));
}

Material material_of(int finish, vec3 face) {
  Material material = Material(pow(ink.rgb, vec3(2.2)), finish == metal ? 0.7 : 0.45);
  float blur = 1.2 * length(position) / focal_length;
  if (finish == cells) {
    float lines = max(0.5 * grid(face, 0.14, 0.008, blur), grid(face, 0.7, 0.03, blur));
    return Material(mix(material.albedo * 0.8, vec3(0.5), lines), 0.95);
  }
  if (finish == rough) return Material(material.albedo, 0.0);
  if (finish == canopy) {
    float gore = step(0.5, fract(atan(local.y, local.x) * 3.0 / pi));
    return Material(mix(material.albedo, vec3(0.85), gore), 0.1);
  }
  if (look.z > 0.0) add_seams(material, finish, look.z, look.w, blur);
  if (look.z == 0.0 && look.w > 0.0) add_plates(material, finish, face, look.w, blur);
  return material;
}

void main() {
  int finish = int(look.x + 0.5);
  vec3 to_eye = -normalize(position);
  vec3 facet = normalize(cross(dFdx(position), dFdy(position)));
  vec3 local_facet = normalize(cross(dFdx(local), dFdy(local)));
  vec3 outward = dot(normal, normal) > 0.0 ? normalize(normal) : facet;
  outward *= sign(dot(outward, facet) * dot(facet, to_eye));
  Material material = material_of(finish, local_facet);
  float grazing = pow(1.0 - clamp(dot(outward, to_eye), 0.0, 1.0), 3.0);

  if (finish == flat_finish) {
    // An overlay's colour is a reading, and must not depend on the sun.
    float alpha = ink.a == 1.0 ? 1.0 : min(1.0, ink.a * (0.8 + 1.5 * grazing));
    colour = vec4(ink.rgb * (0.62 + 0.38 * max(dot(outward, to_eye), 0.0)), 1.0) * alpha;
    return;
  }
  float facing = dot(outward, sun);
  vec3 direct = finish == canopy ? sunlight * (0.35 + 0.5 * abs(facing))
                                 : sunlight * max(facing, 0.0) * sun_share(position, outward);
  // Leaning it toward the eye keeps the shape of what the sun does not reach.
  vec3 ambient = mix(groundlight, skylight, 0.5 + 0.5 * dot(outward, zenith)) *
                 (0.55 + 0.9 * square(dot(outward, to_eye)));
  float sharpness = exp2(2.0 + 6.0 * material.gloss);
  float highlight = pow(max(dot(outward, normalize(sun + to_eye)), 0.0), sharpness);
  vec3 mirrored = mix(groundlight, skylight, smoothstep(-0.2, 0.2, dot(reflect(-to_eye, outward), zenith)));
  vec3 light = material.albedo * (direct + ambient + flamelight(position, outward) + 2.0 * look.y) +
               direct * highlight * (sharpness - 4.0) / 110.0 +
               mirrored * material.gloss * (0.08 + 0.6 * grazing);
  colour = vec4(expose(light), 1.0);
}
#endif
