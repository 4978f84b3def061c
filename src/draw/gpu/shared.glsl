// What a quad's corners tell each of its pixels. A game's shader shares these names, hence the prefix.
precision highp float;
precision highp int;
precision highp sampler2D;

// Not gl_FragCoord, which Mesa 22 leaves upside down when one program draws on a window and then on a texture.
LEDGE_PASSED vec2 ledge_position;
#define LEDGE_CENTER (floor(ledge_position) + 0.5)

// The fields of `Patch`, in surface.rs.
flat LEDGE_PASSED vec4 ledge_area;
flat LEDGE_PASSED vec4 ledge_start; // origin, start
flat LEDGE_PASSED vec4 ledge_steps; // right, down
flat LEDGE_PASSED vec4 ledge_source;
flat LEDGE_PASSED vec4 ledge_tint;
flat LEDGE_PASSED vec4 ledge_flash;
flat LEDGE_PASSED vec4 ledge_traits; // `Kind`, is_turned, is_smooth, `Blend`
// The low 32 bits of start and the steps, in the software renderer's fixed point.
flat LEDGE_PASSED uvec2 ledge_fixed_start;
flat LEDGE_PASSED uvec4 ledge_fixed_steps;
