//! Reading a recording, as far as it goes.

use super::format::{FORMAT, Header, Line, StoredFile, VERSION, restore_actions, restore_input, unpacked};
use crate::assets::{Change, Files, decode_lossy};
use crate::base::Problem;
use crate::level::Settings;
use crate::saves::Write;
use crate::sim::input::{Keycaps, Typed, keys};
use crate::state::Start;
use crate::tools::timeline::{Input, Interruption, Step};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

pub struct Recording {
    /// The title of the game that it is of.
    pub title: String,
    /// The version of Ledge that wrote it.
    pub ledge: String,
    /// The build of the game, as `build_of` names it. Empty in format 1.
    pub build: String,
    pub start: Start,
    pub steps: Vec<Step>,
    /// Whether it stops short, as after a crash.
    pub is_truncated: bool,
    /// The names of the bits in the start's input.
    first_actions: Arc<[String]>,
    /// Digests of the whole game, by position.
    pub(super) digests: BTreeMap<usize, u64>,
    /// Likewise a large game's shares, each with its turn.
    pub(super) shares: BTreeMap<usize, (usize, u64)>,
    /// As [`crate::game::Game::all_fields`] gave them, at the same positions. Still packed, since few are ever needed.
    fields: BTreeMap<usize, String>,
    /// The files that were edited during play, as they were before it.
    originals: Vec<Change>,
    /// Every version of those files, even from play that was rewound.
    versions: Vec<Change>,
}

/// What the lines so far have said about the next tick.
#[derive(Default)]
struct Next {
    input: Arc<Input>,
    interruptions: Vec<Interruption>,
    outcomes: Vec<Write>,
    changes: VecDeque<Box<[u32]>>,
}

