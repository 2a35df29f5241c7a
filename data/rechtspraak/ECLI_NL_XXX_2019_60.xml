<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2019:60</dcterms:identifier>
      <dcterms:modified>2019-01-01T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2019-01-01</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Civiel recht; Arbeidsrecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. Het concurrentiebeding wordt geschorst voor zover het langer dan zes maanden duurt.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Rechtbank Voorbeeldstad</para>
    <para>zaaknummer 19/3220</para>
    <para>Het verzoekschrift is met bijlagen ter griffie ontvangen.</para>
    <para>De wederpartij heeft een zelfstandig tegenverzoek gedaan.</para>
    <para>Het concurrentiebeding wordt geschorst voor zover het langer dan zes maanden duurt.</para>
    <para>Aan het bewijsaanbod gaat de rechtbank voorbij.</para>
    <para>Aan het ontslag op staande voet lag geen dringende reden ten grondslag.</para>
    <para>De moeder verzoekt te bepalen dat de minderjarige zijn hoofdverblijfplaats bij haar heeft.</para>
    <para>De stukken die na de zitting zijn ontvangen, blijven buiten beschouwing.</para>
    <para>De werkgever heeft tijdens de ziekte te weinig aan re-integratie gedaan.</para>
    <para>De rechtbank wijst het verzoek toe en compenseert de proceskosten.</para>
  </uitspraak>
</open-rechtspraak>
