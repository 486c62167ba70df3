// How a body's surface is lit.
uniform float body_radius;  // m
uniform vec3 body_colour;   // linear

#ifdef FRAGMENT
struct Cover {
  vec3 albedo;
  vec3 normal;
  float wetness;
};

vec3 light_on(Cover cover, vec3 up, vec3 ray, float range, float shadow) {
  float rise = dot(up, body_sun);
  vec3 direct = sunlight_at(up) * shadow * smoothstep(-0.02, 0.04, rise);
  // Dust throws light back the way it came, so a moon is bright to its edge.
  float facing = pow(max(dot(cover.normal, body_sun), 0.0), air_top > 1.0 ? 1.0 : 0.8);
  // Enough to land by, and little from orbit. Leaning it toward the eye keeps the relief.
  vec3 night = vec3(0.02, 0.024, 0.036) * (0.6 + 2.0 * exp(-range * body_radius / 1e4)) *
               max(1.0 - 1.5 * dot(cover.normal - up, ray), 0.3);
  vec3 sky = (0.4 * haze + 0.2 * length(haze)) * smoothstep(-0.12, 0.3, rise);
  vec3 ambient = night + sky * (1.0 + 0.6 * dot(cover.normal - up, body_sun));
  float glint = pow(max(dot(cover.normal, normalize(body_sun - ray)), 0.0), 160.0);
  float mirror = pow(1.0 - abs(dot(cover.normal, ray)), 5.0);
  return cover.albedo * (direct * facing + ambient) +
         cover.wetness * (direct * glint * 0.3 + ambient * mirror * 0.5);
}
#endif
