//! Changes that two editions share, and sources that still hold what they have published before.

use crate::{
    Running,
    operator::{Operator, advance},
};

pub const MARCH: &str = "--at 2999-03-01T00:00:00Z";
const JUNE: &str = "--at 2999-06-01T00:00:00Z";

/// With folders `a` and `b`, in which bread costs 6, wheat 1 and potato 2.
pub async fn story(tell: impl AsyncFnOnce(&Operator<'_>)) {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(folder.path(), &["--frozen-clock"]);
    let operator = Operator { folder: folder.path(), server: &server };
    operator.run("maeul data pull a", "").unwrap();
    operator.run("maeul data pull b", "").unwrap();
    tell(&operator).await;
}

/// A minute later, in the active edition and each scheduled one.
pub async fn prices(operator: &Operator<'_>) -> Vec<[u32; 3]> {
    advance(operator.server, 60_000).await;
    let timeline = operator.timeline(["bread", "wheat", "potato"]).await;
    timeline.into_iter().map(|prices| prices.map(Option::unwrap)).collect()
}

#[tokio::test]
async fn an_update_keeps_a_change_that_a_hotfix_made_too_and_was_rolled_back() {
    story(async |operator| {
        operator.set_price("a", "wheat", Some(2));
        operator.set_price("a", "potato", Some(3));
        operator.change(&format!("publish a {MARCH}")).unwrap();
        operator.set_price("b", "wheat", Some(2));
        operator.change("publish b").unwrap();
        assert_eq!(prices(operator).await, [[6, 2, 2], [6, 2, 3]]);
        operator.change("rollback 0").unwrap();
        assert_eq!(prices(operator).await, [[6, 1, 2], [6, 2, 3]]);
    })
    .await;
}

#[tokio::test]
async fn of_two_updates_with_one_change_the_other_keeps_it() {
    story(async |operator| {
        for (source, start) in [("a", MARCH), ("b", JUNE)] {
            operator.set_price(source, "wheat", Some(2));
            operator.change(&format!("publish {source} {start}")).unwrap();
        }
        operator.change("withdraw 1").unwrap();
        assert_eq!(prices(operator).await, [[6, 1, 2], [6, 2, 2]]);
    })
    .await;
}

#[tokio::test]
async fn a_schedule_whose_reply_was_lost_is_not_made_twice() {
    story(async |operator| {
        // `b` is `a` as it would be if the command had not heard the reply.
        for source in ["a", "b"] {
            operator.set_price(source, "wheat", Some(2));
            operator.change(&format!("publish {source} {MARCH}")).unwrap();
        }
        operator.change("withdraw 1").unwrap();
        assert_eq!(prices(operator).await, [[6, 1, 2]]);
    })
    .await;
}

#[tokio::test]
async fn a_change_that_an_update_of_the_same_time_and_reason_has_too_outlives_it() {
    story(async |operator| {
        operator.set_price("a", "potato", Some(3));
        for source in ["a", "b"] {
            operator.set_price(source, "wheat", Some(2));
            operator.change(&format!("publish {source} {MARCH}")).unwrap();
        }
        let history = operator.run("maeul data history", "").unwrap();
        let version = history.split_whitespace().nth(1).unwrap();
        let refusal = operator.change(&format!("withdraw {version}")).unwrap_err();
        assert!(refusal.contains("editions 1, 2 have that data version"), "{refusal}");

        operator.run("maeul data pull c --edition 1", "").unwrap();
        operator.change("withdraw 1").unwrap();
        assert_eq!(prices(operator).await, [[6, 1, 2], [6, 2, 2]]);
        // Its tables are those of a standing edition again, but it is not based on that one.
        operator.change(&format!("publish a {JUNE}")).unwrap();
        operator.set_price("c", "bread", Some(7));
        assert!(operator.change("publish c").unwrap_err().contains("which was withdrawn"));
    })
    .await;
}

#[tokio::test]
async fn the_key_of_a_withdrawn_edition_is_not_answered_with_success() {
    story(async |operator| {
        operator.set_price("a", "wheat", Some(2));
        let publish = |key| operator.change(&format!("publish a {MARCH} --key {key}"));
        publish("first").unwrap();
        operator.change("withdraw 1").unwrap();
        assert!(publish("first").unwrap_err().contains("use another key"));
        publish("second").unwrap();
        assert_eq!(prices(operator).await, [[6, 1, 2], [6, 2, 2]]);
    })
    .await;
}

#[tokio::test]
async fn a_publish_never_moves_or_cancels_a_scheduled_change_by_itself() {
    story(async |operator| {
        operator.set_price("a", "wheat", Some(2));
        operator.change(&format!("publish a {MARCH}")).unwrap();
        for when in ["", JUNE] {
            let refusal = operator.change(&format!("publish a {when}")).unwrap_err();
            assert!(refusal.contains("edition 1, from 2999-03-01"), "{refusal}");
        }
        operator.set_price("a", "bread", Some(7));
        for _ in 0..2 {
            operator.change("publish a").unwrap();
            assert_eq!(prices(operator).await, [[7, 1, 2], [7, 2, 2]]);
        }

        operator.set_price("a", "wheat", Some(1));
        let refusal = operator.change("publish a").unwrap_err();
        assert!(refusal.contains("wheat\": takes back a change that is scheduled"), "{refusal}");
        operator.change(&format!("publish a {MARCH}")).unwrap();
        assert_eq!(prices(operator).await, [[7, 1, 2], [7, 2, 2], [7, 1, 2]]);
    })
    .await;
}

#[tokio::test]
async fn a_hotfix_revives_no_withdrawn_change_unless_it_is_asked_to() {
    story(async |operator| {
        operator.set_price("a", "wheat", Some(2));
        operator.change(&format!("publish a {MARCH}")).unwrap();
        operator.change("withdraw 1").unwrap();
        operator.set_price("a", "bread", Some(7));
        let refusal = operator.change("publish a").unwrap_err();
        assert!(refusal.contains("was withdrawn: Price 1 → 2"), "{refusal}");
        operator.change("publish a --prefer theirs").unwrap();
        operator.change("publish a").unwrap_err();
        assert_eq!(prices(operator).await, [[7, 1, 2]]);
        operator.change(&format!("publish a {JUNE} --prefer mine")).unwrap();
        assert_eq!(prices(operator).await, [[7, 1, 2], [7, 2, 2]]);
    })
    .await;
}

#[tokio::test]
async fn an_update_that_was_rolled_back_and_corrected_arrives_whole_or_not_at_all() {
    story(async |operator| {
        for (key, price) in [("wheat", 2), ("potato", 3), ("bread", 7)] {
            operator.set_price("a", key, Some(price));
            operator.change("publish a").unwrap();
        }
        operator.change("rollback 0").unwrap();
        operator.set_price("a", "bread", Some(8));
        let refusal = operator.change("publish a").unwrap_err();
        assert!(refusal.contains("wheat\": still has a change that was undone"), "{refusal}");
        assert_eq!(prices(operator).await, [[6, 1, 2]]);
        operator.change("publish a --prefer mine").unwrap();
        assert_eq!(prices(operator).await, [[8, 2, 3]]);
    })
    .await;
}
