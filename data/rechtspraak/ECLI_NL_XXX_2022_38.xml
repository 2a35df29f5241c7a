<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2022:38</dcterms:identifier>
      <dcterms:modified>2022-11-15T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2022-11-15</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Bestuursrecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. De uitkering wegens werkloosheid is geweigerd omdat appellant zelf ontslag heeft genomen.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <uitspraak.info>
      <para>Rechtbank Voorbeeldstad</para>
      <para>zaaknummer 22/2406</para>
    </uitspraak.info>
    <section role="procesverloop">
      <title><nr>1</nr>Procesverloop</title>
      <para>Het bezwaar tegen het besluit is ongegrond verklaard.</para>
      <para>Tegen het bestreden besluit is tijdig beroep ingesteld.</para>
    </section>
    <section role="overwegingen">
      <title><nr>2</nr>Overwegingen</title>
      <para>De uitkering wegens werkloosheid is geweigerd omdat appellant zelf ontslag heeft genomen.</para>
      <para>Appellante heeft de inlichtingenplicht geschonden door haar inkomsten niet te melden.</para>
      <para>Deze omstandigheden moeten in onderlinge samenhang worden bezien.</para>
      <para>Het college heeft de bijstand ingetrokken en de te veel betaalde uitkering teruggevorderd.</para>
      <para>De redelijke termijn is niet overschreden.</para>
      <para>De inspecteur heeft aan belanghebbende een navorderingsaanslag in de inkomstenbelasting opgelegd.</para>
    </section>
    <section role="beslissing">
      <title><nr>3</nr>Beslissing</title>
      <para>De rechtbank verklaart het beroep ongegrond.</para>
    </section>
  </uitspraak>
</open-rechtspraak>
