<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2022:8</dcterms:identifier>
      <dcterms:modified>2022-05-01T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2022-05-01</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Civiel recht; Personen- en familierecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. De echtelijke woning wordt bij de verdeling aan de vrouw toegedeeld.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Rechtbank Voorbeeldstad</para>
    <para>zaaknummer 22/1296</para>
    <para>Het verzoekschrift is met bijlagen ter griffie ontvangen.</para>
    <para>De wederpartij heeft een zelfstandig tegenverzoek gedaan.</para>
    <para>De echtelijke woning wordt bij de verdeling aan de vrouw toegedeeld.</para>
    <para>Aan het bewijsaanbod gaat de rechtbank voorbij.</para>
    <para>De moeder verzoekt te bepalen dat de minderjarige zijn hoofdverblijfplaats bij haar heeft.</para>
    <para>De raad voor de kinderbescherming adviseert de ondertoezichtstelling met een jaar te verlengen.</para>
    <para>Het huwelijk van partijen is duurzaam ontwricht, zodat de echtscheiding wordt uitgesproken.</para>
    <para>De redelijke termijn is niet overschreden.</para>
    <para>Het inreisverbod doet geen onevenredige afbreuk aan het gezinsleven van de vreemdeling.</para>
    <para>De rechtbank wijst het verzoek toe en compenseert de proceskosten.</para>
  </uitspraak>
</open-rechtspraak>
