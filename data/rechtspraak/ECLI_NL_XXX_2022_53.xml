<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2022:53</dcterms:identifier>
      <dcterms:modified>2022-02-08T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2022-02-08</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Bestuursrecht; Vreemdelingenrecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. Eiser vreest bij terugkeer naar zijn land van herkomst voor vervolging.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <uitspraak.info>
      <para>Rechtbank Voorbeeldstad</para>
      <para>zaaknummer 22/2961</para>
    </uitspraak.info>
    <section role="procesverloop">
      <title><nr>1</nr>Procesverloop</title>
      <para>Verweerder heeft een verweerschrift ingediend.</para>
      <para>Tegen het bestreden besluit is tijdig beroep ingesteld.</para>
    </section>
    <section role="overwegingen">
      <title><nr>2</nr>Overwegingen</title>
      <para>De stukken die na de zitting zijn ontvangen, blijven buiten beschouwing.</para>
      <para>De inspecteur heeft aan belanghebbende een navorderingsaanslag in de inkomstenbelasting opgelegd.</para>
      <para>Een andere lidstaat is verantwoordelijk voor de behandeling van de asielaanvraag.</para>
      <para>Deze omstandigheden moeten in onderlinge samenhang worden bezien.</para>
      <para>Het inreisverbod doet geen onevenredige afbreuk aan het gezinsleven van de vreemdeling.</para>
      <para>Eiser vreest bij terugkeer naar zijn land van herkomst voor vervolging.</para>
    </section>
    <section role="beslissing">
      <title><nr>3</nr>Beslissing</title>
      <para>De rechtbank verklaart het beroep ongegrond.</para>
    </section>
  </uitspraak>
</open-rechtspraak>
