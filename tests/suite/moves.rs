//! Moves as people write them.

use slidetab::text::Notation;

#[test]
fn a_notation_has_one_name_in_text_and_in_json() {
    let names: Vec<_> = Notation::ALL.iter().map(Notation::to_string).collect();
    assert_eq!(names, ["blank", "tile", "numbers"]);
    for (&notation, name) in Notation::ALL.iter().zip(names) {
        assert_eq!(name.to_uppercase().parse::<Notation>().unwrap(), notation);
        assert_eq!(serde_json::to_value(notation).unwrap(), name);
        assert_eq!(serde_json::from_value::<Notation>(name.into()).unwrap(), notation);
    }
    let unknown = "tiles".parse::<Notation>().unwrap_err();
    assert_eq!(unknown.to_string(), "\"tiles\" is not blank, tile or numbers");
}
