//! Loops through appraisal, orders, the exchange and festivals. Each is tried on both sides of
//! the figure at which it starts to pay for itself.

use crate::folder::Folder;

fn looping(folder: &Folder) -> Vec<String> {
    folder.warned("from nothing")
}

const NONE: [&str; 0] = [];

/// A coin is made of two coal. Half of the time it gives this much coal, and else a gold ore.
fn appraisal(fee: u32, coal: u32) -> Folder {
    let folder = Folder::new();
    folder.edit("items.csv rusty_coin CraftLevel=1");
    folder.edit("recipes.csv +stone_brick Item=rusty_coin ItemTIDs=coal ItemCounts=2");
    folder.write("relics.csv", format!("Item,Gold,UnlockTID\nrusty_coin,{fee},\n"));
    let finds = format!("rusty_coin,1,coal,{coal},,1\nrusty_coin,2,gold_ore,1,,1\n");
    folder.write("appraisals.csv", format!("Relic,Number,Item,Count,Artifact,Weight\n{finds}"));
    folder
}

#[test]
fn an_appraisal_that_returns_its_relic_and_its_fee() {
    // Three coal on average, of which the spare one sells for 4, and 3.5 gold of ore.
    assert_eq!(looping(&appraisal(7, 6)), ["rusty_coin"]);
    assert_eq!(looping(&appraisal(8, 6)), NONE);
    assert_eq!(looping(&appraisal(1, 3)), NONE);
}

#[test]
fn an_order_that_returns_its_loot() {
    let order = |meat: u32, hides: u32| {
        let folder = Folder::new();
        folder.edit("items.csv +stone_brick ItemTID=901 Key=writ");
        folder.edit(
            "recipes.csv +stone_brick Item=writ ItemTIDs=tough_meat|rabbit_hide ItemCounts=20|10",
        );
        let header = "Item,Enemy,Health,Damage,UnlockTID,Gold,ItemTIDs,ItemCounts";
        let row = format!("writ,곰,100,1,,500,tough_meat|rabbit_hide,{meat}|{hides}");
        looping(folder.write("orders.csv", format!("{header}\n{row}\n")))
    };
    assert_eq!(order(21, 11), ["writ"]);
    assert_eq!(order(200, 9), NONE);
}

#[test]
fn an_exchange_that_sells_what_a_festival_pays_seals_for() {
    let week = |pies: u32| {
        let folder = Folder::new();
        let offers = "OfferTID,Key,Name,Seals,WeeklyLimit,Gold,ItemTIDs,ItemCounts";
        folder.write("exchange.csv", format!("{offers}\n1,pies,파이,2,5,0,market_pie,{pies}\n"));
        folder.write(
            "festivals.csv",
            "FestivalTID,Key,Name,Tributes,Points\n1,fair,장,market_pie,5\n",
        );
        let tiers =
            "Festival,Points,Gold,Seals,ItemTIDs,ItemCounts\nfair,50,0,1,,\nfair,150,0,3,,\n";
        looping(folder.write("festival-tiers.csv", tiers))
    };
    // Thirty pies bring four seals, which buy two lots.
    assert_eq!(week(16), ["fair", "pies"]);
    assert_eq!(week(14), NONE);
}

#[test]
fn a_loot_event_counts_towards_a_rations_loop() {
    let folder = Folder::new();
    assert_eq!(looping(&folder), NONE);
    let header = "EventTID,Key,Name,Start,End,Industry,Effect,Mul,Extra";
    let row = "1,rain,비,2027-01-01T00:00:00+09:00,2027-01-02T00:00:00+09:00,,loot_bonus,,10";
    folder.write("events.csv", format!("{header}\n{row}\n"));
    assert!(looping(&folder).contains(&"charge_ration".into()));
}
