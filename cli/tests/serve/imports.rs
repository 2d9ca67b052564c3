//! A workbook and the folder that it is exported from and imported into, which are both published.

use std::fs;

use crate::{
    earlier_changes::{MARCH, prices, story},
    operator::Operator,
};

/// Exports `a`, and raises wheat's price to 2 in the workbook.
fn edit_workbook(operator: &Operator) {
    operator.run("maeul data export book.xlsx --data a", "").unwrap();
    operator.set_price("book.xlsx", "wheat", Some(2));
}

fn import(operator: &Operator) {
    let printed = operator.run("maeul data import book.xlsx --data a", "").unwrap();
    assert!(printed.contains("Wrote items.csv. "), "{printed}");
}

fn refused_for_wheat(operator: &Operator, source: &str, change: &str) {
    let refusal = operator.change(&format!("publish {source}")).unwrap_err();
    let conflict = refusal.lines().find(|line| line.contains("shares an edit")).expect(&refusal);
    assert!(conflict.contains("101 wheat") && conflict.ends_with(change), "{refusal}");
}

#[tokio::test]
async fn what_one_has_scheduled_the_other_does_not_bring_forward() {
    for (first, second, is_imported_first) in
        [("book.xlsx", "a", false), ("book.xlsx", "a", true), ("a", "book.xlsx", true)]
    {
        story(async |operator| {
            edit_workbook(operator);
            if is_imported_first {
                import(operator);
            }
            operator.change(&format!("publish {first} {MARCH}")).unwrap();
            if !is_imported_first {
                import(operator);
            }
            operator.set_price(second, "bread", Some(7));
            refused_for_wheat(operator, second, "Price 1 → 2");
            operator.change(&format!("publish {second} --prefer theirs")).unwrap();
            assert_eq!(prices(operator).await, [[7, 1, 2], [7, 2, 2]]);
        })
        .await;
    }
}

#[tokio::test]
async fn an_edit_that_was_exported_before_it_was_published_is_shared_too() {
    for (first, second) in [("one.xlsx", "a"), ("a", "one.xlsx"), ("one.xlsx", "two.xlsx")] {
        story(async |operator| {
            operator.set_price("a", "wheat", Some(2));
            for name in ["one.xlsx", "two.xlsx"] {
                operator.run(&format!("maeul data export {name} --data a"), "").unwrap();
            }
            operator.change(&format!("publish {first} {MARCH}")).unwrap();
            refused_for_wheat(operator, second, "Price 1 → 2");
        })
        .await;
    }
}

#[tokio::test]
async fn a_folder_with_no_base_gets_one_from_a_workbook_that_is_published() {
    for is_imported_first in [false, true] {
        story(async |operator| {
            fs::remove_file(operator.folder.join("a/.maeul-base")).unwrap();
            edit_workbook(operator);
            if is_imported_first {
                import(operator);
            }
            operator.change(&format!("publish book.xlsx {MARCH}")).unwrap();
            if !is_imported_first {
                import(operator);
            }
            refused_for_wheat(operator, "a", "Price 1 → 2");
        })
        .await;
    }
}

#[tokio::test]
async fn a_workbook_edits_on_from_what_it_has_published_and_the_folder_has_pulled() {
    story(async |operator| {
        edit_workbook(operator);
        operator.change("publish book.xlsx").unwrap();
        assert_eq!(prices(operator).await, [[6, 2, 2]]);
        operator.run("maeul data pull a", "").unwrap();
        operator.set_price("book.xlsx", "wheat", Some(1));
        import(operator);
        operator.change("publish a").unwrap();
        assert_eq!(prices(operator).await, [[6, 1, 2]]);
    })
    .await;
}

#[tokio::test]
async fn a_rolled_back_edit_stays_out_after_a_new_pull_or_export() {
    story(async |operator| {
        edit_workbook(operator);
        import(operator);
        operator.change("publish a").unwrap();
        operator.change("rollback 0").unwrap();
        assert_eq!(prices(operator).await, [[6, 1, 2]]);
        operator.run("maeul data pull a", "").unwrap();
        refused_for_wheat(operator, "book.xlsx", "Price 1 → 2");
        operator.change("publish book.xlsx --prefer mine").unwrap();
        assert_eq!(prices(operator).await, [[6, 2, 2]]);
    })
    .await;
    story(async |operator| {
        edit_workbook(operator);
        operator.change("publish book.xlsx").unwrap();
        operator.change("rollback 0").unwrap();
        import(operator);
        operator.run("maeul data export book.xlsx --data a --force", "").unwrap();
        refused_for_wheat(operator, "book.xlsx", "Price 1 → 2");
    })
    .await;
}

#[tokio::test]
async fn an_edit_that_takes_back_what_the_other_has_published_is_not_lost() {
    for (first, second) in [("book.xlsx", "a"), ("a", "book.xlsx")] {
        story(async |operator| {
            edit_workbook(operator);
            import(operator);
            operator.change(&format!("publish {first}")).unwrap();
            operator.set_price(second, "wheat", Some(1));
            operator.set_price(second, "bread", Some(7));
            refused_for_wheat(operator, second, "Price 2 → 1");
            operator.change(&format!("publish {second} --prefer mine")).unwrap();
            assert_eq!(prices(operator).await, [[7, 1, 2]]);
        })
        .await;
    }
}

#[tokio::test]
async fn where_they_agree_with_the_edition_neither_is_stopped() {
    story(async |operator| {
        edit_workbook(operator);
        operator.change("publish book.xlsx").unwrap();
        import(operator);
        operator.set_price("a", "potato", Some(3));
        operator.change("publish a").unwrap();
        operator.set_price("book.xlsx", "bread", Some(7));
        operator.change("publish book.xlsx").unwrap();
        operator.set_price("book.xlsx", "bread", Some(8));
        import(operator);
        operator.change("publish a").unwrap();
        operator.set_price("book.xlsx", "bread", Some(9));
        import(operator);
        operator.change("publish book.xlsx").unwrap();
        assert_eq!(prices(operator).await, [[9, 2, 3]]);
    })
    .await;
}
