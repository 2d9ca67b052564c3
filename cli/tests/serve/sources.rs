//! Folders and workbooks whose base is stale, withdrawn, or another deployment's.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
};

use crate::{
    Running,
    operator::{Operator, advance, answer},
    reply,
};

const LATER: &str = "--at 2999-01-01T00:00:00+0900";

#[tokio::test]
async fn a_withdrawn_workbook_is_scheduled_again_on_top_of_a_fix() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(folder.path(), &["--frozen-clock"]);
    let operator = Operator { folder: folder.path(), server: &server };
    operator.run("maeul data pull tables", "").unwrap();
    // An edit that only the folder has is the workbook's own too.
    operator.set_price("tables", "potato", Some(3));
    operator.run("maeul data export book.xlsx --data tables", "").unwrap();
    operator.set_price("book.xlsx", "wheat", Some(2));
    operator.change(&format!("publish book.xlsx {LATER}")).unwrap();
    operator.run("maeul data pull scheduled --edition 1", "").unwrap();
    operator.change("withdraw 1").unwrap();

    operator.run("maeul data pull fix", "").unwrap();
    operator.set_price("fix", "bread", Some(7));
    operator.change("publish fix").unwrap();
    advance(&server, 60_000).await;
    operator.change(&format!("publish book.xlsx {LATER}")).unwrap();
    let prices = operator.timeline(["bread", "wheat", "potato"]).await;
    assert_eq!(prices.concat(), [7, 1, 2, 7, 2, 3].map(Some));

    let refusal = operator.change("publish scheduled").unwrap_err();
    assert!(refusal.contains("based on edition 1, which was withdrawn"), "{refusal}");
    operator.run("maeul data pull old --edition 0", "").unwrap();
    assert!(operator.change("publish old").unwrap_err().contains("no changes of its own"));
    assert!(operator.change("publish fix").unwrap().contains("already has these tables"));
}

#[tokio::test]
async fn a_scheduled_change_is_reverted_only_from_its_start() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(folder.path(), &["--frozen-clock"]);
    let operator = Operator { folder: folder.path(), server: &server };
    operator.run("maeul data pull summer", "").unwrap();
    operator.set_price("summer", "potato", Some(3));
    operator.change(&format!("publish summer {LATER}")).unwrap();
    operator.run("maeul data pull cancel --edition 1", "").unwrap();
    operator.set_price("cancel", "potato", Some(2));

    let refusal = operator.change("publish cancel").unwrap_err();
    assert!(refusal.contains("add --at 2998-12-31T15:00:00Z to amend"), "{refusal}");
    operator.change(&format!("publish cancel {LATER}")).unwrap();
    assert_eq!(operator.timeline(["potato"]).await.concat(), [2, 3, 2].map(Some));
}

#[tokio::test]
async fn a_change_of_notes_alone_is_published_and_carried_forward() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(folder.path(), &["--frozen-clock"]);
    let operator = Operator { folder: folder.path(), server: &server };
    let roster = folder.path().join("noted/roster.csv");
    for name in ["noted", "spring"] {
        operator.run(&format!("maeul data pull {name}"), "").unwrap();
    }
    operator.set_price("spring", "wheat", Some(2));
    operator.change(&format!("publish spring {LATER}")).unwrap();
    let text = fs::read_to_string(&roster).unwrap();
    let [header, first, rest] = Vec::from_iter(text.splitn(3, '\n'))[..] else { panic!() };
    fs::write(&roster, format!("{header},Memo\n{first},keep me\n{rest}")).unwrap();

    assert!(operator.change("publish noted").unwrap().contains("Memo blank → keep me"));
    advance(&server, 60_000).await;
    assert!(operator.change("publish noted").unwrap().contains("already has these tables"));
    for edition in ["live", "newest"] {
        operator.run(&format!("maeul data pull noted --edition {edition}"), "").unwrap();
        assert!(fs::read_to_string(&roster).unwrap().contains("keep me"), "{edition}");
    }
}

#[tokio::test]
async fn an_import_while_a_publish_waits_for_its_answer_is_remembered() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(folder.path(), &["--frozen-clock"]);
    let operator = Operator { folder: folder.path(), server: &server };
    let items = || fs::read_to_string(folder.path().join("tables/items.csv")).unwrap();
    operator.run("maeul data pull tables", "").unwrap();
    operator.run("maeul data export book.xlsx --data tables", "").unwrap();
    let exported = items();

    operator.set_price("book.xlsx", "wheat", Some(2));
    let mut publish = operator.start("maeul data publish book.xlsx --reason r");
    let mut question = Vec::new();
    BufReader::new(publish.stderr.as_mut().unwrap()).read_until(b']', &mut question).unwrap();
    assert!(question.starts_with(b"Publish "), "{}", String::from_utf8_lossy(&question));
    operator.run("maeul data import book.xlsx --data tables", "").unwrap();
    assert_ne!(items(), exported);
    answer(publish, "y\n").unwrap();

    operator.set_price("book.xlsx", "wheat", Some(1));
    operator.run("maeul data import book.xlsx --data tables", "").unwrap();
    assert_eq!(items(), exported);
}

