//! The things of one kind that a folder holds, each named by its path there without the extension.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Files, paths};
use crate::base::{Problem, spelling};

#[derive(Debug)]
pub struct Named<T> {
    what: &'static str,
    folder: &'static str,
    usual_extension: &'static str,
    items: Arc<BTreeMap<Arc<str>, Arc<T>>>,
    /// The files and the extensions that were searched, to explain a name that is not found.
    files: Files,
    extensions: Vec<String>,
}

impl<T> Named<T> {
    /// `what` is what messages call one of them.
    pub fn new(what: &'static str, folder: &'static str, usual_extension: &'static str) -> Named<T> {
        Named { what, folder, usual_extension, items: Arc::default(), files: Files::default(), extensions: Vec::new() }
    }

    /// Adds the files below its folder that have one of `extensions` and a name not taken by an earlier call.
    /// `read` gives None for a file that turns out to be something else.
    pub fn add_all(
        mut self,
        files: &Files,
        extensions: &[&str],
        read: impl Fn(&str) -> Result<Option<Arc<T>>, Problem>,
    ) -> Result<Named<T>, Problem> {
        let (folder, mut sources) = (self.folder, BTreeMap::new());
        self.files = files.clone();
        self.extensions.extend(extensions.iter().map(|&extension| extension.to_owned()));
        for path in extensions.iter().flat_map(|extension| files.list(folder, extension)) {
            let name: Arc<str> = paths::without_extension(&path[folder.len() + 1..]).into();
            if self.items.contains_key(&name) && !sources.contains_key(&name) {
                continue;
            }
            let Some(item) = read(&path)? else { continue };
            if let Some(other) = sources.insert(Arc::clone(&name), path.clone()) {
                let message =
                    format!("the {} \"{name}\" is both this file and {other}: rename or remove one", self.what);
                return Err(Problem::in_file(&path, message));
            }
            Arc::make_mut(&mut self.items).insert(name, item);
        }
        Ok(self)
    }

    pub fn get(&self, name: &str) -> Option<&Arc<T>> {
        self.items.get(name)
    }

    /// Like [`Named::get`], with the nearest spelling for a name that is not there.
    pub fn find(&self, name: &str) -> Result<&Arc<T>, String> {
        self.get(name).ok_or_else(|| {
            let Named { what, folder, usual_extension, items, files, extensions } = self;
            let is_unread = |path: &String| !extensions.contains(&paths::extension(path));
            let usual = format!("{folder}/{name}.{usual_extension}");
            if let Some(path) = files.namesakes(&usual).into_iter().find(is_unread) {
                let formats = extensions.join(", ");
                return format!(
                    "unknown {what} \"{name}\": {path} is in a format that Ledge does not read (use {formats})"
                );
            }
            let bare = Some(paths::without_extension(name).to_owned()).filter(|bare| items.contains_key(&**bare));
            match bare.or_else(|| spelling::nearest(name, items.keys())) {
                Some(other) => format!("unknown {what} \"{name}\" (did you mean \"{other}\"?)"),
                None => format!("unknown {what} \"{name}\": there is no {usual}"),
            }
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Arc<str>, &Arc<T>)> {
        self.items.iter()
    }
}

impl<T> Clone for Named<T> {
    fn clone(&self) -> Named<T> {
        Named {
            items: Arc::clone(&self.items),
            files: self.files.clone(),
            extensions: self.extensions.clone(),
            ..*self
        }
    }
}
