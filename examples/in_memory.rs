use lexcat::{Corpus, Document, Predictor, Recipe, Resources};

fn main() -> Result<(), lexcat::Error> {
    let documents = [
        Document::labelled("1", "De huurder betaalt de huur van de woning niet.", ["Huurrecht"]),
        Document::labelled("2", "De huurder moet de woning ontruimen.", ["Huurrecht"]),
        Document::labelled("3", "De huur van de woning is opgezegd.", ["Huurrecht"]),
        Document::labelled("4", "De verdachte heeft de diefstal bekend.", ["Strafrecht"]),
        Document::labelled("5", "De verdachte krijgt een gevangenisstraf.", ["Strafrecht"]),
        Document::labelled("6", "Op deze diefstal staat een gevangenisstraf.", ["Strafrecht"]),
    ];
    let recipe = Recipe::default();
    let resources = Resources::default();
    let corpus = Corpus::from_documents(documents, &recipe.ingest, &resources.storage)?;
    let model = lexcat::fit(&corpus, &recipe, &resources)?;

    let mut predictor = Predictor::new(&model)?;
    let prediction = predictor.predict("De huurder verlaat de woning.")?;
    assert!(prediction.labels().eq(["Huurrecht"]));

    let explanation = predictor.explain("De verdachte ontkent de diefstal.")?;
    for score in explanation.prediction.predicted() {
        println!("{} ({:.2})", explanation.prediction.name(score), score.score);
        for reason in explanation.reasons(score, 3) {
            println!("  {} adds {:.2}", reason.text, reason.contribution);
        }
    }
    Ok(())
}
