# The commands of that release's tutorial.
lexcat init work --sample
cd work
make CORPUS=data/rechtspraak OUT=run
lexcat inspect run/corpus.bin
lexcat inspect run/model.bin
lexcat-predict --model run/model.bin data/new --top 3 --explain
lexcat-predict --model run/model.bin data/new --precision 0.95 --csv -o queue.csv
mkdir reviewed
cp -r data/new reviewed/2024-01
mv queue.csv reviewed/2024-01.csv
make CORPUS=data/rechtspraak CORRECTIONS=reviewed OUT=run
make CORPUS=data/pagod OUT=opinions
printf 'Id;Texto\n1;O vereador pediu a aposentação.\n' > novos.csv
lexcat-predict --model opinions/model.bin novos.csv --top 5 --csv --separator ';' -o sugestoes.csv
cat > stems.toml <<'END'
base = "tfidf-svm"
set.validate = { scheme = "repeated", splits = 30 }

[factors.form]
words = {}
stems = { vectorize.form = "stem" }

[factors.stop]
all = {}
stopped = { vectorize.stop_words = "auto" }
END
make study STUDY=stems.toml CORPUS=data/rechtspraak OUT=run
ls run/study-stems/tables

# Those of its README, in a new folder.
lexcat init ../own
cp -r data/rechtspraak ../own/rulings
cp -r data/new ../own/new-rulings
cd ../own
make CORPUS=rulings OUT=run                   # a report, and run/model.bin
make CORPUS=rulings OUT=run NEW=new-rulings review
lexcat-predict --model run/model.bin new-rulings --top 3 --explain
