//! Telling of shaders' errors, which only a shell's renderer can find.

use super::App;
use crate::draw::ShaderNews;

impl App {
    /// A developer sees a shader that does not compile as a broken edit. A player's game goes on without it.
    pub fn hear_of_shaders(&mut self, ShaderNews { broken, errors, mut warnings }: ShaderNews) {
        let session = &mut self.session;
        let shown = session.broken_edit.as_ref().map(|report| &report.problem);
        let no_edit_waits = session.game.as_ref().is_some_and(|game| game.edits().waiting.is_empty());
        let is_shaders_turn = shown.is_none_or(|shown| no_edit_waits && shown.file.starts_with("content/shaders/"));
        if session.launch.is_for_players() {
            warnings.extend(errors);
        } else if is_shaders_turn && shown != broken.as_ref() {
            session.set_broken_edit(broken);
            self.is_stale = true;
        }
        self.is_stale |= !warnings.is_empty();
        warnings.into_iter().for_each(|warning| self.session.warn(warning));
    }
}
