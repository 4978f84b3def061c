use super::*;

const GAME: (&str, &str) = ("game.yaml", "legend:\n  P: player\n  G: ghost\n");

fn yaml_level(text: &str) -> Level {
    load_a(&[GAME, ("levels/a.yaml", text)]).unwrap()
}

#[test]
fn a_text_file_is_a_map_however_it_was_saved() {
    for text in [".P\n#-/\\~", "\u{FEFF}.P  \r\n#-/\\~   \r\n\r\n", "\n P\n#-/\\~\n \n"] {
        let level = load_a(&[GAME, ("levels/a.TXT", text)]).unwrap();
        assert_eq!((sketch(&level), placed(&level)), (".....|#-//~".into(), vec!["1,0 player 20 8".into()]));
    }
}

#[test]
fn a_legend_gives_tiles_entities_and_both() {
    let level = yaml_level(
        "map: |\n  1~❤️f\nlegend:\n  1: { tile: solid, ice: true }\n  ~: { tile: slope, left: 0, right: 8 }\n  \
         ❤️: { entity: coin, align: top, worth: 5 }\n  f: { entity: coin, tile: water }\n",
    );
    assert_eq!(sketch(&level), "#/.~");
    assert_eq!(placed(&level), ["2,0 coin 36 0", "3,0 coin 52 8"]);
    assert_eq!(level.placements[0].fields, fields("worth: 5"));
    assert_eq!(level.tile_for('1', Point::default()).unwrap().fields, fields("ice: true"));
    assert_eq!(level.tile_for('.', Point::default()).unwrap(), Tile::default());
    assert!(level.tile_for('P', Point::default()).unwrap_err().contains("not a tile"));
}

#[test]
fn a_top_row_that_starts_with_spaces_loses_no_rows() {
    assert_eq!(sketch(&yaml_level("map: |\n    P\n  ####\n  ####\nfields: {}\n")), "....|####|####");
}

#[test]
fn listed_entities_keep_their_keys_when_others_are_added() {
    let entries = "  - { entity: coin, x: 4, y: 5.5 }\n  - { entity: coin, x: 4, y: 5.5, align: bottom }\n";
    let before = placed(&yaml_level(&format!("entities:\n{entries}")));
    assert_eq!(before, ["coin@4,5.5 coin 4 5.5", "coin@4,5.5#2 coin 0 -2.5"]);
    assert_eq!(placed(&yaml_level(&format!("entities:\n  - {{ entity: door }}\n{entries}")))[1..], before);
}

#[test]
fn an_inline_map_loses_its_indent() {
    let legend = Data::List(vec![Data::Text("coin".into())]);
    let level = inline("\n\t  1\n\n\t ##\n\t", &legend, &Settings::default(), &types()).unwrap();
    assert_eq!((sketch(&level), placed(&level)), ("..|..|##".into(), vec!["1,0 coin 20 8".into()]));
    let problem = inline("#@#", &Data::Nil, &Settings::default(), &[]).unwrap_err();
    assert_eq!(problem.to_string(), "line 1, column 2 of the map: unknown glyph \"@\": add it to the legend");
}

#[test]
fn mistakes_are_named_with_their_place() {
    for (text, wanted) in [
        ("fields: {}\nmap: |\n\n  ###\n  #.@\n", ":5:5: unknown glyph \"@\""),
        ("map: |\n  #p\n", ":2:4: unknown glyph \"p\" (did you mean \"P\"?)"),
        ("map: |\n  #\t#\n", ":2:4: the map has a tab"),
        ("map: |\n  #\u{A0}#\n", "(U+00A0)"),
        ("map: |\n  .G\n", "content/game.yaml:3: unknown type \"ghost\""),
        ("map: .\nlegend:\n  c: cion\n", ":3: unknown type \"cion\" (did you mean \"coin\"?)"),
        ("map: .\nlegend:\n  c: soild\n", ":3: unknown type \"soild\" (did you mean \"solid\"?)"),
        ("map: .\nlegend:\n  c: { entiy: coin }\n", ":3: unknown key \"entiy\" (did you mean \"entity\"?)"),
        ("map: .\nlegend:\n  ab: coin\n", ":3: a glyph is one character"),
        ("map: s\nlegend:\n  s: { tile: slope, left: 0, right: 17 }\n", ":3: a slope's heights go from 0 to 16"),
        ("map: .\n\nlegned: {}\n", ":3: unknown key \"legned\" (did you mean \"legend\"?)"),
        ("map:\n  ...\n  ...\n", "write \"map: |\""),
        ("entities:\n  - { entity: coin }\n  - { entity: coin, x: 1e9 }\n", ":3: x must be within"),
        ("", "a level needs"),
    ] {
        let problem = problem(&[GAME, ("levels/a.yaml", text)]);
        assert!(problem.contains(wanted), "{text:?} gave {problem}");
    }
}

