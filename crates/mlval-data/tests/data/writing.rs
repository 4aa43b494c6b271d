//! Files that we write.

use std::fs;

use mlval_data::{CsvFile, Error, ReadOptions, Verbatim};

use crate::{assert_refused, contents, load};

#[test]
fn a_copy_keeps_its_cells_defuses_formulas_and_reads_back_equal() {
    let text = "Title\n=name,code,dose,y\n=1+1,007,-1.50,@a\n\n\"-x, \"\"y\"\"\n\",+1,NA,@a\n,,,\n \t+A1,1e3,-2e-3,b\n=1+1,12,,b\n";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("copy.csv");
    let copy = |text: &str| {
        let input = Verbatim::from_reader(text.as_bytes(), &ReadOptions::default()).unwrap();
        input
            .copy_to(CsvFile::new(&path, ["-"]).unwrap(), &[], |_| {
                Some(Vec::new())
            })
            .unwrap();
        fs::read_to_string(&path).unwrap()
    };
    let written = copy(text);
    assert_eq!(
        written,
        "'=name',code,dose,y\n'=1+1',007,-1.50,'@a'\n\"'-x, \"\"y\"\"\n'\",+1,NA,'@a'\n' \t+A1',1e3,-2e-3,b\n'=1+1',12,,b\n"
    );
    let read = |text: &str| contents(&load(text).unwrap().dataset);
    assert_eq!(read(&written), read(text));
    assert_eq!(copy(&written), written);
}

#[test]
fn a_failed_write_leaves_the_folder_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.csv");
    fs::write(&path, "earlier").unwrap();
    let ragged = CsvFile::new(&path, ["-"]).unwrap().write(|rows| {
        (0..10_000).try_for_each(|_| rows.row(["a", "b"]))?;
        rows.row(["a"])
    });
    assert!(matches!(ragged, Err(Error::File { .. })));
    assert_eq!(fs::read_to_string(&path).unwrap(), "earlier");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn an_input_is_refused_under_any_name_and_so_is_a_bad_path() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::write(at("in.csv"), "a,b\n").unwrap();
    fs::create_dir(at("sub")).unwrap();
    fs::hard_link(at("in.csv"), at("hard.csv")).unwrap();
    let mut names = vec!["in.csv", "sub/../in.csv", "hard.csv"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(at("in.csv"), at("soft.csv")).unwrap();
        names.push("soft.csv");
    }
    for name in names {
        assert_refused(CsvFile::new(at(name), [at("in.csv")]), &["is the input"]);
        assert_refused(CsvFile::new(at("in.csv"), [at(name)]), &["is the input"]);
    }
    assert_refused(CsvFile::new(at("sub"), ["-"]), &["not a regular file"]);
    assert_refused(
        CsvFile::new(at("none/out.csv"), ["-"]),
        &["cannot write it"],
    );
}
