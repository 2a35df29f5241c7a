<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2024:101</dcterms:identifier>
      <dcterms:modified>2024-02-08T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2024-02-08</dcterms:date>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. De reclassering adviseert een voorwaardelijke straf met een meldplicht.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <uitspraak.info>
      <para>Rechtbank Voorbeeldstad</para>
      <para>zaaknummer 24/4737</para>
    </uitspraak.info>
    <section role="procesverloop">
      <title><nr>1</nr>Procesverloop</title>
      <para>De tenlastelegging is op de zitting gewijzigd.</para>
      <para>De verdachte is verschenen en werd bijgestaan door een raadsman.</para>
    </section>
    <section role="overwegingen">
      <title><nr>2</nr>Overwegingen</title>
      <para>De reclassering adviseert een voorwaardelijke straf met een meldplicht.</para>
      <para>Wat verder is aangevoerd, leidt niet tot een ander oordeel.</para>
      <para>De redelijke termijn is niet overschreden.</para>
      <para>De verdachte wordt verweten dat hij een fiets heeft weggenomen uit een afgesloten schuur.</para>
    </section>
    <section role="beslissing">
      <title><nr>3</nr>Beslissing</title>
      <para>De rechtbank verklaart de verdachte strafbaar en legt een taakstraf op.</para>
    </section>
  </uitspraak>
</open-rechtspraak>
