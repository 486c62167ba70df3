// One anti-aliased segment or dot for each instance.
VARYING vec2 offset;  // px from its middle: across, and for a dot, along
VARYING float nearness;  // 1/m, which is linear on the screen
flat VARYING vec4 ink;
flat VARYING float width;

#ifdef VERTEX
layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec4 stroke_ink;
layout(location = 3) in float stroke_width;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  bool is_dot = from.xy == to.xy;
  vec2 along = is_dot ? vec2(1.0, 0.0) : normalize(to.xy - from.xy);
  vec3 end = corner.x < 0.0 ? from : to;
  offset = vec2(is_dot ? corner.x : 0.0, corner.y) * (stroke_width / 2.0 + 1.0);
  vec2 pixel = end.xy + along * offset.x + vec2(-along.y, along.x) * offset.y;
  nearness = 1.0 / end.z;
  ink = stroke_ink;
  width = stroke_width;
  gl_Position = vec4((pixel / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
#else
out vec4 colour;

void main() {
  colour = vec4(ink.rgb, 1.0) * ink.a * stripe(length(offset), width, 1.0);
  gl_FragDepth = depth_of(0.999 / nearness);
}
#endif
