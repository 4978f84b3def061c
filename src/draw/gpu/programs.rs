//! Compiling the renderer's own shaders and the game's, and saying what is wrong with those.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::device::{Device, Program, Uniform};
use crate::base::{Problem, spelling};
use crate::draw::{Shader, Shaders};
use crate::sim::world::Uniforms;

const PAINT: &str = include_str!("paint.glsl");
const EFFECT: &str = "vec4 effect(vec2 uv)";

/// What there is to tell about a game's shaders.
#[derive(Debug, Default)]
pub struct ShaderNews {
    /// An error that still holds, old or new.
    pub broken: Option<Problem>,
    // Those found since the last call of `take_news`.
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

struct Compiled {
    shader: Arc<Shader>,
    error: Option<Problem>,
    /// The last version of the shader that compiled.
    program: Option<Program>,
    /// The uniforms that have been checked, so that each is warned of only once.
    checked: BTreeSet<String>,
}

pub struct Programs {
    pub paint: Program,
    pub lamp: Program,
    pub lit: Program,
    /// Whether to compile as a browser would.
    pub as_webgl: bool,
    games: BTreeMap<Arc<str>, Compiled>,
    last_seen: Option<Shaders>,
    news: ShaderNews,
}

fn compile(device: &Device, as_webgl: bool, fragment: &str) -> Result<Program, String> {
    let version = if as_webgl { "300 es" } else { "330 core" };
    let source = |passed: &str, own: &str| {
        format!("#version {version}\n#define LEDGE_PASSED {passed}\n{}{own}", include_str!("shared.glsl"))
    };
    device.program(&source("out", include_str!("quad.glsl")), &source("in", fragment))
}

impl Programs {
    pub fn new(device: &Device) -> Result<Programs, String> {
        let as_webgl = device.is_webgl();
        let own =
            |source| compile(device, as_webgl, source).map_err(|log| format!("the driver refuses a shader: {log}"));
        let (paint, lamp, lit) = (own(PAINT)?, own(include_str!("lamp.glsl"))?, own(include_str!("lit.glsl"))?);
        Ok(Programs {
            paint,
            lamp,
            lit,
            as_webgl,
            games: BTreeMap::new(),
            last_seen: None,
            news: ShaderNews::default(),
        })
    }

    /// Compiles those of `shaders` that are new or have changed. One that fails keeps the program that it had.
    pub fn follow(&mut self, device: &Device, shaders: &Shaders) {
        if self.last_seen.replace(shaders.clone()).is_some_and(|last| Arc::ptr_eq(&last, shaders)) {
            return;
        }
        self.games.retain(|name, _| shaders.get(name).is_some());
        for (name, shader) in shaders.iter() {
            if self.games.get(name).is_some_and(|old| old.shader == *shader) {
                continue;
            }
            let source = format!("#define LEDGE_EFFECT\n{PAINT}#line 1\n{}\n", shader.source);
            let (program, error) = match compile(device, self.as_webgl, &source) {
                Ok(program) => (Some(program), None),
                Err(log) => (self.games.remove(name).and_then(|old| old.program), Some(explain(shader, &log))),
            };
            self.news.errors.extend(error.clone());
            self.games
                .insert(name.clone(), Compiled { shader: shader.clone(), error, program, checked: BTreeSet::new() });
        }
    }

    /// The program of a game's shader, if it has ever compiled. Otherwise the plain one.
    pub fn find(&self, name: Option<&str>) -> &Program {
        name.and_then(|name| self.games.get(name)?.program.as_ref()).unwrap_or(&self.paint)
    }

    /// Warns, once for each name, of uniforms that do not suit the shader.
    pub fn check(&mut self, name: &str, uniforms: &Uniforms) {
        let Some(Compiled { shader, error: None, program: Some(program), checked }) = self.games.get_mut(name) else {
            return;
        };
        for (name, numbers) in &uniforms.values {
            if checked.contains(name) {
                continue;
            }
            checked.insert(name.clone());
            let slip = match program.uniforms.iter().find(|uniform| uniform.name == *name) {
                // A colour may leave out its alpha, or have one too many.
                Some(Uniform { length, .. }) if numbers.len().min(3) != *length.min(&3) => {
                    format!("the uniform \"{name}\" takes {length} of the numbers, and is given {}", numbers.len())
                }
                // A compiler drops a uniform that is not used.
                None if !words(&shader.source).any(|word| word == name) => spelling::unknown(
                    "uniform",
                    name,
                    program.uniforms.iter().map(|it| &it.name).filter(|it| !it.starts_with("ledge_")),
                ),
                _ => continue,
            };
            self.news.warnings.push(Problem::in_file(&shader.path, slip));
        }
    }

    pub fn take_news(&mut self) -> ShaderNews {
        let broken = self.games.values().find_map(|compiled| compiled.error.clone());
        ShaderNews { broken, ..std::mem::take(&mut self.news) }
    }
}

fn words(source: &str) -> impl Iterator<Item = &str> {
    source.split(|glyph: char| !glyph.is_ascii_alphanumeric() && glyph != '_')
}

/// The first error in a compiler's `log`.
fn explain(shader: &Shader, log: &str) -> Problem {
    let lines = || log.lines().map(|line| line.trim_matches(['\0', ' '])).filter(|line| !line.is_empty());
    let first = lines().find(|line| line.to_lowercase().contains("error")).or(lines().next());
    let first = first.unwrap_or("the shader does not compile");
    let last_line = shader.source.lines().count().max(1);
    match lines().filter(|line| !line.to_lowercase().contains("warning")).find_map(placed) {
        _ if !words(&shader.source).any(|word| word == "effect") => {
            Problem::in_file(&shader.path, format!("a shader needs the function {EFFECT}, and has no main or #version"))
        }
        Some((line, message)) => Problem::in_file(&shader.path, message).at_line(line.min(last_line)),
        None => Problem::in_file(&shader.path, format!("{first} (a shader's function is {EFFECT})")),
    }
}

/// The line and the message of `0:7(3): error: ...` (Mesa), `0(7) : error C0000: ...` (NVIDIA) or `ERROR: 0:7: ...`.
fn placed(line: &str) -> Option<(usize, &str)> {
    let rest = line.trim_start_matches("ERROR: ").strip_prefix('0')?.strip_prefix([':', '('])?;
    let (number, rest) = rest.split_at(rest.find(|glyph: char| !glyph.is_ascii_digit())?);
    Some((number.parse().ok()?, rest.split_once(": ")?.1.trim_start_matches("error: ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_makers_log_gives_the_line_of_its_first_error() {
        let shader = Shader { path: "a.frag".into(), source: "\n\n\neffect\n".into() };
        for (log, wanted) in [
            (
                "0:1(2): warning: unused\n0:3(10): error: `x' undeclared\n0:4(1): error: more",
                "a.frag:3: `x' undeclared",
            ),
            ("0(3) : error C1008: undefined variable \"x\"", "a.frag:3: error C1008: undefined variable \"x\""),
            ("Failed with errors:\nERROR: 0:3: 'x' : undeclared\n\0", "a.frag:3: 'x' : undeclared"),
            ("0:6(1): error: unexpected end of file", "a.frag:4: unexpected end of file"),
            (
                "error: unresolved `effect'",
                "a.frag: error: unresolved `effect' (a shader's function is vec4 effect(vec2 uv))",
            ),
        ] {
            assert_eq!(explain(&shader, log).to_string(), wanted);
        }
    }
}
