//! How something is laid on the picture: its blend and its shader.

use std::sync::Arc;

use crate::assets::{Files, Named};
use crate::base::Problem;
use crate::sim::world::{Blend, Look, Uniforms};

/// In bytes. Drivers can take minutes over a huge one.
const LONGEST_SHADER: usize = 262_144;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Material {
    pub blend: Blend,
    /// By name, so that an edit of the file shows in all that uses it.
    pub shader: Option<Arc<str>>,
    pub uniforms: Option<Arc<Uniforms>>,
}

impl Material {
    pub fn of(look: &Look) -> Material {
        Material { blend: look.blend, shader: look.shader.clone(), uniforms: look.uniforms.clone() }
    }

    /// Uniforms do nothing without a shader.
    pub fn is_plain(&self) -> bool {
        self.blend == Blend::Normal && self.shader.is_none()
    }
}

/// A fragment shader's file. Only a graphics driver can tell whether it compiles.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Shader {
    pub path: String,
    pub source: String,
}

pub type Shaders = Arc<Named<Shader>>;

impl Shader {
    /// Every shader of a game.
    pub fn load_all(files: &Files) -> Result<Shaders, Problem> {
        let read = |path: &str| {
            let source = files.text(path)?;
            if source.len() > LONGEST_SHADER {
                return Err(Problem::in_file(path, "the shader is over the limit of 256 KiB"));
            }
            Ok(Some(Arc::new(Shader { path: path.to_owned(), source })))
        };
        Named::new("shader", "content/shaders", "frag").add_all(files, &["frag"], read).map(Arc::new)
    }
}
