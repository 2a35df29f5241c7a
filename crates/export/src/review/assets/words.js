// The page's own words.

const LANGUAGES = ["en", "nl", "pt"];
const WORDS = {
  title: ["Review queue", "Controlelijst", "Fila de revisão"],
  titleOfMistakes: ["Likely mistakes", "Vermoedelijke fouten", "Erros prováveis"],
  previous: ["Previous document", "Vorig document", "Documento anterior"],
  next: ["Next document", "Volgend document", "Documento seguinte"],
  number: ["Document number", "Documentnummer", "Número do documento"],
  language: ["Language", "Taal", "Idioma"],
  of: ["of {0}", "van {0}", "de {0}"],
  count: ["{0} of {1} reviewed", "{0} van {1} gecontroleerd", "{0} de {1} revistos"],
  unsaved: ["{0} not yet in a file", "{0} nog niet in een bestand", "{0} por guardar em ficheiro"],
  save: ["Save CSV", "CSV opslaan", "Guardar CSV"],
  saved: [
    "Saved {0}. Put it in the folder “corrections”, and run make.",
    "{0} is opgeslagen. Zet het in de map ‘corrections’ en voer make uit.",
    "{0} foi guardado. Coloque-o na pasta «corrections» e execute make.",
  ],
  nothingToSave: [
    "No document is reviewed yet.",
    "Er is nog geen document gecontroleerd.",
    "Ainda não foi revisto nenhum documento.",
  ],
  finished: [
    "All that needs review is done. Press S to save.",
    "Alles wat controle vraagt is gedaan. Druk op S om op te slaan.",
    "Tudo o que precisa de revisão está feito. Prima S para guardar.",
  ],
  empty: ["This queue is empty.", "Deze lijst is leeg.", "Esta fila está vazia."],
  partial: [
    "This page has the first {0} of {1} documents. The CSV file has all.",
    "Deze pagina bevat de eerste {0} van {1} documenten. Het CSV-bestand bevat ze allemaal.",
    "Esta página tem os primeiros {0} de {1} documentos. O ficheiro CSV tem todos.",
  ],
  noStorage: [
    "This browser cannot keep your progress. Save before you close it.",
    "Deze browser kan uw voortgang niet bewaren. Sla op voordat u hem sluit.",
    "Este navegador não consegue conservar o seu progresso. Guarde antes de o fechar.",
  ],
  labels: ["Labels", "Trefwoorden", "Descritores"],
  spotCheck: [
    "spot check: go through every label",
    "steekproef: loop elk trefwoord na",
    "amostra: verifique todos os descritores",
  ],
  acceptedDocument: [
    "accepted: needs no review",
    "aanvaard: geen controle nodig",
    "aceite: não precisa de revisão",
  ],
  checked: ["confirmed", "bevestigd", "confirmado"],
  changed: ["changed", "gewijzigd", "alterado"],
  accepted: ["sure", "zeker", "seguro"],
  unseen: ["no example yet", "nog geen voorbeeld", "ainda sem exemplo"],
  added: ["added", "toegevoegd", "acrescentado"],
  likelyMissing: ["missing?", "ontbreekt?", "em falta?"],
  likelyWrong: ["wrong?", "onjuist?", "errado?"],
  add: ["Add a label", "Trefwoord toevoegen", "Acrescentar descritor"],
  newLabel: ["a new label", "een nieuw trefwoord", "um novo descritor"],
  noMatch: ["Not in the vocabulary", "Niet in de thesaurus", "Não consta do vocabulário"],
  usedFor: ["for {0}", "voor {0}", "usado por {0}"],
  under: ["under {0}", "onder {0}", "dentro de {0}"],
  confirm: ["Confirm, and next", "Bevestigen en verder", "Confirmar e avançar"],
  undo: ["Undo", "Herstellen", "Repor"],
  space: ["Space", "Spatie", "Espaço"],
  keyConfirm: ["confirm", "bevestigen", "confirmar"],
  keyChoose: ["choose a label", "trefwoord kiezen", "escolher descritor"],
  keyTick: ["tick", "aanvinken", "marcar"],
  keyAdd: ["add", "toevoegen", "acrescentar"],
  keyMove: ["other document", "ander document", "outro documento"],
  keyMark: ["next marked word", "volgende markering", "realce seguinte"],
  keyScroll: ["scroll", "bladeren", "percorrer"],
  keyUndo: ["undo", "herstellen", "repor"],
  keySave: ["save", "opslaan", "guardar"],
};

let language = "en";

/** `values` take the places of {0}, {1} and so on. */
function say(key, ...values) {
  const sentence = WORDS[key][LANGUAGES.indexOf(language)];
  return sentence.replace(/\{(\d)\}/g, (_, at) => values[at].toLocaleString(language));
}
