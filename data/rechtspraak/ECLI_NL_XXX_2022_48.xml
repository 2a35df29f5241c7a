<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2022:48</dcterms:identifier>
      <dcterms:modified>2022-01-01T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2022-01-01</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Bestuursrecht; Socialezekerheidsrecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. Volgens de arbeidsdeskundige is appellant minder dan 35 procent arbeidsongeschikt.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Rechtbank Voorbeeldstad</para>
    <para>zaaknummer 22/2776</para>
    <para>Tegen het bestreden besluit is tijdig beroep ingesteld.</para>
    <para>Verweerder heeft een verweerschrift ingediend.</para>
    <para>Deze omstandigheden moeten in onderlinge samenhang worden bezien.</para>
    <para>Volgens de arbeidsdeskundige is appellant minder dan 35 procent arbeidsongeschikt.</para>
    <para>De verzekeringsarts heeft de beperkingen van appellante in een lijst van mogelijkheden vastgelegd.</para>
    <para>Uit het huisbezoek blijkt dat sprake was van een gezamenlijke huishouding.</para>
    <para>De redelijke termijn is niet overschreden.</para>
    <para>De rechtbank verklaart het beroep gegrond en vernietigt het bestreden besluit.</para>
  </uitspraak>
</open-rechtspraak>
