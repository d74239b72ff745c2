//! A text, its tree and its inventory, with the choice of one workload.

use std::cell::OnceCell;
use std::rc::Rc;

use hpalab_model::Version;
use hpalab_yaml::Tree;

use crate::file::File;
use crate::paste::{self, Paste};
use crate::scalers::KEDA_KIND;
use crate::{HPA_KIND, Inventory, Manifests, Reading, Source, Workload, resolve};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// Stands in for the scenario's version.
    pub kubernetes: Option<Version>,
    /// The workload to run, as `NAME` or `NAMESPACE/NAME`.
    pub workload: Option<String>,
    /// The autoscaler to run. Without `workload`, it chooses its own.
    pub hpa: Option<String>,
    /// Which of the workload's Scenarios to run, by its name. Without it, the first.
    pub situation: Option<String>,
    pub several_hpas: SeveralHpas,
}

impl Options {
    /// With no workload, autoscaler or situation chosen, to read the whole text.
    pub fn without_choices(&self) -> Self {
        Self { workload: None, hpa: None, situation: None, ..self.clone() }
    }
}

/// What to do where there are several autoscalers and the options name none of them. `UseFirst` also passes
/// over a name that the text lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SeveralHpas {
    #[default]
    Refuse,
    UseFirst,
}

/// Cheap to clone, and never changed: an edit or another choice gives a new one.
#[derive(Clone, Debug)]
pub struct Document {
    files: Rc<[File]>,
    inventory: Rc<Inventory>,
    options: Options,
    reading: Rc<OnceCell<Reading>>,
}

impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        let has_same_texts =
            || self.files.iter().map(|file| &file.text).eq(other.files.iter().map(|file| &file.text));
        self.options == other.options && (Rc::ptr_eq(&self.files, &other.files) || has_same_texts())
    }
}

impl Document {
    pub fn new(sources: &[Source<'_>], options: &Options) -> Self {
        Self::of_files(with_outputs_joined(sources).into_iter().map(File::parse).collect(), options)
    }

    pub fn from_text(text: impl Into<Rc<str>>, options: &Options) -> Self {
        Self::of_files([File::parse(text.into())].into(), options)
    }

    fn of_files(files: Rc<[File]>, options: &Options) -> Self {
        Self {
            inventory: Rc::new(Inventory::of(&files)),
            files,
            options: options.clone(),
            reading: Rc::default(),
        }
    }

    /// Another text under the same options.
    pub fn with_text(&self, text: impl Into<Rc<str>>) -> Self {
        Self::from_text(text, &self.options)
    }

    /// The same for a text that is parsed already.
    pub fn with_tree(&self, tree: Tree) -> Self {
        Self::of_files([File::of_tree(tree)].into(), &self.options)
    }

    /// The same text under other options. Nothing is parsed or validated again.
    pub fn with_options(&self, options: Options) -> Self {
        Self { options, reading: Rc::default(), ..self.clone() }
    }

    /// Byte for byte as it was given. Of several files, the first.
    pub fn text(&self) -> Rc<str> {
        self.files.first().map_or_else(Rc::default, |file| file.text.clone())
    }

    /// `None` unless this is one file of manifests that parses. Only such a document can be edited.
    pub fn tree(&self) -> Option<&Tree> {
        if let [only] = &*self.files { only.tree() } else { None }
    }

    /// The manifests that were made of the text, where this is one paste of another form.
    pub fn paste(&self) -> Option<&Paste> {
        if let [only] = &*self.files { only.paste() } else { None }
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn inventory(&self) -> &Inventory {
        &self.inventory
    }

    /// Of the chosen workload. A fault in another workload is not among its diagnostics.
    pub fn reading(&self) -> &Reading {
        self.reading.get_or_init(|| resolve::chosen(&self.inventory, &self.options))
    }

    pub fn manifests(&self) -> Option<&Manifests> {
        self.reading().manifests.as_ref()
    }

    pub fn workload(&self) -> Option<&Workload> {
        self.manifests().map(Manifests::workload)
    }

    /// What together covers every object: the chosen workload's reading, then one for each other autoscaler
    /// and each workload without any, then one with no manifests for the objects that are left. Each is in
    /// one situation. A Scenario that names no workload describes only the first.
    pub fn all_readings(&self) -> impl Iterator<Item = Reading> {
        resolve::all(&self.inventory, &self.options)
    }
}

/// Rows, descriptions and pods combine with the manifests of their own paste, so a file that has only
/// those is read as the end of the file with their autoscaler.
fn with_outputs_joined(sources: &[Source<'_>]) -> Vec<Rc<str>> {
    let mut texts: Vec<Rc<str>> = sources.iter().map(|source| source.text.into()).collect();
    let is_output = |place: &usize| sources.len() > 1 && paste::is_output(sources[*place].text);
    let (outputs, others): (Vec<usize>, Vec<usize>) = (0..sources.len()).partition(is_output);
    for &place in &outputs {
        let (output, mut hosts) =
            (sources[place].text, others.iter().chain(&outputs).filter(|host| **host != place));
        let has_autoscaler = |text: &str| {
            [HPA_KIND, KEDA_KIND, "MINPODS", "Max replicas:"].iter().any(|word| text.contains(word))
        };
        let shares_name = |text: &str| {
            let names =
                text.lines().filter_map(|line| line.split_once("name: ")?.1.split([',', '}', ' ']).next());
            names.take(1000).any(|name| !name.is_empty() && output.contains(name))
        };
        let host = hosts.clone().find(|host| has_autoscaler(&texts[**host]) && shares_name(&texts[**host]));
        let Some(&host) = host.or_else(|| hosts.find(|host| has_autoscaler(&texts[**host]))) else {
            continue;
        };
        let joined = format!("{}\n---\n{output}", texts[host].trim_end());
        // A fault is better reported in the file that has it.
        if paste::convert(&joined).is_ok() {
            (texts[host], texts[place]) = (joined.into(), "".into());
        }
    }
    texts
}

/// The reading of a text that is not edited.
pub fn read(sources: &[Source<'_>], options: &Options) -> Reading {
    resolve::chosen(&Document::new(sources, options).inventory, options)
}
