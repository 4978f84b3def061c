//! A YAML level's `tiles` and `objects`: what the things in an editor's map mean.

use super::{Layer, Map, Traits, guess};
use crate::assets::{Node, Value};
use crate::base::{Data, Problem, spelling};
use crate::level::legend::{Entry, Legend, TileSpec};
use std::borrow::Cow;
use std::collections::BTreeSet;

const CONDITIONS: [&str; 5] = ["layer", "class", "property", "value", "shapes"];

#[derive(Default)]
pub struct Rules {
    /// With none, terrain is guessed from names.
    tiles: Option<Vec<Rule>>,
    /// By class, name or layer. None, written `false`, means that those objects are ignored.
    objects: Vec<(String, Option<Entry>)>,
    /// Whether they are for several maps, each of which may lack a layer that others have.
    is_shared: bool,
}

/// Each condition holds if it is empty or any of its names fits.
struct Rule {
    layers: Vec<String>,
    classes: Vec<String>,
    properties: Vec<String>,
    /// The values wanted of `properties`. With no properties, the tile's number or IntGrid value.
    values: Vec<String>,
    /// True takes only tiles with shapes of their own. False takes any, and ignores those shapes.
    shapes: Option<bool>,
    spec: TileSpec,
    origin: Problem,
}

/// What a tile or an object becomes in the terrain, by a written rule or by a guess.
pub struct TileRule<'a> {
    pub spec: Cow<'a, TileSpec>,
    pub uses_own_shapes: bool,
}

pub fn same_name(a: &str, b: &str) -> bool {
    a.trim().chars().flat_map(char::to_lowercase).eq(b.trim().chars().flat_map(char::to_lowercase))
}

fn any_named<'a>(wanted: &[String], names: impl IntoIterator<Item = &'a String>) -> bool {
    wanted.is_empty() || names.into_iter().any(|name| wanted.iter().any(|other| same_name(name, other)))
}

fn absent(name: &str, known: &BTreeSet<&String>) -> bool {
    !known.iter().any(|other| same_name(name, other))
}

impl Rules {
    pub fn read(root: &Node, legend: &Legend, types: &[String]) -> Result<Rules, Problem> {
        let tiles = root
            .get("tiles")
            .map(|tiles| tiles.items().iter().map(|rule| Rule::read(rule, legend.api)).collect())
            .transpose()?;
        let mut objects = Vec::new();
        for (key, node) in root.pairs_of("objects")? {
            let glyph = node.text("").ok().filter(|name| !types.contains(name)).and_then(|name| legend.get(&name));
            let entry = match (&node.value, glyph) {
                (Value::Scalar(Data::Bool(false)), _) => None,
                (_, Some(entry)) => Some(entry.clone()),
                _ => Some(Entry::read(node, legend.api)?),
            };
            entry.iter().flat_map(|entry| &entry.spawn).try_for_each(|spawn| spawn.check(types))?;
            objects.push((key.key().to_owned(), entry));
        }
        Ok(Rules { tiles, objects, is_shared: false })
    }

    /// For several maps. Call [`Rules::check_layers`] with the layers of them all.
    pub fn shared(self) -> Rules {
        Rules { is_shared: true, ..self }
    }

    pub fn check_layers(&self, layers: &BTreeSet<&String>) -> Result<(), Problem> {
        for rule in self.tiles.iter().flatten() {
            if let Some(name) = rule.layers.iter().find(|name| absent(name, layers)) {
                return Err(rule.origin.saying(spelling::unknown("layer", name, layers)));
            }
        }
        Ok(())
    }

    pub fn guesses(&self) -> bool {
        self.tiles.is_none()
    }

    /// Whether `tiles` is an empty list, as for a title screen.
    pub fn wants_no_terrain(&self) -> bool {
        self.tiles.as_ref().is_some_and(Vec::is_empty)
    }

    /// What `objects` says of a class, a name or a layer.
    pub fn object(&self, name: &str) -> Option<Option<&Entry>> {
        let exact = self.objects.iter().find(|(key, _)| key == name);
        exact.or_else(|| self.objects.iter().find(|(key, _)| same_name(key, name))).map(|(_, entry)| entry.as_ref())
    }

