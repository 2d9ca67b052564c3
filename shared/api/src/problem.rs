//! Every error that a client can get, as RFC 9457 problem details.

use std::{
    collections::BTreeMap,
    fmt::Display,
    ops::{Deref, DerefMut},
};

use serde::Serialize;
use utoipa::ToSchema;

use crate::Text;

macro_rules! codes {
    ($($status:literal $name:ident $text:literal $meaning:literal,)*) => {
        /// What went wrong, for a program. Codes are added, never renamed.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
        #[serde(rename_all = "snake_case")]
        pub enum Code {
            $(#[doc = $meaning] $name,)*
        }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub fn as_str(self) -> &'static str {
                match self { $(Self::$name => $text,)* }
            }

            pub fn status(self) -> u16 {
                match self { $(Self::$name => $status,)* }
            }

            /// The code in a sentence.
            pub fn meaning(self) -> &'static str {
                match self { $(Self::$name => $meaning,)* }
            }
        }
    };
}

codes! {
    400 InvalidRequest "invalid_request" "The body or a header is malformed.",
    401 Unauthorized "unauthorized" "The credentials are missing or not valid.",
    401 InvalidTransferCode "invalid_transfer_code" "The transfer code is wrong, used or expired.",
    403 Banned "banned" "The player is banned.",
    403 Forbidden "forbidden" "The caller may not use this route.",
    404 NotFound "not_found" "There is no such route, player or purchase.",
    405 MethodNotAllowed "method_not_allowed" "The route does not take this method.",
    409 NotEdible "not_edible" "The item is not a dish.",
    409 NotEquippable "not_equippable" "The item is not equipment.",
    409 NotRecruited "not_recruited" "The villager is not in this village.",
    409 Taken "taken" "The villager is already in this village.",
    409 SealVillager "seal_villager" "A seal villager cannot be dismissed.",
    409 AlreadyUnlocked "already_unlocked" "The unlock is already open.",
    409 AlreadyClaimed "already_claimed" "The mission has already paid.",
    409 MissionIncomplete "mission_incomplete" "The mission's target has not been reached.",
    409 NotStranded "not_stranded" "The player has a gatherer or warrior, or can afford one.",
    409 NotInRepertoire "not_in_repertoire" "The villager does not know this recipe.",
    409 WrongJob "wrong_job" "The site, enchant, facility or fight is not for this villager.",
    409 MaxLevel "max_level" "The villager is at the highest level.",
    409 MaxRank "max_rank" "There is no higher rank.",
    409 LevelTooLow "level_too_low" "The villager's level is too low.",
    409 TraitTooLow "trait_too_low" "The site needs a higher rank of a trait.",
    409 UnlockLocked "unlock_locked" "A prerequisite is not open.",
    409 ItemLocked "item_locked" "A locked item cannot be sold.",
    409 NotEnoughPoints "not_enough_points" "There is no trait point to spend.",
    409 NotEnoughSeals "not_enough_seals" "There are too few seals.",
    409 NotEnoughGold "not_enough_gold" "There is too little gold.",
    409 NotEnoughItem "not_enough_item" "There are too few of an item.",
    409 WrongTarget "wrong_target" "The dish or equipment is not for this villager.",
    409 Defeated "defeated" "A fallen warrior can only be healed.",
    409 FullHealth "full_health" "The warrior is at full health.",
    409 WeakerBuff "weaker_buff" "A stronger buff of this kind is active.",
    409 BuffAtMax "buff_at_max" "The buff cannot be extended further yet.",
    409 SlotEmpty "slot_empty" "Nothing is worn in this slot.",
    409 StackFull "stack_full" "The bag's stack has too little room.",
    409 LimitReached "limit_reached" "A balance, stack or pouch would pass its limit.",
    409 LastDevice "last_device" "Signing out the only device would lose the village.",
    409 TransferCodeGone "transfer_code_gone" "The code that this key was given is no longer valid.",
    409 PlayerDeleted "player_deleted" "The player has been deleted.",
    409 PurchaseNotHeld "purchase_not_held" "The purchase is not waiting to be credited.",
    412 OutcomeUnknown "outcome_unknown" "The command may have been applied. Do not retry; read the player.",
    413 BodyTooLarge "body_too_large" "The body is over the route's limit.",
    422 UnknownVillager "unknown_villager" "The catalog has no such villager.",
    422 UnknownItem "unknown_item" "The catalog has no such item.",
    422 UnknownUnlock "unknown_unlock" "The catalog has no such unlock.",
    422 UnknownSite "unknown_site" "The catalog has no such site.",
    422 UnknownTrait "unknown_trait" "The catalog has no such trait.",
    422 UnknownMission "unknown_mission" "The catalog has no such mission.",
    422 UnknownProduct "unknown_product" "The catalog has no such product.",
    422 UnknownDevice "unknown_device" "No such device is signed in.",
    422 InvalidExport "invalid_export" "The export is damaged, too new, or another player's.",
    422 IdempotencyKeyReused "idempotency_key_reused" "The key was first used with another route or body.",
    429 RateLimited "rate_limited" "The player is writing too fast. Wait for Retry-After.",
    503 Unavailable "unavailable" "The request could not be completed. Retry with the same key.",
    // Generated clients number the codes by their place in this list, so new ones go below.
    401 InvalidIdToken "invalid_id_token" "The provider's ID token is not valid for this game.",
    404 IdentityNotLinked "identity_not_linked" "No village is linked to this identity.",
    409 IdentityTaken "identity_taken" "The identity is linked to another village.",
    409 AlreadyLinked "already_linked" "Another identity of this provider is linked. Unlink it first.",
    422 UnknownProvider "unknown_provider" "The deployment has no such identity provider.",
    422 UnknownMail "unknown_mail" "There is no such mail, or it is claimed or has expired.",
    409 MailboxFull "mailbox_full" "There is no room for more mail until some is claimed or expires.",
    409 EditionConflict "edition_conflict" "Another edition is in the way. Read the history, and try again.",
    422 InvalidEdition "invalid_edition" "The tables have errors, or are too large.",
    426 UpdateRequired "update_required" "This version of the client is too old.",
    409 NotARelic "not_a_relic" "The item cannot be appraised.",
    409 NotAnOrder "not_an_order" "The item is not a subjugation order.",
    409 TooWeak "too_weak" "The warrior would fall before the monster does.",
    409 NothingToReset "nothing_to_reset" "No trait has a rank.",
    409 NoFestival "no_festival" "The game has no festival.",
    409 NotATribute "not_a_tribute" "This week's festival does not take the item.",
    409 FestivalComplete "festival_complete" "This week's festival has paid its last tier.",
    409 SoldOut "sold_out" "The offer's weekly limit has been reached.",
    422 UnknownDaily "unknown_daily" "The catalog has no such daily.",
    422 UnknownOffer "unknown_offer" "The exchange has no such offer.",
    409 PriceChanged "price_changed" "It would cost more, or pay less, than the player saw. Get the catalog and the player again.",
    409 NotAvailable "not_available" "The mission or offer has not begun, or is over.",
    409 AccountLevelTooLow "account_level_too_low" "The mission or offer needs a higher account level.",
    422 UnknownCoupon "unknown_coupon" "There is no such coupon code.",
    409 CouponExpired "coupon_expired" "The coupon's campaign has expired or been ended.",
    409 CouponUsedUp "coupon_used_up" "The code has been used as often as it can be.",
    409 CouponAlreadyRedeemed "coupon_already_redeemed" "The player has had this campaign's gift.",
    409 CouponExists "coupon_exists" "A campaign that has not ended has this code.",
}

