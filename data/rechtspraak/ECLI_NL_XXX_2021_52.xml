<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2021:52</dcterms:identifier>
      <dcterms:modified>2021-09-01T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2021-09-01</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Bestuursrecht; Belastingrecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. Het belastbaar inkomen wordt verminderd en de belastingrente volgt de aanslag.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Rechtbank Voorbeeldstad</para>
    <para>zaaknummer 21/2924</para>
    <para>Het bezwaar tegen het besluit is ongegrond verklaard.</para>
    <para>Verweerder heeft een verweerschrift ingediend.</para>
    <para>De inspecteur heeft aan belanghebbende een navorderingsaanslag in de inkomstenbelasting opgelegd.</para>
    <para>De redelijke termijn is niet overschreden.</para>
    <para>Belanghebbende heeft de opgevoerde aftrek van zorgkosten niet met facturen aannemelijk gemaakt.</para>
    <para>Partijen zijn in de gelegenheid gesteld op elkaars standpunten te reageren.</para>
    <para>In geschil is of de heffingsambtenaar de waarde van de woning te hoog heeft vastgesteld.</para>
    <para>De echtelijke woning wordt bij de verdeling aan de vrouw toegedeeld.</para>
    <para>Het belastbaar inkomen wordt verminderd en de belastingrente volgt de aanslag.</para>
    <para>De rechtbank verklaart het beroep ongegrond.</para>
  </uitspraak>
</open-rechtspraak>
