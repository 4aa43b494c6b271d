//! `mlval score`: a file of predictions in, an audit out.

mod answers;
mod assess;
mod classes;
mod classification;
mod questions;
mod sheet;
mod subgroups;
mod training;

use std::time::Instant;

use mlval_audit::views::Diagnostics;
use mlval_audit::{Baseline, ConstantAnswer, TestSet};
use mlval_report::{Named, Overview, ScoreReport, TrainingOverlap};

use super::setup::BASELINE;
use super::views::pictures;
use crate::{Result, Scoring};
use answers::Answers;
use questions::Questions;
use sheet::Sheet;

impl Scoring {
    /// Audits the predictions. A claim that fails is part of the report, and not an error.
    pub fn run(&self) -> Result<ScoreReport> {
        let started = Instant::now();
        let mut table = self.input.read()?;
        let mut sheet = Sheet::new(&mut table, &self.truth)?;
        let answers = Answers::read(self, &mut sheet)?;
        let questions = Questions::new(self, &answers)?;
        let role = |flag, name: &Option<String>| {
            name.as_ref()
                .map(|name| sheet.column(flag, name))
                .transpose()
        };
        let (weight, group) = (
            role("--weight", &self.weight)?.or(sheet.table.declared_weights()),
            role("--group", &self.group)?,
        );
        let weights = weight.map(|column| sheet.weights(column)).transpose()?;
        let groups = group
            .map(|column| sheet.labels(column, "group"))
            .transpose()?;

        let test_set = |model| TestSet {
            sample: answers.sample(model, weights.as_deref()),
            groups: groups.as_ref().map(|groups| groups.codes()),
            seed: self.seed,
        };
        let models: Vec<_> = answers
            .models
            .iter()
            .map(|model| (&*model.name, test_set(model)))
            .collect();
        let (first, test) = (&answers.models[0], models[0].1);
        let classes = Some(answers.classes())
            .filter(|classes| first.has_labels && classes.len().pow(2) <= subgroups::MOST_CELLS);

        let mut report = ScoreReport {
            predictions: first.description.clone(),
            weight: weight.map(|column| column.name().to_owned()),
            group: group.map(|column| column.name().to_owned()),
            base_rate: self.prevalence,
            overlap: self.overlap(&mut sheet, &test, &questions)?,
            prevalence: match self.prevalence {
                Some(rate) => questions.scores(|metric| test.at_prevalence(metric, rate))?,
                None => Named::default(),
            },
            groups: subgroups::assess(&self.by, &mut sheet, &test, &questions, classes)?,
            all: questions.assess(&test, classes, 1, true)?,
            comparisons: assess::compare(&models, &questions.compared, &mut sheet.notes)?,
            ..ScoreReport::default()
        };
        if models.len() > 1 {
            report.models = Named(assess::each(&models, |(name, model)| {
                Ok((
                    (*name).to_owned(),
                    assess::score(model.estimate(&questions.compared))?,
                ))
            })?);
        }

        if self.pictures {
            report.pictures = pictures(Diagnostics::of(&test.sample)?, answers.classes());
            report.pictures.confusion.take_if(|_| !first.has_labels);
        }

        let baseline = Baseline::of(test)?;
        report.baseline = questions.scores(|metric| baseline.view().estimate(metric))?;
        report.baseline_answer = match baseline.answer() {
            ConstantAnswer::Class(class) => answers.classes()[class].clone(),
            ConstantAnswer::Mean(mean) => mean.to_string(),
        };
        // The report tells the two apart by name.
        let rival = if first.name == BASELINE {
            "the constant answer"
        } else {
            BASELINE
        };
        let pair = [models[0], (rival, baseline.view())];
        report.against_baseline =
            assess::compare(&pair, &questions.metrics[0], &mut sheet.notes)?.pop();
        report.overview = self.overview(sheet, &answers, started);
        report.overview.findings =
            super::findings::of_scoring(&report, &test.sample, &questions.metrics[0]);
        Ok(report)
    }

    fn overlap(
        &self,
        sheet: &mut Sheet<'_>,
        test: &TestSet<'_>,
        questions: &Questions,
    ) -> Result<Option<TrainingOverlap>> {
        let Some(train) = &self.train else {
            return Ok(None);
        };
        let matched = training::match_rows(self, sheet, train)?;
        let unseen = test.select(&matched.unseen);
        Ok(Some(TrainingOverlap {
            train: train.name(),
            columns: matched.columns,
            rows: sheet.table.rows() - matched.unseen.len(),
            scores: questions.scores(|metric| {
                unseen
                    .as_ref()
                    .map_err(Clone::clone)?
                    .view()
                    .estimate(metric)
            })?,
        }))
    }

    fn overview(&self, sheet: Sheet<'_>, answers: &Answers, started: Instant) -> Overview {
        let binary = answers
            .truth
            .as_classes()
            .filter(|classes| classes.len() == 2);
        Overview {
            data: self.input.name(),
            task: answers.task().to_string(),
            rows: sheet.table.rows(),
            rows_without_target: sheet.rows_without_truth,
            target: sheet.truth.name().to_owned(),
            classes: answers.classes().to_vec(),
            positive: binary.map(|classes| classes.names()[classes.positive()].clone()),
            seed: self.seed,
            notes: sheet.notes,
            findings: Vec::new(),
            seconds: started.elapsed().as_secs_f64(),
        }
    }
}
