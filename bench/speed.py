"""The suites that time lexcat."""

import inputs
from harness import TFIDF, Bench, Cost, compared, row, table
from peers.study import SAMPLE, settings

FULL, TENTH, SMALL = 290_000, 29_000, 2_900
ONE_SPLIT = "--validate --set validate.scheme=repeated --set validate.splits=1"


def stages(bench: Bench, source: object, recipe: str, prefix: str = "") -> dict[str, Cost]:
    bench.once("rm -f corpus.bin counts.bin")
    bench.warm(source)
    commands = {
        "ingest": f"{source} -o corpus.bin",
        "vectorize": f"corpus.bin {recipe} -o counts.bin",
        "train": f"counts.bin {recipe} {ONE_SPLIT} -o heldout.bin",
        "evaluate": "heldout.bin --html report.html",
    }
    return {stage: bench.once(f"{prefix}lexcat-{stage} {rest}") for stage, rest in commands.items()}


def total(costs: dict[str, Cost]) -> Cost:
    return sum(costs.values(), Cost(0, 0))


def pipeline(bench: Bench) -> None:
    for documents in [TENTH, FULL]:
        load = bench.load(documents)
        columns, scores = {}, []
        for name, recipe in [("lexcat, tfidf-svm", TFIDF), ("lexcat, default", "")]:
            columns[name] = stages(bench, load, recipe)
            scores.append(bench.scores("heldout.bin")["weighted"]["f1"])
        bench.warm(load)
        for solver, result in bench.peer("pipeline.run", load)[1].items():
            columns[solver] = {step: Cost(*cost) for step, cost in result["steps"].items()}
            scores.append(result["weighted_f1"])
        table(f"XML to report, {documents:,} rulings", "stage", *columns, "faster", "memory")
        for costs in columns.values():
            costs["all"] = total(costs)
        for stage in columns["lexcat, tfidf-svm"]:
            ours, _, *peers = (costs[stage] for costs in columns.values())
            best = Cost(min(peer.seconds for peer in peers), peers[0].megabytes)
            row(stage, *(costs[stage] for costs in columns.values()), *ours.against(best)[2:])
        row("weighted F1", *(f"{score:.3f}" for score in scores), "", "")


def solver(bench: Bench) -> None:
    table(
        "Training against LIBLINEAR's dual solver",
        "problem",
        "lexcat-train",
        "LIBLINEAR",
        "faster",
        "objective ratio",
    )
    problems = {
        "Reuters, 90 labels": (bench.data / "reuters21578/train.jsonl.gz", 0),
        "dgsi, 256 labels": (bench.data / "dgsi/train.jsonl.gz", 256),
        "203,000 rulings of the load": (f"{bench.load(FULL)}/0* {bench.load(FULL)}/10[01]", 0),
    }
    for name, (source, top) in problems.items():
        corpus = bench.jsonl(source, "problem")
        bench.once(f"lexcat-vectorize problem.bin {TFIDF} -o counts.bin")
        ours = bench.run(
            f"lexcat-train counts.bin {TFIDF} --set train.top_labels={top} -o model.bin"
        )
        bench.once("lexcat export model.bin -o weights.jsonl")
        _, peer = bench.peer("solver.against", corpus, "weights.jsonl")
        times = [f"{ours.seconds:.3g} s", f"{peer['seconds']:.3g} s"]
        row(
            name, *times, f"{peer['seconds'] / ours.seconds:.1f}x", f"{peer['objective_ratio']:.5f}"
        )


