//! The manual's examples, run as written, and a snapshot of the whole command line.

#[test]
fn the_examples_print_what_the_manual_shows() {
    trycmd::TestCases::new()
        .register_bin("slidetab", std::path::Path::new(env!("CARGO_BIN_EXE_slidetab")))
        .env("SLIDETAB_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"))
        .case("README.md")
        .case("docs/*.md")
        .case("tests/help.md");
}
