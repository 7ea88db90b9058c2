//! Public boards with known answers, from the folder that `SLIDETAB_CORPUS` names.

use crate::common::{corpus, corpus_rows, letters, oracle, puzzle, run};
use serde_json::Value;
use slidetab::{Budget, Cache, Goal, Solver};

fn path(file: &str) -> String {
    corpus(file).to_str().unwrap().to_owned()
}

/// Runs `solve --json`, replays every solution, and gives the records.
fn solve(args: &[&str], input: &str) -> Vec<Value> {
    let run = run(&[&["solve", "--json"], args].concat(), input);
    assert_eq!(run.code, 0, "{args:?}: {}", run.err);
    let records = run.json();
    for record in records.iter().filter(|record| record["status"] == "solved") {
        let [board, goal, moves] = ["board", "goal", "moves"].map(|f| record[f].as_str().unwrap());
        assert!(oracle::replays(&puzzle(board, goal), moves), "{record}");
        assert_eq!(record["length"], moves.len());
    }
    records
}

/// Each answer as the corpus writes it: a proven length, or `unsolvable`.
fn lengths(records: &[Value]) -> Vec<String> {
    let length = |record: &Value| match record["optimal"] == true {
        true => record["length"].to_string(),
        false => record["status"].as_str().unwrap().to_owned(),
    };
    records.iter().map(length).collect()
}

fn column(rows: &[Vec<String>], index: usize) -> Vec<String> {
    rows.iter().map(|row| row[index].clone()).collect()
}

#[test]
#[ignore = "needs SLIDETAB_CORPUS"]
fn korfs_hundred_take_5305_moves() {
    let rows = corpus_rows("korf/korf100.tsv");
    let lengths = lengths(&solve(&["--goal", "blank-first"], &column(&rows, 1).join("\n")));
    assert_eq!(lengths, column(&rows, 2));
    assert_eq!(lengths.iter().map(|length| length.parse::<u32>().unwrap()).sum::<u32>(), 5305);
}

#[test]
#[ignore = "needs SLIDETAB_CORPUS"]
fn the_seventeen_hardest_fifteen_puzzles_take_80_moves() {
    let rows = corpus_rows("reference/antipodes-4x4.tsv");
    assert_eq!(lengths(&solve(&[], &column(&rows, 1).join("\n"))), ["80"; 17]);
}

#[test]
#[ignore = "needs SLIDETAB_CORPUS"]
fn the_two_easiest_of_korf_and_felner_have_their_published_lengths() {
    let mut rows = corpus_rows("korf/korf-felner50.tsv");
    rows.retain(|row| ["25", "40"].contains(&row[0].as_str()));
    let records =
        solve(&["--goal", "blank-first", "--memory", "256M"], &column(&rows, 1).join("\n"));
    assert_eq!(lengths(&records), column(&rows, 2));
}

#[test]
#[ignore = "needs SLIDETAB_CORPUS"]
fn eight_partitions_prove_published_lengths() {
    let cache = tempfile::tempdir().unwrap();
    let solver = Solver::in_memory().cache(Cache::new(cache.path()));
    let solver = solver.budget(Budget::new().memory(512 << 20));
    let goal = Goal::BlankFirst.board("5x5".parse().unwrap());
    // Only the eight partitions have so many files and fit. They now stay in memory, so the
    // searches take them for nothing.
    assert!(solver.build_tables(&goal).unwrap().len() > 10);
    let pdbs = solver.cached_estimator(&goal).unwrap();
    let (mut nodes, mut published) = (0, 0);
    for row in corpus_rows("korf/korf-felner50.tsv") {
        let (puzzle, optimal) = (puzzle(&row[1], &goal.to_string()), row[2].parse().unwrap());
        assert!(pdbs.estimate(puzzle.start()).unwrap() <= optimal, "board {}", row[0]);
        if ["25", "38", "40"].contains(&row[0].as_str()) {
            let answer = solver.solve(&puzzle);
            assert_eq!((answer.length(), answer.is_optimal()), (Some(optimal), true));
            assert!(oracle::replays(&puzzle, &letters(&answer.moves.unwrap())));
            if row[0] == "40" {
                assert_eq!(solver.distance(&puzzle).unwrap(), Some(optimal));
            }
            nodes += answer.nodes;
            published += row[3].parse::<u64>().unwrap();
        }
    }
    assert!(3 * nodes < published, "{nodes} nodes");
}

#[test]
#[ignore = "needs SLIDETAB_CORPUS"]
fn fast_solutions_of_korf_and_felner_bracket_the_optimum() {
    let rows = corpus_rows("korf/korf-felner50.tsv");
    let args = ["--goal", "blank-first", "--fast", "--node-limit", "500000", "--memory", "256M"];
    let records = solve(&args, &column(&rows, 1).join("\n"));
    assert_eq!(records.len(), 50);
    for (record, row) in records.iter().zip(rows) {
        let bracket = record["lower_bound"].as_u64().unwrap()..=record["length"].as_u64().unwrap();
        assert!(bracket.contains(&row[2].parse().unwrap()), "{record}");
    }
}

#[test]
#[ignore = "needs SLIDETAB_CORPUS"]
fn fast_solutions_of_7x7_boards_are_about_two_percent_longer_than_deepcubea_s() {
    let rows = &corpus_rows("deepcubea/puzzle48.tsv")[..20];
    let records = solve(&["--fast"], &column(rows, 1).join("\n"));
    let total = |lengths: Vec<String>| lengths.iter().map(|it| it.parse::<f64>().unwrap()).sum();
    let ours = records.iter().map(|record| record["length"].to_string()).collect();
    let (ours, theirs): (f64, f64) = (total(ours), total(column(rows, 3)));
    assert!(records.len() == 20 && ours < 1.025 * theirs, "{ours} against {theirs}");
}