#[tokio::test]
async fn a_workbook_that_is_saved_under_a_new_name_loses_no_edit() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(folder.path(), &["--frozen-clock"]);
    let operator = Operator { folder: folder.path(), server: &server };
    let save_as = |old, new| fs::copy(folder.path().join(old), folder.path().join(new)).unwrap();
    let publish = async |words: &str| {
        operator.change(&format!("publish {words}")).unwrap();
        advance(&server, 60_000).await;
        operator.timeline(["bread", "wheat", "potato"]).await.concat()
    };
    operator.run("maeul data pull tables", "").unwrap();
    for name in ["v1.xlsx", "unrelated.xlsx"] {
        operator.run(&format!("maeul data export {name} --data tables"), "").unwrap();
    }
    save_as("v1.xlsx", "early.xlsx");
    operator.set_price("v1.xlsx", "bread", Some(7));
    publish("v1.xlsx").await;

    save_as("v1.xlsx", "v2.xlsx");
    operator.set_price("v2.xlsx", "wheat", Some(3));
    assert_eq!(publish("v2.xlsx").await, [7, 3, 2].map(Some));
    operator.set_price("v2.xlsx", "wheat", Some(1));
    save_as("v2.xlsx", "stale.xlsx");
    operator.set_price("v2.xlsx", "bread", Some(8));
    assert_eq!(publish("v2.xlsx").await, [8, 1, 2].map(Some));
    let refusal = operator.change("publish stale.xlsx").unwrap_err();
    assert!(refusal.contains("what came from v2.xlsx: Price 8 → 7"), "{refusal}");

    // These two are alike but for what their owners mean.
    save_as("v2.xlsx", "v3.xlsx");
    operator.set_price("v3.xlsx", "bread", Some(6));
    for name in ["v3.xlsx", "early.xlsx"] {
        operator.set_price(name, "wheat", Some(2));
        let refusal = operator.change(&format!("publish {name}")).unwrap_err();
        assert!(refusal.contains("what came from v2.xlsx: Price 8 → 6"), "{refusal}");
    }
    assert_eq!(publish("v3.xlsx --prefer mine").await, [6, 2, 2].map(Some));
    operator.set_price("v3.xlsx", "bread", Some(9));
    publish("v3.xlsx").await;
    operator.set_price("early.xlsx", "wheat", Some(3));
    operator.set_price("early.xlsx", "potato", Some(3));
    assert_eq!(publish("early.xlsx --prefer theirs").await, [9, 2, 3].map(Some));

    operator.set_price("unrelated.xlsx", "potato", Some(3));
    operator.change("publish unrelated.xlsx").unwrap();
}

#[tokio::test]
async fn a_test_stacks_content_arrives_whole_in_production() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let servers = folders.each_ref().map(|it| Running::start(it.path(), &["--frozen-clock"]));
    let [test, production] =
        servers.each_ref().map(|server| Operator { folder: folders[0].path(), server });
    test.run("maeul data pull tables", "").unwrap();
    test.set_price("tables", "new9001", Some(5));
    test.change("publish tables").unwrap();
    advance(test.server, 60_000).await;
    assert!(production.run("maeul data pull tables", "").unwrap_err().contains("--force"));
    test.run("maeul data pull tested", "").unwrap();
    test.run("maeul data export book.xlsx --data tested", "").unwrap();
    test.set_price("book.xlsx", "bread", Some(7));

    assert!(production.change("publish book.xlsx").unwrap().contains("replaces all of edition 0"));
    advance(production.server, 60_000).await;
    assert_eq!(production.timeline(["bread", "new9001"]).await, [[Some(7), Some(5)]]);

    // What a folder has published to one deployment is still to be published to another.
    production.change("rollback 0").unwrap();
    production.change("publish tables").unwrap();
    advance(production.server, 60_000).await;
    assert_eq!(production.timeline(["bread", "new9001"]).await, [[Some(6), Some(5)]]);

    fs::write(folders[0].path().join("tables/.maeul-base"), "damaged").unwrap();
    assert!(production.change("publish tables").unwrap_err().contains("pull the tables again"));
}