/// `detail` may quote the request, so it is cut to this many characters.
const MAX_DETAIL: usize = 300;

/// A refused or failed request.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}: {}", .0.code.as_str(), .0.detail)]
pub struct Problem(Box<Details>);

#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Problem)]
pub struct Details {
    /// The HTTP status in words.
    pub title: &'static str,
    pub status: u16,
    pub code: Code,
    /// The cause, in English, for a developer.
    pub detail: String,
    /// What it takes: gold, seals, a level, a rank, a mission's target or a monster's health.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub need: Option<u64>,
    /// What the player has of `need`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub have: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub offer: Option<ProductOffer>,
    /// How many more of each item it takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub missing_items: Option<BTreeMap<String, u64>>,
    /// The unlocks that must be opened first.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub missing_unlocks: Option<Vec<u32>>,
    /// The open rows that have shut an unlock for good.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub excluded_by: Option<Vec<u32>>,
    /// Which command of a batch is at fault, counted from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub index: Option<u32>,
    /// What support tells a banned player.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub message: Option<Text>,
    /// When a ban ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub until: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub maintenance: Option<MaintenanceView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub other_village: Option<OtherVillage>,
    #[serde(skip)]
    pub retry_after_seconds: Option<u64>,
    /// For the log. A client never sees it.
    #[serde(skip)]
    pub cause: Option<String>,
    /// Something stored cannot be read, so a retry will not help until that is repaired.
    #[serde(skip)]
    pub is_unreadable: bool,
}

