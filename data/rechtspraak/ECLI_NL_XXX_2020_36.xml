<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2020:36</dcterms:identifier>
      <dcterms:modified>2020-01-01T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2020-01-01</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Bestuursrecht; Belastingrecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. Het belastbaar inkomen wordt verminderd en de belastingrente volgt de aanslag.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Rechtbank Voorbeeldstad</para>
    <para>zaaknummer 20/2332</para>
    <para>Tegen het bestreden besluit is tijdig beroep ingesteld.</para>
    <para>Verweerder heeft een verweerschrift ingediend.</para>
    <para>Appellante heeft de inlichtingenplicht geschonden door haar inkomsten niet te melden.</para>
    <para>De redelijke termijn is niet overschreden.</para>
    <para>De inspecteur heeft aan belanghebbende een navorderingsaanslag in de inkomstenbelasting opgelegd.</para>
    <para>Een verzuimboete is passend, omdat de aangifte ondanks een aanmaning te laat is gedaan.</para>
    <para>Partijen zijn in de gelegenheid gesteld op elkaars standpunten te reageren.</para>
    <para>Het belastbaar inkomen wordt verminderd en de belastingrente volgt de aanslag.</para>
    <para>De rechtbank verklaart het beroep ongegrond.</para>
  </uitspraak>
</open-rechtspraak>
