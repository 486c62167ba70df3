#ifdef VERTEX
void main() { gl_Position = vec4(to_shadow * (placed(vertex) - shadow_centre), 1.0); }
#else
void main() {}
#endif
