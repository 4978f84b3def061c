//! The handlers that clips, drawing and captured keys call.

use super::{Host, LuaHandlers, Mode, Script};
use crate::base::Problem;
use crate::draw::{self, DrawList, Glide, order};
use crate::level::Action;
use crate::sim::physics::{Handlers, Stage};
use crate::sim::world::{ClipEvent, Clips, Cursor, Handler, Role, Slot};
use mlua::Value;
use std::time::{Duration, Instant};

/// A handler that restarts its own clip would otherwise be called for ever. Any more wait for the next tick.
const MOST_CLIP_EVENTS_A_TICK: usize = 256;
/// Drawing that fails after this long was caught in a loop.
const RUNAWAY: Duration = Duration::from_millis(500);

/// A frame, and the first error in drawing it. What could be drawn is there all the same.
pub struct Frame {
    pub list: DrawList,
    pub error: Option<Problem>,
}

impl Host {
    /// The game's actions, with the keys that the player has chosen.
    pub fn actions(&self) -> Vec<Action> {
        self.outside.borrow().rebound(&self.content.borrow().settings.actions)
    }

    /// Whether `input.capture` is waiting, so that the next key is for [`super::Outside::expect`] and for no action.
    pub fn wants_key(&self) -> bool {
        self.tables.engine.raw_get::<Value>("capture").is_ok_and(|it| !it.is_nil()) && !self.outside.borrow().has_key()
    }

    /// Drops what belonged to the level that has ended.
    pub fn clear_show(&self) {
        self.show.take();
        self.jukebox.borrow_mut().end_level();
        self.tables.engine.raw_remove("capture").ok();
    }

    /// Takes the camera one tick's way after its subject.
    pub fn aim_camera(&self) {
        self.show.borrow_mut().aim(&self.state.world.borrow(), self.content.borrow().pictures.screen);
    }
}

impl LuaHandlers<'_> {
    /// Hands a key that has arrived to `input.capture`'s function.
    pub fn deliver_key(&mut self) {
        let key = self.host.outside.borrow_mut().take_key();
        if let Some(Err(error)) = key.map(|key| self.run("deliver_key", key)) {
            self.fail(error);
        }
    }

    /// Moves every clip on by a tick, and tells the entities that listen.
    pub fn play_clips(&mut self) {
        let (world, mut cursor) = (&self.host.state.world, Cursor::default());
        world.borrow_mut().advance_clips();
        let mut next_listener = || world.borrow().next_on_roster(Role::ClipListener, &mut cursor, None);
        while let Some(slot) = next_listener() {
            let next_clip_event = || world.borrow_mut().next_clip_event(slot);
            for (cue, reel) in std::iter::from_fn(next_clip_event).take(MOST_CLIP_EVENTS_A_TICK) {
                self.give_clip_event(slot, cue, &reel);
            }
        }
        let ended = world.borrow_mut().end_clips();
        ended.unwrap_or_else(|message| self.fault(message));
    }

    fn give_clip_event(&mut self, slot: Slot, cue: ClipEvent, reel: &Clips) {
        match cue {
            ClipEvent::End { clip } => self.call_with(slot, Handler::ClipEnd, &*reel.clips[clip].name),
            ClipEvent::Frame { clip, step } => {
                let clip = &reel.clips[clip];
                self.call_with(slot, Handler::ClipFrame, (&*clip.name, step + 1));
                if let Some(event) = &clip.steps[step].event {
                    self.call_with(slot, Handler::ClipEvent, (&**event, &*clip.name));
                }
            }
        }
    }
}

impl Script {
    /// What the screen shows now, with the debug view over it if `boxes`. It changes nothing that a script can read.
    pub fn draw(&self, boxes: bool) -> Frame {
        let host = &*self.host;
        let backdrop = || host.show.borrow().begin_frame(&host.state.world.borrow(), &host.content.borrow().pictures);
        let (painter, began) = (backdrop(), Instant::now());
        let cast = host.show.borrow_mut().entities_in_view(&host.state.world.borrow(), &painter);
        host.painter.replace(Some(painter));
        let drawn = host.in_mode(Mode::Drawing, || self.on_stage(|stage| draw_cast(host, stage, &cast)));
        let mut painter = host.painter.take().unwrap_or_default();
        // What an endless loop has drawn could take minutes to turn into pixels, and would hold up its error.
        if drawn.is_err() && (painter.is_full() || began.elapsed() >= RUNAWAY) {
            painter = backdrop();
        }
        if boxes {
            draw::paint_boxes(&mut painter, &host.state.world.borrow());
        }
        Frame { list: painter.finish(), error: drawn.err() }
    }
}

fn draw_cast(host: &Host, stage: &mut Stage<LuaHandlers>, cast: &[(Slot, Glide)]) {
    let pictures = host.content.borrow().pictures.clone();
    for &(slot, glide) in cast {
        let (world, mut lent) = (host.state.world.borrow(), host.painter.borrow_mut());
        let Some(painter) = &mut *lent else { return };
        painter.world_layer(world.look(slot).draw_order, glide);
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
