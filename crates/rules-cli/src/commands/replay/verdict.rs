//! What is said of one game. This is the work that the threads share.

use rules_core::ExportError;
use rules_games::{Converted, FileFormat, Found, Remark, Report};
use serde_json::json;

use crate::commands::shared::opening_json;

/// What the user asked of a replay.
pub(super) struct Judge<'a> {
    /// What messages call the input.
    pub(super) name: &'a str,
    pub(super) format: FileFormat,
    pub(super) output: Option<FileFormat>,
    pub(super) json: bool,
    pub(super) strict: bool,
}

/// A game that only has to be counted, printed and copied.
pub(super) struct Verdict {
    pub(super) number: u64,
    pub(super) plies: u64,
    pub(super) is_faulty: bool,
    pub(super) has_warnings: bool,
    /// For standard output.
    pub(super) json: Option<String>,
    /// For standard error.
    pub(super) messages: Vec<String>,
    pub(super) copy: Option<Result<Converted, ExportError>>,
}

impl Judge<'_> {
    pub(super) fn verdict(&self, found: Found<'_>) -> Verdict {
        let number = found.number();
        let (report, copy) = match self.output {
            Some(format) => {
                let (report, copy) = found.convert(format);
                (report, Some(copy))
            }
            None => (found.check(), None),
        };
        let fault = report.error.as_ref().or(report.warnings.first().filter(|_| self.strict));
        Verdict {
            number,
            plies: report.plies,
            is_faulty: fault.is_some(),
            has_warnings: !report.warnings.is_empty(),
            json: if self.json { Some(self.json(number, &report, fault)) } else { None },
            messages: if self.json { Vec::new() } else { self.messages(number, &report) },
            copy: copy.filter(|_| fault.is_none()),
        }
    }

    fn messages(&self, number: u64, report: &Report) -> Vec<String> {
        let message = |remark: &Remark, label: &str| {
            let line = if remark.line() == 0 {
                String::new()
            } else {
                format!(" line {},", remark.line())
            };
            format!("{},{line} game {number}: {label}{}", self.name, remark.message())
        };
        let label = if self.strict { "" } else { "warning: " };
        let warnings = report.warnings.iter().map(|warning| message(warning, label));
        warnings.chain(report.error.iter().map(|error| message(error, ""))).collect()
    }

    fn json(&self, number: u64, report: &Report, fault: Option<&Remark>) -> String {
        let error = fault.map(|fault| json!({ "line": fault.line(), "message": fault.message() }));
        let mut line = json!({
            "game": number, "plies": report.plies, "position": report.position, "error": error,
        });
        let outcome = report.outcome.as_ref();
        let winner = outcome.and_then(|outcome| outcome.winner()).map(|winner| winner.index());
        match self.format {
            FileFormat::Pgn | FileFormat::Pdn => line["result"] = json!(report.result),
            // The first seat has the second column.
            FileFormat::MatchText => line["winner"] = json!(winner.map(|seat| 1 - seat)),
            FileFormat::Saves => line["winner"] = json!(winner),
            _ => {}
        }
        if matches!(self.format, FileFormat::MatchText | FileFormat::Saves) {
            line["points"] = json!(outcome.map(|outcome| outcome.points()));
        }
        line["warnings"] = report.warnings.iter().map(Remark::to_string).collect();
        line["ranks"] = json!(outcome.map(|outcome| outcome.ranks()));
        line["names"] = json!(report.names);
        line["opening"] = opening_json(report.opening);
        line.to_string()
    }
}
