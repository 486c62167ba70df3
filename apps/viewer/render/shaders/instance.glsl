// The layout of a mesh and of an Instance.
#ifdef VERTEX
layout(location = 0) in vec3 vertex;
layout(location = 1) in vec3 vertex_normal;  // zero for facets
layout(location = 2) in vec3 instance_position;
layout(location = 3) in vec4 instance_rotation;
layout(location = 4) in vec3 instance_scale;
layout(location = 5) in vec4 instance_ink;
layout(location = 6) in vec4 instance_look;

vec3 turned(vec3 v) {
  vec3 twice = 2.0 * cross(instance_rotation.xyz, v);
  return v + instance_rotation.w * twice + cross(instance_rotation.xyz, twice);
}

vec3 placed(vec3 point) { return instance_position + turned(point * instance_scale); }
#endif
