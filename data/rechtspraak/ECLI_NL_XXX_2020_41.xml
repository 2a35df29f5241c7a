<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2020:41</dcterms:identifier>
      <dcterms:modified>2020-02-08T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2020-02-08</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Strafrecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. De tijd die in voorlopige hechtenis is doorgebracht, wordt op de taakstraf in mindering gebracht.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <uitspraak.info>
      <para>Rechtbank Voorbeeldstad</para>
      <para>zaaknummer 20/2517</para>
    </uitspraak.info>
    <section role="procesverloop">
      <title><nr>1</nr>Procesverloop</title>
      <para>De tenlastelegging is op de zitting gewijzigd.</para>
      <para>De verdachte is verschenen en werd bijgestaan door een raadsman.</para>
    </section>
    <section role="overwegingen">
      <title><nr>2</nr>Overwegingen</title>
      <para>De tijd die in voorlopige hechtenis is doorgebracht, wordt op de taakstraf in mindering gebracht.</para>
      <para>De verdachte wordt verweten dat hij een fiets heeft weggenomen uit een afgesloten schuur.</para>
      <para>De naheffingsaanslag omzetbelasting berust op een controle van de kasadministratie.</para>
      <para>De redelijke termijn is niet overschreden.</para>
      <para>Wat verder is aangevoerd, leidt niet tot een ander oordeel.</para>
    </section>
    <section role="beslissing">
      <title><nr>3</nr>Beslissing</title>
      <para>De rechtbank veroordeelt de verdachte tot een geldboete.</para>
    </section>
  </uitspraak>
</open-rechtspraak>
