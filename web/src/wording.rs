//! The library's errors in the page's terms.

use std::fmt::Display;

use slidetab::text::Cure;

/// A message of the library's, followed by its cure if the page has a field for that.
pub fn with_cure(message: impl Display, cure: Option<Cure>) -> String {
    let advice = match cure {
        Some(Cure::Size) => "put spaces between the cells, and mark the rows with /".into(),
        Some(Cure::Blanks(None)) => "for several blanks, set Blanks".into(),
        Some(Cure::Blanks(Some(count))) => format!("if there are {count}, set Blanks to {count}"),
        Some(Cure::Goal) => "for another goal, write board B out".into(),
        Some(Cure::Pairs) => "give the start as board A and the goal as board B".into(),
        _ => return message.to_string(),
    };
    format!("{message}; {advice}")
}