#[test]
fn an_unquoted_hash_in_a_legend_gets_a_warning() {
    assert_eq!(yaml_level("map: .\nlegend:\n  #: water\n").warnings[0].line, Some(3));
}

#[test]
fn a_map_too_large_is_refused_before_it_is_made() {
    let text = format!("{}\n{}", "#".repeat(5000), "#\n".repeat(5000));
    assert!(problem(&[("levels/a.txt", &text)]).contains("16,000,000 cells"));
}

#[test]
fn a_large_entry_cannot_be_placed_without_end() {
    let (row, note) = ("c".repeat(100_000), "x".repeat(1 << 20));
    let text = format!("map: {row}\nlegend:\n  c: {{ entity: coin, note: {note} }}");
    assert!(problem(&[("levels/a.yaml", &text)]).contains("over the limit of 512 MiB"));
}

#[test]
fn names_come_from_paths_and_must_be_unambiguous() {
    let content = [("levels/a.txt", "#"), ("levels/a.yml", "map: ."), ("levels/w/b.txt", "#"), ("levels/c.png", "")];
    assert_eq!(names(&game(&content)), ["a", "w/b"]);
    assert!(problem(&content).contains("is both this file and content/levels/a.yml"));
    assert_eq!(problem(&[("levels/A.txt", "#")]), "unknown level \"a\" (did you mean \"A\"?)");
}

#[test]
fn data_files_are_found_by_name() {
    let files = game(&[("data/foes/crab.YML", "speed: 3"), ("data/empty.yaml", "")]);
    assert_eq!(data(&files, "foes/crab").unwrap().0, Data::Map(vec![(Data::Text("speed".into()), Data::Integer(3))]));
    assert_eq!(data(&files, "empty").unwrap().0, Data::Map(Vec::new()));
    assert!(data(&files, "emty").unwrap_err().message.contains("did you mean \"empty\""));
}

#[test]
fn an_empty_map_gets_a_warning() {
    for file in [("levels/a.txt", ""), ("levels/a.txt", "\u{FEFF} \r\n\n"), ("levels/a.yaml", "map: |\nfields: {}")] {
        assert!(warnings(&load_a(&[file]).unwrap()).contains("the map is empty"), "{file:?}");
    }
    assert!(inline("", &Data::Nil, &Settings::default(), &[]).unwrap().warnings.is_empty());
}

#[test]
fn a_name_needs_no_quotes_and_a_field_does() {
    let level = yaml_level(
        "map: [011, 010]\nlegend:\n  0: { entity: coin, clip: off }\n  1: { tile: solid, ice: no }\nfields: { level: 02 }",
    );
    assert_eq!(level.warnings.iter().map(|warning| warning.line).collect::<Vec<_>>(), [Some(4), Some(5)]);
}

#[test]
fn a_comment_in_an_editors_json_is_named() {
    for path in ["levels/a.tmj", "levels/a.ldtk"] {
        for text in ["\n// why\n{}", "{\n  /* why */ }", "{ \"a\": [\n1, # why\n2] }"] {
            assert_eq!(problem(&[(path, text)]), format!("content/{path}:2: JSON has no comments: remove this one"));
        }
    }
}
