//! Results as the JUnit XML that CI services read: a suite for each file, and a case for each scene or level.

use crate::base::Problem;
use std::collections::BTreeMap;
use std::time::Duration;

const LOADS: &str = "the file loads";

#[derive(Default)]
pub struct Junit {
    suites: BTreeMap<String, Vec<Case>>,
}

pub struct Case {
    pub name: String,
    pub line: u32,
    pub time: Duration,
    pub fault: Option<Fault>,
    pub output: String,
}

pub struct Fault {
    /// `failure` for a scene or a level, and `error` for a file that did not load.
    element: &'static str,
    message: String,
    details: String,
}

impl Fault {
    pub fn failure(problem: &Problem, details: String) -> Fault {
        Fault { element: "failure", message: problem.message.clone(), details }
    }
}

impl Junit {
    pub fn add(&mut self, file: &str, case: Case) {
        self.suites.entry(file.to_owned()).or_default().push(case);
    }

    pub fn add_broken(&mut self, problem: &Problem) {
        // Several files of scenes may require the one that is broken.
        let earlier = self.suites.get(&problem.file).map_or(0, Vec::len);
        let name = if earlier == 0 { LOADS.to_owned() } else { format!("{LOADS} ({})", earlier + 1) };
        let (fault, line) =
            (Fault { element: "error", ..Fault::failure(problem, problem.to_string()) }, problem.line.unwrap_or(1));
        self.add(&problem.file, Case { name, line, time: Duration::ZERO, fault: Some(fault), output: String::new() });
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
        if let Some(Fault { element, message, details }) = &self.fault {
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
