//! `content/game.yaml`.

use super::actions::{self, Action};
use super::legend::Legend;
use super::{catalog, warnings};
use crate::assets::{Files, Node, paths, yaml};
use crate::base::Problem;
use crate::saves::store_folder_name;
use crate::sim::world::NEWEST_API;

const MAX_SCREEN: u32 = 8192;
const MAX_TILE_SIZE: u32 = 4096;
const SCALINGS: [(&str, bool); 2] = [("pixel", false), ("smooth", true)];
#[rustfmt::skip]
const KEYS: [&str; 14] = [
    "api", "title", "icon", "screen", "screen_scaling", "start", "tile_size", "gravity", "input", "legend", "art",
    "saves", "buses", "fonts",
];

#[derive(Clone, Debug)]
pub struct Settings {
    /// The version of the script interface that the game is written for.
    pub api: u32,
    pub title: String,
    /// The path of a file that exists.
    pub icon: Option<String>,
    /// Width and height in pixels.
    pub screen: [u32; 2],
    /// Whether `screen_scaling` is `smooth`.
    pub is_smooth: bool,
    /// The name of a level that exists.
    pub start: Option<String>,
    pub tile_size: u32,
    /// In px/s².
    pub gravity: f64,
    pub actions: Vec<Action>,
    /// Unparsed, since `draw` reads it.
    pub art: Option<Node>,
    /// Unparsed, like `art`.
    pub fonts: Option<Node>,
    /// The names of the game's own sound buses.
    pub buses: Vec<String>,
    /// The name of the folder that saves go in.
    pub saves: Option<String>,
    /// About `game.yaml`. They are given again with each level's warnings.
    pub warnings: Vec<Problem>,
    pub(super) legend: Legend,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            api: 1,
            title: "Ledge".to_owned(),
            icon: None,
            screen: [320, 180],
            is_smooth: false,
            start: None,
            tile_size: 16,
            gravity: 900.0,
            actions: actions::defaults(),
            art: None,
            fonts: None,
            buses: Vec::new(),
            saves: None,
            warnings: Vec::new(),
            legend: Legend::built_in(),
        }
    }
}

impl Settings {
    pub fn load(files: &Files) -> Result<Settings, Problem> {
        match catalog::find_settings(files)? {
            Some(path) => Settings::read(&yaml::read(files, &path)?, files),
            None => Ok(Settings::default()),
        }
    }

    fn read(root: &Node, files: &Files) -> Result<Settings, Problem> {
        // `api` is checked first: a game for a later release may have keys that this one lacks, and the version is the
        // better error.
        let api = root.get("api").map_or(Ok(1), read_api)?;
        root.expect_keys("game.yaml", &KEYS)?;
        let mut settings = Settings { api, art: root.get("art").cloned(), ..Settings::default() };
        settings.legend.api = api;
        for (key, value) in root.pairs("game.yaml")?.iter().filter(|(_, value)| !value.is_nil()) {
            match key.key() {
                "title" => settings.title = value.text("title")?,
                "icon" => settings.icon = Some(read_icon(value, files)?),
                "screen" => settings.screen = read_screen(value)?,
                "screen_scaling" => settings.is_smooth = value.choice("screen_scaling", &SCALINGS)?,
                "start" => settings.start = Some(read_start(value, files)?),
                "tile_size" => settings.tile_size = value.whole("tile_size", 1, MAX_TILE_SIZE)?,
                "gravity" => settings.gravity = value.number("gravity")?,
                "input" => settings.actions = actions::read(value)?,
                "saves" => settings.saves = Some(read_saves(value)?),
                "fonts" => settings.fonts = Some(value.clone()),
                "buses" => {
                    settings.buses = value.items().iter().map(|it| it.text("a bus")).collect::<Result<_, _>>()?
                }
                "legend" => settings.legend.extend(value)?,
                _ => {}
            }
        }
        settings.warnings.extend(warnings::of_yaml(root));
        Ok(settings)
    }
}

fn read_api(node: &Node) -> Result<u32, Problem> {
    match node.whole("api", 1, u32::MAX) {
        Ok(api @ ..=NEWEST_API) => Ok(api),
        Ok(api) => {
            Err(node.problem(format!("the game needs api {api}, and this Ledge goes up to {NEWEST_API}: update it")))
        }
        Err(_) => Err(node.wrong("api", "a version such as 1")),
    }
}

/// The path may be from `content/`, where `game.yaml` is, or from the top of the game's folder.
fn read_icon(node: &Node, files: &Files) -> Result<String, Problem> {
    let written = node.text("icon")?;
    if paths::extension(&written) != "png" {
        return Err(node.wrong("icon", "the path of a PNG file"));
    }
    let beside = paths::beside("content/game.yaml", &written).map_err(|message| node.problem(message))?;
    let from_top = paths::clean(&written).filter(|path| path.starts_with("content/") || files.exists(path));
    let path = from_top.filter(|_| !files.exists(&beside)).unwrap_or(beside);
    files.bytes(&path).map(|_| path).map_err(|problem| node.problem(format!("icon: {problem}")))
}

fn read_screen(node: &Node) -> Result<[u32; 2], Problem> {
    let [width, height] = node.items() else { return Err(node.wrong("screen", "[width, height]")) };
    Ok([width.whole("the screen's width", 1, MAX_SCREEN)?, height.whole("the screen's height", 1, MAX_SCREEN)?])
}

fn read_start(node: &Node, files: &Files) -> Result<String, Problem> {
    let name = node.text("start")?;
    match catalog::Catalog::of(files).find(&name) {
        Err(problem) if problem.file.is_empty() => Err(node.problem(problem.message)),
        _ => Ok(name),
    }
}

fn read_saves(node: &Node) -> Result<String, Problem> {
    let name = node.text("saves")?;
    // A name that had to be changed to fit could end up sharing its folder with another game's.
    if store_folder_name(&name) == name {
        Ok(name)
    } else {
        let letters = "up to 60 letters, digits and \" -_.\", with no space or dot at either end";
        Err(node.wrong("saves", &format!("a folder's name ({letters})")))
    }
}
