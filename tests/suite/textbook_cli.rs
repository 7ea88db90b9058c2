//! `solve --algorithm`, `--trace`, `--tree` and `--all`, and `compare`.

use crate::common::run;

const NEAR: &str = "1 2 3/5 6 0/7 8 4";
const HARD: &str = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";

fn solve(board: &str, flags: &str) -> crate::common::Run {
    run(&[vec!["solve", board], flags.split_whitespace().collect()].concat(), "")
}

fn compare(flags: &str, input: &str) -> crate::common::Run {
    run(&[vec!["compare"], flags.split_whitespace().collect()].concat(), input)
}

#[test]
fn only_dfs_is_labelled_as_not_optimal() {
    for name in
        ["bfs", "dijkstra", "dfs", "dfid", "astar", "idastar", "lc-bnb", "fifo-bnb", "dfs-bnb"]
    {
        let record = &solve(NEAR, &format!("--algorithm {name} --json")).json()[0];
        assert_eq!(record["status"], "solved");
        assert_eq!(record["optimal"], name != "dfs");
        assert_eq!(record["length"] == 13, name != "dfs", "{record}");
    }
    assert!(solve(NEAR, "--algorithm dfs").out.contains("not proven shortest"));
}

#[test]
fn a_trace_lists_each_expanded_node() {
    let run = solve("1 2 3/4 0 6/7 5 8", "--algorithm lc-bnb --heuristic misplaced --trace");
    let expected = "\
#1     g=0   h=2   c=2   1 2 3/4 0 6/7 5 8  start
#2     g=1   h=1   c=2   1 2 3/4 5 6/7 0 8  from #1 by D
2 expanded, 6 generated
2 moves: DR
";
    assert_eq!((run.code, run.out.as_str()), (0, expected));
}