def readers(bench: Bench) -> None:
    compared("Readers", "format", "documents")
    for documents in [SMALL, TENTH]:
        load, folder = bench.load(documents, 1), f"formats-{documents}"
        if not (bench.scratch / folder / "bulk.zip").exists():
            exported = bench.scratch / bench.jsonl(load, "all")
            inputs.write_formats(bench.scratch / load, exported, bench.scratch / folder)
            bench.once("sync")
        formats = [
            ("XML files (lxml)", "xml", f"../{load}"),
            ("zip of zips (zipfile, lxml)", "zips", "bulk.zip"),
            ("HTML pages (Beautiful Soup)", "html", "pages"),
            *(
                (f"{name[2:]} (pandas)", "table", name)
                for name in ["a.csv", "a.jsonl", "a.jsonl.gz", "a.json", "a.xlsx"]
            ),
            ("Parquet (pandas)", "table", "a.parquet"),
            ("ARFF (liac-arff)", "arff", "a.arff"),
            ("fastText lines (Python)", "lines", "a.ft"),
            ("label folders (scikit-learn)", "texts", "texts"),
        ]
        for name, reader, path in formats:
            bench.warm(f"{folder}/{path}")
            ours = bench.run(f"lexcat-ingest {folder}/{path} -o corpus.bin")
            row(
                name,
                f"{documents:,}",
                *ours.against(bench.reader(reader, f"{folder}/{path}")),
            )


