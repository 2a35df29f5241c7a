<?xml version="1.0" encoding="utf-8"?>
<!-- An invented ruling: model-written and model-labelled. -->
<open-rechtspraak>
  <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:dcterms="http://purl.org/dc/terms/">
    <rdf:Description>
      <dcterms:identifier>ECLI:NL:XXX:2019:30</dcterms:identifier>
      <dcterms:modified>2019-07-15T12:00:00</dcterms:modified>
      <dcterms:date rdfs:label="Uitspraakdatum">2019-07-15</dcterms:date>
      <dcterms:subject rdfs:label="Rechtsgebied">Strafrecht</dcterms:subject>
    </rdf:Description>
  </rdf:RDF>
  <inhoudsindicatie xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <para>Verzonnen samenvatting. De officier van justitie heeft een gevangenisstraf van vier maanden gevorderd.</para>
  </inhoudsindicatie>
  <uitspraak lang="nl" xmlns="http://www.rechtspraak.nl/schema/rechtspraak-1.0">
    <uitspraak.info>
      <para>Rechtbank Voorbeeldstad</para>
      <para>zaaknummer 19/2110</para>
    </uitspraak.info>
    <section role="procesverloop">
      <title><nr>1</nr>Procesverloop</title>
      <para>De tenlastelegging is op de zitting gewijzigd.</para>
      <para>De verdachte is verschenen en werd bijgestaan door een raadsman.</para>
    </section>
    <section role="overwegingen">
      <title><nr>2</nr>Overwegingen</title>
      <para>De tijd die in voorlopige hechtenis is doorgebracht, wordt op de taakstraf in mindering gebracht.</para>
      <para>De officier van justitie heeft een gevangenisstraf van vier maanden gevorderd.</para>
      <para>Partijen zijn in de gelegenheid gesteld op elkaars standpunten te reageren.</para>
      <para>De rechtbank gaat uit van de feiten zoals die uit het dossier blijken.</para>
      <para>De raadsman heeft vrijspraak bepleit, omdat de herkenning op de camerabeelden onbetrouwbaar is.</para>
    </section>
    <section role="beslissing">
      <title><nr>3</nr>Beslissing</title>
      <para>De rechtbank verklaart de verdachte strafbaar en legt een taakstraf op.</para>
    </section>
  </uitspraak>
</open-rechtspraak>
