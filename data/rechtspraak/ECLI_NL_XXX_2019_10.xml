<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2019:10</dcterms:identifier>
      <dcterms:modified>2019-03-15T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2019-03-15</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Strafrecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. De verdachte wordt verweten dat hij een fiets heeft weggenomen uit een afgesloten schuur.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <uitspraak.info>
      <para>Rechtbank Voorbeeldstad</para>
      <para>zaaknummer 19/1370</para>
    </uitspraak.info>
    <section role="procesverloop">
      <title><nr>1</nr>Procesverloop</title>
      <para>Dit vonnis is gewezen na het onderzoek op de terechtzitting.</para>
      <para>De verdachte is verschenen en werd bijgestaan door een raadsman.</para>
    </section>
    <section role="overwegingen">
      <title><nr>2</nr>Overwegingen</title>
      <para>Aan het bewijsaanbod gaat de rechtbank voorbij.</para>
      <para>De rechtbank acht wettig en overtuigend bewezen dat de verdachte de mishandeling heeft gepleegd.</para>
      <para>De vordering van de benadeelde partij wordt tot een bedrag van 750 euro toegewezen.</para>
      <para>De kinderrechter heeft voorafgaand aan de zitting met de minderjarige gesproken.</para>
      <para>De verdachte wordt verweten dat hij een fiets heeft weggenomen uit een afgesloten schuur.</para>
      <para>Deze omstandigheden moeten in onderlinge samenhang worden bezien.</para>
    </section>
    <section role="beslissing">
      <title><nr>3</nr>Beslissing</title>
      <para>De rechtbank verklaart de verdachte strafbaar en legt een taakstraf op.</para>
    </section>
  </uitspraak>
</open-rechtspraak>
