//! A graded sheet opens as the original did, and none of its text runs as a formula.

use proptest::prelude::*;

use crate::common::{command, run, seeded};

fn graded(sheet: impl AsRef<[u8]>) -> Vec<u8> {
    let mut command = assert_cmd::Command::from_std(command());
    command.args(["verify", "--batch", "-", "--csv"]).write_stdin(sheet.as_ref()).unwrap().stdout
}

fn cells(csv: &[u8], separator: u8) -> Vec<String> {
    let mut format = csv::ReaderBuilder::new();
    let rows = format.has_headers(false).flexible(true).delimiter(separator).from_reader(csv);
    rows.into_records()
        .flat_map(|row| row.unwrap().deserialize::<Vec<String>>(None).unwrap())
        .collect()
}

fn is_formula(cell: &str) -> bool {
    cell.trim_start_matches([' ', '\t', '\r', '\n', '"', '\0']).starts_with(['=', '+', '-', '@'])
}

#[test]
fn a_graded_sheet_keeps_its_separator_and_byte_order_mark() {
    let encodings: [fn(String) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let sheet = "name,board,moves\nZoë,123406758,DDR\n";
    let expected = "name,board,moves,verdict,length,shortest,first_bad_move,reason,left,lost\n\
                    Zoë,123406758,DDR,illegal,3,2,2,move 2 would take the blank off the board,,\n";
    for separator in [",", ";", "\t", "|"] {
        for encode in encodings {
            let [sheet, expected] = [sheet, expected].map(|it| encode(it.replace(',', separator)));
            assert_eq!(graded(&sheet), expected, "{separator}");
            assert_eq!(run(&["verify", "--batch", "-", "--json"], sheet).json()[0]["name"], "Zoë");
        }
    }
}

#[test]
fn a_board_that_starts_with_a_wall_is_no_formula() {
    for subcommand in ["solve", "distance"] {
        let csv = run(&[subcommand, "= 1 2/3 0 4", "--goal", "= 1 2/3 4 0", "--csv"], "").out;
        assert!(csv.contains("'= 1 2/3 0 4,'= 1 2/3 4 0,"), "{csv}");
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn text_stays_text_wherever_a_spreadsheet_splits(
        separator in prop::sample::select(&b",;\t|"[..]),
        notes in prop::collection::vec("[x=+@,;|\t\r\n\" \0-]{1,8}", 200),
    ) {
        let mut sheet = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        sheet.write_record(["note", "board", "moves"]).unwrap();
        let notes: Vec<_> = notes.iter().map(String::as_str).chain(["x;=6*7;"]).collect();
        notes.iter().for_each(|note| sheet.write_record([note, "123406758", "DR"]).unwrap());
        let csv = graded(sheet.into_inner().unwrap());

        let kept: Vec<_> =
            cells(&csv, separator).iter().step_by(10).skip(1).map(|it| it.replace('\'', "")).collect();
        prop_assert_eq!(kept, notes);
        for split_at in [b',', b';', b'\t', separator] {
            let mut cells = cells(&csv, split_at);
            if split_at != separator {
                // Some spreadsheets end a row at any line end, whatever the quotes.
                let text = str::from_utf8(&csv).unwrap();
                cells.extend(text.split([char::from(split_at), '\r', '\n']).map(String::from));
            }
            prop_assert_eq!(cells.iter().find(|cell| is_formula(cell)), None);
        }
    }
}
