//! Finding one's way at a prompt: completions, manual pages and suggestions.

use std::fs;
use std::process::Command;

use crate::common::{command, run};

/// Types `$1` and a tab at an interactive zsh, and prints the line as it then stands.
const TYPE_AND_TAB: &str = r#"
zmodload zsh/zpty
zpty shell zsh -fi
zpty -w shell 'fpath=($PWD $fpath); autoload compinit; compinit -u -D; bindkey -e'
zpty -w shell 'finish() { print -r -- $BUFFER >line; exit }; zle -N finish; bindkey "^B" finish'
zpty -w shell 'TMOUT=20 PS1=ready$((1 + 1))'
zpty -r shell seen '*ready2*'
zpty -wn shell "$1"$'\t\x02'
zpty -r shell >/dev/null
cat line
"#;

#[test]
#[ignore = "needs zsh"]
fn zsh_completes_commands_their_options_and_task_files() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("_slidetab"), run(&["completions", "zsh"], "").out).unwrap();
    fs::write(folder.path().join("judge.in"), "").unwrap();
    for (typed, completed) in [
        ("dis", "distance"),
        ("--expl", "--explain"),
        ("solve --fas", "solve --fast"),
        ("solve --notation=num", "solve --notation=numbers"),
        ("tables bui", "tables build"),
        ("tables build --mem", "tables build --memory="),
        ("jud", "judge.in"),
        ("judge.in jud", "judge.in judge.in"),
    ] {
        let mut zsh = Command::new("zsh");
        zsh.args(["-fc", TYPE_AND_TAB, "zsh", &format!("slidetab {typed}")]);
        let line = String::from_utf8(zsh.current_dir(&folder).output().unwrap().stdout).unwrap();
        assert_eq!(line.trim(), format!("slidetab {completed}"));
    }
}

#[test]
fn every_command_gets_a_manual_page() {
    let folder = tempfile::tempdir().unwrap();
    assert!(command().arg("man").arg(folder.path()).status().unwrap().success());
    for page in ["slidetab.1", "slidetab-solve.1", "slidetab-tables-build.1"] {
        assert!(fs::read_to_string(folder.path().join(page)).unwrap().contains(".TH slidetab"));
    }
}

#[test]
fn a_command_of_tables_given_alone_is_named_in_full() {
    for (args, code) in
        [(&["build"][..], 1), (&["build", "4x4"], 2), (&["stats", "--goal", "snail"], 2)]
    {
        let run = run(args, "");
        assert_eq!(run.code, code);
        assert!(run.err.contains(&format!("`slidetab tables {}`", args[0])), "{run:?}");
    }
    assert!(!run(&["verify"], "").err.contains("tables"));
}