impl Recording {
    /// Errors call the file `name`.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Recording, Problem> {
        let text = decode_lossy(bytes);
        let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).peekable();
        let header =
            read_header(lines.next().map_or("", |(_, line)| line)).map_err(|why| Problem::in_file(name, why))?;
        let mut opening = || serde_json::from_str(lines.next()?.1).ok();
        let (actions, start) = match (opening(), opening()) {
            (Some(Line::Actions(actions)), Some(Line::Start(start))) => {
                restore_actions(actions).zip(start.restore(header.version))
            }
            _ => None,
        }
        .ok_or_else(|| Problem::in_file(name, "the recording is truncated or damaged before its first tick"))?;

        let mut next =
            Next { input: Arc::new(Input { actions: actions.clone(), ..Input::default() }), ..Next::default() };
        let mut recording = Recording {
            title: header.title,
            ledge: header.ledge,
            build: header.build,
            start,
            steps: Vec::new(),
            is_truncated: true,
            first_actions: actions,
            digests: BTreeMap::new(),
            shares: BTreeMap::new(),
            fields: BTreeMap::new(),
            originals: Vec::new(),
            versions: Vec::new(),
        };
        while let Some((number, line)) = lines.next() {
            let understood = serde_json::from_str(line).ok().and_then(|line| recording.take(line, &mut next));
            // Only the last line can have been cut off in the writing.
            if understood.is_none() && lines.peek().is_some() {
                return Err(Problem::in_file(name, "the recording is damaged here").at_line(number));
            }
        }
        Ok(recording)
    }

    fn take(&mut self, line: Line, next: &mut Next) -> Option<()> {
        match line {
            Line::Start(_) => return None,
            Line::Actions(names) => Arc::make_mut(&mut next.input).actions = restore_actions(names)?,
            Line::Input(stored) => Arc::make_mut(&mut next.input).frame.buttons = restore_input(&stored)?,
            Line::Analog(analog) => Arc::make_mut(&mut next.input).frame.analog = analog,
            Line::Changes(text) => next.changes = read_changes(&BASE64_STANDARD.decode(text).ok()?)?,
            Line::Fields(text) => drop(self.fields.insert(self.steps.len(), text)),
            Line::Ticks(checks) => {
                for &check in BASE64_STANDARD.decode(checks).ok()?.as_chunks().0 {
                    let (interruptions, outcomes) =
                        (std::mem::take(&mut next.interruptions), std::mem::take(&mut next.outcomes));
                    let changes = next.changes.pop_front().unwrap_or_default();
                    self.steps.push(Step { interruptions, outcomes, input: next.input.clone(), check, changes });
                    if next.input.frame != next.input.frame.without_news() {
                        Arc::make_mut(&mut next.input).frame = next.input.frame.without_news();
                    }
                }
            }
            Line::Digest(digest) => drop(self.digests.insert(self.steps.len(), u64::from_str_radix(&digest, 16).ok()?)),
            Line::Share(turn, digest) => {
                self.shares.insert(self.steps.len(), (turn, u64::from_str_radix(&digest, 16).ok()?));
            }
            Line::Original(file) => {
                let original = file.restore()?;
                self.versions.push(original.clone());
                self.originals.push(original);
            }
            Line::Reload(files) => {
                let changes: Vec<Change> = files.into_iter().map(StoredFile::restore).collect::<Option<_>>()?;
                self.versions.extend(changes.iter().cloned());
                next.interruptions.push(Interruption::Edit(changes));
            }
            Line::Console(command) => next.interruptions.push(Interruption::Command(command)),
            Line::Key(name) => Arc::make_mut(&mut next.input).frame.key = Some(keys::canonical(&name).ok()?),
            Line::Keycaps(text) => Arc::make_mut(&mut next.input).frame.keycaps = Keycaps::from_text(&text),
            Line::Typed(text) => Arc::make_mut(&mut next.input).frame.typed = Typed::of(&text),
            Line::Written { write, time } => {
                next.outcomes.push(Write { number: write, refusal: None, time: Some(time) })
            }
            Line::WriteFailed { write, reason } => {
                next.outcomes.push(Write { number: write, refusal: Some(reason), time: None })
            }
            Line::Rewind(position) if position <= self.steps.len() => {
                self.steps.truncate(position);
                self.digests.retain(|&at, _| at <= position);
                self.shares.retain(|&at, _| at <= position);
                self.fields.retain(|&at, _| at <= position);
                next.interruptions.clear();
            }
            Line::Rewind(_) => return None,
            Line::End => self.is_truncated = false,
        }
        Some(())
    }

    /// The first list of fields at or after `position`, with its own position.
    pub(super) fn fields_from(&self, position: usize) -> Option<(usize, Vec<(String, String)>)> {
        let (&at, text) = self.fields.range(position..).next().filter(|(at, _)| **at <= self.steps.len())?;
        Some((at, serde_json::from_slice(&unpacked(text)?).ok()?))
    }

    /// Leaves only the input and the commands, for playing under files that have changed.
    pub fn forget_edits(&mut self) {
        self.steps.iter_mut().for_each(|step| step.interruptions.retain(Interruption::is_command));
        self.originals.clear();
    }

    /// The files that play began with: those of `folder`, but for the ones that were edited during play.
    ///
    /// If one of those has been edited since, the edit stands in for its last version, so that a replay tests it.
    pub fn fit_to(&mut self, folder: &Files) -> Result<Files, Problem> {
        let paths: Vec<String> = self.originals.iter().map(|original| original.path.clone()).collect();
        for path in paths {
            let now = Change { bytes: folder.bytes(&path).ok(), path };
            if self.versions.contains(&now) {
                continue;
            }
            let reloaded =
                self.steps.iter_mut().flat_map(|step| &mut step.interruptions).flat_map(Interruption::changes_mut);
            if let Some(last) = self.originals.iter_mut().chain(reloaded).rfind(|change| change.path == now.path) {
                *last = now;
            }
        }
        let files = folder.changed(&self.originals)?;
        let actions = Settings::load(&files)?.actions;
        self.start.input = Input { frame: self.start.input, actions: self.first_actions.clone() }.frame_among(&actions);
        self.first_actions = actions.into_iter().map(|action| action.name).collect();
        Ok(files)
    }
}

fn read_changes(mut bytes: &[u8]) -> Option<VecDeque<Box<[u32]>>> {
    let mut ticks = VecDeque::new();
    while let Some(&count) = bytes.split_off_first() {
        let changes = bytes.split_off(..4 * usize::from(count))?.as_chunks().0;
        ticks.push_back(changes.iter().copied().map(u32::from_le_bytes).collect());
    }
    Some(ticks)
}

fn read_header(line: &str) -> Result<Header, String> {
    match serde_json::from_str::<Header>(line).ok().filter(|header| header.format == FORMAT) {
        Some(header) if (1..=VERSION).contains(&header.version) => Ok(header),
        Some(Header { version, .. }) if version > VERSION => Err(format!(
            "the recording is from a newer Ledge: its format is version {version}, and this one reads up to {VERSION}"
        )),
        _ => Err("it is not a Ledge recording".to_owned()),
    }
}
