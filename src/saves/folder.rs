//! The files that hold a player's saves and bindings.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use super::{Save, Saved, Unreadable, codec};
use crate::assets::disk::{self, MAX_FILE_BYTES};
use crate::assets::write_file;
use crate::base::Data;

const FORMAT: &str = "ledge save";
const VERSION: u64 = 1;
const EXTENSION: &str = ".json";

/// The data folder that `LEDGE_DATA_DIR` asks for, if any.
pub fn chosen_data_folder() -> Option<PathBuf> {
    std::env::var_os("LEDGE_DATA_DIR").filter(|path| !path.is_empty()).map(PathBuf::from)
}

/// Where the game called `name` keeps its saves: under `LEDGE_DATA_DIR`, or else in the user's data folder.
pub fn for_game(name: &str) -> Option<PathBuf> {
    let base = chosen_data_folder().or_else(|| Some(directories::BaseDirs::new()?.data_dir().join("ledge")))?;
    Some(base.join(store_folder_name(name)))
}

/// `name`, changed as needed to be a folder's name on every system.
pub fn store_folder_name(name: &str) -> String {
    let safe = |letter: char| if letter.is_alphanumeric() || " -_.".contains(letter) { letter } else { '_' };
    let name: String = name.chars().map(safe).take(60).collect();
    Some(name.trim_matches([' ', '.'])).filter(|name| !name.is_empty()).unwrap_or("game").to_owned()
}

/// A save's file. Capitals are escaped too, since some file systems cannot tell them apart.
pub fn path(folder: &Path, name: &str) -> PathBuf {
    let plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"-_".contains(&byte);
    let escape = |byte: u8| if plain(byte) { char::from(byte).to_string() } else { format!("%{byte:02x}") };
    folder.join(name.bytes().map(escape).collect::<String>() + EXTENSION)
}

fn name_of(file: &Path) -> Option<String> {
    let name = percent_decode_str(file.file_name()?.to_str()?.strip_suffix(EXTENSION)?).decode_utf8().ok()?;
    (path(Path::new(""), &name).file_name() == file.file_name()).then(|| name.into_owned())
}

pub fn read_all(folder: &Path) -> impl Iterator<Item = (String, Save)> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    files.filter(|file| file.is_file()).filter_map(|file| Some((name_of(&file)?, read(&file))))
}

/// Removes what writes that were cut short left behind. A recent one may be another game's, still under way.
pub fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = entry.metadata().and_then(|it| it.modified()).ok().and_then(|time| time.elapsed().ok());
        if entry.file_name().to_string_lossy().starts_with(".tmp") && age.is_some_and(|age| age.as_secs() > 3600) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

pub fn read(file: &Path) -> Save {
    let bytes = disk::read_up_to(file, MAX_FILE_BYTES).map_err(|error| Unreadable::Damaged(error.to_string()))?;
    let modified = file.metadata().and_then(|it| it.modified()).map_or(0, seconds);
    decode(&bytes.ok_or_else(|| Unreadable::Damaged("it is over the limit of 64 MiB".to_owned()))?, modified)
}

pub fn seconds(time: SystemTime) -> i64 {
    time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs() as i64)
}

/// `modified` is for a file that does not say when it was written, as the first release's do not.
fn decode(bytes: &[u8], modified: i64) -> Save {
    let text = crate::assets::encoding::decode("", bytes).map_err(|problem| Unreadable::Damaged(problem.message))?;
    let root: Value = serde_json::from_str(&text).map_err(|error| Unreadable::Damaged(error.to_string()))?;
    let data = codec::from_json(&root["data"]).filter(|data| matches!(data, Data::Map(_) | Data::List(_)));
    match (root["version"].as_u64().filter(|_| root["format"] == FORMAT), data) {
        (Some(VERSION), Some(data)) => Ok(Saved { data, time: root["time"].as_i64().unwrap_or(modified) }),
        (Some(version), _) if version > VERSION => Err(Unreadable::Newer(version)),
        _ => Err(Unreadable::Damaged("it is not a Ledge save".to_owned())),
    }
}

/// The file for `data`, and the data as it will be read back.
pub fn encode(Saved { data, time }: &Saved) -> Result<(Vec<u8>, Saved), String> {
    let root = json!({ "format": FORMAT, "version": VERSION, "time": time, "data": codec::to_json(data) });
    let text = format!("{root:#}\n");
    if text.len() > MAX_FILE_BYTES {
        return Err("the save is over the limit of 64 MiB".to_owned());
    }
    let read_back = decode(text.as_bytes(), 0).map_err(|_| "the table is nested too deeply to be saved")?;
    Ok((text.into_bytes(), read_back))
}

/// Replaces a file, or with no `bytes`, removes it.
pub fn put(file: &Path, bytes: Option<&[u8]>) -> Result<(), String> {
    match bytes {
        Some(bytes) => write_file(file, bytes).map_err(|problem| problem.message)?,
        None => match fs::remove_file(file) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                return Err(disk::cannot("remove", file)(error).message);
            }
            _ => {}
        },
    }
    // Makes the rename itself outlast a power cut, on systems where a folder can be opened.
    if let Some(folder) = file.parent().and_then(|folder| fs::File::open(folder).ok()) {
        folder.sync_all().ok();
    }
    Ok(())
}

/// Makes sure that a whole copy of a damaged file is beside it, and returns the copy's path.
pub fn keep_copy(file: &Path) -> Result<PathBuf, String> {
    let failure = |cause: String| format!("cannot keep a copy of the damaged {}: {cause}", file.display());
    let bytes = fs::read(file).map_err(|error| failure(error.to_string()))?;
    // While writes fail, as on a full disk, each try finds the same damaged file.
    let is_copy = |name: &PathBuf| disk::read_up_to(name, bytes.len()).ok().flatten().as_ref() == Some(&bytes);
    let mut names = (1..u32::MAX).map(|number| file.with_extension(format!("damaged-{number}")));
    let copy = names.find(|name| !name.exists() || is_copy(name)).unwrap_or_default();
    if !copy.exists() {
        write_file(&copy, &bytes).map_err(|problem| failure(problem.message))?;
    }
    Ok(copy)
}
