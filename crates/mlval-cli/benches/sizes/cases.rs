//! What is timed: a name, an input, the most rows that it is given, and the command.

pub struct Case {
    pub name: &'static str,
    /// `binary.csv` stands for `binary-150.csv` and so on.
    pub input: &'static str,
    pub most_rows: usize,
    /// `read` loads the file and does nothing more.
    pub command: &'static str,
}

const ALL: usize = 1_000_000;
/// For jobs that are quadratic by nature, and inputs that would be gigabytes.
const MIDDLING: usize = 10_000;

const fn case(
    name: &'static str,
    input: &'static str,
    most_rows: usize,
    command: &'static str,
) -> Case {
    Case {
        name,
        input,
        most_rows,
        command,
    }
}

#[rustfmt::skip]
pub const CASES: &[Case] = &[
    case("linear", "binary.csv", ALL, "validate --split holdout --model linear"),
    case("tree", "binary.csv", ALL, "validate --split holdout --model tree"),
    case("knn", "binary.csv", ALL, "validate --split holdout --model knn"),
    case("forest", "binary.csv", ALL, "validate --split holdout --model forest"),
    case("boost", "binary.csv", ALL, "validate --split holdout --model boost"),
    case("mlp", "binary.csv", ALL, "validate --split holdout --model 'mlp epochs=10'"),
    case("svm", "binary.csv", MIDDLING, "validate --split holdout --model svm"),
    case("the default run", "binary.csv", MIDDLING, "validate"),

    case("regression", "regression.csv", ALL, "validate --split holdout --model linear --model boost"),
    case("10 classes", "multiclass.csv", ALL, "validate --split holdout --model linear --model boost"),
    case("categorical", "categorical.csv", ALL, "validate --split holdout --model linear --model boost"),
    case("1,000 columns", "wide.csv", MIDDLING, "validate --split holdout --model linear --model boost"),
    case("weighted", "roles.csv", ALL, "validate --split holdout --model linear --model boost --weight w --drop g --drop t"),
    case("grouped", "roles.csv", ALL, "validate --model linear --group g --drop w --drop t"),
    case("in time", "roles.csv", ALL, "validate --model linear --time t --drop w --drop g"),

    case("findings, 10 folds", "binary.csv", ALL, "validate --model baseline"),
    case("AUC intervals", "binary.csv", ALL, "validate --model linear --metric roc-auc --metric average-precision"),
    case("100 folds", "regression.csv", ALL, "validate --model linear --split 'kfold k=100'"),
    case("leave-one-out", "regression.csv", MIDDLING, "validate --model linear --split loo"),
    case("bootstrap", "regression.csv", ALL, "validate --model linear --split 'bootstrap estimate=.632+'"),
    case("50 candidates", "regression.csv", ALL, "tune --model 'linear alpha=log:0.01..1000/50'"),
    case("nested", "regression.csv", ALL, "validate --model 'linear alpha=log:0.01..1000'"),
    case("smote", "binary.csv", MIDDLING, "validate --model linear --step smote"),
    case("report", "binary.csv", ALL, "validate --model linear --report out.html"),
    case("predictions", "binary.csv", ALL, "validate --model linear --predictions out.csv"),
    case("split", "binary.csv", ALL, "split --out out.csv"),

    case("audit", "scores.csv", ALL, "score --truth truth --score p"),
    case("audit, two models by site", "scores.csv", ALL, "score --truth truth --score p --score q --by site"),
    case("audit, grouped", "scores.csv", ALL, "score --truth truth --score p --group g"),
    case("audit, regression", "scores.csv", ALL, "score --truth value --pred guess"),

    case("read csv", "binary.csv", ALL, "read"),
    case("read csv of labels", "categorical.csv", ALL, "read"),
    case("read wide csv", "wide.csv", MIDDLING, "read"),
    case("read gzip", "binary.csv.gz", ALL, "read"),
    case("read parquet", "binary.parquet", ALL, "read"),
    case("read parquet of labels", "categorical.parquet", ALL, "read"),
    case("read arff", "binary.arff", ALL, "read"),
    case("read libsvm", "binary.libsvm", ALL, "read"),
    case("read xlsx", "binary.xlsx", MIDDLING, "read"),
];
