//! The program of a pack for Windows: `ledge.exe`, with the game's icon and title put in and its console taken away.

use super::Program;
use super::package::Item;
use super::runtime::Runtime;
use crate::draw::Icon;
use editpe::constants::{
    CODE_PAGE_ID_EN_US, IMAGE_SUBSYSTEM_WINDOWS_GUI, LANGUAGE_ID_EN_US, VS_FILE_DESCRIPTION, VS_PRODUCT_NAME,
};
use editpe::types::VersionU16;
use editpe::{Image, VersionInfo, VersionStringTable};
use std::collections::HashMap;
use std::error::Error;

/// The sizes that Explorer and the task bar ask for, in px.
const ICON_SIDES: [usize; 6] = [256, 64, 48, 32, 24, 16];
/// The title is cut to this many characters: the resource that holds it is small.
const LONGEST_TITLE: usize = 200;
/// Windows takes a file of one of these names, with any extension, for a device.
const DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];

pub(super) fn program(runtime: &Runtime, name: &str, title: &str, icon: &Icon) -> Result<Program, String> {
    let mut program = program_from(&runtime.file("ledge.exe")?, name, title, icon)
        .map_err(|cause| runtime.refusal(&format!("has a damaged ledge.exe ({cause})")))?;
    program.items.extend(runtime.notices()?);
    Ok(program)
}

pub(super) fn program_from(engine: &[u8], name: &str, title: &str, icon: &Icon) -> Result<Program, Box<dyn Error>> {
    let mut image = Image::parse(engine)?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    resources.set_main_icon(ico_file(icon)?)?;
    resources.set_manifest(include_str!("windows.manifest"))?;
    resources.set_version_info(&description(title))?;
    image.set_resource_directory(resources)?;
    image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    let start = format!("{name}.exe");
    Ok(Program { items: vec![Item::file(&start, image.data()).executable()], start, remarks: Vec::new() })
}

/// Whether this very program is one that [`program_from`] made.
pub fn is_packed_program() -> bool {
    let own = || Image::parse_file(std::env::current_exe().ok()?).ok();
    cfg!(windows) && own().is_some_and(|image| image.subsystem() == IMAGE_SUBSYSTEM_WINDOWS_GUI)
}

/// What Task Manager and the file's properties call the program.
fn description(title: &str) -> VersionInfo {
    let key = format!("{LANGUAGE_ID_EN_US:04X}{CODE_PAGE_ID_EN_US:04X}");
    let mut table = VersionStringTable { key, ..VersionStringTable::default() };
    let title: String = title.chars().filter(|glyph| !glyph.is_control()).take(LONGEST_TITLE).collect();
    table.strings.extend([VS_FILE_DESCRIPTION, VS_PRODUCT_NAME].map(|key| (key.to_owned(), title.clone())));
    let language = VersionU16 { major: LANGUAGE_ID_EN_US, minor: CODE_PAGE_ID_EN_US };
    VersionInfo { strings: vec![table], vars: vec![language], ..VersionInfo::default() }
}

/// An `.ico` file: a header, a row for each size, then each size as a PNG.
fn ico_file(icon: &Icon) -> Result<Vec<u8>, String> {
    let mut rows = vec![0, 0, 1, 0, ICON_SIDES.len() as u8, 0];
    let (rows_end, mut pictures) = (rows.len() + 16 * ICON_SIDES.len(), Vec::new());
    for side in ICON_SIDES {
        let png = icon.square(side).to_png()?;
        // Width and height, where 256 is written as 0; no palette; one plane of 32 bits.
        rows.extend([side as u8, side as u8, 0, 0, 1, 0, 32, 0]);
        rows.extend([png.len(), rows_end + pictures.len()].into_iter().flat_map(|it| (it as u32).to_le_bytes()));
        pictures.extend(png);
    }
    Ok([rows, pictures].concat())
}

/// Fails if Windows could not unpack files of these paths, each to a file of its own.
pub fn check_paths<'a>(paths: impl IntoIterator<Item = &'a str>) -> Result<(), String> {
    let mut seen = HashMap::new();
    for path in paths {
        // Folders too, since Windows would join two that differ only in case.
        for start in path.match_indices('/').map(|(end, _)| &path[..end]).chain([path]) {
            let name = crate::assets::paths::file_name(start);
            if let Some(fault) = fault_in(name) {
                return Err(format!("Windows allows no file or folder called \"{name}\" ({fault}): rename {start}"));
            }
            let first = *seen.entry(start.to_lowercase()).or_insert(start);
            if first != start {
                return Err(format!("Windows cannot tell {first} from {start}: rename one"));
            }
        }
    }
    Ok(())
}

fn fault_in(name: &str) -> Option<String> {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_lowercase();
    let is_port = matches!(stem.as_bytes(), [b'c', b'o', b'm', b'1'..=b'9'] | [b'l', b'p', b't', b'1'..=b'9']);
    match name.chars().find(|&glyph| glyph < ' ' || "<>:\"\\|?*".contains(glyph)) {
        Some(glyph) => Some(format!("it has {glyph:?} in it")),
        None if name.ends_with(['.', ' ']) => Some("it ends in a dot or a space".to_owned()),
        None if is_port || DEVICES.contains(&stem.as_str()) => Some(format!("{stem} is a device")),
        None => None,
    }
}
