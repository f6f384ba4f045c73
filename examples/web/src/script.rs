//! Taking the comments out of a script or a style sheet. With the types, they are a third of it.

/// The text without its indentation, and without the lines that hold only a comment.
///
/// It does not read the language, so a string must not run over several lines.
pub(crate) fn without_comments(text: &str) -> String {
    let mut kept = String::new();
    let mut is_in_comment = false;
    for mut line in text.lines().map(str::trim) {
        if is_in_comment || line.starts_with("/*") {
            let rest = line.split_once("*/").map(|(_, rest)| rest.trim_start());
            is_in_comment = rest.is_none();
            line = rest.unwrap_or_default();
        }
        if !line.is_empty() && !line.starts_with("//") {
            kept += line;
            kept.push('\n');
        }
    }
    kept
}

#[test]
fn code_beside_a_comment_is_kept() {
    let script =
        "// One.\n/**\n * Two.\n */\nf(\n  /** @type {T} */ a,\n\n  'b//c' * d, /* e */\n);";
    assert_eq!(without_comments(script), "f(\na,\n'b//c' * d, /* e */\n);\n");
}
