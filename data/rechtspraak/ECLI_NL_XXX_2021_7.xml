<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2021:7</dcterms:identifier>
      <dcterms:modified>2021-12-22T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2021-12-22</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Bestuursrecht; Socialezekerheidsrecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. Dringende redenen om van terugvordering van de toeslag af te zien zijn niet gebleken.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <uitspraak.info>
      <para>Rechtbank Voorbeeldstad</para>
      <para>zaaknummer 21/1259</para>
    </uitspraak.info>
    <section role="procesverloop">
      <title><nr>1</nr>Procesverloop</title>
      <para>Verweerder heeft een verweerschrift ingediend.</para>
      <para>Het bezwaar tegen het besluit is ongegrond verklaard.</para>
    </section>
    <section role="overwegingen">
      <title><nr>2</nr>Overwegingen</title>
      <para>Volgens de arbeidsdeskundige is appellant minder dan 35 procent arbeidsongeschikt.</para>
      <para>De redelijke termijn is niet overschreden.</para>
      <para>Eiser vreest bij terugkeer naar zijn land van herkomst voor vervolging.</para>
      <para>De uitkering wegens werkloosheid is geweigerd omdat appellant zelf ontslag heeft genomen.</para>
      <para>Dringende redenen om van terugvordering van de toeslag af te zien zijn niet gebleken.</para>
      <para>Partijen zijn in de gelegenheid gesteld op elkaars standpunten te reageren.</para>
    </section>
    <section role="beslissing">
      <title><nr>3</nr>Beslissing</title>
      <para>De rechtbank verklaart het beroep gegrond en vernietigt het bestreden besluit.</para>
    </section>
  </uitspraak>
</open-rechtspraak>
