//! The README's first Rust block is `program.rs`, which this test compiles and runs.

mod program {
    include!("program.rs");

    #[test]
    fn runs() {
        main().unwrap();
    }
}

#[test]
fn the_readme_shows_the_whole_program() {
    let readme = concat!(env!("CARGO_MANIFEST_DIR"), "/../../README.md");
    let readme = std::fs::read_to_string(readme).unwrap();
    let block = readme
        .split("```rust")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let shown: Vec<&str> = block.trim().lines().collect();
    assert_eq!(
        shown,
        include_str!("program.rs").lines().collect::<Vec<_>>()
    );
    assert!(shown.len() <= 10);
}
