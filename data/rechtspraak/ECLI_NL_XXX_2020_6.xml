<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2020:6</dcterms:identifier>
      <dcterms:modified>2020-07-15T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2020-07-15</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Bestuursrecht; Vreemdelingenrecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. Een andere lidstaat is verantwoordelijk voor de behandeling van de asielaanvraag.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <uitspraak.info>
      <para>Rechtbank Voorbeeldstad</para>
      <para>zaaknummer 20/1222</para>
    </uitspraak.info>
    <section role="procesverloop">
      <title><nr>1</nr>Procesverloop</title>
      <para>Het bezwaar tegen het besluit is ongegrond verklaard.</para>
      <para>Tegen het bestreden besluit is tijdig beroep ingesteld.</para>
    </section>
    <section role="overwegingen">
      <title><nr>2</nr>Overwegingen</title>
      <para>Aan het bewijsaanbod gaat de rechtbank voorbij.</para>
      <para>De redelijke termijn is niet overschreden.</para>
      <para>Er is zicht op uitzetting, nu de ambassade een reisdocument heeft toegezegd.</para>
      <para>Het asielrelaas is volgens de minister op hoofdpunten niet geloofwaardig.</para>
      <para>Een andere lidstaat is verantwoordelijk voor de behandeling van de asielaanvraag.</para>
    </section>
    <section role="beslissing">
      <title><nr>3</nr>Beslissing</title>
      <para>De rechtbank verklaart het beroep gegrond en vernietigt het bestreden besluit.</para>
    </section>
  </uitspraak>
</open-rechtspraak>
