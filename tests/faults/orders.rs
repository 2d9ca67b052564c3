//! Random commands, each as the rules take it and as a client sends it.

use fastrand::Rng;
use maeul_data::GameData;
use maeul_rules::{
    Applied, Catalog, Command, Count, Gold, Meal, Outcome, Player, Postings, Seals, Storage,
    Timestamp,
    catalog::{Facility, ItemKind, Items, Reward, Slot, Table},
};
use serde_json::{Value, json};

use crate::batches::{TAPS, rank_raised_by};

/// The last segment of each route, or `TAPS`. Those that come twice are sent twice as often.
pub const KINDS: [&str; 41] = [
    TAPS,
    TAPS,
    TAPS,
    "batch",
    "batch",
    "settle",
    "settle",
    "eat",
    "eat",
    "recruit",
    "recruit",
    "dismiss",
    "unlock",
    "sell",
    "sell",
    "craft",
    "craft",
    "level-up",
    "level-up",
    "enchant",
    "equip",
    "unequip",
    "assign",
    "improve",
    "train",
    "move",
    "lock",
    "claim",
    "claim-daily",
    "reset-traits",
    "appraise",
    "subjugate",
    "offer",
    "exchange",
    "claim-mail",
    "profile",
    "grant",
    "take-back",
    "purchase",
    "ad",
    COUPON,
];
pub const COUPON: &str = "coupons/redeem";

/// How many times support sends mail to each player. All have the same gift.
pub const MAILS: u32 = 4;
/// The shared codes that every player tries. Their mail has that gift too.
pub const CODES: [&str; 4] = ["SPRING", "SUMMER", "AUTUMN", "WINTER"];
pub const GIFT_GOLD: Gold = Gold(77);

#[derive(Default)]
pub struct Order {
    pub kind: &'static str,
    /// A batch has several, and what changes only the account has none.
    pub commands: Vec<Command>,
    pub body: Value,
    /// A batch's commands, each as an order of its own.
    pub parts: Vec<Order>,
    /// The tables that it names in `Maeul-Catalog`.
    pub seen: Option<&'static GameData>,
}

impl Order {
    /// Enough of everything for a long game.
    pub fn stock(catalog: &Catalog) -> Self {
        let items = catalog.items.iter().map(|(id, _)| (id, 600)).collect();
        Self::support(catalog, "grant", Reward { gold: Gold(500_000), seals: Seals(60), items })
    }

    pub fn mail() -> Self {
        let body =
            json!({"title": {"ko": "선물", "en": "A gift"}, "gold": GIFT_GOLD.0, "reason": "test"});
        Self { kind: "mail", body, ..Self::default() }
    }

    /// Nine times in ten, it looks for one that the rules would accept from this player.
    pub fn random(rng: &mut Rng, catalog: &Catalog, player: &Player, now: Timestamp) -> Self {
        let (kind, tries) = (rng.choice(KINDS).unwrap(), if rng.u8(..10) == 0 { 0 } else { 12 });
        let mut orders = std::iter::repeat_with(|| Self::of_kind(rng, catalog, player, kind));
        let accepted = |order: &Self| order.apply(catalog, player, now).is_ok();
        orders.by_ref().take(tries).find(accepted).or_else(|| orders.next()).unwrap()
    }

