//! The panel that tells of the chosen entities.

use super::bar;
use super::style::{ACCENT, PADDING, PANEL, QUIET, SELECTED};
use crate::app::App;
use crate::base::geometry::Xy;
use crate::draw::{Color, Glide, Painter, TextStyle};

const PANEL_WIDTH: f64 = 190.0;
const ROOM: f64 = PANEL_WIDTH - 2.0 * PADDING;
const GAP: f64 = 7.0;

/// A heading or an entry, in its place on the overlay.
struct Placed {
    text: String,
    color: Color,
    /// Counted through all the sections; `None` for a heading.
    entry: Option<usize>,
    corner: Xy<f64>,
    size: Xy<f64>,
}

struct Panel {
    corner: Xy<f64>,
    size: Xy<f64>,
    /// Those that are in sight.
    parts: Vec<Placed>,
    /// What to say of the keys, or of what is out of sight.
    footer: &'static str,
}

fn style(color: Color) -> TextStyle {
    TextStyle { width: ROOM as f32, ..TextStyle::colored(color) }
}

fn contains(corner: Xy<f64>, size: Xy<f64>, point: Xy<f64>) -> bool {
    (corner.x..corner.x + size.x).contains(&point.x) && (corner.y..corner.y + size.y).contains(&point.y)
}

/// Entries flow like words, and each heading has a line to itself.
fn flow(app: &App) -> Vec<Placed> {
    let sections = app.game_in_view().map(|game| app.inspector.sections(game)).unwrap_or_default();
    let (mut parts, mut count) = (Vec::<Placed>::new(), 0);
    let mut add = |text: String, color: Color, entry: Option<usize>| {
        let size = style(color).measure(&text);
        let corner = parts.last().map_or(Xy::default(), |last| {
            let x = last.corner.x + last.size.x + GAP;
            let fits = entry.is_some() && last.entry.is_some() && x + size.x <= ROOM && last.size.y <= size.y;
            if fits { Xy::new(x, last.corner.y) } else { Xy::new(0.0, last.corner.y + last.size.y) }
        });
        parts.push(Placed { text, color, entry, corner, size });
    };
    for (heading, entries) in sections {
        Some(heading).filter(|it| !it.is_empty()).into_iter().for_each(|heading| add(heading, ACCENT, None));
        for entry in entries {
            add(entry.text, Color::WHITE, Some(count));
            count += 1;
        }
    }
    parts
}

/// On the side away from the entity and above the bar, scrolled so that the selected entry is in sight.
fn lay_out(app: &App) -> Option<Panel> {
    let (mut parts, overlay) = (flow(app), app.layout().overlay_size.map(|px| px as f64));
    let (bottom_of, line) = (|part: &Placed| part.corner.y + part.size.y, style(QUIET).measure("x").y);
    let (whole, room) = (bottom_of(parts.last()?), overlay.y - bar::height(app) - 2.0 * PADDING - line);
    let selected = parts.iter().find(|part| part.entry.is_some() && part.entry == app.inspector.selected);
    let scrolled = selected.map_or(0.0, |part| (bottom_of(part) + 3.0 * line).min(whole) - room).max(0.0);
    let footer = match selected {
        _ if app.inspector.chosen.len() > 1 => "",
        _ if app.is_live() => "F3, then Tab: see more, or edit",
        Some(_) => "Arrows choose and change, Enter types",
        None => "Tab or click: see more, or edit",
    };

    let world = app.game_in_view()?.world();
    let middle = app.footage.nearest(app.position()).map_or(0.0, |frame| frame.view().x + frame.size().x as f64 / 2.0);
    let is_right =
        app.inspector.chosen_in(&world).first().is_some_and(|&it| world.body(it).rect.center_px().x > middle);
    let corner = Xy::new(if is_right { 0.0 } else { overlay.x - PANEL_WIDTH }, 0.0);
    parts.retain(|part| part.corner.y >= scrolled && bottom_of(part) <= scrolled + room);
    parts.iter_mut().for_each(|part| part.corner = part.corner + corner + Xy::new(PADDING, PADDING - scrolled));
    let height = whole.min(room) + 2.0 * PADDING + if footer.is_empty() { 0.0 } else { line };
    Some(Panel { corner, size: Xy::new(PANEL_WIDTH, height), parts, footer })
}

/// If it is shown, returns where the room beside it begins and ends.
pub fn paint_inspector(app: &App, painter: &mut Painter) -> Option<[f64; 2]> {
    let Panel { corner, size, parts, footer } = lay_out(app)?;
    painter.screen_layer(2.0, Glide::default());
    painter.rect(corner, size, PANEL);
    for part in parts {
        if part.entry.is_some() && part.entry == app.inspector.selected {
            painter.rect(part.corner - Xy::new(2.0, 0.0), part.size + Xy::new(4.0, 0.0), SELECTED);
        }
        painter.text(&part.text, part.corner, &style(part.color));
    }
    let above = size.y - PADDING - style(QUIET).measure("x").y;
    painter.text(footer, corner + Xy::new(PADDING, above + 2.0), &TextStyle::colored(QUIET));
    Some(if corner.x > 0.0 { [0.0, corner.x] } else { [size.x, painter.size().x] })
}

pub fn pointer_is_on_inspector(app: &App) -> bool {
    // A comparison has nothing to click.
    let panel = lay_out(app).filter(|_| app.inspector.chosen.len() < 2 && !app.shows_help);
    panel.is_some_and(|panel| contains(panel.corner, panel.size, app.layout().in_overlay(app.pointer)))
}

pub fn entry_under_pointer(app: &App) -> Option<usize> {
    let point = app.layout().in_overlay(app.pointer);
    lay_out(app)?.parts.into_iter().find(|part| contains(part.corner, part.size, point))?.entry
}
