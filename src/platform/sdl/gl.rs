//! A window with OpenGL, and the GPU renderer that draws in it.

use sdl2::VideoSubsystem;
use sdl2::video::{GLContext, GLProfile, SwapInterval, Window, WindowBuilder};

use crate::app::{Layout, Picture};
use crate::base::geometry::Xy;
use crate::draw::{Device, Gpu, Placed};

/// There is one at a time, so its context stays current. The fields are dropped in order.
pub struct GlWindow {
    pub gpu: Gpu,
    _context: GLContext,
    pub window: Window,
}

impl GlWindow {
    pub fn open(video: &VideoSubsystem, mut builder: WindowBuilder) -> Result<GlWindow, String> {
        let wanted = video.gl_attr();
        wanted.set_context_profile(GLProfile::Core);
        wanted.set_context_version(3, 3);
        wanted.set_depth_size(0);
        // macOS has 3.3 in no other form.
        wanted.set_context_flags().forward_compatible().set();
        let window = builder.opengl().build().map_err(|cause| cause.to_string())?;
        let context = window.gl_create_context()?;
        #[allow(unsafe_code)]
        // SAFETY: making the context made it current, and the renderer is dropped before it is.
        let device = unsafe { Device::new(|name| video.gl_get_proc_address(name).cast()) }?;
        // Where the display does not pace the loop, the loop paces itself.
        video.gl_set_swap_interval(SwapInterval::VSync).ok();
        Ok(GlWindow { gpu: Gpu::new(device)?, _context: context, window })
    }

    /// In the display's own pixels.
    pub fn size(&self) -> Xy<u32> {
        let (width, height) = self.window.drawable_size();
        Xy::new(width, height)
    }

    pub fn show(&mut self, Picture { game, progress, overlay, .. }: &Picture) -> Result<(), String> {
        let Layout { corner, size, overlay_scale, .. } = Layout::new(game.screen(), self.size());
        let overlay = overlay.as_ref().map(|list| Placed {
            list,
            progress: 1.0,
            corner: Xy::default(),
            size: list.size().map(|px| px as u32 * overlay_scale),
        });
        self.gpu
            .show(self.size(), [Placed { list: game, progress: *progress, corner, size }].into_iter().chain(overlay))?;
        self.window.gl_swap_window();
        Ok(())
    }
}

/// Lends `work` a renderer whose window nobody sees. That needs no display, if the system has EGL.
pub fn with_unseen_gpu<R>(work: impl FnOnce(&mut Gpu) -> R) -> Result<R, String> {
    let video = sdl2::init()?.video()?;
    let mut builder = video.window("Ledge", 1, 1);
    builder.hidden();
    GlWindow::open(&video, builder).map(|mut window| work(&mut window.gpu))
}
