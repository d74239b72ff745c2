//! The model's types in a message to a worker, by the names that a scenario gives them.

pub(crate) mod setting {
    use hpalab_model::Setting;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(setting: &Setting, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&setting.to_string())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Setting, D::Error> {
        Setting::named(&String::deserialize(deserializer)?).ok_or_else(|| D::Error::custom("no such setting"))
    }
}

pub(crate) mod goal {
    use hpalab_model::training::{Goal, Measure};
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(goal: &Goal, serializer: S) -> Result<S::Ok, S::Error> {
        (goal.measure.name(), goal.limit).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Goal, D::Error> {
        let (name, limit) = <(String, f64)>::deserialize(deserializer)?;
        let measure = Measure::ALL.into_iter().find(|measure| measure.name() == name);
        Ok(Goal { measure: measure.ok_or_else(|| D::Error::custom("no such measure"))?, limit })
    }
}

/// Options that have been read with once, so that the first of several HPAs is the right one.
pub(crate) mod options {
    use hpalab_input::{Options, SeveralHpas};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(options: &Options, serializer: S) -> Result<S::Ok, S::Error> {
        (
            options.kubernetes.map(|version| version.to_string()),
            &options.workload,
            &options.hpa,
            &options.situation,
        )
            .serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Options, D::Error> {
        let (version, workload, hpa, situation) = <(Option<String>, _, _, _)>::deserialize(deserializer)?;
        let kubernetes = version.and_then(|version| version.parse().ok());
        Ok(Options { kubernetes, workload, hpa, situation, several_hpas: SeveralHpas::UseFirst })
    }
}
