//! As much of OpenGL 3.3, or of WebGL 2, as the renderer uses. Every call of either is here.
//!
//! Each is sound for the same two reasons: [`Device::new`] was promised a current context, and every pointer comes from a
//! slice that is checked to be long enough.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::rc::Rc;

use glow::{HasContext, PixelPackData, PixelUnpackData};

use crate::base::geometry::Xy;
use crate::draw::surface::Area;

/// One box to draw. Its parts are the inputs of `quad.glsl`, in order.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Quad {
    pub area: [i16; 4],
    pub start: [f32; 4],
    pub steps: [f32; 4],
    pub source: [u16; 4],
    pub tint: u32,
    pub flash: u32,
    pub traits: [u8; 4],
}

/// Each part of a [`Quad`]: its type, its size, and whether it is a fraction of 255.
const PARTS: [(u32, i32, bool); 7] = [
    (glow::SHORT, 8, false),
    (glow::FLOAT, 16, false),
    (glow::FLOAT, 16, false),
    (glow::UNSIGNED_SHORT, 8, false),
    (glow::UNSIGNED_BYTE, 4, true),
    (glow::UNSIGNED_BYTE, 4, true),
    (glow::UNSIGNED_BYTE, 4, false),
];

/// Both have four bytes to a pixel.
#[derive(Clone, Copy)]
pub(super) enum Format {
    Colors,
    Numbers,
}

/// How a shader's colour and the target's make a new one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mixing {
    Over,
    Multiply,
    /// Twice the product, so that it can brighten.
    Modulate,
}

pub struct Device {
    gl: Rc<glow::Context>,
    /// The longest side of a texture.
    pub(super) max_side: usize,
    pub(super) draw_calls: usize,
}

pub(super) struct Texture {
    gl: Rc<glow::Context>,
    id: glow::Texture,
    format: Format,
    pub size: Xy<usize>,
}

/// A texture that can be drawn on. Its row 0 is the top of a picture, as an image's is.
pub(super) struct Target {
    id: glow::Framebuffer,
    pub texture: Texture,
}

pub(super) struct Program {
    gl: Rc<glow::Context>,
    id: glow::Program,
    pub uniforms: Vec<Uniform>,
}

pub(super) struct Uniform {
    pub name: String,
    /// How many numbers it takes.
    pub length: usize,
    is_whole: bool,
    location: glow::UniformLocation,
}

impl Format {
    /// OpenGL's internal format, pixel format and data type.
    fn names(self) -> [u32; 3] {
        match self {
            Format::Colors => [glow::RGBA8, glow::RGBA, glow::UNSIGNED_BYTE],
            Format::Numbers => [glow::R32F, glow::RED, glow::FLOAT],
        }
    }
}

