<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2019:15</dcterms:identifier>
      <dcterms:modified>2019-04-22T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2019-04-22</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Strafrecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. De vordering van de benadeelde partij wordt tot een bedrag van 750 euro toegewezen.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <uitspraak.info>
      <para>Rechtbank Voorbeeldstad</para>
      <para>zaaknummer 19/1555</para>
    </uitspraak.info>
    <section role="procesverloop">
      <title><nr>1</nr>Procesverloop</title>
      <para>De tenlastelegging is op de zitting gewijzigd.</para>
      <para>Dit vonnis is gewezen na het onderzoek op de terechtzitting.</para>
    </section>
    <section role="overwegingen">
      <title><nr>2</nr>Overwegingen</title>
      <para>De vordering van de benadeelde partij wordt tot een bedrag van 750 euro toegewezen.</para>
      <para>De tijd die in voorlopige hechtenis is doorgebracht, wordt op de taakstraf in mindering gebracht.</para>
      <para>Appellante heeft de inlichtingenplicht geschonden door haar inkomsten niet te melden.</para>
      <para>Uit het strafblad blijkt dat de verdachte eerder voor diefstal is veroordeeld.</para>
      <para>De verdachte wordt verweten dat hij een fiets heeft weggenomen uit een afgesloten schuur.</para>
      <para>Deze omstandigheden moeten in onderlinge samenhang worden bezien.</para>
      <para>Wat verder is aangevoerd, leidt niet tot een ander oordeel.</para>
    </section>
    <section role="beslissing">
      <title><nr>3</nr>Beslissing</title>
      <para>De rechtbank verklaart de verdachte strafbaar en legt een taakstraf op.</para>
    </section>
  </uitspraak>
</open-rechtspraak>
