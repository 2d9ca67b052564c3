//! Commands that make the village or a villager better.

use maeul_rules::{Catalog, Command};
use serde::Deserialize;
use utoipa::ToSchema;

use super::command::GameCommand;
use crate::{
    base::{
        Code::{self, *},
        Problem,
    },
    services::action::Action,
    wire::{fields::*, results},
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
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = LevelUpRequest, examples(json!({"villagerId": "farmer-2"})))]
pub struct LevelUp {
    villager_id: VillagerKey,
}

impl GameCommand for LevelUp {
    const PATH: &str = "/v1/level-up";
    const SUMMARY: &str = "Raise a villager's level";
    const ERRORS: &[Code] = &[UnknownVillager, NotRecruited, MaxLevel, NotEnoughGold, LimitReached];
    type Result = results::Upgraded;

    fn resolve(&self, catalog: &Catalog) -> Result<Action, Problem> {
        Ok(Action::Rules(Command::LevelUp { villager: self.villager_id.resolve(catalog)? }))
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = EnchantRequest, examples(json!({"villagerId": "farmer-2"})))]
pub struct Enchant {
    villager_id: VillagerKey,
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
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = ImproveRequest, examples(json!({"villagerId": "farmer-2", "facility": "structure"})))]
pub struct Improve {
    villager_id: VillagerKey,
    facility: Facility,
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
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = ClaimRequest, examples(json!({"missionId": "first_villager"})))]
pub struct Claim {
    mission_id: MissionKey,
}

impl GameCommand for Claim {
    const PATH: &str = "/v1/claim";
    const SUMMARY: &str = "Claim a mission's reward";
    const ERRORS: &[Code] =
        &[UnknownMission, AlreadyClaimed, MissionIncomplete, NotStranded, LimitReached];
    type Result = results::Received;

    fn resolve(&self, catalog: &Catalog) -> Result<Action, Problem> {
        Ok(Action::Rules(Command::Claim { mission: self.mission_id.resolve(catalog)? }))
    }
}