impl Device {
    /// # Safety
    ///
    /// `find` must give the functions of a context of OpenGL 3.3 or WebGL 2. That must be current on this thread, and used
    /// by nothing else, until the device and all that was made with it have been dropped.
    pub unsafe fn new(find: impl FnMut(&str) -> *const c_void) -> Result<Device, String> {
        // SAFETY: the caller says so.
        unsafe {
            let gl = glow::Context::from_loader_function(find);
            let version = gl.version();
            if (version.major, version.minor) < if version.is_embedded { (3, 0) } else { (3, 3) } {
                return Err(format!("the driver has OpenGL {}.{}, and 3.3 is needed", version.major, version.minor));
            }
            // These two stay bound, and go with the context.
            gl.bind_vertex_array(Some(gl.create_vertex_array()?));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(gl.create_buffer()?));
            let mut offset = 0;
            for (index, (kind, bytes, is_fraction)) in (0..).zip(PARTS) {
                gl.enable_vertex_attrib_array(index);
                gl.vertex_attrib_pointer_f32(index, 4, kind, is_fraction, size_of::<Quad>() as i32, offset);
                gl.vertex_attrib_divisor(index, 1);
                offset += bytes;
            }
            gl.enable(glow::BLEND);
            gl.disable(glow::DITHER);
            let max_side = gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE).max(2048) as usize;
            Ok(Device { gl: Rc::new(gl), max_side, draw_calls: 0 })
        }
    }

    pub(super) fn is_webgl(&self) -> bool {
        self.gl.version().is_embedded
    }

    /// Whether a desktop's driver compiles shaders in the browsers' stricter language too.
    pub(super) fn knows_webgl(&self) -> bool {
        self.gl.supported_extensions().contains("GL_ARB_ES3_compatibility")
    }

    /// Its pixels are undefined until they are written.
    pub(super) fn texture(&self, size: Xy<usize>, format: Format) -> Result<Texture, String> {
        if size.x.max(size.y) > self.max_side {
            return Err(format!("{} x {} is over the driver's limit of {} px a side", size.x, size.y, self.max_side));
        }
        let (gl, [kept, channels, kind], Xy { x: w, y: h }) = (&self.gl, format.names(), size.map(|px| px as i32));
        let filter = if let Format::Colors = format { glow::LINEAR } else { glow::NEAREST };
        // SAFETY: see the top of the file.
        unsafe {
            let id = gl.create_texture()?;
            gl.bind_texture(glow::TEXTURE_2D, Some(id));
            gl.tex_image_2d(glow::TEXTURE_2D, 0, kept as i32, w, h, 0, channels, kind, PixelUnpackData::Slice(None));
            for (key, value) in [
                (glow::TEXTURE_MIN_FILTER, filter),
                (glow::TEXTURE_MAG_FILTER, filter),
                (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
                (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
            ] {
                gl.tex_parameter_i32(glow::TEXTURE_2D, key, value as i32);
            }
            Ok(Texture { gl: gl.clone(), id, format, size })
        }
    }

    pub(super) fn target(&self, size: Xy<usize>) -> Result<Target, String> {
        let (gl, texture) = (&self.gl, self.texture(size, Format::Colors)?);
        // SAFETY: see the top of the file.
        unsafe {
            let id = gl.create_framebuffer()?;
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(id));
            gl.framebuffer_texture_2d(
                glow::FRAMEBUFFER,
                glow::COLOR_ATTACHMENT0,
                glow::TEXTURE_2D,
                Some(texture.id),
                0,
            );
            Ok(Target { id, texture })
        }
    }

    /// Fails with what the compiler said.
    pub(super) fn program(&self, vertex: &str, fragment: &str) -> Result<Program, String> {
        let gl = &self.gl;
        // SAFETY: see the top of the file.
        unsafe {
            let mut program = Program { gl: gl.clone(), id: gl.create_program()?, uniforms: Vec::new() };
            for (kind, source) in [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, fragment)] {
                let shader = gl.create_shader(kind)?;
                gl.shader_source(shader, source);
                gl.compile_shader(shader);
                let log = (!gl.get_shader_compile_status(shader)).then(|| gl.get_shader_info_log(shader));
                gl.attach_shader(program.id, shader);
                gl.delete_shader(shader);
                log.map_or(Ok(()), Err)?;
            }
            gl.link_program(program.id);
            if !gl.get_program_link_status(program.id) {
                return Err(gl.get_program_info_log(program.id));
            }
            let uniform = |index| {
                let glow::ActiveUniform { name, utype, .. } = gl.get_active_uniform(program.id, index)?;
                let floats = [glow::FLOAT, glow::FLOAT_VEC2, glow::FLOAT_VEC3, glow::FLOAT_VEC4];
                let is_whole = matches!(utype, glow::INT | glow::BOOL);
                let length = if is_whole { 1 } else { floats.iter().position(|&kind| kind == utype)? + 1 };
                Some(Uniform { location: gl.get_uniform_location(program.id, &name)?, name, length, is_whole })
            };
            program.uniforms = (0..gl.get_active_uniforms(program.id)).filter_map(uniform).collect();
            Ok(program)
        }
    }

    /// What follows is drawn on `target`, or on a window of `size`.
    pub(super) fn aim(&self, target: Option<&Target>, size: Xy<usize>) {
        // SAFETY: see the top of the file.
        unsafe {
            self.gl.bind_framebuffer(glow::FRAMEBUFFER, target.map(|target| target.id));
            self.gl.viewport(0, 0, size.x as i32, size.y as i32);
        }
    }

    /// `pixel` is as an image holds it.
    pub(super) fn clear(&self, area: Area, pixel: u32) {
        let (gl, [a, r, g, b]) = (&self.gl, pixel.to_be_bytes().map(|channel| f32::from(channel) / 255.0));
        // SAFETY: see the top of the file.
        unsafe {
            gl.enable(glow::SCISSOR_TEST);
            gl.scissor(area.min.x, area.min.y, area.size().x, area.size().y);
            gl.clear_color(r, g, b, a);
            gl.clear(glow::COLOR_BUFFER_BIT);
            gl.disable(glow::SCISSOR_TEST);
        }
    }

    /// `values` is asked for each uniform of the program.
    pub(super) fn draw(
        &mut self,
        quads: &[Quad],
        (program, texture, mixing): (&Program, &Texture, Mixing),
        mut values: impl FnMut(&Uniform) -> [f32; 4],
    ) {
        use glow::{DST_COLOR, ONE, ONE_MINUS_SRC_ALPHA, SRC_COLOR, ZERO};
        let gl = &self.gl;
        self.draw_calls += 1;
        // SAFETY: see the top of the file. The buffer holds as many quads as are drawn.
        unsafe {
            gl.use_program(Some(program.id));
            for uniform in &program.uniforms {
                let (at, [x, y, z, w]) = (Some(&uniform.location), values(uniform));
                match uniform.length {
                    _ if uniform.is_whole => gl.uniform_1_i32(at, x.round() as i32),
                    1 => gl.uniform_1_f32(at, x),
                    2 => gl.uniform_2_f32(at, x, y),
                    3 => gl.uniform_3_f32(at, x, y, z),
                    _ => gl.uniform_4_f32(at, x, y, z, w),
                }
            }
            match mixing {
                Mixing::Over => gl.blend_func(ONE, ONE_MINUS_SRC_ALPHA),
                Mixing::Multiply => gl.blend_func_separate(DST_COLOR, ONE_MINUS_SRC_ALPHA, ZERO, ONE),
                Mixing::Modulate => gl.blend_func_separate(DST_COLOR, SRC_COLOR, ZERO, ONE),
            }
            gl.bind_texture(glow::TEXTURE_2D, Some(texture.id));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(quads), glow::STREAM_DRAW);
            gl.draw_arrays_instanced(glow::TRIANGLE_STRIP, 0, 4, quads.len() as i32);
        }
    }

    /// Tells the driver to start on the commands given so far.
    pub(super) fn flush(&self) {
        // SAFETY: see the top of the file.
        unsafe { self.gl.flush() }
    }

    /// Red, green, blue and alpha, premultiplied, row by row.
    pub(super) fn read(&self, target: &Target) -> Vec<[u8; 4]> {
        let size = target.texture.size;
        let mut pixels = vec![[0; 4]; size.x * size.y];
        let onto = PixelPackData::Slice(Some(pixels.as_flattened_mut()));
        self.aim(Some(target), size);
        // SAFETY: see the top of the file.
        unsafe { self.gl.read_pixels(0, 0, size.x as i32, size.y as i32, glow::RGBA, glow::UNSIGNED_BYTE, onto) };
        pixels
    }
}

impl Texture {
    /// Fills a box from the rows of `pixels`, which start `stride` apart.
    pub fn write(&self, corner: Xy<usize>, size: Xy<usize>, pixels: &[u32], stride: usize) {
        assert!(size.x <= stride && size.y > 0 && pixels.len() >= (size.y - 1) * stride + size.x);
        let ([at, size], [_, channels, kind]) = ([corner, size].map(|it| it.map(|px| px as i32)), self.format.names());
        let bytes = PixelUnpackData::Slice(Some(bytemuck::cast_slice(pixels)));
        // SAFETY: see the top of the file.
        unsafe {
            self.gl.bind_texture(glow::TEXTURE_2D, Some(self.id));
            self.gl.pixel_store_i32(glow::UNPACK_ROW_LENGTH, stride as i32);
            self.gl.tex_sub_image_2d(glow::TEXTURE_2D, 0, at.x, at.y, size.x, size.y, channels, kind, bytes);
        }
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        // SAFETY: see the top of the file.
        unsafe { self.gl.delete_texture(self.id) }
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        // SAFETY: see the top of the file.
        unsafe { self.texture.gl.delete_framebuffer(self.id) }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // SAFETY: see the top of the file.
        unsafe { self.gl.delete_program(self.id) }
    }
}
