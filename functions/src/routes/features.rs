//! Commands that buildings open, and the reset of traits.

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
#[serde(deny_unknown_fields)]
#[schema(as = AppraiseRequest, examples(json!({"item": "rusty_coin", "count": 2})))]
pub struct Appraise {
    item: ItemKey,
    count: Count,
}

impl GameCommand for Appraise {
    const PATH: &str = "/v1/appraise";
    const SUMMARY: &str = "Appraise relics for a fee, with one draw for each";
    const ERRORS: &[Code] =
        &[UnknownItem, NotARelic, UnlockLocked, NotEnoughGold, NotEnoughItem, LimitReached];
    type Result = results::Appraised;

    fn resolve(&self, catalog: &Catalog) -> Result<Action, Problem> {
        Ok(Action::Rules(Command::Appraise {
            item: self.item.resolve(catalog)?,
            count: self.count.0,
        }))
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = SubjugateRequest, examples(json!({"villagerId": "warrior-1", "item": "boar_order"})))]
pub struct Subjugate {
    villager_id: VillagerKey,
    item: ItemKey,
}

impl GameCommand for Subjugate {
    const PATH: &str = "/v1/subjugate";
    const SUMMARY: &str = "Send a warrior against an order's monster, at once. A loss is a refusal";
    const ERRORS: &[Code] = &[
        UnknownVillager,
        UnknownItem,
        NotAnOrder,
        NotRecruited,
        WrongJob,
        UnlockLocked,
        NotEnoughItem,
        Defeated,
        TooWeak,
        LimitReached,
    ];
    type Result = results::Subjugated;

    fn resolve(&self, catalog: &Catalog) -> Result<Action, Problem> {
        Ok(Action::Rules(Command::Subjugate {
            villager: self.villager_id.resolve(catalog)?,
            item: self.item.resolve(catalog)?,
        }))
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = ResetTraitsRequest, examples(json!({})))]
pub struct ResetTraits {}

impl GameCommand for ResetTraits {
    const PATH: &str = "/v1/reset-traits";
    const SUMMARY: &str = "Free every trait point, for gold";
    const ERRORS: &[Code] = &[NothingToReset, NotEnoughGold, LimitReached];
    type Result = results::Upgraded;

    fn resolve(&self, _: &Catalog) -> Result<Action, Problem> {
        Ok(Action::Rules(Command::ResetTraits))
    }
}
