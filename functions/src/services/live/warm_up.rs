//! Getting ready for the first request.

use std::time::Duration;

use super::editions;
use crate::services::{context::Context, server::Server};

/// Lambda allows initialisation ten seconds, and the first request is waiting meanwhile.
const PATIENCE: Duration = Duration::from_secs(2);

impl Server {
    /// Connects to the database, and loads what is live and the edition in force.
    ///
    /// Lambda gives initialisation more processor time than a small function's requests.
    /// A failure is left to the first request, which tries again and reports it.
    pub(crate) async fn warm_up(&self) {
        let mut context = Context::new(self, "warm-up", "warm-up");
        let load = async {
            context.load_live().await?;
            editions::in_force(&mut context).await
        };
        _ = tokio::time::timeout(PATIENCE, Box::pin(load)).await;
    }
}
