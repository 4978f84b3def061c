//! Ledge and its packs on Windows, as far as Wine is Windows. `.ci/windows` builds the runtime, then runs these.

mod commands;
mod packs;

use crate::pack_windows::VERSION;
use crate::support::{Run, repository};
use crate::window::desk::Display;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

fn from_ci(variable: &str) -> PathBuf {
    std::env::var_os(variable).unwrap_or_else(|| panic!("{variable} is not set: run .ci/windows")).into()
}

fn ledge_exe() -> PathBuf {
    from_ci("LEDGE_RUNTIMES").join(VERSION).join("windows/ledge.exe")
}

/// Wine on a display of its own. All of a prefix's programs share one desktop, so the tests take turns.
struct Wine {
    display: Display,
    prefix: PathBuf,
    _turn: MutexGuard<'static, ()>,
}

impl Wine {
    fn start() -> Wine {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let wine = Wine { display: Display::start(), prefix: from_ci("LEDGE_WINEPREFIX"), _turn };
        wine.end_programs();
        wine
    }

    /// A Windows program, left to choose its own video driver, renderer and folder for saves.
    fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = self.display.command(repository().join("tools/wine"), &self.prefix);
        for variable in ["SDL_VIDEODRIVER", "SDL_RENDER_DRIVER", "SDL_FRAMEBUFFER_ACCELERATION", "LEDGE_DATA_DIR"] {
            command.env_remove(variable);
        }
        command.arg(program.as_ref());
        command
    }

    /// Runs `ledge.exe ARGS...` in `folder`.
    fn ledge(&self, folder: &Path, args: &[&str]) -> Run {
        Run::of(self.command(ledge_exe()).args(args).current_dir(folder))
    }

    /// What an X program prints.
    fn ask(&self, program: &str, args: &[&str]) -> String {
        Run::of(self.display.command(program, &self.prefix).args(args)).stdout
    }

    /// The id and title of each window that shows.
    fn windows(&self) -> Vec<(String, String)> {
        let ids = self.ask("xdotool", &["search", "--onlyvisible", "--name", "."]);
        ids.lines().map(|id| (id.to_owned(), self.ask("xdotool", &["getwindowname", id]).trim().to_owned())).collect()
    }

    /// Keeps a picture of the screen in `target/tmp/wine/`, for people to look at.
    fn screenshot(&self, name: &str) {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("wine");
        std::fs::create_dir_all(&folder).unwrap();
        self.ask("import", &["-window", "root", folder.join(format!("{name}.png")).to_str().unwrap()]);
    }

    fn end_programs(&self) {
        for order in ["--kill", "--wait"] {
            Command::new("wineserver").arg(order).env("WINEPREFIX", &self.prefix).status().unwrap();
        }
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        self.end_programs();
    }
}