    pub fn tile_rule(&self, layer: &Layer, traits: &Traits, has_shapes: bool) -> Option<TileRule<'_>> {
        let Some(rules) = &self.tiles else {
            let kind = guess::kind(layer, traits, has_shapes)?;
            return Some(TileRule { spec: Cow::Owned(TileSpec::of_kind(kind)), uses_own_shapes: true });
        };
        let rule = rules.iter().find(|rule| rule.fits(layer, traits, has_shapes))?;
        Some(TileRule { spec: Cow::Borrowed(&rule.spec), uses_own_shapes: rule.shapes != Some(false) })
    }

    /// A rule for a layer that is not there is an error. Other names may just be unused in this level: they get a
    /// warning if they look misspelt.
    pub fn check(&self, map: &Map) -> Result<Vec<Problem>, Problem> {
        let objects = map.layers.iter().flat_map(Layer::objects).map(|object| &object.traits);
        let traits = || map.tiles.iter().map(|tile| &tile.traits).chain(objects.clone());
        let properties = traits().map(|traits| &traits.properties).chain(map.layers.iter().map(|l| &l.properties));
        let properties: BTreeSet<&String> = properties.flatten().map(|(name, _)| name).collect();
        let layers: BTreeSet<&String> = map.layers.iter().flat_map(|layer| &layer.names).collect();
        let classes: BTreeSet<&String> = traits().flat_map(|traits| &traits.classes).collect();
        let values: BTreeSet<&String> = traits().flat_map(|traits| &traits.values).collect();

        if !self.is_shared {
            self.check_layers(&layers)?;
        }
        let mut warnings = Vec::new();
        for rule in self.tiles.iter().flatten() {
            let own_values = if rule.properties.is_empty() { &rule.values[..] } else { &[] };
            for (what, names, known) in [
                ("class", &rule.classes[..], &classes),
                ("property", &rule.properties, &properties),
                ("value", own_values, &values),
            ] {
                let words = names.iter().filter(|name| absent(name, known) && name.parse::<u32>().is_err());
                let misspelt = words.filter(|name| spelling::nearest(name, known).is_some());
                warnings.extend(misspelt.map(|name| rule.origin.saying(spelling::unknown(what, name, known))));
            }
        }
        Ok(warnings)
    }
}

impl Rule {
    fn read(node: &Node, api: u32) -> Result<Rule, Problem> {
        let spec = TileSpec::read(node, &CONDITIONS, api)?;
        // Any other key is a field, so a misspelt condition would quietly make the rule fit everything.
        for (key, _) in node.pairs("a rule")?.iter().filter(|(key, _)| !CONDITIONS.contains(&key.key())) {
            let plural = |name: &str| key.key() == name.replace('y', "ie") + "s" || key.key() == format!("{name}es");
            if let Some(name) = CONDITIONS.iter().find(|name| spelling::slips(name, key.key()) <= 1 || plural(name)) {
                return Err(key.problem(format!("unknown key \"{}\" (did you mean \"{name}\"?)", key.key())));
            }
        }
        let names =
            |key| -> Result<Vec<String>, Problem> { node.items_of(key).iter().map(|item| item.text(key)).collect() };
        Ok(Rule {
            layers: names("layer")?,
            classes: names("class")?,
            properties: names("property")?,
            values: names("value")?,
            shapes: node.get("shapes").map(|shapes| shapes.flag("shapes")).transpose()?,
            spec,
            origin: node.problem(""),
        })
    }

    fn fits(&self, layer: &Layer, traits: &Traits, has_shapes: bool) -> bool {
        let holds = |wanted: &String| {
            let mut properties = traits.properties.iter().chain(&layer.properties);
            properties.find(|(name, _)| same_name(name, wanted)).is_some_and(|(_, value)| match &self.values[..] {
                [] => guess::is_true(value),
                values => Node::from_data(value).text("").is_ok_and(|text| any_named(values, [&text])),
            })
        };
        // A parallax layer is not drawn where its cells are, so only a rule that names the layer makes it terrain.
        (if self.layers.is_empty() { !layer.has_parallax() } else { any_named(&self.layers, &layer.names) })
            && !(layer.is_auto_tiles && self.classes.is_empty() && self.properties.is_empty())
            && any_named(&self.classes, &traits.classes)
            && (has_shapes || self.shapes != Some(true))
            && if self.properties.is_empty() {
                any_named(&self.values, &traits.values)
            } else {
                self.properties.iter().any(holds)
            }
    }
}
