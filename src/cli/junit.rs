//! Results as the JUnit XML that CI services read: a suite for each file, and a case for each scene.

use crate::base::Problem;
use crate::tools::scene::{Outcome, Scene};
use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

#[derive(Default)]
pub struct Junit {
    suites: BTreeMap<String, Vec<Case>>,
}

struct Case {
    name: String,
    line: u32,
    time: Duration,
    fault: Option<Unreadable>,
    output: String,
}

struct Unreadable {
    /// `failure` for a scene, and `error` for a file that did not load.
    element: &'static str,
    message: String,
    details: String,
}

impl Junit {
    pub fn add(&mut self, scene: &Scene, outcome: &Outcome, time: Duration, details: &str, screenshot: Option<&Path>) {
        let fault = outcome.failure.as_ref().map(|failure| Unreadable {
            element: "failure",
            message: failure.problem.message.clone(),
            details: details.to_owned(),
        });
        // GitLab and Jenkins show a file that the output names in this way.
        let attachment = screenshot.map(|path| format!("[[ATTACHMENT|{}]]\n", path.display())).unwrap_or_default();
        let output = format!("{}{attachment}", outcome.output);
        let case = Case { name: scene.name.clone(), line: scene.line, time, fault, output };
        self.suites.entry(scene.file.clone()).or_default().push(case);
    }

    pub fn add_broken(&mut self, problem: &Problem) {
        let fault =
            Some(Unreadable { element: "error", message: problem.message.clone(), details: problem.to_string() });
        let (name, line) = ("the file loads".to_owned(), problem.line.unwrap_or(1));
        let case = Case { name, line, time: Duration::ZERO, fault, output: String::new() };
        self.suites.entry(problem.file.clone()).or_default().push(case);
    }

    pub fn to_xml(&self) -> String {
        let all = totals(self.suites.values().flatten());
        let mut xml = format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {all}>\n");
        for (file, cases) in &self.suites {
            let file = escaped(file);
            xml += &format!("  <testsuite name=\"{file}\" {}>\n", totals(cases.iter()));
            cases.iter().for_each(|case| xml += &case.to_xml(&file));
            xml += "  </testsuite>\n";
        }
        xml + "</testsuites>\n"
    }
}

impl Case {
    fn to_xml(&self, file: &str) -> String {
        let (name, line, time) = (escaped(&self.name), self.line, self.time.as_secs_f64());
        let mut xml = format!(r#"    <testcase name="{name}" classname="{file}" file="{file}" line="{line}""#);
        xml += &format!(r#" time="{time:.3}">"#);
        if let Some(Unreadable { element, message, details }) = &self.fault {
            xml += &format!(r#"<{element} message="{}">{}</{element}>"#, escaped(message), escaped(details));
        }
        if !self.output.is_empty() {
            xml += &format!("<system-out>{}</system-out>", escaped(&self.output));
        }
        xml + "</testcase>\n"
    }
}

fn totals<'a>(cases: impl Iterator<Item = &'a Case> + Clone) -> String {
    let faults = |element| cases.clone().flat_map(|case| &case.fault).filter(|fault| fault.element == element).count();
    let (tests, failures, errors) = (cases.clone().count(), faults("failure"), faults("error"));
    let time = cases.map(|case| case.time).sum::<Duration>().as_secs_f64();
    format!(r#"tests="{tests}" failures="{failures}" errors="{errors}" time="{time:.3}""#)
}

/// Fit for an attribute or an element.
fn escaped(text: &str) -> String {
    let mut xml = String::new();
    for glyph in text.chars() {
        match glyph {
            '<' | '>' | '&' | '"' | '\t' | '\n' | '\r' => xml += &format!("&#{};", u32::from(glyph)),
            // XML cannot hold these at all.
            ..' ' | '\u{fffe}' | '\u{ffff}' => xml.push(char::REPLACEMENT_CHARACTER),
            _ => xml.push(glyph),
        }
    }
    xml
}
