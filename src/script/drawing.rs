//! The part of a frame that scripts have a say in: entities, and the HUD.

use super::{Host, LuaHandlers, Mode, Script};
use crate::base::Problem;
use crate::draw::{self, Glide, Painter, order};
use crate::sim::physics::Stage;
use crate::sim::world::{Handler, Slot};

impl Script {
    /// Lends `painter` to each entity's `on_draw`, or draws it plainly, and then to the HUD. Gives the first error too.
    pub fn paint(&self, painter: Painter, entities: &[(Slot, Glide)]) -> (Painter, Option<Problem>) {
        let host = &*self.host;
        host.painter.replace(Some(painter));
        let drawn = host.in_mode(Mode::Drawing, || self.on_stage(|stage| paint_all(host, stage, entities)));
        (host.painter.take().unwrap_or_default(), drawn.err())
    }
}

fn paint_all(host: &Host, stage: &mut Stage<LuaHandlers>, entities: &[(Slot, Glide)]) {
    let pictures = host.state.content().pictures.clone();
    for &(slot, glide) in entities {
        let (world, mut lent) = (host.state.world.borrow(), host.painter.borrow_mut());
        let Some(painter) = &mut *lent else { return };
        painter.entity_layer(&world, slot, glide);
        if world.identity(slot).handlers.has(Handler::Draw) {
            drop((world, lent));
            stage.tell(slot, Handler::Draw, &[]);
        } else {
            draw::paint_entity(painter, &world, &pictures, slot);
        }
    }
    if let Some(painter) = &mut *host.painter.borrow_mut() {
        painter.screen_layer(order::HUD, Glide::default());
    }
    stage.handlers.signal("draw_hud");
}
