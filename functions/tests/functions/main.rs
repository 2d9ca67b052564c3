//! What can be tested without a database.

mod deployed_routes;
mod openapi;