#[test]
#[ignore = "needs SLIDETAB_CORPUS"]
fn princetons_boards_read_as_they_are() {
    let rows = corpus_rows("princeton/expected.tsv");
    let files: Vec<_> = rows.iter().map(|row| path(&format!("princeton/{}", row[0]))).collect();
    let files: Vec<_> = files.iter().map(String::as_str).collect();
    assert_eq!(lengths(&solve(&files, "")), column(&rows, 2));
}

#[test]
#[ignore = "needs SLIDETAB_CORPUS"]
fn the_42_schools_boards_reach_the_snail_or_not() {
    for row in corpus_rows("school42/expected.tsv") {
        let file = path(&format!("school42/{}", row[0]));
        let verdict = run(&["solvable", &file, "--goal", "snail"], "").out;
        assert!(verdict.to_lowercase().starts_with(&format!("{}: ", row[3])), "{file}: {verdict}");
        match row[4].as_str() {
            "unknown" => {
                let records =
                    solve(&[&file, "--goal", "snail", "--fast", "--node-limit", "9999"], "");
                assert_eq!(records[0]["status"], "solved");
            }
            known => {
                assert_eq!(lengths(&solve(&[&file, "--goal", "snail"], "")), [known], "{file}")
            }
        }
    }
}

#[test]
#[ignore = "needs SLIDETAB_CORPUS"]
fn the_42_schools_malformed_files_are_refused_with_a_line() {
    for row in corpus_rows("school42/malformed.tsv") {
        let file = path(&format!("school42/{}", row[0]));
        let run = run(&["solvable", &file, "--goal", "snail"], "");
        if row[1] == "no size line" {
            assert_eq!((run.code, run.out.lines().count()), (0, 1), "{file}: {}", run.err);
        } else {
            // A whole board before the fault is answered, as in any batch.
            let whole_boards = usize::from(row[1] == "text after the last row");
            assert_eq!((run.code, run.out.lines().count()), (2, whole_boards), "{file}");
            assert!(run.err.starts_with(&format!("slidetab: {file}: line ")), "{}", run.err);
        }
    }
}

#[test]
#[ignore = "needs SLIDETAB_CORPUS"]
fn the_judges_samples_get_their_answers() {
    for judge in ["alds1_13_b", "alds1_13_c", "poj1077", "uva652", "uva10181"] {
        let output = std::fs::read_to_string(corpus(&format!("judges/{judge}.out"))).unwrap();
        let expected = output.lines().map(|line| match line {
            _ if line.contains("not solvable") => "unsolvable".into(),
            _ if line.parse::<u32>().is_ok() => line.into(),
            moves => moves.len().to_string(),
        });
        let found = lengths(&solve(&[&path(&format!("judges/{judge}.in"))], ""));
        assert_eq!(found, expected.collect::<Vec<_>>(), "{judge}");
    }
    for row in corpus_rows("judges/leetcode773.tsv") {
        assert_eq!(run(&["distance", &row[0]], "").out.trim(), row[1].replace("-1", "unreachable"));
    }
}

#[test]
#[ignore = "needs SLIDETAB_CORPUS"]
fn hdu_3567_gets_its_exact_moves() {
    let records = solve(&["--pairs", &path("judges/hdu3567.in")], "");
    let case = |(case, record): (u32, &Value)| {
        format!(
            "Case {case}: {}\n{}\n",
            record["length"],
            record["moves"].as_str().unwrap().to_lowercase()
        )
    };
    let expected = std::fs::read_to_string(corpus("judges/hdu3567.out")).unwrap();
    assert_eq!((1..).zip(&records).map(case).collect::<String>(), expected);
}

#[test]
#[ignore = "needs SLIDETAB_CORPUS"]
fn rosettas_board_gets_the_first_of_its_two_solutions() {
    let rows = corpus_rows("reference/rosetta.tsv");
    let first = column(&rows, 3).into_iter().min().unwrap().to_uppercase();
    assert_eq!(solve(&[&rows[0][0]], "")[0]["moves"], first);
    for row in &rows {
        assert!(run(&["verify", &row[0], &row[3]], "").out.ends_with("no solution is shorter\n"));
    }
}

#[test]
#[ignore = "needs SLIDETAB_CORPUS"]
fn exact_tables_have_the_published_histograms() {
    let rows = corpus_rows("reference/depth-histograms.tsv");
    let diameters = corpus_rows("reference/diameters.tsv");
    let mut checked = 0;
    for rows in rows.chunk_by(|a, b| a[..2] == b[..2]) {
        let (size, blank) = (&rows[0][0], rows[0][1].parse::<usize>().unwrap());
        let cells = size.parse::<slidetab::Shape>().unwrap().cells();
        // 2×6 is as large as 3×4, and only part of its histogram is published.
        if cells > 12 || size == "2x6" {
            continue;
        }
        let mut goal: Vec<_> = (1..cells).map(|tile| tile.to_string()).collect();
        goal.insert(blank, "0".into());
        let stats = run(&["tables", "stats", size, "--goal", &goal.join(" ")], "").out;
        let expected: Vec<_> = rows.iter().map(|row| row[2..].join("\t")).collect();
        assert_eq!(stats.lines().skip(3).collect::<Vec<_>>(), expected, "{size}");
        let diameter = [size.clone(), (rows.len() - 1).to_string()].to_vec();
        assert!(blank + 1 < cells || diameters.contains(&diameter));
        checked += 1;
    }
    assert_eq!(checked, 8);
}
