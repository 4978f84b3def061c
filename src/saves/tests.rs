use std::fs;

use super::*;

/// A folder, as a game that has opened it sees it.
#[derive(Default)]
struct Store {
    disk: Disk,
    saves: Saves,
    warnings: Vec<Problem>,
}

impl Store {
    fn open(folder: &Path) -> Store {
        let mut warnings = Vec::new();
        let (disk, saves) = Disk::open(folder, &mut warnings);
        Store { disk, saves, warnings }
    }

    fn put(&mut self, name: &str, data: Option<&Data>) -> Result<(), String> {
        self.disk.write(
            &mut self.saves,
            name,
            data.map(|data| Saved { data: data.clone(), time: 7 }).as_ref(),
            &mut self.warnings,
        )
    }
}

fn coins(count: i64) -> Data {
    Data::Map(vec![(Data::Text("coins".into()), Data::Integer(count))])
}

#[test]
fn saves_of_any_name_outlive_the_store_and_stay_in_its_folder() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("game");
    let names = ["../up", "Ann", "ann", "gone", "Женя 100%"];
    let mut store = Store::open(&folder);
    for (count, name) in (0..).zip(names) {
        store.put(name, Some(&coins(count))).unwrap();
    }
    store.put("gone", None).unwrap();
    assert_eq!(store.saves.len(), 4);
    assert_eq!(Store::open(&folder).saves, store.saves);
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 1);
}

#[test]
fn a_damaged_save_is_reported_and_copied_before_it_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.json"), "{ \"format\": \"ledge sa").unwrap();
    let mut store = Store::open(folder.path());
    assert!(matches!(store.saves["a"], Err(Unreadable::Damaged(_))));
    store.put("a", Some(&coins(1))).unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("a.damaged-1")).unwrap(), "{ \"format\": \"ledge sa");
    let warnings = store.warnings;
    assert!(warnings[0].message.contains("a.json: the save is damaged") && warnings[1].message.contains("a.damaged-1"));
}

#[test]
fn a_newer_format_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.json"), r#"{ "format": "ledge save", "version": 2 }"#).unwrap();
    let mut store = Store::open(folder.path());
    assert!(store.put("a", Some(&coins(1))).unwrap_err().contains("newer Ledge (format 2)"));
    assert!(store.put("a", None).is_err());
    assert_eq!(Store::open(folder.path()).saves["a"], Err(Unreadable::Newer(2)));
}

#[test]
fn what_could_not_be_read_back_is_not_written() {
    let deep = (0..200).fold(coins(1), |inner, _| Data::List(vec![inner]));
    assert!(Store::default().put("a", Some(&deep)).unwrap_err().contains("nested too deeply"));
}
