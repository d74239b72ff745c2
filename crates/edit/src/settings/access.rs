//! How a setting's value is read from the model and written to it.

use hpalab_model::cluster::MissingPods;
use hpalab_model::deployment::CountOrPercent;
use hpalab_model::hpa::{PolicyKind, SelectPolicy};
use hpalab_model::nodes::AntiAffinity;
use hpalab_model::scalers::Provider;
use hpalab_model::scenario::Setup;
use hpalab_model::vpa::UpdateMode;
use hpalab_model::{Quantity, Setting, Time};

use crate::controls::Unit;

/// In seconds, cores, bytes or as written. A choice is its place among the options.
pub(super) type ReadValue = fn(&Setup, Setting) -> Option<f64>;
/// Takes the value as a slider of this unit shows it.
pub(super) type WriteValue = fn(&mut Setup, Setting, Unit, f64) -> Option<()>;
/// Into the first setup, from the second.
pub(super) type CopyValue = fn(&mut Setup, &Setup, Setting) -> Option<()>;

/// Each function gives `None` where a setup has no such value.
#[derive(Clone, Copy)]
pub(super) struct Access {
    pub read: ReadValue,
    pub write: Option<WriteValue>,
    pub copy: CopyValue,
}

impl Access {
    /// For a value that only an edit of the text can change.
    pub const fn new(read: ReadValue, copy: CopyValue) -> Self {
        Self { read, write: None, copy }
    }

    pub const fn read_by(self, read: ReadValue) -> Self {
        Self { read, ..self }
    }

    pub const fn written_by(self, write: WriteValue) -> Self {
        Self { write: Some(write), ..self }
    }

    pub const fn copied_by(self, copy: CopyValue) -> Self {
        Self { copy, ..self }
    }

    /// For a value whose validity or effect depends on others in ways that only the reader knows.
    pub const fn only_through_text(self) -> Self {
        Self { write: None, ..self }
    }
}

/// The [`Access`] to one value, from an expression that borrows it and one that borrows it mutably.
macro_rules! access {
    (|$setup:ident, $setting:pat_param| $shared:expr, $exclusive:expr) => {{
        use $crate::settings::access::{Access, Numeric};
        Access {
            read: |$setup, $setting| Some(Numeric::to_number(*$shared)),
            write: Some(|$setup, $setting, unit, shown| {
                *$exclusive = Numeric::from_shown(unit, shown)?;
                Some(())
            }),
            copy: |to, $setup, $setting| {
                let value = *$shared;
                let $setup = to;
                *$exclusive = value;
                Some(())
            },
        }
    }};
}

/// The [`Access`] to a field of a [`Setup`], such as `scenario.nodes?.pools[index].min`. A `?` follows what
/// may be absent, and `index` is the setting's own.
macro_rules! model {
    (@walk $unwrap:ident $get:ident $setting:ident ($($done:tt)*)) => { $($done)* };
    (@walk $unwrap:ident $get:ident $setting:ident ($($done:tt)*) . $field:ident $($rest:tt)*) => {
        model!(@walk $unwrap $get $setting ($($done)*.$field) $($rest)*)
    };
    (@walk $unwrap:ident $get:ident $setting:ident ($($done:tt)*) ? $($rest:tt)*) => {
        model!(@walk $unwrap $get $setting ($($done)*.$unwrap()?) $($rest)*)
    };
    (@walk $unwrap:ident $get:ident $setting:ident ($($done:tt)*) [index] $($rest:tt)*) => {
        model!(@walk $unwrap $get $setting ($($done)*.$get($setting.index())?) $($rest)*)
    };
    ($($path:tt)+) => {
        $crate::settings::access::access!(
            |setup, _setting| &model!(@walk as_ref get _setting (setup) . $($path)+),
            &mut model!(@walk as_mut get_mut _setting (setup) . $($path)+)
        )
    };
}

/// The [`Access`] to a field that only one variant of an enum has.
macro_rules! variant_field {
    (|$setup:ident, _| $enum:expr, $variant:pat => $field:ident) => {
        $crate::settings::access::access!(
            |$setup, _| if let $variant = &$enum { $field } else { return None },
            if let $variant = &mut $enum { $field } else { return None }
        )
    };
}
pub(super) use {access, model, variant_field};

/// A type of the model that a control shows as one number.
pub(super) trait Numeric: Copy {
    fn to_number(self) -> f64;

    /// What the reader would make of the text that a slider writes. A choice has none.
    fn from_shown(_: Unit, _: f64) -> Option<Self> {
        None
    }
}

impl Numeric for f64 {
    fn to_number(self) -> f64 {
        self
    }

    fn from_shown(unit: Unit, shown: f64) -> Option<Self> {
        unit.as_read(shown)
    }
}

impl Numeric for i32 {
    fn to_number(self) -> f64 {
        self.into()
    }

    fn from_shown(_: Unit, shown: f64) -> Option<Self> {
        Some(shown as i32).filter(|whole| f64::from(*whole) == shown)
    }
}

impl Numeric for Time {
    fn to_number(self) -> f64 {
        self.as_seconds()
    }

    fn from_shown(unit: Unit, shown: f64) -> Option<Self> {
        unit.as_read(shown).map(Time::from_seconds)
    }
}

impl Numeric for Quantity {
    fn to_number(self) -> f64 {
        self.as_f64()
    }

    fn from_shown(unit: Unit, shown: f64) -> Option<Self> {
        unit.written_text(shown).parse().ok()
    }
}

/// An absent value is shown as zero.
impl<T: Numeric> Numeric for Option<T> {
    fn to_number(self) -> f64 {
        self.map_or(0.0, T::to_number)
    }

    fn from_shown(unit: Unit, shown: f64) -> Option<Self> {
        T::from_shown(unit, shown).map(Some)
    }
}

impl Numeric for CountOrPercent {
    fn to_number(self) -> f64 {
        self.number().into()
    }
}

macro_rules! choices {
    ($($type:ty),+) => {$(
        impl Numeric for $type {
            fn to_number(self) -> f64 {
                (self as u8).into()
            }
        }
    )+};
}
choices!(bool, AntiAffinity, MissingPods, PolicyKind, Provider, SelectPolicy, UpdateMode);
