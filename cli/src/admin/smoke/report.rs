//! What each check found, printed as it comes or as JSON at the end.

use std::{
    io::{Write, stdout},
    process::ExitCode,
};

use serde::Serialize;
use serde_json::json;

use crate::remote::terminal::escaped;

/// What a check saw when it passed, or why it did not.
pub type Checked = Result<String, NotPassed>;

pub enum NotPassed {
    /// Nothing is known to be wrong, but it could not be shown to be right.
    Skipped(String),
    Failed {
        seen: String,
        advice: &'static str,
    },
}

pub fn skipped(why: impl Into<String>) -> NotPassed {
    NotPassed::Skipped(why.into())
}

pub fn failed(seen: impl Into<String>, advice: &'static str) -> NotPassed {
    NotPassed::Failed { seen: seen.into(), advice }
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Outcome {
    Passed,
    Skipped,
    Failed,
}

#[derive(Serialize)]
struct Finding {
    check: &'static str,
    outcome: Outcome,
    detail: String,
    advice: Option<&'static str>,
}

pub struct Report {
    as_json: bool,
    findings: Vec<Finding>,
}

impl Report {
    pub fn new(as_json: bool) -> Self {
        Self { as_json, findings: Vec::new() }
    }

    /// Gives whether the check passed.
    pub fn add(&mut self, check: &'static str, checked: Checked) -> anyhow::Result<bool> {
        let (outcome, label, detail, advice) = match checked {
            Ok(seen) => (Outcome::Passed, "ok", seen, None),
            Err(NotPassed::Skipped(why)) => (Outcome::Skipped, "skipped", why, None),
            Err(NotPassed::Failed { seen, advice }) => {
                (Outcome::Failed, "FAILED", seen, Some(advice))
            }
        };
        if !self.as_json {
            print(&format!("{label:<8} {check:<12} {detail}"))?;
            if let Some(advice) = advice {
                print(&format!("{:<21} {advice}", ""))?;
            }
        }
        self.findings.push(Finding { check, outcome, detail, advice });
        Ok(outcome == Outcome::Passed)
    }

    pub fn finish(self) -> anyhow::Result<ExitCode> {
        let [passed, skipped, failed] = [Outcome::Passed, Outcome::Skipped, Outcome::Failed]
            .map(|outcome| self.findings.iter().filter(|one| one.outcome == outcome).count());
        let text = match self.as_json {
            true => format!("{:#}", json!({"checks": self.findings})),
            false => format!("\n{passed} passed, {skipped} skipped, {failed} failed"),
        };
        text.lines().try_for_each(print)?;
        Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

/// A line may quote whatever answered at the address.
fn print(line: &str) -> std::io::Result<()> {
    writeln!(stdout(), "{}", escaped(line))
}
