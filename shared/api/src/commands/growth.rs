//! Commands that make the village or a villager better.

use maeul_rules::{Catalog, Command};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{
    Action, GameCommand,
    fields::{UnlockTid, *},
};
use crate::{
    Code::{self, *},
    Problem, results,
};

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = UnlockRequest, examples(json!({"unlockTid": 4101})))]
pub struct Unlock {
    unlock_tid: UnlockTid,
}

impl GameCommand for Unlock {
    const PATH: &str = "/v1/unlock";
    const SUMMARY: &str = "Open a building level or node";
    const ERRORS: &[Code] =
        &[UnknownUnlock, AlreadyUnlocked, UnlockLocked, NotEnoughGold, NotEnoughItem, LimitReached];
    type Result = results::Upgraded;

    fn resolve(&self, catalog: &Catalog) -> Result<Action, Problem> {
        Ok(Action::Rules(Command::Unlock { unlock: self.unlock_tid.resolve(catalog)? }))
    }

    fn subject(&self) -> Option<String> {
        Some(self.unlock_tid.to_string())
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = LevelUpRequest, examples(json!({"villagerId": "farmer-2"})))]
pub struct LevelUp {
    villager_id: VillagerKey,
    /// The highest level to buy. Past it, the command is refused as `price_changed`.
    up_to: Option<u32>,
}

impl GameCommand for LevelUp {
    const PATH: &str = "/v1/level-up";
    const SUMMARY: &str = "Raise a villager's level";
    const ERRORS: &[Code] = &[UnknownVillager, NotRecruited, MaxLevel, NotEnoughGold, LimitReached];
    type Result = results::Upgraded;

    fn resolve(&self, catalog: &Catalog) -> Result<Action, Problem> {
        Ok(Action::Rules(Command::LevelUp { villager: self.villager_id.resolve(catalog)? }))
    }

    fn subject(&self) -> Option<String> {
        Some(self.villager_id.to_string())
    }

    fn up_to(&self) -> Option<u32> {
        self.up_to
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = EnchantRequest, examples(json!({"villagerId": "farmer-2"})))]
pub struct Enchant {
    villager_id: VillagerKey,
    /// The highest rank to buy. Past it, the command is refused as `price_changed`.
    up_to: Option<u32>,
}

impl GameCommand for Enchant {
    const PATH: &str = "/v1/enchant";
    const SUMMARY: &str = "Raise a villager's enchant, which scales their equipment";
    const ERRORS: &[Code] = &[
        UnknownVillager,
        NotRecruited,
        WrongJob,
        MaxRank,
        NotEnoughGold,
        NotEnoughItem,
        LimitReached,
    ];
    type Result = results::Upgraded;

    fn resolve(&self, catalog: &Catalog) -> Result<Action, Problem> {
        Ok(Action::Rules(Command::Enchant { villager: self.villager_id.resolve(catalog)? }))
    }

    fn subject(&self) -> Option<String> {
        Some(self.villager_id.to_string())
    }

    fn up_to(&self) -> Option<u32> {
        self.up_to
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = ImproveRequest, examples(json!({"villagerId": "farmer-2", "facility": "structure"})))]
pub struct Improve {
    villager_id: VillagerKey,
    facility: Facility,
    /// The highest rank to buy. Past it, the command is refused as `price_changed`.
    up_to: Option<u32>,
}

impl GameCommand for Improve {
    const PATH: &str = "/v1/improve";
    const SUMMARY: &str = "Improve a facility at a villager's place of work";
    const ERRORS: &[Code] = &[
        UnknownVillager,
        NotRecruited,
        WrongJob,
        MaxRank,
        UnlockLocked,
        NotEnoughItem,
        LimitReached,
    ];
    type Result = results::Upgraded;

    fn resolve(&self, catalog: &Catalog) -> Result<Action, Problem> {
        Ok(Action::Rules(Command::Improve {
            villager: self.villager_id.resolve(catalog)?,
            facility: self.facility.into(),
        }))
    }

    fn subject(&self) -> Option<String> {
        Some(self.villager_id.to_string())
    }

    fn up_to(&self) -> Option<u32> {
        self.up_to
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = TrainRequest, examples(json!({"trait": "farming_speed"})))]
pub struct Train {
    r#trait: TraitKey,
}

impl GameCommand for Train {
    const PATH: &str = "/v1/train";
    const SUMMARY: &str = "Spend a point on a trait";
    const ERRORS: &[Code] = &[UnknownTrait, MaxRank, NotEnoughPoints, LimitReached];
    type Result = results::Collected;

    fn resolve(&self, catalog: &Catalog) -> Result<Action, Problem> {
        Ok(Action::Rules(Command::Train { id: self.r#trait.resolve(catalog)? }))
    }

    fn subject(&self) -> Option<String> {
        Some(self.r#trait.to_string())
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = ResetTraitsRequest, examples(json!({})))]
pub struct ResetTraits {
    /// The highest number of ranks to pay for. Past it, the command is refused as `price_changed`.
    up_to: Option<u32>,
}

impl GameCommand for ResetTraits {
    const PATH: &str = "/v1/reset-traits";
    const SUMMARY: &str = "Free every trait point, for gold";
    const ERRORS: &[Code] = &[NothingToReset, NotEnoughGold, LimitReached];
    type Result = results::Upgraded;

    fn resolve(&self, _: &Catalog) -> Result<Action, Problem> {
        Ok(Action::Rules(Command::ResetTraits))
    }

    fn subject(&self) -> Option<String> {
        None
    }

    fn up_to(&self) -> Option<u32> {
        self.up_to
    }
}
