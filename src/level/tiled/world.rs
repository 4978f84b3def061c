//! Reads a `.world` file: which maps there are, and where.

use crate::assets::{Files, Node, json, paths};
use crate::base::Problem;
use crate::base::geometry::Xy;
use regex_lite::Regex;

pub struct WorldMap {
    /// Its file's name without the extension. Where two maps share a name, each has its folders too.
    pub name: String,
    pub path: String,
    pub corner: Xy<f64>,
    pub listing: Problem,
}

/// The maps that the world lists, then those that its patterns find.
pub fn read(files: &Files, path: &str) -> Result<Vec<WorldMap>, Problem> {
    let (root, _) = json::read(files, path)?;
    root.pairs("a world")?;
    let mut found: Vec<(String, Xy<f64>, Problem)> = Vec::new();
    for map in root.items_of("maps") {
        let link = map.get("fileName").ok_or_else(|| map.problem("a map needs \"fileName\""))?;
        let own_path = paths::beside(path, &link.text("fileName")?).map_err(|message| link.problem(message))?;
        if found.iter().any(|(other, ..)| *other == own_path) {
            return Err(link.problem(format!("{own_path} is in the world twice")));
        }
        found.push((own_path, pair(map, ["x", "y"], 0.0)?, link.problem("")));
    }
    for pattern in root.items_of("patterns") {
        let source = pattern.get("regexp").ok_or_else(|| pattern.problem("a pattern needs \"regexp\""))?;
        let regex =
            Regex::new(&source.text("regexp")?).map_err(|cause| source.problem(format!("bad regexp: {cause}")))?;
        if regex.captures_len() != 3 {
            return Err(source.problem("the regexp needs two groups in brackets: the map's column and its row"));
        }
        let (step, offset) =
            (pair(pattern, ["multiplierX", "multiplierY"], 1.0)?, pair(pattern, ["offsetX", "offsetY"], 0.0)?);
        for other in ["tmx", "tmj", "json"].iter().flat_map(|kind| files.list_within(paths::folder(path), kind)) {
            let Some(numbers) = regex.captures(paths::file_name(&other)) else { continue };
            let number = |group| numbers.get(group).and_then(|it| it.as_str().parse::<i32>().ok()).unwrap_or(0);
            let corner = Xy::new(1, 2).map(number).map(f64::from) * step + offset;
            if found.iter().all(|(known, ..)| *known != other) {
                found.push((other, corner.map(|px| px.clamp(-1e9, 1e9)), source.problem("")));
            }
        }
    }
    let stem = |path: &str| paths::without_extension(paths::file_name(path)).to_owned();
    let stems: Vec<String> = found.iter().map(|(path, ..)| stem(path)).collect();
    let named = |((own_path, corner, listing), stem): ((String, _, _), &String)| {
        let long =
            || paths::without_extension(paths::below(paths::folder(path), &own_path).unwrap_or(&own_path)).to_owned();
        let name = if stems.iter().filter(|other| *other == stem).count() > 1 { long() } else { stem.clone() };
        WorldMap { name, path: own_path, corner, listing }
    };
    Ok(found.into_iter().zip(&stems).map(named).collect())
}

fn pair(table: &Node, keys: [&str; 2], default: f64) -> Result<Xy<f64>, Problem> {
    let [x, y] = keys.map(|key| table.get(key).map_or(Ok(default), |value| value.coordinate(key)));
    Ok(Xy::new(x?, y?))
}
