//! Putting the app's pictures in the window when they are drawn in software. SDL's renderer, which only scales them, can be
//! lost and made anew.

use sdl2::pixels::{Color, PixelFormatEnum};
use sdl2::rect::Rect;
use sdl2::render::{BlendMode, Texture, TextureCreator, WindowCanvas};
use sdl2::video::{Window, WindowContext};

use crate::app::{Layout, Picture};
use crate::base::geometry::Xy;
use crate::draw::Image;

type Creator = TextureCreator<WindowContext>;

/// A texture, and the pixels that fill it.
#[derive(Default)]
struct Sheet<'a> {
    image: Image,
    texture: Option<Texture<'a>>,
}

impl<'a> Sheet<'a> {
    fn fill(&mut self, creator: &'a Creator) -> Result<&mut Texture<'a>, String> {
        let size = Xy::new(self.image.width(), self.image.height()).map(|px| px as u32);
        let texture = match self.texture.take().filter(|old| Xy::new(old.query().width, old.query().height) == size) {
            Some(texture) => texture,
            None => creator
                .create_texture_streaming(PixelFormatEnum::ARGB8888, size.x, size.y)
                .map_err(|cause| format!("cannot show a screen of {} x {}: {cause}", size.x, size.y))?,
        };
        let texture = self.texture.insert(texture);
        texture.with_lock(None, |bytes, pitch| self.image.write_argb(bytes, pitch))?;
        Ok(texture)
    }
}

#[derive(Default)]
struct Sheets<'a> {
    game: Sheet<'a>,
    overlay: Sheet<'a>,
}

self_cell::self_cell!(
    /// Textures borrow what made them.
    struct Textures {
        owner: Creator,
        #[covariant]
        dependent: Sheets,
    }
);

/// A window can have only one at a time.
pub struct Renderer {
    textures: Textures,
    canvas: WindowCanvas,
}

impl Renderer {
    pub fn open(window: &Window) -> Result<Renderer, String> {
        let canvas = window.clone().into_canvas().present_vsync().build().map_err(|cause| cause.to_string())?;
        Ok(Renderer { textures: Textures::new(canvas.texture_creator(), |_| Sheets::default()), canvas })
    }

    /// In the display's own pixels.
    pub fn size(&self) -> Xy<u32> {
        let (width, height) = self.canvas.output_size().unwrap_or_else(|_| self.canvas.window().size());
        Xy::new(width, height)
    }

    pub fn show(&mut self, Picture { game, progress, overlay, .. }: &Picture) -> Result<(), String> {
        let Layout { corner, size, overlay_scale, .. } = Layout::new(game.screen(), self.size());
        let canvas = &mut self.canvas;
        canvas.set_draw_color(Color::BLACK);
        // Not `clear`, which panics if the device is lost.
        canvas.fill_rect(None)?;
        self.textures.with_dependent_mut(|creator, sheets| {
            game.render_at(game.screen().resolution(size), &mut sheets.game.image, *progress);
            let texture = sheets.game.fill(creator)?;
            canvas.copy(texture, None, Rect::new(corner.x, corner.y, size.x, size.y))?;
            if let Some(overlay) = overlay {
                let size = overlay.size().map(|px| px as u32 * overlay_scale);
                overlay.render(&mut sheets.overlay.image, 1.0);
                let texture = sheets.overlay.fill(creator)?;
                texture.set_blend_mode(BlendMode::Blend);
                canvas.copy(texture, None, Rect::new(0, 0, size.x, size.y))?;
            }
            canvas.present();
            Ok(())
        })
    }
}
