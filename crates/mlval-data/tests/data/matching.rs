use mlval_data::{Column, Loaded, Result, Roles, Target};

use crate::{assert_refused, feature, table};

fn test_set(text: &str) -> Result<Loaded> {
    let roles = Roles {
        group: Some("g".into()),
        drop: vec!["id".into()],
        ..Roles::target("y")
    };
    let train = table("id,size,city,g,y\n1,1,Lima,p,ill\n2,2,Oslo,q,well\n3,3,Oslo,q,well\n")
        .dataset(&roles)?;
    table(text).dataset_like(&train)
}

#[test]
fn columns_match_by_name_and_keep_their_codes() {
    let loaded =
        test_set("y,g,city,new,size,id\nWell,q,OSLO,0,7,4\n,q,Rome,0,8,5\nWell,a,10,0,9,6\n")
            .unwrap();
    let data = &loaded.dataset;
    assert_eq!(
        **data.columns(),
        [
            Column::numeric("size"),
            Column::categorical("city", ["Lima", "Oslo", "10"])
        ]
    );
    assert_eq!(
        (feature(data, 0), feature(data, 1)),
        (vec![7.0, 9.0], vec![1.0, 2.0])
    );
    assert_eq!(data.facts().groups, Some(vec![1, 2]));
    let Target::Classes { codes, classes } = data.target() else {
        panic!("not classes")
    };
    assert_eq!(
        (&codes[..], classes.len(), classes.positive()),
        (&[1, 1][..], 2, 0)
    );
    assert!(loaded.notes[0].ends_with("lacks: `new`") && loaded.notes[1].ends_with("lacks: `10`"));
}

#[test]
fn a_mismatch_is_refused() {
    assert_refused(
        test_set("size,city,g,y\n1,Lima,p,dead\n"),
        &["line 2", "`dead`", "`ill`, `well`"],
    );
    assert_refused(
        test_set("sise,city,g,y\n1,Lima,p,ill\n"),
        &["lacks the column `size`", "`sise`"],
    );
    assert_refused(
        test_set("size,city,g,y\nbig,Lima,p,ill\n"),
        &["line 2", "`big`"],
    );
}
