//! `--players FILE`.

use std::fs;

use serde_json::{Value, json};

use crate::{Running, operator::Operator, reply};

async fn shown(server: &Running, id: &str) -> Value {
    reply(server.get(&format!("/admin/players/{id}"))).await
}

#[tokio::test]
async fn a_run_that_failed_for_some_is_run_again_and_does_nothing_twice() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(folder.path(), &["--frozen-clock"]);
    let operator = Operator { folder: folder.path(), server: &server };
    let mut players = Vec::new();
    for _ in 0..20 {
        players.push(server.sign_up().await);
    }
    // Each starts with 120 gold, so the last eight have too little, and the first owes nothing.
    let rows = (0..).zip(&players).map(|(n, (id, _))| format!("{id},x,{}\n", n * 11));
    let file = format!("player_id,note,gold\n{}", String::from_iter(rows));
    fs::write(folder.path().join("excess.csv"), file).unwrap();
    let take = "maeul admin take-back --players excess.csv --reason wrong-price";

    let declined = operator.run(take, "n\n").unwrap_err();
    assert!(declined.contains("19 players, in all 2090 gold"), "{declined}");
    let first = operator.run(take, "y\n").unwrap_err();
    assert!(first.contains("10 done, 0 done before, 9 failed, 0 not tried"), "{first}");
    assert!(first.contains(&format!("line 21, {}: not_enough_gold", players[19].0)), "{first}");

    operator
        .run("maeul admin grant --players excess.csv --gold 1 --reason r --yes", "")
        .unwrap_err();
    let ids = String::from_iter(players.iter().map(|(id, _)| format!("{id}\n")));
    fs::write(folder.path().join("all.csv"), format!("playerId\n{ids}")).unwrap();
    operator.run("maeul admin grant --players all.csv --gold 100 --reason r --yes", "").unwrap();
    for n in 0..20 {
        let profile = server.post("/v1/profile", json!({"name": format!("v{n}")}));
        reply(profile.bearer_auth(&players[1].1)).await;
    }
    let second = operator.run(&format!("{take} --yes --json"), "").unwrap();
    assert!(second.contains("\"done\": 9") && second.contains("\"doneBefore\": 10"), "{second}");
    for (n, (id, _)) in (0..).zip(&players) {
        assert_eq!(shown(&server, id).await["player"]["gold"], 220 - n * 11);
    }
}

#[tokio::test]
async fn a_spreadsheets_file_is_read_and_a_doubtful_one_changes_nobody() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(folder.path(), &["--frozen-clock"]);
    let operator = Operator { folder: folder.path(), server: &server };
    let (id, _) = server.sign_up().await;
    let save = |bytes: Vec<u8>| fs::write(folder.path().join("list.csv"), bytes).unwrap();
    let mail = "maeul admin mail --players list.csv --title 선물 Gift --yes --reason gift";

    for (text, cause) in [
        ("ID\n", "one must be player_id"),
        ("player_id,seals\n", "lists no player"),
        ("player_id,seals\nID,1\nID,2\n", "lines 2 and 3"),
        ("player_id,seals\nID,1,000\n", "line 2 has 3 cells"),
        ("player_id,seals\nID,-5\n", "line 2: seals is \"-5\""),
        ("player_id,seals,Seals\nID,1,2\n", "two of its columns"),
        ("player_id,seals,note\nID,1,\"\nother,1,\"\n", "line 2 has a quote that is not closed"),
        ("player_id,seals,note\rID,1,\"VIP\rother,1,x\r", "has a quote that is not closed"),
        ("player_id,seals,note\nID,1,\"VIP\nother,1,x\n", "line 2 has a quote that is not closed"),
        ("player_id,gold,seal\nID,1,2\n", "name it seals"),
    ] {
        save(text.replace("ID", &id).into());
        let refusal = operator.run(mail, "").unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
    let text = format!("\u{feff}Player ID;Seals\r\n {} ;\"5\"\r\n;\r\n", id.to_uppercase());
    for bytes in [text.encode_utf16().flat_map(u16::to_le_bytes).collect(), text.into_bytes()] {
        save(bytes);
        operator.run(mail, "").unwrap();
    }
    let mailbox = shown(&server, &id).await["player"]["mail"].take();
    assert_eq!((mailbox.as_array().unwrap().len(), &mailbox[0]["seals"]), (1, &json!(5)));

    operator.run("maeul admin ban --players list.csv --yes --reason bots", "").unwrap();
    assert_eq!(shown(&server, &id).await["account"]["banReason"], "bots");
}
