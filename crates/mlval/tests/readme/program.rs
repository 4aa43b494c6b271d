use mlval::prelude::*;

fn main() -> mlval::Result<()> {
    let data = demo::penguins(); // Or: Dataset::read("penguins.csv", "species")?
    let model = standardised(Knn::new(5)); // Imputes, encodes and scales inside each fold.
    println!("{}", cross_validate(&model, &data)?);
    Ok(())
}
