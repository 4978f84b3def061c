//! A developer's desk: an app, with a clock and hands to work it.

use super::*;

pub struct Desk {
    pub app: App,
    pub now: Duration,
}

impl Desk {
    pub fn with(app: App) -> Desk {
        let mut desk = Desk { app, now: Duration::ZERO };
        let size = desk.app.session.screen().map(|px| px as u32);
        desk.send(Event::Window(Window { size, refresh_rate: 60.0, is_visible: true, is_full_screen: false }));
        desk
    }

    pub fn of(files: Files) -> Desk {
        Desk::with(App::new(Session::start(files, Launch { saves_in_memory: true, ..Launch::default() })))
    }

    /// Shows the one scene in `text`.
    pub fn showing(text: &str) -> Desk {
        let files = meadow().changed(&[scene_file(text)]).unwrap();
        let scene = crate::tools::scene::find_scenes(&files).unwrap().0.remove(0);
        Desk::with(App::showing(files, scene))
    }

    /// Has run right for 20 ticks, jumped, and gone on for 60 more.
    pub fn after_a_jump() -> Desk {
        let mut desk = Desk::of(meadow());
        desk.set("right", true).frames(20).set("z", true).frames(60);
        desk
    }

    /// In a frame that takes no time.
    pub fn send(&mut self, event: Event) -> Frame {
        self.app.frame(self.now, [event])
    }

    pub fn set(&mut self, name: &'static str, down: bool) -> &mut Desk {
        self.send(Event::Key { name, down, with_ctrl: false, with_alt: false });
        self
    }

    pub fn key(&mut self, name: &'static str) -> &mut Desk {
        self.set(name, true).set(name, false)
    }

    pub fn with_ctrl(&mut self, name: &'static str) -> &mut Desk {
        self.send(Event::Key { name, down: true, with_ctrl: true, with_alt: false });
        self
    }

    pub fn back(&mut self, ticks: usize) -> &mut Desk {
        (0..ticks).fold(self, |desk, _| desk.key("f6"))
    }

    pub fn frame(&mut self) -> Frame {
        self.now += Duration::from_secs(1) / 60;
        self.app.frame(self.now, [])
    }

    /// Work on the past goes by the clock, so it is finished apart from the frames.
    pub fn frames(&mut self, count: usize) -> &mut Desk {
        for _ in 0..count {
            self.app.travel_on(Duration::ZERO, &|| true);
            self.frame();
        }
        self
    }

    /// Edits, and waits for the work that follows.
    pub fn edit(&mut self, change: Change) -> &mut Desk {
        let is_running = self.send(Event::Edited(vec![change])).is_running;
        self.frames(if is_running { 0 } else { 20 })
    }

    /// Types a line at the console, which must be open, and returns the last line of its log.
    pub fn command(&mut self, text: &str) -> String {
        self.send(Event::Typed(text.to_owned()));
        self.key("enter");
        while !self.app.console.waiting.is_empty() {
            self.frames(1);
        }
        self.app.console.log.back().unwrap().1.clone()
    }

    /// The value of an expression at the present.
    pub fn value(&self, text: &str) -> String {
        self.app.session.game.as_ref().unwrap().ask(&Command { text: text.to_owned(), entity: None }).unwrap()
    }

    pub fn notice(&self) -> &str {
        self.app.session.notice.as_ref().map_or("", |(words, _)| words)
    }

    pub fn has_error(&self) -> bool {
        self.app.session.has_error()
    }

    pub fn hash(&self) -> u64 {
        self.app.game_in_view().unwrap().hash().unwrap()
    }

    pub fn player(&self) -> Xy<f64> {
        let world = self.app.game_in_view().unwrap().world();
        world.body(protagonist(&world).unwrap()).rect.center_px()
    }

    pub fn picture(&mut self) -> Vec<u8> {
        self.send(Event::Window(self.app.window)).picture.unwrap().game.to_image().to_rgba()
    }

    /// At a point of the world.
    pub fn click(&mut self, x: f64, y: f64, is_right: bool) {
        let point = Xy::new(x, y) - self.app.marked_picture().view();
        let name = if is_right { "mouse_right" } else { "mouse_left" };
        let click = [true, false].map(|down| Event::PointerButton { name, down });
        self.app.frame(self.now, [Event::PointerMoved { to: point, is_touch: false }].into_iter().chain(click));
    }

    pub fn inspection(&self) -> String {
        let sections = self.app.game_in_view().map(|game| self.app.inspector.sections(game)).unwrap_or_default();
        let text = |entries: Vec<Listed>| entries.into_iter().map(|entry| entry.text).collect::<Vec<_>>().join("  ");
        sections.into_iter().map(|(heading, entries)| format!("{heading}: {}\n", text(entries))).collect()
    }
}
