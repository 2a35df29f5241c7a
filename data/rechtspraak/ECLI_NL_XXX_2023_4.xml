<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2023:4</dcterms:identifier>
      <dcterms:modified>2023-09-01T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2023-09-01</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Civiel recht; Arbeidsrecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. Volgens de collectieve arbeidsovereenkomst worden overuren in vrije tijd vergoed.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Rechtbank Voorbeeldstad</para>
    <para>zaaknummer 23/1148</para>
    <para>Het verzoekschrift is met bijlagen ter griffie ontvangen.</para>
    <para>Bij de mondelinge behandeling zijn partijen met hun advocaten verschenen.</para>
    <para>De redelijke termijn is niet overschreden.</para>
    <para>Wat verder is aangevoerd, leidt niet tot een ander oordeel.</para>
    <para>Volgens de collectieve arbeidsovereenkomst worden overuren in vrije tijd vergoed.</para>
    <para>Het concurrentiebeding wordt geschorst voor zover het langer dan zes maanden duurt.</para>
    <para>Volgens de collectieve arbeidsovereenkomst worden overuren in vrije tijd vergoed.</para>
    <para>De kantonrechter kent de werknemer een transitievergoeding toe.</para>
    <para>De rechtbank wijst het meer of anders verzochte af.</para>
  </uitspraak>
</open-rechtspraak>
