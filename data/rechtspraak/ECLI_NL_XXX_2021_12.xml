<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2021:12</dcterms:identifier>
      <dcterms:modified>2021-01-01T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2021-01-01</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Bestuursrecht; Socialezekerheidsrecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. De verzekeringsarts heeft de beperkingen van appellante in een lijst van mogelijkheden vastgelegd.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Rechtbank Voorbeeldstad</para>
    <para>zaaknummer 21/1444</para>
    <para>Het bezwaar tegen het besluit is ongegrond verklaard.</para>
    <para>Tegen het bestreden besluit is tijdig beroep ingesteld.</para>
    <para>Aan het bewijsaanbod gaat de rechtbank voorbij.</para>
    <para>De verzekeringsarts heeft de beperkingen van appellante in een lijst van mogelijkheden vastgelegd.</para>
    <para>Dringende redenen om van terugvordering van de toeslag af te zien zijn niet gebleken.</para>
    <para>Er is zicht op uitzetting, nu de ambassade een reisdocument heeft toegezegd.</para>
    <para>De rechtbank gaat uit van de feiten zoals die uit het dossier blijken.</para>
    <para>De rechtbank verklaart het beroep gegrond en vernietigt het bestreden besluit.</para>
  </uitspraak>
</open-rechtspraak>
