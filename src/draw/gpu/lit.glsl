// What the picture is multiplied by, halved: the ambient light and the light map.
uniform sampler2D light_map;
out vec4 color;

void main() {
    vec3 lights = texture(light_map, LEDGE_CENTER * ledge_steps.xw).rgb;
    color = vec4((ledge_tint.rgb + lights) / 2.0, 1.0);
}
