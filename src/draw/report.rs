//! Errors and notices, drawn over a game at a size that does not depend on its screen.

use super::{Color, Glide, Painter, TextAlign, TextStyle};
use crate::assets::Files;
use crate::base::Problem;
use crate::base::geometry::Xy;

const PADDING: f64 = 8.0;
const PANEL: Color = Color([20, 12, 20, 235]);
const ALARM: Color = Color::rgb(0xff6b6b);
const CULPRIT: Color = Color::rgb(0xffd84a);
const QUIET: Color = Color::rgb(0xa9adbb);
/// Lines of source on each side of the one at fault.
const CONTEXT: usize = 2;
const TRACEBACK_LINES: usize = 8;
/// A script can raise a message of any length; the terminal gets all of it.
const LONGEST_TEXT: usize = 600;

/// A problem, with the source around it.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub problem: Problem,
    excerpt: Vec<(usize, String)>,
}

fn shortened(text: &str) -> String {
    text.char_indices().nth(LONGEST_TEXT).map_or(text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

impl Report {
    /// `files` are those in which the problem was found.
    pub fn new(problem: Problem, files: &Files) -> Report {
        let source = problem.line.and_then(|_| files.source_of(&problem)).unwrap_or_default();
        let culprit = problem.line.unwrap_or(0) as usize;
        let near = (1usize..).zip(source.lines()).filter(|(number, _)| number.abs_diff(culprit) <= CONTEXT);
        Report { excerpt: near.map(|(number, line)| (number, shortened(line).replace('\t', "  "))).collect(), problem }
    }

    /// A panel across the top of an overlay, ending with `advice`.
    pub fn paint(&self, painter: &mut Painter, advice: &str) {
        self.paint_headed("Error", ALARM, painter, advice);
    }

    /// Likewise, for where a script has asked to pause.
    pub fn paint_pause(&self, painter: &mut Painter, advice: &str) {
        self.paint_headed("Paused", CULPRIT, painter, advice);
    }

    fn paint_headed(&self, what: &str, color: Color, painter: &mut Painter, advice: &str) {
        let Problem { file, line, column, message, traceback, old_source } = &self.problem;
        let place: String = [line, column].into_iter().flatten().map(|number| format!(":{number}")).collect();
        let age = if old_source.is_some() { ", as it was before you saved" } else { "" };
        let heading = if file.is_empty() { what.to_owned() } else { format!("{what} in {file}{place}{age}") };
        // Each with the gap above it and the label in its margin.
        let mut paragraphs = vec![(0.0, None, heading, color), (3.0, None, shortened(message), Color::WHITE)];
        for (index, (number, text)) in self.excerpt.iter().enumerate() {
            let color = if Some(*number as u32) == *line { CULPRIT } else { QUIET };
            paragraphs.push((if index == 0 { PADDING } else { 0.0 }, Some(number.to_string()), text.clone(), color));
        }
        let mut calls: Vec<&str> = traceback.lines().map(str::trim).collect();
        // The last one says where a task was started.
        if calls.len() > TRACEBACK_LINES {
            calls.splice(TRACEBACK_LINES - 2..calls.len() - 1, ["..."]);
        }
        if !calls.is_empty() {
            paragraphs.push((PADDING, None, shortened(&calls.join("\n")), QUIET));
        }
        paragraphs.push((PADDING, None, advice.to_owned(), Color::WHITE));

        let (width, mut y) = (painter.size().x, PADDING);
        let gutter = self.excerpt.last().map_or(0.0, |(number, _)| TextStyle::default().measure(&number.to_string()).x);
        painter.screen_layer(1.0, Glide::default());
        for (gap, label, text, color) in paragraphs {
            y += gap;
            let x = if label.is_some() { 2.0 * PADDING + gutter } else { PADDING };
            let style = TextStyle { width: (width - x - PADDING) as f32, ..TextStyle::colored(color) };
            if let Some(label) = label {
                painter.text(
                    &label,
                    Xy::new(PADDING + gutter, y),
                    &TextStyle { align: TextAlign::Right, ..style.clone() },
                );
            }
            painter.text(&text, Xy::new(x, y), &style);
            y += style.measure(&text).y;
        }
        painter.screen_layer(0.0, Glide::default());
        painter.rect(Xy::default(), Xy::new(width, y + PADDING), PANEL);
        painter.rect(Xy::new(0.0, y + PADDING), Xy::new(width, 1.0), color);
    }
}

/// A few words in the bottom-left corner of an overlay, `raised` px above its edge.
pub fn paint_notice(painter: &mut Painter, text: &str, raised: f64) {
    let (text, margin) = (shortened(text), Xy::new(4.0, 2.0));
    let style = TextStyle { width: (painter.size().x - 2.0 * PADDING) as f32, ..TextStyle::default() };
    let size = style.measure(&text) + margin + margin;
    let corner = Xy::new(0.0, painter.size().y - size.y - raised);
    painter.screen_layer(4.0, Glide::default());
    painter.rect(corner, size, PANEL);
    painter.text(&text, corner + margin, &style);
}