/// The cheapest product that covers a shortage of seals.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Offer)]
pub struct ProductOffer {
    pub product_id: String,
    pub seals: u64,
    pub price_cents: u32,
}

/// The game is closed for now. Villages go on gathering.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = Maintenance)]
pub struct MaintenanceView {
    pub message: Text,
    /// When it opens again, or null until the operators say so.
    #[schema(required)]
    pub until: Option<u64>,
}

/// The village that an identity is linked to, so that the player can choose between the two.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct OtherVillage {
    pub player_id: String,
    #[schema(required)]
    pub name: Option<String>,
    /// The account's level.
    pub level: u32,
    pub villagers: u32,
    pub gold: u64,
    pub seals: u64,
    pub last_seen_at: u64,
}

impl Problem {
    pub fn new(code: Code, detail: impl Display) -> Self {
        Self(Box::new(Details {
            title: title(code.status()),
            status: code.status(),
            code,
            detail: detail.to_string().chars().take(MAX_DETAIL).collect(),
            need: None,
            have: None,
            offer: None,
            missing_items: None,
            missing_unlocks: None,
            excluded_by: None,
            index: None,
            message: None,
            until: None,
            maintenance: None,
            other_village: None,
            retry_after_seconds: None,
            cause: None,
            is_unreadable: false,
        }))
    }

    pub fn invalid(detail: impl Display) -> Self {
        Self::new(Code::InvalidRequest, detail)
    }

    pub fn unavailable(detail: &str, cause: impl Display) -> Self {
        let mut problem = Self::new(Code::Unavailable, detail).retry_after(1);
        problem.cause = Some(cause.to_string());
        problem
    }

    pub fn unreadable(detail: &str, cause: impl Display) -> Self {
        let mut problem = Self::unavailable(detail, cause);
        problem.is_unreadable = true;
        problem
    }

    /// As the fault of one command of a batch.
    pub fn at_index(mut self, index: usize) -> Self {
        self.0.index = u32::try_from(index).ok();
        self
    }

    pub fn retry_after(mut self, seconds: u64) -> Self {
        self.0.retry_after_seconds = Some(seconds);
        self
    }
}

impl From<Code> for Problem {
    fn from(code: Code) -> Self {
        Self::new(code, code.meaning())
    }
}

impl Deref for Problem {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl DerefMut for Problem {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

fn title(status: u16) -> &'static str {
    match status {
        401 => "Unauthorized",
        403 => "Forbidden",
        404 => "Not Found",
        405 => "Method Not Allowed",
        409 => "Conflict",
        412 => "Precondition Failed",
        413 => "Payload Too Large",
        422 => "Unprocessable Entity",
        426 => "Upgrade Required",
        429 => "Too Many Requests",
        503 => "Service Unavailable",
        _ => "Bad Request",
    }
}
