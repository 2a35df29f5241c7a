<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2021:22</dcterms:identifier>
      <dcterms:modified>2021-03-15T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2021-03-15</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Bestuursrecht; Vreemdelingenrecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. Er is zicht op uitzetting, nu de ambassade een reisdocument heeft toegezegd.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <uitspraak.info>
      <para>Rechtbank Voorbeeldstad</para>
      <para>zaaknummer 21/1814</para>
    </uitspraak.info>
    <section role="procesverloop">
      <title><nr>1</nr>Procesverloop</title>
      <para>Tegen het bestreden besluit is tijdig beroep ingesteld.</para>
      <para>Verweerder heeft een verweerschrift ingediend.</para>
    </section>
    <section role="overwegingen">
      <title><nr>2</nr>Overwegingen</title>
      <para>Er is zicht op uitzetting, nu de ambassade een reisdocument heeft toegezegd.</para>
      <para>In geschil is of de heffingsambtenaar de waarde van de woning te hoog heeft vastgesteld.</para>
      <para>De redelijke termijn is niet overschreden.</para>
      <para>De minister heeft de aanvraag om een verblijfsvergunning asiel als ongegrond afgewezen.</para>
      <para>Het inreisverbod doet geen onevenredige afbreuk aan het gezinsleven van de vreemdeling.</para>
      <para>Aan het bewijsaanbod gaat de rechtbank voorbij.</para>
    </section>
    <section role="beslissing">
      <title><nr>3</nr>Beslissing</title>
      <para>De rechtbank verklaart het beroep ongegrond.</para>
    </section>
  </uitspraak>
</open-rechtspraak>
