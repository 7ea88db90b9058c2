//! The library's advice names the command's flags. The page has fields instead.

/// In order: the library's phrase, and the page's.
const PHRASES: [(&str, &str); 5] = [
    ("if another tile is the blank, name it with --blank, and if there are", "if there are"),
    ("; if another tile is the blank, name it with --blank", ""),
    ("give --blanks ", "set Blanks to "),
    ("give --blanks", "set Blanks"),
    ("say which with --size", "mark the rows with /"),
];

/// The message in the page's terms. A clause on a flag for which there is no field is left out.
pub fn without_flags(message: &str) -> String {
    // What the user wrote is in quotation marks, and comes before the advice.
    let (quoting, own) = message.split_at(message.rfind('"').unwrap_or(0));
    let mut own = PHRASES.iter().fold(own.to_owned(), |text, (old, new)| text.replace(old, new));
    if let Some(flag) = own.find(" --") {
        own.truncate(own[..flag].rfind([';', ',']).unwrap_or(flag));
    }
    format!("{quoting}{own}")
}