#[test]
fn a_trace_ends_quietly_when_its_reader_leaves() {
    let mut command = crate::common::command();
    command.args(["solve", HARD, "--algorithm", "dfid", "--trace", "--time-limit", "60"]);
    let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn a_capped_tree_still_marks_the_whole_solution() {
    for name in ["bfs", "dfid", "astar", "idastar", "fifo-bnb", "dfs-bnb"] {
        let dot = solve(NEAR, &format!("--algorithm {name} --tree - --tree-nodes 15")).out;
        let (edges, nodes): (Vec<_>, Vec<_>) = dot
            .lines()
            .filter(|line| line.contains("[label"))
            .partition(|line| line.contains("->"));
        assert!(nodes.len() <= 15 + 13 && edges.len() == nodes.len() - 1, "{dot}");
        assert_eq!(edges.iter().filter(|edge| edge.contains("penwidth")).count(), 13, "{dot}");
    }
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_draws_the_trees() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("tree.dot");
    let puzzles = [(NEAR, "standard"), ("aé/_ß", "_é/aß"), ("1 2/3 0", "standard")];
    for ((board, goal), name) in puzzles.iter().flat_map(|p| [(p, "dfs"), (p, "lc-bnb")]) {
        let path = file.to_str().unwrap();
        let args = ["solve", board, "--goal", goal, "--algorithm", name, "--tree", path];
        assert_eq!(run(&args, "").code, 0);
        let drawn = std::process::Command::new("dot").arg("-Tsvg").arg(&file).output().unwrap();
        assert!(drawn.status.success() && drawn.stderr.is_empty(), "{drawn:?}");
        assert!(String::from_utf8(drawn.stdout).unwrap().contains("stroke=\"#c2410c\""));
    }
}

#[test]
fn all_lists_every_shortest_solution() {
    assert_eq!(solve("0 3/2 1", "--all").out, "6 moves: DRULDR\n6 moves: RDLURD\n");
    let record = &solve("0 3/2 1", "--all --json").json()[0];
    assert_eq!(record["solutions"], serde_json::json!(["DRULDR", "RDLURD"]));
    assert_eq!(solve("0 3/2 1", "--all --within 5 --json").json()[0]["status"], "too_far");
    let cut_short = solve("0 3/2 1", "--all --node-limit 8");
    assert!(cut_short.code == 3 && cut_short.out.ends_with("there may be more\n"), "{cut_short:?}");
}

/// The kernel refuses the process any more data than the limit, so going over would end it early.
#[test]
#[cfg(target_os = "linux")]
fn searches_that_store_nodes_end_inside_the_memory_limit() {
    for name in ["bfs", "dfs", "astar", "lc-bnb"] {
        let flags = format!("--algorithm {name} --memory 48M --json");
        let free = solve(HARD, &flags);
        let record = &free.json()[0];
        assert_eq!((free.code, &record["reason"]), (3, &"the memory limit was reached".into()));
        assert!(record["nodes"].as_u64() > Some(500_000), "{record}");

        let script = format!("ulimit -d {} && exec \"$0\" solve '{HARD}' {flags}", 48 << 10);
        let mut shell = std::process::Command::new("sh");
        let capped = shell.args(["-c", &script, env!("CARGO_BIN_EXE_slidetab")]).output().unwrap();
        let capped: serde_json::Value = serde_json::from_slice(&capped.stdout).unwrap();
        assert_eq!(capped["nodes"], record["nodes"], "{name}");
    }
}

#[test]
fn compare_has_a_row_for_every_search_in_every_format() {
    let rows = compare("--json", NEAR).json();
    assert_eq!(rows.len(), 4 + 5 * 4);
    assert!(rows.iter().all(|row| row["algorithm"] == "dfs" || row["length"] == 13));

    let (csv, table) = (compare("--csv", NEAR).out, compare("", NEAR).out);
    let csv: Vec<Vec<_>> = csv.lines().map(|line| line.split(',').collect()).collect();
    let column = csv[0].iter().position(|&name| name == "expanded").unwrap();
    assert_eq!(csv.len(), 1 + rows.len());
    for ((row, fields), line) in rows.iter().zip(&csv[1..]).zip(table.lines().skip(2)) {
        assert_eq!(fields[column], row["expanded"].to_string());
        assert_eq!(fields[column], line.split_whitespace().nth(5).unwrap().replace(',', ""));
    }
}

#[test]
fn compare_marks_unfinished_rows_and_unsolvable_boards() {
    let run = compare("--algorithms bfs --node-limit 1000", &format!("{HARD}\n2 1/3 0\n"));
    assert_eq!(run.code, 0);
    assert!(
        run.out.contains("node limit; at least 10") && run.out.contains("unsolvable"),
        "{run:?}"
    );
}

#[test]
fn mean_cost_rises_with_depth_and_falls_with_a_better_heuristic() {
    let flags = "--size 3x3 --depths 8,11..12 --count 10 --seed 5 --json";
    let generated = |flags: &str| -> Vec<_> {
        compare(flags, "").json().iter().map(|row| row["generated"].as_f64()).collect()
    };
    let means = generated(flags);
    assert_eq!((means.len(), &means), (9, &generated(flags)));
    assert!(means.chunks(3).all(|depth| depth[0] > depth[1] && depth[1] > depth[2]), "{means:?}");
    assert!((0..3).all(|search| means[search] < means[search + 6]), "{means:?}");

    let limited = generated(&format!("{flags} --node-limit 1000"));
    assert_eq!((limited[6], limited[8]), (None, means[8]));
}

#[test]
fn flags_that_make_no_sense_are_usage_errors() {
    let runs = [
        (solve(NEAR, "--algorithm a-star"), "astar"),
        (solve(NEAR, "--algorithm bfs --heuristic manhattan"), "blind"),
        (solve(NEAR, "--trace"), "--algorithm"),
        (solve(NEAR, "--all --algorithm bfs"), "--all"),
        (solve(NEAR, "123456708 --algorithm bfs --tree -"), "one board"),
        (compare("--size 3x3 --depths 9..2", ""), "rising"),
        (compare("--size 3x3 --depths 2 --count 0", ""), "--count"),
        (compare("--size 2x2 --depths 7", ""), "farthest are 6"),
        (compare("--depths 2..4", ""), "size"),
    ];
    for (run, clue) in runs {
        assert!(run.code == 2 && run.err.contains(clue), "{run:?}");
    }
}
