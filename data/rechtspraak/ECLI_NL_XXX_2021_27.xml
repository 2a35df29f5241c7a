<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2021:27</dcterms:identifier>
      <dcterms:modified>2021-04-22T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2021-04-22</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Bestuursrecht; Vreemdelingenrecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. Eiser vreest bij terugkeer naar zijn land van herkomst voor vervolging.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <uitspraak.info>
      <para>Rechtbank Voorbeeldstad</para>
      <para>zaaknummer 21/1999</para>
    </uitspraak.info>
    <section role="procesverloop">
      <title><nr>1</nr>Procesverloop</title>
      <para>Het bezwaar tegen het besluit is ongegrond verklaard.</para>
      <para>Tegen het bestreden besluit is tijdig beroep ingesteld.</para>
    </section>
    <section role="overwegingen">
      <title><nr>2</nr>Overwegingen</title>
      <para>Partijen zijn in de gelegenheid gesteld op elkaars standpunten te reageren.</para>
      <para>Eiser vreest bij terugkeer naar zijn land van herkomst voor vervolging.</para>
      <para>Het inreisverbod doet geen onevenredige afbreuk aan het gezinsleven van de vreemdeling.</para>
      <para>De rechtbank gaat uit van de feiten zoals die uit het dossier blijken.</para>
    </section>
    <section role="beslissing">
      <title><nr>3</nr>Beslissing</title>
      <para>De rechtbank verklaart het beroep ongegrond.</para>
    </section>
  </uitspraak>
</open-rechtspraak>