def terms(bench: Bench) -> None:
    compared("Kinds of term, against CountVectorizer", "terms", "corpus")
    kinds = {
        "words": "lead_words=0",
        "stems": "form=stem",
        "stop words": "stop_words=auto --set vectorize.fold_accents=true",
        "bigrams": "word_ngrams=2",
        "characters": "character_ngrams=4,5",
    }
    sources = {
        "real rulings": bench.data / "rechtspraak/rulings.jsonl.gz",
        "load, 14,500": bench.load(TENTH // 2, 1),
    }
    for name, source in sources.items():
        corpus = bench.jsonl(source, "terms")
        for kind, setting in kinds.items():
            ours = bench.run(
                f"lexcat-vectorize terms.bin {TFIDF} --set vectorize.{setting} -o counts.bin"
            )
            row(kind, name, *ours.against(bench.timed_by_peer("features.count", corpus, kind)))


def predict(bench: Bench) -> None:
    compared("Training and predicting, against a scikit-learn pipeline", "job", "trained on")
    new = bench.jsonl(bench.load(TENTH, 2), "new")
    bench.once(f"head -1 {new} > one.jsonl")
    bench.once(f"head -{SMALL} {new} > some.jsonl")
    sources = {
        "real rulings": bench.data / "rechtspraak/rulings.jsonl.gz",
        "load, 29,000": bench.load(TENTH, 1),
    }
    for name, source in sources.items():
        corpus = bench.jsonl(source, "known")
        for recipe, stem in [("", "default"), (TFIDF, "plain")]:
            bench.once(f"lexcat-vectorize known.bin {recipe} -o counts.bin")
            bench.once(f"lexcat-train counts.bin {recipe} -o {stem}.bin")
        for loss in ["hinge", "squared-hinge"]:
            ours = bench.run(
                f"lexcat-train counts.bin {TFIDF} --set train.loss={loss} -o plain.bin"
            )
            peer = bench.timed_by_peer("features.fit", corpus, loss.replace("-", "_"), "pipeline")
            row(f"train, {loss}", name, *ours.against(peer))
        many, one = (
            bench.timed_by_peer("features.predict", "pipeline", new),
            bench.peer("features.predict", "pipeline", "one.jsonl")[0],
        )
        singly = bench.timed_by_peer("features.one_by_one", "pipeline", "some.jsonl")
        jobs = [
            ("29,000 documents", f"plain.bin {new}", many),
            ("the same with reasons", f"plain.bin {new} --explain", many),
            ("the same, default recipe", f"default.bin {new}", many),
            ("2,900 of them through --stream", "plain.bin --stream - < some.jsonl", singly),
            ("one document from process start", "plain.bin one.jsonl", one),
            ("the same, default recipe", "default.bin one.jsonl", one),
        ]
        for job, arguments, peer in jobs:
            row(
                job,
                name,
                *bench.run(f"lexcat-predict --model {arguments} > predictions").against(peer),
            )


def shapes(bench: Bench) -> None:
    compared("Other shapes, from JSON Lines to report", "corpus")
    tenth = bench.jsonl(bench.load(TENTH, 1), "tenth")
    inputs.write_long(bench.scratch / tenth, bench.scratch / "long.jsonl", 40)
    inputs.write_two_labels(bench.scratch / tenth, bench.scratch / "two.jsonl")
    corpora = [
        ("12,851 single sentences", bench.data / "claudette-de/train.jsonl.gz", ""),
        ("40 documents of 3 MB", "long.jsonl", ""),
        ("29,000 rulings, 2 labels", "two.jsonl", ""),
        ("29,000 rulings, AVX2", tenth, "env LEXCAT_SIMD=avx2 "),
    ]
    for name, source, prefix in corpora:
        results = bench.peer("pipeline.run", source)[1].values()
        peers = [
            total({step: Cost(*cost) for step, cost in result["steps"].items()})
            for result in results
        ]
        ours = min(
            (total(stages(bench, source, TFIDF, prefix)) for _ in range(2)),
            key=lambda cost: cost.seconds,
        )
        row(name, *ours.against(min(peers, key=lambda cost: cost.seconds)))


def growth(bench: Bench) -> None:
    """Every command on an input and on ten times as much, beside the cost of reading the corpus."""
    teacher = bench.binaries.parents[1] / "data/tagged/rechtspraak.conllu.gz"
    bench.once(f"lexcat-annotate --learn {teacher} -o small-tagger.bin")
    train = f"lexcat-train counts.bin {TFIDF} -o other.bin --set train."
    commands = {
        "ingest": "lexcat-ingest LOAD -o corpus.bin",
        "reading the corpus (cat)": "cat corpus.bin > /dev/null",
        "annotate --learned": "lexcat-annotate corpus.bin --learned small-tagger.bin -o tags.bin",
        "vectorize nouns": "lexcat-vectorize corpus.bin --annotations tags.bin --recipe nouns -o x",
        "vectorize": f"lexcat-vectorize corpus.bin {TFIDF} -o counts.bin",
        "train": f"lexcat-train counts.bin {TFIDF} -o model.bin",
        "train, BM25": f"{train}tf=bm25 --set train.idf=bm25",
        "train, selecting": f"{train}threshold=400 --set train.selection=mutual-information",
        "train, one split": f"lexcat-train counts.bin {TFIDF} {ONE_SPLIT} -o heldout.bin",
        "evaluate --html": "lexcat-evaluate heldout.bin --html report.html",
        "predict": "lexcat-predict --model model.bin LOAD -o predictions",
        **{f"inspect {name}": f"lexcat inspect {name}.bin" for name in ["corpus", "model"]},
        **{
            f"export {name}": f"lexcat export {name}.bin > /dev/null"
            for name in ["corpus", "tags", "counts", "model", "heldout"]
        },
    }
    costs: list[list[Cost]] = []
    for load in [bench.load(TENTH), bench.load(FULL)]:
        costs.append([])
        for command in commands.values():
            if "LOAD" in command:
                bench.warm(load)
            costs[-1].append(bench.run(command.replace("LOAD", load)))
    table("Growth", "command", "29,000 rulings", "290,000 rulings", "time grows")
    for name, small, large in zip(commands, *costs, strict=True):
        row(name, small, large, f"{large.seconds / small.seconds:.1f}x")


def study(bench: Bench) -> None:
    table(
        "Conditions of the 2005 study on dgsi's 8,991 latest, per split",
        "condition",
        "lexcat",
        "scikit-learn",
        "faster",
    )
    corpus = bench.jsonl(bench.data / "dgsi/test.jsonl.gz", "study")
    for condition in SAMPLE:
        ours = validate_condition(bench, condition)
        theirs = (
            bench.timed_by_peer(
                "study.run", "scikit-learn", corpus, "decisions", condition, 10
            ).seconds
            / 10
        )
        row(condition, f"{ours:.3g} s", f"{theirs:.3g} s", f"{theirs / ours:.1f}x")


def validate_condition(bench: Bench, condition: str) -> float:
    """Seconds a split on `study.bin`; leaves the decisions in `decisions`."""
    bench.once(f"lexcat-vectorize study.bin {settings(condition)} -o counts.bin")
    cost = bench.run(f"lexcat-train counts.bin --validate {settings(condition)} -o heldout.bin")
    bench.once("lexcat export heldout.bin -o decisions")
    return cost.seconds / 10


SUITES = [pipeline, solver, readers, terms, predict, shapes, growth, study]