    /// What the rules make of its commands, one after the other.
    pub fn apply(
        &self,
        catalog: &Catalog,
        player: &Player,
        now: Timestamp,
    ) -> Result<Applied, &'static str> {
        let mut whole = Applied {
            player: Player { time: now.max(player.time), ..player.clone() },
            outcome: Outcome::default(),
            changed: self.commands.is_empty(),
        };
        for step in self.steps(catalog, &whole.player, now) {
            if step.is_err() && self.kind == TAPS {
                continue;
            }
            let next = step?;
            whole.player = next.player;
            whole.outcome.add(&next.outcome);
            whole.outcome.meal = next.outcome.meal;
            whole.changed |= next.changed;
        }
        Ok(whole)
    }

    pub fn of_kind(rng: &mut Rng, catalog: &Catalog, player: &Player, kind: &'static str) -> Self {
        if matches!(kind, "batch" | TAPS) {
            return Self::batch(rng, catalog, player, kind);
        }
        if kind == "profile" {
            let body = json!({"data": rng.u64(..).to_string()});
            return Self { kind, body, ..Self::default() };
        }
        if kind == COUPON {
            return Self { kind, body: json!({"code": rng.choice(CODES)}), ..Self::default() };
        }
        let stranger = any(rng, &catalog.candidates, |_| true);
        let villager = match kind {
            "recruit" => stranger,
            "subjugate" => {
                let warrior = player.villagers.iter().find(|(_, one)| one.fight().is_some());
                warrior.map_or(stranger, |(id, _)| *id)
            }
            "unequip" => {
                let wearer = player.villagers.iter().find(|(_, one)| !one.equipment.is_empty());
                wearer.map_or(stranger, |(id, _)| *id)
            }
            _ => rng.choice(player.villagers.keys()).copied().unwrap_or(stranger),
        };
        let candidate = catalog.candidates.get(villager).unwrap();
        let item = match (kind, rng.choice(candidate.repertoire())) {
            ("craft", Some(recipe)) => *recipe,
            ("eat", _) => any(rng, &catalog.items, |item| item.dish().is_some()),
            ("appraise", _) => any(rng, &catalog.relics, |_| true),
            ("subjugate", _) => any(rng, &catalog.orders, |_| true),
            ("offer", _) => any(rng, &catalog.items, |item| item.kind == ItemKind::Tribute),
            ("equip", _) => any(rng, &catalog.items, |item| item.equipment().is_some()),
            _ => any(rng, &catalog.items, |_| true),
        };
        let (who, what, n) = (&candidate.key, catalog.items.key(item), rng.u32(1..=9));
        let count = Count::new(n.into()).unwrap();
        let only_who = json!({"villagerId": who});
        let (command, mut body) = match kind {
            "settle" if rng.bool() => (Command::Settle { villager: None }, json!({})),
            "settle" => (Command::Settle { villager: Some(villager) }, only_who),
            "recruit" => (Command::Recruit { villager }, only_who),
            "dismiss" => (Command::Dismiss { villager }, only_who),
            "level-up" => (Command::LevelUp { villager }, only_who),
            "enchant" => (Command::Enchant { villager }, only_who),
            "eat" => {
                (Command::Eat { villager, food: item }, json!({"villagerId": who, "food": what}))
            }
            "equip" => {
                (Command::Equip { villager, item }, json!({"villagerId": who, "item": what}))
            }
            "sell" => (
                Command::Sell { item, count, from: Storage::Bag },
                json!({"item": what, "count": n}),
            ),
            "craft" => (
                Command::Craft { villager, item, count },
                json!({"villagerId": who, "item": what, "count": n}),
            ),
            "unequip" => {
                let (slot, name) = named(rng, &Slot::ALL);
                (Command::Unequip { villager, slot }, json!({"villagerId": who, "slot": name}))
            }
            "improve" => {
                let (facility, name) = named(rng, &Facility::ALL);
                (
                    Command::Improve { villager, facility },
                    json!({"villagerId": who, "facility": name}),
                )
            }
            "move" => {
                let (to, name) = named(rng, &[Storage::Bag, Storage::Warehouse]);
                (Command::Move { item, count, to }, json!({"item": what, "count": n, "to": name}))
            }
            "lock" => {
                let locked = rng.bool();
                (Command::Lock { item, locked }, json!({"item": what, "locked": locked}))
            }
            "assign" => {
                let own: Vec<_> = catalog.sites_of(candidate).map(|(id, _)| id).collect();
                let site = rng.choice(own).unwrap_or_else(|| any(rng, &catalog.sites, |_| true));
                let body = json!({"villagerId": who, "siteId": catalog.sites.key(site)});
                (Command::Assign { villager, site }, body)
            }
            "unlock" => {
                let unlock = any(rng, &catalog.unlocks, |_| true);
                (Command::Unlock { unlock }, json!({"unlockTid": unlock.0}))
            }
            "train" => {
                let id = any(rng, &catalog.traits, |_| true);
                (Command::Train { id }, json!({"trait": catalog.traits.key(id)}))
            }
            "claim" => {
                let mission = any(rng, &catalog.missions, |_| true);
                (Command::Claim { mission }, json!({"missionId": catalog.missions.key(mission)}))
            }
            "claim-daily" => {
                let dailies = &catalog.dailies;
                let daily = any(rng, dailies, |_| true);
                (Command::ClaimDaily { daily }, json!({"dailyId": dailies.key(daily)}))
            }
            "exchange" => {
                let offers = &catalog.exchange;
                let offer = any(rng, offers, |_| true);
                (Command::Exchange { offer }, json!({"offerId": offers.key(offer)}))
            }
            "claim-mail" => {
                let reward = Reward { gold: GIFT_GOLD, ..Reward::default() };
                let body = json!({"mailId": format!("own-{}", rng.u32(1..=MAILS + 2))});
                (Command::Grant { reward, warehouse: Items::new() }, body)
            }
            "reset-traits" => (Command::ResetTraits, json!({})),
            "appraise" => (Command::Appraise { item, count }, json!({"item": what, "count": n})),
            "offer" => (Command::OfferTribute { item, count }, json!({"item": what, "count": n})),
            "subjugate" => {
                (Command::Subjugate { villager, item }, json!({"villagerId": who, "item": what}))
            }
            // Its limit is never reached, so a callback that has been dealt with has been paid.
            "ad" => (Command::WatchAd { ad: catalog.ads.find("coins").unwrap() }, json!("coins")),
            "purchase" => {
                let product = rng.choice(&catalog.products).unwrap();
                let package = product.package.map(|id| (id, 1));
                let postings = Box::new(Postings::purchase(product.reward.clone(), package));
                (Command::Post { postings, forgivable: Reward::default() }, json!(product.key))
            }
            _ => {
                let (gold, seals) = (Gold(rng.u64(..500)), Seals(rng.u64(..3)));
                let reward = Reward { gold, seals, items: [(item, n.into())].into() };
                return Self::support(catalog, kind, reward);
            }
        };
        if let Some(rank) = rank_raised_by(&command, player).filter(|_| rng.bool()) {
            body["upTo"] = json!(rank + 1);
        }
        Self { kind, commands: vec![command], body, ..Self::default() }
    }

    fn support(catalog: &Catalog, kind: &'static str, reward: Reward) -> Self {
        let items = counts(catalog, &reward.items);
        let body = json!({"gold": reward.gold.0, "seals": reward.seals.0, "items": items, "reason": "test"});
        let command = match kind {
            "grant" => Command::Grant { reward, warehouse: Items::new() },
            _ => Command::TakeBack { reward },
        };
        Self { kind, commands: vec![command], body, ..Self::default() }
    }

    /// What a client must be told of this outcome, in the form of [`Order::told`].
    pub fn result(&self, catalog: &Catalog, outcome: &Outcome) -> Value {
        let Outcome { collected, paid, gained, meal, artifacts, copies, points } = outcome;
        let [collected, items, bag, warehouse] =
            [collected, &gained.items, &paid.bag, &paid.warehouse]
                .map(|some| counts(catalog, some));
        let cost = json!({"gold": paid.gold.0, "bag": bag, "warehouse": warehouse});
        match (self.kind, meal) {
            ("batch", _) => json!({
                "collected": collected,
                "paid": {"gold": paid.gold.0, "seals": paid.seals.0, "bag": bag, "warehouse": warehouse},
                "gained": {"gold": gained.gold.0, "seals": gained.seals.0, "items": items},
            }),
            (_, Some(Meal::Harvest)) => json!({"items": items}),
            (_, Some(Meal::Damage(damage))) => json!({"damage": damage}),
            (_, Some(Meal::Healed(points))) => json!({"healed": points}),
            (_, Some(Meal::Buff(buff))) => json!({"buff": [buff.from.0, buff.until.0]}),
            ("recruit", _) => json!({"paid": {"gold": paid.gold.0, "seals": paid.seals.0}}),
            ("dismiss", _) => {
                json!({"refund": gained.gold.0, "collected": collected, "returned": items})
            }
            ("unlock" | "level-up" | "enchant" | "improve" | "reset-traits", _) => {
                json!({"paid": cost, "collected": collected})
            }
            ("sell", _) => json!({"gold": gained.gold.0}),
            ("craft", _) => json!({"items": items, "paid": cost}),
            ("move" | "lock" | "mail" | "profile", _) => json!({}),
            ("claim" | "claim-daily" | "claim-mail" | "grant", _) => {
                json!({"gold": gained.gold.0, "seals": gained.seals.0, "items": items})
            }
            ("take-back", _) => {
                json!({"gold": paid.gold.0, "seals": paid.seals.0, "bag": bag, "warehouse": warehouse})
            }
            ("subjugate", _) => json!({"gold": gained.gold.0, "items": items}),
            ("offer", _) => {
                json!({"points": points, "gold": gained.gold.0, "seals": gained.seals.0, "items": items})
            }
            ("exchange", _) => {
                json!({"paid": {"gold": 0, "seals": paid.seals.0}, "gold": gained.gold.0, "items": items})
            }
            ("appraise", _) => {
                let key = |id| catalog.artifacts.key(id).unwrap();
                let artifacts: Vec<_> = artifacts.iter().copied().map(key).collect();
                let copies: Value = copies.iter().map(|(id, count)| (key(*id), *count)).collect();
                json!({
                    "paid": cost, "items": items, "artifacts": artifacts, "copies": copies,
                    "gold": gained.gold.0, "collected": collected,
                })
            }
            ("ad", _) => json!(true),
            (COUPON, _) => json!(GIFT_GOLD.0),
            ("purchase", _) => json!(gained.seals.0),
            _ => json!({"collected": collected}),
        }
    }

    /// A reply's result, less what only repeats the catalog.
    pub fn told(&self, reply: &Value) -> Value {
        let mut result = reply["result"].clone();
        match self.kind {
            TAPS => return self.told_of_each(reply),
            "purchase" => return reply["purchase"]["seals"].clone(),
            "ad" => return json!(reply["state"] == "paid" || reply["state"] == "repeat"),
            COUPON => return result["gold"].take(),
            "eat" => drop(result.as_object_mut().unwrap().remove("effect")),
            _ => {}
        }
        if let Some(buff) = result.get_mut("buff") {
            *buff = json!([buff["from"], buff["until"]]);
        }
        result
    }
}

fn any<Id: Copy + Ord, Row>(rng: &mut Rng, table: &Table<Id, Row>, fits: fn(&Row) -> bool) -> Id {
    let ids: Vec<_> = table.iter().filter(|(_, row)| fits(row)).map(|(id, _)| id).collect();
    rng.choice(ids).unwrap()
}

/// One of an enum's values, with the name that clients know it by.
fn named<T: Copy + std::fmt::Debug>(rng: &mut Rng, values: &[T]) -> (T, String) {
    let value = *rng.choice(values).unwrap();
    (value, format!("{value:?}").to_lowercase())
}

fn counts(catalog: &Catalog, items: &Items) -> Value {
    items.iter().map(|(id, count)| (catalog.items.key(*id).unwrap(), *count)).collect()
}
