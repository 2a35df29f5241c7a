<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2021:32</dcterms:identifier>
      <dcterms:modified>2021-05-01T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2021-05-01</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Bestuursrecht; Vreemdelingenrecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. Tijdens het nader gehoor is gebruikgemaakt van een beëdigde tolk.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Rechtbank Voorbeeldstad</para>
    <para>zaaknummer 21/2184</para>
    <para>Tegen het bestreden besluit is tijdig beroep ingesteld.</para>
    <para>Verweerder heeft een verweerschrift ingediend.</para>
    <para>Het inreisverbod doet geen onevenredige afbreuk aan het gezinsleven van de vreemdeling.</para>
    <para>Tijdens het nader gehoor is gebruikgemaakt van een beëdigde tolk.</para>
    <para>Wat verder is aangevoerd, leidt niet tot een ander oordeel.</para>
    <para>De stukken die na de zitting zijn ontvangen, blijven buiten beschouwing.</para>
    <para>Het asielrelaas is volgens de minister op hoofdpunten niet geloofwaardig.</para>
    <para>Er is zicht op uitzetting, nu de ambassade een reisdocument heeft toegezegd.</para>
    <para>De rechtbank verklaart het beroep ongegrond.</para>
  </uitspraak>
</open-rechtspraak>
