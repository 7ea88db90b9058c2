//! Why a call has no result, in the package's terms.

use std::fmt::Display;
use std::str::FromStr;

use serde::Serialize;
use slidetab::generate::DistanceError;
use slidetab::text::{Cure, ReadError};
use slidetab::{BoardError, Limit, Unfinished};
use tsify::Tsify;
use wasm_bindgen::JsValue;

/// A plain object, so that it can be sent from the worker whole.
#[derive(Serialize, Tsify)]
pub struct Failure {
    message: String,
    /// What ran out, unless the input was at fault.
    #[tsify(type = r#""time" | "nodes" | "memory""#, optional)]
    limit: Option<Limit>,
    #[tsify(optional)]
    lower_bound: Option<u64>,
}

impl Failure {
    pub fn input(cause: impl Display) -> Self {
        Self { message: cause.to_string(), limit: None, lower_bound: None }
    }

    /// A fault in the argument `name`.
    pub fn at(name: &str, cause: impl Display) -> Self {
        Self::input(format!("{name}: {cause}"))
    }

    /// A fault in the text of the argument `name`.
    pub fn reading(name: &str, error: &ReadError) -> Self {
        let line = error.line().filter(|&line| line > 1);
        let line = line.map(|line| format!("line {line}: ")).unwrap_or_default();
        Self::at(name, line + &with_cure(error.cause(), error.cure()))
    }
}

/// The value of an option that is given by name.
pub fn parsed<T: FromStr<Err: Display>>(
    name: &str,
    text: &Option<String>,
) -> Result<Option<T>, Failure> {
    text.as_deref().map(str::parse).transpose().map_err(|error| Failure::at(name, error))
}

fn with_cure(message: impl Display, cure: Option<Cure>) -> String {
    let advice = match cure {
        Some(Cure::Size) => "give the shape with the option size".into(),
        Some(Cure::Blank(None)) => "the option blank names another token as the blank".into(),
        Some(Cure::Blank(Some(token))) => {
            format!("if it is the blank, give {{ blank: {token:?} }}")
        }
        Some(Cure::Blanks(None)) => "for several blanks, give the option blanks".into(),
        Some(Cure::Blanks(Some(count))) => {
            format!("if there are {count}, give {{ blanks: {count} }}")
        }
        Some(Cure::Notation(notation)) => format!("try {{ notation: \"{notation}\" }}"),
        Some(Cure::Goal) => "for another goal, write it out".into(),
        Some(Cure::Pairs) => "give the start and the goal apart".into(),
        _ => return message.to_string(),
    };
    format!("{message}; {advice}")
}

impl From<BoardError> for Failure {
    fn from(error: BoardError) -> Self {
        Self::input(with_cure(&error, error.cure()))
    }
}

impl From<Limit> for Failure {
    fn from(limit: Limit) -> Self {
        Self { limit: Some(limit), ..Self::input(limit) }
    }
}

impl From<Unfinished> for Failure {
    fn from(error: Unfinished) -> Self {
        Self {
            limit: Some(error.limit),
            lower_bound: Some(error.lower_bound),
            ..Self::input(error)
        }
    }
}

impl From<DistanceError> for Failure {
    fn from(error: DistanceError) -> Self {
        let limit = match error {
            DistanceError::Limit(limit) => Some(limit),
            DistanceError::NotFound(_) => Some(Limit::Time),
            _ => None,
        };
        Self { limit, ..Self::input(error) }
    }
}

impl From<tsify::Error> for Failure {
    fn from(error: tsify::Error) -> Self {
        Self::input(error)
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        failure.into_ts().map_or_else(|_| failure.message.as_str().into(), Into::into)
    }
}
