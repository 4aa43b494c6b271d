//! From a description to data, splits and metrics, with every mistake caught before any fit.

use std::sync::Arc;
use std::time::Instant;

use mlval_core::{CrossValidation, Journal, Training, default_metric};
use mlval_data::{CsvFile, Dataset, Loaded, Task};
use mlval_metrics::{Metric, Needs};
use mlval_report::{Finding, Overview};
use mlval_search::{Search, Space, Tuned};
use mlval_split::{Splits, Splitter};

use super::population::Strata;
use super::views::ByColumn;
use super::{final_test, recipe};
use crate::catalogue::{self, SplitSpec};
use crate::journal::Folder;
use crate::notation::Spec;
use crate::{Error, Result, Run};

pub(super) const BASELINE: &str = "baseline";

pub(super) struct Setup<'a> {
    pub run: &'a Run,
    started: Instant,
    pub journal: Option<(Arc<Folder>, Journal)>,
    pub loaded: Loaded,
    pub by: Vec<ByColumn>,
    pub test: Option<Dataset>,
    pub predictions: Option<CsvFile>,
    /// Each model as the user wrote it, with its candidates. The baseline is not among them.
    pub models: Vec<(String, Space)>,
    pub splits: Splits,
    /// What made the splits.
    pub splitter: Arc<dyn Splitter>,
    inner: Option<Arc<dyn Splitter>>,
    /// At least one.
    pub metrics: Vec<Arc<dyn Metric>>,
}

impl<'a> Setup<'a> {
    pub fn new(run: &'a Run, default_models: Vec<String>) -> Result<Self> {
        let started = Instant::now();
        let named = Some(&run.models).filter(|models| !models.is_empty());
        let mut models = read_models(named.unwrap_or(&default_models), &run.steps)?;
        let mut metrics = read_metrics(&run.metrics)?;
        let split = run.split.as_deref().map(SplitSpec::parse).transpose()?;
        let inner = run.inner.as_deref().map(SplitSpec::parse).transpose()?;
        if inner.as_ref().is_some_and(SplitSpec::is_by_column) {
            return Err(Error::Setting(
                "--inner cannot take its folds from a column; use one such as 'kfold k=5'".into(),
            ));
        }

        let predictions = run
            .predictions
            .as_deref()
            .map(|path| run.output(path))
            .transpose()?;
        let (mut loaded, by) = load(run, split.as_ref())?;
        let test = final_test::load(run, &mut loaded)?;
        let task = loaded.dataset.task();
        if metrics.is_empty() {
            metrics.push(default_metric(task));
        }
        metrics
            .iter()
            .try_for_each(|metric| check_suits(metric, task))?;
        let splitter = SplitSpec::splitter_or_default(split.as_ref(), loaded.folds.as_deref())?;
        let all = Training::from(&loaded.dataset);
        let splits = splitter.split(&all.layout(), run.seed)?;
        let in_time = splits.is_backtest() || all.facts().times.is_some();
        inner
            .iter()
            .try_for_each(|inner| inner.check_inner(in_time))?;
        let inner = inner.map(|inner| inner.splitter(None)).transpose()?;
        if let Some(inner) = &inner {
            // What cannot split all rows would fail in every fold.
            inner.split(&all.layout(), run.seed)?;
        }
        for (_, space) in &mut models {
            *space = recipe::wrap(run, space.clone(), task, &metrics[0], inner.as_ref())?;
        }
        Ok(Self {
            splits,
            test,
            predictions,
            splitter,
            run,
            started,
            journal: None,
            loaded,
            by,
            models,
            inner,
            metrics,
        })
    }

    pub fn data(&self) -> &Dataset {
        &self.loaded.dataset
    }

    pub fn validation(&self) -> CrossValidation {
        let mut validation = CrossValidation::new(self.splits.clone()).seed(self.run.seed);
        if let Some((_, journal)) = &self.journal {
            validation = validation.journal(journal.clone());
        }
        match self.run.progress.clone() {
            Some(report) => validation.progress(move |done, total| report(done, total)),
            None => validation,
        }
    }

    pub fn search(&self, space: Space) -> Result<Search> {
        let search = catalogue::search(self.run.search.as_deref().unwrap_or("grid"), space)?;
        Ok(search
            .metric(self.metrics[0].clone())
            .choose(self.run.choose))
    }

    pub fn tuned(&self, search: Search) -> Tuned {
        let tuned = Tuned::new(search);
        match self.inner.clone() {
            Some(inner) => tuned.inner(inner),
            None => tuned,
        }
    }

    pub fn features(&self) -> Vec<String> {
        let columns = self.data().columns().iter();
        columns.map(|column| column.name.clone()).collect()
    }

    /// The positive class of a binary task.
    pub fn positive(&self) -> Option<&str> {
        let classes = self.data().target().as_classes()?;
        (classes.len() == 2).then(|| &*classes.names()[classes.positive()])
    }

    /// Call it last, since it stops the clock.
    pub fn overview(&self, findings: Vec<Finding>) -> Overview {
        let (data, classes) = (self.data(), self.data().target().as_classes());
        Overview {
            data: self.run.input.name(),
            task: data.task().to_string(),
            rows: data.rows(),
            rows_without_target: self.loaded.rows_without_target,
            target: self.loaded.target.clone(),
            classes: classes.map_or(Vec::new(), |classes| classes.names().to_vec()),
            positive: self.positive().map(str::to_owned),
            seed: self.run.seed,
            notes: self.loaded.notes.clone(),
            findings,
            seconds: self.started.elapsed().as_secs_f64(),
        }
    }
}

fn load(run: &Run, split: Option<&SplitSpec>) -> Result<(Loaded, Vec<ByColumn>)> {
    let table = run.input.read()?;
    let by = ByColumn::read(&table, &run.views.by)?;
    let strata = Strata::read(run, &table)?;
    let mut loaded = table.into_dataset(&run.roles_with(split))?;
    strata
        .iter()
        .try_for_each(|strata| strata.apply(run, &mut loaded))?;
    Ok((loaded, by))
}

fn read_models(texts: &[String], steps: &[String]) -> Result<Vec<(String, Space)>> {
    let mut models: Vec<(String, Space)> = Vec::new();
    for text in texts {
        let (spec, space) = (
            Spec::parse(text)?,
            catalogue::model_with_steps(text, steps)?,
        );
        space.check()?;
        if spec.name != BASELINE && models.iter().all(|(name, _)| *name != spec.text) {
            models.push((spec.text, space));
        }
    }
    Ok(models)
}

pub(super) fn read_metrics(texts: &[String]) -> Result<Vec<Arc<dyn Metric>>> {
    let mut metrics: Vec<Arc<dyn Metric>> = Vec::new();
    for text in texts {
        let metric = catalogue::metric(text)?;
        if metrics.iter().all(|m| m.info().name != metric.info().name) {
            metrics.push(metric);
        }
    }
    Ok(metrics)
}

pub(super) fn check_suits(metric: &dyn Metric, task: Task) -> Result<()> {
    let info = metric.info();
    let (wants, remedy) = match (info.needs == Needs::Values, task == Task::Regression) {
        (true, false) => ("numbers", "accuracy, or --task regression"),
        (false, true) => ("classes", "rmse, or --task classification"),
        _ => return Ok(()),
    };
    Err(Error::Setting(format!(
        "the metric {} scores {wants}, but the task is {task}; use a metric such as {remedy}",
        info.name
    )))
}
