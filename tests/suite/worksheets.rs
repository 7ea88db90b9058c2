//! Worksheets and their answer keys.

use roxmltree::{Document, Node};

use crate::common::{oracle, puzzle, run};

fn of_class<'a>(node: Node<'a, 'a>, class: &str) -> Vec<Node<'a, 'a>> {
    node.descendants().filter(|node| node.attribute("class") == Some(class)).collect()
}

fn words(node: Node<'_, '_>) -> String {
    let texts = node.descendants().filter(|node| node.has_tag_name("text"));
    texts.flat_map(|node| node.text()).flat_map(str::split_whitespace).collect()
}

#[test]
fn the_key_solves_each_board_of_the_worksheet() {
    let boards = run(&["generate", "--seed", "0", "--size", "2x3", "--count", "25"], "").out;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("key.svg");
    let args = ["render", "-", "--key", path.to_str().unwrap(), "--caption", "<b>&"];
    let (sheet, key) = (run(&args, &boards).out, std::fs::read_to_string(&path).unwrap());
    assert_eq!(run(&["render", "-", "--solve", "--caption", "<b>&"], &boards).out, key);

    let [sheet, key] = [&sheet, &key].map(|svg| Document::parse(svg).unwrap());
    assert_eq!(sheet.root_element().attribute("height"), Some("891mm"));
    let pages = of_class(sheet.root(), "page");
    assert!(pages.len() == 3 && pages.iter().all(|&page| words(page).contains("<b>&")));
    let [asked, answered] = [&sheet, &key].map(|svg| of_class(svg.root(), "puzzle"));
    assert_eq!((asked.len(), answered.len()), (25, 25));
    for (index, board) in boards.lines().enumerate() {
        let exercise = format!("{}.{}12345", index + 1, board.replace([' ', '/', '0'], ""));
        assert_eq!(words(asked[index]), exercise);
        let solution = oracle::solve(&puzzle(board, "1 2 3/4 5 0")).unwrap();
        let answer = words(answered[index]);
        assert!(answer.starts_with(&format!("{exercise}{}move", solution.len())), "{answer}");
        assert!(answer.ends_with(&solution), "{answer}");
    }
}

#[test]
fn one_page_is_one_sheet_of_paper() {
    let page = run(&["render", "-", "--page", "2"], "123406758\n".repeat(8)).out;
    let page = Document::parse(&page).unwrap();
    assert_eq!(page.root_element().attribute("height"), Some("297mm"));
    assert_eq!(of_class(page.root(), "puzzle").len(), 1);
}

#[test]
fn what_cannot_be_printed_is_refused() {
    let large = run(&["generate", "--seed", "0", "--size", "11x11"], "").out;
    let cases = [
        (&["--worksheet"][..], large, "too large"),
        (&[], "123406758\n".repeat(1001), "room for 1000"),
        (&["--pairs"], "123406758\n".repeat(3), "board 2: it has no goal"),
        (&["--page", "2"], "123406758\n".into(), "no page 2"),
        (&["--animate"], "123406758\n".repeat(2), "one board"),
    ];
    for (args, boards, cause) in cases {
        let refused = run(&[&["render", "-"], args].concat(), boards);
        assert!(refused.code == 2 && refused.out.is_empty(), "{refused:?}");
        assert!(refused.err.contains(cause), "{refused:?}");
    }
}
