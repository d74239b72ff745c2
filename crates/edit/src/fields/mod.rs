//! The fields of each kind of object, with their types. The editor completes and describes by them, and the
//! JSON Schema is made of them. A field that has a control is declared in the table of settings instead.

mod curve;
mod events;
mod kubernetes;
mod lesson;
mod observed;
mod placement;
mod scalers;
mod scenario;
mod system;
mod vpa;

use hpalab_messages::Message;
pub use kubernetes::fields_of;
pub(crate) use scalers::suits_trigger;

use crate::settings::{Parent, table};

pub(crate) const SWITCH: &str = "true false";
pub(crate) const QUOTED_SWITCH: &str = "\"true\" \"false\"";
pub(crate) const COUNT: ValueType = ValueType::Integer(0, i32::MAX);
pub(crate) const AMOUNT: ValueType = ValueType::Amount(0.0, 1e15);
pub(crate) const QUANTITY: ValueType = ValueType::Amount(0.0, f64::INFINITY);

#[derive(Clone, Copy)]
pub struct Field {
    pub name: &'static str,
    pub help: fn() -> Message,
    pub shape: Shape,
    /// Only the schema reads them, so the page is built without.
    #[cfg(not(target_family = "wasm"))]
    pub constraints: Constraints,
}

#[derive(Clone, Copy)]
pub enum Shape {
    /// With its choices, or some usual values, separated by spaces.
    Value(&'static str),
    Map(Fields),
    /// A single value, or a map of these fields.
    ValueOrMap(Fields),
    /// Of maps with these fields. Without any, of single values.
    List(Fields),
    /// The same as a list's items, under names of the writer's own.
    Named(Fields),
    /// A list of maps whose `type` says which of these fields they take.
    Events(Fields),
}

/// The fields of one map.
#[derive(Clone, Copy)]
pub struct Fields(&'static [Entry]);

#[derive(Clone, Copy)]
pub(crate) enum Entry {
    Field(Field),
    /// All the fields of another map.
    SameAs(&'static [Entry]),
    /// The settings that stand directly under these keys of a parent.
    Settings(Parent, &'static str),
}

#[derive(Clone, Copy, Debug)]
pub struct Constraints {
    /// Of the single value that may stand in the field, or in place of each of its items.
    pub value_type: Option<ValueType>,
    /// What the map takes under keys that are not declared. Without it, they are errors.
    pub other_keys: Option<ValueType>,
    pub required: Required,
}

#[derive(Clone, Copy, Debug)]
pub enum Required {
    No,
    Always,
    /// In events of these types, separated by spaces.
    InEvents(&'static str),
}

/// Ranges hold both of their ends.
#[derive(Clone, Copy, Debug)]
pub enum ValueType {
    Any,
    /// A text, a number or a boolean.
    Scalar,
    Text,
    /// One of the field's usual values.
    OneOfUsual,
    Boolean,
    Integer(i32, i32),
    /// It may be in quotes.
    Number(f64, f64),
    /// `20` or `20%`.
    Percent(f64, f64),
    /// A number, or a quantity such as `2k` or `380Mi`.
    Amount(f64, f64),
    /// An amount, or a percentage of a request.
    Usage,
    Duration,
    PositiveDuration,
    /// It may be negative.
    Offset,
    /// With or without a time of day and a zone.
    Date,
    DateOrUnknown,
    Version,
    /// `NAME` or `NAMESPACE/NAME`.
    WorkloadName,
    /// One text with spaces between the numbers, or a list.
    Samples,
    /// A list of texts such as `spot=true:NoSchedule`.
    Taints,
}

impl Fields {
    /// In the order in which the editor offers them.
    pub fn all(self) -> Vec<Field> {
        let mut fields: Vec<Field> = Vec::new();
        for entry in self.0 {
            match *entry {
                Entry::Field(field) => fields.push(field),
                Entry::SameAs(entries) => fields.extend(Self(entries).all()),
                Entry::Settings(parent, keys) => {
                    fields.extend(table::rows().filter_map(|row| row.field_under(parent, keys)));
                    // The rows of one setting may share a field.
                    fields.dedup_by_key(|field| field.name);
                }
            }
        }
        fields
    }

    pub fn get(self, name: &str) -> Option<Field> {
        self.all().into_iter().find(|field| field.name == name)
    }

    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }
}

/// Sets one of a field's constraints, where the build has them.
macro_rules! constrain {
    ($field:ident, $constraint:ident = $value:expr) => {{
        let _value = $value;
        #[cfg(not(target_family = "wasm"))]
        let $field =
            Field { constraints: Constraints { $constraint: _value, ..$field.constraints }, ..$field };
        $field
    }};
}

impl Field {
    const fn new(name: &'static str, help: fn() -> Message, shape: Shape) -> Self {
        Self {
            name,
            help,
            shape,
            #[cfg(not(target_family = "wasm"))]
            constraints: Constraints { value_type: None, other_keys: None, required: Required::No },
        }
    }

    pub(crate) const fn typed(
        name: &'static str,
        help: fn() -> Message,
        value_type: ValueType,
        usual: &'static str,
    ) -> Self {
        let field = Self::new(name, help, Shape::Value(usual));
        constrain!(field, value_type = Some(value_type))
    }

    pub(crate) const fn required(self) -> Self {
        let field = self;
        constrain!(field, required = Required::Always)
    }
}

impl Entry {
    const fn field(self) -> Field {
        let Self::Field(field) = self else { panic!("only a single field takes constraints") };
        field
    }

    const fn required(self) -> Self {
        Self::Field(self.field().required())
    }

    const fn required_in_events(self, types: &'static str) -> Self {
        let field = self.field();
        Self::Field(constrain!(field, required = Required::InEvents(types)))
    }

    /// See [`Constraints::value_type`].
    const fn of(self, value_type: ValueType) -> Self {
        let field = self.field();
        Self::Field(constrain!(field, value_type = Some(value_type)))
    }

    const fn with_other_keys(self, value_type: ValueType) -> Self {
        let field = self.field();
        Self::Field(constrain!(field, other_keys = Some(value_type)))
    }
}

/// Of an object that has its own schema elsewhere, and so needs no type here.
const fn value(name: &'static str, help: fn() -> Message, usual: &'static str) -> Entry {
    Entry::Field(Field::new(name, help, Shape::Value(usual)))
}

const fn typed(
    name: &'static str,
    help: fn() -> Message,
    value_type: ValueType,
    usual: &'static str,
) -> Entry {
    Entry::Field(Field::typed(name, help, value_type, usual))
}

const fn map(name: &'static str, help: fn() -> Message, fields: &'static [Entry]) -> Entry {
    Entry::Field(Field::new(name, help, Shape::Map(Fields(fields))))
}

const fn value_or_map(
    name: &'static str,
    help: fn() -> Message,
    value_type: ValueType,
    fields: &'static [Entry],
) -> Entry {
    Entry::Field(Field::new(name, help, Shape::ValueOrMap(Fields(fields)))).of(value_type)
}

const fn list(name: &'static str, help: fn() -> Message, fields: &'static [Entry]) -> Entry {
    Entry::Field(Field::new(name, help, Shape::List(Fields(fields))))
}

const fn named(name: &'static str, help: fn() -> Message, fields: &'static [Entry]) -> Entry {
    Entry::Field(Field::new(name, help, Shape::Named(Fields(fields))))
}

const fn same_as(fields: &'static [Entry]) -> Entry {
    Entry::SameAs(fields)
}

const fn settings(parent: Parent, keys: &'static str) -> Entry {
    Entry::Settings(parent, keys)
}
