<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2024:103</dcterms:identifier>
      <dcterms:modified>2024-12-22T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2024-12-22</dcterms:date>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. De minister heeft de aanvraag om een verblijfsvergunning asiel als ongegrond afgewezen.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <uitspraak.info>
      <para>Rechtbank Voorbeeldstad</para>
      <para>zaaknummer 24/4811</para>
    </uitspraak.info>
    <section role="procesverloop">
      <title><nr>1</nr>Procesverloop</title>
      <para>Tegen het bestreden besluit is tijdig beroep ingesteld.</para>
      <para>Verweerder heeft een verweerschrift ingediend.</para>
    </section>
    <section role="overwegingen">
      <title><nr>2</nr>Overwegingen</title>
      <para>Een andere lidstaat is verantwoordelijk voor de behandeling van de asielaanvraag.</para>
      <para>Wat verder is aangevoerd, leidt niet tot een ander oordeel.</para>
      <para>Het asielrelaas is volgens de minister op hoofdpunten niet geloofwaardig.</para>
      <para>De minister heeft de aanvraag om een verblijfsvergunning asiel als ongegrond afgewezen.</para>
      <para>De rechtbank gaat uit van de feiten zoals die uit het dossier blijken.</para>
      <para>De vergelijkingsobjecten in het taxatierapport zijn kort voor de waardepeildatum verkocht.</para>
      <para>Tijdens het nader gehoor is gebruikgemaakt van een beëdigde tolk.</para>
    </section>
    <section role="beslissing">
      <title><nr>3</nr>Beslissing</title>
      <para>De rechtbank verklaart het beroep ongegrond.</para>
    </section>
  </uitspraak>
</open-rechtspraak>
