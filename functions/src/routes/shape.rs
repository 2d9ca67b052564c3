//! What a route takes and gives, as schemas of the types that its handler uses.

use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::wire::player::Snapshot;

#[derive(Default)]
pub(crate) struct Shape {
    pub body: Option<Value>,
    /// The reply is one object with the fields of all of these.
    pub reply: Vec<Value>,
    pub keyed: bool,
    pub created: bool,
    pub cached: bool,
    /// Every type that it uses, by name.
    pub schemas: Vec<(String, Value)>,
}

impl Shape {
    pub fn snapshot() -> Self {
        Self::default().replying::<Snapshot>()
    }

    pub fn command<Body: ToSchema, Result: ToSchema>() -> Self {
        let mut shape = Self::snapshot().taking::<Body>().keyed();
        let result = shape.register::<Result>();
        shape.reply.push(
            json!({"type": "object", "required": ["result"], "properties": {"result": result}}),
        );
        shape
    }

    pub fn taking<T: ToSchema>(mut self) -> Self {
        let schema = self.register::<T>();
        self.body = Some(json!({"schema": schema, "example": json!(T::schema())["examples"][0]}));
        self
    }

    pub fn replying<T: ToSchema>(mut self) -> Self {
        let schema = self.register::<T>();
        self.reply.push(schema);
        self
    }

    /// It honours `Idempotency-Key`.
    pub fn keyed(self) -> Self {
        Self { keyed: true, ..self }
    }

    /// It answers 201.
    pub fn created(self) -> Self {
        Self { created: true, ..self }
    }

    /// It has an `ETag`.
    pub fn cached(self) -> Self {
        Self { cached: true, ..self }
    }

    /// Adds a type and all that it refers to, and gives a reference to it.
    pub fn register<T: ToSchema>(&mut self) -> Value {
        let mut schemas = vec![(T::name().into_owned(), T::schema())];
        T::schemas(&mut schemas);
        self.schemas.extend(schemas.into_iter().map(|(name, schema)| (name, json!(schema))));
        json!({"$ref": format!("#/components/schemas/{}", T::name())})
    }
}
