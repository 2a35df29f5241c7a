<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2024:104</dcterms:identifier>
      <dcterms:modified>2024-05-01T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2024-05-01</dcterms:date>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. Het college heeft de bijstand ingetrokken en de te veel betaalde uitkering teruggevorderd.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Rechtbank Voorbeeldstad</para>
    <para>zaaknummer 24/4848</para>
    <para>Het bezwaar tegen het besluit is ongegrond verklaard.</para>
    <para>Tegen het bestreden besluit is tijdig beroep ingesteld.</para>
    <para>Het college heeft de bijstand ingetrokken en de te veel betaalde uitkering teruggevorderd.</para>
    <para>De tijd die in voorlopige hechtenis is doorgebracht, wordt op de taakstraf in mindering gebracht.</para>
    <para>Dringende redenen om van terugvordering van de toeslag af te zien zijn niet gebleken.</para>
    <para>De rechtbank gaat uit van de feiten zoals die uit het dossier blijken.</para>
    <para>Partijen zijn in de gelegenheid gesteld op elkaars standpunten te reageren.</para>
    <para>De rechtbank verklaart het beroep ongegrond.</para>
  </uitspraak>
</open-rechtspraak>
