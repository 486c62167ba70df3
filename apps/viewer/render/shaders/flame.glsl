// A plume: a tube that swells as the air thins, and is brightest where the eye looks through most.
uniform float clock;

VARYING vec3 position;
VARYING vec3 outward;
VARYING float along;  // from 0 at the nozzle to 1
flat VARYING vec3 axis;
flat VARYING vec4 ink;
flat VARYING float thinness;

#ifdef VERTEX
void main() {
  along = -vertex.z;
  thinness = instance_look.y;
  float in_air = (1.0 + 2.2 * along) * sqrt(max(1.0 - along * along, 0.0));
  float in_vacuum = 1.0 + 4.0 * pow(along, 0.75);
  position = placed(vec3(vertex.xy * mix(in_air, in_vacuum, thinness * thinness), vertex.z));
  outward = turned(vec3(vertex.xy, 0.0));
  axis = turned(vec3(0.0, 0.0, 1.0));
  ink = instance_ink;
  gl_Position = project(position);
}
#else
out vec4 colour;

void main() {
  vec3 sight = normalize(position);
  vec3 across = sight - axis * dot(sight, axis);
  float facing = abs(dot(normalize(outward), across)) / max(length(across), 1e-3);
  float thickness = mix(1.0, facing * facing, smoothstep(0.0, 0.4, length(across)));
  float streaks = dot(outward, vec3(5.0, 7.0, 6.0));
  float flicker = 1.0 + 0.1 * sin(along * 23.0 - clock * 61.0 + 2.0 * sin(streaks + clock * 17.0));
  float diamonds = 1.0 + 0.35 * (1.0 - thinness) * cos(along * 34.0) * (1.0 - along);
  float fade = pow(max(1.0 - along, 0.0), 1.4 + 2.2 * thinness);
  float strength = ink.a * thickness * flicker * diamonds * fade * (0.85 - 0.45 * thinness);
  // It hides a little of what lies behind, or it would be lost against a bright sky.
  colour = vec4(ink.rgb * strength, min(strength, 1.0) * 0.7 * (1.0 - thinness));
}
#endif
