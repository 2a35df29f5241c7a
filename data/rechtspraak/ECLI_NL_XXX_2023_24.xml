<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2023:24</dcterms:identifier>
      <dcterms:modified>2023-01-01T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2023-01-01</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Civiel recht; Arbeidsrecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. Herplaatsing in een passende functie ligt binnen een redelijke termijn niet in de rede.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Rechtbank Voorbeeldstad</para>
    <para>zaaknummer 23/1888</para>
    <para>Het verzoekschrift is met bijlagen ter griffie ontvangen.</para>
    <para>Bij de mondelinge behandeling zijn partijen met hun advocaten verschenen.</para>
    <para>Partijen zijn in de gelegenheid gesteld op elkaars standpunten te reageren.</para>
    <para>Het concurrentiebeding wordt geschorst voor zover het langer dan zes maanden duurt.</para>
    <para>Herplaatsing in een passende functie ligt binnen een redelijke termijn niet in de rede.</para>
    <para>Wat verder is aangevoerd, leidt niet tot een ander oordeel.</para>
    <para>De rechtbank wijst het verzoek toe en compenseert de proceskosten.</para>
  </uitspraak>
</open-rechtspraak>
