<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2019:40</dcterms:identifier>
      <dcterms:modified>2019-09-01T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2019-09-01</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Civiel recht; Arbeidsrecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. De kantonrechter kent de werknemer een transitievergoeding toe.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Rechtbank Voorbeeldstad</para>
    <para>zaaknummer 19/2480</para>
    <para>De wederpartij heeft een zelfstandig tegenverzoek gedaan.</para>
    <para>Bij de mondelinge behandeling zijn partijen met hun advocaten verschenen.</para>
    <para>Deze omstandigheden moeten in onderlinge samenhang worden bezien.</para>
    <para>De werkgever verzoekt de arbeidsovereenkomst wegens een verstoorde verhouding te ontbinden.</para>
    <para>Volgens de collectieve arbeidsovereenkomst worden overuren in vrije tijd vergoed.</para>
    <para>De werkgever heeft tijdens de ziekte te weinig aan re-integratie gedaan.</para>
    <para>De stukken die na de zitting zijn ontvangen, blijven buiten beschouwing.</para>
    <para>De kantonrechter kent de werknemer een transitievergoeding toe.</para>
    <para>De rechtbank wijst het verzoek toe en compenseert de proceskosten.</para>
  </uitspraak>
</open-rechtspraak>
