<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2022:28</dcterms:identifier>
      <dcterms:modified>2022-09-01T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2022-09-01</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Bestuursrecht; Socialezekerheidsrecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. Uit het huisbezoek blijkt dat sprake was van een gezamenlijke huishouding.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Rechtbank Voorbeeldstad</para>
    <para>zaaknummer 22/2036</para>
    <para>Tegen het bestreden besluit is tijdig beroep ingesteld.</para>
    <para>Het bezwaar tegen het besluit is ongegrond verklaard.</para>
    <para>Deze omstandigheden moeten in onderlinge samenhang worden bezien.</para>
    <para>Aan het bewijsaanbod gaat de rechtbank voorbij.</para>
    <para>De geselecteerde functies zijn in medisch opzicht geschikt.</para>
    <para>Appellante heeft de inlichtingenplicht geschonden door haar inkomsten niet te melden.</para>
    <para>De vordering van de benadeelde partij wordt tot een bedrag van 750 euro toegewezen.</para>
    <para>De verzekeringsarts heeft de beperkingen van appellante in een lijst van mogelijkheden vastgelegd.</para>
    <para>Uit het huisbezoek blijkt dat sprake was van een gezamenlijke huishouding.</para>
    <para>De rechtbank verklaart het beroep ongegrond.</para>
  </uitspraak>
</open-rechtspraak>
