//! What is wrong with a game, and where.

use std::fmt;

/// An error or a warning for the game's maker. It prints as `file:line:column: message`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    /// Relative to the game's folder, with forward slashes; empty when no file is to blame.
    pub file: String,
    pub line: Option<u32>,
    pub column: Option<u32>,
    pub message: String,
    /// The calls that led to a script's error, one a line.
    pub traceback: String,
    /// The file's text as it was, if the code at fault is from before an edit.
    pub old_source: Option<Box<str>>,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Problem {
        Problem { message: message.into(), ..Problem::default() }
    }

    pub fn in_file(file: &str, message: impl Into<String>) -> Problem {
        Problem { file: file.to_owned(), ..Problem::new(message) }
    }

    /// Lines count from 1.
    pub fn at_line(self, line: usize) -> Problem {
        Problem { line: u32::try_from(line).ok(), ..self }
    }

    /// Columns count characters from 1.
    pub fn at_column(self, column: usize) -> Problem {
        Problem { column: u32::try_from(column).ok(), ..self }
    }

    /// Another message about the same place.
    pub fn saying(&self, message: impl Into<String>) -> Problem {
        Problem { message: message.into(), ..self.clone() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.file.is_empty() {
            f.write_str(&self.file)?;
            for number in [self.line, self.column].into_iter().flatten() {
                write!(f, ":{number}")?;
            }
            f.write_str(": ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}
