//! An argument that may be a file's name, `-`, or else the text itself.

use std::ffi::{OsStr, OsString};
use std::io::Cursor;
use std::path::Path;
use std::str::FromStr;

use clap::builder::{OsStringValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};
use slidetab::Board;
use slidetab::text::{Note, ReadError};

use super::failure::{Failure, note};
use super::files::Input;

/// An argument with one of these endings is a file's name, though `boards.in` also spells a board.
const FILE_ENDINGS: [&str; 10] =
    ["txt", "text", "in", "out", "csv", "tsv", "json", "dat", "md", "grid"];

/// Opens an argument. If it is the text itself, messages call it `role`.
pub fn open(argument: &OsStr, role: &str) -> Result<Input, Failure> {
    let path = Path::new(argument);
    let Some(argument) = argument.to_str() else { return Input::open(path) };
    let has_ending = path
        .extension()
        .is_some_and(|found| FILE_ENDINGS.iter().any(|ending| found.eq_ignore_ascii_case(ending)));
    let is_path = ["/", "./", "../"].iter().any(|start| argument.starts_with(start));
    if argument == "-"
        || has_ending
        || (is_path && argument.parse::<Board>().is_err())
        || path.exists()
    {
        return Input::open(path);
    }
    let name = match may_be_a_missing_file(argument) {
        true => format!("{argument}: no such file, and as {role}"),
        false => role.into(),
    };
    Ok(Input { name, reader: Box::new(Cursor::new(argument.to_owned())) })
}

/// Tells the user of a reader's note on the input called `name`.
pub fn show_note(name: &str, remark: &Note) {
    note(format_args!("slidetab: note: {name}: {remark}"));
}

/// Parses a value that may start with a hyphen, as a board may, but is not a mistyped option.
pub fn not_an_option() -> impl TypedValueParser<Value = OsString> {
    OsStringValueParser::new().try_map(|value| {
        let is_option = matches!(value.as_encoded_bytes(), [b'-', b'-', ..] | [b'-', b'a'..=b'z' | b'A'..=b'Z']);
        match is_option && !Path::new(&value).exists() {
            true => Err("there is no such option"),
            false => Ok(value),
        }
    })
}

/// Parses one of `names`, which the help and the shell's completions list.
pub fn one_of<T: FromStr<Err = ReadError> + Clone + Send + Sync + 'static>(
    names: impl IntoIterator<Item = impl Into<PossibleValue>>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

/// Whether an argument reads like a name, though no file has it.
fn may_be_a_missing_file(argument: &str) -> bool {
    has_letters(argument)
        && argument.chars().all(|c| c.is_alphanumeric() || "._-/\\".contains(c))
        && !Path::new(argument).exists()
}

/// Whether an argument is a board of numbers, and so hardly a name.
pub fn is_plainly_a_board(argument: &str) -> bool {
    !has_letters(argument) && argument.parse::<Board>().is_ok()
}

fn has_letters(argument: &str) -> bool {
    argument.contains(|c: char| c.is_alphabetic() && !c.eq_ignore_ascii_case(&'x'))
}

/// Keeps a board that starts with the blank, `-` or `-1`, from being taken for an option.
pub fn shielded(argument: OsString) -> OsString {
    let is_board = |text: &&str| {
        let is_option = text.starts_with("--") || text.starts_with("-o");
        let is_list = text.starts_with("-1 ") || text.starts_with("-1,");
        text.starts_with('-')
            && text.len() > 2
            && !is_option
            && (is_list || text.parse::<Board>().is_ok())
    };
    argument.to_str().filter(is_board).map(|text| format!(" {text}").into()).unwrap_or(argument)
}