#[tokio::test]
async fn a_rollback_starts_now_although_its_tables_are_scheduled_too() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(folder.path(), &["--frozen-clock"]);
    let operator = Operator { folder: folder.path(), server: &server };
    operator.run("maeul data pull tables", "").unwrap();
    for (price, when) in [(7, ""), (6, LATER)] {
        operator.set_price("tables", "bread", Some(price));
        operator.change(&format!("publish tables {when}")).unwrap();
    }
    assert!(operator.change("rollback 0").unwrap().contains("keeps its tables"));
    advance(&server, 60_000).await;
    assert_eq!(operator.timeline(["bread"]).await, [[Some(6)], [Some(6)]]);
}

#[tokio::test]
async fn a_rollback_releases_nothing_early_and_a_lost_table_is_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(folder.path(), &["--frozen-clock"]);
    let operator = Operator { folder: folder.path(), server: &server };
    operator.run("maeul data pull tables", "").unwrap();
    operator.set_price("tables", "bread", Some(7));
    operator.change(&format!("publish tables {LATER}")).unwrap();
    assert!(operator.change("rollback 1").unwrap_err().contains("has never been active"));

    fs::remove_file(folder.path().join("tables/ads.csv")).unwrap();
    let refusal = operator.change("publish tables").unwrap_err();
    assert!(refusal.contains("warning: ads.csv loses all of its rows"), "{refusal}");
    assert_eq!(operator.timeline(["bread"]).await, [[Some(6)], [Some(7)]]);
}

/// Its editions are listed under format 2's versions: 1 is active, 2 withdrawn and 3 scheduled.
#[tokio::test]
async fn format_2_editions_folders_and_workbooks_are_still_recognised() {
    let folder = tempfile::tempdir().unwrap();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures/format-2");
    fs::copy(fixtures.join("players.sqlite"), folder.path().join("old.db")).unwrap();
    fs::copy(fixtures.join("tables.xlsx"), folder.path().join("book.xlsx")).unwrap();
    fs::create_dir(folder.path().join("pulled")).unwrap();
    for file in fs::read_dir(fixtures.join("pulled")).unwrap().flatten() {
        fs::copy(file.path(), folder.path().join("pulled").join(file.file_name())).unwrap();
    }
    let server = Running::start(folder.path(), &["--frozen-clock", "--db", "old.db"]);
    let operator = Operator { folder: folder.path(), server: &server };
    let prices = async || operator.timeline(["bread", "wheat", "sweet_potato"]).await;
    let catalog = reply(server.get("/v1/catalog")).await;

    assert!(
        operator.change("publish pulled").unwrap().contains("Edition 1 already has these tables")
    );
    assert!(
        operator
            .run("maeul data repair all --reason r", "")
            .unwrap()
            .contains("Edition 0 is whole")
    );
    assert_eq!(reply(server.get("/v1/catalog")).await, catalog);

    // It was exported from edition 0's tables, which lack the sweet potato.
    operator.set_price("book.xlsx", "bread", Some(7));
    assert!(operator.change("publish book.xlsx").unwrap().contains("Fistful of Seals"));
    advance(&server, 60_000).await;
    assert_eq!(prices().await.concat(), [7, 1, 5, 7, 2, 5].map(Some));

    let first = reply(server.get("/admin/editions/0")).await["edition"]["version"].take();
    operator.change(&format!("rollback {}", first.as_str().unwrap())).unwrap();
    advance(&server, 60_000).await;
    assert_eq!(prices().await, [[Some(6), Some(1), None], [Some(6), Some(2), None]]);
}

#[tokio::test]
async fn a_server_whose_live_config_is_damaged_starts_and_can_be_repaired() {
    let folder = tempfile::tempdir().unwrap();
    let start = || Running::start(folder.path(), &["--db", "game.db"]);
    let first = start();
    let catalog = reply(first.get("/v1/catalog")).await;
    drop(first);
    let database = rusqlite::Connection::open(folder.path().join("game.db")).unwrap();
    let damage = "UPDATE maeul SET item_json = replace(item_json, 'state', 'stale') WHERE pk LIKE '%live#game'";
    assert_eq!(database.execute(damage, []).unwrap(), 1);
    drop(database);

    let server = start();
    assert_eq!(reply(server.get("/v1/catalog")).await["code"], "unavailable");
    let operator = Operator { folder: folder.path(), server: &server };
    operator.run("maeul admin repair-live --reason r", "").unwrap();
    assert_eq!(reply(server.get("/v1/catalog")).await, catalog);
}
