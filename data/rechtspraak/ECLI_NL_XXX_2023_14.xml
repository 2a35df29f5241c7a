<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2023:14</dcterms:identifier>
      <dcterms:modified>2023-11-15T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2023-11-15</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Civiel recht; Arbeidsrecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. De kantonrechter kent de werknemer een transitievergoeding toe.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <uitspraak.info>
      <para>Rechtbank Voorbeeldstad</para>
      <para>zaaknummer 23/1518</para>
    </uitspraak.info>
    <section role="procesverloop">
      <title><nr>1</nr>Procesverloop</title>
      <para>De wederpartij heeft een zelfstandig tegenverzoek gedaan.</para>
      <para>Het verzoekschrift is met bijlagen ter griffie ontvangen.</para>
    </section>
    <section role="overwegingen">
      <title><nr>2</nr>Overwegingen</title>
      <para>Wat verder is aangevoerd, leidt niet tot een ander oordeel.</para>
      <para>De rechtbank gaat uit van de feiten zoals die uit het dossier blijken.</para>
      <para>De kantonrechter kent de werknemer een transitievergoeding toe.</para>
      <para>Een andere lidstaat is verantwoordelijk voor de behandeling van de asielaanvraag.</para>
      <para>Volgens de collectieve arbeidsovereenkomst worden overuren in vrije tijd vergoed.</para>
    </section>
    <section role="beslissing">
      <title><nr>3</nr>Beslissing</title>
      <para>De rechtbank wijst het verzoek toe en compenseert de proceskosten.</para>
    </section>
  </uitspraak>
</open-rechtspraak>
