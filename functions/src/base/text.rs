use serde::Serialize;
use utoipa::ToSchema;

// What an operator wrote for players, in both languages.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, ToSchema)]
pub struct Text {
    pub(crate) ko: String,
    pub(crate) en: String,
}

impl Text {
    pub(crate) fn bytes(&self) -> usize {
        self.ko.len() + self.en.len()
    }
}
